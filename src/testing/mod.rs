//! Holds any implementation of Othello to the rules, as the grader holds a student's.
//!
//! Join your own functions to a [`Candidate`], and it gives a [`Report`]: the requirements that
//! each function breaks, the smallest board on which it fails, and the name of the mistake if it is a
//! classic one.
//!
//! ```
//! use outflank::testing::Candidate;
//! use outflank::{Color, State};
//!
//! // Your own board, and the glue that makes one.
//! type Grid = [[Option<Color>; 8]; 8];
//!
//! fn grid(state: &State) -> Grid {
//!     let mut grid = Grid::default();
//!     state.pieces().for_each(|((x, y), color)| grid[x as usize - 1][y as usize - 1] = Some(color));
//!     grid
//! }
//!
//! let report = Candidate::new()
//!     .emptysquare(|(x, y), state| grid(state)[x as usize - 1][y as usize - 1].is_none())
//!     .check();
//! assert!(report.passed(), "{report}");
//! ```
//!
//! A candidate also takes what an engine has beyond those six: each [`Rule`] of a whole game.
//! A [`Key`] holds cases of your own, and [`arbitrary`] makes boards for your own properties.
//! Nothing here touches a file or a process.

// Inside, `cases` makes the calls, an `Implementation` answers them, and `judge` gives each function
// a `Verdict`. The grader and `Candidate` are two ways in.
pub mod arbitrary;
mod candidate;
pub(crate) mod cases;
pub(crate) mod code;
pub(crate) mod engine;
pub(crate) mod evidence;
pub(crate) mod feedback;
mod grid;
mod implementation;
mod joined;
mod judge;
pub(crate) mod key;
pub(crate) mod mistakes;
mod panics;
mod pattern;
pub(crate) mod printed;
pub(crate) mod rate;
pub(crate) mod reply;
mod report;
pub(crate) mod requirements;
mod shrink;
pub(crate) mod text;
pub(crate) mod trial;
pub(crate) mod verdict;

pub use candidate::Candidate;
pub use engine::{Rule, RuleReport, WrongTurn};
pub(crate) use implementation::{
    Absence, Implementation, Notation, Spelling, StandIns, usual_calls,
};
pub(crate) use judge::{callees_first, judge};
pub use key::{Key, KeyError};
pub use report::{FunctionReport, Report};
pub use requirements::{Broken, Requirement};
pub(crate) use verdict::{Verdict, When};
