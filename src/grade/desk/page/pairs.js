// Two programs that look copied, side by side.

import { ask, button } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { mask, nameOf } from "./names.js";
import { lines } from "./source.js";
import { currentRow, state } from "./state.js";

export const percent = (share) => `${Math.round(100 * share)}%`;

/** What the teacher added for comparing has no row. */
export const nameOfSide = ({ key, name }) =>
  state.rows.has(key) ? nameOf(state.rows.get(key)) : name;

export const isCurrent = ({ key }) =>
  state.rows.has(key) && state.rows.get(key).owner === currentRow()?.owner;

export const ownPairs = () => state.class.pairs.filter(({ sides }) => sides.some(isCurrent));

export async function showPair(number) {
  const count = state.class.pairs.length;
  if (!(number >= 0 && number < count)) return;
  const { sides, share, same_wrong_answers } = await ask({ ask: "pair", number });
  const files = sides.map((side) => side.files.map(lines));
  const column = (side, n) => {
    for (const { file, first_line, last_line, other } of side.passages) {
      for (const line of files[n][file].slice(first_line - 1, last_line)) {
        line.classList.add("alike");
        line.onclick = () =>
          files[1 - n][other[0]][other[1] - 1]?.scrollIntoView({ block: "start" });
      }
    }
    const section = element(
      "section",
      { tabIndex: 0 },
      side.files.map(({ name }, file) => [element("h2", {}, name), files[n][file]]),
    );
    mask(section, state.rows.get(side.key));
    return section;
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
