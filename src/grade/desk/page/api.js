// Talks to the desk, one thing at a time, and says when that fails.

import { byId, element, fill, prose } from "./dom.js";
import { state } from "./state.js";

const listeners = [];
let waiting = [];
let isWorking = false;
let afterwards = async () => {};
/** A failure to save stays on the screen until a save succeeds. */
const failures = { save: "", view: "" };

/** `listener` is told what has changed: `{ hasNewClass, rows, hasStudent }`. */
export const onChange = (listener) => listeners.push(listener);

export const isBusy = () => isWorking;

export async function ask(question) {
  const request = {
    method: "POST",
    body: JSON.stringify({ ...question, hides_names: state.areNamesHidden }),
  };
  const response = await fetch("ask", request).catch(() => {
    throw new Error(
      "the desk does not answer. Start `outflank review` again, and open its new address",
    );
  });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { isRefusal: true });
  return response.json();
}

/** `job` is done whenever no other is waiting. */
export const whenIdle = (job) => (afterwards = job);

/** Does `job` after those before it. If one fails, those behind it are dropped. */
export function inTurn(job) {
  waiting.push(job);
  if (!isWorking) work();
}

async function work() {
  isWorking = true;
  document.body.ariaBusy = "true";
  while (waiting.length) {
    try {
      const result = waiting.shift()();
      if (result instanceof Promise) await result;
      if (!waiting.length) await afterwards();
    } catch (error) {
      waiting = [];
      if (!error.isShown) failures.view = error.message;
      showStatus();
    }
  }
  isWorking = false;
  document.body.ariaBusy = "false";
}

/** A click is meant for the student on show, so it is dropped if keys typed ahead have moved on. */
export function clicked(job) {
  const key = state.student?.key;
  inTurn(() => key === state.student?.key && job());
}

export const button = (label, job, kind = "") =>
  element(`button.${kind}`, { type: "button", onclick: () => clicked(job) }, label);

function showStatus() {
  const unwritten =
    state.reports.error && `Your marks are saved, but the reports are not: ${state.reports.error}`;
  const alarm =
    failures.save ||
    (failures.view && `This page may be out of date: ${failures.view}`) ||
    unwritten;
  byId("alarm").hidden = !alarm;
  fill(byId("alarm"), prose(alarm || ""));
  const reports = state.reports.are_current
    ? "Reports are up to date."
    : "Writing the reports\u2026";
  byId("status").textContent = alarm ? "" : `${state.history.length ? "Saved. " : ""}${reports}`;
}

/** Fetches what has changed, and the student with this key if there is one. */
export async function load(key) {
  const view = await ask({ ask: "view", since: state.edition, student: key ?? null });
  const hasNewClass = Boolean(view.class);
  if (hasNewClass) Object.assign(state, { class: view.class, rows: new Map() });
  for (const row of view.rows ?? []) state.rows.set(row.key, row);
  Object.assign(state, {
    edition: view.edition,
    reports: view.reports,
    comments: view.comments ?? state.comments,
  });
  if (key) Object.assign(state, { student: view.student ?? null, seen: view.seen });
  failures.view = "";
  showStatus();
  for (const listener of listeners)
    listener({ hasNewClass, rows: view.rows ?? [], hasStudent: Boolean(key) });
}

/** Throws, and says so on the page, unless the desk has the action on its disk. Gives its id. */
export async function send(request) {
  byId("status").textContent = "Saving\u2026";
  try {
    const { action } = await ask({ ask: "save", request, seen: state.seen });
    failures.save = "";
    return action;
  } catch (error) {
    failures.save = `Not saved: ${error.message}`;
    error.isShown = true;
    throw error;
  }
}

/** Looks for changes made elsewhere. `isPaused` says whether the student on show must stay as they are. */
export async function poll(isPaused) {
  if (isWorking || isPaused()) return;
  // This waits outside the turns, so that no key press has to wait for it.
  const view = await ask({ ask: "view", since: state.edition, student: null }).catch((error) => ({
    error,
  }));
  if (isWorking || isPaused()) return;
  failures.view = view.error?.message ?? "";
  state.reports = view.reports ?? state.reports;
  showStatus();
  if (view.edition > state.edition) inTurn(() => load(state.student?.key));
}
