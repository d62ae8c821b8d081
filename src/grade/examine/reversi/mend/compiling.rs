//! What the shared search for a compile error's mend needs of Perl.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::batch::{Batch, Job, Probe};
use super::slips::PERL;
use crate::grade::examine::draft::{Builder, Built, Draft};
use crate::grade::examine::mend::Vocabulary;
use crate::grade::examine::mend::compiling::{CompileError, Compiler, Culprit, Score};
use crate::grade::examine::mend::typos::is_near;
use crate::grade::examine::reversi::games;
use crate::grade::examine::reversi::script::{MAIN, missing_module};
use crate::grade::findings::{DEMANDS, Obstacle, Setup, View};

impl Batch<'_> {
    /// Perl's message, at the line of the joined text that it names first.
    fn error(&self, said: &str) -> CompileError {
        static PLACE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r" at (\S+) line ([0-9]+)").expect("a fixed pattern"));
        let line = PLACE
            .captures_iter(said)
            .find_map(|found| self.joined_line(&found[1], found[2].parse().ok()?));
        let message =
            said.split(" (@INC ").next().unwrap_or_default().replace(MAIN, self.joined.main_file());
        CompileError::new(line.unwrap_or(1), message)
    }
}

impl Compiler for Batch<'_> {
    fn vocabulary(&self) -> &'static Vocabulary {
        &PERL
    }

    fn errors(&self, texts: &[String]) -> Result<Vec<Option<CompileError>>> {
        let runs = self.run(&Vec::from_iter(texts.iter().cloned().map(Job::Compile)))?;
        let errors = runs.iter().map(|run| {
            (!run.end.is_success()).then(|| self.error(run.last_words().unwrap_or_default()))
        });
        Ok(errors.collect())
    }

    /// It plays one game between humans, and the start of one with the computer.
    fn score(&self, text: &str, _: &RangeInclusive<usize>) -> Result<Option<Score>> {
        let probes = [
            Probe::new(Setup::default(), games::fixed().pop().unwrap_or_default()),
            Probe::new(
                Setup { computers: [true, false], seed: 1 },
                vec![crate::reversi::Cell::PASS],
            ),
        ];
        let runs = self.run(&probes.each_ref().map(|probe| Job::Play(text.to_owned(), probe)))?;
        let tests = runs
            .iter()
            .zip(&probes)
            .flat_map(|(run, probe)| run.refereed(probe, View::Plain).tests);
        let are_right = Vec::from_iter(tests.map(|test| test.fault.is_none()));
        let right = are_right.iter().filter(|&&is_right| is_right).count();
        let is_perfect = right == are_right.len();
        Ok(Some(Score { right, is_perfect, is_vouched_for: Some(is_perfect) }))
    }
}

impl Builder for Batch<'_> {
    fn build(&mut self, text: &str) -> Result<Built> {
        let Some(said) = self.script(text)?.compile_error()? else { return Ok(Built::Ready) };
        // A class of the program's own is no module, though `use parent` looks for one.
        let is_own =
            |path: &String| text.contains(&format!("package {}", path.trim_end_matches(".pm")));
        let is_misspelt =
            |path: &String| ["strict.pm", "warnings.pm"].iter().any(|pragma| is_near(pragma, path));
        Ok(match missing_module(&said).filter(|module| !is_own(module) && !is_misspelt(module)) {
            Some(module) => Built::Blocked(Obstacle::ModuleMissing(module)),
            None => Built::Refused(self.error(&said)),
        })
    }

    /// A game needs all of the program, but for a `sub` that nothing calls.
    fn set_aside(&mut self, draft: &mut Draft, culprit: &Culprit) -> Option<Obstacle> {
        let outline = draft.outline();
        let own = outline.definitions.iter().find(|one| one.statement == culprit.statement);
        let is_spare = own.is_some_and(|own| {
            let is_asked_for = DEMANDS.iter().any(|demand| demand.ends_with(own.name));
            !is_asked_for
                && outline.tokens.iter().filter(|token| token.text.ends_with(own.name)).count() == 1
        });
        if !is_spare || !outline.statements[culprit.statement].is_balanced {
            let first = draft.first_message().lines().next().unwrap_or_default();
            return Some(Obstacle::DoesNotCompile(first.to_owned()));
        }
        let edit = outline.without([culprit.statement]);
        draft.cut_spare(&edit, &culprit.error.message);
        None
    }
}
