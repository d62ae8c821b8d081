//! The console game's names for squares and sides.

use std::fmt;

use crate::game::Turn;
use crate::{Color, Position};

/// A square by row and column, counted from 0 at the top left.
///
/// It is not a plain pair, so that it cannot be mistaken for a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// 0 is the top row.
    pub row: i32,
    /// 0 is the leftmost column.
    pub column: i32,
}

impl Cell {
    /// What a computer answers when it has no move. Any other invalid cell passes too.
    pub const PASS: Cell = Cell::new(-1, -1);

    /// Any cell, on the board or off it.
    pub const fn new(row: i32, column: i32) -> Cell {
        Cell { row, column }
    }

    /// The same square in the ML handout's coordinates. A cell off the board stays off it.
    ///
    /// ```
    /// assert_eq!(outflank::reversi::Cell::new(3, 2).position(), (3, 5));
    /// ```
    pub fn position(self) -> Position {
        (self.column.wrapping_add(1), 8_i32.wrapping_sub(self.row))
    }

    /// A pass for [`PASS`](Self::PASS), and otherwise a move, whether or not it is legal.
    pub fn to_turn(self) -> Turn {
        if self == Cell::PASS { Turn::Pass } else { Turn::Move(self.position()) }
    }

    /// The inverse of [`position`](Self::position).
    pub fn at((x, y): Position) -> Cell {
        Cell::new(8_i32.wrapping_sub(y), x.wrapping_sub(1))
    }
}

/// As the game announces it: `row 3, col 2`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, col {}", self.row, self.column)
    }
}

/// `X` for Black and `O` for White.
pub fn symbol(color: Color) -> char {
    match color {
        Color::Black => 'X',
        Color::White => 'O',
    }
}

impl From<Turn> for Cell {
    fn from(turn: Turn) -> Cell {
        match turn {
            Turn::Move(at) => Cell::at(at),
            Turn::Pass => Cell::PASS,
        }
    }
}
