//! Marks `reversi.pl` by playing whole games against it.

mod computer;
mod design;
mod fit;
mod game_log;
pub mod games;
mod inspection;
mod mend;
mod mistakes;
mod observations;
mod referee;
mod requirements;
mod screen;
mod script;
mod shrink;
mod spoilt;

use anyhow::Result;

use super::draft::Draft;
use super::mend::LONGEST_TEXT;
use crate::grade::assignment::Check;
use crate::grade::findings::{
    Effect, Finding, Findings, Obstacle, Outcome, Remark, Seen, Slip, TracedSlip, Typing,
};
use crate::grade::sandbox::Confinement;
use crate::grade::source::{Definition, EditKind, Joined, NEW_LINE, Outline};
use inspection::{Inspection, inspect};
use mend::Batch;
use observations::Observations;
pub use script::{Perl, missing_module};

/// The most faults that are mended.
const MOST_MENDS: usize = 4;
/// A turn that is past its limit is endless only if it is still going after this many times as long.
const SECOND_TRY: f64 = 4.0;

/// One student's program on its way through the examiner.
struct GameExam<'a> {
    batch: Batch<'a>,
    draft: Draft<'a>,
    /// The version that its comments claim. That leads to a remark, and to nothing else.
    claim: Option<u8>,
    seed: u64,
    /// What the games showed with only the slips of form put right. The marks come from these.
    checks: Vec<Finding>,
    remarks: Vec<Remark>,
    /// Which computer it is, with the faults in other checks put right.
    version: Option<u8>,
}

pub fn examine(
    joined: &Joined,
    perl: &Perl,
    confinement: &Confinement,
    seed: u64,
) -> Result<Outcome> {
    let (stalls, manner) = Default::default();
    let mut batch = Batch { perl, confinement, joined, manner: &manner, stalls: &stalls };
    let mut draft = Draft::new(joined);
    if let Some(obstacle) = draft.load(&mut batch)? {
        return Ok(Outcome::NeedsPerson(obstacle));
    }
    let manner = fit::manner(batch, &draft.text)?;
    batch.manner = &manner;
    if manner.typing != Typing::WithSpace {
        draft.note(Check::Design, Slip::Typing(manner.typing));
        draft.is_whole = false;
    }
    let (claim, checks, remarks) = (computer::claimed(&joined.text), Vec::new(), Vec::new());
    let mut exam = GameExam { batch, draft, claim, seed, checks, remarks, version: None };
    let mut first = exam.inspect(&exam.draft.text, seed, true)?;
    if exam.is_only_slow(&first)? {
        return Ok(Outcome::NeedsPerson(Obstacle::TooSlow));
    }
    if let Some(obstacle) = first.obstacle.take() {
        return Ok(Outcome::NeedsPerson(obstacle));
    }
    let last = exam.mend(first)?;

    // A program that is written but never gets going has shown nothing of its logic.
    let has_shown_nothing =
        exam.draft.traced_slips.is_empty() && exam.checks.iter().all(Finding::earns_nothing);
    if let Some(Finding { seen: Seen::NoGame(Some(example)), .. }) = exam.checks.last()
        && has_shown_nothing
        && joined.text.contains("startGame")
    {
        return Ok(Outcome::NeedsPerson(Obstacle::NoGame(Box::new(example.fault.clone()))));
    }
    let passes = |text: &str| {
        Ok(last.is_clean() && exam.inspect(&text.replace(NEW_LINE, "\n"), !seed, false)?.is_clean())
    };
    let mends = exam.draft.mends(passes)?;
    let outline = Outline::of(&joined.text, joined.language);
    let findings = exam.draft.into_findings(
        Seen::Compiles,
        exam.checks,
        |check| start_of(check, &outline),
        |_| None,
    );
    let (interpreter, computer_version) = (Some(perl.version.clone()), exam.version);
    let mut findings =
        Findings { mends, remarks: exam.remarks, interpreter, computer_version, ..findings };
    findings.doubt_unproved_typos();
    Ok(Outcome::found(findings))
}

impl GameExam<'_> {
    fn inspect(&self, text: &str, seed: u64, with_evidence: bool) -> Result<Inspection> {
        inspect(
            &self.batch.script(text)?,
            self.claim,
            seed,
            with_evidence.then_some(self.draft.joined.main_file()),
        )
    }

    /// Does a game that had to be stopped go on, if it is given far longer?
    fn is_only_slow(&self, inspection: &Inspection) -> Result<bool> {
        let Some((setup, typed)) = &inspection.stalled else { return Ok(false) };
        let confinement = &self.batch.confinement.with_more_time(SECOND_TRY);
        let script = Batch { confinement, ..self.batch }.script(&self.draft.text)?;
        let log = Observations::new(&script)
            .play(*setup, inspection.view, |_, log| typed.get(log.typed.len()).copied())?;
        Ok(!log.stalled() && log.typed == *typed)
    }

    /// Mends one failing check after another, and gives what the games show at last. A slip that is
    /// seen to fail several checks is noted as one, and a misspelling as a slip of form.
    fn mend(&mut self, first: Inspection) -> Result<Inspection> {
        (self.checks, self.remarks) = (first.checks.clone(), first.remarks.clone());
        self.version = first.version;
        let (mut latest, mut unmended, mut only_form_so_far) = (first, Vec::new(), true);
        let rounds = if self.draft.text.len() <= LONGEST_TEXT { MOST_MENDS } else { 0 };
        for _ in 0..rounds {
            let Some(check) = latest.first_failure(&unmended) else { break };
            let inspect = |text: &str| self.inspect(text, self.seed, false);
            let Some((edit, after)) =
                mend::playing::mend(self.batch, &self.draft.text, &latest, check, &inspect)?
            else {
                unmended.push(check);
                // The other checks may only be failing through these.
                if matches!(check, Check::Rules | Check::Design) {
                    break;
                }
                continue;
            };
            only_form_so_far &= edit.kind == EditKind::Typo;
            if only_form_so_far || check != Check::Computer {
                self.version = after.version;
            }
            if only_form_so_far {
                self.draft.mend_form(check, Slip::StopsRunning, &edit, Effect::NoGameFails(check));
                latest = if after.is_clean() {
                    after
                } else {
                    self.inspect(&self.draft.text, self.seed, true)?
                };
                (self.checks, self.remarks) = (latest.checks.clone(), latest.remarks.clone());
                continue;
            }
            let slip =
                TracedSlip::between(format!("mend of {check}"), &latest.checks, &after.checks);
            self.draft.edit(&edit, Effect::NoGameFails(check), slip.checks());
            self.draft.traced_slips.push(slip);
            latest = after;
        }
        Ok(latest)
    }
}

/// The line of the `sub` that does a check's job.
fn start_of(check: Check, outline: &Outline) -> Option<usize> {
    let is_home = |one: &&Definition| match check {
        Check::Rules | Check::Passing | Check::Ending => one.name == "startGame",
        Check::Printing => one.name == "printBoard",
        Check::Computer => (outline.path_of(one), one.name) == ("Computer::", "nextMove"),
        _ => false,
    };
    outline.definitions.iter().find(is_home).map(|one| one.line)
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
            screen::Screen::read(&text, None),
            super::symbols::Symbols::candidates(&[(&text, [2, 60, 2])])
                .first()
                .map(|one| one.translated(&text)),
            computer::claimed(&text),
            crate::grade::source::imports::perl_modules(&text),
        ));
        super::mend::try_every_edit(&text, &mend::slips::PERL, bytes.len());
    });
}
