//! Tries edits, the likeliest first, until one is proved. What the others do shows where the fault is.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;

use crate::grade::findings::{Lead, Split};
use crate::grade::source::{Edit, EditKind};

/// A longer text is not searched at all.
pub const LONGEST_TEXT: usize = 100_000;
/// Code that does less than this to tell the failing cases from the others shows nothing.
const TELLING: f64 = 0.3;

/// Edits, each with the failing cases that it puts right and the passing ones that it spoils.
pub type Screened<'e> = Vec<(&'e Edit, Split)>;

/// Runs edited programs.
pub trait Tester {
    /// The edits that help in a quick test, in order. Many are tried in one process.
    fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Screened<'e>>;

    /// The slow and thorough test of one edit.
    fn prove(&mut self, edit: &Edit) -> Result<bool>;

    /// Screens these edits again after a proof has failed, if the quick test has learnt from that.
    fn screen_again<'e>(&mut self, screened: Screened<'e>) -> Result<Screened<'e>> {
        Ok(screened)
    }

    /// Some stretches of the text, each with the failing cases and the passing ones that run it.
    fn reach(&mut self) -> Result<Vec<(Range<usize>, Split)>> {
        Ok(Vec::new())
    }

    /// May the code at this byte be blamed, without a mend to prove it?
    fn suspects(&self, _byte: usize) -> bool {
        true
    }
}

/// What a search may spend. It is never a time, so a file gets the same mend on any machine.
#[derive(Clone, Copy)]
pub struct Budget {
    pub candidates: usize,
    pub proofs: usize,
    /// Most mends are among the first few edits, so batches start this small, and then double.
    pub first_batch: usize,
}

impl Budget {
    /// Each edit of a long text takes longer to try, so it gets fewer.
    pub fn for_text(self, text: &str) -> Budget {
        const USUAL_LENGTH: usize = 6_000;
        Budget { candidates: self.candidates * USUAL_LENGTH / text.len().max(USUAL_LENGTH), ..self }
    }
}

#[derive(Default)]
pub struct Found {
    pub mend: Option<Edit>,
    /// If there is no mend, the bytes at which the fault seems to be, the likeliest first.
    pub leads: Vec<(usize, Lead)>,
}

/// What has been learnt of where the fault is.
#[derive(Default)]
struct Signs {
    /// The edits that helped, and were no mend.
    helps: Vec<(usize, Split)>,
    reach: Vec<(Range<usize>, Split)>,
}

pub fn search(
    text: &str,
    mut left: Vec<Edit>,
    mut budget: Budget,
    tester: &mut dyn Tester,
) -> Result<Found> {
    left.sort_by_key(|edit| edit.cost);
    let mut seen = HashSet::new();
    left.retain(|edit| edit.changes_something(text) && seen.insert(edit.changes.clone()));
    let (mut signs, mut size) = (Signs::default(), budget.first_batch);
    while !left.is_empty() && budget.candidates > 0 && budget.proofs > 0 {
        let batch = Vec::from_iter(left.drain(..size.min(left.len()).min(budget.candidates)));
        budget.candidates -= batch.len();
        let mut helpful = tester.screen(&Vec::from_iter(&batch))?;
        while let Some(n) = helpful.iter().position(|(_, split)| split.is_clean())
            && budget.proofs > 0
        {
            budget.proofs -= 1;
            let (edit, split) = helpful.remove(n);
            let clean =
                helpful.iter().filter(|(_, split)| split.is_clean()).map(|&(other, _)| other);
            match without_trick(edit, clean.chain(&left), tester)? {
                None => signs.helps.push((edit.start(), split)),
                Some(mend) if tester.prove(&mend)? => {
                    return Ok(Found { mend: Some(mend), leads: Vec::new() });
                }
                Some(_) => {
                    signs.helps.push((edit.start(), split));
                    helpful = tester.screen_again(helpful)?;
                }
            }
        }
        signs.helps.extend(helpful.into_iter().map(|(edit, split)| (edit.start(), split)));
        if size == budget.first_batch {
            signs.reach = tester.reach()?;
        }
        let lines = signs.lines_that_helped(text);
        left.sort_by_cached_key(|edit| signs.cost(edit, &lines));
        size *= 2;
    }
    signs.helps.retain(|&(at, _)| tester.suspects(at));
    Ok(Found { mend: None, leads: signs.leads() })
}

/// What a teacher would write for an edit that passes the quick test. `None` if it is a trick.
///
/// If the code that it changes can be left out as well, the edit only switches that off, and to leave it
/// out is the mend. If nonsense does as well as its new value, it works by accident, as when it sends
/// a walk off the board.
fn without_trick<'e>(
    edit: &Edit,
    others: impl Iterator<Item = &'e Edit>,
    tester: &mut dyn Tester,
) -> Result<Option<Edit>> {
    let (EditKind::Logic | EditKind::Value, [(bytes, _), ..]) = (edit.kind, &edit.changes[..])
    else {
        return Ok(Some(edit.clone()));
    };
    let covers = |other: &&Edit| {
        let outer = &other.changes[0].0;
        other.kind == EditKind::Plain && outer.start <= bytes.start && bytes.end <= outer.end
    };
    let mut rivals = Vec::from_iter(others.filter(covers).take(2).cloned());
    if edit.kind == EditKind::Value {
        rivals.extend(["99", "(0 - 99)"].map(|nonsense| Edit::new(bytes.clone(), nonsense, 0)));
    }
    let results = tester.screen(&Vec::from_iter(&rivals))?;
    Ok(match results.into_iter().find(|(_, split)| split.is_clean()) {
        Some((rival, _)) => (rival.kind == EditKind::Plain).then(|| rival.clone()),
        None => Some(edit.clone()),
    })
}

impl Signs {
    fn lines_that_helped(&self, text: &str) -> Vec<Range<usize>> {
        let line = |&(at, _): &(usize, Split)| {
            let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
            start..text[at..].find('\n').map_or(text.len(), |length| at + length) + 1
        };
        self.helps.iter().filter(|(_, split)| split.strength() >= TELLING).map(line).collect()
    }

    /// An edit is likelier on a line where another helped, and in code that mostly failing cases run.
    fn cost(&self, edit: &Edit, lines_that_helped: &[Range<usize>]) -> i32 {
        let holding = self.reach.iter().filter(|(bytes, _)| bytes.contains(&edit.start()));
        let by_reach = match holding.min_by_key(|(bytes, _)| bytes.len()) {
            Some((_, split)) if split.failing.0 == 0 => 6,
            Some((_, split)) => -(4.0 * split.strength().max(0.0)) as i32,
            None => 0,
        };
        let has_helped = lines_that_helped.iter().any(|line| line.contains(&edit.start()));
        edit.cost as i32 + by_reach - 2 * i32::from(has_helped)
    }

    /// The edit that helped most, and the smallest stretch that best tells failing cases from others.
    fn leads(&self) -> Vec<(usize, Lead)> {
        let by_strength = |a: &Split, b: &Split| b.strength().total_cmp(&a.strength());
        let helps = self.helps.iter().min_by(|a, b| by_strength(&a.1, &b.1));
        let runs = self
            .reach
            .iter()
            .filter(|(_, split)| split.passing.1 > 0)
            .min_by(|(a, one), (b, other)| by_strength(one, other).then(a.len().cmp(&b.len())));
        let helps = helps.map(|&(at, split)| (at, Lead::EditHelps(split), split));
        let runs = runs.map(|(bytes, split)| (bytes.start, Lead::FailingCasesRun(*split), *split));
        let telling = helps.into_iter().chain(runs).filter(|lead| lead.2.strength() >= TELLING);
        telling.map(|(at, lead, _)| (at, lead)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "abcd\nefgh\nijkl\nmnop\n";

    /// Stands in for a compiler. An edit is known by what it writes.
    #[derive(Default)]
    struct StandIn {
        splits: Vec<(&'static str, Split)>,
        right: Vec<&'static str>,
        reach: Vec<(Range<usize>, Split)>,
        screened: Vec<String>,
        proofs: usize,
    }

    impl Tester for StandIn {
        fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Screened<'e>> {
            let written = String::from_iter(edits.iter().map(|edit| edit.changes[0].1.as_str()));
            self.screened.extend((!written.is_empty()).then_some(written));
            let split = |edit: &&'e Edit| {
                let known = self.splits.iter().find(|(new, _)| *new == edit.changes[0].1)?;
                Some((*edit, known.1))
            };
            Ok(edits.iter().filter_map(split).collect())
        }

        fn prove(&mut self, edit: &Edit) -> Result<bool> {
            self.proofs += 1;
            Ok(self.right.contains(&edit.changes[0].1.as_str()))
        }

        fn reach(&mut self) -> Result<Vec<(Range<usize>, Split)>> {
            Ok(self.reach.clone())
        }
    }

    /// An edit of each letter to its capital, each listed twice. The earlier, the likelier.
    fn capitals() -> Vec<Edit> {
        let letters = TEXT.char_indices().filter(|(_, c)| c.is_alphabetic());
        let edit =
            |(at, c): (usize, char)| Edit::new(at..at + 1, c.to_ascii_uppercase(), at as u32 / 5);
        letters.clone().chain(letters).map(edit).collect()
    }

    fn found(edits: Vec<Edit>, tester: &mut StandIn) -> (Option<String>, Vec<(usize, Lead)>) {
        let budget = Budget { candidates: 10, proofs: 3, first_batch: 2 };
        let found = search(TEXT, edits, budget, tester).unwrap();
        (found.mend.map(|edit| edit.changes[0].1.clone()), found.leads)
    }

    fn clean(edits: &[&'static str]) -> Vec<(&'static str, Split)> {
        edits.iter().map(|&edit| (edit, Split::CLEAN)).collect()
    }

    #[test]
    fn the_likeliest_edit_that_is_proved_is_the_mend() {
        let (splits, right) = (clean(&["B", "D", "H"]), vec!["C", "D", "H"]);
        let mend = found(capitals(), &mut StandIn { splits, right, ..StandIn::default() }).0;
        assert_eq!(mend.as_deref(), Some("D"));
    }

    #[test]
    fn each_edit_is_screened_once_in_growing_batches_until_the_budget_is_spent() {
        let mut tester = StandIn { splits: clean(&["K"]), right: vec!["K"], ..StandIn::default() };
        assert_eq!(found(capitals(), &mut tester), (None, Vec::new()));
        assert_eq!(tester.screened, ["AB", "CDEF", "GHIJ"]);
    }

    #[test]
    fn it_gives_up_after_its_last_proof() {
        let splits = clean(&["A", "B", "C", "D"]);
        let mut tester = StandIn { splits, right: vec!["D"], ..StandIn::default() };
        assert_eq!((found(capitals(), &mut tester).0, tester.proofs), (None, 3));
    }

    #[test]
    fn code_that_only_failing_cases_run_is_searched_next_and_pointed_at() {
        let only_failing = Split { failing: (4, 4), passing: (0, 9) };
        let never = Split { failing: (0, 4), passing: (9, 9) };
        let mut tester =
            StandIn { reach: vec![(0..5, never), (15..20, only_failing)], ..StandIn::default() };
        assert_eq!(found(capitals(), &mut tester).1, [(15, Lead::FailingCasesRun(only_failing))]);
        assert_eq!(tester.screened, ["AB", "MNOP", "EFGH"]);
    }

    #[test]
    fn the_edit_that_helps_most_is_a_lead_unless_it_spoils_as_much() {
        let split = |mended, spoilt| Split { failing: (mended, 10), passing: (spoilt, 10) };
        let leads = |splits| found(capitals(), &mut StandIn { splits, ..StandIn::default() }).1;
        assert_eq!(
            leads(vec![("A", split(10, 6)), ("F", split(7, 0))]),
            [(6, Lead::EditHelps(split(7, 0)))]
        );
        assert_eq!(leads(vec![("A", split(10, 9))]), []);
    }

    #[test]
    fn a_value_that_nonsense_could_replace_is_a_trick_and_gives_only_the_line() {
        let edits = vec![Edit { kind: EditKind::Value, ..Edit::new(6..7, "-f", 0) }];
        let mut tester =
            StandIn { splits: clean(&["-f", "99"]), right: vec!["-f"], ..StandIn::default() };
        assert_eq!(found(edits, &mut tester), (None, vec![(6, Lead::EditHelps(Split::CLEAN))]));
    }

    #[test]
    fn an_edit_that_only_switches_code_off_gives_way_to_leaving_it_out() {
        let edits = vec![Edit::new(6..7, "F", 0), Edit::new(5..9, "0", 9).plain()];
        let mut tester =
            StandIn { splits: clean(&["F", "0"]), right: vec!["F", "0"], ..StandIn::default() };
        assert_eq!(found(edits, &mut tester).0.as_deref(), Some("0"));
    }
}
