// A student's code, with the faults, remarks and comments under their lines.

import { button, inTurn } from "./api.js";
import { describe, rewriteComment, writeComment } from "./comments.js";
import { element, prose } from "./dom.js";
import { accept, confirm, dismiss, edit, save } from "./edits.js";
import { WHOLE_WORK, commentById, currentRow, isSamePlace, said, state } from "./state.js";

/** Each place that the cursor can be, from the top, with its element and the notes under it. */
let stops = [];

/** A highlighted file, as an element for each line. */
export function lines(file) {
  let isOpening = true;
  const piece = ([kind, text]) => {
    isOpening &&= kind === "source-comment" || kind === "string" || !text.trim();
    return kind ? element(`span.${kind}${isOpening ? ".opening" : ""}`, {}, text) : text;
  };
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
  return [place, note("remark", [!place.line && `${remark.file} `, prose(remark.text)], commands)];
}

function commentNote(pinned) {
  const { topic, value, outdated } = pinned;
  const comment = commentById(topic.comment);
  const commands = {
    e: ["Edit", () => rewriteComment(comment)],
    x: ["Remove", () => save(edit(topic, null))],
  };
  if (!outdated) return [shownPlace(topic), note("comment", describe(comment.wording), commands)];
  const where = topic.line && [
    ` It was on line ${topic.line}: `,
    element("code", {}, value.source),
  ];
  const warning = element("p.failed", {}, "The work has changed since this was written.", where);
  return [
    WHOLE_WORK,
    note("comment", [warning, describe(comment.wording)], {
      a: ["Keep", () => confirm(pinned)],
      ...commands,
    }),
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
      inTurn(() => {
        putCursor(place);
        writeComment(place);
      });
    };
    return [line, notes.map(({ shown }) => shown)];
  };
  const whole = stop(WHOLE_WORK, element("div.line.whole", {}, "Comment on the whole work\u2026"));
  const shown = files.map((file) => [
    element("h2", {}, file.name),
    lines(file).map((line, n) => stop({ file: file.name, line: n + 1 }, line)),
  ]);
  putCursor(state.cursor);
  return [whole, shown];
}

const cursorAt = () =>
  Math.max(
    0,
    stops.findIndex(({ place }) => isSamePlace(place, state.cursor)),
  );

function putCursor(place) {
  stops[cursorAt()].line.classList.remove("cursor");
  state.cursor = place;
  const stop = stops[cursorAt()];
  state.cursor = stop.place;
  stop.line.classList.add("cursor");
}

function goTo(stop) {
  putCursor(stop.place);
  stop.line.scrollIntoView({ block: "nearest" });
}

export const moveCursor = (step) =>
  goTo(stops[Math.min(Math.max(cursorAt() + step, 0), stops.length - 1)]);

export function goToNextNote() {
  const from = cursorAt() + 1;
  const next = [...stops.slice(from), ...stops.slice(0, from)].find(({ notes }) => notes.length);
  if (next) goTo(next);
}

/** Does what this key does for the first note under the cursor that takes it. */
export const actOnNote = (key) =>
  stops[cursorAt()].notes.find(({ commands }) => commands[key])?.commands[key][1]();
