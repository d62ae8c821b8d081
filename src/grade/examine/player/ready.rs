//! A player that has been found, of either kind.

use anyhow::Result;

use super::console::PerlProgram;
use super::function::Chooser;
use super::seat::Seat;
use crate::Color;
use crate::contest::Played;
use crate::game::{Game, Passing};
use crate::grade::findings::{ForfeitedGame, Unplayable};
use crate::grade::sandbox::Confinement;
use crate::picture::Axes;
use crate::testing::evidence::Place;

/// Something in a student's work that is meant to choose moves.
pub struct Candidate {
    pub name: String,
    pub place: Place,
    pub player: Result<Player, Unplayable>,
}

/// A player that is ready for any number of games.
pub enum Player {
    Function(Chooser),
    Console(PerlProgram),
}

impl Player {
    /// Starts it, to play one side from the end of this opening.
    pub fn sit<'a>(
        &'a self,
        confinement: &'a Confinement,
        side: Color,
        opening: &Game,
        seed: u64,
    ) -> Result<Box<dyn Seat + 'a>> {
        Ok(match self {
            Player::Function(chooser) => Box::new(chooser.sit(confinement, seed)?),
            Player::Console(computer) => {
                Box::new(computer.sit(confinement, side, opening, seed)?)
            }
        })
    }

    /// Where a game between these players starts: after the opening, unless one cannot be made to play that.
    pub fn start<'a>(players: impl IntoIterator<Item = &'a Player>, opening: &Game) -> Game {
        let refuses =
            |player: &Player| matches!(player, Player::Console(program) if !program.takes_openings);
        if players.into_iter().any(refuses) {
            Game::new(Passing::WhenBlocked)
        } else {
            opening.clone()
        }
    }

    /// The coordinates of its handout.
    pub fn axes(&self) -> Axes {
        if matches!(self, Player::Console(_)) { Axes::Console } else { Axes::Handout }
    }

    /// A game that it has forfeited, with what the student can paste to see why.
    pub fn forfeit(&self, played: Played) -> ForfeitedGame {
        let call = match self {
            Player::Function(chooser) => Some(chooser.spell(played.game().state())),
            Player::Console(_) => None,
        };
        ForfeitedGame { played, call }
    }
}
