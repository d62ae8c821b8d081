// Takes key presses in the order in which they were made, however fast they come.

import { inTurn, isBusy } from "./api.js";
import { isDialogOpen } from "./dialogs.js";
import { byId, dialogBox, filters, focused } from "./dom.js";

const isField = (target) => target.matches("input, select, textarea");
const isFilter = (target) => filters.contains(target);

/** A key that was pressed ahead may turn out to be meant for a form that has opened since. */
function typeAhead(key) {
  const target = focused();
  if (key === "Enter") return target.form?.save?.();
  if (key === "Escape") return isDialogOpen() ? dialogBox.close() : byId("work").focus();
  if (key === "Tab") {
    const fields = /** @type {HTMLElement[]} */ ([...target.form.elements]).filter(isField);
    fields[fields.indexOf(target) + 1]?.focus();
  } else if (target.setRangeText && (key.length === 1 || key === "Backspace")) {
    const from = key === "Backspace" ? Math.max(0, target.selectionEnd - 1) : target.selectionStart;
    target.setRangeText(key === "Backspace" ? "" : key, from, target.selectionEnd, "end");
    target.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** `commands` has a job for each key, which is given the key. */
export function listen(commands) {
  const press = (key) =>
    isDialogOpen() || isFilter(focused()) ? typeAhead(key) : commands.get(key)?.(key);
  document.addEventListener("keydown", (event) => {
    const { key } = event;
    const target = /** @type {HTMLInputElement} */ (event.target);
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey || /^F\d/.test(key))
      return;
    if (isBusy()) {
      // An Enter that is held down must not finish student after student.
      if (!(key === "Enter" && event.repeat)) inTurn(() => press(key));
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
      inTurn(() => press(key));
    } else {
      return;
    }
    event.preventDefault();
  });
  dialogBox.onclose = () => isDialogOpen() || byId("work").focus({ preventScroll: true });
  // After a click, the keys go back to being commands.
  document.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.detail > 0 && !isDialogOpen() && target.closest("button, summary"))
      byId("work").focus({ preventScroll: true });
  });
}
