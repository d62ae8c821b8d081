//! Searches for the edit that makes one function right.

use anyhow::Result;

use super::asking::Variation;
use super::cases::{Cases, spread};
use super::solution::{Assembly, Solution};
use crate::call::Function;
use crate::grade::examine::mend::{Budget, LONGEST_TEXT, Tester, search, typos};
use crate::grade::source::{Definition, Edit};
use crate::testing::StandIns;
use crate::testing::reply::{Failure, Reply};
use crate::testing::trial::Trial;

const BUDGET: Budget = Budget { candidates: 2500, proofs: 4, first_batch: 60 };

/// A function's trial, with right functions standing in for those `faulty` ones that it calls.
pub fn trial_alone<'c>(
    solution: &Solution,
    function: Function,
    faulty: &[Function],
    cases: &'c Cases,
) -> Result<Trial<'c>> {
    let callees = solution.callees(function).into_iter().filter(|callee| faulty.contains(callee));
    solution.trial(function, cases, StandIns::of(callees))
}

/// The first of its failures that a compiler would have found.
pub fn type_error<'t>(trial: &'t Trial) -> Option<&'t Failure> {
    trial.wrong().find_map(|(_, reply)| match reply {
        Reply::Failed(failure @ (Failure::IllTyped(_) | Failure::Mistyped(_))) => Some(failure),
        _ => None,
    })
}

/// The likeliest edit that makes the function right. `standing` says of each of the six whether it is
/// known to be right, and those that are must stay so.
pub fn find(
    solution: &Solution,
    function: Function,
    trial: &Trial,
    standing: &[Option<bool>; 6],
    cases: &Cases,
) -> Result<Option<Edit>> {
    let (outline, text) = (&solution.outline, solution.outline.text);
    let Some(facts) = solution.facts().filter(|_| text.len() <= LONGEST_TEXT) else {
        return Ok(None);
    };
    let that_are = |is_right| {
        Function::ALL.into_iter().filter(move |&one| standing[one as usize] == Some(is_right))
    };
    let replaced = Vec::from_iter(
        trial.stand_ins.functions.iter().filter_map(|&one| solution.definition(one)),
    );
    let cleared = Vec::from_iter(that_are(true).flat_map(|one| solution.reached_by(one)));
    let others = that_are(false).filter(|&other| other != function);
    let shared = Vec::from_iter(others.flat_map(|other| solution.helpers_of(other)));
    // A slip in a helper that other failing functions use would explain the most.
    let cost = |one: &Definition| match (cleared.contains(&one), shared.contains(&one)) {
        (true, _) => 6,
        (_, true) => 0,
        _ => 2,
    };

    let (own, mut edits) = (Vec::from_iter(solution.definition(function)), Vec::new());
    for definition in
        outline.reached_from(&own, &replaced).into_iter().filter(|one| !replaced.contains(one))
    {
        let code = facts.vocabulary.tokens(outline, definition.tokens.clone());
        let mut found = (facts.vocabulary.logic)(code, &outline.tokens);
        if type_error(trial).is_some() {
            found.extend(typos::spellings(code, &outline.tokens));
            found.extend(typos::punctuation(code));
        }
        edits.extend(found.into_iter().map(|edit| edit.dearer(cost(definition))));
    }
    let kept = outline.needed_by(own.iter().map(|definition| definition.statement));
    let assembly = solution.assembly(&kept, &trial.stand_ins);
    let right = that_are(true).collect();
    search(
        edits,
        BUDGET.for_text(text),
        &mut LogicTester { solution, function, trial, right, assembly, cases },
    )
}

struct LogicTester<'a> {
    solution: &'a Solution<'a>,
    function: Function,
    trial: &'a Trial<'a>,
    /// The functions that must stay right.
    right: Vec<Function>,
    /// Makes a program of only what the function needs.
    assembly: Assembly,
    cases: &'a Cases,
}

impl LogicTester<'_> {
    /// The edits that get `count` of the failing cases right, and as many of the others.
    fn survivors<'e>(&self, edits: &[&'e Edit], count: usize) -> Result<Vec<&'e Edit>> {
        let (right, wrong): (Vec<_>, Vec<_>) =
            self.trial.outcomes().partition(|outcome| outcome.is_right());
        let mut sample = spread(wrong.into_iter().map(|outcome| outcome.case), count);
        sample.extend(spread(right.into_iter().map(|outcome| outcome.case), count));
        let (text, caller) = (self.solution.outline.text, self.solution.caller(self.function));
        let variation = |edit: &&Edit| Variation {
            text: self.assembly.apply(text, Some(edit)),
            caller: caller.clone(),
            cases: &sample,
        };
        let variations = Vec::from_iter(edits.iter().map(variation));
        let results = self.solution.try_out(&self.assembly.apply(text, None), &variations)?;
        let is_right = |n: &usize| {
            results[*n]
                .as_ref()
                .is_some_and(|replies| variations[*n].right_among(replies) == sample.len())
        };
        Ok((0..edits.len()).filter(is_right).map(|n| edits[n]).collect())
    }
}

impl Tester for LogicTester<'_> {
    fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Vec<&'e Edit>> {
        let mut left = edits.to_vec();
        for count in [4, 20, 150] {
            left = self.survivors(&left, count)?;
        }
        Ok(left)
    }

    fn prove(&mut self, edit: &Edit) -> Result<bool> {
        let text = edit.apply(self.solution.outline.text);
        let edited = self.solution.profile.of(&text);
        let statement = edited.outline.statement_at(edit.start());
        let is_affected = |&other: &Function| {
            edited.reached_by(other).iter().any(|one| Some(one.statement) == statement)
        };
        let functions =
            [self.function].into_iter().chain(self.right.iter().copied().filter(is_affected));
        edited.is_right(&Vec::from_iter(functions), &self.trial.stand_ins, self.cases)
    }
}
