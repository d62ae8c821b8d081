//! Finds out by experiment which functions go wrong through one slip in a helper.
//!
//! A function that calls a faulty one of the six is excused by the judge itself. A helper has no right
//! version to stand in for it, unless it is mended or does the job of one of the six. Failing both,
//! `move` is compared with `flanks`.

use std::cmp::Reverse;

use anyhow::Result;

use super::cases::Cases;
use super::echo::move_echoes_flanks;
use super::exam::{Exam, bases, judged};
use super::probe::{best, fits};
use super::solution::{Basis, Profile};
use crate::call::Function;
use crate::grade::examine::draft::Draft;
use crate::grade::findings::{Breach, Finding, Lead, Pointer, SlipEffect, Status, TracedSlip};
use crate::grade::source::{Definition, with_lines_of};
use crate::testing::StandIns;
use crate::testing::requirements::{Broken, How, Requirement};
use crate::testing::trial::Trial;

/// How many helpers a right function is tried in the place of.
const MOST_SUSPECTS: usize = 4;

/// The work with only the slips in its helpers put right, and how its functions do then. Right code of
/// ours may be in it, so only what these findings breach is used, and no answer is ever shown.
pub struct Experiment<'a> {
    text: String,
    profile: Profile<'a>,
    findings: Vec<Finding>,
    /// The trials of the student's own code, and what each depended on.
    trials: [Trial<'a>; 6],
    bases: [Basis; 6],
    cases: &'a Cases,
    /// How many slips have been traced.
    count: usize,
}

impl<'a> Experiment<'a> {
    pub fn new(exam: &Exam<'a>, findings: &[Finding]) -> Experiment<'a> {
        let (text, profile) = (exam.draft.text.clone(), exam.profile.clone());
        let (trials, bases) = (exam.trials.clone(), bases(&exam.solution()));
        Experiment {
            text,
            profile,
            findings: findings.to_vec(),
            trials,
            bases,
            cases: exam.cases,
            count: 0,
        }
    }

    /// The slip that a mend in the function's own code has put right.
    pub fn with_right(&mut self, function: Function) -> TracedSlip {
        let with = self.findings[function as usize].breaches();
        self.slip(vec![SlipEffect { check: function.into(), with, without: Vec::new() }])
    }

    /// Takes over the mend of a helper, which turns `before` into `after`, and gives its slip.
    pub fn with_mend(&mut self, before: &str, after: &str) -> Result<TracedSlip> {
        self.text = with_lines_of(&self.text, before, after);
        self.measure()
    }

    /// Judges the work again, now that one more slip is out of it. If a function is then worse, it was
    /// no slip, and has no effects.
    fn measure(&mut self) -> Result<TracedSlip> {
        let solution = self.profile.of(&self.text);
        let (mut trials, bases) = (self.trials.clone(), bases(&solution));
        for (function, trial) in Function::ALL.into_iter().zip(&mut trials) {
            let uses = |(name, ..): &(String, _, _)| {
                solution.reached_by(function).iter().any(|one| one.name == name)
            };
            if bases[function as usize] != self.bases[function as usize]
                || self.profile.right_helper.iter().any(uses)
            {
                trial.replies.clear();
            }
        }
        let findings = judged(&solution, &mut trials)?;
        let mut pairs = self.findings.iter().zip(&findings);
        if pairs.any(|(old, new)| new.usual_cost() > old.usual_cost()) {
            return Ok(self.slip(Vec::new()));
        }
        let slip = TracedSlip::between(self.next_id(), &self.findings, &findings);
        self.findings = findings;
        Ok(slip)
    }

    fn slip(&mut self, effects: Vec<SlipEffect>) -> TracedSlip {
        TracedSlip { id: self.next_id(), is_one_token: false, effects }
    }

    fn next_id(&mut self) -> String {
        self.count += 1;
        format!("slip {}", self.count)
    }

    /// The slip that `flanks` and `move` share, if both are `unmended` and go wrong on the same runs.
    pub fn with_one_walk(&mut self, unmended: &[Function]) -> Result<Option<TracedSlip>> {
        let both = [Function::Flanks, Function::Move];
        let [of_flanks, of_move] = both.map(|function| &self.findings[function as usize]);
        let solution = self.profile.of(&self.text);
        let [its_helpers, moves_helpers] = both.map(|function| solution.helpers_of(function));
        // A `flanks` that finds nothing agrees with any `move` that flips nothing.
        let is_telling =
            !of_flanks.earns_nothing() || its_helpers.iter().any(|one| moves_helpers.contains(one));
        let is_open = |function: Function| {
            unmended.contains(&function)
                && solution.absent(function).is_none()
                && self.findings[function as usize].status() == Status::Failed
        };
        // If `move` calls `flanks`, a right `flanks` has stood in already.
        let is_apart = !solution.callees(Function::Move).contains(&Function::Flanks);
        if !(both.into_iter().all(is_open) && is_telling && is_apart) || of_move.earns_nothing() {
            return Ok(None);
        }
        let earlier = unmended.iter().copied().filter(|&function| function < Function::Flanks);
        let stand_ins = StandIns::of(earlier.filter(|_| solution.facts().is_some()));
        if !move_echoes_flanks(&solution, self.cases.own().cases(Function::Move), &stand_ins)? {
            return Ok(None);
        }
        let is_moves_own = |breach: &Breach| {
            matches!(
                breach,
                Breach::Answers(
                    Broken { requirement: Requirement::Turn | Requirement::NewPiece, .. }
                        | Broken { how: How::Doubles, .. }
                )
            )
        };
        let effect = |finding: &Finding| SlipEffect {
            check: finding.check,
            with: finding.breaches(),
            without: finding.breaches().into_iter().filter(is_moves_own).collect(),
        };
        let effects = vec![effect(of_flanks), effect(of_move)];
        Ok(Some(self.slip(effects)))
    }

    /// Whether the function has been seen to pass, with a right helper in the place of a faulty one.
    pub fn has_excused(&self, function: Function) -> bool {
        self.profile.right_helper.is_some()
            && self.findings[function as usize].status() == Status::Passed
    }

    /// Tries a right function in the place of each helper that `first` shares with other `unmended`
    /// functions, if it has the type of one of the first four. Only one that is then seen to be at fault is named.
    pub fn with_right_helper(
        &mut self,
        first: Function,
        unmended: &[Function],
        draft: &mut Draft,
    ) -> Result<()> {
        if self.profile.right_helper.is_some() {
            return Ok(());
        }
        let (text, profile) = (self.text.clone(), self.profile.clone());
        let solution = profile.of(&text);
        let helpers =
            Vec::from_iter(unmended.iter().map(|&function| solution.helpers_of(function)));
        let users_of = |helper: &Definition| {
            let users = unmended.iter().zip(&helpers).filter(|(_, own)| own.contains(&helper));
            Vec::from_iter(users.map(|(&function, _)| function))
        };
        let passing = Function::ALL
            .into_iter()
            .filter(|&one| self.findings[one as usize].status() == Status::Passed);
        let cleared = Vec::from_iter(passing.flat_map(|function| solution.reached_by(function)));
        let mut suspects = solution.helpers_of(first);
        suspects.retain(|helper| users_of(helper).len() > 1 && !cleared.contains(helper));
        suspects.sort_by_cached_key(|helper| (Reverse(users_of(helper).len()), helper.at));

        let is_callable = |helper: &&&Definition| {
            helper.is_function() && solution.outline.named(helper.name) == Some(helper)
        };
        for &helper in suspects.iter().take(MOST_SUSPECTS).filter(is_callable) {
            for function in
                Function::ALL.into_iter().rev().filter(|&function| function < Function::Move)
            {
                let Some(fit) = best(fits(&solution, helper, function, Vec::new(), self.cases)?)
                else {
                    continue;
                };
                self.profile.right_helper = Some((helper.name.to_owned(), function, fit.shape));
                let slip = self.measure()?;
                if !slip.effects.is_empty() {
                    draft.traced_slips.push(slip);
                    let (name, users) = (helper.name.to_owned(), users_of(helper));
                    let lead = Lead::Helper { name, users: users.clone() };
                    let pointer = Pointer::Lead(draft.joined.place(helper.line), lead);
                    users.into_iter().for_each(|user| draft.point(user, pointer.clone()));
                    return Ok(());
                }
                self.profile.right_helper = None;
            }
        }
        Ok(())
    }
}
