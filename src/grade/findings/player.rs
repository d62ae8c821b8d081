//! What was seen of a student's player. None of it costs a mark.

use serde::{Deserialize, Serialize};

use crate::contest::Played;
use crate::testing::Spelling;
use crate::testing::evidence::Place;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerFinding {
    /// What the student's code calls it, and where it is defined.
    pub name: String,
    pub place: Place,
    pub play: Play,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Play {
    Unplayable(Unplayable),
    Games {
        /// One for each opponent. They are equally long.
        series: Vec<Series>,
        /// Whether some games were left out to save time.
        is_cut_short: bool,
        first_forfeit: Option<Box<ForfeitedGame>>,
    },
}

/// Why a player cannot be given a game. Each text is what its compiler said.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unplayable {
    DoesNotCompile(String),
    Lacks(String),
    DoesNotLoad,
    OtherType,
    /// A console program shows no board.
    NoGame,
}

/// The games against one of our players. A forfeit is a loss too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub opponent: String,
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub forfeits: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForfeitedGame {
    pub played: Played,
    /// The call that went wrong. A console program has none.
    pub call: Option<Spelling>,
}

impl PlayerFinding {
    pub fn series(&self) -> &[Series] {
        if let Play::Games { series, .. } = &self.play { series } else { &[] }
    }

    /// Did it play, and forfeit no game?
    pub fn is_always_legal(&self) -> bool {
        matches!(self.play, Play::Games { first_forfeit: None, .. })
    }
}
