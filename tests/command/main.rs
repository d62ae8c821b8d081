//! The built command, run as its users run it.

mod play;
mod replay;
mod run;
#[path = "../support/snapshot.rs"]
mod snapshot;
mod usage;
