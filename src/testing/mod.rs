//! The pure judge of the six functions. It knows no language, file or process.
//!
//! [`cases`] makes the calls, an [`Implementation`] answers them, and [`judge()`] gives each function
//! a [`Verdict`], with the smallest board on which it fails.

pub mod cases;
pub mod credit;
pub mod evidence;
mod feedback;
mod grid;
mod implementation;
mod judge;
pub mod key;
pub mod mistakes;
mod pattern;
pub mod printed;
pub mod reply;
mod shrink;
pub mod trial;
mod verdict;

pub use implementation::{Absence, Implementation, StandIns};
pub use judge::{first_fault, judge};
pub use verdict::{Status, Verdict};
