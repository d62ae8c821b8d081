//! The pure library, through its public API.

mod boards;
#[cfg(feature = "testing")]
mod engines;
mod fast;
mod game;
mod laws;
mod lists;
mod records;
mod reversi;
mod rules;
mod script;
#[path = "../support/snapshot.rs"]
mod snapshot;
#[cfg(feature = "testing")]
mod testing;
