//! What a check found, for a program and for a person.

use std::fmt;

use super::engine::{Rule, RuleReport};
use super::feedback::Feedback;
use super::requirements::Broken;
use super::text;
use crate::call::{Call, Function};

/// How each function of a [`Candidate`](super::Candidate) did.
///
/// `Display` writes it for a person, in 80 columns. That text depends only on the answers, the
/// seed and the keys, so it can be held in a snapshot.
#[derive(Clone, PartialEq)]
#[must_use = "a report fails no test by itself: assert that it `passed`"]
pub struct Report {
    pub(super) functions: Vec<FunctionReport>,
    pub(super) rules: Vec<RuleReport>,
}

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
        let (passed, failed) = self.counts();
        passed > 0 && failed == 0
    }

    /// How many parts passed, and how many failed.
    fn counts(&self) -> (usize, usize) {
        let passed = self.functions.iter().filter(|part| part.passed()).count()
            + self.rules.iter().filter(|part| part.passed()).count();
        (passed, self.functions.len() + self.rules.len() - passed)
    }

    /// Those of the six functions that were given, in the handout's order.
    pub fn functions(&self) -> &[FunctionReport] {
        &self.functions
    }

    /// One function's part, if it was given.
    pub fn of(&self, function: Function) -> Option<&FunctionReport> {
        self.functions.iter().find(|part| part.function() == function)
    }

    /// The rules of a whole game that were given.
    pub fn rules(&self) -> &[RuleReport] {
        &self.rules
    }

    /// One rule's part, if it was given.
    pub fn of_rule(&self, rule: Rule) -> Option<&RuleReport> {
        self.rules.iter().find(|part| part.rule() == rule)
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
        let name = self.function().name();
        if self.passed() {
            return f.write_str(&text::passed(name));
        }
        let broken = Vec::from_iter(self.broken.iter().map(Broken::to_string));
        f.write_str(&text::failed(name, &broken, &self.feedback))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.counts() {
            (0, 0) => writeln!(f, "no function was given, so nothing was tested")?,
            (passed, failed) => writeln!(f, "{passed} passed, {failed} failed")?,
        }
        self.functions.iter().try_for_each(|part| part.fmt(f))?;
        self.rules.iter().try_for_each(|part| part.fmt(f))
    }
}

/// The same text, so that it can be read when an assertion fails.
impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
