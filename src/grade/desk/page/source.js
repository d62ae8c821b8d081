// A student's code, with the faults, remarks and comments under their lines.

import { button, clicked } from "./api.js";
import { describe, rewriteComment, writeComment } from "./comments.js";
import { element, prose } from "./dom.js";
import { accept, change, dismiss, keep, save } from "./edits.js";
import { WHOLE_WORK, commentById, currentRow, isSamePlace, said, state } from "./state.js";

/** Each place that the cursor can be, from the top, with its element and the notes under it. */
let stops = [];

/** A highlighted file, as an element for each line. */
export function lines(file) {
  const piece = ([kind, text]) => (kind ? element(`span.${kind}`, {}, text) : text);
  const line = (pieces, n) =>
    element(
      "div.line",
      {},
      element("span.number", {}, n + 1),
      element("span.code", {}, pieces.map(piece)),
    );
  const shown = file.lines.map(line);
  if (file.length > shown.length)
    shown
      .at(-1)
      .append(
        element("span.quiet", {}, ` (only ${shown.length} of ${file.length} lines are shown)`),
      );
  return shown;
}

/** `commands` has a label and a job under each key that works while the cursor is on the note's line. */
function note(kind, contents, commands = {}) {
  const buttons = Object.entries(commands).map(([key, [label, job]]) =>
    button([label, " ", element("kbd", {}, key)], job),
  );
  return {
    commands,
    shown: element(
      `div.note.${kind}`,
      {},
      contents,
      buttons.length > 0 && element("span.buttons", {}, buttons),
    ),
  };
}

/** The line if it is on show, or else the whole work. */
function shownPlace({ file, line }) {
  const count = state.student.files.find(({ name }) => name === file)?.lines.length ?? 0;
  return line && line <= count ? { file, line } : WHOLE_WORK;
}

function faultNote(check) {
  const mistake = currentRow().mistakes.find((one) => one.check === check.name);
  const heading = element(
    "summary",
    {},
    element("b", {}, `${check.name} ${check.score}/${check.max_score}`),
    " ",
    prose(check.summary),
  );
  // This HTML is made by the desk from the template of the student's page, which escapes all that they wrote.
  const details = Object.assign(element("div"), { innerHTML: check.details });
  return [
    shownPlace(mistake ?? WHOLE_WORK),
    note("fault", element("details", { open: true }, heading, details)),
  ];
}

function remarkNote(remark) {
  const place = shownPlace(remark);
  const commands = {
    a: ["Accept", () => accept(remark, place)],
    x: ["Dismiss", () => dismiss(remark)],
  };
  return [place, note("remark", prose(place.line ? remark.text : remark.comment), commands)];
}

function commentNote(pinned) {
  const { topic, source, outdated, by } = pinned;
  const comment = commentById(topic.comment);
  const commands = {
    e: ["Edit", () => rewriteComment(comment)],
    x: ["Remove", () => save(change(pinned, null))],
  };
  const authors = by === comment.by ? ` ${by}` : ` ${by}, in the words of ${comment.by}`;
  const words = [describe(comment.wording), element("span.quiet", {}, authors)];
  if (!outdated) return [shownPlace(topic), note("comment", words, commands)];
  const where = topic.line && [` It was on line ${topic.line}: `, element("code", {}, source)];
  const warning = element("p.failed", {}, "The work has changed since this was written.", where);
  return [
    WHOLE_WORK,
    note("comment", [warning, words], { a: ["Keep", () => keep(pinned)], ...commands }),
  ];
}

export function annotatedFiles() {
  const { checks, remarks, files } = state.student;
  const placed = [
    ...checks.filter(({ status }) => status === "failed").map(faultNote),
    ...remarks.map(remarkNote),
    ...said("pin")
      .filter(({ topic }) => commentById(topic.comment))
      .map(commentNote),
  ];
  stops = [];
  const stop = (place, line) => {
    const notes = placed.filter(([own]) => isSamePlace(own, place)).map(([, one]) => one);
    stops.push({ place, line, notes });
    line.onclick = () => {
      // A drag selects text to copy, and is no click.
      if (!getSelection().isCollapsed) return;
      clicked(() => {
        putCursor(place);
        writeComment(place);
      });
    };
    return [line, notes.map(({ shown }) => shown)];
  };
  const whole = stop(WHOLE_WORK, element("div.line.whole", {}, "Comment on the whole work\u2026"));
  const shown = files.map((file) => [
    element("h2", {}, file.label),
    lines(file).map((line, n) => stop({ file: file.name, line: n + 1 }, line)),
  ]);
  putCursor(state.cursor, state.note);
  return [whole, shown];
}

const cursorAt = () =>
  Math.max(
    0,
    stops.findIndex(({ place }) => isSamePlace(place, state.cursor)),
  );

function putCursor(place, note = 0) {
  const mark = (isOn) => {
    const { line, notes } = stops[cursorAt()];
    line.classList.toggle("cursor", isOn);
    notes[state.note]?.shown.classList.toggle("chosen", isOn && notes.length > 1);
  };
  mark(false);
  state.cursor = place;
  const stop = stops[cursorAt()];
  Object.assign(state, {
    cursor: stop.place,
    note: Math.max(0, Math.min(note, stop.notes.length - 1)),
  });
  mark(true);
}

function goTo(stop, note = 0) {
  putCursor(stop.place, note);
  (note ? stop.notes[note].shown : stop.line).scrollIntoView({ block: "nearest" });
}

export const moveCursor = (step) =>
  goTo(stops[Math.min(Math.max(cursorAt() + step, 0), stops.length - 1)]);

export function goToNextNote() {
  const at = cursorAt();
  if (stops[at].notes[state.note + 1]) return goTo(stops[at], state.note + 1);
  const next = [...stops.slice(at + 1), ...stops.slice(0, at + 1)].find(
    ({ notes }) => notes.length,
  );
  if (next) goTo(next);
}

/** Does what this key does for the chosen note or, if that has no use for it, for the next under the same line. */
export function actOnNote(key) {
  const notes = stops[cursorAt()].notes.slice(state.note);
  return notes.find(({ commands }) => commands[key])?.commands[key][1]();
}
