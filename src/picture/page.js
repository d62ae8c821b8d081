// Without this script, the page shows every board in turn.
const figures = document.querySelectorAll("figure");
const slider = document.querySelector("input");
const [back, forward] = document.querySelectorAll("button");
const panel = document.querySelector("aside");
const names = panel.dataset.names.split(";");
/** @type {NodeListOf<HTMLElement>} */
const directions = panel.querySelectorAll("[data-dx]");

/** The size of a square, and of the margin that holds the labels, in the boards' own units. */
const [SIDE, MARGIN] = [30, 20];
/** The lines that are drawn over the board. */
const lines = document.createElementNS("http://www.w3.org/2000/svg", "path");
lines.style = "fill: none; stroke: #ff7a45; stroke-width: 3; stroke-linecap: round";
/** The row and column that were last pointed at. */
let square = null;

/** Shows `flanks` in each direction from that square, on the board that is showing. */
function showFlanks() {
  const figure = figures[slider.valueAsNumber];
  const number = square && 8 * square.row + square.column;
  const counts = square ? figure.dataset.flanks.split(" ")[number] : "-";
  const isEmpty = counts !== "-";
  panel.firstChild.textContent = !square
    ? "Point at a square to see flanks in each direction."
    : `${names[number]}${isEmpty ? " flanks:" : " is occupied."}`;
  let path = "";
  directions.forEach((direction, n) => {
    const count = isEmpty ? Number(counts[n]) : 0;
    direction.lastChild.textContent = isEmpty ? String(count) : "";
    direction.classList.toggle("flanking", count > 0);
    if (!square) return;
    const [x, y] = [square.column, square.row].map((place) => MARGIN + SIDE * (place + 0.5));
    const [dx, dy] = [direction.dataset.dx, direction.dataset.dy].map(Number);
    if (n === 0) path += `M${x - 13} ${y - 13}h26v26h-26z`;
    if (count > 0) path += `M${x} ${y}l${dx * SIDE * count} ${-dy * SIDE * count}`;
  });
  lines.setAttribute("d", path);
  figure.querySelector("svg").append(lines);
}

function point({ clientX, clientY, currentTarget: board }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());
  const [column, row] = [x, y].map((length) => Math.floor((length - MARGIN) / SIDE));
  if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return;
  square = { row, column };
  showFlanks();
}

/** Shows the board after `turn` turns. The slider keeps the number in range. */
function show(turn) {
  slider.value = turn;
  figures.forEach((figure, n) => (figure.hidden = n !== slider.valueAsNumber));
  showFlanks();
}

for (const figure of figures) {
  const board = figure.querySelector("svg");
  board.onpointermove = board.onpointerdown = point;
}
slider.max = String(figures.length - 1);
slider.oninput = () => show(slider.valueAsNumber);
back.onclick = () => show(slider.valueAsNumber - 1);
forward.onclick = () => show(slider.valueAsNumber + 1);
document.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, Home: -figures.length, End: figures.length }[
    event.key
  ];
  if (step && !event.altKey) {
    event.preventDefault();
    show(slider.valueAsNumber + step);
  }
};
document.querySelector("nav").hidden = panel.hidden = false;
show(0);
