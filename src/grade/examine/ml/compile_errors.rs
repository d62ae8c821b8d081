//! Finds the declaration that holds a compile error, and the edit that mends it.

use anyhow::Result;

use super::compile::{self, which_compile};
use super::outline::Outline;
use super::plan::CompileError;
use super::program::{Profile, Program};
use super::typos::edits;
use super::uses::Uses;
use crate::grade::examine::mend::{Budget, Edit, EditKind, Lab, search};
use crate::script::token::Kind;
use crate::testing::cases::Suite;
use crate::testing::{Implementation, StandIns};

const BUDGET: Budget = Budget { candidates: 2000, proofs: 12, first_batch: 100 };

/// The declaration that holds an error. The compiler may notice it only at the start of the next.
pub fn culprit(program: &Program, error: &CompileError) -> Result<Option<usize>> {
    let outline = &program.outline;
    let reached = outline
        .declarations
        .partition_point(|one| outline.tokens[one.tokens.start].line <= error.line);
    if let Some(unbalanced) = (0..reached).find(|&n| !outline.declarations[n].is_balanced) {
        return Ok(Some(unbalanced));
    }
    let before_line = outline
        .declarations
        .partition_point(|one| outline.tokens[one.tokens.start].line < error.line);
    let suspects = Vec::from_iter((before_line.saturating_sub(1)..reached).take(30));
    if suspects.len() <= 1 || outline.unclosed_comment().is_some() {
        return Ok(suspects.last().copied().or((!outline.declarations.is_empty()).then_some(0)));
    }
    let codes = Vec::from_iter(
        suspects.iter().map(|&n| compile::up_to(outline, n, program.profile.runner.names)),
    );
    let compiles = which_compile(program.profile.runner, &codes)?;
    let failing = suspects.iter().zip(compiles).find(|(_, compiles)| !compiles);
    Ok(failing.map(|(&n, _)| n).or(suspects.last().copied()))
}

/// Of the edits that make the culprit compile, the one with which the functions do best. An edit
/// whose meaning is not plain counts only if they are then wholly right.
pub fn mend(
    program: &Program,
    error: &CompileError,
    culprit: usize,
    suite: &Suite,
) -> Result<Option<Edit>> {
    let mut lab =
        TypoLab { program, suite, culprit_end: program.outline.bytes(culprit).end, best: None };
    let proved = search(
        edits(&program.outline, error, culprit),
        BUDGET.for_text(program.outline.source),
        &mut lab,
    )?;
    Ok(proved.or(lab.best.map(|(_, edit)| edit)))
}

struct TypoLab<'p, 'a> {
    program: &'p Program<'a>,
    suite: &'p Suite,
    culprit_end: usize,
    /// The plain typo with the most right answers so far.
    best: Option<(usize, Edit)>,
}

impl TypoLab<'_, '_> {
    /// In the edited text, the declaration that ends what the culprit was.
    fn last_changed(&self, edit: &Edit, edited: &Outline) -> Option<usize> {
        let end = self.culprit_end.max(edit.changes.first()?.0.end);
        edited.declaration_at(
            edit.apply_within(self.program.outline.source, 0..end)
                .trim_end()
                .len()
                .saturating_sub(1),
        )
    }
}

impl Lab for TypoLab<'_, '_> {
    fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Vec<&'e Edit>> {
        let runner = self.program.profile.runner;
        let code = |edit: &Edit| {
            let text = edit.apply(self.program.outline.source);
            let edited = Outline::of(&text);
            let last = self.last_changed(edit, &edited)?;
            let is_sound = |n: usize| {
                edited.declarations[n].is_balanced
                    && edited.tokens_of(n).iter().all(|token| token.kind != Kind::Broken)
            };
            (0..=last).all(is_sound).then(|| compile::up_to(&edited, last, runner.names))
        };
        let (sound, codes): (Vec<&Edit>, Vec<String>) =
            edits.iter().filter_map(|&edit| Some((edit, code(edit)?))).unzip();
        if sound.is_empty() {
            return Ok(sound);
        }
        let compiles = which_compile(runner, &codes)?;
        Ok(sound
            .into_iter()
            .zip(compiles)
            .filter(|(_, compiles)| *compiles)
            .map(|(edit, _)| edit)
            .collect())
    }

    fn prove(&mut self, edit: &Edit) -> Result<bool> {
        let mut text = edit.apply(self.program.outline.source);
        let profile: &Profile = &self.program.profile;
        let mut loaded = Program::new(&text, profile).load_afresh(&[])?;
        let edited = Outline::of(&text);
        // An edit that takes a function away has mended nothing.
        if self.program.defined().into_iter().any(|function| edited.definition(function).is_none())
        {
            return Ok(false);
        }
        let last = self.last_changed(edit, &edited).unwrap_or(0);
        let changed = edited.declaration_at(edit.start()).unwrap_or(0)..=last;
        // A later error is for a later search. The functions above it can be tried now.
        if let Some(error) = loaded.error.as_ref().filter(|_| !loaded.is_callable) {
            let noticed = edited
                .declarations
                .partition_point(|one| edited.tokens[one.tokens.start].line <= error.line);
            let from = noticed.saturating_sub(2).max(last + 1);
            text = compile::without(&edited, from..edited.declarations.len()).apply(&text);
            loaded = Program::new(&text, profile).load_afresh(&[])?;
        }
        if !loaded.is_callable {
            return Ok(false);
        }

        let mut program = Program::new(&text, profile);
        program.profile.shapes = loaded.shapes;
        let uses = Uses::of(&program.outline);
        let mut affected = program.defined();
        affected.retain(|&function| {
            uses.reached_by(function).iter().any(|binding| changed.contains(&binding.declaration))
        });
        let cases =
            Vec::from_iter(affected.iter().flat_map(|&function| self.suite.cases(function)));
        let calls = Vec::from_iter(cases.iter().map(|case| &case.call));
        let replies = if calls.is_empty() {
            Vec::new()
        } else {
            program.ask(&calls, &StandIns::default())?
        };
        let right =
            cases.iter().zip(&replies).filter(|(case, reply)| case.expected == **reply).count();
        if edit.kind == EditKind::Typo && self.best.as_ref().is_none_or(|(most, _)| right > *most) {
            self.best = Some((right, edit.clone()));
        }
        Ok(right == cases.len())
    }
}
