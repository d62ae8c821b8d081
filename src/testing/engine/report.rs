//! How an engine did on one rule.

use std::fmt;

use super::rule::Rule;
use crate::game::Game;
use crate::testing::feedback::Feedback;
use crate::testing::text;

/// How an engine did on one [`Rule`].
#[derive(Clone, Debug, PartialEq)]
pub struct RuleReport {
    pub(super) rule: Rule,
    /// Where it fails, and what is said of that.
    pub(super) failure: Option<(Game, Feedback)>,
}

impl RuleReport {
    /// Which rule it is.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Was every answer right?
    pub fn passed(&self) -> bool {
        self.failure.is_none()
    }

    /// Where it goes wrong. For [`Rule::Game`] the last turn is the wrong one. For the others there
    /// are no turns, and the [`state`](Game::state) has as few pieces as will show the fault.
    pub fn smallest_failure(&self) -> Option<&Game> {
        self.failure.as_ref().map(|(game, _)| game)
    }

    #[cfg(feature = "python")]
    pub(crate) fn headline(&self) -> Option<&str> {
        self.failure.as_ref().map(|(_, feedback)| feedback.headline())
    }
}

impl fmt::Display for RuleReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match &self.failure {
            None => text::passed(self.rule.name()),
            Some((_, feedback)) => {
                text::failed(self.rule.name(), &[feedback.headline().to_owned()], feedback)
            }
        })
    }
}
