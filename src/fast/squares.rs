//! A set of squares.

use std::fmt;
use std::iter::FusedIterator;

use super::bitboard::{position, square};
use crate::Position;

/// Some squares, such as the legal moves. They come from the top left, a row at a time.
///
/// ```
/// let mut moves = outflank::fast::Board::default().moves();
/// assert!(moves.contains((3, 5)) && !moves.is_empty());
/// assert_eq!((moves.len(), moves.nth(1)), (4, Some((3, 5))));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Squares(pub(super) u64);

impl Squares {
    /// Is the position one of those that are left?
    #[inline]
    pub fn contains(&self, position: Position) -> bool {
        square(position).is_some_and(|square| self.0 >> square & 1 == 1)
    }

    /// Are none left?
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// The set as a number. The top left square is bit 0, and the one to its right is bit 1.
    #[inline]
    pub fn bits(&self) -> u64 {
        self.0
    }
}

impl Iterator for Squares {
    type Item = Position;

    #[inline]
    fn next(&mut self) -> Option<Position> {
        let lowest = (self.0 != 0).then(|| position(self.0.trailing_zeros()));
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }

    #[inline]
    fn count(self) -> usize {
        self.len()
    }

    /// A random game asks for a random `n`, and the processor cannot foresee where a loop of `n`
    /// steps ends. So this counts the squares of all eight rows at once, to find the one it is in.
    #[inline]
    fn nth(&mut self, n: usize) -> Option<Position> {
        const EACH_ROW: u64 = 0x0101_0101_0101_0101;
        let pairs = self.0 - (self.0 >> 1 & (0x55 * EACH_ROW));
        let fours = (pairs & (0x33 * EACH_ROW)) + (pairs >> 2 & (0x33 * EACH_ROW));
        let rows = (fours + (fours >> 4)) & (0x0F * EACH_ROW);
        // Each byte counts the squares in its row and the rows above.
        let totals = rows.wrapping_mul(EACH_ROW);
        if n >= (totals >> 56) as usize {
            self.0 = 0;
            return None;
        }
        // A byte keeps its top bit if its total is over `n`.
        let is_past =
            ((totals | (0x80 * EACH_ROW)) - (n as u64 + 1) * EACH_ROW) & (0x80 * EACH_ROW);
        let start = is_past.trailing_zeros() - 7;
        let in_row = n - usize::from((totals << 8 >> start) as u8);
        let square =
            start + u32::from(NTH_IN_ROW[usize::from((self.0 >> start) as u8)][in_row % 8]);
        self.0 &= u64::MAX << square << 1;
        Some(position(square))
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

impl ExactSizeIterator for Squares {}

impl FusedIterator for Squares {}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.clone()).finish()
    }
}
