//! A folder of marks belongs to one assignment and one class. This tells when a run has another.

use super::ledger::{Ledger, Subject};
use crate::grade::attendance::{Match, has_new_work};
use crate::grade::intake::Student;
use crate::grade::sheet::folded;

#[derive(Debug, PartialEq)]
pub enum Mismatch {
    Title {
        before: String,
        now: Option<String>,
    },
    Tasks,
    /// The course's system has another name for the assignment.
    InDownload {
        before: String,
        now: String,
    },
    Students {
        shared: usize,
        before: usize,
    },
    /// Nearly everyone has new work, which a person's marks were not given for.
    Work {
        changed: usize,
        of: usize,
    },
}

/// `has_marks` says whether a person has typed anything into the folder's sheet.
pub fn evidence(
    ledger: &Ledger,
    subject: &Subject,
    here: &[&Student],
    matches: &[Match],
    has_marks: bool,
) -> Option<Mismatch> {
    let before = &ledger.subject;
    if let Some(title) = &before.title
        && subject.title.as_deref().map(folded) != Some(folded(title))
    {
        return Some(Mismatch::Title { before: title.clone(), now: subject.title.clone() });
    }
    if !before.tasks.is_empty() && !before.tasks.iter().any(|task| subject.tasks.contains(task)) {
        return Some(Mismatch::Tasks);
    }
    // Where a title ends and a user name starts is not always certain, so one may start the other.
    if let Some(((old_system, before), (system, now))) =
        before.in_download.clone().zip(subject.in_download.clone())
        && old_system == system
        && !is_start_of(&before, &now)
        && !is_start_of(&now, &before)
    {
        return Some(Mismatch::InDownload { before, now });
    }

    let people = ledger.people.iter().zip(matches);
    let last_run =
        Vec::from_iter(people.filter(|(known, _)| known.present && !known.identity.is_group));
    let shared = last_run.iter().filter(|(_, found)| **found != Match::Nobody).count();
    let students = here.iter().filter(|student| !student.identity.is_group).count();
    let groups_found = ledger.people.iter().zip(matches).any(|(known, found)| {
        known.identity.is_group && matches!(found, Match::One(n) if !here[*n].identity.is_group)
    });
    if 2 * shared < last_run.len().min(students) && !groups_found {
        return Some(Mismatch::Students { shared, before: last_run.len() });
    }

    let changes = ledger.people.iter().zip(matches).filter_map(|(known, found)| match found {
        Match::One(n) => has_new_work(&known.identity, &here[*n].identity),
        _ => None,
    });
    let changes = Vec::from_iter(changes);
    let changed = changes.iter().filter(|&&is_new| is_new).count();
    (has_marks && changed > 1 && 4 * changed > 3 * changes.len())
        .then_some(Mismatch::Work { changed, of: changes.len() })
}

fn is_start_of(start: &str, whole: &str) -> bool {
    whole.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with(['_', '-']))
}

impl std::fmt::Display for Mismatch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Mismatch::Title { before, now: Some(now) } => {
                write!(f, "it holds the marks for `{before}`, and the rubric's title is `{now}`")
            }
            Mismatch::Title { before, now: None } => {
                write!(f, "it holds the marks for `{before}`, and no rubric gives that title")
            }
            Mismatch::Tasks => f.write_str("it holds the marks for another handout's tasks"),
            Mismatch::InDownload { before, now } => {
                write!(f, "it holds the marks for `{before}`, and the download is of `{now}`")
            }
            Mismatch::Students { shared, before } => {
                write!(f, "only {shared} of its {before} students are in this class")
            }
            Mismatch::Work { changed, of } => write!(
                f,
                "it holds marks of yours, and {changed} of {of} students have handed in other work \
                 since"
            ),
        }
    }
}
