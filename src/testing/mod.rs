//! The pure judge of the six functions. It knows no language, file or process.
//!
//! [`cases`] makes the calls, an [`Implementation`] answers them, and [`judge()`] gives each function
//! a [`Verdict`], with the smallest board on which it fails.

pub mod cases;
pub mod evidence;
mod feedback;
mod implementation;
mod inherit;
mod judge;
pub mod key;
pub mod mistakes;
pub mod printed;
pub mod reply;
mod shrink;
mod trial;
mod verdict;

pub use implementation::{Implementation, Repairs};
pub use judge::judge;
pub use verdict::{Status, Verdict};
