//! What a check found, for a program and for a person.

use std::fmt;

use super::feedback::Feedback;
use super::requirements::Broken;
use super::text::{self, MARGIN, WIDTH};
use crate::call::{Call, Function};

/// How each function of a [`Candidate`](super::Candidate) did.
///
/// `Display` writes it for a person, in 80 columns. That text depends only on the answers, the
/// seed and the keys, so it can be held in a snapshot.
#[derive(Clone, PartialEq)]
#[must_use = "a report fails no test by itself: assert that it `passed`"]
pub struct Report(pub(super) Vec<FunctionReport>);

/// How one function did.
#[derive(Clone, Debug, PartialEq)]
pub struct FunctionReport {
    pub(super) function: Function,
    /// `None` if every answer was right.
    pub(super) smallest: Option<Call>,
    pub(super) broken: Vec<Broken>,
    pub(super) feedback: Feedback,
}

impl Report {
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
        self.function
    }

    /// Was every answer right?
    pub fn passed(&self) -> bool {
        self.smallest.is_none()
    }

    /// The requirements that it breaks, in the order in which they are judged.
    ///
    /// ```
    /// use outflank::testing::{Candidate, Requirement};
    ///
    /// let keeps_the_turn = Candidate::new().r#move(|at, state| {
    ///     let after = outflank::r#move(at, state).unwrap();
    ///     (state.player(), Vec::from_iter(after.pieces()))
    /// });
    /// let report = keeps_the_turn.check();
    /// let [broken] = report.functions()[0].broken() else { panic!("{report}") };
    /// assert_eq!(broken.requirement(), Requirement::Turn);
    /// assert_eq!(broken.to_string(), "does not hand over the turn");
    /// ```
    pub fn broken(&self) -> &[Broken] {
        &self.broken
    }

    /// The classic mistake that explains every answer, if one does. These are words for a person,
    /// and a later release may word them better.
    pub fn mistake(&self) -> Option<&str> {
        self.feedback.mistake.as_deref()
    }

    /// A call that it gets wrong, on a board with as few pieces as will show that, but at least one.
    pub fn smallest_failure(&self) -> Option<&Call> {
        self.smallest.as_ref()
    }
}

impl fmt::Display for FunctionReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.passed() {
            return writeln!(f, "  ok   {}", self.function());
        }
        let start = format!("  FAIL {:<12} ", self.function().name());
        let broken = Vec::from_iter(self.broken.iter().map(Broken::to_string));
        f.write_str(&text::wrapped(
            &broken.join(", and "),
            &start,
            &" ".repeat(start.len()),
            WIDTH,
        ))?;
        f.write_str(&textwrap::indent(&text::details(&self.feedback, &broken), MARGIN))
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
