//! Marks one submission after another under one rubric.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};

use super::Grader;
use super::class::by_hand::Row;
use super::class::{Choice, Fate, Submission, choose, choose_program};
use super::confine::interrupted;
use super::findings::{Check, Findings, Status};
use super::marks::{Marks, Provenance, Remark};
use super::report::folder::Folder;
use super::upload::{Assignment, Task, Work};

pub struct Batch<'a> {
    pub grader: &'a Grader,
    pub provenance: Provenance,
    /// The tasks that most of the class answered.
    pub usual: Vec<Assignment>,
    pub folder: Option<&'a Folder>,
    pub by_hand: HashMap<String, Row>,
    /// How many files an earlier run had already examined.
    pub recalled: AtomicUsize,
}

impl Batch<'_> {
    /// The marks, and whether it is the grader's own fault that there is no score.
    /// An error is one that no other submission would escape, such as a full disk.
    pub fn mark(&self, submission: &Submission) -> Result<(Marks, bool)> {
        let row = self.by_hand.get(&submission.student.key);
        let preferred = row.map_or("", |row| &row.file);
        let Choice { tasks, works, fates } = match &self.grader.recipe {
            Some(recipe) => choose_program(submission, recipe.source(), preferred),
            None => choose(submission, &self.provenance.rubric.tasks, &self.usual, preferred),
        };
        let mut marks = Marks::new(
            submission.path.clone(),
            submission.student.clone(),
            self.provenance.clone(),
        );
        // The marker may have chosen an earlier upload than the one that the path names.
        if let Some(chosen) = submission.entries.iter().find(|entry| entry.answers_to(preferred)) {
            marks.path.clone_from(&chosen.path);
        }
        marks.files = fates;
        let mut our_fault = false;
        let works = works.map_err(|why| marks.withhold(why, &tasks)).unwrap_or_default();
        for &task in tasks.iter().filter(|_| !works.is_empty()) {
            let Some(work) = works.iter().find(|work| work.task == task) else {
                marks.add(task, "", missing(task));
                continue;
            };
            match self.examine(work)? {
                Ok(findings) => marks.add(task, &work.main.name, findings),
                Err(error) => {
                    marks.withhold(format!("{error:#}"), &tasks);
                    our_fault = true;
                    break;
                }
            }
        }
        if tasks.contains(&Task::Correct) && !submission.named && marks.error.is_none() {
            marks.remarks.push(report(submission, &mut marks.files));
        }
        marks.finish(row);
        if let Some(folder) = self.folder {
            folder.write_page(&marks, &works)?;
        }
        Ok((marks, our_fault))
    }

    fn examine(&self, work: &Work) -> Result<Result<Findings>> {
        if let Some(findings) = self.folder.and_then(|folder| folder.recall(work)) {
            self.recalled.fetch_add(1, Ordering::Relaxed);
            return Ok(Ok(findings));
        }
        let findings = self.grader.examine(work);
        ensure!(!interrupted(), "interrupted");
        if let (Some(folder), Ok(findings)) = (self.folder, &findings) {
            folder.remember(work, findings)?;
        }
        Ok(findings)
    }
}

fn missing(task: Task) -> Findings {
    let check = |&(name, _): &(&str, f64)| {
        Check::new(
            name,
            Status::Failed,
            format!("{} was not handed in, or cannot be read", task.file()),
        )
    };
    let checks = Vec::from_iter(task.checks().iter().map(check));
    Findings {
        cause: checks.first().map(|check| check.name.clone()),
        checks,
        ..Findings::default()
    }
}

/// The written report is a person's to mark, so it is only listed.
fn report(submission: &Submission, fates: &mut [Fate]) -> Remark {
    let pdfs = submission.entries.iter().zip(fates).filter(|(entry, fate)| {
        fate.fate == "is a PDF" && entry.name.to_lowercase().ends_with(".pdf")
    });
    let (file, text) = match pdfs
        .min_by_key(|(entry, _)| !entry.name.to_lowercase().contains("report"))
    {
        Some((entry, fate)) => {
            fate.fate = "is the report".to_owned();
            (entry.name.as_str(), "is present, for a person to read against its limit of two pages")
        }
        None => ("report.pdf", "is missing"),
    };
    Remark { file: file.to_owned(), line: None, text: text.to_owned() }
}
