//! Finds the statement that holds a compile error, and the edit that mends it.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::error_edits::edits;
use super::search::{Budget, Tester, search};
use super::tokens::Vocabulary;
use crate::grade::source::{Edit, EditKind, Kind, Outline};

const BUDGET: Budget = Budget { candidates: 2000, proofs: 16, first_batch: 50 };

#[derive(Clone, Debug, PartialEq)]
pub struct CompileError {
    /// A line of the joined text.
    pub line: usize,
    pub message: String,
    /// Whether it is of a kind that another dialect or edition may accept.
    pub may_be_dialect: bool,
}

pub trait Compiler {
    fn vocabulary(&self) -> &'static Vocabulary;

    /// The first error of each text, if it has one. None of them is run.
    fn errors(&self, texts: &[String]) -> Result<Vec<Option<CompileError>>>;

    /// How well a text does in a short trial, now that the code on these lines compiles. `None` if
    /// that was done by taking some of the work away.
    fn score(&self, text: &str, lines: &RangeInclusive<usize>) -> Result<Option<Score>>;
}

#[derive(Clone, Copy, Default)]
pub struct Score {
    /// How many of its answers are right.
    pub right: usize,
    pub is_perfect: bool,
    /// Whether the code on those lines was seen to be right. `None` if nothing tests it.
    pub is_vouched_for: Option<bool>,
}

pub struct Culprit {
    pub statement: usize,
    pub error: CompileError,
    /// Whether it fails with only what it needs around it. Then no other error can hide its mend.
    fails_alone: bool,
}

/// The statement that holds an error. A compiler may notice it only at the start of the next.
pub fn culprit(
    outline: &Outline,
    error: CompileError,
    compiler: &dyn Compiler,
) -> Result<Option<Culprit>> {
    let Some(last) = outline.statements.len().checked_sub(1) else { return Ok(None) };
    let noticed = outline.count_up_to(error.line).saturating_sub(1).min(last);
    let first = outline.count_up_to(error.line.saturating_sub(1)).saturating_sub(1);
    let unbalanced = (0..=noticed).find(|&n| !outline.statements[n].is_balanced);
    let suspects = Vec::from_iter(unbalanced.into_iter().chain(first..=noticed).take(30));
    let needs = Vec::from_iter(suspects.iter().map(|&n| outline.needed_by([n])));
    let errors = compiler.errors(&Vec::from_iter(needs.iter().map(|kept| outline.only(kept))))?;
    for ((suspect, kept), own_error) in suspects.into_iter().zip(needs).zip(errors) {
        let Some(own_error) = own_error else { continue };
        // The error may be in something that it needs.
        let holder = kept.range(..outline.count_up_to(own_error.line)).next_back();
        let statement =
            if Some(suspect) == unbalanced { suspect } else { *holder.unwrap_or(&suspect) };
        // The first message is the one that the student has seen.
        let error = if (first..=noticed).contains(&statement) { error } else { own_error };
        return Ok(Some(Culprit { statement, error, fails_alone: true }));
    }
    Ok(Some(Culprit { statement: unbalanced.unwrap_or(noticed), error, fails_alone: false }))
}

/// Of the edits that make the culprit compile, the one with which the program does best. An edit
/// whose meaning is not plain counts only if the culprit is then seen to be right.
pub fn mend(outline: &Outline, culprit: &Culprit, compiler: &dyn Compiler) -> Result<Option<Edit>> {
    let error = (culprit.error.line, culprit.error.message.as_str());
    let edits = edits(outline, compiler.vocabulary(), culprit.statement, error);
    let mut tester = TypoTester { outline, culprit, compiler, best: None };
    let proved = search(edits, BUDGET.for_text(outline.text), &mut tester)?;
    Ok(proved.or(tester.best.map(|(_, edit)| edit)))
}

struct TypoTester<'a> {
    outline: &'a Outline<'a>,
    culprit: &'a Culprit,
    compiler: &'a dyn Compiler,
    /// The edit with the most right answers so far, and how many.
    best: Option<(usize, Edit)>,
}

impl TypoTester<'_> {
    /// What must compile if this edit is a mend. `None` if that is plainly broken.
    fn to_compile(&self, edit: &Edit) -> Option<String> {
        let text = edit.apply(self.outline.text);
        if !self.culprit.fails_alone {
            return Some(text);
        }
        let edited = Outline::of(&text, self.outline.language);
        let (lines, line) =
            (self.outline.lines(self.culprit.statement), self.outline.line_at(edit.start()));
        let is_touched = |&n: &usize| {
            let own = edited.lines(n);
            own.contains(&line) || (own.start() <= lines.end() && lines.start() <= own.end())
        };
        let touched = Vec::from_iter((0..edited.statements.len()).filter(is_touched));
        let is_sound = |&n: &usize| {
            edited.statements[n].is_balanced
                && edited.tokens_of(n).iter().all(|token| token.kind != Kind::Broken)
        };
        touched.iter().all(is_sound).then(|| edited.only(&edited.needed_by(touched.clone())))
    }
}

impl Tester for TypoTester<'_> {
    fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Vec<&'e Edit>> {
        let (sound, texts): (Vec<&Edit>, Vec<String>) =
            edits.iter().filter_map(|&edit| Some((edit, self.to_compile(edit)?))).unzip();
        let errors = if texts.is_empty() { Vec::new() } else { self.compiler.errors(&texts)? };
        let compiling = sound.into_iter().zip(errors).filter(|(_, error)| error.is_none());
        let mut survivors = Vec::from_iter(compiling.map(|(edit, _)| edit).take(BUDGET.proofs));
        if survivors.len() > 1 {
            // One that leaves no error anywhere comes first, or one slip could be charged as several.
            let wholes = Vec::from_iter(survivors.iter().map(|edit| edit.apply(self.outline.text)));
            let mut errors = self.compiler.errors(&wholes)?.into_iter();
            let (whole, partial): (_, Vec<_>) =
                survivors.into_iter().partition(|_| errors.next().flatten().is_none());
            survivors = [whole, partial].concat();
        }
        Ok(survivors)
    }

    fn prove(&mut self, edit: &Edit) -> Result<bool> {
        // Code with a plain typo in it is not replaced as a whole, which could hide a second slip.
        let hides = |(_, best): &(usize, Edit)| {
            let (typo, whole) = (&best.changes[0].0, &edit.changes[0].0);
            whole.start <= typo.start && typo.end <= whole.end && whole.len() > typo.len()
        };
        if edit.kind == EditKind::Logic && self.best.as_ref().is_some_and(hides) {
            return Ok(false);
        }
        let text = edit.apply(self.outline.text);
        let lines = self.outline.lines(self.culprit.statement);
        let Some(score) = self.compiler.score(&text, &lines)? else { return Ok(false) };
        let is_plain = edit.kind == EditKind::Typo;
        if !is_plain && score.is_vouched_for != Some(true) {
            return Ok(false);
        }
        if self.best.as_ref().is_none_or(|(most, _)| score.right > *most) {
            self.best = Some((score.right, edit.clone()));
        }
        Ok(score.is_perfect || (is_plain && score.is_vouched_for != Some(false)))
    }
}
