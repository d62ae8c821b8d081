//! Marks `reversi.pl` by playing whole games against it.

mod computer;
mod design;
mod game_log;
pub mod games;
mod inspection;
mod mend;
mod mistakes;
mod observations;
mod referee;
mod screen;
mod script;
mod shrink;
mod tokens;

use anyhow::Result;

use super::mend::{EditKind, LONGEST_TEXT, NEW_LINE, Source};
use crate::grade::assignment::Check;
use crate::grade::findings::Status;
use crate::grade::findings::{
    Effect, Finding, Findings, FormSlip, Obstacle, Outcome, Pointer, Seen, SharedSlip, Slip,
};
use crate::grade::sandbox::Confinement;
use crate::grade::source::{Language, Work};
use inspection::{Inspection, inspect};
use mend::Bench;
use script::{MAIN, Script};
pub use script::{Perl, missing_module};
use tokens::tokens;

/// The most typos that are mended, and the most faults of logic.
const MOST_MENDS: usize = 4;

/// One student's program on its way through the examination.
struct Examination<'a> {
    bench: Bench<'a>,
    /// The student's own name for the main file.
    file: &'a str,
    claim: Option<u8>,
    seed: u64,
    /// The joined text, with the edits made so far.
    text: String,
    findings: Findings,
    /// What to show under each check, before what the games showed.
    pointers: Vec<(Check, Pointer)>,
}

pub fn examine(work: &Work, perl: &Perl, confinement: &Confinement, seed: u64) -> Result<Outcome> {
    let source = &Source::of(work, Language::Perl);
    let stalls = Default::default();
    let mut exam = Examination {
        bench: Bench { perl, confinement, source, stalls: &stalls },
        file: &work.main.name,
        claim: computer::claimed(&source.text),
        seed,
        text: source.text.clone(),
        findings: Findings { interpreter: Some(perl.version.clone()), ..Findings::default() },
        pointers: Vec::new(),
    };
    if let Some(obstacle) = exam.make_it_compile()? {
        return Ok(Outcome::NeedsPerson(obstacle));
    }
    let mut first = exam.inspect(&exam.text, seed, true)?;
    if let Some(obstacle) = first.obstacle.take() {
        return Ok(Outcome::NeedsPerson(obstacle));
    }
    exam.mend_and_mark(first)?;
    // A program that is written but never gets going has shown nothing of its logic.
    if let Some(Finding { seen: Seen::NoGame(Some(example)), .. }) = exam.findings.checks.last()
        && exam.has_shown_nothing()
        && source.text.contains("startGame")
    {
        return Ok(Outcome::NeedsPerson(Obstacle::NoGame(Box::new(example.fault.clone()))));
    }
    Ok(Outcome::found(exam.finish()))
}

impl Examination<'_> {
    fn script(&self, text: &str) -> Result<Script<'_>> {
        Script::new(self.bench.perl, self.bench.confinement, &self.bench.source.split(text))
    }

    fn inspect(&self, text: &str, seed: u64, with_evidence: bool) -> Result<Inspection> {
        inspect(&self.script(text)?, self.claim, seed, with_evidence.then_some(self.file))
    }

    /// Mends typos until the program compiles. Gives the reason if it cannot be made to.
    fn make_it_compile(&mut self) -> Result<Option<Obstacle>> {
        let mut first_message = None;
        for round in 0.. {
            let Some(errors) = self.script(&self.text)?.compile_error()? else { break };
            // A class of the program's own is no module, though `use parent` looks for one.
            let is_own = |path: &str| {
                self.text.contains(&format!("package {}", path.trim_end_matches(".pm")))
            };
            if let Some(module) = missing_module(&errors).filter(|module| !is_own(module)) {
                return Ok(Some(Obstacle::ModuleMissing(module)));
            }
            let message =
                errors.split(" (@INC ").next().unwrap_or_default().replace(MAIN, self.file);
            let first_message = first_message.get_or_insert(message.clone());
            let mend = if round < MOST_MENDS && self.text.len() <= LONGEST_TEXT {
                mend::compiling::mend(self.bench, &self.text, &errors)?
            } else {
                None
            };
            let Some(edit) = mend else {
                let said = first_message.lines().next().unwrap_or_default();
                return Ok(Some(Obstacle::DoesNotCompile(said.to_owned())));
            };
            self.pointers.push((Check::Compile, Pointer::Message(message)));
            self.pointers.push((
                Check::Compile,
                Pointer::to_edit(self.bench.source, &self.text, &edit, Effect::Compiles),
            ));
            self.findings
                .form_slips
                .push(FormSlip { check: Check::Compile, slip: Slip::StopsCompiling });
            self.text = edit.apply(&self.text);
        }
        Ok(None)
    }

    /// Mends one failing check after another. The marks are those of `first`, but a slip that is
    /// seen to fail several checks is noted as one, and a misspelling as a slip of form.
    fn mend_and_mark(&mut self, first: Inspection) -> Result<()> {
        self.findings.checks.clone_from(&first.checks);
        self.findings.remarks.clone_from(&first.remarks);
        let (mut latest, mut unmended) = (first, Vec::new());
        let mut only_form_so_far = true;
        let rounds = if self.text.len() <= LONGEST_TEXT { MOST_MENDS } else { 0 };
        for _ in 0..rounds {
            let Some(check) = latest.first_failure(&unmended) else { break };
            let inspect = |text: &str| self.inspect(text, self.seed, false);
            let Some((edit, after)) =
                mend::playing::mend(self.bench, &self.text, &latest, check, &inspect)?
            else {
                unmended.push(check);
                // The other checks may only be failing through these.
                if matches!(check, Check::Rules | Check::Design) {
                    break;
                }
                continue;
            };
            let evidence =
                Pointer::to_edit(self.bench.source, &self.text, &edit, Effect::NoGameFails(check));
            self.text = edit.apply(&self.text);
            if edit.kind == EditKind::Typo && only_form_so_far {
                self.findings.form_slips.push(FormSlip { check, slip: Slip::StopsRunning });
                self.pointers.push((check, evidence));
                latest = if after.is_clean() {
                    after
                } else {
                    self.inspect(&self.text, self.seed, true)?
                };
                self.findings.checks.clone_from(&latest.checks);
                self.findings.remarks.clone_from(&latest.remarks);
                continue;
            }
            only_form_so_far = false;
            let gainers = latest
                .checks
                .iter()
                .zip(&after.checks)
                .filter(|(old, new)| new.share() > old.share());
            self.pointers.extend(gainers.map(|(old, _)| (old.check, evidence.clone())));
            self.findings.shared_slips.extend(SharedSlip::between(
                format!("mend of {check}"),
                &latest.checks,
                &after.checks,
            ));
            latest = after;
        }
        self.findings.computer_version = latest.version;
        let source = self.bench.source;
        if self.text != source.text
            && latest.is_clean()
            && self.inspect(&self.text.replace(NEW_LINE, "\n"), !self.seed, false)?.is_clean()
        {
            self.findings.mends = source.mends(&source.text, &self.text);
        }
        Ok(())
    }

    /// Whether nothing was seen to be right, even with a slip put right.
    fn has_shown_nothing(&self) -> bool {
        self.findings.shared_slips.is_empty()
            && self.findings.checks.iter().all(|finding| finding.share() == 0.0)
    }

    fn finish(mut self) -> Findings {
        let compile =
            if self.has_shown_nothing() { Seen::NothingElseEarns } else { Seen::Compiles };
        self.findings.checks.insert(0, Finding::new(Check::Compile, compile));
        let source = self.bench.source;
        let all = tokens(&source.text);
        let parts = tokens::parts(&all);
        for finding in &mut self.findings.checks {
            let is_home = |part: &&tokens::Part| match finding.check {
                Check::Rules | Check::Passing | Check::Ending => part.name == "startGame",
                Check::Printing => part.name == "printBoard",
                Check::Computer => (part.package, part.name) == ("Computer", "nextMove"),
                _ => false,
            };
            let start =
                parts.iter().find(is_home).map(|part| source.place(all[part.tokens.start].line));
            finding.line = start.as_ref().map(|place| place.line);
            let own = self.pointers.iter().filter(|(check, _)| *check == finding.check);
            let mut pointers = Vec::from_iter(own.map(|(_, evidence)| evidence.clone()));
            if let Some(place) =
                start.filter(|_| pointers.is_empty() && finding.status() == Status::Failed)
            {
                pointers.push(Pointer::Start(place));
            }
            finding.point_at(pointers);
        }
        self.findings.cause = self.findings.first_fault();
        self.findings.doubt_unproved_typos();
        self.findings
    }
}

#[test]
fn fuzz_what_programs_say_and_print() {
    let samples: [&[u8]; 3] = [
        include_bytes!("../../../../snapshots/play_draw.snap"),
        b"use lib 'a'; require B::C; # I implement version 2\n=pod\n\x1b[2J",
        b"sub a { my ($r, $c) = @_; if ($b->[$r][$c] ne 'X' && $n++ < -1) { print \"Player X win! $r $c\\n\"; } }",
    ];
    crate::fuzz::fuzz(&samples, |bytes| {
        let text = String::from_utf8_lossy(bytes);
        drop((
            screen::Screen::read(&text),
            computer::claimed(&text),
            crate::grade::source::imports::perl_modules(&text),
        ));
        let all = tokens(&text);
        for part in tokens::parts(&all).into_iter().filter(|part| part.tokens.len() < 100) {
            let code = super::mend::Tokens {
                text: &text,
                list: &all[part.tokens],
                language: &mend::slips::PERL,
            };
            for edit in mend::slips::of_logic(code, &all)
                .iter()
                .chain(&mend::slips::of_typos(code, &all))
                .step_by(10)
            {
                drop((edit.describe(&text), edit.apply(&text)));
            }
        }
    });
}
