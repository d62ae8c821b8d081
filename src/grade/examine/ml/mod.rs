//! Marks a Standard ML file: gets it into a form that loads, hands it to the judge, and looks for mends.

mod compile;
mod compile_errors;
mod fitting;
mod form;
mod interpreter;
mod lab;
mod mending;
mod other_forms;
mod outline;
mod patterns;
mod plan;
mod program;
mod proof;
mod remarks;
mod shape;
mod shared_slips;
mod slips;
mod stand_ins;
mod typos;
mod uses;
mod vocabulary;

use anyhow::{Context, Result};

use super::functions;
use super::mend::Source;
use crate::call::Function;
use crate::grade::assignment::Check;
use crate::grade::findings::{
    Doubt, Findings, Note, Obstacle, Outcome, Pointer, Remark, Seen, Status,
};
use crate::grade::sandbox::Confinement;
use crate::grade::source::Work;
use crate::testing::trial::Trial;
use crate::testing::{Absence, StandIns, Verdict, judge};
use form::Draft;
use functions::Cases;
use interpreter::Runner;
pub use interpreter::{Dialect, Interpreter};
use mending::{Mended, Suites};
use other_forms::try_other_forms;
use outline::Outline;
use proof::proved_mends;
use shape::Names;

pub fn examine(
    work: &Work,
    cases: &Cases,
    interpreters: &[Interpreter],
    confinement: &Confinement,
) -> Result<Outcome> {
    let source = Source::of(work, crate::grade::source::Language::Sml);
    let names = Names::unused_in(&source.text);
    let runners = Vec::from_iter(interpreters.iter().map(|interpreter| Runner {
        interpreter,
        confinement,
        names: &names,
    }));
    // The cases are made while the interpreter starts.
    let driver =
        runners.first().context("there is no ML interpreter")?.start(&StandIns::default())?;
    let suite = cases.own();
    let mut draft =
        Draft::open(&source, &source.text, &runners, driver, &Vec::from_iter(suite.calls()))?;

    let needs_person = |obstacle| Ok(Outcome::NeedsPerson(obstacle));
    let lacks_something =
        draft.first_error.is_some() || draft.program().defined().len() < Function::ALL.len();
    if let Some(file) = source.absent.first().filter(|_| lacks_something) {
        return needs_person(Obstacle::FileMissing(file.clone()));
    }
    if lacks_something && draft.program().outline.has("functor") {
        return needs_person(Obstacle::DoesNotLoad);
    }
    if let Some(why) = draft.make_testable(suite)? {
        return needs_person(why);
    }

    if let Some(Absence::Uncompiled(message)) =
        draft.profile.removed.values().next().filter(|_| draft.program().defined().is_empty())
    {
        return needs_person(Obstacle::DoesNotCompile(message.clone()));
    }

    let mut trials = match std::mem::take(&mut draft.loaded.replies) {
        none if none.is_empty() => draft.program().trials(suite)?,
        replies => Trial::of_all(suite, replies),
    };
    let mut verdicts = judge(&draft.program(), &mut trials)?;
    while try_other_forms(&mut draft, &verdicts, cases)? {
        trials = draft.program().trials(suite)?;
        verdicts = judge(&draft.program(), &mut trials)?;
    }
    let mut mended = Mended { text: draft.text.clone(), is_right: true, ..Mended::default() };
    let mut checks = functions::checks(&verdicts);
    if verdicts.iter().any(Verdict::is_faulty) {
        mended = mending::mend(
            &draft,
            &runners,
            Suites { own: suite, second: cases.second() },
            &checks,
            &trials,
        )?;
    }

    for (function, finding) in Function::ALL.into_iter().zip(&mut checks) {
        if fitting::is_stub(&draft.program(), function, finding) {
            finding.seen = Seen::Stub;
        }
    }

    let compiles = if draft.loaded.is_compiled { Seen::Compiles } else { Seen::FunctionsCompile };
    let mut findings = functions::findings(checks, compiles);
    findings.mends = proved_mends(&draft, &mended, &runners, cases)?;
    findings.remarks = remarks_on(&draft);
    findings.interpreter = Some(draft.profile.runner.interpreter.describe());
    add_places(&mut findings, &draft, mended);
    add_form(&mut findings, draft);
    findings.doubt_unproved_typos();
    Ok(Outcome::found(findings))
}

fn remarks_on(draft: &Draft) -> Vec<Remark> {
    let outline = Outline::of(&draft.source.text);
    let mut remarks = remarks::remarks(&outline);
    for (&function, shape) in &draft.profile.shapes {
        if shape.arguments.len() > 1 && shape.has_free_arguments(function) {
            let text = Note::Curried(function);
            remarks.push(Remark::new(
                outline.definition(function).map(|binding| binding.name.line),
                text,
            ));
        }
    }
    remarks.sort();
    for remark in &mut remarks {
        if let Some(place) = remark.line.map(|line| draft.source.place(line)) {
            (remark.file, remark.line) = (Some(place.file), Some(place.line));
        }
    }
    remarks
}

/// Says under each function where to look: at its mend, at a helper, or at its first line.
fn add_places(findings: &mut Findings, draft: &Draft, mended: Mended) {
    let outline = Outline::of(&draft.text);
    let source: &Source = draft.source;
    for function in Function::ALL {
        let Some(finding) = findings.check_mut(function.into()) else { continue };
        let start = outline.definition(function).map(|binding| source.place(binding.name.line));
        finding.line = start.as_ref().map(|place| place.line);
        let found = mended
            .evidence
            .iter()
            .filter(|(of, _)| *of == function)
            .map(|(_, evidence)| evidence.clone());
        let mut places = Vec::from_iter(found);
        if let Some(place) = start.filter(|_| {
            places.is_empty()
                && matches!(&finding.seen, Seen::Answers(Verdict::Wrong(fault)) if fault.always.is_none())
                && !draft.profile.removed.contains_key(&function)
        }) {
            places.push(Pointer::Start(place));
        }
        finding.point_at(places);
    }
    findings.shared_slips = mended.shared_slips;
}

/// Notes the slips of form and the compile errors, and with them the root fault.
fn add_form(findings: &mut Findings, draft: Draft) {
    let is_uncompiled =
        |(_, absence): &(&Function, &Absence)| matches!(absence, Absence::Uncompiled(_));
    let uncompiled = Vec::from_iter(
        draft
            .profile
            .removed
            .iter()
            .filter(is_uncompiled)
            .map(|(&function, _)| Check::from(function)),
    );
    if let Some(compile) = findings.check_mut(Check::Compile) {
        if !uncompiled.is_empty() && compile.status() == Status::Passed {
            compile.seen = Seen::ErrorIsUnder(uncompiled.clone());
        }
        compile.line = draft.first_error.as_ref().map(|error| draft.source.place(error.line).line);
    }
    for (slip, evidence) in draft.slips {
        if let Some(finding) = findings.check_mut(slip.check) {
            finding.point_at(evidence);
        }
        findings.form_slips.push(slip);
    }
    if !uncompiled.is_empty() {
        findings.doubt = Some(Doubt::Untested(uncompiled));
    } else if !draft.loaded.is_compiled {
        findings.doubt = Some(Doubt::CompilerUnfinished);
    }
    findings.cause = draft.first_error.map(|_| Check::Compile).or(findings.first_fault());
}

#[test]
fn fuzz_students_files_and_interpreters_output() {
    let nested = "structure S = struct local fun color a b = 1 in val rec move = fn x => x and op show = 2 end end; open S";
    let output = "error part.sml:3.1-4.2 Error: a\x1fpart.sml:2: error: Found near\ns ~1 4 4 ~1 5\nt * to move; board:\x1f1. ..*o....\ni ~3";
    let samples = [
        include_bytes!("../../../../docs/solutions/hw1.sml"),
        nested.as_bytes(),
        output.as_bytes(),
    ];
    crate::fuzz::fuzz(&samples, |bytes| {
        let text = crate::files::decode(bytes);
        let outline = Outline::of(&text);
        drop((
            remarks::remarks(&outline),
            typos::certain(&outline),
            uses::Uses::of(&outline).tests(),
        ));
        if let Some(n) = outline.declarations.len().checked_sub(1 + bytes.len() % 12) {
            let error = plan::CompileError { line: bytes.len() % 70, message: String::new() };
            for edit in typos::edits(&outline, &error, n).iter().step_by(50) {
                drop((edit.describe(&text), edit.apply(&text)));
            }
            compile::up_to(&outline, n, &Names::unused_in(""));
        }
        text.lines()
            .for_each(|line| drop((plan::read_reply(line), plan::CompileError::read(line))));
    });
}
