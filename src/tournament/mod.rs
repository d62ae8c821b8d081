//! A class's players against each other and against ours. It is not public API.
//!
//! [`entrants`] finds the players, [`rounds`] plays the games that [`schedule`] asks for, [`standings`]
//! adds them up, and [`report`] words them.

pub mod aliases;
pub mod entrants;
mod journal;
mod ratings;
pub mod report;
pub mod rounds;
pub mod schedule;
pub mod standings;
