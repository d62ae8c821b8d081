// The rules are in the WebAssembly module. `view.rs` and `tree.rs` make what these types describe.

/**
 * @typedef {object} Scene All that is remembered. What is left out is the text's own.
 * @property {string} text
 * @property {number} [step]
 * @property {string} [axes]
 * @property {string} [square]
 * @property {string[]} actions
 * @property {string} language
 *
 * @typedef {{arrow: string, words: string, steps: string, flanks: number, why: string, run: string[]}} Way
 *
 * @typedef {object} Square
 * @property {string} id
 * @property {string} name
 * @property {string} names
 * @property {?string} piece
 * @property {boolean} isMarked
 * @property {?number} mobility Only a legal move has one.
 * @property {string} summary
 * @property {string[]} flips
 * @property {Way[]} directions
 *
 * @typedef {object} View
 * @property {number} step
 * @property {number} lastStep
 * @property {string} counter
 * @property {string} heading
 * @property {string} standing
 * @property {boolean} isOver
 * @property {?string} notice
 * @property {string} axes
 * @property {string[]} columns
 * @property {string[]} rows
 * @property {?string} square
 * @property {Square[]} squares
 * @property {?{question: string, reasons: string, picture: string, caption: string, isAfterMove: boolean}} call
 * @property {string} testCase
 * @property {string} link
 *
 * @typedef {{name: string, value: number, isBest: boolean, isCut: boolean, why: string, children: Branch[]}} Branch
 */

/** @type {any} */
let engine;

async function startEngine() {
  const base64 = document.getElementById("module").textContent;
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  engine = (await WebAssembly.instantiate(bytes)).instance.exports;
}

/**
 * Throws the module's own words if it refuses.
 * @param {{ask: string, scene: Scene, [more: string]: unknown}} request
 */
function ask(request) {
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  // The memory may grow in any call, so each look at it comes after the call.
  const room = engine.outflank_room(bytes.length);
  new Uint8Array(engine.memory.buffer, room, bytes.length).set(bytes);
  const [start, length] = [engine.outflank_answer(), engine.outflank_length()];
  const reply = JSON.parse(
    new TextDecoder().decode(new Uint8Array(engine.memory.buffer, start, length)),
  );
  if ("error" in reply) throw new Error(reply.error);
  return reply.ok;
}
