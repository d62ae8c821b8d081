//! Finds the edit that gets a program past a compile error.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::bench::{Bench, Job, Probe, Run};
use super::slips::{PERL, of_typos};
use crate::grade::examine::console::games;
use crate::grade::examine::console::script::MAIN;
use crate::grade::examine::console::tokens::{parts, tokens};
use crate::grade::examine::mend::{
    Budget, Edit, EditKind, Lab, Source, Tokens, logic, search, typos,
};
use crate::grade::findings::{Setup, View};

const BUDGET: Budget = Budget { candidates: 1200, proofs: 30, first_batch: 50 };

/// The line of the joined text that Perl's message names first.
pub fn error_line(source: &Source, message: &str) -> Option<usize> {
    static PLACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r" at (\S+) line ([0-9]+)").expect("a fixed pattern"));
    PLACE.captures_iter(message).find_map(|found| {
        let file = found[1].trim_start_matches("./");
        source.joined_line(Some(file).filter(|&file| file != MAIN), found[2].parse().ok()?)
    })
}

/// Of the edits that make `text` compile, the first with which two games show no fault, or else
/// the plain typo with which they show the fewest. Failing that, a typo that puts the error off.
pub fn mend(bench: Bench, text: &str, message: &str) -> Result<Option<Edit>> {
    let (all, line) = (tokens(text), error_line(bench.source, message).unwrap_or(1));
    let in_code = |at: usize| {
        all.get(all.partition_point(|token| token.end() <= at))
            .is_some_and(|token| token.start <= at && token.text.chars().count() == 1)
    };
    let is_gap = |at: usize| {
        text[..at].rsplit('\n').next().is_some_and(|start| !start.contains(['#', '"', '\'']))
    };
    if let Some(edit) = typos::plain_characters(text, |at| in_code(at) || is_gap(at)) {
        return Ok(Some(edit));
    }

    let line_of = |at: usize| {
        all.get(all.partition_point(|token| token.end() < at)).map_or(line, |token| token.line)
    };
    let mut edits = Vec::new();
    for part in
        parts(&all).into_iter().filter(|part| part.tokens.len() <= logic::MOST_TOKENS).take(200)
    {
        let code = Tokens { text, list: &all[part.tokens], language: &PERL };
        // A missing brace is noticed only at the end of the file.
        let is_unbalanced = code.list.iter().filter(|token| token.text == "{").count()
            != code.list.iter().filter(|token| token.text == "}").count();
        if code.list[0].line > line
            || (code.list[code.list.len() - 1].line + 3 < line
                && !is_unbalanced
                && !part.name.is_empty())
        {
            continue;
        }
        for edit in of_typos(code, &all) {
            let is_brace = is_unbalanced
                && edit
                    .changes
                    .iter()
                    .any(|(range, new)| new == "}" || &text[range.clone()] == "}");
            let distance = if is_brace {
                0
            } else {
                line_of(edit.start()).abs_diff(line).saturating_sub(1).min(6)
            };
            edits.push(Edit { cost: edit.cost + distance as u32, ..edit });
        }
    }
    // The handout does not ask for `strict`.
    let pragmas = all.windows(2).filter(|pair| pair[0].text == "use" && pair[1].text == "strict");
    let lenient = Edit::many(
        pragmas.map(|pair| (pair[0].start..pair[0].end(), "no".to_owned())).collect(),
        5,
    );
    edits.extend((!lenient.changes.is_empty()).then(|| lenient.typo()));

    let typed = games::fixed().into_iter().next().unwrap_or_default();
    let probes = [
        Probe { setup: Setup::default(), typed },
        Probe { setup: Setup { computers: [true; 2], seed: 1 }, typed: Vec::new() },
    ];
    let mut lab = TypoLab { bench, text, line, probes, best: None, postponing: None };
    let proved = search(edits, BUDGET.for_text(text), &mut lab)?;
    Ok(proved.or(lab.best.map(|(_, edit)| edit)).or(lab.postponing))
}

struct TypoLab<'a> {
    bench: Bench<'a>,
    text: &'a str,
    line: usize,
    probes: [Probe; 2],
    /// The plain typo with the most right turns so far.
    best: Option<(usize, Edit)>,
    /// The first likely typo after which the first error is well below where it was.
    postponing: Option<Edit>,
}

impl Lab for TypoLab<'_> {
    fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Vec<&'e Edit>> {
        let runs = self
            .bench
            .run(&Vec::from_iter(edits.iter().map(|edit| Job::Compile(edit.apply(self.text)))))?;
        let postpones = |(edit, run): &(&&Edit, &Run)| {
            let line = run.last_words().and_then(|words| error_line(self.bench.source, words));
            let is_near_the_end = |line: usize| line + 1 >= self.text.lines().count();
            edit.kind == EditKind::Typo
                && edit.cost <= 2
                && line.is_some_and(|line| line > self.line + 3 && !is_near_the_end(line))
        };
        let postponing = edits.iter().zip(&runs).find(postpones).map(|(&edit, _)| edit.clone());
        self.postponing = self.postponing.take().or(postponing);
        Ok(edits
            .iter()
            .zip(runs)
            .filter(|(_, run)| run.end.is_success())
            .map(|(&edit, _)| edit)
            .collect())
    }

    fn prove(&mut self, edit: &Edit) -> Result<bool> {
        let jobs = self.probes.each_ref().map(|probe| Job::Play(edit.apply(self.text), probe));
        let runs = self.bench.run(&jobs)?;
        let logs = Vec::from_iter(
            runs.iter().zip(&self.probes).map(|(run, probe)| run.refereed(probe, View::Plain)),
        );
        let tests = || logs.iter().flat_map(|log| &log.tests);
        let right = tests().filter(|test| test.fault.is_none()).count();
        if edit.kind == EditKind::Typo && self.best.as_ref().is_none_or(|(most, _)| right > *most) {
            self.best = Some((right, edit.clone()));
        }
        Ok(right == tests().count())
    }
}
