//! Counting the discs.

use std::cmp::Ordering;
use std::fmt;

use crate::{Color, State};

/// A number of discs for each side. It prints as `Black-White`.
///
/// ```
/// use outflank::{Color, game::Score};
///
/// let discs = Score { black: 16, white: 47 };
/// assert_eq!(discs.winner(), Some(Color::White));
/// assert_eq!(discs.official().to_string(), "16-48");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Score {
    /// Black's discs.
    pub black: usize,
    /// White's discs.
    pub white: usize,
}

impl Score {
    /// The discs on a board.
    pub fn of(state: &State) -> Score {
        let count = |side| state.pieces().filter(|&(_, color)| color == side).count();
        Score { black: count(Color::Black), white: count(Color::White) }
    }

    /// The side with more discs, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self.black.cmp(&self.white) {
            Ordering::Greater => Some(Color::Black),
            Ordering::Less => Some(Color::White),
            Ordering::Equal => None,
        }
    }

    /// The score as tournaments record it: empty squares go to the winner, or are shared in a draw.
    #[must_use]
    pub fn official(self) -> Score {
        match self.winner() {
            Some(Color::Black) => Score { black: 64_usize.saturating_sub(self.white), ..self },
            Some(Color::White) => Score { white: 64_usize.saturating_sub(self.black), ..self },
            None => Score { black: 32, white: 32 },
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.black, self.white)
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// This side has more discs.
    Win(Color),
    /// Both have as many.
    Draw,
}
