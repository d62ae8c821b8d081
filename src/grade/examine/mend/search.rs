//! Tries edits, the likeliest first, until one is proved.

use std::collections::HashSet;

use anyhow::Result;

use super::edit::Edit;

/// Where a language's edited programs are run.
pub trait Lab {
    /// The edits that survive a quick test, in order. Many are tried in one process.
    fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Vec<&'e Edit>>;

    /// The slow and thorough test of one edit.
    fn prove(&mut self, edit: &Edit) -> Result<bool>;
}

/// What a search may spend. It is never a time, so a file gets the same mend on any machine.
#[derive(Clone, Copy)]
pub struct Budget {
    pub candidates: usize,
    pub proofs: usize,
    /// Most mends are among the first few edits, so batches start this small and then double.
    pub first_batch: usize,
}

/// A longer text is not searched at all.
pub const LONGEST_TEXT: usize = 100_000;

impl Budget {
    /// Each edit of a long text takes longer to try, so it gets fewer.
    pub fn for_text(self, text: &str) -> Budget {
        const USUAL_LENGTH: usize = 10_000;
        Budget { candidates: self.candidates * USUAL_LENGTH / text.len().max(USUAL_LENGTH), ..self }
    }
}

pub fn search(mut edits: Vec<Edit>, mut budget: Budget, lab: &mut dyn Lab) -> Result<Option<Edit>> {
    edits.sort_by_key(|edit| edit.cost);
    let mut seen = HashSet::new();
    let distinct = edits.iter().filter(|edit| seen.insert(&edit.changes));
    let candidates = Vec::from_iter(distinct.take(budget.candidates));

    let (mut left, mut size) = (&candidates[..], budget.first_batch);
    while !left.is_empty() && budget.proofs > 0 {
        let (batch, rest) = left.split_at(size.min(left.len()));
        for edit in lab.screen(batch)?.into_iter().take(budget.proofs) {
            budget.proofs -= 1;
            if lab.prove(edit)? {
                return Ok(Some(edit.clone()));
            }
        }
        (left, size) = (rest, 2 * size);
    }
    Ok(None)
}
