//! What one check showed, and the part of its marks that this is worth.

use serde::{Deserialize, Serialize};

use super::games::{DEMANDS, Example, Games};
use super::scoping::{Likeness, Printout};
use crate::grade::assignment::{Check, Task};
use crate::testing::Verdict;
use crate::testing::evidence::Evidence;

/// The most that anything with a fault earns, however rare the fault is.
pub const CEILING: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    Failed,
    /// It goes wrong only through a fault elsewhere, and loses no marks.
    Excused,
    /// A fault elsewhere left nothing to test.
    Untested,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seen {
    Compiles,
    /// The compiler did not get to the end of the other code.
    FunctionsCompile,
    /// The teacher's command builds and starts it.
    Starts,
    /// Code that does nothing earns nothing by compiling.
    NothingElseEarns,
    /// The code that does not compile is in these checks' functions.
    ErrorIsUnder(Vec<Check>),
    /// It fails only through a slip that this check is charged for.
    SlipIsUnder(Check),
    NotHandedIn(Task),
    /// With the compiler's message.
    DoesNotCompile(String),

    /// One of the six functions.
    Answers(Verdict),
    /// A function that earns nothing, and makes no use of its arguments.
    Stub,

    Games(Box<Games>),
    /// The [`DEMANDS`] on its classes that a `reversi.pl` does not meet.
    Classes {
        lacking: Vec<String>,
    },
    /// The program does not get as far as a first move.
    NoGame(Option<Box<Example>>),
    /// There was no game to test this check in.
    Unplayed,

    /// A program of the scoping task.
    Printed(Box<Printout>),

    /// What release 0.2.0 found. It stored only its words.
    Worded(Box<Worded>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worded {
    pub status: Status,
    pub share: f64,
    pub summary: String,
    pub reason: Option<String>,
    pub mistake: Option<String>,
    pub evidence: Vec<Evidence>,
}

impl Seen {
    pub fn status(&self) -> Status {
        use Seen::*;
        match self {
            Compiles | FunctionsCompile | Starts | Answers(Verdict::Right { .. }) => Status::Passed,
            ErrorIsUnder(_) | SlipIsUnder(_) | Answers(Verdict::Excused { .. }) => Status::Excused,
            NothingElseEarns | Unplayed => Status::Untested,
            Games(games) if games.shortfalls().next().is_none() => Status::Passed,
            Games(games) if games.faulty().next().is_none() => Status::Untested,
            Classes { lacking } if lacking.is_empty() => Status::Passed,
            Printed(printout) if printout.is_right() => Status::Passed,
            Worded(worded) => worded.status,
            _ => Status::Failed,
        }
    }

    /// How much was right, from 0 to 1, in work that has a fault or is partly untested.
    pub fn rate(&self) -> f64 {
        match self {
            Seen::Answers(Verdict::Wrong(fault)) => fault.tally.rate(),
            Seen::Games(games) => games.rate(),
            Seen::Classes { lacking } => 1.0 - lacking.len() as f64 / DEMANDS.len() as f64,
            Seen::Printed(printout) => match printout.likeness {
                Likeness::Partly { amounts, lines } => amounts.midpoint(lines),
                _ => 0.0,
            },
            _ => 0.0,
        }
    }

    /// The part of the check's marks that it earns, from 0 to 1.
    pub fn share(&self) -> f64 {
        match self {
            Seen::Worded(worded) => worded.share,
            Seen::Printed(printout) => {
                let is_same = printout.likeness == Likeness::Same;
                let by_output = if is_same { 1.0 } else { CEILING * self.rate() };
                let by_strict = if printout.strict_error.is_some() { 0.5 } else { 1.0 };
                by_output * self.factor_of_declarations() * by_strict
            }
            _ if matches!(self.status(), Status::Passed | Status::Excused) => 1.0,
            // What is untested may hide a fault, so it cannot earn more than one would.
            _ => CEILING * self.rate(),
        }
    }

    /// Half the marks of `correct.pl` are for its declarations.
    pub fn factor_of_declarations(&self) -> f64 {
        match self {
            Seen::Printed(printout) if let Some(needless) = &printout.needless => {
                0.5 + 0.5 * CEILING * needless.rate
            }
            _ => 1.0,
        }
    }

    /// Is there a failing case to show? An unwritten function has none.
    pub fn has_example(&self) -> bool {
        match self {
            Seen::Answers(Verdict::Wrong(fault)) => fault.always.is_none(),
            Seen::Games(games) => games.example.is_some(),
            _ => false,
        }
    }

    /// The same for two programs only if they go wrong alike on a board.
    pub fn wrong_answer(&self) -> Option<String> {
        match self {
            Seen::Answers(Verdict::Wrong(fault)) if fault.always.is_none() => {
                let example = fault.smallest.as_ref().filter(|one| one.call.state().is_some())?;
                Some(format!("{} {}", self.share(), example.call))
            }
            Seen::Games(games) => {
                let fault = &games.example.as_ref()?.fault;
                let has_boards = fault.before.is_some() || fault.contrast.is_some();
                let boards = (self.share(), &fault.before, &fault.contrast);
                serde_json::to_string(&boards).ok().filter(|_| has_boards)
            }
            _ => None,
        }
    }
}
