// The forms for writing a comment, and for changing it.

import { inTurn, isBusy } from "./api.js";
import { field, number, open, option } from "./dialogs.js";
import { element, fill, prose, signed } from "./dom.js";
import { pin, save, wording } from "./edits.js";
import { assigned } from "./queue.js";
import { DIGITS } from "./settings.js";
import { currentRow, shortcutOf, state } from "./state.js";

export function describe({ text, points, criterion }) {
  return [
    element("span.words", {}, prose(text)),
    points !== 0 && element("b", {}, ` ${signed(points)} ${criterion}`),
  ];
}

/** Everyone in the marker's share who made this mistake, each with the line where they made it. */
function sharers(label) {
  const others = assigned().filter(({ owner }) => owner !== currentRow().owner);
  const found = [currentRow(), ...others].map((row) => ({
    row,
    place: row.mistakes.find((one) => one.label === label),
  }));
  return found.filter(({ place }) => place);
}

function commentFields({ text, points, criterion }, id) {
  const { criteria } = state.class;
  const keys = DIGITS.map((key) => option(key, key, key === shortcutOf(id)));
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
        value: points > 0 ? `+${points}` : points || "",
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
  const isBonus = state.class.criteria.find(({ name }) => name === fields.criterion.value)?.bonus;
  if (points > 0 && !isBonus && !fields.points.value.includes("+"))
    throw new Error(`type -${points} to take points off, or +${points} to add them`);
  return {
    text: fields.text.value.trim(),
    points,
    criterion: points ? fields.criterion.value : null,
  };
}

const pinsForSharers = (id, fields) =>
  sharers(fields.audience?.value).map(({ row, place }) => ({
    ...pin(id, place, row),
    unless_given: true,
  }));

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
    const choice = ({ id, wording }) => {
      const job = () => form.attempt(() => choose(id));
      const properties = { type: "button", tabIndex: -1, job, onclick: () => inTurn(job) };
      return element("button.plain", properties, describe(wording));
    };
    fill(list, state.comments.filter(fits).slice(0, 5).map(choice));
  };
  form.elements.text.oninput = offer;
  /** Says whether the key is an arrow that moved among the text and the suggestions. */
  form.step = (key, target) => {
    const stops = [form.elements.text, ...list.children];
    const at = stops.indexOf(target);
    const isInsideText = at === 0 && target.selectionEnd < target.value.length;
    const next = at >= 0 && !isInsideText && stops[at + { ArrowDown: 1, ArrowUp: -1 }[key]];
    if (next) next.focus();
    return Boolean(next);
  };
  form.onkeydown = (event) => {
    if (!isBusy() && form.step(event.key, event.target)) event.preventDefault();
  };
  offer();
}

/** The words of a comment that was typed for a student and not saved. They are offered again. */
let draft = { key: null, text: "" };

export function writeComment(place) {
  const { key } = state.student;
  const give = async (id, fields, words = []) => {
    if (fields.key.value) setShortcut(id, fields.key.value);
    await save(words, fields.audience?.value ? pinsForSharers(id, fields) : pin(id, place));
    draft = { key: null, text: "" };
  };
  const title = place.line ? `Comment on line ${place.line}` : "Comment on the whole work";
  const form = open(
    title,
    commentFields({
      text: draft.key === key ? draft.text : "",
      points: 0,
      criterion: state.criterion,
    }),
    (fields) => {
      const words = readWording(fields);
      const same = state.comments.find(({ wording }) =>
        Object.keys(words).every((name) => wording[name] === words[name]),
      );
      const id = same?.id ?? crypto.randomUUID();
      return give(id, fields, same ? [] : [wording(id, words)]);
    },
  );
  form.oninput = () => (draft = { key, text: form.elements.text.value });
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
