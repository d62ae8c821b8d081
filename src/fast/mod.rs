//! The same rules on a bitboard, for programs that play millions of moves.
//!
//! Use [`State`](crate::State) to read beside the handout, and [`Board`] for speed. Each turns into
//! the other, and both use the handout's coordinates.
//!
//! ```
//! use outflank::fast::Board;
//! use outflank::{State, init, r#move};
//!
//! let start = Board::from(&init());
//! assert_eq!(start.moves().len(), 4);
//! assert_eq!(start.play((1, 1)), None);
//!
//! let next = start.play((3, 5)).unwrap();
//! assert_eq!(State::from(next), r#move((3, 5), &init())?);
//! # Ok::<(), outflank::MoveError>(())
//! ```

/// Evaluates `$work` with the fastest kernel that this processor has. It may `return` the value,
/// so it must be the last expression of a function.
macro_rules! with_kernel {
    ($kernel:ident => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        if let Some($kernel) = $crate::fast::vector::Avx2::detect() {
            return $work;
        }
        let $kernel = $crate::fast::portable::Portable;
        $work
    }};
}
pub(crate) use with_kernel;

pub(crate) mod bitboard;
mod board;
pub(crate) mod portable;
mod squares;
mod symmetry;
#[cfg(target_arch = "x86_64")]
pub(crate) mod vector;

pub use board::Board;
pub use squares::Squares;
pub use symmetry::Symmetry;
