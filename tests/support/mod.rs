//! What `tests/command` and `tests/thorough` share.

pub mod classmates;
pub mod kit;
pub mod pages;
pub mod players;
pub mod run;
pub mod slips;
pub mod snapshot;
pub mod solutions;
pub mod starters;
pub mod work;
