// What a student can do to the scene.

/** How long a computer waits, in milliseconds, so that the move before its own can be seen. */
const PAUSE = 500;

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
  if (scene.actions.length === 0) return change(scenesLeft.pop() ?? {});
  const own = scene.actions.findLastIndex((action) => !action.startsWith("computer:"));
  change({ actions: scene.actions.slice(0, Math.max(own, 0)) });
}

/** @param {number} step */
function goTo(step) {
  leave({ step: Math.min(Math.max(step, 0), view.lastStep) });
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

function showToolsButtons() {
  part("other").hidden = part("clear").hidden = ["play", "point"].includes(chosenTool());
}

function startNewGame() {
  part("tools").querySelector("input").checked = true;
  showToolsButtons();
  leave({ text: "", step: 0 });
}

/**
 * A link may stand among other text, as it does in what the Perl self-check prints.
 * @param {string} text
 * @returns {Partial<Scene>}
 */
function pastedScene(text) {
  const [, address, hash] = /(?:^|\s)([^\s#]*)(#[a-z]+=\S*)/.exec(text) ?? [];
  if (!hash) return { text, step: undefined, axes: undefined, square: undefined };
  if (!new URLSearchParams(hash.slice(1)).has("text") && address !== location.href.split("#")[0]) {
    throw new Error(`The address needs the file that it came from. Use "Copy the link" there`);
  }
  return sceneAt(hash);
}

function drawPasted() {
  try {
    leave(pastedScene(control("text").value.trim()));
    // One who asks about a move wants to see why it flips what it does.
    if (view.lastStep === 0 && view.call?.isAfterMove) act("before");
    write("refusal", "");
    part("heading").scrollIntoView({ block: "nearest" });
  } catch (error) {
    write("refusal", `That cannot be drawn. ${error.message}.`);
  }
}
