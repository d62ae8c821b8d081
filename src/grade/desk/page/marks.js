// The forms for typing a criterion's mark, and for overriding a check.

import { field, number, open, option } from "./dialogs.js";
import { element, prose } from "./dom.js";
import { markEdit, save } from "./edits.js";
import { said, state } from "./state.js";

/** `only` is the name of one criterion, or "" for all. */
export function typeMarks(only) {
  if (!state.student.files.length) return override();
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
  // To type the very mark that the comments make is to fix it there.
  const retyped = new Set();
  const input = ({ name, max, mark, offered }, n) =>
    field(`${name}, out of ${max}`, "input", {
      name: `mark${n}`,
      value: mark ?? "",
      placeholder: offered,
      autocomplete: "off",
      oninput: () => retyped.add(name),
    });
  const hint = element(
    "p.quiet",
    {},
    "A mark that you type stays as it is, whatever the comments add up to. Leave it blank to mark it later.",
  );
  open("Marks", [criteria.map(input), hint], (fields) => {
    const changes = criteria.flatMap(({ name, max }, n) => {
      const typed = number(fields[`mark${n}`]);
      if (typed < 0 || typed > max) throw new Error(`${name} must be from 0 to ${max}`);
      const value = typed === null ? null : { kind: "mark", points: typed };
      return retyped.has(name) ? markEdit({ kind: "criterion", name }, value) : [];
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
    option(name, name ? `${name}, out of ${max}` : `the total, up to ${max}`, name === check),
  );
  const contents = [
    field("Override", "select", { name: "check" }, options),
    field("with", "input", { name: "points", autocomplete: "off" }),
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
    return save(markEdit({ kind: "override", check: fields.check.value || null }, value));
  });
  const { points, check: target, reason } = form.elements;
  // A field shows the chosen check's override, unless the marker has typed in it.
  const show = (input, text) => {
    if (input.value === input.defaultValue) input.value = input.defaultValue = text;
  };
  target.onchange = () => {
    const given = said("override").find(({ topic }) => (topic.check ?? "") === target.value);
    show(points, given?.value.points ?? "");
    show(reason, given?.value.reason ?? "");
  };
  target.onchange();
}
