//! What a person has said of one student, or of one group.

use std::collections::BTreeMap;

use crate::grade::assignment::Check;
use crate::grade::moment::Moment;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// The points for each criterion, by its name.
    pub marks: BTreeMap<String, f64>,
    /// The points for some checks, in place of the computed ones.
    pub checks: BTreeMap<Check, f64>,
    /// A final mark, in place of the computed one.
    pub overridden: Option<f64>,
    pub late: Option<SaidLate>,
    /// A deadline of their own.
    pub due: Option<Moment>,
    /// Which of several candidates to grade.
    pub file: String,
    pub comment: String,
    /// The student has no score until it is put right.
    pub trouble: Option<Trouble>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaidLate {
    No,
    Yes,
    Days(u32),
}

/// What is wrong with a row of the marker's sheet. A `place` is a file and a line.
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
    /// Two rows are this student's, and they differ.
    Twice {
        place: String,
        other: String,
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

impl Review {
    pub fn is_blank(&self) -> bool {
        *self == Review::default()
    }

    /// A member's review, with the group's in each cell that it leaves blank.
    pub fn over(self, group: Review) -> Review {
        let comments = [group.comment, self.comment].into_iter().filter(|text| !text.is_empty());
        Review {
            marks: group.marks.into_iter().chain(self.marks).collect(),
            checks: group.checks.into_iter().chain(self.checks).collect(),
            overridden: self.overridden.or(group.overridden),
            late: self.late.or(group.late),
            due: self.due.or(group.due),
            file: if self.file.is_empty() { group.file } else { self.file },
            comment: Vec::from_iter(comments).join("\n"),
            trouble: self.trouble.or(group.trouble),
        }
    }
}
