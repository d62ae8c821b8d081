//! What examining one file found, before any weight is put on it.

use serde::{Deserialize, Serialize};

use crate::grade::assignment::Check;
use crate::testing::Verdict;

/// How one check turned out.
pub type Finding = Verdict<Check>;

pub enum Outcome {
    Found(Findings),
    /// The grader or its machine could not test the work, for this reason.
    GraderFailed(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub checks: Vec<Finding>,
    /// The check that holds the root fault.
    pub cause: Option<Check>,
    pub remarks: Vec<Remark>,
    /// The program that ran the student's code, with its version.
    pub interpreter: Option<String>,
    /// Which of the Perl handout's two computer players it is.
    pub computer_version: Option<u8>,
}

/// Something for a person to weigh. It costs nothing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Remark {
    pub line: Option<usize>,
    pub text: String,
}

impl Remark {
    pub fn new(line: impl Into<Option<usize>>, text: impl Into<String>) -> Remark {
        Remark { line: line.into(), text: text.into() }
    }
}
