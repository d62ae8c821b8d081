// The forms in which a marker types: a comment, a criterion's mark, an override.

import { inTurn } from "./api.js";
import { byId, element, fill, prose, rounded, signed } from "./dom.js";
import { edit, pin, save, wording } from "./edits.js";
import { mask } from "./names.js";
import { currentRow, owners, said, shortcutOf, state } from "./state.js";

const dialog = byId("dialog");

export const isDialogOpen = () => dialog.open;

/** If `submit` fails, the form stays open with what was typed. */
export function open(title, contents, submit) {
  const error = element("p.failed", { role: "alert" });
  const attempt = async (job) => {
    try {
      await job();
      dialog.close();
    } catch (failure) {
      fill(error, "Not saved: ", prose(failure.message));
      failure.isShown = true;
      throw failure;
    }
  };
  const close = element(
    "button",
    { type: "button", onclick: () => dialog.close() },
    submit ? "Cancel " : "Close ",
    element("kbd", {}, "Esc"),
  );
  const buttons = element(
    "div.buttons",
    {},
    submit && element("button.main", {}, "Save ", element("kbd", {}, "Enter")),
    close,
  );
  const form = element("form", {}, element("h2", {}, title), contents, error, buttons);
  form.attempt = attempt;
  form.save = () => attempt(() => submit?.(form.elements));
  form.onsubmit = (event) => {
    event.preventDefault();
    inTurn(form.save);
  };
  fill(dialog, form);
  mask(form.firstChild, currentRow());
  dialog.showModal();
  document.activeElement.select?.();
  return form;
}

const field = (label, tag, properties, ...children) =>
  element("label", {}, label, " ", element(tag, properties, children));

const option = (value, label, selected = false) => element("option", { value, selected }, label);

/** Null if nothing is typed. A decimal comma is taken too. */
function number(input) {
  const text = input.value.trim().replace(",", ".").replace("\u2212", "-");
  if (text && !/^[-+]?(\d+\.?\d*|\.\d+)$/.test(text))
    throw new Error(`\`${input.value}\` is not a number`);
  return text ? Number(text) : null;
}

export function describe({ text, points, criterion }) {
  return [
    element("span.words", {}, prose(text)),
    points !== 0 && element("b", {}, ` ${signed(points)} ${criterion}`),
  ];
}

/** Everyone who made this mistake, each with the line where they made it. */
function sharers(label) {
  const found = owners().map((row) => ({
    row,
    place: row.mistakes.find((one) => one.label === label),
  }));
  return found.filter(({ place }) => place);
}

function commentFields({ text, points, criterion }, id) {
  const { criteria } = state.class;
  const keys = [..."123456789"].map((key) => option(key, key, key === shortcutOf(id)));
  const audiences = currentRow().mistakes.map(({ label }) =>
    option(label, `all ${sharers(label).length} with ${label}`),
  );
  return [
    field("", "textarea", {
      name: "text",
      rows: 3,
      value: text,
      ariaLabel: "Comment",
      maxLength: 10000,
    }),
    criteria.length > 0 && [
      field("Points", "input", {
        name: "points",
        value: points || "",
        placeholder: "-1",
        autocomplete: "off",
      }),
      field(
        "under",
        "select",
        { name: "criterion" },
        criteria.map(({ name }) => option(name, name, name === criterion)),
      ),
    ],
    field("Key", "select", { name: "key" }, option("", id ? "none" : "next free"), keys),
    audiences.length > 0 &&
      field(
        "Give it to",
        "select",
        { name: "audience" },
        option("", id ? "nobody new" : "this student"),
        audiences,
      ),
  ];
}

function readWording(fields) {
  const points = (fields.points && number(fields.points)) || 0;
  return {
    text: fields.text.value.trim(),
    points,
    criterion: points ? fields.criterion.value : null,
  };
}

const pinsForSharers = (id, fields) =>
  sharers(fields.audience?.value).map(({ row, place }) => pin(id, place, row));

function setShortcut(id, key) {
  state.shortcuts.delete(shortcutOf(id));
  if (key) state.shortcuts.set(key, id);
}

/** As the marker types, the comments that have those words are offered. */
function suggest(form, choose) {
  const list = element("div.suggestions");
  form.elements.text.parentElement.after(list);
  const offer = () => {
    const words = form.elements.text.value.toLowerCase().split(/\s+/);
    const fits = ({ wording, uses }) =>
      uses > 0 && words.every((word) => wording.text.toLowerCase().includes(word));
    const choice = ({ id, wording }) =>
      element(
        "button.plain",
        {
          type: "button",
          tabIndex: -1,
          onclick: () => inTurn(() => form.attempt(() => choose(id))),
        },
        describe(wording),
      );
    fill(list, state.comments.filter(fits).slice(0, 5).map(choice));
  };
  form.elements.text.oninput = offer;
  form.onkeydown = (event) => {
    const stops = [form.elements.text, ...list.children];
    const [at, step] = [stops.indexOf(event.target), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    const isInsideText = at === 0 && event.target.selectionEnd < event.target.value.length;
    if (at < 0 || !stops[at + step] || isInsideText) return;
    event.preventDefault();
    stops[at + step].focus();
  };
  offer();
}

export function writeComment(place) {
  const give = (id, fields, words = []) => {
    if (fields.key.value) setShortcut(id, fields.key.value);
    return save(words, fields.audience?.value ? pinsForSharers(id, fields) : pin(id, place));
  };
  const title = place.line ? `Comment on line ${place.line}` : "Comment on the whole work";
  const form = open(
    title,
    commentFields({ text: "", points: 0, criterion: state.criterion }),
    (fields) => {
      const words = readWording(fields);
      const same = state.comments.find(({ wording }) =>
        Object.keys(words).every((name) => wording[name] === words[name]),
      );
      const id = same?.id ?? crypto.randomUUID();
      return give(id, fields, same ? [] : wording(id, words));
    },
  );
  suggest(form, (id) => give(id, form.elements));
}

export function rewriteComment({ id, wording: before, uses }) {
  const title =
    uses > 1 ? `Change this comment for all ${uses} who have it` : "Change this comment";
  open(
    title,
    commentFields({ ...before, criterion: before.criterion ?? state.criterion }, id),
    (fields) => {
      setShortcut(id, fields.key.value);
      return save(wording(id, readWording(fields)), pinsForSharers(id, fields));
    },
  );
}

/** `only` is the name of one criterion, or "" for all. */
export function typeMarks(only) {
  const criteria = state.student.criteria.filter(({ name }) => !only || name === only);
  if (!criteria.length) {
    open(
      "Marks",
      element(
        "p",
        {},
        prose("The rubric has no criteria. Add one under `[[criteria]]`, and grade again."),
      ),
    );
    return;
  }
  const input = ({ name, max, mark, offered }, n) =>
    field(`${name}, out of ${max}`, "input", {
      name: `mark${n}`,
      value: mark ?? "",
      placeholder: offered,
      autocomplete: "off",
    });
  const hint = element(
    "p.quiet",
    {},
    "Type the mark as it should be now. A comment's points still move it later. Blank is not marked.",
  );
  open("Marks", [criteria.map(input), hint], (fields) => {
    const changes = criteria.flatMap(({ name, max, mark, before_offset }, n) => {
      const typed = number(fields[`mark${n}`]);
      if (typed < 0 || typed > max) throw new Error(`${name} must be from 0 to ${max}`);
      const value =
        typed === null ? null : { kind: "offset", points: rounded(typed - before_offset) };
      return typed === mark ? [] : edit({ kind: "criterion", name }, value);
    });
    return changes.length > 0 && save(changes);
  });
}

/** It starts at the check that is `named`, or else at the first that fails, or else at the total. */
export function override(named) {
  const { checks, most } = state.student;
  const check = named ?? checks.find(({ status }) => status === "failed")?.name ?? "";
  const targets = [...checks.map(({ name, max_score }) => [name, max_score]), ["", most]];
  const options = targets.map(([name, max]) =>
    option(name, `${name || "the total"}, out of ${max}`, name === check),
  );
  const contents = [
    field("Mark", "input", { name: "points", autocomplete: "off" }),
    field("for", "select", { name: "check" }, options),
    field("Reason, which the student will read", "textarea", {
      name: "reason",
      rows: 2,
      maxLength: 10000,
    }),
    element("p.quiet", {}, "A blank mark takes the override away."),
  ];
  const form = open("Override a mark", contents, (fields) => {
    const points = number(fields.points);
    if (/^\s*\+/.test(fields.points.value))
      throw new Error("type the new mark itself, without a sign");
    const value =
      points === null ? null : { kind: "override", points, reason: fields.reason.value.trim() };
    return save(edit({ kind: "override", check: fields.check.value || null }, value));
  });
  const { points, check: target, reason } = form.elements;
  target.onchange = () => {
    const given = said("override").find(({ topic }) => (topic.check ?? "") === target.value);
    if (given) [points.value, reason.value] = [given.value.points, given.value.reason];
  };
  target.onchange();
}
