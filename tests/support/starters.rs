//! Programs that answer `--command` in JSON, made by filling in our starters.

use super::run::{Run, finish};
use super::work::{Desk, edited};

pub const PYTHON: &str = include_str!("../../docs/starters/solution.py");
pub const RUST: &str = include_str!("../../docs/starters/solution.rs");

pub fn filled(starter: &str, gap: &str, bodies: [&str; 6]) -> String {
    let names = ["legalpos", "color", "emptysquare", "flanks", "move", "show"];
    names.iter().zip(bodies).fold(starter.to_owned(), |text, (name, body)| {
        edited(&text, &[(&format!("{gap}(\"{name}\")"), body)])
    })
}

pub const STEPS: &str = "STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]";

/// The starter, filled in. It needs [`STEPS`] beside it, as `steps.py`.
pub fn python_solution() -> String {
    filled(
        PYTHON,
        "raise NotImplementedError",
        [
            "return all(1 <= n <= 8 for n in position)",
            "return dict(state[1]).get(position, 0)",
            "return color(position, state) == 0",
            "at = lambda n: color((position[0] + n * direction[0], position[1] + n * direction[1]), state)\n    \
         end = next(n for n in range(1, 10) if at(n) != -state[0])\n    return end - 1 if at(end) == state[0] else 0",
            "from steps import STEPS\n    x, y = position\n    \
         taken = {(x + n * dx, y + n * dy): state[0] for dx, dy in STEPS for n in range(1 + flanks(position, state, (dx, dy)))}\n    \
         return (-state[0], list((dict(state[1]) | taken).items()))",
            "print('debugging')\n    rows = [' '.join('.O*'[color((x, y), state)] for x in range(1, 9)) for y in range(8, 0, -1)]\n    \
         return '\\n'.join(['.O*'[state[0]] + ' to move; board:', *rows])",
        ],
    )
}

pub fn graded_with(desk: &Desk, arguments: &str, command: &str) -> Run {
    finish(desk.command(&format!("grade {arguments} --format json --command")).arg(command), "")
}
