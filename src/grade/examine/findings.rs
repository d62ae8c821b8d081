//! What examining one task's files found, before any weight is put on it.

use serde::{Deserialize, Serialize};

use crate::grade::assignment::Check;
use crate::testing::evidence::Mend;
use crate::testing::{Status, Verdict};

/// How one check turned out.
pub type Finding = Verdict<Check>;

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Found(Box<Findings>),
    /// Running the work cannot tell how right it is. `cause` is a check that is known to fail.
    NeedsPerson {
        why: String,
        cause: Option<Check>,
    },
    /// The grader or its machine could not test the work, for this reason.
    GraderFailed(String),
}

impl Outcome {
    pub fn found(findings: Findings) -> Outcome {
        Outcome::Found(Box::new(findings))
    }

    /// Was all of it tested, and found right?
    pub fn is_faultless(&self) -> bool {
        let Outcome::Found(findings) = self else { return false };
        findings.checks.iter().all(|finding| finding.status == Status::Passed)
            && findings.form_slips.is_empty()
            && findings.doubt.is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// What each check earned, with any slips of form put right.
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
    /// Why a person should look at it, although it has a mark.
    pub doubt: Option<String>,
    /// The program that ran the student's code, with its version.
    pub interpreter: Option<String>,
    /// Which of the Perl handout's two computer players it is.
    pub computer_version: Option<u8>,
}

impl Findings {
    pub fn check_mut(&mut self, check: Check) -> Option<&mut Finding> {
        self.checks.iter_mut().find(|finding| finding.subject == check)
    }

    /// If code has faults even with a typo put right, the grader may have misread the typo.
    pub fn doubt_unproved_typos(&mut self) {
        let has_typo = self.form_slips.iter().any(|slip| slip.check == Check::Compile);
        if has_typo
            && self.mends.is_empty()
            && self.checks.iter().any(|finding| finding.status == Status::Failed)
        {
            self.doubt.get_or_insert(
                "it was tested with a compile error put right, and has faults all the same"
                    .to_owned(),
            );
        }
    }

    /// The first check that fails, or has a slip of form.
    pub fn first_fault(&self) -> Option<Check> {
        let has_fault = |finding: &&Finding| {
            finding.status == Status::Failed
                || self.form_slips.iter().any(|slip| slip.check == finding.subject)
        };
        self.checks.iter().find(has_fault).map(|finding| finding.subject)
    }
}

/// Right logic in the wrong form. It was tested all the same, and costs a fixed amount.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FormSlip {
    pub check: Check,
    pub kind: Form,
    /// It follows the check's name in a sentence.
    pub says: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// Each typo is charged. The other kinds are habits, and are charged once in a file.
    Typo,
    /// A compile error whose mend is no plain typo. It costs as much as any other fault in logic.
    Guess,
    Name,
    Arguments,
    Result,
    DefinedTwice,
}

/// One slip that was shown to make several checks fail. It is charged only where it costs most.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedSlip {
    /// Slips with one id are the same slip, even in different files.
    pub id: String,
    /// For each check, the share of its marks that it loses to this slip.
    pub losses: Vec<(Check, f64)>,
}

impl SharedSlip {
    /// The slip that makes the difference between two sets of verdicts, if several checks feel it.
    pub fn between<S: Copy + Into<Check>>(
        id: String,
        with_slip: &[Verdict<S>],
        without_slip: &[Verdict<S>],
    ) -> Option<SharedSlip> {
        let pairs = with_slip.iter().zip(without_slip);
        let losses = pairs.map(|(with, without)| (with.subject.into(), without.share - with.share));
        let losses = Vec::from_iter(losses.filter(|&(_, loss)| loss > 0.0));
        (losses.len() > 1).then_some(SharedSlip { id, losses })
    }
}

/// Something for a person to weigh. It costs nothing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Remark {
    /// `None` for the main file.
    pub file: Option<String>,
    pub line: Option<usize>,
    pub text: String,
}

impl Remark {
    pub fn new(line: impl Into<Option<usize>>, text: impl Into<String>) -> Remark {
        Remark { file: None, line: line.into(), text: text.into() }
    }
}
