//! What the `--out` folder keeps from one run to the next: who it knows, a person's review, and the findings.
//! The pages and tables there are written by `report::folder`.
//!
//! A person's marks are in the rows of a sheet and in the desk's `journal`, under keys. The `ledger`
//! says who had each key, `matching` finds them in today's class, and `reviews` gives them their rows.

mod attendance;
mod by_hand;
mod cache;
mod cells;
mod folder;
pub mod journal;
pub mod last_run;
mod ledger;
pub mod locks;
mod matching;
pub mod merging;
pub mod results;
mod reviews;
mod wrong_folder;

#[cfg(test)]
pub use by_hand::spelt;
pub use folder::{Out, Store};
