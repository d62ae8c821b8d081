//! What a check found, for a program and for a person.

use std::fmt;

use super::text::{self, MARGIN, WIDTH};
use super::verdict::{Status, Verdict};
use crate::call::{Call, Function};

/// How each function of a [`Candidate`](super::Candidate) did.
///
/// `Display` writes it for a person, in 80 columns. That text depends only on the answers, the
/// seed and the keys, so it can be held in a snapshot.
#[derive(Clone, PartialEq)]
#[must_use = "a report fails no test by itself: assert that it `passed`"]
pub struct Report(Vec<FunctionReport>);

/// How one function did.
#[derive(Clone, Debug, PartialEq)]
pub struct FunctionReport(Verdict<Function>);

impl Report {
    pub(super) fn of_verdicts(verdicts: Vec<Verdict<Function>>) -> Report {
        Report(verdicts.into_iter().map(FunctionReport).collect())
    }

    /// Was some function given, and every answer right?
    pub fn passed(&self) -> bool {
        !self.0.is_empty() && self.0.iter().all(FunctionReport::passed)
    }

    /// The functions that were given, in the handout's order.
    pub fn functions(&self) -> &[FunctionReport] {
        &self.0
    }

    /// One function's part, if it was given.
    pub fn of(&self, function: Function) -> Option<&FunctionReport> {
        self.0.iter().find(|part| part.function() == function)
    }
}

impl FunctionReport {
    /// Which function it is.
    pub fn function(&self) -> Function {
        self.0.subject
    }

    /// Was every answer right?
    pub fn passed(&self) -> bool {
        self.0.status == Status::Passed
    }

    /// The classic mistake that explains every answer, if one does. These are words for a person,
    /// and a later release may word them better.
    pub fn mistake(&self) -> Option<&str> {
        self.0.mistake.as_deref()
    }

    /// A call that it gets wrong, on a board with as few pieces as will show that, but at least one.
    pub fn smallest_failure(&self) -> Option<&Call> {
        self.0.smallest.as_ref()
    }
}

impl fmt::Display for FunctionReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.passed() {
            return writeln!(f, "  ok   {}", self.function());
        }
        let start = format!("  FAIL {:<12} ", self.function().name());
        f.write_str(&text::wrapped(
            text::headline(&self.0),
            &start,
            &" ".repeat(start.len()),
            WIDTH,
        ))?;
        f.write_str(&textwrap::indent(&text::feedback(&self.0), MARGIN))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let failed = self.0.iter().filter(|part| !part.passed()).count();
        match self.0.len() {
            0 => writeln!(f, "no function was given, so nothing was tested")?,
            given => writeln!(f, "{} passed, {failed} failed", given - failed)?,
        }
        self.0.iter().try_for_each(|part| part.fmt(f))
    }
}

/// The same text, so that it can be read when an assertion fails.
impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
