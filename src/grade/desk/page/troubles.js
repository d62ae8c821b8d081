// What a person must settle about a student: conflicts, marks that are out of date, whose marks these are.

import { button } from "./api.js";
import { describe } from "./comments.js";
import { element, prose, rounded, signed } from "./dom.js";
import { claim, confirm, edit, save } from "./edits.js";
import { commentById, currentRow, state } from "./state.js";

const box = (...contents) => element("div.trouble", {}, contents);

function subject(topic) {
  switch (topic.kind) {
    case "comment":
      return "the words or points of a comment";
    case "pin":
      return `the comment \u201c${commentById(topic.comment)?.wording.text}\u201d`;
    case "criterion":
      return `the mark for ${topic.name}`;
    case "override":
      return `the override of ${topic.check ?? "the total"}`;
    case "file":
      return "the file to grade";
    case "dismissed":
      return "dismissing a remark";
    default:
      return "whether this work is done";
  }
}

const criterionOf = (topic) => state.student.criteria.find(({ name }) => name === topic.name);

function spelt(value) {
  switch (value?.kind) {
    case undefined:
      return "none";
    case "wording":
      return describe(value);
    case "override":
      return `${value.points}, because: ${value.reason}`;
    case "file":
      return value.name;
    case "offset":
      return String(value.mark ?? signed(value.points));
    default:
      return "yes";
  }
}

function conflictBox({ topic, conflict }) {
  const criterion = topic.kind === "criterion" && criterionOf(topic);
  // The comments of both markers count now, so the same mark needs another offset.
  const asOfNow = (value) =>
    criterion && Number.isFinite(value?.mark)
      ? { kind: "offset", points: rounded(value.mark - criterion.before_offset) }
      : value;
  const candidate = ({ value, by, at }) =>
    element(
      "p",
      {},
      button("Take this", () => save(edit(topic, asOfNow(value)))),
      ` ${by}, ${new Date(at).toLocaleString()}: `,
      spelt(value),
    );
  return box(
    element("b", {}, `Two changes disagree about ${subject(topic)}.`),
    criterion &&
      element("p", {}, "The comments of both are kept. First remove any that are not needed."),
    conflict.map(candidate),
  );
}

function markBox(one) {
  const clear = button("Clear it", () => save(edit(one.topic, null)));
  if (one.topic.kind === "criterion" && !criterionOf(one.topic))
    return box(`The rubric no longer has ${one.topic.name}. `, clear);
  const keep = button("It still holds", () => confirm(one));
  return (
    one.outdated &&
    box(
      `The work has changed since ${subject(one.topic)} was given. `,
      element("span.buttons", {}, keep, clear),
    )
  );
}

function unclaimedBox({ from, name, to }) {
  const give = button(
    to.length > 1 ? `Give them to all ${to.length} members` : "They are this student's",
    () => claim(from, to),
  );
  const drop = button("They belong to nobody in this class", () => claim(from, []));
  return box(
    element("p", {}, `There are marks for ${name}, who is no longer in the class under that name.`),
    element("span.buttons", {}, give, drop),
  );
}

export function troubles() {
  const { topics, unclaimed } = state.student;
  const why = currentRow().needs_person;
  const marks = topics.filter(
    ({ topic, value, conflict }) =>
      value && !conflict && ["criterion", "override"].includes(topic.kind),
  );
  return [
    why !== null && box(element("b", {}, "Needs a person: "), prose(why)),
    topics.filter(({ conflict }) => conflict).map(conflictBox),
    marks.map(markBox),
    unclaimed.map(unclaimedBox),
  ];
}
