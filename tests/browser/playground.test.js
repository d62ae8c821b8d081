// The playground in Chromium, opened from disk. `OUTFLANK` is the command, and `PICTURES` is a
// folder for screenshots.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const output = (program, ...words) =>
  execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 24 });
const folder = mkdtempSync(join(tmpdir(), "playground-"));
const browser = await chromium.launch({ executablePath: output("which", "chromium").trim() });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const PLAIN = ["playground", "--out", "-"];
const OPEN_RUN = "flanks((6, 1), (-1, [((7, 1), 1), ((8, 1), 1)]), (1, 0))";
const file = join(folder, "playground.html");

/** Opens what the command prints. The test fails on any error, and on any use of the network. */
async function open(context, words = PLAIN, options = {}) {
  writeFileSync(file, output(process.env.OUTFLANK, ...words));
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith("file:") || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(pathToFileURL(file).href);
  await page.getByRole("grid").waitFor();
  return page;
}

const square = (page, id) => page.locator(`[data-id=${id}]`);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const said = (page, id) => page.locator(`#${id}`).innerText();
const discs = (page) => page.locator("#board :is(.black, .white)").count();
const fits = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

async function paste(page, text) {
  await page.locator("#pasting").evaluate((details) => (details.open = true));
  await page.locator("#text").fill(text);
  await press(page, "Draw it");
}

async function picture(page, name) {
  if (process.env.PICTURES) await page.screenshot({ path: join(process.env.PICTURES, name) });
}

test("a clicker steps through the required cases, and a reload keeps the step", async (context) => {
  const page = await open(context);
  assert.ok(statSync(file).size < 1_500_000);
  const seen = [];
  await press(page, "Back");
  for (const key of "ArrowLeft Space PageDown ArrowRight Space PageUp Home End".split(" ")) {
    await page.keyboard.press(key);
    seen.push(await discs(page));
  }
  assert.deepEqual(seen, [4, 5, 6, 7, 7, 6, 4, 7]);
  await page.keyboard.press("PageUp");
  await page.reload();
  await page.getByRole("grid").waitFor();
  assert.equal(await said(page, "heading"), "val next2 = move((3,6),next1);");
  assert.equal(await said(page, "counter"), "Step 2 of 3");
});

test("replay's flags choose the step and the labels, and its text stays text", async (context) => {
  const words = ["replay", "-e", 'f5d6c3 Owl"><script>x</script>', "--to", "html"];
  const page = await open(context, [...words, "--at", "2", "--axes", "console"]);
  assert.equal(await said(page, "heading"), "2. White plays row 5, col 3");
  assert.equal(await said(page, "counter"), "Move 2 of 3");
  assert.equal(await page.locator("h1").innerText(), 'Owl"><script>x</script>');
  assert.equal(await page.locator("th[scope=col]").first().innerText(), "0");
  await page.getByLabel("Coordinates").selectOption("tournament");
  assert.equal(await said(page, "heading"), "2. White plays d6");
  await paste(page, "show (* <img src=x onerror=alert(1)> *) init");
  assert.match(await said(page, "heading"), /<img/);
});

test("pointing at a square shows each direction, what flips and what is left", async (context) => {
  const page = await open(context, ["replay", "-e", "f5d6c3d3c4f4f6f3e6e7", "--to", "html"]);
  await square(page, "f5").hover();
  assert.equal(await said(page, "names"), "f5 = (6,4) = row 4, col 5");
  assert.match(await said(page, "summary"), /flip 1 here, and leave White a mobility of 3/);
  const counts = await page.locator("#directions td:nth-child(2)").allInnerTexts();
  assert.equal(counts.join(""), "00000010");
  assert.equal(await page.locator("#board .flips").getAttribute("data-id"), "e5");
  await page.keyboard.press("ArrowRight");
  assert.equal(await said(page, "summary"), "Black has a piece here.");

  await page.keyboard.press("End");
  await page.getByLabel("Coordinates").selectOption("handout");
  await square(page, "f7").hover();
  await picture(page, "playground.png");
});

test("the keyboard alone points, plays, passes and undoes", async (context) => {
  const page = await open(context);
  const keys = async (names) => {
    for (const name of names.split(" ")) await page.keyboard.press(name);
  };
  await keys("Tab Tab Tab ArrowDown ArrowDown ArrowDown ArrowRight ArrowRight");
  const name =
    /^\(3,5\)\. Empty\. Black would flip 1 .* Going right: White, then Black's own piece/;
  assert.equal(await page.getByRole("gridcell", { name }).and(page.locator(":focus")).count(), 1);
  assert.equal(await said(page, "counter"), "Step 0 of 3");
  await keys("Enter");
  assert.match(
    await page.getByRole("status").first().innerText(),
    /Black plays \(3,5\)\s+White to/,
  );
  await keys("Tab Tab Tab Tab Tab Tab Space");
  assert.equal(await said(page, "heading"), "White passes");
  await keys("Shift+Tab Enter Enter");
  assert.equal(await discs(page), 4);
});

test("a painted position is copied as a test case, and as a link", async (context) => {
  const page = await open(context, [...PLAIN, "--language", "python"]);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByLabel("paint white").check();
  await press(page, "Clear the board");
  await square(page, "g8").click();
  await page.getByLabel("paint black").check();
  await square(page, "h8").click();
  await page.getByLabel("point", { exact: true }).check();
  await square(page, "f8").click();
  await page.getByText("Copy a test case, or a link").click();
  await press(page, "Copy the test case");
  await page.getByText("Copied.").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /^s = \(-1, \[\(\(7,1\),1\), \(\(8,1\),-1\)\]\)\n[^]*s, \(1,0\)\) == 1\n/);

  const link = await page.locator("#link").inputValue();
  for (const follow of [() => page.goto(link), () => paste(page, link)]) {
    await press(page, "New game");
    assert.equal(await discs(page), 4);
    await follow();
    await page.locator("[data-id=f8].pointed").waitFor();
    assert.equal(await discs(page), 2);
  }
  await page.goto(`${link.split("#")[0]}#text=nonsense`);
  await page.getByText("The link cannot be followed").waitFor();
});

test("a pasted call is drawn and explained, and nonsense changes nothing", async (context) => {
  const page = await open(context, PLAIN, { colorScheme: "dark" });
  await paste(page, OPEN_RUN);
  assert.match(await said(page, "reasons"), /White, White, then the edge/);
  await picture(page, "playground-dark.png");
  await paste(page, "nonsense");
  assert.match(await said(page, "refusal"), /No call, game or board/);
  assert.equal(await discs(page), 2);

  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await paper();
  await page.getByLabel("Colours").selectOption("light");
  assert.notEqual(await paper(), dark);
});

test("a pasted move opens on the board that it is given, and a link may come among text", async (context) => {
  const page = await open(context);
  await paste(page, "move((3, 6), (-1, [((1, 8), -1), ((2, 7), 1)]))");
  assert.equal(await page.locator("#board .flips").getAttribute("data-id"), "b2");
  await press(page, "Undo");
  assert.equal(await discs(page), 3);
  await paste(page, "FAIL\n  playground.html#text=d3c3&step=99&square=b3\nprintf 2 1 '2 3'");
  assert.equal(await said(page, "counter"), "Move 2 of 2");
  await paste(page, "file:///another.html#step=2");
  assert.match(await said(page, "refusal"), /needs the file that it came from/);
});

test("a step away from a game of one's own can be undone", async (context) => {
  const page = await open(context);
  await square(page, "d3").click();
  await page.getByLabel("point", { exact: true }).click();
  await page.keyboard.press("ArrowRight");
  assert.equal(await said(page, "counter"), "Step 1 of 3");
  await press(page, "Undo");
  assert.equal(await said(page, "heading"), "Black plays (4,6)");
});

test("a computer replies, and undo takes back both moves", async (context) => {
  const page = await open(context);
  await page.getByText("Play against a computer").click();
  await page.getByLabel("Opponent").selectOption("search:6");
  await square(page, "c4").click();
  await page.getByText(/^White plays/).waitFor();
  assert.equal(await discs(page), 6);
  await press(page, "Undo");
  assert.equal(await discs(page), 4);
});

test("a search shows its tree, and what alpha-beta cuts", async (context) => {
  const page = await open(context, PLAIN, { viewport: { width: 1920, height: 1080 } });
  await page.getByText("See a search").click();
  await page.getByText("12 by minimax, and 6 by alpha-beta").waitFor();
  await page.locator("#tree ul summary").nth(1).click();
  await page.locator("#tree .cut").nth(1).waitFor();
  assert.equal(await page.locator("#tree .cut").count(), 2);
  assert.ok((await page.locator("#board").boundingBox()).height > 800);
  await picture(page, "playground-projector.png");
});

test("on a phone it fits with every panel open, and a touch plays", async (context) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const page = await open(context, PLAIN, phone);
  await square(page, "c4").tap();
  assert.equal(await discs(page), 5);
  await square(page, "d3").tap();
  assert.match(await said(page, "summary"), /not a legal move/);
  await picture(page, "playground-phone.png");
  await page.locator("details").evaluateAll((all) => all.forEach((one) => (one.open = true)));
  assert.ok(await fits(page));
  assert.equal(await page.evaluate(() => innerWidth), 360);
});

test("a tournament's game opens here, and a forfeit on its last board", async (context) => {
  const source = (path) => readFileSync(new URL(`../../docs/${path}`, import.meta.url), "utf8");
  const lateSlip = "if length (#2 s) > 49 then (4, 4) else hd (moves s)";
  const player = source("players/first.sml").replace("hd (moves s)", lateSlip);
  writeFileSync(join(folder, "wren.sml"), source("solutions/hw1.sml") + player);
  const words = ["tournament", join(folder, "wren.sml"), "--openings", "1", "--out", folder];
  assert.throws(() => output(process.env.OUTFLANK, ...words), { status: 1 });

  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  context.after(() => page.close());
  await page.goto(pathToFileURL(join(folder, "standings.html")).href);
  assert.ok(await fits(page));
  await page.setViewportSize({ width: 1280, height: 800 });
  await picture(page, "standings.png");
  await page.getByRole("link", { name: "wren" }).click();
  await picture(page, "standings-forfeit.png");
  const forfeit = page.locator("tr", { hasText: "wren forfeits: it plays (4,4)" }).last();
  await forfeit.getByRole("link").click();
  await page.getByRole("grid").waitFor();
  await picture(page, "standings-replay.png");
  assert.ok([50, 51].includes(await discs(page)));
  assert.match(await said(page, "counter"), /^Move (\d+) of \1$/);
  assert.match(page.url(), /square=d5/);

  await page.goBack();
  await page.locator("tr", { hasText: "against random" }).first().getByRole("link").click();
  await page.getByRole("grid").waitFor();
  assert.match(await said(page, "counter"), /^Move 0 of \d\d$/);
  assert.equal(await said(page, "notice"), "");
});
