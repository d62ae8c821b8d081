//! What each course system calls its uploads and its columns, one file a system.

mod blackboard;
mod brightspace;
pub mod canvas;
mod classroom;
mod columns;
pub mod gradescope;
mod label;
mod moodle;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::grade::sheet::{Row, Sheet};
pub use columns::{Columns, MarkColumn, known_headings};
pub use label::{Form, IsAccount, Label, Labelled, Owner, Part, Returned, Timing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    /// GitHub Classroom.
    Classroom,
    Gradescope,
}

use System::*;

impl System {
    /// Those whose names are least likely to fit by chance come first.
    pub const ALL: [System; 6] = [Moodle, Brightspace, Blackboard, Gradescope, Canvas, Classroom];

    /// `class.json` holds these names, and students' keys are made from them.
    fn name(self) -> &'static str {
        match self {
            Canvas => "Canvas",
            Moodle => "Moodle",
            Blackboard => "Blackboard",
            Brightspace => "Brightspace",
            Classroom => "GitHub Classroom",
            Gradescope => "Gradescope",
        }
    }

    /// The prefix keeps a spreadsheet from taking the id for a number.
    pub fn key(self, id: &str) -> String {
        let prefix = if self == Classroom { "classroom" } else { self.name() };
        format!("{}:{id}", prefix.to_lowercase())
    }

    /// What one part of a path says, if the system could have named it.
    pub fn label(self, part: Part, is_account: IsAccount) -> Option<Label> {
        match self {
            Canvas => canvas::label(part, is_account),
            Moodle => moodle::label(part),
            Blackboard => blackboard::label(part),
            Brightspace => brightspace::label(part),
            Classroom => classroom::label(part),
            Gradescope => gradescope::label(part),
        }
    }

    /// Settles what only the whole download can tell, and gives the system's name for the
    /// assignment if there is one.
    pub fn settle(self, all: &mut [Labelled], is_account: IsAccount) -> Option<String> {
        match self {
            Blackboard => blackboard::settle(all, is_account),
            Brightspace => brightspace::settle(all),
            Classroom => classroom::settle(all, is_account),
            Canvas | Moodle | Gradescope => None,
        }
    }

    /// The system that exported this table, and what its columns are.
    pub fn of_roster(sheet: &Sheet) -> (Option<System>, Columns) {
        let usual = Columns::by_headings(sheet);
        let read = |system: System| match system {
            Canvas => canvas::columns(sheet, &usual),
            Moodle => moodle::columns(sheet, &usual),
            Blackboard => blackboard::columns(sheet, &usual),
            Brightspace => brightspace::columns(sheet, &usual),
            Classroom => classroom::columns(sheet, &usual),
            Gradescope => gradescope::columns(sheet, &usual),
        };
        // Those that have a heading of their own come first.
        let order = [Canvas, Brightspace, Classroom, Gradescope, Moodle, Blackboard];
        let found = order.into_iter().find_map(|system| Some((Some(system), read(system)?)));
        found.unwrap_or((None, usual))
    }

    /// Is this row of its export a student's?
    pub fn is_student(self, sheet: &Sheet, row: &Row) -> bool {
        match self {
            Canvas => canvas::is_student(sheet, row),
            Gradescope => gradescope::is_student(sheet, row),
            _ => true,
        }
    }

    /// The id that its downloads use, from the cell of its export.
    pub fn account(self, cell: &str) -> &str {
        if self == Moodle { moodle::participant(cell).map_or("", |(_, id)| id) } else { cell }
    }

    /// What the cell of its export that speaks of lateness says.
    pub fn timing(self, status: &str) -> Timing {
        match self {
            Moodle => moodle::timing(status),
            Gradescope => gradescope::timing(status),
            _ => Timing::default(),
        }
    }

    /// Could a table that it did not export hold the ids that its downloads use?
    pub fn has_public_ids(self) -> bool {
        matches!(self, Canvas | Blackboard | Classroom)
    }

    /// The headings and cells by which it knows a student, when there is no export to follow.
    pub fn import_cells(self, name: &str, id: &str) -> Option<Vec<(&'static str, String)>> {
        match self {
            Canvas => Some(canvas::import_cells(name, id)),
            Moodle => Some(moodle::import_cells(name, id)),
            Blackboard => Some(vec![("Username", id.to_owned()), ("Name", name.to_owned())]),
            Brightspace | Classroom | Gradescope => None,
        }
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Could some system have given this name to a student's upload?
pub fn is_some_systems_name(name: &str) -> bool {
    let part = Part { name, is_upload: true, is_top: false };
    System::ALL.iter().any(|system| system.label(part, &|_| false).is_some())
}
