//! What people have decided about one student, and what they have yet to settle.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::action::{SaidLate, Topic, Value};
use crate::grade::assignment::Check;
use crate::grade::moment::Moment;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// The points for each criterion, by its name.
    pub marks: BTreeMap<String, f64>,
    /// What takes the place of a check's mark or, under `None`, of the total.
    pub overrides: BTreeMap<Option<Check>, Override>,
    pub late: Option<SaidLate>,
    /// A deadline of their own.
    pub due: Option<Moment>,
    /// Which of several candidates to grade.
    pub file: String,
    /// The sheet's comments: their group's, and then their own.
    pub notes: Vec<String>,
    pub comments: Vec<Comment>,
    /// The ids of the remarks that the student is not to see.
    pub dismissed: BTreeSet<String>,
    /// Whether a marker has read this very work, and is done with it.
    pub is_read: bool,
    /// With any of these, the student has no score.
    pub conflicts: Vec<Conflict>,
    pub trouble: Option<Trouble>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    pub points: f64,
    pub reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comment {
    pub text: String,
    /// They are part of the criterion's mark.
    pub points: f64,
    pub criterion: Option<String>,
    /// Empty, with no line, if it is about the work as a whole.
    pub file: String,
    pub line: Option<usize>,
    /// What stood on that line.
    pub source: String,
    /// Whether the file has changed since it was written.
    pub outdated: bool,
    /// The marker who gave it.
    pub by: String,
}

/// Something that was said, and that cannot count until a person has looked again.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// The key of the student or of their group.
    pub owner: String,
    pub topic: Topic,
    pub sides: Vec<Side>,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub by: String,
    /// Whether it is a cell of this folder's own sheet.
    pub is_in_sheet: bool,
    pub value: Option<Value>,
    pub out_of: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The sides differ, and none saw the others.
    Disagreement,
    NewWork,
    /// The mark is now out of this.
    NewMaximum(f64),
    /// The points beside the mark have changed, by these people if any were added.
    UnseenPoints {
        by: BTreeSet<String>,
        /// What the comments now make it, if it is a criterion.
        make: Option<f64>,
    },
}

/// Why it is unclear what a person said. A `place` is a file and a line of their sheet.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    Cell {
        place: String,
        heading: String,
        wanted: Wanted,
        found: String,
    },
    /// Its key is one student's and its name another's.
    Shifted {
        place: String,
    },
    /// It is for a group that this student was in, and that the roster no longer has.
    GroupGone {
        place: String,
    },
    /// It may be this student's, whose key is given.
    Unplaced {
        place: String,
        key: String,
    },
    /// The desk has marks for someone with this name, who is gone and may be this student.
    Unclaimed {
        name: String,
    },
}

/// What a cell should have held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    /// Points, up to a maximum.
    Points(f64),
    /// A whole mark, without a sign.
    Mark,
    Lateness,
    Moment,
}
