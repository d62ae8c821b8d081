//! What people have decided about one student, and what they have yet to settle.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::action::{SaidLate, Topic, Value};
use crate::grade::assignment::Check;
use crate::grade::moment::Moment;
use crate::grade::rubric::rounded;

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
    /// Whether a mark or a comment was given for another version of the work.
    pub is_outdated: bool,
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
    /// The mark that the comments add up to, if it is a criterion's.
    pub comments_make: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub by: String,
    /// Whether it is a cell of this folder's own sheet.
    pub is_in_sheet: bool,
    pub value: Option<Value>,
    pub out_of: Option<f64>,
}

impl Side {
    /// Its value, as it would be if a person chose it. A mark is then a typed one.
    pub fn chosen(&self) -> Option<Value> {
        match self.value {
            Some(Value::Mark { points, .. }) => {
                Some(Value::Mark { points, follows_comments: false })
            }
            _ => self.value.clone(),
        }
    }
}

impl Conflict {
    /// If all that has changed is the maximum, the mark that is the same share of the new one.
    pub fn in_proportion(&self) -> Option<Value> {
        let Cause::NewMaximum(now) = self.cause else { return None };
        let side = self.sides.iter().rfind(|side| side.value.is_some())?;
        let (given, then) = (side.chosen()?, side.out_of.filter(|&then| then > 0.0)?);
        let points = rounded(given.mark()? * now / then);
        Some(given.with_mark(points))
    }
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
