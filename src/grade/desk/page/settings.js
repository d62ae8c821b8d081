// What the marker has set up. The folder keeps it for them, so it outlasts the desk.

import { ask } from "./api.js";
import { filters } from "./dom.js";
import { REMARK } from "./edits.js";
import { shortcutOf, state } from "./state.js";

export const DIGITS = [..."123456789"];
const KEPT_FILTERS = ["share", "parts", "criterion", "section"];

/** The comments that have been offered a key, so that one which the marker took away stays away. */
let offered = new Set();
let saved = "";

const settings = () => ({
  areNamesHidden: state.areNamesHidden,
  shortcuts: [...state.shortcuts],
  offered: [...offered],
  chosen: Object.fromEntries(KEPT_FILTERS.map((name) => [name, filters[name].value])),
});

/** Gives the values of the filters, which can be set only once the class is on show. */
export async function loadSettings() {
  const kept = (await ask({ ask: "settings" })) ?? {};
  Object.assign(state, {
    areNamesHidden: !!kept.areNamesHidden,
    shortcuts: new Map(kept.shortcuts),
  });
  offered = new Set(kept.offered);
  return kept.chosen;
}

/** The first call only notes them, so that opening the desk writes nothing. */
export async function saveSettings() {
  const now = JSON.stringify(settings());
  if (saved && now !== saved) await ask({ ask: "settings", settings: settings() });
  saved = now;
}

export function giveOutShortcuts() {
  for (const { id, uses } of state.comments) {
    if (!uses || offered.has(id) || id.startsWith(REMARK)) continue;
    const free = DIGITS.find((digit) => !state.shortcuts.has(digit));
    if (free && !shortcutOf(id)) state.shortcuts.set(free, id);
    offered.add(id);
  }
}
