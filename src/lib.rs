//! The rules of Othello as six pure functions over an immutable [`State`].
//!
//! The functions at the root mirror a Standard ML assignment, name for name: [`legalpos`],
//! [`color`], [`emptysquare`], [`flanks`], [`move`](fn.move.html) and [`show`]. A position is
//! `(x, y)`, each from 1 to 8, with `(1, 1)` at the lower left.
//!
//! ```
//! use outflank::{Color, color, flanks, init, r#move};
//!
//! let start = init();
//! assert_eq!(flanks((3, 5), &start, (1, 0)), 1);
//!
//! let next = r#move((3, 5), &start)?;
//! assert_eq!(color((4, 5), &next), Some(Color::Black));
//! assert_eq!(color((4, 5), &start), Some(Color::White)); // the old state is still there
//! # Ok::<(), outflank::MoveError>(())
//! ```
//!
//! Everything else is built on those six:
//!
//! | module | adds |
//! |---|---|
//! | [`fast`] | the same rules on a bitboard, for millions of moves a second |
//! | [`game`] | legal moves, passing, the end, the score and a history |
//! | [`call`], [`script`] | calls as values, and test cases in the handout's ML notation |
//! | [`search`] | the extra credit: minimax, alpha-beta and exact endgames |
//! | [`players`] | computer players, as functions from a state to a turn |
//! | [`reversi`] | the console game of the Perl handout, in rows and columns from 0 to 7 |
//! | [`record`], [`picture`] | game records read and written; boards as text, SVG and HTML |
//! | `testing`, a feature | holds your own Othello to these rules, and finds its smallest failing board |

mod error;
mod rules;
mod show;
mod state;

pub mod call;
mod dice;
pub mod fast;
pub mod game;
pub mod picture;
pub mod players;
#[doc(hidden)]
pub mod playground;
mod printable;
#[cfg(feature = "python")]
mod python;
pub mod record;
pub mod reversi;
pub mod script;
pub mod search;
#[cfg(feature = "serde")]
mod serialize;
// Some of its private parts are only for the grader.
#[cfg(feature = "testing")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
pub mod testing;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod contest;
#[cfg(feature = "cli")]
mod files;
#[cfg(all(test, feature = "cli"))]
mod fuzz;
#[cfg(feature = "cli")]
mod grade;
#[cfg(feature = "cli")]
mod kit;
#[cfg(feature = "cli")]
mod parallel;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod tournament;

pub use error::{BoardError, MoveError, NotAColor, StateError};
pub use rules::{color, emptysquare, flanks, legalpos, r#move};
pub use show::show;
pub use state::{Color, DIRECTIONS, Direction, Piece, Position, State, init};

#[cfg(all(doctest, feature = "testing"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/programmer/library.md")]
#[doc = include_str!("../docs/teacher/scoping.md")]
#[doc = include_str!("../docs/programmer/testing.md")]
struct Manual;
