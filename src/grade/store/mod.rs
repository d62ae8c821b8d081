//! All that lives in the `--out` folder: who it knows, a person's review, the cache of findings,
//! and the reports.
//!
//! A person's marks are in the rows of a sheet and in the desk's `journal`, under keys. The `ledger`
//! says who had each key, `placing` finds them in today's class, and `reviews` gives them their rows.

mod belonging;
mod by_hand;
mod cache;
mod cells;
mod feedback;
mod folder;
pub mod journal;
pub mod last_run;
mod ledger;
pub mod locks;
pub mod merging;
mod placing;
pub mod reports;
mod results;
mod reviews;
mod roll;

#[cfg(test)]
pub use by_hand::spelt;
pub use folder::{Out, Store};
