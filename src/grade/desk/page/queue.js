// The list of students, its filters, and the progress through it.

import { byId, element, fill, filters, prose, rounded } from "./dom.js";
import { currentRow, owners, state } from "./state.js";

/** The list's item for each student or group. */
let items = new Map();
/** The rows of each group's members, or of a student who is alone, by their owner. */
let members = new Map();

/** A member gets a row of their own once they have been marked alone. */
export const isNewOwner = ({ owner }) => !members.has(owner);

const required = () => state.class.criteria.filter(({ bonus }) => !bonus);

/** Without accents or capitals, for searching. */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function isLeft({ owner }) {
  const isLeftOf = (row) => {
    if (state.criterion)
      return row.awaiting.includes(state.criterion) || (row.score === null && row.needs_person);
    const isUnread = !required().length && row.score !== null && !row.reviewed;
    return row.needs_person || row.awaiting.length > 0 || isUnread;
  };
  return members.get(owner).some(isLeftOf);
}

/** Such as "Share 4 of 3". */
function isShareWrong() {
  filters.share.max = filters.parts.value;
  return [filters.share, filters.parts].some((input) => !input.validity.valid);
}

/** The students whom this marker has taken on. */
export function assigned() {
  const [part, parts] = [filters.share, filters.parts].map((input) => input.valueAsNumber);
  const isOurs = (row) =>
    (row.seat - 1) % parts === part - 1 &&
    (!filters.section.value || row.section === filters.section.value);
  return isShareWrong() ? [] : owners().filter(isOurs);
}

/** Progress is counted over these. */
const share = () =>
  assigned().filter(
    (row) =>
      !filters.mistake.value || row.mistakes.some(({ label }) => label === filters.mistake.value),
  );

function offer(select, all, values) {
  const chosen = select.value;
  const counts = new Map();
  for (const value of values.filter(Boolean)) counts.set(value, (counts.get(value) ?? 0) + 1);
  const isCounted = select === filters.mistake;
  const sorted = [...counts].sort((a, b) =>
    isCounted ? b[1] - a[1] : a[0].localeCompare(b[0], undefined, { numeric: true }),
  );
  const option = ([value, count]) =>
    element(
      "option",
      { value, selected: value === chosen },
      isCounted ? `${count} \u00d7 ${value}` : value,
    );
  fill(select, element("option", { value: "" }, all), sorted.map(option));
  select.hidden = !counts.size;
}

export function showClass() {
  const { title, doubts } = state.class;
  byId("title").textContent = title;
  document.title = `${title}: marking desk`;
  offer(
    filters.criterion,
    "Every criterion",
    required().map(({ name }) => name),
  );
  offer(
    filters.section,
    "Every section",
    owners().map((row) => row.section),
  );
  offer(
    filters.mistake,
    "Any mistake, or none",
    owners().flatMap((row) => row.mistakes.map(({ label }) => label)),
  );
  byId("doubts").hidden = !doubts.length;
  fill(
    byId("doubts"),
    element("summary.person", {}, `Doubts about the class: ${doubts.length}`),
    doubts.map((doubt) => element("p", {}, prose(doubt))),
  );
}

function showRow(item, row) {
  const isNeeded = row.needs_person;
  const sign = isNeeded ? "!" : isLeft(row) || row.score === null ? "" : "\u2713";
  const mark = row.score === null ? "\u2013" : `${rounded(row.score)}/${rounded(row.out_of)}`;
  fill(
    item,
    element(`span.sign.${isNeeded ? "person" : "passed"}`, {}, sign),
    element("span.name", {}, row.name),
    element("span.number.quiet", {}, mark),
  );
}

/** Applies the filters. `visit` is given the key of a student who is clicked. */
export function arrange(visit) {
  state.criterion = filters.criterion.value;
  members = Map.groupBy(state.rows.values(), (row) => row.owner);
  const alike = new Set(
    state.class.pairs.flatMap(({ sides }) => sides.map(({ key }) => state.rows.get(key)?.owner)),
  );
  const hasStatus = {
    "": () => true,
    left: isLeft,
    person: (row) => row.needs_person,
    alike: (row) => alike.has(row.owner),
  };
  const sought = plain(filters.search.value.trim());
  const found = new Set(
    [...state.rows.values()]
      .filter((row) => plain(`${row.name} ${row.member} ${row.id ?? ""}`).includes(sought))
      .map((row) => row.owner),
  );
  const rows = share().filter(
    (row) => found.has(row.owner) && hasStatus[filters.status.value](row),
  );
  const collator = new Intl.Collator(undefined, { numeric: true });
  rows.sort(
    (a, b) => Number(b.needs_person) - Number(a.needs_person) || collator.compare(a.name, b.name),
  );
  state.order = rows.map((row) => row.key);
  items = new Map(rows.map((row) => [row.owner, element("li", { onclick: () => visit(row.key) })]));
  const why = isShareWrong()
    ? `There is no share ${filters.share.value} of ${filters.parts.value}.`
    : "Nobody fits these filters.";
  fill(byId("queue"), rows.length ? [...items.values()] : element("li.quiet", {}, why));
  update(rows);
}

export function update(rows) {
  members = Map.groupBy(state.rows.values(), (row) => row.owner);
  const changed = new Set(rows.map((row) => row.owner));
  const ours = share();
  for (const row of ours.filter(({ owner }) => changed.has(owner) && items.has(owner)))
    showRow(items.get(row.owner), row);
  const counted = ours.filter((row) => row.score !== null || row.needs_person);
  const done = counted.filter((row) => !isLeft(row)).length;
  Object.assign(byId("bar"), { max: counted.length || 1, value: done });
  byId("progress").textContent = `${done} of ${counted.length} done`;

  const [before, now] = [
    byId("queue").querySelector("[aria-current]"),
    items.get(currentRow()?.owner),
  ];
  if (before === now) return;
  before?.removeAttribute("aria-current");
  now?.setAttribute("aria-current", "true");
  now?.scrollIntoView({ block: "nearest" });
}

/** The key of the student so many places on in the queue, if there is one. */
export function neighbour(step) {
  const at = state.order.findIndex((key) => state.rows.get(key).owner === currentRow()?.owner);
  return state.order[at < 0 ? 0 : at + step];
}
