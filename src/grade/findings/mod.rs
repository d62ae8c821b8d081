//! What examining one task's files found: what was seen, where, and on which case.
//!
//! These are values, and hold no mark. `score` prices them, and `report` words them. A `String` in
//! one is a name, what a program or its compiler said, or a classic mistake from the catalogue.

mod breach;
mod games;
mod obstacle;
pub mod older;
mod player;
mod pointer;
mod prices;
mod remark;
mod scoping;
mod seen;
mod slip;
mod topic;

use serde::{Deserialize, Serialize};

use super::assignment::Check;
use crate::testing::evidence::Mend;
pub use breach::{Breach, GameRequirement, OutputRequirement};
pub use games::{DEMANDS, Ending, Example, Fault, Games, Misplay, MoveKind};
pub use games::{Setup, Typing, View, demand_kind};
pub use obstacle::{Doubt, Obstacle};
pub use player::{ForfeitedGame, Play, PlayerFinding, Series, Unplayable};
pub use pointer::{Effect, Lead, Pointer, Split};
pub use prices::{Price, prices, usual_cost};
pub use remark::{Forbidden, Note, Remark};
pub use scoping::{Likeness, Needless, Printout};
pub use seen::{Seen, Status, Worded};
pub use slip::{Form, FormSlip, Output, Part, Slip, SlipEffect, TracedSlip};
pub use topic::Topic;

#[derive(Serialize, Deserialize, Clone)]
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

    /// Has some version of the work been seen to pass? That shows that the tool which ran it works.
    pub fn has_passed(&self) -> bool {
        let Outcome::Found(findings) = self else { return false };
        let is_right = findings.checks.iter().all(|finding| finding.status() == Status::Passed)
            && findings.form_slips.iter().all(|slip| slip.slip.kind() != Form::Typo);
        (is_right || !findings.mends.is_empty()) && findings.doubt.is_none()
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
    pub traced_slips: Vec<TracedSlip>,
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
    /// The extra credit, if there is a player.
    #[serde(default)]
    pub player: Option<PlayerFinding>,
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

    pub fn breaches(&self) -> Vec<Breach> {
        self.seen.breaches()
    }

    pub fn usual_cost(&self) -> f64 {
        usual_cost(self.check, &self.breaches())
    }

    pub fn earns_nothing(&self) -> bool {
        self.breaches().iter().any(Breach::takes_all)
    }

    /// The line of the one edit that mends it, if there is one.
    pub fn line_of_fault(&self) -> Option<usize> {
        let is_mend = |pointer: &&Pointer| {
            matches!(
                pointer,
                Pointer::Edit { effect: Effect::CasesPass(..) | Effect::NoGameFails(_), .. }
            )
        };
        match Vec::from_iter(self.pointers.iter().filter(is_mend))[..] {
            [only] => only.place().map(|place| place.line),
            _ => None,
        }
    }

    /// Adds these pointers. The first one of all gives the finding its line.
    pub fn point_at(&mut self, pointers: impl IntoIterator<Item = Pointer>) {
        self.pointers.extend(pointers);
        let first = self.pointers.iter().find_map(Pointer::place);
        self.line = first.map(|place| place.line).or(self.line);
    }
}

impl TracedSlip {
    /// The slip that makes the difference between two sets of findings.
    pub fn between(id: String, with: &[Finding], without: &[Finding]) -> TracedSlip {
        let gains =
            with.iter().zip(without).filter(|(old, new)| new.usual_cost() < old.usual_cost());
        let effect = |(old, new): (&Finding, &Finding)| SlipEffect {
            check: old.check,
            with: old.breaches(),
            without: new.breaches(),
        };
        TracedSlip { id, is_one_token: false, effects: gains.map(effect).collect() }
    }

    pub fn checks(&self) -> impl Iterator<Item = Check> {
        self.effects.iter().map(|effect| effect.check)
    }
}
