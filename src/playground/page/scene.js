// Keeps the scene, in step with the page's address, and draws it when it changes.

/** A link holds a longer text's board alone, since some programs cut long addresses. */
const LONGEST_LINKED_TEXT = 1500;
const opening = document.body.dataset;

/** @type {Scene} */
let scene;
/** @type {View} */
let view;
/** Scenes that were played or painted on, and then left. Undo goes back to them. @type {Scene[]} */
const scenesLeft = [];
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

/** @param {Record<string, unknown>} fields Those that are undefined are left out. */
function addressWith(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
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
  write("notice", view.notice ? `${view.notice}.` : "");
  write("copied", "");
  control("axes").value = scene.axes;
  control("language").value = scene.language;
  control("test-case").value = view.testCase;
  control("link").value = link();
  part("undo").ariaDisabled = String(scene.actions.length + scenesLeft.length === 0);
  remember();
}

/** The scene as fields of an address. */
function sceneFields() {
  return { ...scene, actions: scene.actions.join(" ") || undefined };
}

/** Unlike the page's own address, it holds all that another playground needs. */
function link() {
  if (scene.text.length <= LONGEST_LINKED_TEXT) return addressWith(sceneFields());
  return addressWith({ text: view.link, axes: view.axes, square: scene.square });
}

/** The file's own text is left out, so that a reload shows a file that has been made again. */
function remember() {
  const text = scene.text === opening.text ? undefined : scene.text;
  try {
    history.replaceState(null, "", addressWith({ ...sceneFields(), text }));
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

/**
 * Goes to another step or another text, and lets Undo come back to any work on this one.
 * @param {Partial<Scene>} changes
 */
function leave(changes) {
  const left = scene;
  change({ actions: [], ...changes });
  if (left.actions.length === 0) return;
  scenesLeft.push(left);
  part("undo").ariaDisabled = "false";
}

function followAddress() {
  try {
    change(sceneAt(location.hash));
  } catch (error) {
    change(sceneAt(""));
    write("notice", `The link cannot be followed. ${error.message}.`);
  }
}
