//! A set of squares.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use super::bitboard::{Kernel, position, square};
use crate::Position;

/// Some squares, such as the legal moves. They come from the top left, a row at a time.
///
/// `&`, `|`, `^`, `-` and `!` work as on any set. It is `Copy`, so a `for` loop leaves it whole.
/// Only a method that needs it to be `mut`, such as `next`, takes squares out.
///
/// ```
/// use outflank::fast::{Board, Squares};
///
/// let mut moves = Board::default().moves();
/// let column = Squares::from_iter((1..=8).map(|y| (3, y)));
/// assert_eq!(Vec::from_iter(moves & column), [(3, 5)]);
/// assert!(!(moves - column).contains((3, 5)));
/// assert_eq!((moves.len(), moves.nth(1)), (4, Some((3, 5))));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Squares(pub(super) u64);

impl Squares {
    /// The set that has these [`bits`](Self::bits).
    #[inline]
    pub const fn from_bits(bits: u64) -> Squares {
        Squares(bits)
    }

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
        let count = count(self.0);
        (count, Some(count))
    }

    #[inline]
    fn count(self) -> usize {
        self.len()
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Position> {
        let square = nth(self.0, n);
        self.0 &= square.map_or(0, |square| u64::MAX << square << 1);
        square.map(position)
    }
}

#[inline]
fn count(set: u64) -> usize {
    with_kernel!(kernel => kernel.run(move || set.count_ones() as usize))
}

#[inline]
fn nth(set: u64, n: usize) -> Option<u32> {
    with_kernel!(kernel => kernel.nth(set, n))
}

impl ExactSizeIterator for Squares {}

impl FusedIterator for Squares {}

/// Positions that are off the board are left out.
impl FromIterator<Position> for Squares {
    fn from_iter<I: IntoIterator<Item = Position>>(positions: I) -> Squares {
        Squares(positions.into_iter().filter_map(square).fold(0, |set, square| set | 1 << square))
    }
}

/// An operator on two sets, such as `&`, and the same with an assignment, `&=`.
macro_rules! operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Op for Squares {
            type Output = Squares;

            #[inline]
            fn $op(self, other: Squares) -> Squares {
                let ($a, $b) = (self.0, other.0);
                Squares($bits)
            }
        }

        impl $Assign for Squares {
            #[inline]
            fn $assign(&mut self, other: Squares) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl Not for Squares {
    type Output = Squares;

    #[inline]
    fn not(self) -> Squares {
        Squares(!self.0)
    }
}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
