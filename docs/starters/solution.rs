//! Othello: fill in the six functions. This marks them:
//!
//! `outflank grade --build 'rustc --edition 2021 solution.rs' --command ./solution`
//!
//! A position is `(x, y)`, each from 1 to 8, with `(1, 1)` at the lower left. Black is -1, White is
//! 1 and an empty square is 0. A state is the player to move and a list of pieces.
#![allow(unused_variables)]

type Position = (i32, i32);
type Piece = (Position, i32);
type State = (i32, Vec<Piece>);

/// Is the position on the board?
fn legalpos(position: Position) -> bool {
    unimplemented!("legalpos")
}

/// The colour at a position: 0 if it is empty or off the board.
fn color(position: Position, state: &State) -> i32 {
    unimplemented!("color")
}

/// Is this square of the board empty?
fn emptysquare(position: Position, state: &State) -> bool {
    unimplemented!("emptysquare")
}

/// How many opposing pieces a move to this empty square would outflank in one direction.
fn flanks(position: Position, state: &State, direction: Position) -> i32 {
    unimplemented!("flanks")
}

/// The state after a move to this empty square, even one that flips nothing.
fn r#move(position: Position, state: &State) -> State {
    unimplemented!("move")
}

/// `* to move; board:` or `O to move; board:`, then the rows of `.`, `*` and `O`, top first.
fn show(state: &State) -> String {
    unimplemented!("show")
}

// What follows talks to the grader, and needs no change.

/// The integers in one field of a request, which has no strings after its `fn`.
fn numbers(request: &str, field: &str) -> Vec<i32> {
    let value = request.split('"').skip_while(|part| *part != field).nth(1).unwrap_or("");
    value.split(|c: char| c != '-' && !c.is_ascii_digit()).filter_map(|n| n.parse().ok()).collect()
}

fn answer(request: &str) -> String {
    let pair = |field| (numbers(request, field)[0], numbers(request, field)[1]);
    let state = || {
        let all = numbers(request, "state");
        (all[0], all[1..].chunks(3).map(|piece| ((piece[0], piece[1]), piece[2])).collect())
    };
    match request.split('"').nth(3).unwrap_or("") {
        "legalpos" => legalpos(pair("position")).to_string(),
        "color" => color(pair("position"), &state()).to_string(),
        "emptysquare" => emptysquare(pair("position"), &state()).to_string(),
        "flanks" => flanks(pair("position"), &state(), pair("direction")).to_string(),
        "move" => {
            format!("{:?}", r#move(pair("position"), &state())).replace('(', "[").replace(')', "]")
        }
        _ => format!("{:?}", show(&state())),
    }
}

fn main() {
    for request in std::io::stdin().lines().map_while(Result::ok) {
        match std::panic::catch_unwind(|| answer(&request)) {
            Ok(answer) => println!("{{\"ok\":{answer}}}"),
            Err(_) => println!("{{\"error\":\"it panics\"}}"),
        }
    }
}
