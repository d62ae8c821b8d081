//! Where in their source a student should look.

use serde::{Deserialize, Serialize};

use crate::call::Function;
use crate::grade::assignment::Check;
use crate::grade::source::{Change, Edit, Joined};
use crate::testing::evidence::{Mend, Place};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pointer {
    /// What the compiler or the interpreter said.
    Message(String),
    /// What a call raised, where another language would not have compiled.
    Raised(String),
    /// The first line of a faulty function that no edit mends.
    Start(Place),
    /// A line that the fault may be on, and what was seen that says so.
    Lead(Place, Lead),
    /// An edit that was tried, and what came of it.
    Edit {
        place: Place,
        /// The characters of the line that it starts with, counted from 0.
        columns: (usize, usize),
        change: Change,
        effect: Effect,
        lines: Vec<Mend>,
    },
    /// The place of an edit, for a reader who may not see the edit.
    EditedLine { place: Place, changes_others: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lead {
    /// An edit of the line puts some failing cases right, and spoils some passing ones.
    EditHelps(Split),
    /// Some failing cases run the line, and some passing ones.
    FailingCasesRun(Split),
    CompilerStops,
    /// A failing call raises there.
    Raises,
    /// A value of this name, which calls can change, is made there.
    Keeps(String),
    /// A helper starts there, and these functions do better with a right one in its place.
    Helper {
        name: String,
        users: Vec<Function>,
    },
}

/// How many of the failing cases something is true of, and how many of the passing ones. Each is
/// given with the number that were tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Split {
    pub failing: (usize, usize),
    pub passing: (usize, usize),
}

impl Split {
    pub const CLEAN: Split = Split { failing: (1, 1), passing: (0, 0) };

    /// Is it true of every failing case, and of no other?
    pub fn is_clean(self) -> bool {
        self.failing.0 == self.failing.1 && self.passing.0 == 0
    }

    /// How well it tells the failing cases from the others: 1 if it is clean, and 0 if not at all.
    pub fn strength(self) -> f64 {
        let share = |(some, all): (usize, usize)| some as f64 / all.max(1) as f64;
        share(self.failing) - share(self.passing)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Compiles,
    CasesPass(Function, usize),
    NoGameFails(Check),
    HasHandoutsName,
    HasHandoutsForm,
    /// The definition on this line counts, and it is right.
    EarlierOneCounts(usize),
}

impl Pointer {
    /// Shows an edit of one version of the joined text.
    pub fn to_edit(joined: &Joined, text: &str, edit: &Edit, effect: Effect) -> Pointer {
        let start = edit.start();
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let changed = edit.changes.first().map_or("", |(range, _)| &text[range.clone()]);
        let from = text[line_start..start].chars().count();
        let width = changed.lines().next().unwrap_or_default().chars().count().max(1);
        Pointer::Edit {
            place: joined.place_in(text, text[..start].matches('\n').count() + 1),
            columns: (from, from + width),
            change: edit.describe(text),
            effect,
            lines: joined.mends(text, &edit.apply(text)),
        }
    }

    /// Shows the line that holds a byte of one version of the joined text.
    pub fn to_lead(joined: &Joined, text: &str, (at, lead): (usize, Lead)) -> Pointer {
        Pointer::Lead(joined.place(text[..at].matches('\n').count() + 1), lead)
    }

    pub fn place(&self) -> Option<&Place> {
        match self {
            Pointer::Message(_) | Pointer::Raised(_) => None,
            Pointer::Start(place) | Pointer::Lead(place, _) => Some(place),
            Pointer::EditedLine { place, .. } | Pointer::Edit { place, .. } => Some(place),
        }
    }
}
