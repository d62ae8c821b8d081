// The dialog in which every form is shown, and the parts of a form.

import { inTurn } from "./api.js";
import { byId, dialogBox, element, fill, focused, prose } from "./dom.js";

export const isDialogOpen = () => dialogBox.open;

/** The keys are commands again at once. The dialog's own event for this comes too late for a key typed ahead. */
export function close() {
  dialogBox.close();
  byId("work").focus({ preventScroll: true });
}

/** If `submit` fails, the form stays open with what was typed. */
export function open(title, contents, submit) {
  const error = element("p.failed", { role: "alert" });
  const attempt = async (job) => {
    try {
      await job();
      close();
    } catch (failure) {
      if (failure.isAfterSaving) {
        close();
        throw failure;
      }
      fill(error, "Not saved: ", prose(failure.message));
      failure.isShown = true;
      throw failure;
    }
  };
  const cancel = element(
    "button",
    { type: "button", onclick: close, job: close },
    submit ? "Cancel " : "Close ",
    element("kbd", {}, "Esc"),
  );
  const buttons = element(
    "div.buttons",
    {},
    submit && element("button.main", {}, "Save ", element("kbd", {}, "Enter")),
    cancel,
  );
  const form = element("form", {}, element("h2", {}, title), contents, error, buttons);
  form.attempt = attempt;
  form.save = () => attempt(() => submit?.(form.elements));
  form.onsubmit = (event) => {
    event.preventDefault();
    inTurn(form.save);
  };
  fill(dialogBox, form);
  dialogBox.showModal();
  focused().select?.();
  return form;
}

export const field = (label, tag, properties, ...children) =>
  element("label", {}, label, " ", element(tag, properties, children));

export const option = (value, label, selected = false) =>
  element("option", { value, selected }, label);

/** Null if nothing is typed. A decimal comma is taken too. */
export function number(input) {
  const text = input.value.trim().replace(",", ".").replace("\u2212", "-");
  if (text && !/^[-+]?(\d+\.?\d*|\.\d+)$/.test(text))
    throw new Error(`\`${input.value}\` is not a number`);
  return text ? Number(text) : null;
}
