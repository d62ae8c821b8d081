//! Mends the functions that answer wrongly, one after another.

use std::collections::BTreeSet;

use anyhow::Result;

use super::fitting::is_stub;
use super::form::Draft;
use super::interpreter::Runner;
use super::lab::{FunctionRunner, sample};
use super::program::Program;
use super::shared_slips::Sharing;
use super::uses::Uses;
use crate::call::Function;
use crate::grade::examine::mend::{Budget, Edit, LONGEST_TEXT, Lab, search, with_lines_of};
use crate::grade::findings::{Effect, Finding, Pointer, SharedSlip, Status};
use crate::testing::cases::{Case, Suite};
use crate::testing::trial::Trial;
use crate::testing::{Implementation, StandIns};

const BUDGET: Budget = Budget { candidates: 2500, proofs: 4, first_batch: 60 };

/// The cases of this run, and those of a second seed.
#[derive(Clone, Copy)]
pub struct Suites<'a> {
    pub own: &'a Suite,
    pub second: &'a Suite,
}

#[derive(Default)]
pub struct Mended {
    /// The draft's text with every edit that was found.
    pub text: String,
    /// Whether all six functions are right in it.
    pub is_right: bool,
    /// What to show under each function.
    pub evidence: Vec<(Function, Pointer)>,
    pub shared_slips: Vec<SharedSlip>,
}

pub fn mend<'a>(
    draft: &Draft<'a>,
    runners: &[Runner<'a>],
    suites: Suites,
    verdicts: &[Finding],
    trials: &[Trial; 6],
) -> Result<Mended> {
    let mut mended = Mended { text: draft.text.clone(), ..Mended::default() };
    let with_status = |status: Status| {
        Function::ALL
            .into_iter()
            .filter(move |&function| verdicts[function as usize].status() == status)
    };
    let mut passing = Vec::from_iter(with_status(Status::Passed));
    let mut unmended = Vec::new();
    let mut shared = Sharing {
        text: draft.text.clone(),
        verdicts: verdicts.to_vec(),
        profile: draft.profile.clone(),
    };

    if draft.text.len() > LONGEST_TEXT {
        return Ok(mended);
    }
    let mut targets = Vec::from_iter(with_status(Status::Failed));
    targets.sort_by_cached_key(|&function| draft.program().calls_of(function).len());
    for function in targets {
        let program = Program::new(&mended.text, &draft.profile);
        if program.absence(function).is_some()
            || is_stub(&program, function, &verdicts[function as usize])
        {
            unmended.push(function);
            continue;
        }
        let callees = Vec::from_iter(
            program.calls_of(function).into_iter().filter(|callee| unmended.contains(callee)),
        );
        let stand_ins = StandIns::of(callees);
        let mut trial = trials[function as usize].clone();
        if mended.text != draft.text || !stand_ins.is_empty() {
            trial = Trial::new(trial.cases, stand_ins, []);
            trial.finish(&program, false)?;
        }
        if !trial.is_right() {
            let Some(edit) = find(&program, runners, function, &trial, &passing, suites)? else {
                unmended.push(function);
                continue;
            };
            let result = Effect::CasesPass(function, trial.cases.len());
            let evidence = Pointer::to_edit(draft.source, &mended.text, &edit, result);
            let text = edit.apply(&mended.text);
            let in_helper = Uses::of(&program.outline)
                .helpers_of(function)
                .iter()
                .any(|helper| program.outline.span(&helper.tokens).contains(&edit.start()));
            let mut affected = vec![function];
            if in_helper {
                shared.text = with_lines_of(&shared.text, &mended.text, &text);
                affected.extend(shared.measure(
                    format!("mend of {function}"),
                    suites.own,
                    &mut mended.shared_slips,
                )?);
            }
            mended.evidence.extend(
                BTreeSet::from_iter(affected)
                    .into_iter()
                    .map(|function| (function, evidence.clone())),
            );
            mended.text = text;
        }
        if trial.stand_ins.is_empty() {
            passing.push(function);
        }
    }
    mended.is_right = unmended.is_empty();
    shared.try_right_helpers(
        draft,
        &unmended,
        suites.own,
        &mut mended.shared_slips,
        &mut mended.evidence,
    )?;
    Ok(mended)
}

/// The likeliest edit that makes one function right, and leaves the `passing` ones so.
fn find<'a>(
    program: &Program<'a>,
    runners: &[Runner<'a>],
    function: Function,
    trial: &Trial,
    passing: &[Function],
    suites: Suites,
) -> Result<Option<Edit>> {
    // Poly/ML compiles far faster, and often accepts the functions of a file that it refuses as a whole.
    let mut runners = runners.to_vec();
    runners.sort_by_key(|runner| runner.interpreter.dialect);
    for runner in runners {
        let bench = FunctionRunner::new(program, runner, function, trial.stand_ins.clone());
        if let Some(edits) = bench.edits(trial, passing)? {
            let functions = [&[function], passing].concat();
            return search(
                edits,
                BUDGET.for_text(program.outline.source),
                &mut LogicLab { bench, program, trial, functions, suites },
            );
        }
    }
    Ok(None)
}

struct LogicLab<'p, 'a> {
    bench: FunctionRunner<'p, 'a>,
    program: &'p Program<'a>,
    trial: &'p Trial<'p>,
    /// The function to mend, then those that must stay right.
    functions: Vec<Function>,
    suites: Suites<'p>,
}

impl Lab for LogicLab<'_, '_> {
    fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Vec<&'e Edit>> {
        let first = self.bench.survivors(edits, &sample(self.trial, 4).concat())?;
        if first.len() <= 1 {
            return Ok(first);
        }
        self.bench.survivors(&first, &sample(self.trial, 150).concat())
    }

    fn prove(&mut self, edit: &Edit) -> Result<bool> {
        let text = edit.apply(self.program.outline.source);
        let program = Program::new(&text, &self.program.profile);
        let uses = Uses::of(&program.outline);
        let edited = program.outline.declaration_at(edit.start());
        let mut functions = self.functions.clone();
        functions.retain(|&function| {
            uses.reached_by(function).iter().any(|binding| Some(binding.declaration) == edited)
        });
        if functions.first() != self.functions.first() {
            return Ok(false);
        }
        let of_both_seeds = |&function: &Function| {
            [self.suites.own, self.suites.second].map(|suite| suite.cases(function))
        };
        let cases: Vec<&Case> = functions.iter().flat_map(of_both_seeds).flatten().collect();
        let calls = Vec::from_iter(cases.iter().map(|case| &case.call));
        let replies = program.ask(&calls, &self.trial.stand_ins)?;
        Ok(replies.iter().eq(cases.iter().map(|case| &case.expected)))
    }
}
