//! What the console game prints, in the format of the course's sample runs.

use super::cell::{Cell, symbol};
use crate::game::{Game, Score, Turn};
use crate::{Color, State, color};

/// The board and both counts.
pub(crate) fn board(state: &State) -> String {
    let mark = |row, column| color(Cell::new(row, column).position(), state).map_or('.', symbol);
    let marks = |row| String::from_iter((0..8).map(|column| format!(" {}", mark(row, column))));
    let rows = String::from_iter((0..8).map(|row| format!("{row}{}\n", marks(row))));
    format!("  0 1 2 3 4 5 6 7\n{rows}{}", counts(state))
}

pub(crate) fn counts(state: &State) -> String {
    let Score { black, white } = Score::of(state);
    format!("Player X: {black}\nPlayer O: {white}")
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
