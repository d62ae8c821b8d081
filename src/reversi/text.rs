//! What the console game prints, in the format of the course's sample runs.

use super::cell::{Cell, symbol};
use crate::game::{Game, Score, Turn};
use crate::{Color, Position, State, color};

/// The board and both counts.
pub(crate) fn board(state: &State) -> String {
    board_of(state, |at| color(at, state).map_or('.', symbol).to_string())
}

/// The same, with each square drawn by `draw`.
pub(crate) fn board_of(state: &State, draw: impl Fn(Position) -> String) -> String {
    let cells =
        |row| (0..8).map(|column| draw(Cell::new(row, column).position())).collect::<Vec<_>>();
    let rows: String = (0..8).map(|row| format!("{row} {}\n", cells(row).join(" "))).collect();
    let Score { black, white } = Score::of(state);
    format!("  0 1 2 3 4 5 6 7\n{rows}Player X: {black}\nPlayer O: {white}")
}

pub(crate) fn prompt(symbol: char) -> String {
    format!("Player {symbol}, make a move (row col): ")
}

/// What became of `cell`, which was the last turn of `game`.
pub(crate) fn announcement(game: &Game, cell @ Cell { row, column }: Cell) -> String {
    let player = symbol(game.state().player().opponent());
    match game.last_turn() {
        Some(Turn::Move(_)) => format!("Player {player} places to {cell}"),
        _ => format!("Row {row}, col {column} is invalid! Player {player} passed!"),
    }
}

pub(crate) fn verdict(score: Score) -> &'static str {
    match score.winner() {
        Some(Color::Black) => "Player X wins!",
        Some(Color::White) => "Player O wins!",
        None => "Draw game!",
    }
}

/// Two integers, apart by spaces or a comma. One beyond 32 bits becomes the nearest that fits.
pub(crate) fn two_integers(line: &str) -> Option<(i32, i32)> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    let integer = |word: &str| match word.parse::<i32>() {
        Ok(number) => Some(number),
        Err(_) if !word.trim_start_matches(['-', '+']).bytes().all(|c| c.is_ascii_digit()) => None,
        Err(error) if *error.kind() == PosOverflow => Some(i32::MAX),
        Err(error) if *error.kind() == NegOverflow => Some(i32::MIN),
        Err(_) => None,
    };
    match Vec::from_iter(line.replacen(',', " ", 1).split_whitespace())[..] {
        [first, second] => integer(first).zip(integer(second)),
        _ => None,
    }
}
