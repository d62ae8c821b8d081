//! The second step: finds the six functions, in whatever form they were written.

use std::collections::BTreeSet;

use anyhow::Result;

use super::build::{build, errors};
use super::exam::Exam;
use super::forms;
use super::habits::{other_symbols, usual_refusal};
use super::language::Facts;
use super::mend;
use super::probe::{best, fits};
use super::shape::free_arguments;
use super::solution::Profile;
use crate::call::Function;
use crate::grade::assignment::Check;
use crate::grade::examine::draft::Built;
use crate::grade::examine::mend::typos::is_near;
use crate::grade::findings::{Effect, Obstacle, Output, Pointer, Slip};
use crate::grade::source::{Change, Definition, Edit};
use crate::testing::reply::{Failure, Reply};
use crate::testing::{Absence, StandIns, callees_first};

/// A function that is right less often than this may be in another shape than it seems.
const HARDLY_RIGHT: f64 = 0.05;
/// It is taken to be, if it is right this often in that shape, and far more often than in its own.
const OFTEN_RIGHT: f64 = 0.25;

pub fn fit(exam: &mut Exam) -> Result<Option<Obstacle>> {
    let Some(facts) = exam.profile.language.facts() else {
        find_habits(exam, Function::Move)?;
        find_habits(exam, Function::Show)?;
        return Ok(None);
    };
    find_unseen(exam)?;
    for function in Function::ALL {
        if exam.solution().absent(function) == Some(Absence::Undefined) {
            find_name(exam, facts, function)?;
        }
        if let Some(line) = forms::line_out_of_reach(&exam.solution(), function) {
            return Ok(Some(Obstacle::OutOfReach(function, exam.draft.joined.place(line).line)));
        }
    }
    for function in callees_first(&exam.solution()) {
        if let Some(obstacle) = find_shape(exam, facts, function)? {
            return Ok(Some(obstacle));
        }
        if exam.solution().absent(function).is_none() {
            drop_stale_copy(exam, function)?;
            find_habits(exam, function)?;
            mend_what_a_compiler_would_find(exam, function)?;
            if let Some(line) = line_of_other_type(exam, function)? {
                return Ok(Some(Obstacle::OtherType(function, line)));
            }
        }
        if exam.solution().absent(function).is_some() || !exam.trial(function)?.is_right() {
            exam.faulty.push(function);
        }
    }
    Ok(None)
}

/// Finds out whether the functions that seem to be missing can be called all the same.
fn find_unseen(exam: &mut Exam) -> Result<()> {
    let solution = exam.solution();
    let is_undefined = |&function: &Function| solution.absent(function) == Some(Absence::Undefined);
    let mut profile = Profile {
        unseen: Function::ALL.into_iter().filter(is_undefined).collect(),
        ..exam.profile.clone()
    };
    if profile.unseen.is_empty() {
        return Ok(());
    }
    let first_case = exam.cases.own().cases(Function::LegalPos).first();
    let (built, loaded) = build(&exam.draft.text, &mut profile, &Vec::from_iter(first_case))?;
    profile.unseen.retain(|function| !loaded.misfits.contains(function));
    if !matches!(built, Built::Ready) || profile.unseen.is_empty() {
        return Ok(());
    }
    let first = profile.unseen[0];
    exam.profile = profile;
    exam.rebuild(first)
}

/// Looks for a missing function under another name. A name that is nearly the handout's needs only
/// the right type. One that holds it must be partly right too, and any other wholly.
fn find_name(exam: &mut Exam, facts: &Facts, function: Function) -> Result<()> {
    let solution = exam.solution();
    let outline = &solution.outline;
    let is_close = |one: &Definition| is_near(one.name, function.name());
    let is_like = |one: &Definition| {
        is_close(one) || one.name.to_lowercase().replace('_', "").contains(function.name())
    };
    let is_candidate = |one: &&Definition| {
        (one.is_function() || is_like(one))
            && solution.function_of(one).is_none()
            && outline.named(one.name) == Some(one)
    };
    let mut candidates = Vec::from_iter(outline.definitions.iter().rev().filter(is_candidate));
    candidates.sort_by_key(|one| !is_like(one));
    let mut found: Option<(f64, &Definition)> = None;
    for candidate in candidates.into_iter().take(12) {
        // It may call a function that has yet to be found, or that is wrong.
        let callees =
            Function::ALL.into_iter().filter(|&other| other < function.min(Function::Move));
        let callees =
            callees.filter(|other| is_like(candidate) || solution.absent(*other).is_some());
        let Some(fit) = best(fits(&solution, candidate, function, callees.collect(), exam.cases)?)
        else {
            continue;
        };
        let is_believed =
            fit.is_right || is_close(candidate) || (is_like(candidate) && fit.rate > 0.0);
        if is_believed && found.is_none_or(|(rate, _)| fit.rate > rate) {
            found = Some((fit.rate, candidate));
        }
        if fit.is_right {
            break;
        }
    }
    let Some((_, own)) = found else { return Ok(()) };
    let (old, renamings) =
        (own.name.to_owned(), forms::renamings(outline, own, (facts.name)(function)));
    let mut as_it_is = exam.profile.clone();
    as_it_is.names.insert(function, old.clone());
    exam.draft.note(function, Slip::Name(old));
    adopt(exam, function, as_it_is, renamings, Effect::HasHandoutsName)
}

/// Looks for another shape, if a function cannot be called in its own or is hardly ever right in it.
fn find_shape(exam: &mut Exam, facts: &Facts, function: Function) -> Result<Option<Obstacle>> {
    if exam.solution().absent(function).is_some() {
        return Ok(None);
    }
    let is_misfit = exam.loaded.misfits.contains(&function);
    if !is_misfit
        && (exam.trial(function)?.rate() >= HARDLY_RIGHT
            || exam.trial_alone(function, &exam.faulty)?.rate() >= HARDLY_RIGHT)
    {
        return Ok(None);
    }
    let solution = exam.solution();
    let Some(own) = solution.definition(function) else { return Ok(None) };
    if solution.ignores_its_arguments(function) {
        if is_misfit {
            exam.profile.set_aside.insert(function, Absence::Undefined);
            exam.draft.is_whole = false;
        }
        return Ok(None);
    }
    let seeming = solution.shape(function);
    let fits = fits(&solution, own, function, solution.callees(function), exam.cases)?;
    // Its own shape may do well here, beside stand-ins, or get a few probes right by chance.
    let own_rate = fits.iter().find(|fit| fit.shape == seeming).map_or(0.0, |fit| fit.rate);
    let is_nonsense = fits.iter().any(|fit| fit.shape == seeming && fit.sense < 1.0);
    let shape = match best(fits) {
        Some(fit) if is_misfit || fit.rate >= OFTEN_RIGHT + 2.0 * own_rate => fit.shape,
        Some(fit) if is_nonsense && fit.sense == 1.0 => fit.shape,
        None if is_misfit => return settle_type(exam, function, own.line),
        _ => return Ok(None),
    };
    let (mut slips, mut edits) = (Vec::new(), Vec::new());
    if !free_arguments(function, facts.arguments).contains(&shape.arguments) {
        slips.push(Slip::Arguments(shape.arguments.clone()));
        edits = forms::reorderings(&solution.outline, own, function, &shape);
    }
    if shape.output != seeming.output {
        slips.push(Slip::Output(shape.output));
        let must_print = function == Function::Show && facts.show == Output::Prints;
        edits = if must_print { forms::printings(&solution.outline, own) } else { Vec::new() };
    }
    let mut as_it_is = exam.profile.clone();
    as_it_is.shapes.insert(function, shape);
    if slips.is_empty() {
        exam.profile = as_it_is;
        return exam.rebuild(function).map(|()| None);
    }
    slips.into_iter().for_each(|slip| exam.draft.note(function, slip));
    adopt(exam, function, as_it_is, edits, Effect::HasHandoutsForm).map(|()| None)
}

/// Makes the edit, among some that give a function the handout's form, with which the whole text
/// compiles and does best, or the last of those. If it does better `as_it_is`, it is called in its
/// own form from now on.
fn adopt<'a>(
    exam: &mut Exam<'a>,
    function: Function,
    as_it_is: Profile<'a>,
    edits: Vec<Edit>,
    effect: Effect,
) -> Result<()> {
    let texts = Vec::from_iter(edits.iter().map(|edit| edit.apply(&exam.draft.text)));
    let errors = if texts.is_empty() { Vec::new() } else { errors(&exam.profile, &texts)? };
    let compiling = Vec::from_iter((0..edits.len()).filter(|&n| errors[n].is_none()));
    let mut chosen = None;
    if !compiling.is_empty() {
        let mut versions = vec![as_it_is.of(&exam.draft.text)];
        versions.extend(compiling.iter().map(|&n| exam.profile.of(&texts[n])));
        let rights = exam.solution().compare(&versions, exam.cases)?;
        let best = (0..rights.len()).max_by_key(|&n| rights[n]);
        chosen = best.and_then(|best| Some(&edits[compiling[best.checked_sub(1)?]]));
    }
    match chosen {
        Some(edit) => exam.draft.edit(edit, effect, [function.into()]),
        None => (exam.profile, exam.draft.is_whole) = (as_it_is, false),
    }
    exam.rebuild(function)
}

/// Notes the slips of form that show only in the answers of `move` or `show`.
fn find_habits(exam: &mut Exam, function: Function) -> Result<()> {
    if function < Function::Move {
        return Ok(());
    }
    let is_in_place =
        |(_, reply): (_, &Reply)| matches!(reply, Reply::Board(board) if board.is_in_place);
    if exam.trial(function)?.answered().any(is_in_place) {
        exam.draft.note(function, Slip::ChangesArgument);
        exam.draft.is_whole = false;
    }
    if exam.trial(function)?.is_right() {
        return Ok(());
    }
    let solution = exam.solution();
    let trial = exam.trial_alone(function, &exam.faulty)?;
    if let Some(refusal) = usual_refusal(&trial) {
        // Wrapping the answer is the same slip, and has been noted.
        if solution.shape(function).output != Output::Optional {
            exam.draft.note(function, Slip::RefusesIdleMove);
        }
        exam.profile.habits.refusal = Some(refusal);
    } else if let Some((symbols, is_then_right)) = other_symbols(&trial) {
        let edit = forms::handouts_symbols(&solution, symbols.drawn());
        let text = edit.apply(&exam.draft.text);
        if is_then_right
            && exam.profile.of(&text).trial(function, exam.cases, trial.stand_ins)?.is_right()
        {
            exam.draft.mend_form(function.into(), Slip::Symbols, &edit, Effect::HasHandoutsForm);
            return exam.rebuild(function);
        }
        exam.draft.note(function, Slip::Symbols);
        exam.profile.habits.symbols = Some(symbols);
    } else {
        return Ok(());
    }
    exam.draft.is_whole = false;
    exam.rebuild(function)
}

/// A wrong definition may hide a right one above it.
fn drop_stale_copy(exam: &mut Exam, function: Function) -> Result<()> {
    if exam.trial(function)?.is_right() {
        return Ok(());
    }
    let solution = exam.solution();
    let [.., first, second] = solution.outline.callable(function.name())[..] else { return Ok(()) };
    // One in another module is no copy: the later one may call it.
    let home =
        |one: &Definition| (exam.draft.joined.module_at(one.line), solution.outline.path_of(one));
    if home(first) != home(second) {
        return Ok(());
    }
    let line = exam.draft.joined.place(first.line).line;
    let edit =
        solution.outline.without([second.statement]).doing(Change::DropCopy(function.to_string()));
    let text = edit.apply(&exam.draft.text);
    if !exam.profile.of(&text).trial(function, exam.cases, StandIns::default())?.is_right() {
        return Ok(());
    }
    exam.draft.note(function, Slip::DefinedTwice);
    exam.draft.edit(&edit, Effect::EarlierOneCounts(line), [function.into()]);
    exam.rebuild(function)
}

/// A function that starts on this line has a type that no shape has. That is a compile error if an edit
/// mends it, or if the student's own tests refuse it. Otherwise it may be right in its own way.
fn settle_type(exam: &mut Exam, function: Function, line: usize) -> Result<Option<Obstacle>> {
    let is_refused = exam.draft.blame_spare_code_on(function.name());
    let solution = exam.solution();
    let trial = exam.trial_alone(function, &exam.faulty)?;
    if let Some(edit) = mend::find(&solution, function, &trial, &exam.standing(), exam.cases)?.mend
    {
        mend_as_compile_error(exam, function, &edit)?;
    } else if is_refused {
        exam.profile
            .set_aside
            .insert(function, Absence::Uncompiled(exam.draft.first_message().to_owned()));
    } else {
        return Ok(Some(Obstacle::OtherType(function, exam.draft.joined.place(line).line)));
    }
    Ok(None)
}

/// Python finds a wrong type only as the code runs. If an edit mends that, it costs what a compile
/// error does in any other language.
fn mend_what_a_compiler_would_find(exam: &mut Exam, function: Function) -> Result<()> {
    let Some(error) = mend::type_error(exam.trial(function)?).cloned() else { return Ok(()) };
    let solution = exam.solution();
    let trial = exam.trial_alone(function, &exam.faulty)?;
    if mend::type_error(&trial).is_none() {
        return Ok(());
    }
    let found = mend::find(&solution, function, &trial, &exam.standing(), exam.cases)?;
    let Some(edit) = found.mend else {
        exam.draft.point_to(function, found.leads);
        return Ok(());
    };
    if let Failure::IllTyped(said) = error {
        exam.draft.point(Check::Compile, Pointer::Raised(said));
    }
    mend_as_compile_error(exam, function, &edit)
}

/// The line of a function whose answers vary, and are all of some other type than the handout's. Only
/// Python lets it get this far, and it may be right in its own way, as in any language.
fn line_of_other_type(exam: &mut Exam, function: Function) -> Result<Option<usize>> {
    let answers = exam.trial(function)?.answered().map(|(_, reply)| match reply {
        Reply::Failed(Failure::Mistyped(answer)) => Some(answer.clone()),
        _ => None,
    });
    let varies = answers.collect::<Option<BTreeSet<String>>>().is_some_and(|all| all.len() > 1);
    let line = exam.solution().definition(function).map(|own| own.line);
    Ok(line.filter(|_| varies).map(|line| exam.draft.joined.place(line).line))
}

fn mend_as_compile_error(exam: &mut Exam, function: Function, edit: &Edit) -> Result<()> {
    let effect = Effect::CasesPass(function, exam.cases.own().cases(function).len());
    exam.draft.mend_form(Check::Compile, Slip::StopsRunning, edit, effect);
    exam.rebuild(function)
}
