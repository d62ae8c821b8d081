//! A student's player in refereed games, for the bonus and for `tournament`.
//!
//! It runs as it was handed in: nothing in it is mended, and none of our code stands in for theirs.
//! Each game gets a new process, so that one game cannot change another.

mod console;
pub mod extra_credit;
mod find;
mod function;
mod ready;
pub mod rest;
mod seat;
mod trial;

pub use find::{find_computer, find_function};
pub use ready::{Candidate, Player};
pub use trial::Trial;
