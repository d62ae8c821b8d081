//! Counting the discs.

use std::cmp::Ordering;
use std::error::Error;
use std::fmt;
use std::str::FromStr;

use crate::{Color, State};

/// A number of discs for each side. It prints and parses as `Black-White`.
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

impl FromStr for Score {
    type Err = NotAScore;

    fn from_str(text: &str) -> Result<Score, NotAScore> {
        let (black, white) = text.split_once('-').ok_or(NotAScore)?;
        let discs = |side: &str| side.trim().parse::<u8>().map(usize::from).map_err(|_| NotAScore);
        let score = Score { black: discs(black)?, white: discs(white)? };
        if score.black + score.white <= 64 { Ok(score) } else { Err(NotAScore) }
    }
}

/// A text is not two numbers of discs that fit on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotAScore;

impl fmt::Display for NotAScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a score such as `33-31`, of at most 64 discs")
    }
}

impl Error for NotAScore {}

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
