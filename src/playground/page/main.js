// Joins the keys, the mouse and the controls to what they do, and starts the page.

/** Clickers send Space, Page Down and Page Up, or the arrows. @param {KeyboardEvent} event */
function stepByKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const isPaging = event.key.startsWith("Page");
  const takesTheKey =
    target.matches("textarea") ||
    (!isPaging && target.matches("input, select")) ||
    (event.key === " " && target.matches("button, summary"));
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
  if (event.defaultPrevented || takesTheKey || hasModifier || view.lastStep === 0) return;
  const action = {
    " ": event.shiftKey ? stepBack : stepOn,
    PageDown: stepOn,
    ArrowRight: stepOn,
    PageUp: stepBack,
    ArrowLeft: stepBack,
    Home: () => goTo(0),
    End: () => goTo(view.lastStep),
  }[event.key];
  if (action) event.preventDefault();
  action?.();
}

function listen() {
  const clicks = {
    back: stepBack,
    forward: stepOn,
    undo,
    pass: () => computersTimer === undefined && takeTurn("pass"),
    other: () => act("other"),
    clear: () => act("clear"),
    "new-game": startNewGame,
    required: () => leave({ text: opening.required, step: 0 }),
    before: () => act("before"),
    draw: drawPasted,
    "copy-case": () => copy("test-case"),
    "copy-link": () => copy("link"),
    computer: letComputerMove,
  };
  for (const [id, action] of Object.entries(clicks)) part(id).onclick = () => void action();
  const changes = {
    axes: () => show({ ...scene, axes: control("axes").value }),
    language: () => show({ ...scene, language: control("language").value }),
    theme: () => (document.documentElement.style.colorScheme = control("theme").value),
    depth: () => drawTree(scene),
    tools: showToolsButtons,
  };
  for (const [id, action] of Object.entries(changes)) part(id).onchange = () => void action();
  part("slider").oninput = () => goTo(control("slider").valueAsNumber);
  part("search").ontoggle = () => drawTree(scene);
  document.onkeydown = stepByKey;
  window.onhashchange = followAddress;
}

/** What a mouse or a finger has used does not keep the keys, so that a clicker goes on stepping. */
function keepKeysForStepping() {
  let isByPointer = false;
  const dropFocus = () => /** @type {HTMLElement} */ (document.activeElement).blur();
  document.addEventListener("pointerdown", () => (isByPointer = true));
  document.addEventListener("keydown", () => (isByPointer = false));
  document.addEventListener("change", (event) => {
    if (isByPointer && /** @type {Element} */ (event.target).matches("input, select")) dropFocus();
  });
  document.addEventListener("mousedown", (event) => {
    if (!(/** @type {Element} */ (event.target).closest("button, summary, #board"))) return;
    event.preventDefault();
    dropFocus();
  });
}

function start() {
  makeBoard({
    choose,
    point,
    hover(n) {
      // With "point", the chosen square stays on show while the mouse goes elsewhere.
      const next = chosenTool() === "point" && view.square ? null : n;
      if (next === hovered) return;
      hovered = next;
      drawPointed();
    },
  });
  listen();
  keepKeysForStepping();
  followAddress();
  document.querySelector("main").hidden = false;
}

startEngine()
  .then(start)
  .catch((error) => write("notice", `This browser cannot run the playground: ${error.message}`));
