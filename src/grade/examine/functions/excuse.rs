//! Finds out by experiment which functions go wrong through one slip in a helper.
//!
//! A function that calls a faulty one of the six is excused by the judge itself. A helper has no right
//! version to stand in for it, unless it is mended or does the job of one of the six.

use std::cmp::Reverse;

use anyhow::Result;

use super::cases::Cases;
use super::exam::{Exam, judged};
use super::probe::{best, fits};
use super::solution::Profile;
use crate::call::Function;
use crate::grade::examine::draft::Draft;
use crate::grade::findings::{Finding, Pointer, SharedSlip, Status};
use crate::grade::source::{Definition, with_lines_of};

/// How many helpers a right function is tried in the place of.
const MOST_SUSPECTS: usize = 4;

/// The work with only the slips in its helpers put right, and how its functions do then. Right code of
/// ours may be in it, so only the shares of these findings are used, and none is ever shown.
pub struct Experiment<'a> {
    text: String,
    profile: Profile<'a>,
    findings: Vec<Finding>,
    cases: &'a Cases,
}

impl<'a> Experiment<'a> {
    pub fn new(exam: &Exam<'a>, findings: &[Finding]) -> Experiment<'a> {
        let (text, profile) = (exam.draft.text.clone(), exam.profile.clone());
        Experiment { text, profile, findings: findings.to_vec(), cases: exam.cases }
    }

    /// Takes over the mend of a helper, which turns `before` into `after`. Gives the functions that gain.
    pub fn with_mend(
        &mut self,
        before: &str,
        after: &str,
        draft: &mut Draft,
    ) -> Result<Vec<Function>> {
        self.text = with_lines_of(&self.text, before, after);
        self.measure(draft)
    }

    /// Judges the work again, now that one more slip is out of it. Gives the functions that gain.
    fn measure(&mut self, draft: &mut Draft) -> Result<Vec<Function>> {
        let solution = self.profile.of(&self.text);
        let findings = judged(&solution, &mut solution.trials(self.cases)?)?;
        let gain = |function: Function| {
            findings[function as usize].share() - self.findings[function as usize].share()
        };
        if Function::ALL.into_iter().any(|function| gain(function) < 0.0) {
            return Ok(Vec::new());
        }
        let gainers = Function::ALL.into_iter().filter(|&function| gain(function) > 0.0).collect();
        let id = format!("helper {}", draft.shared_slips.len());
        draft.shared_slips.extend(SharedSlip::between(id, &self.findings, &findings));
        self.findings = findings;
        Ok(gainers)
    }

    /// Points at a helper that these unmended functions share. If it has the type of one of the first
    /// four functions, a right one is tried in its place.
    pub fn with_right_helper(mut self, unmended: &[Function], draft: &mut Draft) -> Result<()> {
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
        let mut suspects = helpers.concat();
        suspects.retain(|helper| users_of(helper).len() > 1);
        suspects.sort_by_cached_key(|helper| {
            (cleared.contains(helper), Reverse(users_of(helper).len()), helper.at)
        });
        suspects.dedup();

        let mut found =
            suspects.iter().find(|one| one.is_function()).map(|&helper| (helper, false));
        let is_callable = |helper: &&&Definition| {
            helper.is_function() && solution.outline.named(helper.name) == Some(helper)
        };
        'search: for &helper in suspects.iter().take(MOST_SUSPECTS).filter(is_callable) {
            for function in Function::ALL.into_iter().filter(|&function| function < Function::Move)
            {
                let Some(fit) = best(fits(&solution, helper, function, Vec::new(), self.cases)?)
                else {
                    continue;
                };
                self.profile.right_helper = Some((helper.name.to_owned(), function, fit.shape));
                if !self.measure(draft)?.is_empty() {
                    found = Some((helper, true));
                    break 'search;
                }
            }
        }
        if let Some((helper, is_proved)) = found {
            let (place, name) = (draft.joined.place(helper.line), helper.name.to_owned());
            let pointer = Pointer::Helper { place, name, users: users_of(helper), is_proved };
            users_of(helper).into_iter().for_each(|user| draft.point(user, pointer.clone()));
        }
        Ok(())
    }
}
