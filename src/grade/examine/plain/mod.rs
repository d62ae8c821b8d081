//! Marks the six functions as a student would write them in Python, Rust or OCaml, with no protocol
//! of their own. Each language is a folder with a driver and a [`Language`]; the rest is shared.

mod form;
mod language;
mod mending;
mod ocaml;
mod outline;
mod program;
mod python;
mod rust;

use anyhow::Result;

use super::functions::{self, Cases};
use super::mend::{Edit, EditKind, Source};
use crate::call::Function;
use crate::grade::assignment::Check;
use crate::grade::findings::{
    Doubt, Effect, Finding, Findings, FormSlip, Obstacle, Outcome, Pointer, Seen, SharedSlip, Slip,
    Status,
};
use crate::grade::sandbox::{Confinement, Program};
use crate::grade::source::Work;
use crate::testing::trial::Trial;
use crate::testing::{Absence, Implementation, StandIns, judge};
use form::Draft;
use language::Language;
use program::{Student, Workshop};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plain {
    Python,
    Rust,
    OCaml,
}

fn language(plain: Plain) -> &'static dyn Language {
    match plain {
        Plain::Python => &python::Python,
        Plain::Rust => &rust::Rust,
        Plain::OCaml => &ocaml::OCaml,
    }
}

/// The programs that these languages need.
pub fn tools() -> [&'static str; 3] {
    [Plain::Python, Plain::Rust, Plain::OCaml].map(|plain| language(plain).tool())
}

pub fn examine(
    work: &Work,
    plain: Plain,
    cases: &Cases,
    confinement: &Confinement,
) -> Result<Outcome> {
    let language = language(plain);
    let tool = Program::require(language.tool())?;
    let workshop = Workshop { language, tool: &tool, confinement, work };
    let source = Source::of(&Work::alone(work.task, work.main.clone()), work.main.language());
    let needs_person = |obstacle| Ok(Outcome::NeedsPerson(obstacle));
    let mut draft = match form::make_testable(workshop, &source, cases)? {
        Ok(draft) => draft,
        Err(why) => return needs_person(why),
    };
    if draft.student.absent.len() == Function::ALL.len() {
        let said = draft.student.absent.values().find_map(|absence| match absence {
            Absence::Uncompiled(message) => Some(message.clone()),
            Absence::Undefined => None,
        });
        let said = said.unwrap_or_default();
        return needs_person(Obstacle::DoesNotCompile(said));
    }

    let mut verdicts = judged(&draft.student, cases)?;
    if let Some(said) = draft.student.lack.get() {
        return needs_person(Obstacle::Lacks(said.clone()));
    }
    let mended = mend(&mut draft, &mut verdicts, &source, cases)?;
    let mut findings = functions::findings(verdicts, Seen::Compiles);
    if draft.is_whole && mended.text != source.text {
        let student = draft.student.with_text(mended.text.clone());
        if mending::is_right(&student, &Function::ALL, &StandIns::default(), cases)? {
            findings.mends = source.mends(&source.text, &mended.text);
        }
    }
    let version = confinement.sandbox()?.run(&tool.with([language.version_flag()]))?.0;
    findings.interpreter = version.lines().next().map(str::to_owned);
    add_places(&mut findings, &workshop, &source, mended);
    add_form(&mut findings, draft);
    findings.doubt_unproved_typos();
    Ok(Outcome::found(findings))
}

fn judged(student: &Student, cases: &Cases) -> Result<Vec<Finding>> {
    Ok(functions::checks(&judge(student, &mut Trial::of_all(cases.own(), Vec::new()))?))
}

#[derive(Default)]
struct Mended {
    /// The draft's text with every edit that was found.
    text: String,
    evidence: Vec<(Function, Pointer)>,
    shared_slips: Vec<SharedSlip>,
}

/// Mends one function after another. A misspelt name shows only when the code runs, but it is a slip
/// of form all the same, so its edit goes into the draft and the verdicts are made again.
fn mend(
    draft: &mut Draft,
    verdicts: &mut Vec<Finding>,
    source: &Source,
    cases: &Cases,
) -> Result<Mended> {
    let mut mended = Mended { text: draft.student.text.clone(), ..Mended::default() };
    let mut passing = Vec::new();
    let mut unmended = Vec::from_iter(draft.student.absent.keys().copied());
    for function in Function::ALL
        .into_iter()
        .filter(|function| !draft.student.absent.contains_key(function))
        .collect::<Vec<_>>()
    {
        let verdict = &verdicts[function as usize];
        let (status, is_unwritten) = (verdict.status(), false);
        if status != Status::Failed || !draft.student.workshop.language.has_lab() {
            passing.extend((status == Status::Passed).then_some(function));
            continue;
        }
        let student = draft.student.with_text(mended.text.clone());
        let callees =
            student.calls_of(function).into_iter().filter(|callee| unmended.contains(callee));
        let mut trial = Trial::new(cases.own().cases(function), StandIns::of(callees), []);
        trial.finish(&student, false)?;
        if trial.is_right() {
            continue;
        }
        let Some(edit) = mending::find(&student, function, &trial, &passing, cases)? else {
            unmended.push(function);
            continue;
        };
        let evidence = Pointer::to_edit(
            source,
            &mended.text,
            &edit,
            Effect::CasesPass(function, trial.cases.len()),
        );
        let is_first_edit = mended.text == draft.student.text;
        let before = std::mem::replace(&mut mended.text, edit.apply(&student.text));
        if edit.kind == EditKind::Typo && is_first_edit && (is_unwritten || raises(&trial)) {
            draft.student = draft.student.with_text(mended.text.clone());
            *verdicts = judged(&draft.student, cases)?;
            draft
                .slips
                .push((FormSlip { check: function.into(), slip: Slip::StopsRunning }, evidence));
            continue;
        }
        if is_in_helper(&student, &edit) {
            let with_slip = if is_first_edit {
                verdicts.clone()
            } else {
                judged(&student.with_text(before), cases)?
            };
            let without_slip = judged(&student.with_text(mended.text.clone()), cases)?;
            mended.shared_slips.extend(SharedSlip::between(
                format!("mend of {function}"),
                &with_slip,
                &without_slip,
            ));
        }
        mended.evidence.push((function, evidence));
    }
    Ok(mended)
}

fn raises(trial: &Trial) -> bool {
    trial.wrong().all(|(_, reply)| matches!(reply, crate::testing::reply::Reply::Failed(_)))
}

fn is_in_helper(student: &Student, edit: &Edit) -> bool {
    let (outline, language) = (student.workshop.outline(&student.text), student.workshop.language);
    let mut own =
        Function::ALL.into_iter().filter_map(|function| outline.named(language.name(function)));
    own.all(|definition| !definition.bytes().contains(&edit.start()))
}

/// Says under each function where to look: at its mend, or at its first line.
fn add_places(findings: &mut Findings, workshop: &Workshop, source: &Source, mended: Mended) {
    let outline = workshop.outline(&source.text);
    for function in Function::ALL {
        let Some(finding) = findings.check_mut(function.into()) else { continue };
        finding.line =
            outline.named(workshop.language.name(function)).map(|definition| definition.line());
        let found = mended.evidence.iter().filter(|(of, _)| *of == function);
        let mut places = Vec::from_iter(found.map(|(_, evidence)| evidence.clone()));
        if let Some(line) =
            finding.line.filter(|_| places.is_empty() && finding.status() == Status::Failed)
        {
            places.push(Pointer::Start(source.place(line)));
        }
        finding.point_at(places);
    }
    findings.shared_slips = mended.shared_slips;
}

/// Notes the slips of form and the compile errors, and with them the root fault.
fn add_form(findings: &mut Findings, draft: Draft) {
    let uncompiled = draft
        .student
        .absent
        .iter()
        .filter(|(_, absence)| matches!(absence, Absence::Uncompiled(_)));
    let uncompiled = Vec::from_iter(uncompiled.map(|(&function, _)| Check::from(function)));
    let is_all_undefined =
        !draft.student.absent.is_empty() && uncompiled.is_empty() && draft.slips.is_empty();
    let first_error = draft.first_error.filter(|_| !is_all_undefined);
    if let Some(compile) = findings.check_mut(Check::Compile) {
        if !uncompiled.is_empty() && compile.status() == Status::Passed {
            compile.seen = Seen::ErrorIsUnder(uncompiled.clone());
        }
        compile.line = first_error;
    }
    findings.doubt = (!uncompiled.is_empty()).then(|| Doubt::Untested(uncompiled.clone()));
    for (slip, evidence) in draft.slips {
        if let Some(finding) = findings.check_mut(slip.check) {
            finding.point_at(vec![evidence]);
        }
        findings.form_slips.push(slip);
    }
    let stops_a_function = !uncompiled.is_empty()
        || findings.form_slips.iter().any(|slip| slip.check == Check::Compile);
    findings.cause = stops_a_function.then_some(Check::Compile).or(findings.first_fault());
}
