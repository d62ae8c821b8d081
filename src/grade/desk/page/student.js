// One student: their work in the middle of the page, and their marks beside it.

import { button } from "./api.js";
import { describe, rewriteComment } from "./comments.js";
import { byId, element, fill, prose, rounded, signed } from "./dom.js";
import { edit, save, toggle, unmarked } from "./edits.js";
import { override, typeMarks } from "./marks.js";
import { mask, nameOf } from "./names.js";
import { isCurrent, nameOfSide, ownPairs, percent, showPair } from "./pairs.js";
import { annotatedFiles, lines } from "./source.js";
import { currentRow, said, shortcutOf, state } from "./state.js";
import { troubles } from "./troubles.js";

const [code, documents] = [element("div"), element("div")];
/** What the PDFs on show are. They are not loaded again while it stays the same, so they keep their page. */
let shownDocuments = "";

function otherFiles() {
  const choose = (value) => () => save(edit({ kind: "file" }, value));
  const alternative = ({ file, is_replaced, preferred }) =>
    element(
      "details",
      { open: !state.student.files.length },
      element(
        "summary",
        {},
        element("code", {}, file.name),
        is_replaced ? " is from an earlier upload " : " was not graded ",
        button("Grade this one", choose({ kind: "file", name: preferred })),
      ),
      lines(file),
    );
  const chosen = said("file").map(({ value }) =>
    element(
      "p",
      {},
      "A marker chose ",
      element("code", {}, value.name),
      ". ",
      button("Clear the choice", choose(null)),
    ),
  );
  const { alternatives } = state.student;
  return (
    (alternatives.length > 0 || chosen.length > 0) && [
      element("h2", {}, "Other files"),
      chosen,
      alternatives.map(alternative),
    ]
  );
}

function showDocuments() {
  const { pdfs } = state.student;
  const wanted = JSON.stringify([pdfs, state.areNamesHidden, currentRow().work]);
  if (wanted === shownDocuments) return;
  shownDocuments = wanted;
  const pdf = ({ name, address }) =>
    element(
      "details",
      { open: !state.areNamesHidden },
      element(
        "summary",
        {},
        element("b", {}, name),
        state.areNamesHidden && " (it may show the name)",
      ),
      element("iframe", { src: address, title: "A PDF that was handed in", loading: "lazy" }),
    );
  fill(documents, pdfs.map(pdf));
}

function marksTable() {
  const { checks, criteria, other_adjustments } = state.student;
  const row = (name, mark, kind = "") =>
    element("tr", {}, element(`td.${kind}`, {}, name), element("td.number", {}, mark));
  const check = ({ name, status, score, max_score, hidden }) => {
    const isOverridden = said("override").some(({ topic }) => topic.check === name);
    const notes = element("span.quiet", {}, isOverridden && " overridden", hidden && " hidden");
    return row(
      [button(name, () => override(name), "plain"), notes],
      `${score} / ${max_score}`,
      status,
    );
  };
  const criterion = ({ name, max, mark, bonus }) =>
    row(
      [button(name, () => typeMarks(name), "plain"), bonus && element("span.quiet", {}, " bonus")],
      `${mark ?? "\u2013"} / ${max}`,
    );
  return element(
    "table",
    {},
    criteria.map(criterion),
    checks.map(check),
    other_adjustments.map(({ reason, points }) => row(reason, signed(points))),
  );
}

function commentList() {
  const item = (comment) => {
    const key = shortcutOf(comment.id);
    const give = button(describe(comment.wording), () => toggle(comment.id, state.cursor), "plain");
    const edit = button("Edit", () => rewriteComment(comment));
    const cells = [
      key && element("kbd", {}, key),
      [give, element("span.quiet", {}, ` \u00d7${comment.uses}`)],
      edit,
    ];
    return element(
      "tr",
      {},
      cells.map((cell) => element("td", {}, cell)),
    );
  };
  const inUse = state.comments.filter(({ id, uses }) => uses > 0 || shortcutOf(id));
  inUse.sort((a, b) => (shortcutOf(a.id) ?? 10) - (shortcutOf(b.id) ?? 10));
  return inUse.length
    ? element("table", { id: "comments" }, inUse.map(item))
    : element("p.quiet", {}, "Click a line to write the first.");
}

function pairList() {
  const item = ({ number, sides, share }) =>
    element(
      "p",
      {},
      button(
        `${percent(share)} like ${nameOfSide(sides.find((side) => !isCurrent(side)) ?? sides[0])}`,
        () => showPair(number),
      ),
    );
  return (
    ownPairs().length > 0 && [element("h2", {}, "Looks copied"), ownPairs().slice(0, 10).map(item)]
  );
}

/** A student's id, or a group's members with their own marks, which the sheet can make differ. */
function identity({ owner, name, member, id }) {
  if (name === member) return !state.areNamesHidden && id && element("p.quiet", {}, id);
  const members = [...state.rows.values()].filter((row) => row.owner === owner);
  const spelt = (row, n) =>
    `${state.areNamesHidden ? `Member ${n + 1}` : row.member}: ${row.score ?? "no mark"}`;
  return element("p.quiet", {}, members.map(spelt).join("; "));
}

/** `done` is the job of the button that finishes this student. */
export function showStudent(done) {
  state.pair = null;
  document.body.classList.remove("comparing");
  const row = currentRow();
  if (!row) {
    fill(byId("work"), element("p.quiet", {}, "Choose a student from the queue."));
    fill(byId("marks"));
    return;
  }
  const { standing, sheet_comment, files } = state.student;
  if (!code.isConnected) fill(byId("work"), code, documents);
  fill(
    code,
    element("h1", {}, nameOf(row)),
    identity(row),
    row.needs_person === null && element("p.quiet", {}, prose(standing)),
    troubles(),
    sheet_comment &&
      element("p.words", {}, element("span.quiet", {}, "In by-hand.csv: "), sheet_comment),
    annotatedFiles(),
    otherFiles(),
  );
  showDocuments();

  const soFar = row.awaiting.length > 0 && element("span.quiet", {}, " so far");
  const offered = files.length
    ? unmarked()
        .map(({ name, offered, max }) => `${name} ${offered}/${max}`)
        .join(", ")
    : "";
  fill(
    byId("marks"),
    element(
      "p.total",
      {},
      row.score === null ? "No mark" : [`${rounded(row.score)} / ${rounded(row.out_of)}`, soFar],
    ),
    button(
      [offered ? `Give ${offered}, and go on ` : "Done, and go on ", element("kbd", {}, "Enter")],
      done,
      "main",
    ),
    element("h2", {}, "Marks"),
    marksTable(),
    element(
      "p.buttons",
      {},
      button(["Type a mark ", element("kbd", {}, "m")], () => typeMarks(state.criterion)),
      button(["Override ", element("kbd", {}, "o")], () => override()),
    ),
    element("h2", {}, "Comments"),
    commentList(),
    pairList(),
  );
  [byId("work"), byId("marks")].forEach((part) => mask(part, row));
}
