//! Finds the statement that holds a compile error, and the edit that mends it.

use std::ops::{Range, RangeInclusive};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::error_edits::edits;
use super::search::{Budget, Screened, Tester, search};
use super::tokens::Vocabulary;
use crate::grade::findings::Split;
use crate::grade::source::{Edit, EditKind, Kind, Outline, on_one_line};

const FIRST_BATCH: usize = 50;
/// How many edits that compile are run, to see which does best.
const MOST_RUN: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct CompileError {
    /// A line of the joined text.
    pub line: usize,
    pub message: String,
    /// Whether it is of a kind that another dialect or edition may accept.
    pub may_be_dialect: bool,
    /// The edits that the compiler itself suggests.
    pub advice: Vec<Advice>,
}

/// An edit that a compiler suggests. It is made only if its lines are as the compiler saw them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub changes: Vec<Replacement>,
    /// Whether the compiler is sure that this is what was meant.
    pub is_certain: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replacement {
    /// A line of the joined text, by its number and as it reads.
    pub line: (usize, String),
    /// Some of that line's characters, counted from 0.
    pub columns: Range<usize>,
    pub new: String,
}

impl CompileError {
    pub fn new(line: usize, message: String) -> CompileError {
        CompileError { line, message, may_be_dialect: false, advice: Vec::new() }
    }
}

impl Advice {
    fn edit(&self, text: &str) -> Option<Edit> {
        let change = |Replacement { line: (number, seen), columns, new }: &Replacement| {
            let start: usize = text.split('\n').take(number - 1).map(|line| line.len() + 1).sum();
            let byte =
                |column| start + seen.chars().take(column).map(char::len_utf8).sum::<usize>();
            let is_same = text.get(start..)?.starts_with(seen.as_str());
            is_same.then(|| (byte(columns.start)..byte(columns.end), on_one_line(new)))
        };
        let edit = Edit::many(self.changes.iter().map(change).collect::<Option<_>>()?, 0);
        Some(if self.is_certain { edit.typo() } else { edit })
    }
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
        // Where order does not matter, an error above the first comes only from what was left out.
        let is_real = |own: &CompileError| {
            outline.syntax.is_ordered || own.line >= error.line.min(*outline.lines(suspect).start())
        };
        let Some(own_error) = own_error.filter(is_real) else { continue };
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
    let (text, vocabulary) = (outline.text, compiler.vocabulary());
    let budget =
        Budget { proofs: MOST_RUN, first_batch: FIRST_BATCH, ..vocabulary.budget.for_text(text) };
    let mut tester = TypoTester { outline, culprit, compiler, best: None, tried: 0 };
    let advised = culprit.error.advice.iter().filter_map(|advice| advice.edit(text)).collect();
    if let Some(edit) = search(text, advised, budget, &mut tester)?.mend {
        return Ok(Some(edit));
    }
    let error = (culprit.error.line, culprit.error.message.as_str());
    let ours = edits(outline, vocabulary, culprit.statement, error);
    let proved = search(text, ours, budget, &mut tester)?.mend;
    Ok(proved.or(tester.best.map(|(_, edit)| edit)))
}

struct TypoTester<'a> {
    outline: &'a Outline<'a>,
    culprit: &'a Culprit,
    compiler: &'a dyn Compiler,
    /// The edit with the most right answers so far, and how many.
    best: Option<(usize, Edit)>,
    tried: usize,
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
    fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Screened<'e>> {
        // Code that is still wrong with its typo put right has a second fault, for a later search.
        let has_typo = self.best.as_ref().is_some_and(|(_, best)| best.kind == EditKind::Typo);
        self.tried += edits.len();
        if has_typo && self.tried > 4 * FIRST_BATCH {
            return Ok(Vec::new());
        }
        let (sound, texts): (Vec<&Edit>, Vec<String>) =
            edits.iter().filter_map(|&edit| Some((edit, self.to_compile(edit)?))).unzip();
        let errors = if texts.is_empty() { Vec::new() } else { self.compiler.errors(&texts)? };
        let compiling = sound.into_iter().zip(errors).filter(|(_, error)| error.is_none());
        let mut survivors = Vec::from_iter(compiling.map(|(edit, _)| edit).take(2 * MOST_RUN));
        if survivors.len() > 1 {
            // One that leaves no error anywhere comes first, or one slip could be charged as several.
            let wholes = Vec::from_iter(survivors.iter().map(|edit| edit.apply(self.outline.text)));
            let mut errors = self.compiler.errors(&wholes)?.into_iter();
            let (whole, partial): (_, Vec<_>) =
                survivors.into_iter().partition(|_| errors.next().flatten().is_none());
            survivors = [whole, partial].concat();
        }
        Ok(survivors.into_iter().map(|edit| (edit, Split::CLEAN)).collect())
    }

    fn prove(&mut self, edit: &Edit) -> Result<bool> {
        // Code with a plain typo in it is not replaced as a whole, which could hide a second slip.
        let hides = |(_, best): &(usize, Edit)| {
            let (typo, whole) = (&best.changes[0].0, &edit.changes[0].0);
            whole.start <= typo.start && typo.end <= whole.end && whole.len() > typo.len()
        };
        if edit.kind != EditKind::Typo && self.best.as_ref().is_some_and(hides) {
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
