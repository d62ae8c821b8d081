// Two programs that look copied, side by side.

import { ask, button } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { lines } from "./source.js";
import { currentRow, state } from "./state.js";

export const percent = (share) => `${Math.round(100 * share)}%`;

/** What the teacher added for comparing has no row, and its path may hold a name. */
export const nameOfSide = ({ key, path }) =>
  state.rows.get(key)?.name ?? (state.areNamesHidden ? "code from outside the class" : path);

export const isCurrent = ({ key }) =>
  state.rows.has(key) && state.rows.get(key).owner === currentRow()?.owner;

export const ownPairs = () => state.class.pairs.filter(({ sides }) => sides.some(isCurrent));

/** Marks both, and scrolls the match's column until the two are equally far down. */
function bringBeside(line, match) {
  if (!match) return;
  for (const old of document.querySelectorAll(".sides .cursor")) old.classList.remove("cursor");
  for (const one of [line, match]) one.classList.add("cursor");
  const depth = (one) =>
    one.getBoundingClientRect().top - one.parentElement.getBoundingClientRect().top;
  match.parentElement.scrollBy(0, depth(match) - depth(line));
}

export async function showPair(number) {
  const count = state.class.pairs.length;
  if (!(number >= 0 && number < count)) return;
  const { sides, share, same_wrong_answers } = await ask({ ask: "pair", number });
  const files = sides.map((side) => side.files.map(lines));
  const column = (side, n) => {
    for (const { file, first_line, last_line, matches, other } of side.passages) {
      files[n][file].slice(first_line - 1, last_line).forEach((line, down) => {
        line.classList.add("alike");
        line.onclick = () => {
          const own = first_line + down;
          const [from, [otherFile, to]] = matches.findLast(([at]) => at <= own) ??
            matches[0] ?? [first_line, other];
          bringBeside(line, files[1 - n][otherFile][to + own - from - 1]);
        };
      });
    }
    const listings = side.files.map(({ label }, file) => [
      element("h2", {}, label),
      files[n][file],
    ]);
    return element("section", { tabIndex: 0 }, listings);
  };
  const faults =
    same_wrong_answers.length > 0 &&
    ` Both give the same rare wrong answer in ${same_wrong_answers.join(" and ")}.`;
  state.pair = number;
  document.body.classList.add("comparing");
  fill(
    byId("work"),
    element(
      "h1",
      {},
      `Pair ${number + 1} of ${count} `,
      element(
        "span.buttons.quiet",
        {},
        button("Previous", () => showPair(number - 1)),
        button("Next", () => showPair(number + 1)),
      ),
    ),
    element(
      "p",
      {},
      `${percent(share)} of the shorter one's uncommon code is in the other.`,
      faults,
    ),
    element(
      "p.quiet",
      {},
      "This is evidence for you to weigh. It changes no mark, and no student sees it. Click a marked line to find its match.",
    ),
    element(
      "div.sides",
      {},
      sides.map((side) => element("b", {}, nameOfSide(side))),
      sides.map(column),
    ),
  );
  for (const own of files)
    own
      .flat()
      .find((line) => line.classList.contains("alike"))
      ?.scrollIntoView({ block: "nearest" });
}
