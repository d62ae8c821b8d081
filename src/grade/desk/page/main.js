// Starts the page, and says what each key does.

import { button, inTurn, load, onChange, poll, whenIdle } from "./api.js";
import { writeComment } from "./comments.js";
import { isDialogOpen, open } from "./dialogs.js";
import { byId, element, fill, filters, queueBox } from "./dom.js";
import { finish, toggle, undo } from "./edits.js";
import { listen } from "./keys.js";
import { override, typeMarks } from "./marks.js";
import { ownPairs, showPair } from "./pairs.js";
import { arrange, isNewOwner, neighbour, showClass, update } from "./queue.js";
import { DIGITS, giveOutShortcuts, loadSettings, saveSettings } from "./settings.js";
import { actOnNote, goToNextNote, moveCursor } from "./source.js";
import { WHOLE_WORK, currentRow, state } from "./state.js";
import { showStudent } from "./student.js";

async function visit(key) {
  if (!key) return;
  Object.assign(state, { cursor: WHOLE_WORK, note: 0 });
  await load(key);
  byId("work").scrollTo(0, 0);
  window.scrollTo(0, 0);
}

const step = (by) => (state.pair === null ? visit(neighbour(by)) : showPair(state.pair + by));

async function done() {
  // Without code there is nothing for the criteria to add to, so the whole mark is asked for.
  if (!state.student.files.length && currentRow().score === null && state.student.documents.length)
    return override();
  await finish();
  await step(1);
}

const redraw = () => showStudent(done);

const rearrange = () => arrange((key) => inTurn(() => visit(key)));

/** The tab keeps these through a reload. */
function remember() {
  const { history, student } = state;
  const chosen = Object.fromEntries(new FormData(filters));
  sessionStorage.setItem(location.pathname, JSON.stringify({ history, key: student?.key, chosen }));
}

async function toggleNames() {
  const { pair } = state;
  Object.assign(state, { areNamesHidden: !state.areNamesHidden, edition: 0 });
  filters.search.value = "";
  await load(state.student?.key);
  if (pair !== null) await showPair(pair);
}

function compare() {
  if (state.pair !== null) return redraw();
  if (!state.class.pairs.length)
    return open("Copies", element("p", {}, "No two programs are unusually alike."));
  return showPair(ownPairs()[0]?.number ?? 0);
}

function search() {
  queueBox.open = true;
  filters.search.select();
  filters.search.focus();
}

/** For a command that needs a student's work on show. */
const onWork = (job) => (key) => state.student && state.pair === null && job(key);

/** @type {[keys: string[], meaning: string, job: (key: string) => unknown][]} */
const COMMANDS = [
  [["j", "ArrowDown"], "down a line", onWork(() => moveCursor(1))],
  [["k", "ArrowUp"], "up a line", onWork(() => moveCursor(-1))],
  [["J"], "down ten lines", onWork(() => moveCursor(10))],
  [["K"], "up ten lines", onWork(() => moveCursor(-10))],
  [["r"], "to the next remark, fault or comment", onWork(goToNextNote)],
  [
    ["c"],
    "comment on this line; \u2193 picks an earlier comment",
    onWork(() => writeComment(state.cursor)),
  ],
  [
    DIGITS,
    "give that comment here, or take it away",
    onWork((key) => state.shortcuts.has(key) && toggle(state.shortcuts.get(key), state.cursor)),
  ],
  [["a"], "accept this remark", onWork(actOnNote)],
  [["x"], "dismiss the remark, or remove the comment", onWork(actOnNote)],
  [["e"], "edit the comment, for everyone who has it", onWork(actOnNote)],
  [["m"], "type a mark", onWork(() => typeMarks(state.criterion))],
  [["o"], "override a check or the total", onWork(() => override())],
  [["Enter"], "give the marks as they stand, and go on", onWork(done)],
  [["n", "ArrowRight"], "next student, or pair", () => step(1)],
  [["p", "ArrowLeft"], "previous student, or pair", () => step(-1)],
  [["u"], "undo", undo],
  [["/"], "find a student; Tab reaches the filters", search],
  [["h"], "hide or show names", toggleNames],
  [["s"], "copies side by side, and back", compare],
  [["Escape"], "back to the student", () => state.pair !== null && redraw()],
  [["?"], "these keys", help],
];

function help() {
  const spelt = (keys) =>
    (keys === DIGITS ? ["1 \u2026 9"] : keys).map((key) => [
      element("kbd", {}, key.replace("Arrow", "")),
      " ",
    ]);
  const rows = COMMANDS.map(([keys, meaning]) =>
    element("tr", {}, element("td", {}, spelt(keys)), element("td", {}, meaning)),
  );
  open("Keys", [element("table", {}, rows)]);
}

function filter() {
  rearrange();
  const isStillListed = state.order.includes(state.student?.key);
  if (!isStillListed && state.order.length) return visit(state.order[0]);
  return state.pair === null && redraw();
}

onChange(({ hasNewClass, rows, hasStudent }) => {
  giveOutShortcuts();
  if (hasNewClass) showClass();
  if (hasNewClass || rows.some(isNewOwner)) rearrange();
  update(rows);
  if (hasStudent) redraw();
});

inTurn(async () => {
  const tools = [
    ["Undo", "u", undo],
    ["Names", "h", toggleNames],
    ["Copies", "s", compare],
    ["Keys", "?", help],
  ];
  fill(
    byId("tools"),
    tools.map(([label, key, job]) => button([label, " ", element("kbd", {}, key)], job)),
  );
  queueBox.open = matchMedia("(min-width: 62.01rem)").matches;
  matchMedia("(min-width: 62.01rem)").onchange = ({ matches }) => (queueBox.open = matches);
  filters.oninput = () => inTurn(filter);
  filters.save = () => {
    byId("work").focus();
    return filter();
  };
  filters.onsubmit = (event) => event.preventDefault();
  listen(new Map(COMMANDS.flatMap(([keys, , job]) => keys.map((key) => [key, job]))));
  addEventListener("pagehide", remember);
  setInterval(() => poll(() => isDialogOpen() || state.pair !== null), 1000);

  const { key, chosen, history = [] } = JSON.parse(sessionStorage.getItem(location.pathname)) ?? {};
  const kept = await loadSettings();
  state.history = history;
  await load();
  for (const [name, value] of Object.entries({ ...kept, ...chosen })) {
    filters[name].value = value;
    // A list that has lost this choice goes back to its first.
    if (filters[name].selectedIndex < 0) filters[name].selectedIndex = 0;
  }
  rearrange();
  await visit(state.rows.has(key) ? key : state.order[0]);
  byId("work").focus();
  await saveSettings();
  whenIdle(saveSettings);
});
