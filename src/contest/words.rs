//! Why a game was forfeited, in words.

use super::Foul;
use crate::game::{Game, IllegalTurn};
use crate::picture::Axes;
use crate::testing::reply::Halt;

impl Foul {
    /// Drops whatever the player's own code said, which may name its author.
    pub fn withhold_its_words(&mut self) {
        if matches!(self, Foul::Fails(_) | Foul::Halts(Halt::Dies(_))) {
            *self = Foul::Crashes;
        }
    }

    /// What the player does, when it is its turn in this game. It follows the player's name.
    pub fn words(&self, game: &Game, axes: Axes) -> String {
        match self {
            Foul::IllegalMove(at) => {
                let why = game.play(*at).err().map(|why| format!(", but {why}"));
                format!("plays {}{}", axes.name(*at), why.unwrap_or_default())
            }
            Foul::Passes => format!("passes, but {}", IllegalTurn::MustMove),
            Foul::OutOfTime => "runs out of time".to_owned(),
            Foul::Halts(Halt::Endless) => {
                "runs out of memory or of stack, as an endless recursion does".to_owned()
            }
            Foul::Halts(halt) => halt.to_string(),
            Foul::Fails(failure) => failure.to_string(),
            Foul::NoMove => "makes no move, and waits for input".to_owned(),
            Foul::Crashes => "crashes, or gives something that is no position".to_owned(),
            Foul::LosesTrack => {
                "gives no legal move, after showing a board that is not the game's".to_owned()
            }
            Foul::NoAnswer(error) => format!("gives no move: {error}"),
        }
    }
}
