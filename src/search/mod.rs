//! The ML handout's extra credit: choosing a move by looking ahead.
//!
//! Read [`minimax`] and [`alphabeta`] first: they work on the pure rules. [`best`], [`best_until`]
//! and [`solve`] find the same values on the bitboard of [`fast`](crate::fast), thousands of times faster.
//!
//! A value is the final difference in discs that the player to move expects, with empty squares
//! going to the winner, in units of which a [`DISC`] has 8.
//!
//! ```
//! use outflank::search::{alphabeta, best, evaluate, minimax};
//!
//! let start = outflank::init();
//! assert_eq!(minimax(&start, 3, &evaluate), alphabeta(&start, 3, &evaluate));
//! assert_eq!(minimax(&start, 3, &evaluate), best(&start, 3).value);
//! ```

mod endgame;
mod evaluation;
mod midgame;
mod table;
#[cfg(test)]
mod tests;
mod textbook;
#[cfg(test)]
mod training;
mod value;

use crate::State;
use crate::fast::bitboard::{Bitboard, Kernel, bits};
use crate::fast::portable::Portable;
use crate::fast::with_kernel;
use midgame::Search;
pub use textbook::{alphabeta, minimax};
pub use value::{Choice, DISC};

/// A guess at a state's value without looking ahead, from patterns learned by self-play.
/// Turning or mirroring the board does not change it.
pub fn evaluate(state: &State) -> i32 {
    evaluation::evaluate(Portable, Bitboard::of(state), evaluation::WEIGHTS)
}

/// The best move when looking `depth` moves ahead, and at least one. Passes are not counted.
pub fn best(state: &State, depth: u32) -> Choice {
    best_or_sooner(state, depth, |_| false)
}

/// [`best`], unless `stop` ends it at a lesser depth.
pub(crate) fn best_or_sooner(
    state: &State,
    depth: u32,
    mut stop: impl FnMut(u64) -> bool,
) -> Choice {
    with_kernel!(kernel => {
        Search::new(kernel, evaluation::WEIGHTS, &mut stop).deepen(Bitboard::of(state), depth)
    })
}

/// The best move found by looking ever further ahead, until `stop` says so or the game is solved.
///
/// `stop` is given the number of positions visited, about every thousand.
///
/// ```
/// let choice = outflank::search::best_until(&outflank::init(), |nodes| nodes > 10_000);
/// assert!(choice.nodes < 20_000 && !choice.exact);
/// ```
pub fn best_until(state: &State, mut stop: impl FnMut(u64) -> bool) -> Choice {
    with_kernel!(kernel => {
        Search::new(kernel, evaluation::WEIGHTS, &mut stop).deepen_and_solve(Bitboard::of(state))
    })
}

/// The best move under perfect play, or `None` if `stop` ended the search first.
///
/// Each empty square takes about three times as long: 20 take a fraction of a second, and 30 take
/// many minutes. Its table takes at most 50 MB.
pub fn solve(state: &State, mut stop: impl FnMut(u64) -> bool) -> Option<Choice> {
    with_kernel!(kernel => {
        Search::new(kernel, evaluation::WEIGHTS, &mut stop).solve(Bitboard::of(state))
    })
}

/// The number of sequences of `depth` turns. A pass is a turn, and a game that ends sooner counts once.
///
/// ```
/// assert_eq!(outflank::search::perft(&outflank::init(), 6), 8200);
/// ```
pub fn perft(state: &State, depth: u32) -> u64 {
    with_kernel!(kernel => if depth == 0 { 1 } else { count(kernel, Bitboard::of(state), depth) })
}

fn count<K: Kernel>(kernel: K, board: Bitboard, depth: u32) -> u64 {
    kernel.run(
        #[inline(always)]
        || {
            // The last turn is counted without being played.
            let last = |board| u64::from(kernel.moves(board).count_ones().max(1));
            let moves = kernel.moves(board);
            match depth {
                1 => last(board),
                _ if moves == 0 && kernel.moves(board.pass()) == 0 => 1,
                _ if moves == 0 => count(kernel, board.pass(), depth - 1),
                _ => {
                    let mut total = 0;
                    for square in bits(moves) {
                        let next = kernel.play(board, square);
                        total +=
                            if depth == 2 { last(next) } else { count(kernel, next, depth - 1) };
                    }
                    total
                }
            }
        },
    )
}
