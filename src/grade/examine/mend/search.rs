//! Tries edits, the likeliest first, until one is proved.

use std::collections::HashSet;

use anyhow::Result;

use crate::grade::source::Edit;

/// Runs edited programs.
pub trait Tester {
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
    /// Most mends are among the first few edits, so batches start this small, and double twice.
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

pub fn search(
    mut edits: Vec<Edit>,
    mut budget: Budget,
    tester: &mut dyn Tester,
) -> Result<Option<Edit>> {
    edits.sort_by_key(|edit| edit.cost);
    let mut seen = HashSet::new();
    let distinct = edits.iter().filter(|edit| seen.insert(&edit.changes));
    let candidates = Vec::from_iter(distinct.take(budget.candidates));

    let (mut left, mut size) = (&candidates[..], budget.first_batch);
    while !left.is_empty() && budget.proofs > 0 {
        let (batch, rest) = left.split_at(size.min(left.len()));
        for edit in tester.screen(batch)?.into_iter().take(budget.proofs) {
            budget.proofs -= 1;
            if tester.prove(edit)? {
                return Ok(Some(edit.clone()));
            }
        }
        (left, size) = (rest, (2 * size).min(4 * budget.first_batch));
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stands in for a compiler. An edit is known by the place where it starts.
    #[derive(Default)]
    struct StandIn {
        promising: Vec<usize>,
        right: Vec<usize>,
        screened: Vec<Vec<usize>>,
        proofs: usize,
    }

    impl Tester for StandIn {
        fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Vec<&'e Edit>> {
            self.screened.push(edits.iter().map(|edit| edit.start()).collect());
            Ok(edits.iter().copied().filter(|one| self.promising.contains(&one.start())).collect())
        }

        fn prove(&mut self, edit: &Edit) -> Result<bool> {
            self.proofs += 1;
            Ok(self.right.contains(&edit.start()))
        }
    }

    /// Searches among edits at 0 to 19, each listed twice. The later the place, the likelier.
    fn found(tester: &mut StandIn) -> Option<usize> {
        let edits = (0..40).map(|n| Edit::insert(n / 2, "x", 20 - n as u32 / 2)).collect();
        let budget = Budget { candidates: 10, proofs: 3, first_batch: 2 };
        search(edits, budget, tester).unwrap().map(|edit| edit.start())
    }

    #[test]
    fn the_likeliest_edit_that_is_proved_is_the_mend() {
        let (promising, right) = (vec![12, 16, 18], vec![12, 16, 17]);
        assert_eq!(found(&mut StandIn { promising, right, ..StandIn::default() }), Some(16));
    }

    #[test]
    fn each_edit_is_screened_once_in_growing_batches_until_the_budget_is_spent() {
        let mut tester = StandIn { promising: vec![9], right: vec![9], ..StandIn::default() };
        assert_eq!(found(&mut tester), None);
        assert_eq!(tester.screened, [&[19, 18][..], &[17, 16, 15, 14], &[13, 12, 11, 10]]);
    }

    #[test]
    fn it_gives_up_after_its_last_proof() {
        let promising = (0..20).collect();
        let mut tester = StandIn { promising, right: vec![16], ..StandIn::default() };
        assert_eq!((found(&mut tester), tester.proofs, tester.screened.len()), (None, 3, 2));
    }
}
