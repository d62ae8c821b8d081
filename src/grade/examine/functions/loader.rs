//! What a [`Draft`] needs to get the six functions past their compile errors.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::build::{Loaded, build, errors};
use super::cases::Cases;
use super::language::{Body, Facts, Head};
use super::solution::{Profile, Solution};
use crate::call::Function;
use crate::grade::examine::draft::{Builder, Built, Draft};
use crate::grade::examine::mend::Vocabulary;
use crate::grade::examine::mend::compiling::{CompileError, Compiler, Culprit, Score};
use crate::grade::findings::Obstacle;
use crate::grade::source::{Edit, Form, Outline, Role, bare};
use crate::testing::Absence;

pub struct Loader<'a, 'c> {
    facts: &'static Facts,
    cases: &'c Cases,
    pub profile: Profile<'a>,
    pub loaded: Loaded,
    /// What came of building the student's own text, until that is asked for.
    first: Option<Built>,
    /// The text that was built last.
    text: String,
    /// The names that were taken out because their statements do not compile, each with the message.
    lost: Vec<(String, String)>,
    /// Whether something was set aside that another dialect may accept.
    pub may_be_dialect: bool,
}

impl Compiler for Loader<'_, '_> {
    fn vocabulary(&self) -> &'static Vocabulary {
        self.facts.vocabulary
    }

    fn errors(&self, texts: &[String]) -> Result<Vec<Option<CompileError>>> {
        errors(&self.profile, texts)
    }

    fn score(&self, text: &str, lines: &RangeInclusive<usize>) -> Result<Option<Score>> {
        let (before, after) = (self.profile.of(&self.text), self.profile.of(text));
        if before.defined().into_iter().any(|function| after.absent(function).is_some()) {
            return Ok(None);
        }
        after.score(self.cases, lines).map(Some)
    }
}

impl Builder for Loader<'_, '_> {
    fn build(&mut self, text: &str) -> Result<Built> {
        if let Some(built) = self.first.take() {
            return Ok(built);
        }
        let built;
        (built, self.loaded) = build(text, &mut self.profile, &self.cases.own().all())?;
        self.text = text.to_owned();
        Ok(built)
    }

    fn is_consequence(&self, outline: &Outline, culprit: &Culprit) -> bool {
        self.lost_from(outline, culprit).is_some()
    }

    fn set_aside(&mut self, draft: &mut Draft, culprit: &Culprit) -> Option<Obstacle> {
        let (profile, text) = (self.profile.clone(), draft.text.clone());
        let solution = profile.of(&text);
        let (outline, statement) = (&solution.outline, culprit.statement);
        self.may_be_dialect |= culprit.error.may_be_dialect;
        let cause = self.lost_from(outline, culprit);
        let message = cause.as_ref().map_or(&culprit.error.message, |(_, first)| first).clone();
        let is_import = outline
            .tokens_of(statement)
            .iter()
            .take(2)
            .any(|token| self.facts.importing.contains(&token.text));
        match cause {
            None if is_import => return Some(Obstacle::Lacks(message)),
            // The other names that it imports are still wanted.
            Some((name, _)) if is_import && let Some(edit) = without_item(outline, name) => {
                draft.cut(&edit);
                return None;
            }
            _ => {}
        }
        if let Some((function, edit)) = self.emptying(&solution, culprit) {
            self.profile.set_aside.insert(function, Absence::Uncompiled(message));
            draft.cut(&edit);
            return None;
        }

        let needed = solution.needed();
        let is_spare =
            |n: &usize| !needed.contains(n) && outline.statements[*n].role != Role::Scope;
        // A function that is missing may be there under another name.
        let has_all = Function::ALL.iter().all(|&function| solution.definition(function).is_some());
        let taken = match has_all && is_spare(&statement) {
            true => Vec::from_iter((0..outline.statements.len()).filter(is_spare)),
            false => vec![statement],
        };
        for definition in outline.definitions.iter().filter(|one| one.statement == statement) {
            match solution.function_of(definition) {
                Some(function) => {
                    _ = self
                        .profile
                        .set_aside
                        .entry(function)
                        .or_insert(Absence::Uncompiled(message.clone()))
                }
                None => self.lost.push((definition.name.to_owned(), message.clone())),
            }
        }
        let is_used =
            needed.contains(&statement) && outline.statements[statement].role != Role::Scope;
        match is_used {
            true => draft.cut(&outline.without(taken)),
            false => draft.cut_spare(&outline.without(taken), &message),
        }
        None
    }
}

impl<'a, 'c> Loader<'a, 'c> {
    pub fn new(
        facts: &'static Facts,
        cases: &'c Cases,
        profile: Profile<'a>,
        first: Built,
        loaded: Loaded,
    ) -> Loader<'a, 'c> {
        let (text, lost) = (profile.joined.text.clone(), Vec::new());
        Loader {
            facts,
            cases,
            profile,
            loaded,
            first: Some(first),
            text,
            lost,
            may_be_dialect: false,
        }
    }

    /// The culprit's token that names something which was taken out, and the message that did that.
    fn lost_from(&self, outline: &Outline, culprit: &Culprit) -> Option<(usize, String)> {
        outline.statements[culprit.statement].tokens.clone().find_map(|at| {
            let (_, message) =
                self.lost.iter().find(|(name, _)| name == bare(outline.tokens[at].text))?;
            Some((at, message.clone()))
        })
    }

    /// If the error is in one of the six functions, an edit that leaves it only its head, so that what
    /// calls it still compiles.
    fn emptying(&self, solution: &Solution, culprit: &Culprit) -> Option<(Function, Edit)> {
        let outline = &solution.outline;
        let mut inside =
            outline.definitions.iter().filter(|one| one.statement == culprit.statement);
        let own = inside.clone().rfind(|one| one.line <= culprit.error.line).or(inside.next())?;
        let function = solution.function_of(own).filter(|_| own.form != Form::Part)?;
        if self.profile.set_aside.contains_key(&function) {
            return None;
        }
        let (name, shape) = (outline.tokens[own.at].text, &solution.shape(function));
        let empty = (self.facts.define)(
            &Head { name, function, shape, own: Some((outline, own)) },
            Body::Unwritten,
        );
        Some((function, Edit::new(outline.span(&own.tokens), empty, 0)))
    }
}

/// An edit that takes this token out of a list, with its comma.
fn without_item(outline: &Outline, at: usize) -> Option<Edit> {
    let is_comma = |at: usize| outline.tokens.get(at).is_some_and(|token| token.text == ",");
    let comma = [at + 1, at.saturating_sub(1)].into_iter().find(|&other| is_comma(other))?;
    Some(Edit::new(outline.span(&(at.min(comma)..at.max(comma) + 1)), "", 0))
}
