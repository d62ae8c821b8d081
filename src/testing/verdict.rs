//! What the judge saw of one function. `feedback` has the words for it.

use serde::{Deserialize, Serialize};

use super::grid::Misplaced;
use super::implementation::{Absence, Spelling};
use super::pattern::Trait;
use super::reply::{Failure, Reply};
use super::requirements::Broken;
use crate::call::{Call, Function};
use crate::{Direction, Position, State};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Right {
        cases: usize,
    },
    /// It is right once right functions stand in for these, which it calls.
    Excused {
        by: Vec<Function>,
    },
    Absent(Absence),
    Wrong(Box<Fault>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub cases: usize,
    pub wrong: usize,
    /// The cases that were skipped after a call that did not finish.
    pub unreached: usize,
    pub broken: Vec<Broken>,
    /// How it fails, if it fails in that one way on every call, as an unwritten function does.
    pub always: Option<Failure>,
    /// The catalogue's name for the classic mistake that explains every answer, if one does.
    pub mistake: Option<String>,
    pub clue: Option<Clue>,
    pub smallest: Option<Example>,
    pub behind: Behind,
}

/// What the wrong answers have in common, when no classic mistake explains them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Clue {
    /// Every answer is that of the next square in this direction.
    Shifted(Direction),
    Layout(Vec<Misplaced>),
    /// Every failing case has these traits.
    Only(Vec<Trait>),
}

/// A failing call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    #[serde(with = "StoredCall")]
    pub call: Call,
    /// `None` if it came only from a run with a stand-in, and so may not be shown.
    pub reply: Option<Reply>,
    pub spelling: Spelling,
    pub when: When,
}

/// What it takes for a call to fail.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum When {
    /// It fails by itself, in a new process.
    Alone,
    /// It fails once these calls have been made.
    After(Vec<Spelling>),
    /// It failed among the other cases, and was not made to fail again.
    AmongOthers,
}

/// The faulty functions that a faulty one calls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Behind {
    Nothing,
    /// It was judged with right ones in their place.
    PutRight(Vec<Function>),
    /// It may call these, and nothing can stand in for them.
    Perhaps(Vec<Function>),
}

/// Lets the grader store a call, without making that a part of the library's API.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Call")]
enum StoredCall {
    LegalPos(Position),
    Color(Position, State),
    EmptySquare(Position, State),
    Flanks(Position, State, Direction),
    Move(Position, State),
    Show(State),
}

impl Verdict {
    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Verdict::Wrong(fault) => Some(fault),
            _ => None,
        }
    }

    /// Is the function itself wrong, or missing?
    pub fn is_faulty(&self) -> bool {
        matches!(self, Verdict::Absent(_) | Verdict::Wrong(_))
    }
}
