//! One student's work on its way through the examiner.

use anyhow::Result;

use super::build::{Loaded, build};
use super::cases::Cases;
use super::solution::{Profile, Solution};
use crate::call::Function;
use crate::grade::examine::draft::Draft;
use crate::grade::findings::{Finding, Seen};
use crate::testing::trial::Trial;
use crate::testing::{Verdict, judge};

pub struct Exam<'a> {
    pub draft: Draft<'a>,
    pub profile: Profile<'a>,
    pub cases: &'a Cases,
    pub loaded: Loaded,
    /// What the student's own code has replied, with its slips of form put right.
    pub trials: [Trial<'a>; 6],
}

impl<'a> Exam<'a> {
    pub fn new(
        draft: Draft<'a>,
        profile: Profile<'a>,
        mut loaded: Loaded,
        cases: &'a Cases,
    ) -> Exam<'a> {
        let trials = Trial::of_all(cases.own(), std::mem::take(&mut loaded.replies));
        Exam { draft, profile, cases, loaded, trials }
    }

    /// The draft as it now stands.
    pub fn solution(&self) -> Solution<'_> {
        self.profile.of(&self.draft.text)
    }

    /// Starts the trials afresh, after a change to the draft or the profile.
    pub fn rebuild(&mut self) -> Result<()> {
        (_, self.loaded) = build(&self.draft.text, &mut self.profile, self.cases)?;
        self.trials = Trial::of_all(self.cases.own(), std::mem::take(&mut self.loaded.replies));
        Ok(())
    }

    /// A function's trial, finished as far as its first halt.
    pub fn trial(&mut self, function: Function) -> Result<&Trial<'a>> {
        let trial = &mut self.trials[function as usize];
        trial.finish(&self.profile.of(&self.draft.text), false)?;
        Ok(trial)
    }

    /// For each function, whether it is known to be right or wrong.
    pub fn standing(&self) -> [Option<bool>; 6] {
        self.trials.each_ref().map(|trial| match trial.wrong().next() {
            Some(_) => Some(false),
            None => trial.is_right().then_some(true),
        })
    }

    pub fn judge(&mut self) -> Result<Vec<Finding>> {
        judged(&self.profile.of(&self.draft.text), &mut self.trials)
    }
}

/// A finding for each of the six functions.
pub fn judged(solution: &Solution, trials: &mut [Trial; 6]) -> Result<Vec<Finding>> {
    let finding = |(function, verdict): (Function, Verdict)| {
        let finding = Finding::new(function, Seen::Answers(verdict));
        let is_written = solution.absent(function).is_none();
        if is_written && finding.earns_nothing() && solution.ignores_its_arguments(function) {
            return Finding::new(function, Seen::Stub);
        }
        finding
    };
    Ok(Function::ALL.into_iter().zip(judge(solution, trials)?).map(finding).collect())
}
