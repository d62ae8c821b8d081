//! One turn of a game, its tournament notation, and the reasons that one can be illegal.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use crate::{MoveError, Position, legalpos};

/// A move or a pass.
///
/// It prints and parses in tournament notation: the file `a` to `h` is `x`, and the rank is
/// `9 - y`, so `a1` is at the top left.
///
/// ```
/// use outflank::game::Turn;
///
/// assert_eq!(Turn::Move((3, 5)).to_string(), "c4");
/// assert_eq!("C4".parse(), Ok(Turn::Move((3, 5))));
/// assert_eq!("pass".parse(), Ok(Turn::Pass));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// Placing a piece.
    Move(Position),
    /// Handing over the turn.
    Pass,
}

impl Turn {
    /// The square that is played, unless this is a pass.
    ///
    /// ```
    /// # use outflank::game::Turn;
    /// assert_eq!([Turn::Move((3, 5)), Turn::Pass].map(Turn::position), [Some((3, 5)), None]);
    /// ```
    pub fn position(self) -> Option<Position> {
        if let Turn::Move(at) = self { Some(at) } else { None }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Turn::Move((x, y)) if legalpos((x, y)) => {
                format!("{}{}", char::from(b'a' + x as u8 - 1), 9 - y)
            }
            Turn::Move((x, y)) => format!("({x},{y})"),
            Turn::Pass => "pass".to_owned(),
        })
    }
}

/// Reads a square, or a pass spelt `pass`, `pa`, `ps` or `--`, in either letter case.
impl FromStr for Turn {
    type Err = NotATurn;

    fn from_str(text: &str) -> Result<Turn, NotATurn> {
        match text.to_ascii_lowercase().as_bytes() {
            b"pass" | b"pa" | b"ps" | b"--" => Ok(Turn::Pass),
            &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] => {
                Ok(Turn::Move((i32::from(file - b'a') + 1, 9 - i32::from(rank - b'0'))))
            }
            _ => Err(NotATurn),
        }
    }
}

/// A text is neither a square nor a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotATurn;

impl fmt::Display for NotATurn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a square from a1 to h8, or `pass`")
    }
}

impl Error for NotATurn {}

/// Why a game does not allow a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalTurn {
    /// The position is outside the board.
    OffBoard(Position),
    /// The square already holds a piece.
    Occupied(Position),
    /// The square is empty, but a piece there would flip nothing.
    FlanksNothing(Position),
    /// The player has a legal move, and so may not pass.
    MustMove,
    /// The game has ended.
    GameOver,
}

impl From<MoveError> for IllegalTurn {
    fn from(error: MoveError) -> IllegalTurn {
        match error {
            MoveError::OffBoard(position) => IllegalTurn::OffBoard(position),
            MoveError::Occupied(position) => IllegalTurn::Occupied(position),
        }
    }
}

/// The reason alone: the caller knows which coordinates its reader thinks in.
impl fmt::Display for IllegalTurn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OffBoard(_) => "the square is off the board",
            Self::Occupied(_) => "the square is occupied",
            Self::FlanksNothing(_) => "a piece there would flip nothing",
            Self::MustMove => "a player who has a legal move may not pass",
            Self::GameOver => "the game is over",
        })
    }
}

impl Error for IllegalTurn {}
