//! Othello: a model solution.
#![deny(warnings)]

pub type Position = (i32, i32);
pub type State = (i32, Vec<(Position, i32)>);

const DIRECTIONS: [Position; 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

pub fn legalpos((x, y): Position) -> bool {
    1 <= x && x <= 8 && 1 <= y && y <= 8
}

pub fn color(position: Position, state: &State) -> i32 {
    state.1.iter().find(|piece| piece.0 == position).map_or(0, |piece| piece.1)
}

pub fn emptysquare(position: Position, state: &State) -> bool {
    legalpos(position) && color(position, state) == 0
}

fn step(position: Position, direction: Position, count: i32) -> Position {
    (position.0 + count * direction.0, position.1 + count * direction.1)
}

pub fn flanks(position: Position, state: &State, direction: Position) -> i32 {
    let mut run = 0;
    while color(step(position, direction, run + 1), state) == -state.0 {
        run += 1;
    }
    if color(step(position, direction, run + 1), state) == state.0 { run } else { 0 }
}

pub fn r#move(position: Position, state: &State) -> State {
    let mut flipped = vec![position];
    for direction in DIRECTIONS {
        flipped.extend((0..flanks(position, state, direction)).map(|n| step(position, direction, n + 1)));
    }
    let kept = state.1.iter().copied().filter(|piece| !flipped.contains(&piece.0));
    (-state.0, kept.chain(flipped.iter().map(|&at| (at, state.0))).collect())
}

pub fn show(state: &State) -> String {
    let mark = |side: i32| ["*", ".", "O"][(side + 1) as usize];
    let row = |y: i32| Vec::from_iter((1..=8).map(|x| mark(color((x, y), state)))).join(" ") + "\n";
    mark(state.0).to_owned() + " to move; board:\n" + &String::from_iter((1..=8).rev().map(row))
}
