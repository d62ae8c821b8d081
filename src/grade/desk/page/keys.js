// Takes key presses in the order in which they were made, however fast they come.

import { inTurn, isBusy } from "./api.js";
import { close, isDialogOpen } from "./dialogs.js";
import { byId, dialogBox, filters, focused } from "./dom.js";

const EDITS = { Backspace: "delete", Delete: "forwardDelete", Enter: "insertLineBreak" };
/** @type {Record<string, [direction: string, unit: string]>} */
const CARET_MOVES = {
  ArrowLeft: ["left", "character"],
  ArrowRight: ["right", "character"],
  Home: ["backward", "lineboundary"],
  End: ["forward", "lineboundary"],
};

const isFilter = (target) => filters.contains(target);

/** A key that was pressed ahead may be meant for a form that has opened since. This does there what
 * the browser would have done. */
function typeAhead({ key, shiftKey }) {
  const target = focused();
  if (key === "Escape") return isDialogOpen() ? close() : byId("work").focus();
  if (key === "Enter" && target.matches("button[type=button]")) return target["job"]?.();
  if (key === "Enter" && !shiftKey) return target.form?.save?.();
  if (target.form?.step?.(key, target)) return;
  if (key === "Tab") {
    const all = /** @type {HTMLElement[]} */ ([...(target.form?.elements ?? [])]);
    const stops = all.filter((one) => one.tabIndex >= 0 && !one.hidden);
    stops[stops.indexOf(target) + (shiftKey ? -1 : 1)]?.focus();
    focused().matches("input") && focused().select();
  } else if (target instanceof HTMLSelectElement) {
    const [options, at] = [[...target.options], target.selectedIndex];
    const starts = (option) => option.text.toLowerCase().startsWith(key.toLowerCase());
    const later = [...options.slice(at + 1), ...options];
    const next = options[at + { ArrowDown: 1, ArrowUp: -1 }[key]] ?? later.find(starts);
    if (next) next.selected = true;
    for (const name of ["input", "change"])
      target.dispatchEvent(new Event(name, { bubbles: true }));
  } else if (key in CARET_MOVES) {
    getSelection().modify(shiftKey ? "extend" : "move", ...CARET_MOVES[key]);
  } else if (key in EDITS || [...key].length === 1) {
    document.execCommand(EDITS[key] ?? "insertText", false, key);
  }
}

/** `commands` has a job for each key, which is given the key. */
export function listen(commands) {
  const press = (event) =>
    isDialogOpen() || isFilter(focused()) ? typeAhead(event) : commands.get(event.key)?.(event.key);
  document.addEventListener("keydown", (event) => {
    const { key } = event;
    const target = /** @type {HTMLInputElement} */ (event.target);
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey || /^F\d/.test(key))
      return;
    if (isBusy()) {
      // An Enter that is held down must not finish student after student.
      if (!(key === "Enter" && event.repeat)) inTurn(() => press(event));
    } else if (isDialogOpen()) {
      if (key !== "Enter" || event.shiftKey || target.matches("button")) return;
      target.form?.requestSubmit();
    } else if (isFilter(target)) {
      if (key !== "Enter" && key !== "Escape") return;
      byId("work").focus();
    } else if (
      commands.has(key) &&
      !(
        key === "Enter" &&
        (event.repeat || target.matches("button:focus-visible, summary:focus-visible"))
      )
    ) {
      inTurn(() => press(event));
    } else {
      return;
    }
    event.preventDefault();
  });
  dialogBox.oncancel = (event) => {
    event.preventDefault();
    close();
  };
  // After a click, the keys go back to being commands.
  document.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.detail > 0 && !isDialogOpen() && target.closest("button, summary"))
      byId("work").focus({ preventScroll: true });
  });
}
