//! Marks `reversi.pl` by playing whole games against it.

mod claim;
mod computer;
mod design;
mod game_log;
mod games;
mod mistakes;
mod observations;
mod program;
mod referee;
mod screen;
mod shrink;
mod topic;
mod view;

use anyhow::Result;

use crate::grade::assignment::Check;
use crate::grade::examine::findings::{Finding, Findings, Remark};
use crate::grade::intake::SourceFile;
use crate::grade::sandbox::Confinement;
use crate::picture::Axes;
use crate::testing::Status;
use crate::testing::evidence::{Evidence, Panel};
use game_log::{Fault, Setup};
use mistakes::of_rules;
use observations::Observations;
pub use program::Perl;
use program::Script;
use referee::Referee;
use topic::{TOPICS, Topic};
use view::View;

const PLAYED: [Check; 5] =
    [Check::Rules, Check::Passing, Check::Ending, Check::Printing, Check::Computer];

pub fn examine(
    main: &SourceFile,
    modules: &[SourceFile],
    perl: &Perl,
    confinement: &Confinement,
    seed: u64,
) -> Result<Findings> {
    let script = Script::new(perl, confinement, main, modules)?;
    let mut findings = Findings { interpreter: Some(perl.version.clone()), ..Findings::default() };
    let untested = |why| PLAYED.map(|name| Finding::new(name, Status::Untested, why));
    if let Some(error) = script.compile_error()? {
        let failed = Finding::new(Check::Compile, Status::Failed, "the program does not compile");
        findings.checks.push(failed.showing(vec![Evidence::code("Perl says", &error)]));
        findings.checks.extend(untested("the program does not run"));
        findings.checks.push(Finding::new(
            Check::Design,
            Status::Untested,
            "the program does not run",
        ));
        return Ok(Findings { cause: Some(Check::Compile), ..findings });
    }
    findings.checks.push(Finding::new(Check::Compile, Status::Passed, "the program compiles"));

    let mut observations = Observations::new(Referee { script: &script, view: View::PLAIN });
    observations.first_look()?;
    let unstarted = observations.faults.iter().find(|fault| fault.topic == Topic::Setup).cloned();
    if unstarted.is_some() {
        findings.checks.extend(untested("no game could be started"));
    } else {
        play(&mut observations, &mut findings, [main].into_iter().chain(modules), seed)?;
    }
    findings.checks.push(design_check(&script, unstarted)?);
    if main.text.lines().all(|line| line.trim().is_empty() || line.trim().starts_with('#')) {
        findings.checks[0] =
            Finding::new(Check::Compile, Status::Untested, "the file holds no code");
    }
    findings.cause = findings
        .checks
        .iter()
        .find(|check| check.status == Status::Failed)
        .map(|check| check.subject);
    Ok(findings)
}

fn play<'a>(
    observations: &mut Observations,
    findings: &mut Findings,
    files: impl Iterator<Item = &'a SourceFile>,
    seed: u64,
) -> Result<()> {
    for cells in games::games(seed) {
        observations.between_humans(&cells)?;
    }
    observations.drop_echoes();
    let claim = claim::claimed(&Vec::from_iter(files.map(|file| file.text.as_str())).join("\n"));
    // Without boards nothing can be followed, and whatever seems wrong is not known to be.
    let blind = observations.steps.is_empty() && observations.has_fault(Check::Printing);
    let verdict = if blind { None } else { Some(computer::examine(observations, claim, seed)?) };
    observations.drop_echoes();
    for name in PLAYED {
        let mut check = match name {
            Check::Printing if blind => Finding { share: 0.0, ..played_check(observations, name)? },
            _ if blind => Finding::new(name, Status::Untested, "no board could be read"),
            _ => played_check(observations, name)?,
        };
        if let Some(verdict) =
            verdict.as_ref().filter(|_| name == Check::Computer && check.status != Status::Untested)
        {
            findings.computer_version = verdict.version;
            check.mistake.clone_from(&verdict.mistake);
            if verdict.excused {
                check = Finding::new(
                    name,
                    Status::Excused,
                    "goes wrong only where `rules` does, so it keeps its marks",
                );
            } else if check.status == Status::Passed {
                check.summary = format!(
                    "plays version {} in {} turns",
                    verdict.version.unwrap_or(1),
                    observations.decisions.len()
                );
            }
        }
        findings.checks.push(check);
    }
    let mut remarks = Vec::from_iter(observations.remarks.iter().map(|&remark| remark.to_owned()));
    remarks.extend(
        (!observations.announces && !blind)
            .then(|| "does not announce moves as the course's sample runs do: `Player X places to row 2, col 3`".to_owned()),
    );
    remarks.extend(findings.computer_version.filter(|&version| claim != Some(version)).map(
        |version| match claim {
            Some(claim) => format!(
                "the comments claim version {claim}, but the computer plays version {version}"
            ),
            None => format!(
                "no comment clearly says which version the computer is; by its play it is version \
                 {version}"
            ),
        },
    ));
    findings.remarks = remarks.into_iter().map(|text| Remark::new(None, text)).collect();
    Ok(())
}

/// A topic that another check's fault kept out of reach is not held against this one.
fn played_check(observations: &Observations, name: Check) -> Result<Finding> {
    let topics = Vec::from_iter(TOPICS.iter().filter(|(_, check, _)| *check == name));
    let faults = || observations.faults.iter().filter(|fault| fault.topic.check() == name);
    let Some(first) =
        faults().min_by_key(|fault| (fault.setup != Setup::default(), fault.typed.len()))
    else {
        return Ok(match topics.iter().any(|(topic, ..)| observations.tested.contains(topic)) {
            true => Finding::new(
                name,
                Status::Passed,
                format!("no fault in {} games", observations.games),
            ),
            false => Finding::new(name, Status::Untested, "no game got far enough to show it"),
        });
    };
    let is_wrong = |topic: &Topic| faults().any(|fault| fault.topic == *topic);
    let wrong = Vec::from_iter(
        topics.iter().filter(|(topic, ..)| is_wrong(topic)).map(|&&(_, _, says)| says),
    );
    let right = topics
        .iter()
        .filter(|(topic, ..)| observations.tested.contains(topic) && !is_wrong(topic))
        .count();

    let explains = |rule: &mistakes::WrongRule| {
        faults().all(|fault| fault.contrast.is_some() && fault.topic != Topic::Start)
            && observations
                .steps
                .iter()
                .all(|step| (rule.after)(&step.before, step.cell).pieces().eq(step.after.pieces()))
    };
    let mistake = of_rules().into_iter().filter(|_| name == Check::Rules).find(explains);
    let fault = shrink::shortest(observations, first.clone(), mistake.as_ref())?;
    let summary =
        format!("is wrong in {} of {} topics: {}", wrong.len(), topics.len(), wrong.join("; "));
    Ok(Finding {
        share: right as f64 / topics.len() as f64,
        mistake: mistake.map(|rule| rule.says),
        ..Finding::new(name, Status::Failed, summary).showing(evidence(&fault))
    })
}

fn design_check(script: &Script, unstarted: Option<Fault>) -> Result<Finding> {
    let mut wrong = design::shortcomings(script)?;
    let share = if unstarted.is_some() {
        0.0
    } else {
        1.0 - wrong.len() as f64 / design::DEMANDS.len() as f64
    };
    wrong.extend(unstarted.as_ref().map(|_| "the program does not start a game"));
    if wrong.is_empty() {
        return Ok(Finding::new(
            Check::Design,
            Status::Passed,
            "the four classes are as the handout sets them out",
        ));
    }
    let failed = Finding::new(Check::Design, Status::Failed, wrong.join("; "));
    Ok(Finding { share, ..failed.showing(unstarted.as_ref().map(evidence).unwrap_or_default()) })
}

fn evidence(fault: &Fault) -> Vec<Evidence> {
    let mut says = fault.says.clone();
    if let Some(first) = says.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    let before = fault
        .before
        .iter()
        .map(|(state, marked)| Panel::new("before", state, Axes::Console, marked.clone()));
    let contrast = fault
        .contrast
        .iter()
        .flat_map(|(expected, actual)| Panel::contrast(expected, actual, Axes::Console));
    let panels = Vec::from_iter(before.chain(contrast));
    let printed = (fault.contrast.is_none() && !fault.printed.trim().is_empty())
        .then(|| Evidence::code("It prints", fault.printed.trim_start_matches('\n')));
    let moves = fault.typed.iter().map(|cell| format!("{} {}\\n", cell.row, cell.column));
    let input = fault.setup.answers().map(|answer| format!("{answer}\\n")).concat()
        + &String::from_iter(moves);
    // `cat` hands the game over to the keyboard: many programs run wild at the end of input.
    let paste = Evidence::code(
        "Paste this into a terminal",
        &format!("(printf '{input}'; cat) | perl -I. reversi.pl"),
    );
    let chance = (fault.setup != Setup::default()).then(|| {
        Evidence::note("If the computer chooses at random, your game may go another way.")
    });
    let boards = (!panels.is_empty()).then_some(Evidence::Boards { panels });
    [Some(Evidence::note(says + ".")), boards, printed, Some(paste), chance]
        .into_iter()
        .flatten()
        .collect()
}

#[test]
fn fuzz_what_programs_say_and_print() {
    let samples: [&[u8]; 2] = [
        include_bytes!("../../../../snapshots/play_draw.snap"),
        b"use lib 'a'; require B::C; # I implement version 2\n=pod\n\x1b[2J",
    ];
    crate::fuzz::fuzz(&samples, |bytes| {
        let text = String::from_utf8_lossy(bytes);
        drop((
            screen::Screen::read(&text),
            claim::claimed(&text),
            crate::grade::intake::imports::perl_modules(&text),
        ));
    });
}
