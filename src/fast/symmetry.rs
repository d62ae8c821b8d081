//! The eight ways to turn or mirror a board.

use super::bitboard::transposed;
use crate::Position;

/// A way to turn or mirror the board. The rules are the same after each.
///
/// ```
/// use outflank::fast::Symmetry;
///
/// let top_left = (1, 8);
/// assert_eq!(Symmetry::TurnRight.apply(top_left), (8, 8));
/// assert_eq!(Symmetry::TurnRight.inverse().apply((8, 8)), top_left);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Leaves it as it is.
    Identity,
    /// A quarter turn, clockwise.
    TurnRight,
    /// Half a turn.
    HalfTurn,
    /// A quarter turn, anticlockwise.
    TurnLeft,
    /// Swaps left and right.
    MirrorLeftRight,
    /// Swaps top and bottom.
    MirrorTopBottom,
    /// Mirrors it in the diagonal from the lower left to the upper right, a8 to h1.
    MirrorRisingDiagonal,
    /// Mirrors it in the diagonal from the upper left to the lower right, a1 to h8.
    MirrorFallingDiagonal,
}

use Symmetry::*;

impl Symmetry {
    /// All eight, with `Identity` first.
    pub const ALL: [Symmetry; 8] = [
        Identity,
        TurnRight,
        HalfTurn,
        TurnLeft,
        MirrorLeftRight,
        MirrorTopBottom,
        MirrorRisingDiagonal,
        MirrorFallingDiagonal,
    ];

    /// Where a position goes. One that is off the board stays off it.
    pub fn apply(self, (x, y): Position) -> Position {
        let opposite = |n: i32| 9_i32.wrapping_sub(n);
        match self {
            Identity => (x, y),
            TurnRight => (y, opposite(x)),
            HalfTurn => (opposite(x), opposite(y)),
            TurnLeft => (opposite(y), x),
            MirrorLeftRight => (opposite(x), y),
            MirrorTopBottom => (x, opposite(y)),
            MirrorRisingDiagonal => (y, x),
            MirrorFallingDiagonal => (opposite(y), opposite(x)),
        }
    }

    /// The one that undoes it.
    #[must_use]
    pub fn inverse(self) -> Symmetry {
        match self {
            TurnRight => TurnLeft,
            TurnLeft => TurnRight,
            _ => self,
        }
    }

    /// The same as `apply`, for a whole set of squares. Each row is a byte.
    #[inline]
    pub(super) fn apply_to_bits(self, set: u64) -> u64 {
        match self {
            Identity => set,
            TurnRight => transposed(set.swap_bytes()),
            HalfTurn => set.reverse_bits(),
            TurnLeft => transposed(set).swap_bytes(),
            MirrorLeftRight => set.reverse_bits().swap_bytes(),
            MirrorTopBottom => set.swap_bytes(),
            MirrorRisingDiagonal => transposed(set).reverse_bits(),
            MirrorFallingDiagonal => transposed(set),
        }
    }
}
