//! What the `--out` folder keeps from one run to the next. Its pages and tables are written by
//! `report::folder`.
//!
//! `resolved` is the class as the last run left it, with each student `examined`. A person's marks are
//! in the sheet `by_hand` and in the desk's `journal`, under keys that the `ledger` gives out. `folder`
//! reads those three together.

mod by_hand;
mod cache;
pub mod compared;
mod examined;
mod folder;
mod journal;
mod ledger;
pub mod locks;
pub mod merging;
mod older;
mod reading;
pub mod resolved;
pub mod results;
pub mod settings;
mod sheet_history;
mod versioned;
mod wrong_folder;

pub use cache::Cache;
pub use examined::{Document, Examined, Variant};
pub use folder::{Out, Store};
pub use reading::read_class;
