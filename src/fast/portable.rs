//! The bitboard's kernel in plain Rust, for any processor.

use super::bitboard::{Bitboard, INSIDE, Kernel, RAYS, STEPS};

#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    /// Slides all the player's discs at once over the opponent's, along each line in turn. Sliding
    /// two squares at a time, over pairs of discs, takes four steps for six.
    #[inline(always)]
    fn moves(self, board: Bitboard) -> u64 {
        let mut moves = 0;
        for (one, inside) in STEPS.into_iter().zip(INSIDE) {
            let (two, other) = (2 * one, board.other & inside);
            let pairs_up = other & other << one;
            let pairs_down = pairs_up >> one;
            let (next_up, next_down) = (other & board.own << one, other & board.own >> one);
            let mut up = next_up | pairs_up & board.own << two;
            let mut down = next_down | pairs_down & board.own >> two;
            for _ in 0..2 {
                up |= pairs_up & up << two;
                down |= pairs_down & down >> two;
            }
            // Along a row, the carry of one addition slides the whole way.
            moves |= if one == 1 { other.wrapping_add(next_up) } else { up << one };
            moves |= down >> one;
        }
        moves & board.empty()
    }

    /// On each ray, finds the nearest square that is not the opponent's. If it is the player's, all
    /// before it flip.
    #[inline(always)]
    fn flips(self, board: Bitboard, square: u32) -> u64 {
        let [up, down] = RAYS[square as usize % 64];
        let mut flips = 0;
        for (up, down) in up.into_iter().zip(down) {
            let stops = up & !board.other;
            let own_end = stops & stops.wrapping_neg() & board.own;
            flips |= if own_end != 0 { up & (own_end - 1) } else { 0 };

            // Bit 0 stands in for the end of a ray that nothing stops.
            let above_end = (down & !board.other | 1).leading_zeros();
            let ends_on_own = (down & board.own) << above_end >> 63 == 1;
            flips |= if ends_on_own { down & !(u64::MAX >> above_end) } else { 0 };
        }
        flips
    }

    #[inline(always)]
    fn flips_and_replies(self, board: Bitboard, square: u32) -> (u64, u64) {
        let flips = self.flips(board, square);
        (flips, self.moves(board.after(square, flips)))
    }

    /// A random game asks for a random `n`, and the processor cannot foresee where a loop of `n`
    /// steps ends. So this counts the squares of all eight rows at once, to find the one it is in.
    #[inline]
    fn nth(self, set: u64, n: usize) -> Option<u32> {
        const EACH_ROW: u64 = 0x0101_0101_0101_0101;
        let pairs = set - (set >> 1 & (0x55 * EACH_ROW));
        let fours = (pairs & (0x33 * EACH_ROW)) + (pairs >> 2 & (0x33 * EACH_ROW));
        let rows = (fours + (fours >> 4)) & (0x0F * EACH_ROW);
        // Each byte counts the squares in its row and the rows above.
        let totals = rows.wrapping_mul(EACH_ROW);
        if n >= (totals >> 56) as usize {
            return None;
        }
        // A byte keeps its top bit if its total is over `n`.
        let is_past =
            ((totals | (0x80 * EACH_ROW)) - (n as u64 + 1) * EACH_ROW) & (0x80 * EACH_ROW);
        let start = is_past.trailing_zeros() - 7;
        let in_row = n - usize::from((totals << 8 >> start) as u8);
        Some(start + u32::from(NTH_IN_ROW[usize::from((set >> start) as u8)][in_row % 8]))
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// For each set of squares in one row: the column of its first, of its second, and so on.
static NTH_IN_ROW: [[u8; 8]; 256] = {
    let (mut table, mut n) = ([[0; 8]; 256], 0_usize);
    while n < 256 * 8 {
        let (row, column) = (n / 8, n % 8);
        if row >> column & 1 == 1 {
            table[row][(row % (1_usize << column)).count_ones() as usize] = column as u8;
        }
        n += 1;
    }
    table
};
