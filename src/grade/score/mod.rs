//! The fourth stage: findings, the rubric and a person's review give marks. It is pure.

mod checks;
mod hidden;
pub mod late;
#[cfg(test)]
mod laws;
mod marks;
mod player;
mod tariff;
#[cfg(test)]
mod tests;

use super::assignment::{Check, Task};
use super::findings::{Doubt, Finding, Findings, Note, Outcome, Play, Seen, Status, Unplayable};
use super::intake::{Choice, Student, WrittenReport};
use super::review::{Override, Review};
use super::rubric::{Rubric, rounded};
use super::source::Work;
use checks::Examined;
pub use hidden::without_hidden;
use late::Lateness;
pub use marks::{
    Adjusted, Adjustment, Entry, Fate, FileRemark, InDoubt, Item, Marks, Provenance, Scored,
    ShownPlayer, Withheld,
};
pub use player::Earned;
pub use tariff::Tariff;

/// `outcomes` has one item for each of the choice's works. There is a `review` whenever a sheet of
/// a person's marks is kept, even if it is blank.
pub fn score(
    student: &Student,
    choice: &Choice,
    outcomes: Vec<Outcome>,
    provenance: &Provenance,
    review: Option<&Review>,
) -> Marks {
    let rubric = &provenance.rubric;
    let weights = choice.tasks.iter().map(|&task| Tariff::new(task, rubric).out_of());
    let mut marks = Marks {
        path: choice.path.clone(),
        student: student.clone(),
        score: None,
        max_score: weights.sum(),
        passed: false,
        cause: None,
        withheld: None,
        doubts: Vec::new(),
        checks: Vec::new(),
        hidden_max_score: 0.0,
        mends: Vec::new(),
        player: None,
        adjustments: Vec::new(),
        awaiting: Vec::new(),
        overridden: false,
        comment: String::new(),
        comments: Vec::new(),
        reviewed: false,
        outdated: false,
        remarks: Vec::new(),
        files: choice.files.iter().cloned().map(Fate).collect(),
        sources: choice.works().iter().flat_map(Work::files).cloned().collect(),
        graded_with: provenance.clone(),
    };
    match examined(choice, outcomes) {
        Ok(tasks) => add_checks(&mut marks, tasks, review, rubric),
        Err((why, cause)) => (marks.withheld, marks.cause) = (Some(why), cause),
    }
    if marks.withheld.is_none() {
        marks.remarks.extend(choice.report.as_ref().map(remark_on_report));
        // Which file was meant, or how it came, does not matter if it is right.
        let matters = |doubt: &&Doubt| !marks.passed || **doubt == Doubt::UnmarkedOnline;
        marks.doubts.extend(choice.doubts.iter().filter(matters).cloned().map(InDoubt));
    }
    if let Some(review) = review {
        add_criteria(&mut marks, review, rubric);
        add_comments(&mut marks, review);
    }
    add_players_bonus(&mut marks, rubric);
    take_off_late_penalty(&mut marks, late::lateness(&choice.timing, review, &rubric.late), rubric);
    let is_accepted = review.is_some_and(|review| review.late.is_some());
    if choice.timing.is_draft && !is_accepted && marks.score.is_some() {
        withhold(&mut marks, Withheld::Draft);
    }
    if let Some(puzzle) = &student.puzzle {
        withhold(&mut marks, Withheld::Whose(puzzle.clone()));
    }
    if let Some(review) = review {
        apply_override(&mut marks, review);
    }
    marks.round_for_showing();
    marks
}

/// Every task that was set, or why the submission gets no score, with a check that is known to fail.
fn examined(
    choice: &Choice,
    outcomes: Vec<Outcome>,
) -> Result<Vec<Examined>, (Withheld, Option<Check>)> {
    let works = choice.works.as_ref().map_err(|why| (Withheld::NoWork(why.clone()), None))?;
    let mut tasks = Vec::new();
    for (work, outcome) in works.iter().zip(outcomes) {
        match outcome {
            Outcome::Found(findings) => tasks.push(Examined {
                task: work.task,
                file: work.main.name.clone(),
                findings: *findings,
            }),
            Outcome::NeedsPerson(obstacle) => {
                let cause = obstacle.cause();
                return Err((Withheld::NeedsPerson(work.main.name.clone(), obstacle), cause));
            }
            Outcome::GraderFailed(why) => return Err((Withheld::GraderFailed(why), None)),
        }
    }
    for &task in &choice.tasks {
        if works.iter().all(|work| work.task != task) {
            tasks.push(Examined { task, file: String::new(), findings: not_handed_in(task) });
        }
    }
    tasks.sort_by_key(|examined| examined.task);
    Ok(tasks)
}

fn not_handed_in(task: Task) -> Findings {
    let checks = task.checks().iter().map(|&check| Finding::new(check, Seen::NotHandedIn(task)));
    Findings {
        cause: task.checks().first().copied(),
        checks: checks.collect(),
        ..Findings::default()
    }
}

fn add_checks(
    marks: &mut Marks,
    mut tasks: Vec<Examined>,
    review: Option<&Review>,
    rubric: &Rubric,
) {
    marks.score = Some(0.0);
    checks::apply_switches(&mut tasks, rubric);
    let billed = checks::billed(&tasks, rubric);
    for (Examined { task, file, findings }, mut scored) in tasks.into_iter().zip(billed) {
        for check in &mut scored {
            review.into_iter().for_each(|review| set_by_marker(check, review));
        }
        let total: f64 = scored.iter().map(|check| check.score).sum();
        marks.score = marks.score.map(|score| score + total);
        marks.checks.extend(scored);
        if findings.computer_version == Some(1) {
            let scale = rubric.version_1_scale;
            let price = Tariff::of(task, &findings, rubric).nearest(total * (1.0 - scale));
            adjust(marks, Adjusted::Version1(scale), -price);
        }
        marks.cause = marks.cause.or(findings.cause);
        marks.doubts.extend(findings.doubt.map(InDoubt));
        marks.mends.extend(findings.mends);
        marks.player = marks.player.take().or(findings.player.map(ShownPlayer));
        for remark in findings.remarks {
            marks.remarks.push(FileRemark {
                file: remark.file.unwrap_or(file.clone()),
                line: remark.line,
                note: remark.note,
            });
        }
        let known = &mut marks.graded_with.interpreters;
        known.extend(findings.interpreter.filter(|name| !known.contains(name)));
    }
    marks.passed = marks.checks.iter().all(|check| check.status == Status::Passed);
}

/// Puts a person's points, if they gave any, in place of the computed ones. What was found stays.
fn set_by_marker(scored: &mut Scored, review: &Review) {
    if let Some(Override { points, reason }) = review.overrides.get(&Some(scored.finding.check)) {
        let entry = Entry::SetByMarker { to: *points, because: reason.clone() };
        scored.add(points - scored.score, entry, None);
    }
}

/// The written report is a person's to mark, so it is only listed.
fn remark_on_report(report: &WrittenReport) -> FileRemark {
    let (file, note) = match report {
        WrittenReport::Named(name) => (name.as_str(), Note::ReportPresent),
        WrittenReport::Missing => ("report.pdf", Note::ReportMissing),
    };
    FileRemark { file: file.to_owned(), line: None, note }
}

fn add_criteria(marks: &mut Marks, review: &Review, rubric: &Rubric) {
    for criterion in &rubric.criteria {
        if !criterion.bonus {
            marks.max_score += criterion.max;
        }
        if let Some(&points) = review.marks.get(&criterion.name) {
            adjust(
                marks,
                Adjusted::Criterion { name: criterion.name.clone(), max: criterion.max },
                points,
            );
        } else if !criterion.bonus && marks.score.is_some() {
            marks.awaiting.push(criterion.name.clone());
        }
    }
}

fn add_players_bonus(marks: &mut Marks, rubric: &Rubric) {
    let Some(ShownPlayer(player)) = &marks.player else { return };
    if rubric.player.most() > 0.0 && matches!(player.play, Play::Unplayable(Unplayable::Lacks(_))) {
        marks.doubts.push(InDoubt(Doubt::PlayerUntested));
    }
    if let Some(earned) = Earned::by(player, &rubric.player) {
        let points = earned.points(marks.room_for_bonus());
        adjust(marks, Adjusted::Player(earned), points);
    }
}

fn add_comments(marks: &mut Marks, review: &Review) {
    let is_dismissed = |remark: &FileRemark| {
        remark.older_ids().iter().chain([&remark.id()]).any(|id| review.dismissed.contains(id))
    };
    marks.remarks.retain(|remark| !is_dismissed(remark));
    (marks.comment, marks.comments) = (review.notes.join("\n"), review.comments.clone());
    marks.reviewed = review.is_read;
    marks.outdated = review.is_outdated;
}

fn take_off_late_penalty(marks: &mut Marks, lateness: Lateness, rubric: &Rubric) {
    marks.student.late =
        matches!(lateness, Lateness::Late(_) | Lateness::Unknown(late::Missing::Time));
    let Some(score) = marks.score else { return };
    match late::penalty(lateness, &rubric.late) {
        Ok(0.0) => {}
        Ok(percent) => {
            let days = match lateness {
                Lateness::Late(days) if rubric.late.penalty_per_day > 0.0 => days,
                _ => None,
            };
            adjust(
                marks,
                Adjusted::Late { days, percent: rounded(percent) },
                rounded(-score * percent / 100.0),
            );
        }
        Err(missing) => withhold(marks, Withheld::HowLate(missing)),
    }
}

fn apply_override(marks: &mut Marks, review: &Review) {
    if let Some(Override { points, reason }) = review.overrides.get(&None) {
        let before = *marks.score.get_or_insert(0.0);
        let set = Adjusted::SetByMarker { to: *points, because: reason.clone() };
        adjust(marks, set, points - before);
        marks.awaiting.clear();
        marks.overridden = true;
    }
    for (&check, &Override { points: score, .. }) in &review.overrides {
        let scored = marks.checks.iter().find(|scored| Some(scored.finding.check) == check);
        let most = match check {
            None => marks.most_with_bonuses(),
            Some(_) if marks.checks.is_empty() => continue,
            Some(_) => scored.map_or(0.0, |scored| rounded(scored.max_score)),
        };
        if score > most {
            withhold(marks, Withheld::OverrideTooHigh { check, score, most });
        }
    }
    if let Some(trouble) = &review.trouble {
        withhold(marks, Withheld::BadReview(trouble.clone()));
    } else if !review.conflicts.is_empty() {
        withhold(marks, Withheld::InConflict(review.conflicts.clone()));
    }
}

fn withhold(marks: &mut Marks, why: Withheld) {
    (marks.score, marks.withheld) = (None, Some(why));
    marks.adjustments.clear();
    marks.awaiting.clear();
}

/// Adds points to the score, if there is one.
fn adjust(marks: &mut Marks, reason: Adjusted, points: f64) {
    if let Some(score) = &mut marks.score {
        *score += points;
        marks.adjustments.push(Adjustment { reason, points });
    }
}
