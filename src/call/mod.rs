//! A call of one of the six functions, and its answer, as values.
//!
//! Scripts, answer keys and the grader all speak in these. Both print in the handout's notation.
//!
//! ```
//! use outflank::call::{Answer, Call};
//!
//! let call = Call::Flanks((3, 5), outflank::init(), (1, 0));
//! assert_eq!(call.answer(), Ok(Answer::Int(1)));
//! assert_eq!(Call::LegalPos((-1, 2)).to_string(), "legalpos(~1,2)");
//! ```

// The playground only reads requests.
#[cfg(feature = "playground")]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod json;
pub(crate) mod ml;

use std::fmt;

use crate::{Direction, MoveError, Position, State};
use crate::{color, emptysquare, flanks, legalpos, r#move, show};

/// One of the handout's six functions. They compare in the handout's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Function {
    /// [`legalpos`]
    LegalPos,
    /// [`color`]
    Color,
    /// [`emptysquare`]
    EmptySquare,
    /// [`flanks`]
    Flanks,
    /// [`move`](../fn.move.html)
    Move,
    /// [`show`]
    Show,
}

impl Function {
    /// All six, in the handout's order.
    pub const ALL: [Function; 6] =
        [Self::LegalPos, Self::Color, Self::EmptySquare, Self::Flanks, Self::Move, Self::Show];

    /// Its name in the handout.
    pub fn name(self) -> &'static str {
        ["legalpos", "color", "emptysquare", "flanks", "move", "show"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Function> {
        Function::ALL.into_iter().find(|function| function.name() == name)
    }

    /// The function that a name such as `legalPos` or `empty_square` is meant for.
    pub(crate) fn meant_by(name: &str) -> Option<Function> {
        Function::named(&name.to_lowercase().replace('_', ""))
    }

    /// Its type in the handout's summary.
    pub(crate) fn signature(self) -> &'static str {
        match self {
            Self::LegalPos => "position -> bool",
            Self::Color => "position * state -> color",
            Self::EmptySquare => "position * state -> bool",
            Self::Flanks => "position * state * direction -> int",
            Self::Move => "position * state -> state",
            Self::Show => "state -> unit",
        }
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One of the six functions, with its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Call {
    /// A call of [`legalpos`].
    LegalPos(Position),
    /// A call of [`color`].
    Color(Position, State),
    /// A call of [`emptysquare`].
    EmptySquare(Position, State),
    /// A call of [`flanks`].
    Flanks(Position, State, Direction),
    /// A call of [`move`](../fn.move.html).
    Move(Position, State),
    /// A call of [`show`].
    Show(State),
}

/// What a [`Call`] gives, in the handout's types.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer {
    /// From `legalpos` and `emptysquare`.
    Bool(bool),
    /// From `flanks`, and from `color`: -1 for Black, 1 for White, 0 for neither.
    Int(i32),
    /// From `move`.
    State(State),
    /// What `show` prints.
    Text(String),
}

impl Call {
    /// Makes the call.
    ///
    /// # Errors
    /// For a `move` to a square that is occupied or off the board.
    pub fn answer(&self) -> Result<Answer, MoveError> {
        Ok(match *self {
            Call::LegalPos(at) => Answer::Bool(legalpos(at)),
            Call::Color(at, ref state) => Answer::Int(color(at, state).map_or(0, |c| c as i32)),
            Call::EmptySquare(at, ref state) => Answer::Bool(emptysquare(at, state)),
            Call::Flanks(at, ref state, towards) => Answer::Int(flanks(at, state, towards) as i32),
            Call::Move(at, ref state) => Answer::State(r#move(at, state)?),
            Call::Show(ref state) => Answer::Text(show(state)),
        })
    }

    /// Which function is called.
    pub fn function(&self) -> Function {
        match self {
            Call::LegalPos(..) => Function::LegalPos,
            Call::Color(..) => Function::Color,
            Call::EmptySquare(..) => Function::EmptySquare,
            Call::Flanks(..) => Function::Flanks,
            Call::Move(..) => Function::Move,
            Call::Show(..) => Function::Show,
        }
    }

    /// Its position, unless it is a call of `show`.
    pub fn position(&self) -> Option<Position> {
        match *self {
            Call::LegalPos(at) | Call::Color(at, _) | Call::EmptySquare(at, _) => Some(at),
            Call::Flanks(at, ..) | Call::Move(at, _) => Some(at),
            Call::Show(_) => None,
        }
    }

    /// Its state, unless it is a call of `legalpos`.
    pub fn state(&self) -> Option<&State> {
        match self {
            Call::LegalPos(_) => None,
            Call::Color(_, state) | Call::EmptySquare(_, state) => Some(state),
            Call::Flanks(_, state, _) | Call::Move(_, state) | Call::Show(state) => Some(state),
        }
    }

    /// Its direction, if it is a call of `flanks`.
    pub fn direction(&self) -> Option<Direction> {
        match *self {
            Call::Flanks(_, _, direction) => Some(direction),
            _ => None,
        }
    }
}
