//! What the referee saw in one game.

use std::collections::BTreeSet;

use crate::grade::assignment::Check;
use crate::grade::findings::Topic;
use crate::grade::findings::{Fault, Misplay, Note, Setup};
use crate::grade::sandbox::End;
use crate::reversi::Cell;
use crate::{Position, State};

/// One thing that the program was seen to do, rightly or wrongly.
#[derive(Clone, Debug)]
pub struct Test {
    pub topic: Topic,
    /// Whether a pass came, or was due, earlier in the game.
    pub after_pass: bool,
    pub fault: Option<Box<Fault>>,
}

/// A move, and the board that the program showed after it.
#[derive(Clone)]
pub struct Step {
    pub before: State,
    pub cell: Cell,
    pub after: State,
    pub after_pass: bool,
}

/// A computer's turn.
pub struct Decision {
    pub state: State,
    pub choice: Option<Position>,
    pub setup: Setup,
    pub typed: Vec<Cell>,
    pub after_pass: bool,
}

impl Decision {
    /// A fault that this turn shows, with some squares marked.
    pub fn fault(&self, marked: Vec<Position>, misplay: Misplay) -> Fault {
        let (setup, typed, before) =
            (self.setup, self.typed.clone(), Some((self.state.clone(), marked)));
        let (typed_in, turn, contrast, printed) = Default::default();
        Fault { misplay, setup, typed, typed_in, turn, before, contrast, printed }
    }
}

#[derive(Default)]
pub struct GameLog {
    pub setup: Setup,
    pub typed: Vec<Cell>,
    /// Every turn, as two humans would type it.
    pub played: Vec<Cell>,
    pub tests: Vec<Test>,
    pub steps: Vec<Step>,
    pub decisions: Vec<Decision>,
    pub had_pass: bool,
    /// Whether a player has been left with no move, and so may have been passed for unasked.
    pub had_forced_pass: bool,
    /// Whether the referee has had to follow the program away from the real rules.
    pub has_strayed: bool,
    /// How many moves had been typed when an invalid one was last announced as placed.
    pub accepted: Option<usize>,
    /// Whether it announces moves, and how many announcements of any kind could be read.
    pub announces: bool,
    pub announcements: usize,
    /// Whether it printed boards that were passed over as debugging.
    pub prints_extra_boards: bool,
    /// Whether it printed the right board and then others, so that its real one is not known.
    pub is_confusing: bool,
    pub remarks: BTreeSet<Note>,
    /// How the program ended, if it did.
    pub end: Option<End>,
}

impl GameLog {
    pub fn is_after_pass(&self) -> bool {
        self.had_pass || self.had_forced_pass
    }

    pub fn faults(&self) -> impl Iterator<Item = (Topic, &Fault)> {
        faults(&self.tests)
    }

    pub fn has_fault(&self, check: Check) -> bool {
        self.faults().any(|(topic, _)| topic.check() == check)
    }

    /// Whether it was stopped at a limit, which takes time.
    pub fn stalled(&self) -> bool {
        matches!(self.end, Some(End::Stopped(_)))
    }
}

pub fn faults(tests: &[Test]) -> impl Iterator<Item = (Topic, &Fault)> {
    tests.iter().filter_map(|test| Some((test.topic, test.fault.as_deref()?)))
}
