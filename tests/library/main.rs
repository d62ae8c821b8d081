//! The pure library, through its public API.

mod boards;
mod game;
mod laws;
mod records;
mod reversi;
mod rules;
mod script;
#[path = "../support/snapshot.rs"]
mod snapshot;
