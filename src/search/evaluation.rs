//! The evaluation: a sum of weights, one for what each of some groups of squares holds.
//!
//! The groups are the rows, the long diagonals and a 3 by 3 corner, with the board turned all four
//! ways. Each side's mobility has a weight too. `training.rs` learns them by self-play.

use super::DISC;
use crate::fast::bitboard::{Bitboard, Kernel, transposed};

/// A signed byte each, for four stages of the game.
pub static WEIGHTS: &[u8] = include_bytes!("weights.bin");

/// The squares in each group: four rows, four diagonals and the corner.
const SQUARES: [u32; 9] = [8, 8, 8, 8, 8, 7, 6, 5, 9];
/// Where each group's weights start within a stage, then where the three of 64 counts do.
const STARTS: [usize; 10] = {
    let (mut starts, mut n) = ([0; 10], 0);
    while n < 9 {
        starts[n + 1] = starts[n] + 3_usize.pow(SQUARES[n]);
        n += 1;
    }
    starts
};
pub const STAGE: usize = STARTS[9] + 3 * 64;

/// A binary number's digits read in base 3. A square is 0 if empty, 1 if own and 2 if the opponent's.
static TERNARY: [u16; 512] = {
    let (mut table, mut n) = ([0; 512], 1);
    while n < 512 {
        table[n] = 3 * table[n / 2] + n as u16 % 2;
        n += 1;
    }
    table
};

#[inline(always)]
fn groups(set: u64) -> [u64; 9] {
    // The multiplication stacks all the rows on the top one.
    let diagonal = |down: u32| {
        (set >> (8 * down) & 0x8040_2010_0804_0201).wrapping_mul(0x0101_0101_0101_0101) >> 56
    };
    let corner = set & 7 | set >> 5 & 0o70 | set >> 10 & 0o700;
    [
        set & 255,
        set >> 8 & 255,
        set >> 16 & 255,
        set >> 24 & 255,
        diagonal(0),
        diagonal(1),
        diagonal(2),
        diagonal(3),
        corner,
    ]
}

/// The board turned all four ways, or else its mirror image so turned: whichever has the least
/// board among its four. A board and its mirror image make the same choice, and get one value.
#[inline(always)]
fn four_turns(mut board: Bitboard) -> [Bitboard; 4] {
    let (mut plain, mut mirrored) = ([board; 4], [board; 4]);
    for n in 0..4 {
        plain[n] = board;
        mirrored[n] = Bitboard { own: transposed(board.own), other: transposed(board.other) };
        board =
            Bitboard { own: mirrored[n].own.swap_bytes(), other: mirrored[n].other.swap_bytes() };
    }
    let number = |board: Bitboard| u128::from(board.own) << 64 | u128::from(board.other);
    let least =
        |[a, b, c, d]: [Bitboard; 4]| number(a).min(number(b)).min(number(c).min(number(d)));
    if least(plain) <= least(mirrored) { plain } else { mirrored }
}

/// Gives `each` the index of every weight that applies to the board.
#[inline(always)]
pub fn features(kernel: impl Kernel, board: Bitboard, mut each: impl FnMut(usize)) {
    let empties = board.empty().count_ones() as usize;
    let stage = STAGE * (empties.saturating_sub(7) / 13).min(3);
    for Bitboard { own, other } in four_turns(board) {
        let (mine, theirs) = (groups(own), groups(other));
        for n in 0..9 {
            each(
                stage
                    + STARTS[n]
                    + usize::from(TERNARY[mine[n] as usize] + 2 * TERNARY[theirs[n] as usize]),
            );
        }
    }
    let mobility = |board| kernel.moves(board).count_ones() as usize;
    for (n, count) in [mobility(board), mobility(board.pass()), empties].into_iter().enumerate() {
        each(stage + STARTS[9] + 64 * n + count.min(63));
    }
}

#[inline(always)]
pub fn evaluate(kernel: impl Kernel, board: Bitboard, weights: &[u8]) -> i32 {
    if board.own == 0 || board.empty() == 0 {
        return board.result() * DISC;
    }
    let mut sum = 0;
    features(kernel, board, |index| sum += i32::from(weights[index] as i8));
    sum.clamp(-63 * DISC, 63 * DISC)
}
