//! The third stage: what people decided, folded into one value for each student. It is pure.
//!
//! All that a person does is an `action`. The desk's come from `edits`, with their `follow_up`, and are
//! kept in the journal. The sheet's are read from its `rows`. `standing` drops each change that another
//! replaces or undoes, and `fold` turns the rest into what was `decided`.
//!
//! A mark records what its giver was looking at. If that is no longer so, or if two people disagree,
//! the fold gives a conflict and never a guess.

mod action;
mod cells;
mod decided;
pub mod edits;
mod fold;
mod follow_up;
#[cfg(test)]
mod laws;
pub mod older;
pub mod rows;
mod shown;
mod standing;

pub use action::{Action, SaidLate, Topic, VERSION, Value};
pub use cells::wanted_headings;
pub use decided::{Cause, Comment, Conflict, Override, Review, Side, Trouble, Wanted};
pub use fold::{fold, made_by, notices};
pub use follow_up::Seen;
pub use shown::{Shown, maxima};
pub use standing::{Said, Standing, agreed, latest};
