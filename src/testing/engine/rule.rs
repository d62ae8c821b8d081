//! The rules of a whole game, by name.

use std::fmt;

/// A rule of a whole game, beyond the six functions. Each is tested by the
/// [`Candidate`](crate::testing::Candidate)'s method of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Which moves are legal.
    LegalMoves,
    /// When a player must pass.
    MustPass,
    /// When the game is over.
    IsOver,
    /// Who has won it.
    Winner,
    /// All of them together, move after move.
    Game,
}

impl Rule {
    #[cfg(feature = "python")]
    pub(crate) const ALL: [Rule; 5] =
        [Rule::LegalMoves, Rule::MustPass, Rule::IsOver, Rule::Winner, Rule::Game];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Rule::LegalMoves => "legal_moves",
            Rule::MustPass => "must_pass",
            Rule::IsOver => "is_over",
            Rule::Winner => "winner",
            Rule::Game => "game",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
