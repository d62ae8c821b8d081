// Hides who a student is, so that it cannot sway the marker.

import { state } from "./state.js";

export const nameOf = (row) => (state.areNamesHidden ? `Student ${row.seat}` : row.name);

const blanked = (text) => text.replace(/[\p{L}\p{N}]/gu, "\u2592");

/** Blanks the student's name and id wherever they stand under `root`, and each file's opening comment. */
export function mask(root, row) {
  if (!state.areNamesHidden || !row) return;
  const words = `${row.name} ${row.member} ${row.id ?? ""}`.match(/[\p{L}\p{N}]{2,}/gu) ?? [];
  // A longer word is looked for inside others too, since a file's name runs them together.
  const patterns = words.map((word) =>
    word.length > 3 ? word : `(?<![\\p{L}\\p{N}])${word}(?![\\p{L}\\p{N}])`,
  );
  const names = new RegExp(patterns.join("|") || "$^", "giu");
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = /** @type {Text} */ (texts.currentNode);
    const isIn = (selector) => node.parentElement.closest(selector);
    if (isIn(".opening")) {
      node.data = blanked(node.data);
    } else if (isIn(".source-comment, .string") || !isIn(".line, button, h1, svg")) {
      node.data = node.data.replace(names, blanked);
    }
  }
}
