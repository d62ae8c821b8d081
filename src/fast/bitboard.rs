//! The bitboard: a set of squares is a `u64`, with a1 as bit 0 and h8 as bit 63.

use crate::{Position, State};

/// Going one square along each of the four lines is a shift by this much, one way or the other.
pub const STEPS: [u32; 4] = [1, 8, 9, 7];
/// Where a run along each line may lie. Leaving out files a and h stops a shift from wrapping.
pub const INSIDE: [u64; 4] =
    [0x7E7E_7E7E_7E7E_7E7E, u64::MAX, 0x7E7E_7E7E_7E7E_7E7E, 0x7E7E_7E7E_7E7E_7E7E];
pub const CORNERS: u64 = 0x8100_0000_0000_0081;

/// From each square: the squares along each line towards higher bits, and towards lower ones.
pub static RAYS: [[[u64; 4]; 2]; 64] = {
    const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    let mut rays = [[[0; 4]; 2]; 64];
    let mut n = 0;
    while n < 64 * 8 {
        let (square, way, line) = (n / 8, n / 4 % 2, n % 4);
        let ((dx, dy), sign) = (DIRECTIONS[line], 1 - 2 * way as i32);
        let (mut x, mut y) = (square as i32 % 8 + sign * dx, square as i32 / 8 + sign * dy);
        while 0 <= x && x < 8 && 0 <= y && y < 8 {
            rays[square][way][line] |= 1 << (8 * y + x);
            (x, y) = (x + sign * dx, y + sign * dy);
        }
        n += 1;
    }
    rays
};

/// The discs of the player to move, and the opponent's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard {
    pub own: u64,
    pub other: u64,
}

#[inline]
pub fn position(square: u32) -> Position {
    (square as i32 % 8 + 1, 8 - square as i32 / 8)
}

/// The bit of a position, if that is on the board.
#[inline]
pub fn square((x, y): Position) -> Option<u32> {
    let (column, row) = (x.wrapping_sub(1) as u32, 8_i32.wrapping_sub(y) as u32);
    (column < 8 && row < 8).then(|| 8 * row + column)
}

/// The squares in a set.
#[inline(always)]
pub fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Mirrors a set in the diagonal from a1 to h8, by swapping ever smaller blocks.
#[inline(always)]
pub fn transposed(mut set: u64) -> u64 {
    for (mask, shift) in
        [(0x0F0F_0F0F_0000_0000, 28), (0x3333_0000_3333_0000, 14), (0x5500_5500_5500_5500, 7)]
    {
        let swapped = mask & (set ^ set << shift);
        set ^= swapped ^ swapped >> shift;
    }
    set
}

impl Bitboard {
    pub fn of(state: &State) -> Bitboard {
        let mut board = Bitboard::default();
        for (position, color) in state.pieces() {
            let side = if color == state.player() { &mut board.own } else { &mut board.other };
            *side |= square(position).map_or(0, |square| 1 << square);
        }
        board
    }

    #[inline(always)]
    pub fn pass(self) -> Bitboard {
        Bitboard { own: self.other, other: self.own }
    }

    #[inline(always)]
    pub fn empty(self) -> u64 {
        !(self.own | self.other)
    }

    #[inline(always)]
    pub fn after(self, square: u32, flips: u64) -> Bitboard {
        Bitboard { own: self.other ^ flips, other: self.own | flips | 1 << square }
    }

    /// The final difference in discs, with the empty squares going to the winner.
    #[inline(always)]
    pub fn result(self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empty().count_ones() as i32
    }
}

/// The operations that programs spend their time in, as one kind of processor does them best.
pub trait Kernel: Copy {
    /// The legal moves.
    fn moves(self, board: Bitboard) -> u64;

    /// What a move to an empty square flips.
    fn flips(self, board: Bitboard, square: u32) -> u64;

    /// What a move flips, and the legal moves after it. It is for one game, where each move waits
    /// for the last. The two above are for a search, where many are under way at once.
    fn flips_and_replies(self, board: Bitboard, square: u32) -> (u64, u64);

    /// The square of a set that has `n` others before it, if there are so many.
    fn nth(self, set: u64, n: usize) -> Option<u32>;

    /// Compiles the work, and all that is inlined in it, for this kernel's processor.
    /// Every recursive function wraps its body in this.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    #[inline(always)]
    fn play(self, board: Bitboard, square: u32) -> Bitboard {
        board.after(square, self.flips(board, square))
    }
}
