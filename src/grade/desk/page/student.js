// One student: their work in the middle of the page, and their marks beside it.

import { button, load } from "./api.js";
import { describe, rewriteComment } from "./comments.js";
import { byId, element, fill, rounded, signed } from "./dom.js";
import { edit, save, toggle, unmarked } from "./edits.js";
import { override, typeMarks } from "./marks.js";
import { isCurrent, nameOfSide, ownPairs, percent, showPair } from "./pairs.js";
import { annotatedFiles, lines } from "./source.js";
import { currentRow, said, shortcutOf, state } from "./state.js";
import { troubles } from "./troubles.js";

const [code, documents] = [element("div"), element("div")];
/** What the documents on show are. While it stays the same they are not loaded again, so a PDF keeps its page. */
let shownDocuments = "";

function otherFiles() {
  const alternative = ({ file, offer: { is_replaced, preferred } }) =>
    element(
      "details",
      { open: !state.student.files.length },
      element(
        "summary",
        {},
        element("code", {}, file.label),
        is_replaced ? " is from an earlier upload " : " was not graded ",
        button("Grade this one", () =>
          save(edit({ kind: "file" }, { kind: "file", name: preferred })),
        ),
      ),
      lines(file),
    );
  const { alternatives } = state.student;
  return (
    alternatives.length > 0 && [element("h2", {}, "Other files"), alternatives.map(alternative)]
  );
}

function showDocuments() {
  const wanted = JSON.stringify([state.student.documents, state.areNamesHidden, currentRow().work]);
  if (wanted === shownDocuments) return;
  shownDocuments = wanted;
  const contents = ({ label, is_pdf, address, file }) => {
    if (file) return lines(file);
    return is_pdf
      ? element("iframe", { src: address, title: "A PDF that was handed in", loading: "lazy" })
      : element("a", { href: address, download: label }, "Save it, to open in another program");
  };
  const folded = (one) =>
    element(
      "details",
      { open: !state.areNamesHidden },
      element(
        "summary",
        {},
        element("b", {}, one.label),
        state.areNamesHidden && " (it may show the name)",
      ),
      contents(one),
    );
  fill(documents, state.student.documents.map(folded));
}

function marksTable() {
  const { checks, criteria, other_adjustments } = state.student;
  const row = (name, mark, kind = "") =>
    element("tr", {}, element(`td.${kind}`, {}, name), element("td.number", {}, mark));
  const check = ({ name, status, score, max_score, hidden }) => {
    const given = said("override").find(({ topic }) => topic.check === name);
    const notes = element("span.quiet", {}, given && ` set by ${given.by}`, hidden && " hidden");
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
      [give, element("span.quiet", {}, ` \u00d7${comment.uses}, by ${comment.by}`)],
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
  if (name === member) return id && element("p.quiet", {}, id);
  const members = [...state.rows.values()].filter((row) => row.owner === owner);
  const spelt = (row) => [
    button(row.member, () => load(row.key), "plain"),
    `: ${row.score ?? "no mark"}${row.awaiting.length ? " so far" : ""}. `,
  ];
  return element("p.quiet", {}, members.map(spelt));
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
  if (!code.isConnected) fill(byId("work"), code, documents);
  fill(
    code,
    element("h1", {}, row.name),
    identity(row),
    troubles(),
    annotatedFiles(),
    otherFiles(),
  );
  showDocuments();

  const soFar = row.awaiting.length > 0 && element("span.quiet", {}, " so far");
  const offered = state.student.files.length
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
    state.student.player && element("p.quiet", {}, `Player: ${state.student.player}`),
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
}
