// Takes the manual's three pictures afresh. From the repository's root, after `tests/browser/run`:
// `node tests/browser/pictures.js target/debug/outflank`

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const outflank = process.argv[2];
const scratch = mkdtempSync(join(tmpdir(), "pictures-"));
const marks = join(scratch, "marks");
const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1240, height: 760 } });

async function desk() {
  const options = "--roster docs/class/roster.csv --rubric docs/class/rubric.toml --out";
  spawnSync(outflank, ["grade", "docs/class/submissions", ...options.split(" "), marks]);
  const server = spawn(outflank, ["review", marks, "--as", "TA"]);
  const settle = () => page.waitForSelector("body[aria-busy=false]");
  const saved = () => page.getByText("Saved. Reports are up to date.").waitFor();
  try {
    await page.goto(String((await once(server.stdout, "data"))[0]).trim());
    await settle();
    await page.locator("#queue").getByText("Kite, Red").click();
    await settle();
    await page.locator(".line", { hasText: "val directions" }).click();
    await page.keyboard.type("A constant like this reads better at the top of the file.");
    await page.keyboard.press("Tab");
    await page.keyboard.type("-1\n");
    await saved();
    await page.locator(".line", { hasText: "fun move" }).evaluate((line) => line.scrollIntoView());
    await page.screenshot({ path: "docs/teacher/desk.png" });
    await page.keyboard.press("Enter");
    await page.getByText("1 of 5 done").waitFor();
    await saved();
  } finally {
    server.kill();
  }
}

async function studentsPage() {
  const name = readdirSync(join(marks, "students")).find((name) => /103.*html$/.test(name));
  await page.setViewportSize({ width: 900, height: 1010 });
  await page.goto(pathToFileURL(join(marks, "students", name)).href);
  await page.screenshot({ path: "docs/teacher/student-page.png" });
}

async function playground() {
  const file = join(scratch, "playground.html");
  const game = "f5d6c3d3c4f4f6f3e6e7";
  execFileSync(outflank, ["playground", "-e", game, "--axes", "handout", "--out", file]);
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(pathToFileURL(file).href);
  await page.getByRole("grid").waitFor();
  await page.keyboard.press("End");
  await page.locator("[data-id=f7]").hover();
  await page.screenshot({ path: "docs/student/playground.png" });
}

try {
  await desk();
  await studentsPage();
  await playground();
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true });
}
