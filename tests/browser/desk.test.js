// The marking desk in Chromium. `OUTFLANK` is the command; `PICTURES` is a folder for screenshots.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const OUTFLANK = resolve(process.env.OUTFLANK);
const MARKUP = "<img src=x onerror='window.hacked=1'>";
const scratch = mkdtempSync(join(tmpdir(), "desk-"));
let browser;

before(async () => {
  cpSync("docs/class", scratch, { recursive: true });
  const owl = join(scratch, "submissions/barnowl_102_9002_hw1.sml");
  writeFileSync(owl, `${readFileSync(owl)}\n(* Barn Owl says ${MARKUP} *)\n`);
  cpSync(owl, join(scratch, "submissions/bluejay_106_9011_hw1.sml"));
  cpSync("tests/data/honest/02.sml", join(scratch, "submissions/greyheron_101_9001_hw1.sml"));
  const grade = "grade submissions --roster roster.csv --rubric rubric.toml --out graded";
  assert.equal(spawnSync(OUTFLANK, grade.split(" "), { cwd: scratch }).status, 1);
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

function freshCopy() {
  const folder = mkdtempSync(join(scratch, "marks-"));
  cpSync(join(scratch, "graded"), folder, { recursive: true });
  return folder;
}

/** The test fails if the page has an error. */
async function openDesk(context, width, { folder = freshCopy(), marker = "Ada" } = {}) {
  const server = spawn(OUTFLANK, ["review", folder, "--as", marker], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  context.after(async () => {
    await page.close();
    server.kill();
    await ended;
    assert.deepEqual(errors, []);
  });
  const settle = () => page.waitForSelector("body[aria-busy=false]");
  await page.goto(String((await once(server.stdout, "data"))[0]).trim());
  await settle();
  return {
    page,
    folder,
    settle,
    kill: () => server.kill("SIGKILL") && ended,
    text: (selector) => page.locator(selector).first().innerText(),
    /** A newline is Enter, and a tab is Tab. */
    async type(keys) {
      for (const key of keys) await page.keyboard.press({ "\n": "Enter", "\t": "Tab" }[key] ?? key);
      await settle();
    },
    async look(name) {
      const fits = () => document.documentElement.scrollWidth <= innerWidth;
      assert.ok(await page.evaluate(fits), `${name} is wider than the window`);
      if (process.env.PICTURES)
        await page.screenshot({ path: join(process.env.PICTURES, `${name}-${width}.png`) });
    },
  };
}

for (const width of [1280, 390]) {
  test(`a comment goes from a click to the student's page, ${width} pixels wide`, async (context) => {
    const { page, folder, text, type, look } = await openDesk(context, width);
    assert.equal(await text("h1"), "Thrush, Song");
    await type("/kite\n");
    assert.ok((await page.locator("#work .keyword").count()) > 20);
    assert.equal(await page.locator(".note.fault svg").count(), 3);
    await page.locator(".line", { hasText: "(1, ~1), (0, ~1)" }).click();
    await type("Count the directions: there should be eight.\t-1");
    await look("comment");
    await type("\n");
    assert.match(await text(".note.comment"), /Count the directions.*1 style/);
    await look("desk");
    await type("\n");
    await page.getByText("Saved. Reports are up to date.").waitFor();

    const own = readdirSync(join(folder, "students")).find((name) => name.includes("103"));
    await page.goto(pathToFileURL(join(folder, "students", own)).href);
    assert.match(await text("body"), /\(~1, 0\)\][^]{0,200}Count the directions/);
    await look("student");
    await page.getByText("Count the directions").last().scrollIntoViewIfNeeded();
    await look("student-comment");
  });

  test(`copies are side by side, and code stays text, ${width} pixels wide`, async (context) => {
    const { page, text, type, look } = await openDesk(context, width);
    await type("/owl\ns");
    assert.match(await text(".sides"), /Owl, Barn/);
    for (const side of await page.locator(".sides section").all())
      assert.ok((await side.locator(".alike").count()) > 20);
    await look("pair");
    await type("s");
    assert.ok((await text("#work")).includes(MARKUP));
    assert.equal(await page.evaluate(() => window.hacked), undefined);
    await type("h");
    assert.doesNotMatch(await text("body"), /owl|barn|heron/i);
  });
}

test("the whole loop works from the keyboard, typed ahead, with undo", async (context) => {
  const { page, text, type } = await openDesk(context, 1280);
  await type("njjcName this\t-2\n\n");
  assert.match(await text("#queue"), /✓\s*Tern|✓\s*Heron/);
  const second = await text("h1");
  await type("jjj1m7\n");
  assert.match(await text("#marks"), /style\s*7 \/ 10/);
  assert.match(await text("#comments"), /Name this.*×2/);
  await type("n");
  await type("uu");
  assert.equal(await text("h1"), second);
  assert.match(await text("#marks"), /style\s*– \/ 10/);
  await page.reload();
  await page.locator("#comments", { hasText: "×1" }).waitFor();
});

test("one comment goes to all who share a mistake", async (context) => {
  const { page, text, type } = await openDesk(context, 1280);
  await type("/owl\njcStop at the edge\ne");
  await page.selectOption("[name=audience]", { index: 1 });
  await type("\n");
  assert.match(await text("#comments"), /Stop at the edge.*×3/);
  assert.equal(await page.locator(".note.comment").count(), 1, "nobody gets it twice");
});

test("the page says when it could not save, and keeps what was typed", async (context) => {
  const { page, kill, text, type } = await openDesk(context, 1280);
  await type("ncA long thought");
  await kill();
  await type("\n");
  assert.match(await text("dialog"), /Not saved/);
  assert.equal(await page.inputValue("textarea"), "A long thought");
});

test("no key is lost on a slow connection, and a check is overridden by keys", async (context) => {
  const { page, text, type } = await openDesk(context, 1280);
  await page.route("**/ask", (route) => setTimeout(() => route.continue().catch(() => {}), 200));
  await type("n");
  await type("cToo long\t-2\n\np");
  assert.match(await text("#marks"), /style\s*8 \/ 10/);
  await type("o\t90\tSee me\n");
  assert.match(await text("#marks"), /^90 \//);
});

test("two markers' shares hold everyone once, and a filter narrows the queue", async (context) => {
  const { page, settle } = await openDesk(context, 1280);
  async function names() {
    await settle();
    // A new row has no visible text until the browser has drawn it.
    return page.locator("#queue .name").allTextContents();
  }
  const everyone = await names();
  await page.fill("[name=parts]", "2");
  const first = await names();
  await page.fill("[name=share]", "2");
  const second = await names();
  assert.deepEqual([first.length, second.length], [3, 3]);
  assert.deepEqual([...first, ...second].sort(), everyone.sort());

  await page.fill("[name=share]", "3");
  assert.deepEqual(await names(), []);
  assert.equal(await page.innerText("#queue"), "There is no share 3 of 2.");

  await page.fill("[name=share]", "1");
  await page.fill("[name=parts]", "1");
  await page.selectOption("[name=status]", "alike");
  assert.ok((await names()).includes("Jay, Blue"));
  assert.ok(!(await names()).includes("Thrush, Song"));
});

test("a merge's conflict shows both sides, and a click or a typed mark settles it", async (context) => {
  const [ada, ben] = [
    await openDesk(context, 1280),
    await openDesk(context, 1280, { marker: "Ben" }),
  ];
  await ada.type("/kite\nm10\n/owl\nm9\n");
  await ben.type("/kite\njcUnreadable\t-4\n/owl\nm7\n");
  assert.equal(spawnSync(OUTFLANK, ["review", ada.folder, "--merge", ben.folder]).status, 1);
  await ada.page.getByText("which disagree").waitFor();
  assert.match(await ada.text("#marks"), /^No mark/);
  await ada.look("conflict");
  await ada.page.getByRole("button", { name: "Take 7 of 10 from Ben" }).click();
  await ada.type("");
  assert.match(await ada.text("#marks"), /style\s*7 \/ 10/);

  await ada.type("/kite\n");
  assert.match(await ada.text("#work"), /10 of 10 from Ada, but .* points from Ben/);
  assert.match(await ada.text(".note.comment"), /Unreadable.*Ben/);
  await ada.type("m8\n");
  assert.match(await ada.text("#marks"), /style\s*8 \/ 10/);
  assert.equal(await ada.page.locator(".trouble").count(), 0);
});

test("a marker's keys, share and hidden names outlast the desk, and are theirs alone", async (context) => {
  const { page, folder, type, kill } = await openDesk(context, 1280);
  await type("/owl\ncName this\t-1\t\t7\nh");
  await page.fill("[name=parts]", "2");
  await page.fill("[name=share]", "2");
  await type("");
  await kill();

  const again = await openDesk(context, 1280, { folder });
  assert.match(await again.text("#comments"), /7\s*Name this/);
  assert.match(await again.text("h1"), /^Student \d/);
  assert.equal(await again.page.inputValue("[name=share]"), "2");
  await again.look("hidden");
  await again.type("/owl");
  assert.equal(await again.text("#queue"), "Nobody fits these filters.");
  const other = await openDesk(context, 1280, { folder, marker: "Ben" });
  assert.equal(await other.text("h1"), "Thrush, Song");
});

test("a comment for all who share a mistake stays within the marker's share", async (context) => {
  let given = 0;
  for (const share of ["1", "2"]) {
    const { page, text, type } = await openDesk(context, 1280);
    await page.fill("[name=parts]", "2");
    await page.fill("[name=share]", share);
    await page.selectOption("[name=mistake]", { index: 1 });
    await page.focus("#work");
    await type("");
    const listed = await page.locator("#queue .name").count();
    if (!listed) continue;
    await type("cStop at the edge");
    await page.selectOption("[name=audience]", { index: 1 });
    await type("\n");
    assert.match(await text("#comments"), new RegExp(`×${listed}`));
    assert.ok(listed < 3);
    given += listed;
  }
  assert.equal(given, 3);
});

test("the keys reach each note on a line, and an accepted remark reads well", async (context) => {
  const { page, text, type } = await openDesk(context, 1280);
  await type("/owl\njjcFirst\ncSecond\n");
  const comments = () => page.locator(".note.comment .words").allInnerTexts();
  const [kept] = await comments();
  await type("rx");
  assert.deepEqual(await comments(), [kept]);

  await type("/heron\n");
  while (!(await page.locator(".cursor + .remark").count())) await type("r");
  await type("a");
  assert.match(await text(".note.comment"), /^(Uses|Has) [^.]*\..* Ada/);
});

test("keys that are typed ahead on a slow link reach the filters and the lists", async (context) => {
  const { page, text, type } = await openDesk(context, 1280);
  await page.route("**/ask", (route) => setTimeout(() => route.continue().catch(() => {}), 200));
  await type("n/kite\njcMind the edge\t-1\t\t5\n/owl\njj5");
  assert.equal(await text("h1"), "Owl, Barn");
  assert.match(await text("#comments"), /5\s*Mind the edge.*×2/);
});

test("work with no code can be read, and Enter asks for its mark", async (context) => {
  const { text, type, look } = await openDesk(context, 1280);
  await type("/thrush\n");
  assert.match(await text("#work"), /I ran out of time/);
  await look("no-code");
  await type("\n\t20\tFor the plan\n");
  assert.match(await text("#marks"), /^20 \//);
});

test("a click inside a long passage finds that very line in the other program", async (context) => {
  const { page, type } = await openDesk(context, 1280);
  await type("/jay\ns");
  await page.locator(".sides section").first().locator(".alike", { hasText: "fun flanks" }).click();
  const marked = await page.locator(".sides .cursor .code").allInnerTexts();
  assert.equal(marked.length, 2);
  for (const line of marked) assert.match(line, /fun flanks/);
});

test("to type the mark that Enter gave is to fix it", async (context) => {
  const { text, type } = await openDesk(context, 1280);
  await type("/owl\ncToo long\t-2\n\nm8\njcUnclear\t-3\n");
  assert.match(await text("#marks"), /style\s*8 \/ 10/);
});

test("a group is not done while a member is unmarked, and a member's own mark is the one typed over", async (context) => {
  const folder = mkdtempSync(join(scratch, "group-"));
  writeFileSync(
    join(scratch, "groups.csv"),
    'Student,ID,Group\n"Owl, Barn",102,Pair\n"Lark, Sky",107,Pair',
  );
  const grade =
    "grade submissions/barnowl_102_9002_hw1.sml --system canvas --roster groups.csv --rubric rubric.toml --out";
  spawnSync(OUTFLANK, [...grade.split(" "), folder], { cwd: scratch });
  const sheet = join(folder, "by-hand.csv");
  writeFileSync(sheet, readFileSync(sheet, "utf8").replace('"Owl, Barn",', '"Owl, Barn",4'));
  const { page, text, type } = await openDesk(context, 1280, { folder });
  assert.equal(await text("#progress"), "0 of 1 done");
  await type("m9\n");
  assert.equal(await text("#progress"), "1 of 1 done");
  assert.match(await text("#work"), /Owl, Barn\s*: 97\. Lark, Sky\s*: 102/);
  await page.getByRole("button", { name: "Owl, Barn" }).click();
  await type("m5\n");
  assert.match(await text("#marks"), /style\s*5 \/ 10/);
  assert.match(await text("#queue"), /Owl, Barn\s*98[^]*Pair\s*102/);
});
