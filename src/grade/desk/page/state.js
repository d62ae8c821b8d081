// All that the page knows. The marks themselves are in the folder, and only shown here.

export const state = {
  /** What the desk last sent. */
  edition: 0,
  class: { title: "", criteria: [], pairs: [], doubts: [] },
  rows: new Map(),
  comments: [],
  student: null,
  seen: 0,
  reports: {},

  /** The keys of the queue's students. The order stays put until a filter changes. */
  order: [],
  /** The one criterion that is being marked, or "" for all. */
  criterion: "",
  /** A line of the student's work. With no file and no line, it is the work as a whole. */
  cursor: { file: "", line: null },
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

/** What has been said of the student under topics of one kind, without what is cleared or disputed. */
export function said(kind) {
  return state.student.topics.filter(
    (one) => one.topic.kind === kind && one.value && !one.conflict,
  );
}

/** One row for each student or group, since a group's members share their marks. */
export function owners() {
  const first = new Map();
  for (const row of state.rows.values()) {
    if (!first.has(row.owner) || (row.needs_person && !first.get(row.owner).needs_person)) {
      first.set(row.owner, row);
    }
  }
  return [...first.values()];
}
