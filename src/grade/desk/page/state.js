// All that the page knows. The marks themselves are in the folder, and only shown here.

export const state = {
  /** What the desk last sent. */
  edition: 0,
  class: { title: "", criteria: [], pairs: [], doubts: [] },
  rows: new Map(),
  comments: [],
  student: null,
  /** What the folder held when that student was sent. */
  seen: null,
  reports: {},

  /** The keys of the queue's students. The order stays put until a filter changes. */
  order: [],
  /** The one criterion that is being marked, or "" for all. */
  criterion: "",
  /** A line of the student's work. With no file and no line, it is the work as a whole. */
  cursor: { file: "", line: null },
  /** Which of the notes under that line the keys act on. */
  note: 0,
  /** The pair that is shown side by side, if one is. */
  pair: null,
  areNamesHidden: false,
  /** The comment that each of the keys 1 to 9 gives. */
  shortcuts: new Map(),
  /** This tab's actions, the latest last. */
  history: [],
};

export const WHOLE_WORK = { file: "", line: null };

export const currentRow = () => state.rows.get(state.student?.key);

export const commentById = (id) => state.comments.find((comment) => comment.id === id);

export const isSamePlace = (a, b) => a.file === b.file && a.line === b.line;

export const shortcutOf = (id) => [...state.shortcuts].find(([, own]) => own === id)?.[0];

/** What is agreed of the student under topics of these kinds. */
export const said = (...kinds) =>
  state.student.topics.filter(({ topic }) => kinds.includes(topic.kind));

/** One row for each student or group. A group's is that of the member with most left to do. */
export function owners() {
  const left = (row) => (row.needs_person ? Infinity : row.awaiting.length);
  const rows = new Map();
  for (const row of state.rows.values()) {
    if (!rows.has(row.owner) || left(row) > left(rows.get(row.owner))) rows.set(row.owner, row);
  }
  return [...rows.values()];
}
