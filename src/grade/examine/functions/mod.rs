//! The examiner of the six functions. [`examine`] is the whole procedure, for every language.
//!
//! A language supplies only facts, through [`Language`], and a driver that speaks the one [`protocol`].

mod asking;
mod build;
mod cases;
pub mod command;
mod echo;
mod exam;
mod excuse;
mod fit;
mod forms;
mod habits;
pub mod language;
mod load;
mod loader;
mod mend;
pub mod ocaml;
mod probe;
pub mod protocol;
pub mod python;
pub mod rust;
pub mod shape;
pub mod sml;
pub mod solution;

use anyhow::Result;

use super::draft::Built;
use super::mend::Found;
use crate::call::Function;
use crate::grade::assignment::Check;
use crate::grade::findings::{Doubt, Effect, Finding, Findings, Note, Obstacle, Outcome, Remark};
use crate::grade::findings::{Seen, Status};
use crate::grade::source::{Joined, Outline};
use crate::testing::reply::{Failure, Reply};
use crate::testing::{Absence, StandIns, Verdict, callees_first};
pub use cases::Cases;
use exam::Exam;
use excuse::Experiment;
use language::Language;
use load::Start;
use shape::{Arguments, free_arguments};

/// `dialects` are the ways to run this work, the preferred one first.
pub fn examine<'a>(
    joined: &Joined,
    dialects: impl IntoIterator<Item = &'a dyn Language>,
    cases: &Cases,
) -> Result<Outcome> {
    // Load: build the files. While that fails, mend the error, or else set its definition aside.
    let dialects = Vec::from_iter(dialects);
    let mut exam = match load::load(joined, &dialects, cases)? {
        Start::Ready(exam) => *exam,
        Start::Blocked(obstacle) => return Ok(Outcome::NeedsPerson(obstacle)),
    };

    // Fit: find the six functions, in whatever form they were written.
    if let Some(obstacle) = fit::fit(&mut exam)? {
        return Ok(Outcome::NeedsPerson(obstacle));
    }

    // Judge: ask the cases. A function that calls a faulty one is asked again, beside a right one.
    let checks = exam.judge()?;
    if let Some(said) = lack_of_the_machine(&exam) {
        return Ok(Outcome::NeedsPerson(Obstacle::Lacks(said)));
    }

    // Mend each fault. Excuse what fails only through a helper that is charged elsewhere.
    let is_all_mended = mend_and_excuse(&mut exam, &checks)?;
    let mends = exam.draft.mends(|text| Ok(is_all_mended && passes(text, &exam)?))?;

    let mut findings = Findings { mends, ..findings(exam, checks) };
    findings.doubt_unproved_typos();
    Ok(Outcome::found(findings))
}

/// Mends one function after another, and says whether all are then right.
fn mend_and_excuse(exam: &mut Exam, checks: &[Finding]) -> Result<bool> {
    let status = |function: Function| checks[function as usize].status();
    let mut standing = Function::ALL.map(|function| match status(function) {
        Status::Excused => None,
        other => Some(other == Status::Passed),
    });
    let (mut experiment, mut unmended) = (Experiment::new(exam, checks), Vec::new());
    for function in callees_first(&exam.solution()) {
        if status(function) != Status::Failed {
            continue;
        }
        let solution = exam.solution();
        let is_written = matches!(checks[function as usize].seen, Seen::Answers(Verdict::Wrong(_)));
        if !is_written || solution.facts().is_none() || experiment.has_excused(function) {
            unmended.push(function);
            continue;
        }
        let trial = exam.trial_alone(function, &unmended)?;
        if !trial.is_right() {
            // A slip in its types has been looked for already.
            let found = match mend::type_error(&trial) {
                Some(_) => Found::default(),
                None => mend::find(&solution, function, &trial, &standing, exam.cases)?,
            };
            let Some(edit) = found.mend else {
                // If the order of calls matters, a sample of them shows little.
                let order_matters = checks[function as usize].seen.depends_on_order();
                let mut leads = mend::what_it_keeps(&solution, function, order_matters);
                if !order_matters {
                    leads.extend(mend::where_it_raises(&solution, &trial)?);
                    leads.extend(found.leads);
                }
                let failing = Vec::from_iter(
                    Function::ALL.into_iter().filter(|&one| standing[one as usize] == Some(false)),
                );
                experiment.with_right_helper(function, &failing, &mut exam.draft)?;
                exam.draft.point_to(function, leads);
                unmended.push(function);
                continue;
            };
            let is_in = |helper: &&_| solution.outline.holds(helper, edit.start());
            let (before, mut affected) = (exam.draft.text.clone(), vec![Check::from(function)]);
            let mut slip = if solution.helpers_of(function).iter().any(is_in) {
                experiment.with_mend(&before, &edit.apply(&before))?
            } else {
                experiment.with_right(function)
            };
            slip.is_one_token = edit.is_one_token(&before, exam.draft.joined.language);
            affected.extend(slip.checks().filter(|&other| other != function.into()));
            exam.draft.traced_slips.push(slip);
            exam.draft.edit(&edit, Effect::CasesPass(function, trial.cases.len()), affected);
        }
        standing[function as usize] = trial.stand_ins.is_empty().then_some(true);
    }
    exam.draft.traced_slips.extend(experiment.with_one_walk(&unmended)?);
    Ok(unmended.is_empty())
}

/// What a call said, if one needed a library that is not there. That may be no fault of the student's.
fn lack_of_the_machine(exam: &Exam) -> Option<String> {
    exam.trials.iter().flat_map(|trial| trial.wrong()).find_map(|(_, reply)| match reply {
        Reply::Failed(Failure::Lacks(said)) => Some(said.clone()),
        _ => None,
    })
}

/// Does the whole text compile as it stands, and get every case right under two seeds?
fn passes(text: &str, exam: &Exam) -> Result<bool> {
    let (mut profile, all) =
        (exam.profile.clone(), [exam.cases.own().all(), exam.cases.second().all()].concat());
    let (built, loaded) = build::build(text, &mut profile, &all)?;
    let (answered, left) = all.split_at(loaded.replies.len());
    Ok(matches!(built, Built::Ready)
        && loaded.replies.iter().eq(answered.iter().map(|case| &case.expected))
        && profile.of(text).gets_right(left, &StandIns::default())?)
}

fn findings(exam: Exam, checks: Vec<Finding>) -> Findings {
    let solution = exam.solution();
    let lines = Function::ALL
        .map(|function| (Check::from(function), solution.definition(function).map(|own| own.line)));
    let set_aside = exam.profile.set_aside.iter();
    let uncompiled = set_aside.filter(|(_, absence)| matches!(absence, Absence::Uncompiled(_)));
    let uncompiled = Vec::from_iter(uncompiled.map(|(&function, _)| Check::from(function)));
    let (compiles, doubt) = if !uncompiled.is_empty() {
        (Seen::ErrorIsUnder(uncompiled.clone()), Some(Doubt::Untested(uncompiled)))
    } else if solution.facts().is_none() {
        (Seen::Starts, None)
    } else if exam.loaded.is_all_compiled {
        (Seen::Compiles, None)
    } else {
        (Seen::FunctionsCompile, Some(Doubt::CompilerUnfinished))
    };
    // The lines of each function and its helpers. The first function to use a helper holds it.
    let mut holdings = Vec::new();
    for function in Function::ALL {
        let definitions =
            solution.definition(function).into_iter().chain(solution.helpers_of(function));
        holdings.extend(definitions.map(|one| (function, solution.outline.lines(one.statement))));
    }
    let holder = |line| Some(holdings.iter().find(|(_, lines)| lines.contains(&line))?.0.into());
    let (remarks, interpreter) = (remarks(&exam), Some(exam.loaded.version));
    let start = |check: Check| lines.iter().find(|(own, _)| *own == check)?.1;
    Findings {
        remarks,
        doubt,
        interpreter,
        ..exam.draft.into_findings(compiles, checks, start, holder)
    }
}

/// The remarks on the student's own text, each at its place in their files.
fn remarks(exam: &Exam) -> Vec<Remark> {
    let (solution, joined) = (exam.solution(), exam.draft.joined);
    let Some(facts) = solution.facts() else { return Vec::new() };
    let mut remarks = (facts.remarks)(&Outline::of(&joined.text, joined.language));
    for function in solution.defined().into_iter().filter(|_| facts.arguments == Arguments::Tupled)
    {
        let arguments = solution.shape(function).arguments;
        if arguments.len() > 1 && free_arguments(function, facts.arguments).contains(&arguments) {
            let line = solution.definition(function).map(|own| own.line);
            remarks.push(Remark::new(line, Note::Curried(function)));
        }
    }
    remarks.sort();
    for remark in &mut remarks {
        if let Some(place) = remark.line.map(|line| joined.place(line)) {
            (remark.file, remark.line) = (Some(place.file), Some(place.line));
        }
    }
    remarks
}
