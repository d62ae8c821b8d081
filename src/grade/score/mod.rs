//! The third stage: findings, the rubric and a person's review give marks. It is pure.

mod checks;
pub mod late;
mod marks;
mod review;
#[cfg(test)]
mod tests;

use super::assignment::{Check, Task};
use super::examine::Outcome;
use super::examine::findings::{Finding, Findings};
use super::intake::{Choice, FileDoubt, Student, WrittenReport};
use super::rubric::Rubric;
use crate::testing::Status;
use checks::Examined;
pub use checks::rounded;
use late::Lateness;
pub use marks::{Adjustment, FileRemark, Marks, Provenance, Scored, Withheld};
pub use review::{Comment, Notes, Review, SaidLate, Trouble, Wanted};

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
    let weights = choice.tasks.iter().map(|&task| checks::out_of(task, rubric));
    let mut marks = Marks {
        path: choice.path.clone(),
        student: student.clone(),
        score: None,
        max_score: rounded(weights.sum()),
        passed: false,
        cause: None,
        withheld: None,
        doubts: Vec::new(),
        checks: Vec::new(),
        mends: Vec::new(),
        adjustments: Vec::new(),
        awaiting: Vec::new(),
        overridden: false,
        comment: String::new(),
        comments: Vec::new(),
        reviewed: false,
        outdated: false,
        remarks: Vec::new(),
        files: choice.files.clone(),
        graded_with: provenance.clone(),
    };
    match examined(choice, outcomes) {
        Ok(tasks) => add_checks(&mut marks, tasks, review, rubric),
        Err((why, cause)) => (marks.withheld, marks.cause) = (Some(why), cause),
    }
    if marks.withheld.is_none() {
        marks.remarks.extend(choice.report.as_ref().map(remark_on_report));
        let is_faulty = !marks.passed;
        marks
            .doubts
            .extend(choice.doubts.iter().filter_map(|doubt| doubt_of_file(doubt, is_faulty)));
    }
    if let Some(review) = review {
        add_criteria(&mut marks, review, rubric);
        add_notes(&mut marks, &review.notes, choice);
    }
    take_off_late_penalty(&mut marks, late::lateness(&choice.timing, review, &rubric.late), rubric);
    if let Some(puzzle) = &student.puzzle {
        withhold(&mut marks, Withheld::Whose(puzzle.clone()));
    }
    if let Some(review) = review {
        apply_override(&mut marks, review);
    }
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
            Outcome::NeedsPerson { why, cause } => return Err((Withheld::NeedsPerson(why), cause)),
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
    let summary =
        format!("{} was not handed in, or cannot be read, so it earns nothing", task.file());
    let checks = task.checks().iter().map(|&check| Finding::new(check, Status::Failed, &summary));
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
    checks::charge_shared_slips_once(&mut tasks, rubric);
    for Examined { task, file, findings } in tasks {
        let mut scored = checks::weighed(task, &findings, rubric);
        for check in &mut scored {
            let subject = check.finding.subject;
            if let Some(review) = review
                && let Some(&points) = review.checks.get(&subject)
            {
                checks::set_by_marker(check, points, &review.notes.because(Some(subject)));
            }
        }
        let total: f64 = scored.iter().map(|check| check.score).sum();
        marks.score = marks.score.map(|score| rounded(score + total));
        marks.checks.extend(scored);
        if findings.computer_version == Some(1) {
            let scale = rubric.version_1_scale;
            let reason = format!("a version 1 computer scales the mark for reversi.pl by {scale}");
            adjust(marks, reason, total * (scale - 1.0));
        }
        marks.cause = marks.cause.or(findings.cause);
        marks.doubts.extend(findings.doubt);
        marks.mends.extend(findings.mends);
        for remark in findings.remarks {
            marks.remarks.push(FileRemark {
                file: remark.file.unwrap_or(file.clone()),
                line: remark.line,
                text: remark.text,
            });
        }
        let known = &mut marks.graded_with.interpreters;
        known.extend(findings.interpreter.filter(|name| !known.contains(name)));
    }
    marks.passed = marks.checks.iter().all(|check| check.finding.status == Status::Passed);
}

/// The written report is a person's to mark, so it is only listed.
fn remark_on_report(report: &WrittenReport) -> FileRemark {
    let (file, text) = match report {
        WrittenReport::Named(name) => {
            (name.as_str(), "is present, for a person to read against its limit of two pages")
        }
        WrittenReport::Missing => ("report.pdf", "is missing"),
    };
    FileRemark { file: file.to_owned(), line: None, text: text.to_owned() }
}

/// Which file was meant, or how it came, does not matter if it is right.
fn doubt_of_file(doubt: &FileDoubt, is_faulty: bool) -> Option<String> {
    match doubt {
        FileDoubt::AnotherSolution(graded, other) if is_faulty => Some(format!(
            "`{graded}` was graded, but `{other}` is a solution too and may be the one meant"
        )),
        FileDoubt::FromTextBox if is_faulty => {
            Some("it was pasted into a text box, which may have changed it".to_owned())
        }
        FileDoubt::AnotherSolution(..) | FileDoubt::FromTextBox => None,
        FileDoubt::UnmarkedOnline => Some(
            "Gradescope's own run left it to a person, so it has no mark there until you give it one"
                .to_owned(),
        ),
    }
}

fn add_criteria(marks: &mut Marks, review: &Review, rubric: &Rubric) {
    for criterion in &rubric.criteria {
        if !criterion.bonus {
            marks.max_score += criterion.max;
        }
        if let Some(&points) = review.marks.get(&criterion.name) {
            let reason = format!("{}, out of {}", criterion.name, criterion.max);
            add_adjustment(marks, Adjustment { reason, points, is_criterion: true });
        } else if !criterion.bonus && marks.score.is_some() {
            marks.awaiting.push(criterion.name.clone());
        }
    }
    marks.comment.clone_from(&review.comment);
}

fn add_notes(marks: &mut Marks, notes: &Notes, choice: &Choice) {
    marks.remarks.retain(|remark| !notes.dismissed.contains(&remark.id()));
    let dated = |comment: &Comment| Comment {
        outdated: comment.version != choice.version(&comment.file),
        ..comment.clone()
    };
    marks.comments = notes.comments.iter().map(dated).collect();
    let now = choice.version("");
    marks.reviewed = notes.read_version.as_ref() == Some(&now);
    marks.outdated = marks.comments.iter().any(|comment| comment.outdated)
        || notes.marked_versions.iter().any(|then| *then != now);
}

fn take_off_late_penalty(marks: &mut Marks, lateness: Lateness, rubric: &Rubric) {
    marks.student.late =
        matches!(lateness, Lateness::Late(_) | Lateness::Unknown(late::Missing::Time));
    let Some(score) = marks.score else { return };
    match late::penalty(lateness, &rubric.late) {
        Ok(0.0) => {}
        Ok(percent) => {
            let how_late = match lateness {
                Lateness::Late(Some(days)) if rubric.late.penalty_per_day > 0.0 => {
                    format!("{days} {} late", if days == 1 { "day" } else { "days" })
                }
                _ => "late".to_owned(),
            };
            adjust(
                marks,
                format!("{how_late}, less {}%", rounded(percent)),
                -score * percent / 100.0,
            );
        }
        Err(missing) => withhold(marks, Withheld::HowLate(missing)),
    }
}

fn apply_override(marks: &mut Marks, review: &Review) {
    if let Some(score) = review.overridden {
        let before = *marks.score.get_or_insert(0.0);
        let because = review.notes.because(None);
        adjust(marks, format!("set to {score} by the marker{because}"), score - before);
        marks.awaiting.clear();
        marks.overridden = true;
        let most = marks.most_with_bonuses();
        if score > most {
            withhold(marks, Withheld::OverrideTooHigh { check: None, score, most });
        }
    }
    for (&check, &score) in &review.checks {
        let scored = marks.checks.iter().find(|scored| scored.finding.subject == check);
        let most = scored.map_or(0.0, |scored| scored.max_score);
        if score > most && !marks.checks.is_empty() {
            withhold(marks, Withheld::OverrideTooHigh { check: Some(check), score, most });
        }
    }
    if let Some(trouble) = &review.trouble {
        withhold(marks, Withheld::BadReview(trouble.clone()));
    }
}

fn withhold(marks: &mut Marks, why: Withheld) {
    (marks.score, marks.withheld) = (None, Some(why));
    marks.adjustments.clear();
    marks.awaiting.clear();
}

fn adjust(marks: &mut Marks, reason: String, points: f64) {
    add_adjustment(marks, Adjustment { reason, points, is_criterion: false });
}

/// Adds its points to the score, if there is one.
fn add_adjustment(marks: &mut Marks, adjustment: Adjustment) {
    let points = rounded(adjustment.points);
    if let Some(score) = &mut marks.score {
        *score = rounded(*score + points);
        marks.adjustments.push(Adjustment { points, ..adjustment });
    }
}
