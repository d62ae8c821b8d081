//! The last few moves, where most of an exact search's positions are. A table or a sorted list of
//! moves would cost more here than it saves.

use super::value::{DISC, INFINITY};
use crate::fast::bitboard::{Bitboard, Kernel, bits};

/// With this many empty squares, or fewer, the search comes here.
pub const FEW: u32 = 5;

const QUARTERS: [u64; 4] = [0x0F0F_0F0F, 0xF0F0_F0F0, 0x0F0F_0F0F << 32, 0xF0F0_F0F0 << 32];

pub struct Endgame<K> {
    pub kernel: K,
    /// How many positions it has visited.
    pub nodes: u64,
}

impl<K: Kernel> Endgame<K> {
    /// The exact value, or a bound on it outside `alpha..beta`.
    pub fn finish(&mut self, board: Bitboard, mut alpha: i32, beta: i32) -> i32 {
        self.kernel.run(
            #[inline(always)]
            || {
                self.nodes += 1;
                let empty = board.empty();
                // Parity: it pays to have the last move in a region, so odd ones are tried first.
                let odd = QUARTERS
                    .into_iter()
                    .filter(|quarter| (quarter & empty).count_ones() % 2 == 1)
                    .sum::<u64>();
                let moves = self.kernel.moves(board);
                let mut best = -INFINITY;
                for some in [moves & odd, moves & !odd] {
                    for square in bits(some) {
                        let next = self.kernel.play(board, square);
                        let value = if empty.count_ones() == 2 {
                            self.last_square(next)
                        } else {
                            self.finish(next, -beta, -alpha)
                        };
                        best = best.max(-value);
                        alpha = alpha.max(best);
                        if alpha >= beta {
                            return best;
                        }
                    }
                }
                match moves {
                    0 if self.kernel.moves(board.pass()) == 0 => board.result() * DISC,
                    0 => -self.finish(board.pass(), -beta, -alpha),
                    _ => best,
                }
            },
        )
    }

    /// Whoever can play the one empty square does.
    #[inline(always)]
    fn last_square(&mut self, board: Bitboard) -> i32 {
        self.nodes += 1;
        let square = board.empty().trailing_zeros();
        DISC * match self.kernel.flips(board, square) {
            0 => match self.kernel.flips(board.pass(), square) {
                0 => board.result(),
                flips => board.pass().after(square, flips).result(),
            },
            flips => -board.after(square, flips).result(),
        }
    }
}
