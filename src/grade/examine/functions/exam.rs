//! One student's work on its way through the examiner.

use anyhow::Result;

use super::build::{Loaded, build};
use super::cases::Cases;
use super::solution::{Basis, Profile, Solution};
use crate::call::Function;
use crate::grade::examine::draft::Draft;
use crate::grade::findings::{Finding, Seen};
use crate::testing::reply::Failure;
use crate::testing::trial::Trial;
use crate::testing::{StandIns, Verdict, judge};

pub struct Exam<'a> {
    pub draft: Draft<'a>,
    pub profile: Profile<'a>,
    pub cases: &'a Cases,
    pub loaded: Loaded,
    /// What the student's own code has replied, with its slips of form put right.
    pub trials: [Trial<'a>; 6],
    /// What each of those trials depended on.
    bases: [Basis; 6],
    /// The functions that have been seen to be wrong.
    pub faulty: Vec<Function>,
}

impl<'a> Exam<'a> {
    pub fn new(
        draft: Draft<'a>,
        profile: Profile<'a>,
        mut loaded: Loaded,
        cases: &'a Cases,
    ) -> Exam<'a> {
        let trials = Trial::of_all(cases.own(), std::mem::take(&mut loaded.replies));
        let bases = bases(&profile.of(&draft.text));
        Exam { draft, profile, cases, loaded, trials, faulty: Vec::new(), bases }
    }

    /// The draft as it now stands.
    pub fn solution(&self) -> Solution<'_> {
        self.profile.of(&self.draft.text)
    }

    /// Builds the work again, after a change to the draft or the profile that was made for this
    /// function. Another is asked again only if its answers may have changed.
    pub fn rebuild(&mut self, function: Function) -> Result<()> {
        let cases = self.cases.own().cases(function);
        (_, self.loaded) = build(&self.draft.text, &mut self.profile, &Vec::from_iter(cases))?;
        let bases = bases(&self.solution());
        for (n, trial) in self.trials.iter_mut().enumerate() {
            if bases[n] != self.bases[n] {
                trial.replies.clear();
            }
        }
        let replies = std::mem::take(&mut self.loaded.replies);
        self.trials[function as usize] = Trial::new(cases, StandIns::default(), replies);
        self.bases = bases;
        Ok(())
    }

    /// A function's trial, with right functions standing in for those `faulty` ones that it calls.
    pub fn trial_alone(&self, function: Function, faulty: &[Function]) -> Result<Trial<'a>> {
        let solution = self.solution();
        let callees = solution.callees(function).into_iter().filter(|one| faulty.contains(one));
        let (stand_ins, n) = (StandIns::of(callees), function as usize);
        if !stand_ins.is_empty() || solution.basis(function) != self.bases[n] {
            return solution.trial(function, self.cases, stand_ins);
        }
        let mut trial = self.trials[n].clone();
        trial.finish(&solution, false)?;
        Ok(trial)
    }

    /// A function's trial, as far as its first halt. One that calls a faulty function may be given up.
    pub fn trial(&mut self, function: Function) -> Result<&Trial<'a>> {
        let (trial, solution) =
            (&mut self.trials[function as usize], self.profile.of(&self.draft.text));
        if solution.callees(function).iter().any(|callee| self.faulty.contains(callee)) {
            trial.finish_unless_wrong(&solution, 0.0)?;
        } else {
            trial.finish(&solution, false)?;
        }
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

pub fn bases(solution: &Solution) -> [Basis; 6] {
    Function::ALL.map(|function| solution.basis(function))
}

/// A finding for each of the six functions.
pub fn judged(solution: &Solution, trials: &mut [Trial; 6]) -> Result<Vec<Finding>> {
    let finding = |(function, verdict): (Function, Verdict)| {
        let only_raises = verdict.fault().and_then(|fault| fault.always.as_ref());
        let only_raises = matches!(only_raises, Some(Failure::Raises(_) | Failure::Panics(_)));
        let finding = Finding::new(function, Seen::Answers(verdict));
        let is_written = solution.absent(function).is_none();
        if is_written && finding.earns_nothing() && solution.ignores_its_arguments(function) {
            return Finding::new(function, if only_raises { Seen::Unwritten } else { Seen::Stub });
        }
        finding
    };
    Ok(Function::ALL.into_iter().zip(judge(solution, trials)?).map(finding).collect())
}
