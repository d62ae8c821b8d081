//! The scale of values, and what a search gives.

use crate::game::Turn;

/// The value of being one disc ahead.
pub const DISC: i32 = 8;

/// Beyond any value.
pub const INFINITY: i32 = 65 * DISC;

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The best move, or a pass if there is none.
    pub turn: Turn,
    /// Its value to the player to move.
    pub value: i32,
    /// Whether the search reached the end of the game, so that the value is certain.
    pub exact: bool,
    /// How many positions it visited.
    pub nodes: u64,
}
