// How the times grow from a class of 300 to one of 3,000: `node tests/browser/speed.js OUTFLANK`.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { chromium } from "playwright-core";

const OUTFLANK = resolve(process.argv[2]);
const RIGHT_SOLUTIONS = ["01", "02", "03", "04", "06", "07", "10", "11", "12", "13", "15", "16"];

/** Each student has code of their own, which every tenth has copied from the one before. */
function writeClass(folder, size) {
  mkdirSync(join(folder, "class"));
  for (let n = 0; n < size; n++) {
    const author = n % 10 === 9 ? n - 1 : n;
    const solution = RIGHT_SOLUTIONS[author % RIGHT_SOLUTIONS.length];
    const terms = Array.from({ length: 100 }, (_, k) => `x * ${100 * author + k}`);
    const text = `${readFileSync(`tests/data/honest/${solution}.sml`)}fun own x = ${terms.join(" + ")};`;
    writeFileSync(join(folder, `class/bird${n}_${n + 1}_${n + 1}_hw1.sml`), text);
  }
  writeFileSync(join(folder, "rubric.toml"), '[[criteria]]\nname = "style"\nmax = 10');
}

async function medianTime(runs, job) {
  const times = [];
  while (times.length < runs) {
    const start = performance.now();
    await job();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[Math.floor(runs / 2)];
}

async function measure(browser, size) {
  const cwd = mkdtempSync(join(tmpdir(), "desk-"));
  writeClass(cwd, size);
  const grade = () =>
    spawnSync(OUTFLANK, "grade class --rubric rubric.toml --out marks".split(" "), {
      cwd,
      stdio: "ignore",
    });
  grade();
  const times = { "a regrade, with the search for copies": await medianTime(3, grade) };
  const pairs = readFileSync(join(cwd, "marks/similar.csv"), "utf8").split("\n").length - 2;
  console.log(`${size} students, ${size / 10} planted pairs, ${pairs} listed`);

  const page = await browser.newPage();
  const settle = () => page.waitForFunction(() => document.body.ariaBusy === "false");
  const press = (key) => () => page.keyboard.press(key).then(settle);
  const server = spawn(OUTFLANK, ["review", "marks"], { cwd, stdio: ["ignore", "pipe", "ignore"] });
  times["opening the desk"] = await medianTime(1, async () => {
    await page.goto(String((await once(server.stdout, "data"))[0]).trim());
    await settle();
  });
  times["the next student"] = await medianTime(41, press("n"));
  times["saving a mark, and the next student"] = await medianTime(41, press("Enter"));
  await page.close();
  server.kill();
  await once(server, "exit");
  rmSync(cwd, { recursive: true });
  return times;
}

const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const [small, large] = [await measure(browser, 300), await measure(browser, 3000)];
await browser.close();
for (const [job, time] of Object.entries(large)) {
  const ratio = (time / small[job]).toFixed(1);
  console.log(`${job}: ${small[job].toFixed(0)} ms, ${time.toFixed(0)} ms, ${ratio} times`);
}
