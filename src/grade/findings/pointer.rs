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
    /// The first line of a faulty function that no edit mends.
    Start(Place),
    /// A helper that these failing functions share. They may have been seen to do better with a
    /// right one in its place.
    Helper { place: Place, name: String, users: Vec<Function>, is_proved: bool },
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
    EditedLine(Place),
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

    pub fn place(&self) -> Option<&Place> {
        match self {
            Pointer::Message(_) => None,
            Pointer::Start(place) | Pointer::EditedLine(place) => Some(place),
            Pointer::Helper { place, .. } | Pointer::Edit { place, .. } => Some(place),
        }
    }
}
