//! Findings weighed by a rubric: one student's result, as every report shows it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::class::by_hand::Row;
use super::class::{Fate, Student};
use super::findings::{Check, Evidence, Findings, Status};
use super::rubric::Rubric;
use super::upload::{Assignment, Task};

#[derive(Clone, Debug, Serialize)]
pub struct Marks {
    pub path: String,
    #[serde(flatten)]
    pub student: Student,
    /// `None` if it was not graded, which is never the same as 0.
    pub score: Option<f64>,
    pub max_score: f64,
    pub passed: bool,
    pub cause: Option<String>,
    /// Why it was not graded.
    pub error: Option<String>,
    pub checks: Vec<Scored>,
    /// What is added to the checks' scores to give `score`.
    pub adjustments: Vec<Adjustment>,
    /// The criteria that a person has yet to mark.
    pub awaiting: Vec<String>,
    /// Whether the marker set the score.
    pub overridden: bool,
    pub comment: String,
    pub remarks: Vec<Remark>,
    pub files: Vec<Fate>,
    pub graded_with: Provenance,
}

#[derive(Clone, Debug, Serialize)]
pub struct Scored {
    pub task: Assignment,
    pub score: f64,
    pub max_score: f64,
    /// Whether it is kept from the student.
    pub hidden: bool,
    #[serde(flatten)]
    pub check: Check,
}

#[derive(Clone, Debug, Serialize)]
pub struct Adjustment {
    pub reason: String,
    pub points: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Remark {
    pub file: String,
    pub line: Option<usize>,
    pub text: String,
}

/// All that is needed to reach the same mark again.
#[derive(Clone, Debug, Serialize)]
pub struct Provenance {
    pub outflank: &'static str,
    pub seed: u64,
    pub interpreters: Vec<String>,
    pub rubric: std::sync::Arc<Rubric>,
    /// The digest of each of the teacher's keys, by its path.
    pub keys: BTreeMap<String, String>,
}

/// To two decimals, and never minus zero.
fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

impl Marks {
    pub fn new(path: String, student: Student, graded_with: Provenance) -> Marks {
        let (checks, adjustments, awaiting, comment, remarks, files) = Default::default();
        let (score, max_score, passed, cause, error) = (Some(0.0), 0.0, true, None, None);
        Marks {
            path,
            student,
            score,
            max_score,
            passed,
            cause,
            error,
            checks,
            adjustments,
            awaiting,
            overridden: false,
            comment,
            remarks,
            files,
            graded_with,
        }
    }

    pub fn add(&mut self, task: Task, file: &str, findings: Findings) {
        let rubric = self.graded_with.rubric.clone();
        let mut total = 0.0;
        for mut check in findings.checks {
            // What is said of one check must not give away another that is hidden.
            let conceal = |text: &mut String| {
                rubric
                    .hidden
                    .iter()
                    .for_each(|name| *text = text.replace(&format!("`{name}`"), "another check"))
            };
            conceal(&mut check.summary);
            check.evidence.iter_mut().for_each(|evidence| {
                if let Evidence::Note { text } = evidence {
                    conceal(text)
                }
            });
            let max_score = rubric.weight(task, &check.name);
            let score = rounded(
                max_score
                    * if check.share < 1.0 { check.share * rubric.partial_credit } else { 1.0 },
            );
            total += score;
            self.max_score = rounded(self.max_score + max_score);
            self.passed &= check.status == Status::Passed;
            self.checks.push(Scored {
                task: task.assignment(),
                score,
                max_score,
                hidden: rubric.hidden.contains(&check.name),
                check,
            });
        }
        self.score = self.score.map(|score| rounded(score + total));
        if findings.computer_version == Some(1) {
            let scale = rubric.version_1_scale;
            self.adjust(
                format!("a version 1 computer scales the mark for reversi.pl by {scale}"),
                total * (scale - 1.0),
            );
        }
        self.cause = self.cause.take().or(findings.cause);
        self.remarks.extend(findings.remarks.into_iter().map(|remark| Remark {
            file: file.to_owned(),
            line: remark.line,
            text: remark.text,
        }));
        let known = &mut self.graded_with.interpreters;
        known.extend(findings.interpreter.filter(|name| !known.contains(name)));
    }

    /// Leaves it without a score. The maximum is that of the tasks that were set.
    pub fn withhold(&mut self, why: String, tasks: &[Task]) {
        let rubric = &self.graded_with.rubric;
        let weights = tasks
            .iter()
            .flat_map(|&task| task.checks().iter().map(move |(name, _)| rubric.weight(task, name)));
        self.max_score = rounded(weights.sum());
        (self.score, self.passed, self.cause, self.error) = (None, false, None, Some(why));
    }

    /// Adds a person's marks, if a sheet of them is kept, then takes off the late penalty.
    pub fn finish(&mut self, by_hand: Option<&Row>) {
        let rubric = self.graded_with.rubric.clone();
        for criterion in rubric.criteria.iter().filter(|_| by_hand.is_some()) {
            self.max_score += if criterion.bonus { 0.0 } else { criterion.max };
            match by_hand.and_then(|row| row.marks.get(&criterion.name)) {
                Some(&points) => {
                    self.adjust(format!("{}, out of {}", criterion.name, criterion.max), points)
                }
                None if criterion.bonus || self.score.is_none() => {}
                None => self.awaiting.push(criterion.name.clone()),
            }
        }
        self.student.late = by_hand.and_then(|row| row.late).unwrap_or(self.student.late);
        let penalty = rubric.late.penalty;
        if self.student.late && penalty > 0.0 {
            self.adjust(
                format!("late, less {penalty}%"),
                self.score.unwrap_or(0.0) * -penalty / 100.0,
            );
        }
        let Some(row) = by_hand else { return };
        self.comment.clone_from(&row.comment);
        if let Some(score) = row.overridden {
            let before = *self.score.get_or_insert(0.0);
            self.adjust(format!("set to {score} by the marker"), score - before);
            self.awaiting.clear();
            self.overridden = true;
            let most = self.max_score
                + rubric
                    .criteria
                    .iter()
                    .filter(|criterion| criterion.bonus)
                    .map(|criterion| criterion.max)
                    .sum::<f64>();
            if score > most {
                (self.score, self.error) = (
                    None,
                    Some(format!("the override in by-hand.csv is {score}, and the most is {most}")),
                );
            }
        }
        if let Some(trouble) = &row.trouble {
            (self.score, self.error) = (None, Some(trouble.clone()));
        }
    }

    fn adjust(&mut self, reason: String, points: f64) {
        if let Some(score) = &mut self.score {
            *score = rounded(*score + rounded(points));
            self.adjustments.push(Adjustment { reason, points: rounded(points) });
        }
    }

    /// How it stands, in a few words.
    pub fn status(&self) -> String {
        let status = match (&self.error, &self.cause) {
            (Some(why), _) if self.score.is_none() => format!("not graded: {why}"),
            (Some(why), _) => format!("marked by hand: {why}"),
            (None, Some(cause)) => format!("fault in {cause}"),
            (None, None) if self.passed => "passed".to_owned(),
            (None, None) => "not wholly tested".to_owned(),
        };
        let late = if self.student.late { "; late" } else { "" };
        let awaiting = if self.awaiting.is_empty() {
            String::new()
        } else {
            format!("; awaits {}", self.awaiting.join(", "))
        };
        status
            + late
            + &awaiting
            + if self.overridden && self.error.is_none() { "; overridden by hand" } else { "" }
    }
}
