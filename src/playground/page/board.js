// The board: a grid with one stop for Tab, inside which the arrow keys move.

/** From the top left. @type {HTMLElement[]} */
const cells = [];

/**
 * Each handler is given the number of a square.
 * @param {{choose: (n: number) => void, point: (n: number) => void, hover: (n: ?number) => void}} on
 */
function makeBoard(on) {
  const eight = [0, 1, 2, 3, 4, 5, 6, 7];
  const label = (/** @type {string} */ scope) => make("th", { scope, "aria-hidden": "true" });
  const heads = eight.map(() => label("col"));
  part("board").append(make("tr", { "aria-hidden": "true" }, make("th", {}), ...heads));
  for (const row of eight) {
    cells.push(...eight.map(() => make("td", { role: "gridcell", tabindex: "-1" }, make("b", {}))));
    part("board").append(make("tr", {}, label("row"), ...cells.slice(8 * row)));
  }
  cells[0].tabIndex = 0;

  cells.forEach((cell, n) => {
    cell.onclick = () => on.choose(n);
    cell.onpointermove = (event) => event.pointerType === "mouse" && on.hover(n);
    cell.onfocus = () => {
      for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
      on.point(n);
    };
    cell.onkeydown = (event) => {
      const [row, column] = [Math.floor(n / 8), n % 8];
      const next = {
        ArrowLeft: 8 * row + Math.max(column - 1, 0),
        ArrowRight: 8 * row + Math.min(column + 1, 7),
        ArrowUp: 8 * Math.max(row - 1, 0) + column,
        ArrowDown: 8 * Math.min(row + 1, 7) + column,
        Home: 8 * row,
        End: 8 * row + 7,
      }[event.key];
      if (event.altKey || (next === undefined && event.key !== "Enter")) return;
      event.preventDefault();
      if (next === undefined) on.choose(n);
      else cells[next].focus();
    };
  });
  part("board").onpointerleave = () => on.hover(null);
}

/**
 * @param {View} view
 * @param {Square} [pointed]
 */
function drawBoard(view, pointed) {
  const labels = [...view.columns, ...view.rows];
  part("board")
    .querySelectorAll("th[scope]")
    .forEach((head, n) => (head.textContent = labels[n]));
  const met = pointed?.directions.flatMap((way) => way.run) ?? [];
  view.squares.forEach((square, n) => {
    const cell = cells[n];
    cell.dataset.id = square.id;
    cell.className = square.piece ?? (square.mobility === null ? "" : "legal");
    cell.classList.toggle("marked", square.isMarked);
    cell.classList.toggle("pointed", square === pointed);
    cell.classList.toggle("met", met.includes(square.id));
    cell.classList.toggle("flips", pointed?.flips.includes(square.id) ?? false);
    cell.firstChild.textContent = String(square.mobility ?? "");
    // Whoever cannot see the panel hears the same from the square itself.
    const ways = square.directions.filter((way) => way.run.length > 0);
    const reasons = ways.map((way) => ` Going ${way.words}: ${way.why}.`);
    cell.ariaLabel = `${square.name}. ${square.summary}${reasons.join("")}`;
  });
}
