//! Computer players. A player is any function from a state to a turn.
//!
//! ```
//! use outflank::game::{Game, Outcome, Passing, Turn, flips, legal_moves};
//! use outflank::{Color, State, players};
//!
//! fn greedy(state: &State) -> Turn {
//!     let most = legal_moves(state).max_by_key(|&at| flips(at, state).len());
//!     most.map_or(Turn::Pass, Turn::Move)
//! }
//!
//! let game = Game::new(Passing::WhenBlocked).play_out(greedy, players::search(3))?;
//! assert_eq!(game.outcome(), Some(Outcome::Win(Color::White)));
//! # Ok::<(), outflank::game::Forfeit>(())
//! ```
//!
//! The ones here are pure: one seed and one state always give the same turn, on every platform.
//! [`Searcher::with`](crate::reversi::Searcher::with) seats any of them at the console game.

use crate::dice::Dice;
use crate::fast::Board;
use crate::game::Turn;
use crate::search::{self, Choice};
use crate::{Position, State};

/// The Perl handout's version 1: any legal move, at random.
pub fn random(seed: u64) -> impl Fn(&State) -> Turn + Copy {
    move |state| any_of(&Vec::from_iter(Board::from(state).moves()), state, seed)
}

/// The Perl handout's version 2: a move that leaves the opponent the fewest, with ties broken at
/// random.
pub fn mobility(seed: u64) -> impl Fn(&State) -> Turn + Copy {
    move |state| any_of(&least_mobility(state), state, seed)
}

/// Looks `depth` moves ahead, and to the end of the game once that is at most twice as far and at
/// most 20 moves.
pub fn search(depth: u32) -> impl Fn(&State) -> Turn + Copy {
    move |state| look_ahead(state, depth).turn
}

/// The dice are thrown afresh for each state, so that nothing has to be remembered.
fn any_of(moves: &[Position], state: &State, seed: u64) -> Turn {
    let sides = Board::from(state).sides;
    let mixed =
        [sides.own, sides.other].into_iter().fold(seed, |seed, set| Dice::new(seed).roll() ^ set);
    Dice::new(mixed).pick(moves).copied().map_or(Turn::Pass, Turn::Move)
}

pub(crate) fn least_mobility(state: &State) -> Vec<Position> {
    let left = mobility_left(state);
    let least = left.iter().map(|&(_, count)| count).min();
    left.into_iter().filter(|&(_, count)| Some(count) == least).map(|(at, _)| at).collect()
}

/// Each legal move, and how many moves it leaves the opponent.
pub(crate) fn mobility_left(state: &State) -> Vec<(Position, usize)> {
    let board = Board::from(state);
    board.moves().filter_map(|at| Some((at, board.play(at)?.moves().len()))).collect()
}

pub(crate) fn look_ahead(state: &State, depth: u32) -> Choice {
    look_ahead_or_sooner(state, depth, |_| false)
}

pub(crate) fn look_ahead_or_sooner(
    state: &State,
    depth: u32,
    mut stop: impl FnMut(u64) -> bool,
) -> Choice {
    let near_the_end = 64 - state.pieces().count() as u32 <= 2 * depth.min(10);
    let solved = near_the_end.then(|| search::solve(state, &mut stop)).flatten();
    solved.unwrap_or_else(|| search::best_or_sooner(state, depth, stop))
}
