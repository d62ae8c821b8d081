// What a marker can do. Each becomes one action of the journal, and can be undone.

import { load, send } from "./api.js";
import { WHOLE_WORK, commentById, currentRow, isSamePlace, said, state } from "./state.js";

/** Starts the id of a comment that was made from one of the grader's remarks. */
export const REMARK = "remark: ";

const YES = { kind: "yes" };

export const edit = (topic, value, row = currentRow()) => ({
  owner: row.owner,
  work: row.work,
  topic,
  value,
});

/** Changes something that is said of the student or of their group, whichever it is. */
export const change = ({ owner, topic }, value) => ({ ...edit(topic, value), owner });

/** A member's own mark overrules their group's, so if they have one it is the one that is changed. */
export function markEdit(topic, value) {
  const { key, topics, conflicts } = state.student;
  const isOwn = (one) => one.owner === key && JSON.stringify(one.topic) === JSON.stringify(topic);
  return [...topics, ...conflicts].some(isOwn)
    ? change({ owner: key, topic }, value)
    : edit(topic, value);
}

export const pin = (comment, { file, line }, row) =>
  edit({ kind: "pin", file, line, comment }, { kind: "pinned" }, row);

export const wording = (id, { text, points, criterion }) => ({
  topic: { kind: "comment", id },
  value: { kind: "wording", text, points, criterion },
});

async function act(request) {
  const { key } = state.student;
  state.history.push({ action: await send(request), key });
  await load(key).catch((error) => {
    throw Object.assign(error, { isAfterSaving: true });
  });
}

export const save = (...edits) => act({ kind: "set", edits: edits.flat() });

export const claim = (from, to) => act({ kind: "claim", from, to });

/** Goes back to the student whom it was about, so that the marker sees it undone. */
export async function undo() {
  const last = state.history.pop();
  if (!last) return;
  await send({ kind: "undo", action: last.action }).catch((error) => {
    // If the desk did not answer, the same action can be undone later.
    if (!error.isRefusal) state.history.push(last);
    throw error;
  });
  await load(last.key);
}

/** Gives the comment at this place or, if it is there already, takes it away. */
export function toggle(comment, place) {
  const there = said("pin").find(
    ({ topic }) => topic.comment === comment && isSamePlace(topic, place),
  );
  return save(there ? change(there, null) : pin(comment, place));
}

const dismissal = (remark) => edit({ kind: "dismissed", remark: remark.id }, YES);

export const dismiss = (remark) => save(dismissal(remark));

/** Remarks with the same words become one comment, so a change to it reaches them all. */
export function accept(remark, place) {
  const [id, text] = [REMARK + remark.comment, remark.comment];
  const words = commentById(id) ? [] : wording(id, { text, points: 0, criterion: null });
  return save(words, pin(id, place), dismissal(remark));
}

/** Keeps a comment that was written on an earlier version of the work, on its own line if that is found. */
export function keep(pinned) {
  const { topic, source } = pinned;
  const lines = state.student.files.find((file) => file.name === topic.file)?.lines ?? [];
  const texts = lines.map((pieces) =>
    pieces
      .map(([, text]) => text)
      .join("")
      .trim(),
  );
  const at = texts.indexOf(source);
  const isFound = at >= 0 && at === texts.lastIndexOf(source);
  // A comment is at each place only once, and its points must still count as often as they did.
  const pins = said("pin").filter((one) => one.topic.comment === topic.comment);
  const isFree = (place) =>
    isSamePlace(place, topic) || !pins.some((one) => isSamePlace(one.topic, place));
  const everyLine = texts.map((_, n) => ({ file: topic.file, line: n + 1 }));
  const oldLine = everyLine[topic.line - 1];
  const choices = [isFound && everyLine[at], WHOLE_WORK, oldLine, ...everyLine];
  const place = choices.filter(Boolean).find(isFree);
  if (!place) throw new Error("this comment has no free place left. Remove it, and write another");
  return save(isSamePlace(place, topic) ? [] : change(pinned, null), pin(topic.comment, place));
}

/** The criteria that `finish` would mark. */
export function unmarked() {
  return state.student.criteria.filter(
    ({ name, bonus, is_open }) =>
      is_open && !bonus && (!state.criterion || name === state.criterion),
  );
}

/** Leaves each criterion at what its comments make it, and notes that the work has been read. */
export async function finish() {
  if (!state.student.files.length) return;
  const marks = unmarked().map(({ name, offered }) =>
    edit({ kind: "criterion", name }, { kind: "mark", points: offered, follows_comments: true }),
  );
  const read = state.criterion || currentRow().reviewed ? [] : [edit({ kind: "read" }, YES)];
  if (marks.length || read.length) await save(marks, read);
}
