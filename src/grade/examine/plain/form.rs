//! Gets a student's text into a form that builds: typos and near names are put right, and a function
//! that still does not build gives way to an empty one, so that the others can be tested.

use std::collections::BTreeMap;

use anyhow::Result;

use super::language::BuildError;
use super::mending::is_right;
use super::outline::{Definition, Outline};
use super::program::{Student, Workshop};
use crate::call::Function;
use crate::grade::assignment::Check;
use crate::grade::examine::functions::Cases;
use crate::grade::examine::mend::{Edit, LONGEST_TEXT, Source, typos};
use crate::grade::findings::{Effect, FormSlip, Obstacle, Pointer, Slip};
use crate::script::token::Token;
use crate::testing::{Absence, StandIns};

/// Each error costs a build, or a search for a typo.
const MOST_ERRORS: usize = 16;

pub struct Draft<'a> {
    pub student: Student<'a>,
    pub slips: Vec<(FormSlip, Pointer)>,
    /// The line of the first error, if there was one.
    pub first_error: Option<usize>,
    /// Whether all of the student's code is still in the text.
    pub is_whole: bool,
}

pub fn make_testable<'a>(
    workshop: Workshop<'a>,
    source: &Source,
    cases: &Cases,
) -> Result<Result<Draft<'a>, Obstacle>> {
    let (mut text, mut absent) = (source.text.clone(), BTreeMap::new());
    let (mut slips, mut first_error, mut is_whole) = (Vec::new(), None, true);
    let mut first_message = None;
    for _ in 0..MOST_ERRORS {
        let error = match workshop.build(&text)? {
            Err(error) => error,
            Ok(built) => {
                let student = Student::new(workshop, text, absent, Some(built));
                return Ok(Ok(Draft { student, slips, first_error, is_whole }));
            }
        };
        let outline = workshop.outline(&text);
        let (function, absence) = match error {
            BuildError::Elsewhere(message) => {
                return Ok(Err(Obstacle::Lacks(message)));
            }
            BuildError::Uncallable { function, message } if absent.contains_key(&function) => {
                return Ok(Err(Obstacle::DoesNotCompile(message)));
            }
            // Nothing calls `show`, so another type there is no sign of a design of the student's own.
            BuildError::Uncallable { function: Function::Show, message }
                if let Some(show) = outline.named(workshop.language.name(Function::Show)) =>
            {
                first_error.get_or_insert(show.line());
                let why = format!("it does not take and give the starter's types: {message}");
                (Function::Show, Absence::Uncompiled(why))
            }
            BuildError::Uncallable { function, .. }
                if outline.named(workshop.language.name(function)).is_some() =>
            {
                let line =
                    outline.named(workshop.language.name(function)).map_or(1, Definition::line);
                return Ok(Err(Obstacle::OtherType(function, line)));
            }
            BuildError::Uncallable { function, .. } => match renaming(&outline, workshop, function)
            {
                Some((near, edit)) => {
                    let slip = FormSlip { check: function.into(), slip: Slip::Name(near) };
                    slips.push((
                        slip,
                        Pointer::to_edit(source, &text, &edit, Effect::HasHandoutsName),
                    ));
                    text = edit.apply(&text);
                    continue;
                }
                None => (function, Absence::Undefined),
            },
            BuildError::At { line, message } => {
                first_error.get_or_insert(line);
                first_message.get_or_insert_with(|| message.clone());
                let Some(blamed) = outline.blamed_for(line) else {
                    return Ok(Err(Obstacle::DoesNotCompile(message)));
                };
                // A function that is used but never defined is no fault of its callers.
                let is_lacking = |function: &Function| {
                    let name = workshop.language.name(*function);
                    outline.named(name).is_none()
                        && blamed.mentions(name)
                        && message.contains(function.name())
                };
                if let Some(edit) = typo(workshop, &outline, blamed, line, &absent, cases)? {
                    let slip = FormSlip { check: Check::Compile, slip: Slip::StopsCompiling };
                    slips.push((slip, Pointer::to_edit(source, &text, &edit, Effect::Compiles)));
                    text = edit.apply(&text);
                    continue;
                }
                let own = Function::ALL
                    .into_iter()
                    .find(|&function| workshop.language.name(function) == blamed.name);
                match (Function::ALL.into_iter().find(is_lacking), own) {
                    (Some(function), _) => (function, Absence::Undefined),
                    (None, Some(function)) => (function, Absence::Uncompiled(message)),
                    (None, None) if outline.syntax.importing.contains(&blamed.tokens[0].text) => {
                        return Ok(Err(Obstacle::Lacks(message)));
                    }
                    (None, None) => {
                        (text, is_whole) = (Edit::new(blamed.bytes(), "", 0).apply(&text), false);
                        continue;
                    }
                }
            }
        };
        absent.insert(function, absence);
        text = workshop.with_body(&text, function, workshop.language.empty_body(function));
        is_whole = false;
    }
    let first = first_message.unwrap_or_default();
    Ok(Err(Obstacle::TooManyErrors { most: MOST_ERRORS, first }))
}

/// The name of a definition that is nearly the function's, and the edit that gives it the right one.
fn renaming(outline: &Outline, workshop: Workshop, function: Function) -> Option<(String, Edit)> {
    let is_near = |name: &str| {
        typos::is_near(name, function.name()) || name.strip_prefix("make_") == Some(function.name())
    };
    let near =
        outline.definitions.iter().map(|definition| definition.name).find(|name| is_near(name))?;
    let uses = outline.all_tokens().into_iter().filter(|token| token.text == near);
    let changes =
        uses.map(|token| (token.start..token.end(), workshop.language.name(function).to_owned()));
    Some((near.to_owned(), Edit::many(changes.collect(), 0)))
}

/// A small edit near the line that gets rid of its error. Many edits do only that, so one that makes
/// the functions right is preferred. Failing that, only the likeliest kind is believed.
fn typo(
    workshop: Workshop,
    outline: &Outline,
    blamed: &Definition,
    line: usize,
    absent: &BTreeMap<Function, Absence>,
    cases: &Cases,
) -> Result<Option<Edit>> {
    let text = outline.text;
    if text.len() > LONGEST_TEXT {
        return Ok(None);
    }
    // A word such as `mut` or `rec` is missed far from where it belongs.
    let is_suspect =
        |word: &str| outline.syntax.vocabulary.foreign.iter().any(|(old, _)| *old == word);
    let is_near = |token: &Token| {
        token.line.abs_diff(line) <= 1 || !blamed.is_balanced() || is_suspect(token.text)
    };
    let near = Vec::from_iter(blamed.tokens.iter().copied().filter(is_near).take(300));
    let tokens = outline.for_mending(&near);
    let mut edits = Vec::from_iter(typos::plain_characters(text, |_| true));
    edits.extend(typos::spellings(tokens, &outline.all_tokens()));
    edits.extend(typos::punctuation(tokens));
    // Counting brackets is far quicker than building.
    edits.retain(|edit| {
        workshop
            .outline(&edit.apply_within(text, blamed.bytes()))
            .definitions
            .iter()
            .all(Definition::is_balanced)
    });
    edits.sort_by_cached_key(|edit| {
        (edit.cost, (text[..edit.start()].matches('\n').count() + 1).abs_diff(line))
    });

    let last_line = blamed.tokens.last().map_or(line, |token| token.line);
    let mut fallback = None;
    edits.truncate(workshop.language.typo_budget());
    for edit in workshop.language.indentations(text, line).into_iter().chain(edits) {
        let edited = edit.apply(text);
        match workshop.build(&edited)? {
            Err(BuildError::At { line, .. }) if line <= last_line + 1 => continue,
            Err(BuildError::Elsewhere(_)) => continue,
            // The edit has only pushed the error past the end, into the driver.
            Err(BuildError::Uncallable { function, .. })
                if outline.named(workshop.language.name(function)).is_some() =>
            {
                continue;
            }
            Err(_) => {}
            Ok(built) => {
                let student = Student::new(workshop, edited, absent.clone(), Some(built));
                let outline = workshop.outline(&student.text);
                let uses_it = |function: &Function| {
                    outline
                        .reached_from(workshop.language.name(*function), &[])
                        .iter()
                        .any(|one| one.bytes().contains(&edit.start()))
                };
                let first_user = Vec::from_iter(Function::ALL.into_iter().find(uses_it));
                let stand_ins = StandIns::of(absent.keys().copied());
                if is_right(&student, &first_user, &stand_ins, cases)? {
                    return Ok(Some(edit));
                }
            }
        }
        if edit.cost <= 2 {
            fallback.get_or_insert(edit);
        }
    }
    Ok(fallback)
}
