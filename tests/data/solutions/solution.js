// Othello: a right solution, for the tests.
"use strict";

const legalpos = ([x, y]) => 1 <= x && x <= 8 && 1 <= y && y <= 8;
const color = ([x, y], state) => state[1].find(([at]) => at[0] === x && at[1] === y)?.[1] ?? 0;
const emptysquare = (position, state) => legalpos(position) && color(position, state) === 0;

function flanks([x, y], state, [dx, dy]) {
    const at = (n) => color([x + n * dx, y + n * dy], state);
    let end = 1;
    while (at(end) === -state[0]) end += 1;
    return at(end) === state[0] ? end - 1 : 0;
}

function move(position, state) {
    const isFlipped = ([x, y]) => {
        const [dx, dy] = [x - position[0], y - position[1]];
        const isInLine = dx * dy === 0 || Math.abs(dx) === Math.abs(dy);
        const run = flanks(position, state, [Math.sign(dx), Math.sign(dy)]);
        return isInLine && Math.max(Math.abs(dx), Math.abs(dy)) <= run;
    };
    const pieces = state[1].map(([at, side]) => [at, isFlipped(at) ? state[0] : side]);
    return [-state[0], [[position, state[0]], ...pieces]];
}

function show(state) {
    const numbers = [1, 2, 3, 4, 5, 6, 7, 8];
    const row = (y) => numbers.map((x) => "*.O"[color([x, 9 - y], state) + 1]).join(" ");
    return ["*.O"[state[0] + 1] + " to move; board:", ...numbers.map(row)].join("\n");
}

module.exports = { legalpos, color, emptysquare, flanks, move, show };
