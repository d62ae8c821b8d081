// What a person must settle about a student, and what else has been said of them.

import { button } from "./api.js";
import { element, prose } from "./dom.js";
import { change, claim, save } from "./edits.js";
import { currentRow, said, state } from "./state.js";

const box = (...contents) => element("div.trouble", {}, contents);

const sentence = (text) => prose(`${text[0].toUpperCase()}${text.slice(1)}. `);

function conflictBox(conflict) {
  const choice = ([label, value]) => button(prose(label), () => save(change(conflict, value)));
  const { owner, key: student, member } = currentRow();
  const count = conflict.scaled.length;
  const forAll = button(`Scale all ${count} such marks to the new maximum`, () =>
    save(conflict.scaled),
  );
  const key = { criterion: "m", override: "o" }[conflict.topic.kind];
  return box(
    element(
      "p",
      {},
      conflict.owner !== owner && conflict.owner === student && `For ${member} alone: `,
      sentence(conflict.says),
      key && ["Choose, or type it with ", element("kbd", {}, key)],
    ),
    element("span.buttons", {}, conflict.choices.map(choice), count > 1 && forAll),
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
  const { standing, criteria, conflicts, unclaimed } = state.student;
  const isGone = ({ topic }) => !criteria.some(({ name }) => name === topic.name);
  const others = [...said("late", "due", "note", "file"), ...said("criterion").filter(isGone)];
  const clearable = (one) =>
    element(
      "p.words.quiet",
      {},
      sentence(one.says),
      button("Clear it", () => save(change(one, null))),
    );
  return [
    currentRow().needs_person
      ? box(element("b", {}, "Needs a person: "), prose(standing))
      : element("p.quiet", {}, prose(standing)),
    conflicts.map(conflictBox),
    unclaimed.map(unclaimedBox),
    others.map(clearable),
  ];
}
