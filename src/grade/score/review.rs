//! What a person has said of one student, or of one group.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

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
    pub notes: Notes,
}

/// What can be said only at the marking desk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub comments: Vec<Comment>,
    /// The ids of the remarks that the student is not to see.
    pub dismissed: BTreeSet<String>,
    /// Why each check was overridden and, under `None`, why the total was.
    pub reasons: BTreeMap<Option<Check>, String>,
    /// The version of the work that each mark was given for.
    pub marked_versions: Vec<String>,
    /// The version of the work that a marker has read.
    pub read_version: Option<String>,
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
    /// The version of the file that it was written on.
    #[serde(skip)]
    pub version: String,
    /// Whether the file has changed since then. Scoring finds this out.
    pub outdated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaidLate {
    No,
    Yes,
    Days(u32),
}

/// What is wrong with a person's marks. A `place` is a file and a line of their sheet.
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
    /// The sheet and the desk give different values for what has this heading.
    GivenInBoth {
        heading: String,
        sheet: String,
        desk: String,
    },
    /// Two markers, or two tabs, changed one thing without seeing each other's change.
    Conflict,
    /// The criterion was marked at the desk when the rubric gave it another `max` or `bonus`.
    CriterionChanged {
        name: String,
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
            notes: self.notes.over(group.notes),
        }
    }
}

impl Notes {
    fn over(mut self, mut group: Notes) -> Notes {
        // A member may have a copy of a comment that their group has too.
        self.comments.retain(|comment| !group.comments.contains(comment));
        group.comments.extend(self.comments);
        group.dismissed.extend(self.dismissed);
        group.reasons.extend(self.reasons);
        group.marked_versions.extend(self.marked_versions);
        Notes { read_version: self.read_version.or(group.read_version), ..group }
    }
}
