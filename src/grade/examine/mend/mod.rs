//! The search for the likeliest small edit that mends a submission, in any language.
//!
//! A language describes itself in a [`Vocabulary`]. [`logic`] and [`typos`] then list the edits that
//! would undo the slips that people make. [`search`] has a [`Tester`] try them, the likeliest first.
//! [`compiling`] is the search for a compile error's mend.

mod code;
pub mod compiling;
mod conditions;
mod error_edits;
mod lists;
pub mod logic;
pub mod phrases;
mod questions;
mod results;
mod search;
mod statements;
pub mod steps;
mod tokens;
pub mod typos;
mod values;

pub use search::{Budget, Found, LONGEST_TEXT, Screened, Tester, search};
pub use statements::traps;
pub use tokens::{Layout, Tokens, Vocabulary};

/// For the tests that feed each language random texts. `chance` picks a statement and a line.
#[cfg(test)]
pub fn try_every_edit(text: &str, vocabulary: &Vocabulary, chance: usize) {
    let outline = crate::grade::source::Outline::of(text, vocabulary.language);
    let mut edits =
        Vec::from_iter(typos::plain_characters(&outline).or((vocabulary.certain)(&outline)));
    if let Some(culprit) = outline.statements.len().checked_sub(1 + chance % 12) {
        edits.extend(error_edits::edits(&outline, vocabulary, culprit, (chance % 70, "")));
    }
    for edit in edits.iter().step_by(50) {
        drop((edit.describe(text), edit.apply(text)));
    }
}
