// Keeps the scene, in step with the page's address, and changes it as the student asks.

/** How long a computer waits, in milliseconds, so that the move before its own can be seen. */
const PAUSE = 500;
const opening = document.body.dataset;

/** @type {Scene} */
let scene;
/** @type {View} */
let view;
/** The square under the mouse. It is shown in place of the one that the scene points at. @type {?number} */
let hovered = null;
/** It is set only while a computer is about to move. @type {number | undefined} */
let computersTimer;

/**
 * What an address leaves out is what the file was made with.
 * @param {string} hash
 * @returns {Scene}
 */
function sceneAt(hash) {
  const said = new URLSearchParams(hash.replace(/^#/, ""));
  const step = said.get("step") ?? (said.has("text") ? "" : opening.step);
  return {
    text: said.get("text") ?? opening.text,
    step: /^\d{1,6}$/.test(step) ? Number(step) : undefined,
    axes: said.get("axes") ?? opening.axes,
    square: said.get("square") ?? undefined,
    actions: (said.get("actions") ?? "").split(" ").filter((word) => word),
    language: said.get("language") ?? opening.language,
  };
}

/** @param {Record<string, unknown>} fields Those that are null or undefined are left out. */
function addressWith(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
  const hash = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `${location.href.split("#")[0]}#${hash}`;
}

/**
 * Throws, and changes nothing, if the scene cannot be read.
 * @param {Scene} next
 */
function show(next) {
  view = ask({ ask: "view", scene: next });
  const isSameBoard = ["text", "step", "axes", "actions"].every(
    (field) => scene?.[field] === next[field],
  );
  scene = { ...next, step: view.step, axes: view.axes };
  if (!isSameBoard) drawTree(scene);
  drawCaption(view);
  drawCall(view.call);
  drawPointed();
  write("notice", view.notice ? `Note: ${view.notice}.` : "");
  write("copied", "");
  control("axes").value = scene.axes;
  control("language").value = scene.language;
  control("test-case").value = view.testCase;
  control("link").value = addressWith({ text: view.link, axes: view.axes, square: view.square });
  part("undo").ariaDisabled = String(scene.actions.length === 0);
  remember();
}

function remember() {
  const text = scene.text === opening.text ? null : scene.text;
  try {
    history.replaceState(
      null,
      "",
      addressWith({ ...scene, text, actions: scene.actions.join(" ") || null }),
    );
  } catch {
    // A browser refuses if the page is in a sandboxed frame, or the address changes too often.
  }
}

function drawPointed() {
  const pointed = view.squares[hovered] ?? view.squares.find((one) => one.id === view.square);
  drawBoard(view, pointed);
  drawSquare(pointed);
}

/**
 * Goes to another board. A computer that was about to move no longer does.
 * @param {Partial<Scene>} changes
 */
function change(changes) {
  clearTimeout(computersTimer);
  computersTimer = undefined;
  // Whoever points by keyboard goes on pointing at the same square.
  const square = view?.squares[cells.findIndex((cell) => cell === document.activeElement)]?.id;
  show({ ...scene, square, ...changes });
}

/** @param {string} action */
function act(action) {
  change({ actions: [...scene.actions, action] });
}

function letComputerMove() {
  if (!control("opponent").value) control("opponent").value = "mobility";
  if (view.isOver) return;
  const seed = Math.floor(Math.random() * 2 ** 32);
  act(`computer:${ask({ ask: "turn", scene, player: control("opponent").value, seed })}`);
}

/** @param {string} turn */
function takeTurn(turn) {
  act(turn);
  if (control("opponent").value && !view.isOver)
    computersTimer = setTimeout(letComputerMove, PAUSE);
}

/** A computer's reply is undone along with the move that it answered. */
function undo() {
  const own = scene.actions.findLastIndex((action) => !action.startsWith("computer:"));
  change({ actions: scene.actions.slice(0, Math.max(own, 0)) });
}

/** @param {number} step */
function goTo(step) {
  change({ step: Math.min(Math.max(step, 0), view.lastStep), actions: [] });
}

/** From a board that has been played on, the first step back is to the board as it was. */
function stepBack() {
  goTo(scene.actions.length > 0 ? view.step : view.step - 1);
}

function stepOn() {
  if (view.step < view.lastStep) goTo(view.step + 1);
}

function chosenTool() {
  return /** @type {HTMLInputElement} */ (part("tools").querySelector(":checked")).value;
}

/** @param {number} n */
function point(n) {
  hovered = null;
  show({ ...scene, square: view.squares[n].id });
}

/** @param {number} n */
function choose(n) {
  const [{ id, mobility }, tool] = [view.squares[n], chosenTool()];
  if (tool === "play" && mobility !== null) {
    if (computersTimer === undefined) takeTurn(id);
  } else if (tool === "play" || tool === "point") point(n);
  else act(`${tool}:${id}`);
}

function drawPasted() {
  const text = control("text").value.trim();
  const link = /^(?:file|https?):[^#]*(#\S+)$/.exec(text);
  try {
    change(
      link
        ? sceneAt(link[1])
        : { text, step: undefined, axes: undefined, square: undefined, actions: [] },
    );
    write("refusal", "");
    part("heading").scrollIntoView({ block: "nearest" });
  } catch (error) {
    write("refusal", `That cannot be drawn: ${error.message}.`);
  }
}

function followAddress() {
  try {
    change(sceneAt(location.hash));
  } catch (error) {
    change(sceneAt(""));
    write("notice", `The link cannot be followed: ${error.message}.`);
  }
}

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
    "new-game": () => change({ text: "", step: 0, actions: [] }),
    required: () => change({ text: opening.required, step: 0, actions: [] }),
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
    tools: () =>
      (part("other").hidden = part("clear").hidden = ["play", "point"].includes(chosenTool())),
  };
  for (const [id, action] of Object.entries(changes)) part(id).onchange = () => void action();
  part("slider").oninput = () => goTo(control("slider").valueAsNumber);
  part("search").ontoggle = () => drawTree(scene);
  document.onkeydown = stepByKey;
  window.onhashchange = followAddress;
  // What the mouse presses does not keep the keys, so that a clicker goes on stepping.
  document.onmousedown = (event) => {
    if (!(/** @type {Element} */ (event.target).closest("button, summary, #board"))) return;
    event.preventDefault();
    /** @type {HTMLElement} */ (document.activeElement).blur();
  };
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
  followAddress();
  document.querySelector("main").hidden = false;
}

startEngine()
  .then(start)
  .catch((error) => write("notice", `This browser cannot run the playground: ${error.message}`));
