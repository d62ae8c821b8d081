//! What a student's function gave, in a form that can be as wrong as they were.

use serde::{Deserialize, Serialize};

use crate::call::{Answer, Call};
use crate::{Color, Piece, Position, State};

/// No board has so many pieces or moves. Only this many are read, so an endless list does no harm.
pub const LONGEST_LIST: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reply {
    Bool(bool),
    Int(i64),
    /// What `move` returned or `show` printed.
    Board(Board),
    /// No answer, though the next call could be made.
    Failed(Failure),
    /// No answer, and the run ended here.
    Halted(Halt),
}

/// Each text is the student's program's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    Raises(String),
    /// It raises what a compiler would have found, such as Python's `TypeError`.
    IllTyped(String),
    /// It raises because the machine lacks a library, or a part of one.
    Lacks(String),
    Panics(String),
    /// It gives the protocol's `error`.
    AnswersError(String),
    /// An answer that is not of the function's type, such as Python's `None`.
    Mistyped(String),
    /// A `play` makes a move that it should refuse.
    AllowsIdleMove,
    /// A `move` that refuses what flips nothing refuses this move too.
    Refuses,
    DoesNotLoad,
}

/// How a program came to stop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Halt {
    /// Endless recursion meets the limit of time or of memory first by chance, so they are one.
    Endless,
    Floods,
    Forks,
    Exits,
    /// With its last words, if it had any.
    Dies(Option<String>),
    /// It gives no reply to a call, or several.
    OutOfStep,
}

/// A player and pieces, which need not make a `State`. Either is `None` if it could not be read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Board {
    pub player: Option<i32>,
    /// Sorted by position.
    pub pieces: Option<Vec<(Position, i32)>>,
    pub printed: Option<String>,
    /// Whether `move` changed the state that it was given.
    pub is_in_place: bool,
}

impl Board {
    pub fn new(player: i32, pieces: impl IntoIterator<Item = (Position, i32)>) -> Board {
        let mut pieces = Vec::from_iter(pieces);
        pieces.sort_unstable();
        Board { player: Some(player), pieces: Some(pieces), ..Board::default() }
    }

    pub fn of(state: &State) -> Board {
        Board::of_pieces(state.player(), state.pieces())
    }

    pub fn of_pieces(player: Color, pieces: impl IntoIterator<Item = Piece>) -> Board {
        Board::new(
            player as i32,
            pieces.into_iter().take(LONGEST_LIST).map(|(at, color)| (at, color as i32)),
        )
    }

    /// Its pieces as a state with Black to move, or what keeps them from being one.
    pub fn state(&self) -> Result<State, String> {
        let pieces =
            self.pieces.as_ref().ok_or("there is no grid of 8 rows of 8 `.`, `*` or `O`")?;
        let piece = |&((x, y), number): &(Position, i32)| match Color::try_from(number) {
            Ok(color) => Ok(((x, y), color)),
            Err(_) => Err(format!("the piece at ({x},{y}) has the colour {number}")),
        };
        let pieces = pieces.iter().map(piece).collect::<Result<Vec<_>, _>>()?;
        State::new(Color::Black, pieces).map_err(|error| error.to_string())
    }
}

impl Reply {
    /// The right reply to a call.
    pub fn to(call: &Call) -> Reply {
        match (call, call.answer()) {
            (Call::Show(state), _) => Reply::Board(Board::of(state)),
            (_, Ok(Answer::State(state))) => Reply::Board(Board::of(&state)),
            (_, Ok(Answer::Bool(truth))) => Reply::Bool(truth),
            (_, Ok(Answer::Int(number))) => Reply::Int(number.into()),
            _ => Reply::refusal(),
        }
    }

    /// Any exception.
    pub fn refusal() -> Reply {
        Reply::Failed(Failure::Raises(String::new()))
    }

    pub fn is_halt(&self) -> bool {
        matches!(self, Reply::Halted(_))
    }
}

/// Two replies are equal when they say the same: the wording of a print or an exception is free.
impl PartialEq for Reply {
    fn eq(&self, other: &Reply) -> bool {
        match (self, other) {
            (Reply::Bool(a), Reply::Bool(b)) => a == b,
            (Reply::Int(a), Reply::Int(b)) => a == b,
            (Reply::Board(a), Reply::Board(b)) => (a.player, &a.pieces) == (b.player, &b.pieces),
            (Reply::Failed(_), Reply::Failed(_)) | (Reply::Halted(_), Reply::Halted(_)) => true,
            _ => false,
        }
    }
}
