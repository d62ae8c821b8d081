// Answers the grader's calls with the six functions that the student's file exports.
"use strict";

const solution = require(require("node:path").resolve(process.argv[2]));

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { fn, position, state, direction } = JSON.parse(line);
    const given = [position, state, direction].filter((value) => value !== undefined);
    let reply;
    try {
        reply = { ok: solution[fn](...given) ?? null };
    } catch (error) {
        reply = { error: String(error) };
    }
    console.log(JSON.stringify(reply));
});
