// Without this script, the page shows every board in turn.
const figures = document.querySelectorAll("figure");
const slider = document.querySelector("input");
const [back, forward] = document.querySelectorAll("button");

/** Shows the board after `turn` turns. The slider keeps the number in range. */
function show(turn) {
  slider.value = turn;
  figures.forEach((figure, n) => (figure.hidden = n !== slider.valueAsNumber));
}

slider.max = figures.length - 1;
slider.oninput = () => show(slider.valueAsNumber);
back.onclick = () => show(slider.valueAsNumber - 1);
forward.onclick = () => show(slider.valueAsNumber + 1);
document.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, Home: -figures.length, End: figures.length }[event.key];
  if (step && !event.altKey) {
    event.preventDefault();
    show(slider.valueAsNumber + step);
  }
};
document.querySelector("nav").hidden = false;
show(0);
