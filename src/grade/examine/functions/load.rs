//! The first step: gets a student's files to build and load, as far as they can be made to.

use anyhow::{Result, bail};

use super::build::{Loaded, build};
use super::cases::Cases;
use super::exam::Exam;
use super::language::Language;
use super::loader::Loader;
use super::solution::Profile;
use crate::call::Function;
use crate::grade::examine::draft::{Built, Draft};
use crate::grade::findings::Obstacle;
use crate::grade::source::{Joined, Kind, Outline};
use crate::testing::Absence;

/// Work that is ready to be tested, or why it cannot be.
pub enum Start<'a> {
    Ready(Box<Exam<'a>>),
    Blocked(Obstacle),
}

/// Builds the work under the first of `dialects` that suits it, mending or setting aside what does
/// not compile.
pub fn load<'a>(
    joined: &'a Joined,
    dialects: &[&'a dyn Language],
    cases: &'a Cases,
) -> Result<Start<'a>> {
    let (best, may_be_dialect) = load_from(choose_dialect(joined, dialects, cases)?, cases)?;
    // One error can hide another, which only the other dialects accept.
    let tested = |start: &Start| match start {
        Start::Ready(exam) => exam.solution().defined().len(),
        Start::Blocked(_) => 0,
    };
    for &other in dialects.iter().skip(1).filter(|_| may_be_dialect) {
        let (next, _) = load_from(attempt(joined, other, cases)?, cases)?;
        if tested(&next) > tested(&best) {
            return Ok(next);
        }
    }
    Ok(best)
}

/// What came of building the student's own text under one dialect.
type Attempt<'a> = (Profile<'a>, Built, Loaded);

fn attempt<'a>(
    joined: &'a Joined,
    language: &'a dyn Language,
    cases: &Cases,
) -> Result<Attempt<'a>> {
    let mut profile = Profile::new(language, joined);
    build(&joined.text, &mut profile, &cases.own().all())
        .map(|(built, loaded)| (profile, built, loaded))
}

/// Also says whether something was set aside that another dialect may accept.
fn load_from<'a>(
    (profile, built, loaded): Attempt<'a>,
    cases: &'a Cases,
) -> Result<(Start<'a>, bool)> {
    let mut draft = Draft::new(profile.joined);
    let is_incomplete = !matches!(built, Built::Ready)
        || profile.of(&draft.text).defined().len() < Function::ALL.len();
    let Some(facts) = profile.language.facts() else {
        let start = match built {
            Built::Ready => Start::Ready(Box::new(Exam::new(draft, profile, loaded, cases))),
            // None of the student's logic has run, and a typo must not cost all of it.
            Built::Refused(error) => Start::Blocked(Obstacle::DoesNotStart(error.message)),
            Built::Blocked(obstacle) => Start::Blocked(obstacle),
        };
        return Ok((start, false));
    };
    if let Some(file) = draft.joined.absent.first().filter(|_| is_incomplete) {
        return Ok((Start::Blocked(Obstacle::FileMissing(file.clone())), false));
    }
    let mut loader = Loader::new(facts, cases, profile, built, loaded);
    let obstacle = draft.load(&mut loader)?;
    let Loader { profile, loaded, may_be_dialect, .. } = loader;
    let start = match (obstacle, profile.set_aside.values().next()) {
        (Some(obstacle), _) => Start::Blocked(obstacle),
        (None, Some(Absence::Uncompiled(message)))
            if profile.of(&draft.text).defined().is_empty() =>
        {
            Start::Blocked(Obstacle::DoesNotCompile(message.clone()))
        }
        _ => Start::Ready(Box::new(Exam::new(draft, profile, loaded, cases))),
    };
    Ok((start, may_be_dialect))
}

/// The first dialect that accepts the text, or else the one that gets furthest.
fn choose_dialect<'a>(
    joined: &'a Joined,
    dialects: &[&'a dyn Language],
    cases: &Cases,
) -> Result<Attempt<'a>> {
    let Some((&first, others)) = dialects.split_first() else {
        bail!("there is nothing to run it with")
    };
    let mut best = attempt(joined, first, cases)?;
    let outline = Outline::of(&joined.text, joined.language);
    let is_surely_broken = outline.statements.iter().any(|statement| !statement.is_balanced)
        || outline.tokens.iter().any(|token| token.kind == Kind::Broken);
    for &other in others.iter().filter(|_| !is_surely_broken) {
        let Built::Refused(so_far) = &best.1 else { break };
        let next = attempt(joined, other, cases)?;
        // Another compiler often notices the same slip a line or two later.
        match &next.1 {
            Built::Ready => best = next,
            Built::Refused(error) if so_far.may_be_dialect && error.line > so_far.line => {
                best = next
            }
            _ => {}
        }
    }
    if let (Built::Refused(error), Some(advice)) = (&best.1, first.missing_dialect())
        && error.may_be_dialect
        && !is_surely_broken
    {
        let said = error.message.lines().next().unwrap_or_default();
        bail!("it may be in another dialect ({said}): {advice} and grade it again");
    }
    Ok(best)
}
