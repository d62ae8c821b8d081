//! Marks `reversi.pl` by playing whole games against it.

mod computer;
mod design;
mod fit;
mod game_log;
pub mod games;
mod inspection;
mod mend;
pub mod mistakes;
mod observations;
mod referee;
mod requirements;
pub mod screen;
pub mod script;
mod shrink;
mod spoilt;

use anyhow::Result;

use super::draft::Draft;
use super::mend::LONGEST_TEXT;
use super::mend::phrases::LOOPING;
use crate::grade::assignment::Check;
use crate::grade::findings::{
    Breach, Effect, Finding, Findings, GameRequirement, Note, Obstacle, Outcome, Remark, Seen,
    Slip, TracedSlip, Typing,
};
use crate::grade::sandbox::Confinement;
use crate::grade::source::{EditKind, Joined, NEW_LINE, Outline};
use inspection::{Inspection, inspect, passes_a_glance};
use mend::Batch;
use observations::Observations;
use script::{Manner, Script};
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
    remarks: Vec<Note>,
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
    let mut first = exam.inspect(&exam.draft.text, true)?;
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
        Ok(last.is_clean()
            && passes_a_glance(&batch.script(&text.replace(NEW_LINE, "\n"))?, !seed)?)
    };
    let mends = exam.draft.mends(passes)?;
    let outline = Outline::of(&joined.text, joined.language);
    let is_of_verdict = |breach: &Breach| {
        matches!(
            breach,
            Breach::Game(
                GameRequirement::Winner | GameRequirement::Draw | GameRequirement::VerdictWords
            )
        )
    };
    let has_wrong_verdict =
        exam.checks.iter().flat_map(Finding::breaches).any(|one| is_of_verdict(&one));
    let start = |check| match check {
        Check::Ending if has_wrong_verdict => {
            line_with("wins", &outline).or(start_of(check, &outline))
        }
        Check::Design if manner.typing == Typing::WithSpace => None,
        _ => start_of(check, &outline),
    };
    let findings = exam.draft.into_findings(Seen::Compiles, exam.checks, start, |_| None);
    let (interpreter, computer_version) = (Some(perl.version.clone()), exam.version);
    let remarks = exam.remarks.into_iter().map(|note| placed(note, &outline, joined)).collect();
    let mut findings = Findings { mends, remarks, interpreter, computer_version, ..findings };
    findings.doubt_unproved_typos();
    Ok(Outcome::found(findings))
}

/// How a program wants its moves typed, and how it draws its squares.
pub fn manner_of(joined: &Joined, perl: &Perl, confinement: &Confinement) -> Result<Manner> {
    let (stalls, manner) = Default::default();
    fit::manner(Batch { perl, confinement, joined, manner: &manner, stalls: &stalls }, &joined.text)
}

/// Whether a program that is known to be right can be played against here.
pub fn plays_at_a_glance(joined: &Joined, perl: &Perl, confinement: &Confinement) -> Result<bool> {
    passes_a_glance(
        &Script::new(perl, confinement, &joined.split(&joined.text), &Manner::default())?,
        0,
    )
}

impl GameExam<'_> {
    fn inspect(&self, text: &str, with_evidence: bool) -> Result<Inspection> {
        inspect(
            &self.batch.script(text)?,
            self.claim,
            self.seed,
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
            let inspect = |text: &str| self.inspect(text, false);
            // No small edit turns a board of the student's own design into the handout's.
            let (found, after) =
                match check == Check::Printing && self.batch.manner.symbols.is_some() {
                    true => Default::default(),
                    false => mend::playing::mend(
                        self.batch,
                        &self.draft.text,
                        (&latest, check),
                        unmended.len(),
                        &inspect,
                    )?,
                };
            let Some((edit, after)) = found.mend.zip(after) else {
                self.draft.point_to(check, found.leads);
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
                latest =
                    if after.is_clean() { after } else { self.inspect(&self.draft.text, true)? };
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

/// A remark, at the line of the code that it is about.
fn placed(note: Note, outline: &Outline, joined: &Joined) -> Remark {
    let line = match note {
        Note::NotHashes => line_with("bless", outline),
        Note::OtherVersion { .. } | Note::VersionUnsaid { .. } => {
            start_of(Check::Computer, outline)
        }
        _ => outline.named("startGame").map(|game| game.line),
    };
    let place = joined.place(line.unwrap_or(joined.joined_line(None, 1).unwrap_or(1)));
    Remark { file: Some(place.file), line: Some(place.line), note }
}

fn line_with(word: &str, outline: &Outline) -> Option<usize> {
    outline.tokens.iter().find(|token| token.text.contains(word)).map(|token| token.line)
}

/// The line of the code that does a check's job.
fn start_of(check: Check, outline: &Outline) -> Option<usize> {
    let in_class =
        |class: &str, name: &str| outline.all_named(name).find(|one| outline.path_of(one) == class);
    let home = match check {
        // The rules are in whatever the game hands a move to.
        Check::Rules => {
            let game = outline.named("startGame")?;
            let names = outline.tokens[game.tokens.clone()]
                .iter()
                .filter_map(|token| token.text.rsplit(':').next());
            let mut later = names
                .skip_while(|&name| name != "nextMove")
                .skip(1)
                .filter(|&name| name != "printBoard");
            later.find_map(|name| outline.named(name)).or(Some(game))
        }
        Check::Passing | Check::Ending => {
            let game = outline.named("startGame")?;
            let game_loop = outline.tokens[game.tokens.clone()]
                .iter()
                .find(|token| LOOPING.contains(&token.text));
            return Some(game_loop.map_or(game.line, |token| token.line));
        }
        Check::Printing => outline.named("printBoard"),
        Check::Computer => in_class("Computer::", "nextMove"),
        Check::Design => in_class("Human::", "nextMove"),
        _ => None,
    };
    home.map(|one| one.line)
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
