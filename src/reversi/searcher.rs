//! The search as one more player.

use std::io;

use super::cell::{Cell, symbol};
use super::console::Console;
use super::player::Player;
use crate::game::{Game, Turn};
use crate::{Color, State, players};

/// A player that looks ahead.
///
/// ```
/// use outflank::reversi::{Computer, Console, Reversi, Searcher};
/// use outflank::Color::{Black, White};
///
/// let mut reversi = Reversi::new(Computer::mobility(Black, 1), Searcher::to_depth(White, 4));
/// reversi.start_game(&mut Console::new(&mut std::io::empty(), &mut std::io::sink()))?;
/// assert_eq!(reversi.game().score().winner(), Some(White));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Searcher {
    color: Color,
    choose: Box<dyn Fn(&State) -> Turn + Send + Sync>,
}

impl Searcher {
    /// One that looks `depth` moves ahead, and to the end of the game once that is at most twice as
    /// far and at most 20 moves.
    pub fn to_depth(color: Color, depth: u32) -> Searcher {
        Searcher::with(color, players::search(depth))
    }

    /// One that chooses in any way, such as by [`best_until`](crate::search::best_until) with a
    /// clock, or as any of the [`players`] do.
    pub fn with(color: Color, choose: impl Fn(&State) -> Turn + Send + Sync + 'static) -> Searcher {
        Searcher { color, choose: Box::new(choose) }
    }
}

impl Player for Searcher {
    fn symbol(&self) -> char {
        symbol(self.color)
    }

    fn next_move(&mut self, game: &Game, _: &mut Console) -> io::Result<Cell> {
        Ok((self.choose)(game.state()).into())
    }
}

impl std::fmt::Debug for Searcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Searcher").field("color", &self.color).finish_non_exhaustive()
    }
}
