//! What the core refuses, and why.

use std::error::Error;
use std::fmt;

/// Why a player and some pieces are not a [`State`](crate::State).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateError {
    /// A piece lies outside the board.
    OffBoard((i32, i32)),
    /// Two pieces lie on one square.
    Doubled((i32, i32)),
    /// A number stands for neither Black (-1) nor White (1).
    NotAColor(i32),
}

impl fmt::Display for StateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffBoard((x, y)) => write!(f, "the piece at ({x},{y}) is off the board"),
            Self::Doubled((x, y)) => write!(f, "there are two pieces at ({x},{y})"),
            Self::NotAColor(n) => write!(f, "{n} is not a colour: Black is -1 and White is 1"),
        }
    }
}

impl Error for StateError {}

/// Why a piece cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The position is outside the board.
    OffBoard((i32, i32)),
    /// The square already holds a piece.
    Occupied((i32, i32)),
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffBoard((x, y)) => write!(f, "({x},{y}) is off the board"),
            Self::Occupied((x, y)) => write!(f, "({x},{y}) is occupied"),
        }
    }
}

impl Error for MoveError {}

/// Why a text is not a board, as [`show`](crate::show()) writes one or on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// The first line does not say who is to move.
    Heading,
    /// The row with this `y` is missing, or is not eight squares.
    Row(i32),
    /// More text follows the position.
    Trailing,
    /// This character stands for no square.
    Mark(char),
    /// There are this many marks, and not 64 squares and a side.
    Marks(usize),
    /// The last mark is no side to move.
    Side,
    /// The board has this width, which is not 8.
    Width(usize),
    /// A FEN does not have eight ranks of eight squares.
    Ranks,
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heading => write!(f, "expected `* to move; board:` or `O to move; board:`"),
            Self::Row(y) => write!(f, "expected eight of `.`, `*` and `O` in the row y = {y}"),
            Self::Trailing => write!(f, "expected nothing more after the position"),
            Self::Mark(mark) => {
                write!(f, "expected `X`, `O` or `-`, found `{}`", mark.escape_debug())
            }
            Self::Marks(n) => {
                write!(f, "expected 64 squares and the side to move, found {n} marks")
            }
            Self::Side => write!(f, "expected the side to move after the 64 squares"),
            Self::Width(n) => write!(f, "the board is {n}x{n}, and only 8x8 is played here"),
            Self::Ranks => write!(f, "expected 8 ranks of 8 squares, with `/` between them"),
        }
    }
}

impl Error for BoardError {}

/// A text is neither `Black` nor `White`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotAColor;

impl fmt::Display for NotAColor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected `Black` or `White`")
    }
}

impl Error for NotAColor {}
