//! Plays all the games against one version of a program.

use anyhow::Result;

use super::design::Design;
use super::game_log::{Fault, Setup};
use super::observations::Observations;
use super::script::Script;
use super::topic::Topic;
use super::view::View;
use super::{checks, computer, games, shrink};
use crate::dice::Dice;
use crate::grade::assignment::Check;
use crate::grade::examine::findings::{Finding, Outcome, Remark};
use crate::testing::Status;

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
    pub remarks: Vec<Remark>,
    /// Why the games cannot be judged, if that is so.
    pub obstacle: Option<Outcome>,
}

impl Inspection {
    pub fn is_clean(&self) -> bool {
        self.obstacle.is_none()
            && self.checks.iter().all(|finding| finding.status == Status::Passed)
    }

    pub fn first_failure(&self, passed_over: &[Check]) -> Option<Check> {
        let mut failed = self
            .checks
            .iter()
            .filter(|finding| finding.status == Status::Failed)
            .map(|finding| finding.subject);
        failed.find(|check| !passed_over.contains(check))
    }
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
        strategy = computer::examine(&mut seen, claim, rule.as_ref(), seed)?;
    }

    let mut findings = Vec::from_iter(PLAYED.map(|check| match starts {
        true => checks::played(check, &seen.tests, seen.games),
        false => {
            Finding::new(check, Status::Untested, "earns nothing, because no game could be started")
        }
    }));
    findings.push(match starts {
        true => checks::design(&design),
        false => Finding::new(
            Check::Design,
            Status::Failed,
            "the program does not start a game, so it earns nothing",
        ),
    });
    let mut examples = Vec::new();
    for finding in &mut findings {
        let check = finding.subject;
        let mut faults = Vec::from_iter(seen.faults(check));
        faults.sort_by_key(|(_, fault)| (fault.setup != Setup::default(), fault.typed.len()));
        faults.dedup_by_key(|(_, fault)| (fault.setup, &fault.typed));
        let step = faults.len().div_ceil(EXAMPLES).max(1);
        let mut own = Vec::from_iter(
            faults.into_iter().step_by(step).map(|(topic, fault)| (topic, fault.clone())),
        );
        let rule = rule.as_ref().filter(|_| check == Check::Rules);
        if let Some((file, (_, fault))) = file.zip(own.first_mut()) {
            *fault = shrink::shortest(&seen, check, fault.clone(), rule)?;
            finding.evidence = checks::evidence(fault, file);
        }
        examples.extend(own);
        finding.mistake = rule.map(|rule| rule.says.clone());
        if check == Check::Computer {
            finding.mistake.clone_from(&strategy.mistake);
            if let Some(version) = strategy.version.filter(|_| finding.status == Status::Passed) {
                finding.summary =
                    format!("plays version {version} in {} turns", seen.decisions.len());
            }
        }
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
    })
}

fn obstacle(seen: &Observations, is_blind: bool, findings: &[Finding]) -> Option<Outcome> {
    let has = |status: Status| findings.iter().any(|finding| finding.status == status);
    let (why, cause) = if let Some(module) = &seen.missing_module {
        return Some(module.needs_person());
    } else if is_blind {
        (
            "it prints no board that can be read, so its games cannot be followed",
            Some(Check::Printing),
        )
    } else if seen.is_confusing {
        ("it prints several boards in a turn, and it is not clear which is the game's own", None)
    } else if has(Status::Untested) && !has(Status::Failed) {
        ("it shows no fault, but prints too little for all of it to be tested", None)
    } else {
        return None;
    };
    Some(Outcome::NeedsPerson { why: why.to_owned(), cause })
}

fn remarks(
    seen: &Observations,
    design: &Design,
    claim: Option<u8>,
    version: Option<u8>,
) -> Vec<Remark> {
    let mut remarks = Vec::from_iter(seen.remarks.iter().map(|&remark| remark.to_owned()));
    if !seen.announces && !seen.steps.is_empty() {
        remarks.push("does not announce moves as the course's sample runs do: `Player X places to row 2, col 3`".to_owned());
    }
    if seen.prints_extra_boards {
        remarks.push("prints extra boards, which were passed over as debugging".to_owned());
    }
    if design.has_unnamed_variables() {
        remarks.push(
            "its objects are not hashes, so their instance variables are for a person to check"
                .to_owned(),
        );
    }
    match (claim, version) {
        (Some(claim), Some(version)) if claim != version => {
            remarks.push(format!(
                "the comments claim version {claim}, but the computer plays version {version}"
            ));
        }
        (None, Some(version)) => {
            remarks.push(format!("no comment clearly says which version the computer is; by its play it is version {version}"));
        }
        _ => {}
    }
    remarks.into_iter().map(|text| Remark::new(None, text)).collect()
}
