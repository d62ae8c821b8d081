// The words round the board.

/** @param {View} view */
function drawCaption(view) {
  write("heading", view.heading);
  part("heading").classList.toggle("long", view.heading.length > 36);
  write("standing", view.standing);
  write("counter", view.counter);
  part("steps").hidden = view.lastStep === 0;
  const slider = control("slider");
  slider.max = String(view.lastStep);
  slider.value = String(view.step);
  slider.ariaValueText = view.counter;
}

/** @param {View["call"]} call */
function drawCall(call) {
  part("call").hidden = !call;
  if (!call) return;
  write("question", call.question);
  write("reasons", call.reasons);
  write("picture-caption", call.caption);
  part("before").hidden = !call.isAfterMove;
  // The module draws it from squares and numbers alone, so it holds nobody's text.
  part("picture").innerHTML = call.picture;
}

/** @param {Square} [square] */
function drawSquare(square) {
  write("names", square?.names ?? "Point at a square");
  write("summary", square?.summary ?? "You will see what flanks gives in each direction, and why.");
  const rows = (square?.directions ?? []).map((way) =>
    make(
      "tr",
      { class: way.flanks > 0 ? "closed" : way.run.length > 0 ? "open" : "" },
      make(
        "th",
        { scope: "row" },
        // The selector after the arrow keeps a phone from drawing it as an emoji.
        make("span", { "aria-hidden": "true" }, `${way.arrow}\ufe0e `),
        make("span", { class: "spoken" }, `${way.words} `),
        make("code", {}, way.steps),
      ),
      make("td", {}, String(way.flanks)),
      make("td", {}, way.why),
    ),
  );
  part("directions").hidden = rows.length === 0;
  part("directions")
    .querySelector("tbody")
    .replaceChildren(...rows);
}

/**
 * Selects a field's text, and copies it if the browser allows.
 * @param {string} id
 */
async function copy(id) {
  control(id).select();
  try {
    await navigator.clipboard.writeText(control(id).value);
    write("copied", "Copied.");
  } catch {
    write("copied", "It is selected: copy it as you usually do.");
  }
}
