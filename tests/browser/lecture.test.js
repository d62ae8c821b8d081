// The page of `replay --to html` in Chromium. `OUTFLANK` is the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { chromium } from "playwright-core";

const output = (program, ...words) => execFileSync(program, words, { encoding: "utf8" });

test("a game is stepped through, and a square that is pointed at shows its flanks", async (context) => {
  const browser = await chromium.launch({ executablePath: output("which", "chromium").trim() });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setContent(output(process.env.OUTFLANK, "replay", "-e", "f5d6c3", "--to", "html"));

  /** Counts from 1 at the top left. A board has a margin of 20 units, and squares of 30. */
  async function pointAt(column, row) {
    const onScreen = (board, [x, y]) =>
      new DOMPoint(x, y).matrixTransform(board.getScreenCTM()).toJSON();
    const centre = [column, row].map((place) => 20 + 30 * (place - 0.5));
    const { x, y } = await page.locator("figure:visible svg").evaluate(onScreen, centre);
    await page.mouse.move(x, y);
  }
  const said = () => page.locator("aside p").innerText();

  await pointAt(6, 5);
  assert.equal(await said(), "f5 = (6,4) = row 4, col 5 flanks:");
  assert.equal(await page.locator(".flanking").count(), 1);
  assert.equal(await page.locator(".flanking").getAttribute("data-dx"), "-1");

  await page.keyboard.press("ArrowRight");
  assert.match(await said(), /^f5 .* is occupied/);
  await page.keyboard.press("End");
  await page.getByLabel("Back").click();
  assert.equal(await page.getByLabel("Turn").inputValue(), "2");
  assert.deepEqual(errors, []);
});
