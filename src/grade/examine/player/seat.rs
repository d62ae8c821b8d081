//! What the two kinds of player share once a game is on.

use crate::contest::{Contestant, Foul};
use crate::grade::sandbox::{End, Stop};

/// A player in the middle of a game.
pub trait Seat: Contestant {
    /// The processor time that it has used.
    fn seconds(&self) -> f64;
}

/// What it is to end in this way when a move is due.
pub fn foul_of(end: &End) -> Foul {
    match end {
        End::Stopped(Stop::Time | Stop::RunTime) => Foul::OutOfTime,
        other => Foul::Halts(other.halt()),
    }
}
