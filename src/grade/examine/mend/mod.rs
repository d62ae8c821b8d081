//! The search for the smallest edit that mends a submission. It knows no language.
//!
//! A language cuts its source into tokens, and describes itself in a [`Vocabulary`]. [`logic`] and
//! [`typos`] then list the edits that would undo the slips that people make, and the language adds
//! its own. [`search`] tries them, the likeliest first, in the language's [`Lab`].

mod lists;
pub mod logic;
mod search;
mod tokens;
pub mod typos;

pub use crate::grade::source::Joined as Source;
pub use crate::grade::source::{Change, Edit, EditKind, NEW_LINE, on_one_line, with_lines_of};
pub use search::{Budget, LONGEST_TEXT, Lab, search};
pub use tokens::{Tokens, Vocabulary};
