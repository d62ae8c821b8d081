//! What examining one task's files found: what was seen, where, and on which case.
//!
//! These are values, and hold no weight. `score` weighs them, and `report` words them. A `String` in
//! one is a name, what a program or its compiler said, or a classic mistake from the catalogue.

mod games;
mod obstacle;
pub mod older;
mod pointer;
mod remark;
mod scoping;
mod seen;
mod slip;
mod topic;

use serde::{Deserialize, Serialize};

use super::assignment::Check;
use crate::testing::evidence::Mend;
pub use games::{
    DEMANDS, Ending, Example, Fault, Games, Misplay, MoveKind, Setup, TopicTally, View,
};
pub use obstacle::{Doubt, Obstacle};
pub use pointer::{Effect, Pointer};
pub use remark::{Forbidden, Note, Remark};
pub use scoping::{Likeness, Needless, Printout};
pub use seen::{CEILING, Seen, Status, Worded};
pub use slip::{Form, FormSlip, Output, Part, SharedSlip, Slip};
pub use topic::Topic;

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Found(Box<Findings>),
    /// Running the work cannot tell how right it is.
    NeedsPerson(Obstacle),
    /// The grader or its machine could not test the work. This is the error.
    GraderFailed(String),
}

impl Outcome {
    pub fn found(findings: Findings) -> Outcome {
        Outcome::Found(Box::new(findings))
    }

    /// Was all of it tested, and found right?
    pub fn is_faultless(&self) -> bool {
        let Outcome::Found(findings) = self else { return false };
        findings.checks.iter().all(|finding| finding.status() == Status::Passed)
            && findings.form_slips.is_empty()
            && findings.doubt.is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// What each check showed, with any slips of form put right.
    pub checks: Vec<Finding>,
    /// The check that holds the root fault.
    pub cause: Option<Check>,
    pub form_slips: Vec<FormSlip>,
    pub shared_slips: Vec<SharedSlip>,
    /// The edits that together make the work pass, if they were found.
    pub mends: Vec<Mend>,
    pub remarks: Vec<Remark>,
    /// What takes the place of `correct`'s finding if the rubric requires `use strict`.
    pub if_strict_is_required: Option<Finding>,
    pub doubt: Option<Doubt>,
    /// The program that ran the student's code, with its version.
    pub interpreter: Option<String>,
    /// Which of the Perl handout's two computer players it is.
    pub computer_version: Option<u8>,
}

impl Findings {
    pub fn check_mut(&mut self, check: Check) -> Option<&mut Finding> {
        self.checks.iter_mut().find(|finding| finding.check == check)
    }

    /// If code has faults even with a typo put right, the grader may have misread the typo.
    pub fn doubt_unproved_typos(&mut self) {
        let has_typo = self.form_slips.iter().any(|slip| slip.slip == Slip::StopsCompiling);
        let has_fault = self.checks.iter().any(|finding| finding.status() == Status::Failed);
        if has_typo && has_fault && self.mends.is_empty() {
            self.doubt.get_or_insert(Doubt::FaultsBehindTypo);
        }
    }

    /// The first check that fails, or has a slip of form.
    pub fn first_fault(&self) -> Option<Check> {
        let has_fault = |finding: &&Finding| {
            finding.status() == Status::Failed
                || self.form_slips.iter().any(|slip| slip.check == finding.check)
        };
        self.checks.iter().find(has_fault).map(|finding| finding.check)
    }
}

/// How one check turned out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub check: Check,
    pub seen: Seen,
    /// Where the fault is, or else where the function starts.
    pub line: Option<usize>,
    pub pointers: Vec<Pointer>,
}

impl Finding {
    pub fn new(check: impl Into<Check>, seen: Seen) -> Finding {
        Finding { check: check.into(), seen, line: None, pointers: Vec::new() }
    }

    pub fn status(&self) -> Status {
        self.seen.status()
    }

    pub fn share(&self) -> f64 {
        self.seen.share()
    }

    /// Adds these pointers. The first one of all gives the finding its line.
    pub fn point_at(&mut self, pointers: impl IntoIterator<Item = Pointer>) {
        self.pointers.extend(pointers);
        let first = self.pointers.iter().find_map(Pointer::place);
        self.line = first.map(|place| place.line).or(self.line);
    }
}

impl SharedSlip {
    /// The slip that makes the difference between two sets of findings, if several checks feel it.
    pub fn between(id: String, with: &[Finding], without: &[Finding]) -> Option<SharedSlip> {
        let pairs = with.iter().zip(without);
        let losses = pairs.map(|(with, without)| (with.check, without.share() - with.share()));
        let losses = Vec::from_iter(losses.filter(|&(_, loss)| loss > 0.0));
        (losses.len() > 1).then_some(SharedSlip { id, losses })
    }
}
