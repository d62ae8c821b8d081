//! Players to add to the model solutions.

use super::solutions::{OCAML, PYTHON, RUST};
use super::work::{ML, edited};

/// In each language, the player that takes its first legal move. So all four play the same games.
pub fn first(extension: &str) -> String {
    match extension {
        "sml" => ML.to_owned() + include_str!("../../docs/players/first.sml"),
        "py" => PYTHON.right.to_owned() + include_str!("../data/players/first.py.txt"),
        "ml" => OCAML.right.to_owned() + include_str!("../data/players/first.ml"),
        _ => RUST.right.to_owned() + include_str!("../data/players/first.rs.txt"),
    }
}

/// What the grader says of [`first`], under the default rubric.
pub const FIRSTS_SUMMARY: &str =
    "Always legal. Beat `random` in 14 of 20 games, and `mobility` in 4.";

/// ML whose `choose` has this body. It may use the state `s`, and its legal `moves s`.
pub fn choosing(body: &str) -> String {
    edited(&first("sml"), &[("hd (moves s)", body)])
}

/// Alpha-beta, one move and the answer ahead.
pub fn careful() -> String {
    first("sml") + include_str!("../../docs/players/careful.sml")
}

/// It takes the move that leaves its opponent the most.
pub fn reckless() -> String {
    let left = "fn at => length (moves (move (at, s)))";
    choosing(&format!(
        "let val left = {left} in foldl (fn (at, most) => if left at > left most then at else most) (hd (moves s)) (moves s) end"
    ))
}
