//! What one check showed, and what it fails at.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::breach::Breach;
use super::games::{DEMANDS, Example, Games, demand_kind};
use super::scoping::Printout;
use crate::grade::assignment::{Check, Task};
use crate::testing::evidence::Evidence;
use crate::testing::{Verdict, When};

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
    /// One that makes no use of them and only raises, as the starter's do.
    Unwritten,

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

impl Games {
    /// A fault elsewhere may spoil the games that would show a topic. The check is then judged on
    /// the rest, as long as that is most of it.
    pub fn status(&self) -> Status {
        match (self.topics_seen, self.topics) {
            _ if !self.broken.is_empty() => Status::Failed,
            (seen, all) if seen == all => Status::Passed,
            (seen, all) if 2 * seen > all => Status::Excused,
            _ => Status::Untested,
        }
    }
}

impl Seen {
    pub fn status(&self) -> Status {
        use Seen::*;
        match self {
            Compiles | FunctionsCompile | Starts | Answers(Verdict::Right { .. }) => Status::Passed,
            ErrorIsUnder(_) | SlipIsUnder(_) | Answers(Verdict::Excused { .. }) => Status::Excused,
            NothingElseEarns | Unplayed => Status::Untested,
            Games(games) => games.status(),
            Classes { lacking } if lacking.is_empty() => Status::Passed,
            Printed(printout) if printout.broken().is_empty() => Status::Passed,
            Worded(worded) => worded.status,
            _ => Status::Failed,
        }
    }

    pub fn breaches(&self) -> Vec<Breach> {
        match self {
            Seen::Worded(worded) if worded.share < 1.0 => vec![Breach::Part(1.0 - worded.share)],
            Seen::Worded(_) => Vec::new(),
            _ if matches!(self.status(), Status::Passed | Status::Excused) => Vec::new(),
            Seen::Answers(Verdict::Wrong(fault)) if fault.always.is_none() => {
                fault.broken.iter().cloned().map(Breach::Answers).collect()
            }
            Seen::Games(games) if !games.broken.is_empty() => games.broken.clone(),
            Seen::Classes { lacking } if lacking.len() < DEMANDS.len() => {
                let kinds = BTreeSet::from_iter(lacking.iter().map(|demand| demand_kind(demand)));
                kinds.into_iter().map(Breach::Game).collect()
            }
            Seen::Printed(printout) => printout.broken(),
            _ => vec![Breach::Whole],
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

    /// Was a failing call right when it was made alone?
    pub fn depends_on_order(&self) -> bool {
        let Seen::Answers(Verdict::Wrong(fault)) = self else { return false };
        fault.smallest.as_ref().is_some_and(|example| example.when != When::Alone)
    }

    /// The same for two programs only if they go wrong alike on a board.
    pub fn wrong_answer(&self) -> Option<String> {
        match self {
            Seen::Answers(Verdict::Wrong(fault)) if fault.always.is_none() => {
                let example = fault.smallest.as_ref().filter(|one| one.call.state().is_some())?;
                Some(format!("{} {}", fault.wrong, example.call))
            }
            Seen::Games(games) => {
                let fault = &games.example.as_ref()?.fault;
                let has_boards = fault.before.is_some() || fault.contrast.is_some();
                let boards = (&games.broken, &fault.before, &fault.contrast);
                serde_json::to_string(&boards).ok().filter(|_| has_boards)
            }
            _ => None,
        }
    }
}
