//! Othello, by YOUR NAME.
#![allow(unused_variables)] // Take this out when all six functions are written.

/// x and y, from (1, 1) at the lower left.
pub type Position = (i32, i32);
/// One step to a neighbouring square.
pub type Direction = (i32, i32);
/// -1 is black, 1 is white, and 0 is neither.
pub type Color = i32;
pub type Piece = (Position, Color);
/// Who moves next, and what is on the board.
pub type State = (Color, Vec<Piece>);

/// Is the position on the board?
pub fn legalpos(position: Position) -> bool {
    todo!("legalpos")
}

/// The colour at a position: 0 if it is empty or off the board.
pub fn color(position: Position, state: &State) -> Color {
    todo!("color")
}

/// Is this square of the board empty?
pub fn emptysquare(position: Position, state: &State) -> bool {
    todo!("emptysquare")
}

/// How many opposing pieces a move to this empty square would outflank in one direction.
pub fn flanks(position: Position, state: &State, direction: Direction) -> i32 {
    todo!("flanks")
}

/// The state after a move to this empty square, even one that flips nothing.
/// `move` is a keyword in Rust, so it is written `r#move`.
pub fn r#move(position: Position, state: &State) -> State {
    todo!("move")
}

/// Who is to move, then the rows from the top down.
pub fn show(state: &State) -> String {
    todo!("show")
}

// Extra credit, if you like: a player. PLAYER.md shows how to start.
// pub fn choose(state: &State) -> Position

// The required test cases are in tests/check.rs.
