//! A player that has been found, of either kind.

use anyhow::Result;

use super::console::Computer;
use super::function::Chooser;
use super::seat::Seat;
use crate::Color;
use crate::contest::Played;
use crate::game::Game;
use crate::grade::findings::{Forfeit, Unplayable};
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
    Console(Computer),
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

    /// Whether it can be made to play an opening. If not, its games start on the first board.
    pub fn takes_openings(&self) -> bool {
        match self {
            Player::Function(_) => true,
            Player::Console(computer) => computer.takes_openings,
        }
    }

    /// The coordinates of its handout.
    pub fn axes(&self) -> Axes {
        if matches!(self, Player::Console(_)) { Axes::Console } else { Axes::Handout }
    }

    /// A game that it has forfeited, with what the student can paste to see why.
    pub fn forfeit(&self, played: Played) -> Forfeit {
        let call = match self {
            Player::Function(chooser) => Some(chooser.spell(played.game().state())),
            Player::Console(_) => None,
        };
        Forfeit { played, call }
    }
}
