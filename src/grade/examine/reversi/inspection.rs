//! Plays all the games against one version of a program.

use anyhow::Result;

use super::design::Design;
use super::observations::Observations;
use super::script::Script;
use super::{computer, games, requirements, shrink};
use crate::dice::Dice;
use crate::game::legal_moves;
use crate::grade::assignment::Check;
use crate::grade::findings::Status;
use crate::grade::findings::{Example, Finding, Games, Note, Obstacle, Seen};
use crate::grade::findings::{Fault, Setup, Topic, View};
use crate::reversi::Cell;

const PLAYED: [Check; 5] =
    [Check::Rules, Check::Passing, Check::Ending, Check::Printing, Check::Computer];
/// How many faults of each check are kept, to try edits on.
const EXAMPLES: usize = 6;

pub struct Inspection {
    /// One for each check after `compile`.
    pub checks: Vec<Finding>,
    /// Some faults of each check, the shortest first.
    pub examples: Vec<(Topic, Fault)>,
    pub view: View,
    pub version: Option<u8>,
    pub remarks: Vec<Note>,
    /// Why the games cannot be judged, if that is so.
    pub obstacle: Option<Obstacle>,
    /// The first game that had to be stopped, with what was typed in it.
    pub stalled: Option<(Setup, Vec<Cell>)>,
}

impl Inspection {
    pub fn is_clean(&self) -> bool {
        self.obstacle.is_none()
            && self.checks.iter().all(|finding| finding.status() == Status::Passed)
    }

    pub fn first_failure(&self, passed_over: &[Check]) -> Option<Check> {
        let mut failed = self
            .checks
            .iter()
            .filter(|finding| finding.status() == Status::Failed)
            .map(|finding| finding.check);
        failed.find(|check| !passed_over.contains(check))
    }
}

/// Whether it shows no fault in a few games that come from this seed.
pub fn passes_a_glance(script: &Script, seed: u64) -> Result<bool> {
    let (mut seen, mut dice) = (Observations::new(script), Dice::new(seed));
    seen.first_look(false)?;
    for cells in &games::seeded(seed) {
        seen.between_humans(cells, &mut dice)?;
    }
    let setup = Setup { computers: [true, false], seed: dice.roll() as u32 };
    seen.against_computer(setup, |game| {
        legal_moves(game.state()).next().map(Cell::at).filter(|_| game.turns().len() < 12)
    })?;
    Ok(PLAYED.into_iter().chain([Check::Design]).all(|check| !seen.has_fault(check)))
}

/// `claim` is the version of computer that the comments claim. With the name of the student's
/// `file`, each fault is shrunk and shown.
pub fn inspect(
    script: &Script,
    claim: Option<u8>,
    seed: u64,
    file: Option<&str>,
) -> Result<Inspection> {
    let design = Design::of(script)?;
    let mut seen = Observations::new(script);
    seen.first_look(design.stores_by_row())?;
    let starts = !seen.has_fault(Check::Design);
    let mut dice = Dice::new(seed);
    if starts {
        for cells in &games::games(seed) {
            seen.between_humans(cells, &mut dice)?;
        }
    }
    seen.set_aside_unreliable();
    // Without boards nothing can be followed, and whatever seems wrong is not known to be.
    let is_blind = starts
        && seen.has_fault(Check::Printing)
        && seen.steps.iter().all(|step| !Topic::of_move(&step.before, step.cell).is_valid_move());
    let rule = seen.mistake_in_rules();
    let mut strategy = computer::Strategy::default();
    if starts && !is_blind {
        strategy = computer::examine(&mut seen, rule.as_ref(), seed)?;
    }

    let (mut findings, mut examples) = (Vec::new(), Vec::new());
    for check in PLAYED.into_iter().chain([Check::Design]) {
        let rule = rule.as_ref().filter(|_| check == Check::Rules);
        let (mut own, mut example) = (examples_of(&seen, check), None);
        if let Some((file, (_, fault))) = file.zip(own.first_mut()) {
            *fault = shrink::shortest(&seen, check, fault.clone(), rule)?;
            example = Some(Example {
                fault: fault.clone(),
                file: file.to_owned(),
                typing: script.manner.typing,
            });
        }
        examples.extend(own);
        let (topics_seen, topics) = topics_seen(&seen, check);
        let mut games = Games {
            count: seen.games,
            broken: requirements::broken(&seen, check, rule.is_some()),
            topics,
            topics_seen,
            mistake: rule.map(|rule| rule.says.clone()),
            computer: None,
            example,
        };
        if check == Check::Computer {
            games.mistake.clone_from(&strategy.mistake);
            games.computer = strategy.version.map(|version| (version, seen.decisions.len()));
        }
        let shown = match (check, starts) {
            (Check::Design, true) => Seen::Classes { lacking: design.shortcomings() },
            (Check::Design, false) => Seen::NoGame(games.example.map(Box::new)),
            (_, true) => Seen::Games(Box::new(games)),
            (_, false) => Seen::Unplayed,
        };
        findings.push(Finding::new(check, shown));
    }
    let (remarks, obstacle) =
        (remarks(&seen, &design, claim, strategy.version), obstacle(&seen, is_blind, &findings));
    Ok(Inspection {
        checks: findings,
        examples,
        view: seen.view,
        version: strategy.version,
        remarks,
        obstacle,
        stalled: seen.stalled,
    })
}

/// Some of a check's faults, the shortest first.
fn examples_of(seen: &Observations, check: Check) -> Vec<(Topic, Fault)> {
    let mut faults = Vec::from_iter(seen.faults(check));
    faults.sort_by_key(|(_, fault)| (fault.setup != Setup::default(), fault.typed.len()));
    faults.dedup_by_key(|(_, fault)| (fault.setup, &fault.typed));
    let step = faults.len().div_ceil(EXAMPLES).max(1);
    faults.into_iter().step_by(step).map(|(topic, fault)| (topic, fault.clone())).collect()
}

/// How many of a check's topics came up in enough turns, and how many it has.
fn topics_seen(seen: &Observations, check: Check) -> (usize, usize) {
    let is_own = |topic: &Topic| topic.check() == check && topic.marked_as() == *topic;
    let topics = Vec::from_iter(Topic::ALL.into_iter().filter(is_own));
    let is_seen = |topic: &&Topic| {
        seen.tests.iter().filter(|test| test.topic.marked_as() == **topic).count() >= topic.enough()
    };
    (topics.iter().filter(is_seen).count(), topics.len())
}

fn obstacle(seen: &Observations, is_blind: bool, findings: &[Finding]) -> Option<Obstacle> {
    let has = |status: Status| findings.iter().any(|finding| finding.status() == status);
    if let Some(module) = &seen.missing_module {
        Some(Obstacle::ModuleMissing(module.clone()))
    } else if is_blind {
        Some(Obstacle::NoBoard)
    } else if seen.is_confusing {
        Some(Obstacle::SeveralBoards)
    } else {
        let has_gaps = has(Status::Untested) || has(Status::Excused);
        (has_gaps && !has(Status::Failed)).then_some(Obstacle::PrintsTooLittle)
    }
}

fn remarks(
    seen: &Observations,
    design: &Design,
    claim: Option<u8>,
    version: Option<u8>,
) -> Vec<Note> {
    // If its moves go wrong, the boards of its own game can look like extra ones.
    let is_followed =
        [Check::Rules, Check::Passing, Check::Computer].iter().all(|&one| !seen.has_fault(one));
    let has_extra_boards = seen.prints_extra_boards && is_followed;
    let mut notes = Vec::from_iter(seen.remarks.iter().cloned());
    notes.extend((!seen.announces && !seen.steps.is_empty()).then_some(Note::NoAnnouncements));
    notes.extend(has_extra_boards.then_some(Note::ExtraBoards));
    notes.extend(design.has_unnamed_variables().then_some(Note::NotHashes));
    notes.extend(match (claim, version) {
        (Some(claimed), Some(played)) if claimed != played => {
            Some(Note::OtherVersion { claimed, played })
        }
        (None, Some(played)) => Some(Note::VersionUnsaid { played }),
        _ => None,
    });
    notes
}
