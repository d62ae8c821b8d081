//! Results as tables: one to read, and one for the course's system to import.

use anyhow::Result;

use super::words::standing;
use crate::grade::assignment::Check;
use crate::grade::intake::{Roster, System};
use crate::grade::score::Marks;
use crate::grade::sheet::{folded, inert, written};

/// The columns that say who a student is, as their system names them.
struct Identity<'a> {
    roster: Option<&'a Roster>,
    system: Option<System>,
    headings: Vec<String>,
}

impl<'a> Identity<'a> {
    fn new(class: &[Marks], roster: Option<&'a Roster>) -> Identity<'a> {
        let system = roster
            .and_then(|roster| roster.system)
            .or(class.iter().find_map(|marks| marks.student.system));
        let own: &[&str] = match system {
            Some(System::Canvas) => &["Student", "ID", "SIS User ID", "SIS Login ID", "Section"],
            Some(System::Moodle) => &["Identifier", "Full name", "Last modified (grade)"],
            Some(System::Blackboard) => &["Username", "Name"],
            None => &["Name"],
        };
        let mut headings = roster.map(Roster::headings).unwrap_or_default();
        if roster.is_none_or(|roster| roster.system.is_none()) {
            let lacking = own
                .iter()
                .filter(|name| headings.iter().all(|known| folded(known) != folded(name)));
            headings = lacking.map(|name| name.to_string()).chain(headings.clone()).collect();
        }
        Identity { roster, system, headings }
    }

    fn cells(&self, Marks { student, .. }: &Marks) -> Vec<String> {
        let id =
            student.id.as_deref().filter(|_| student.system == self.system).unwrap_or_default();
        let cell = |heading: &String| {
            let enrolled =
                self.roster.zip(student.enrolled).map(|(roster, row)| roster.cell(row, heading));
            inert(&match (enrolled.filter(|cell| !cell.is_empty()), folded(heading).as_str()) {
                (Some(cell), _) => cell.to_owned(),
                (_, "student" | "name" | "full name") => student.name.clone(),
                (None, "last name") if student.enrolled.is_none() => student.name.clone(),
                (_, "id" | "username") => id.to_owned(),
                (_, "identifier") if !id.is_empty() => format!("Participant {id}"),
                (_, "last modified (grade)") => "-".to_owned(),
                _ => String::new(),
            })
        };
        self.headings.iter().map(cell).collect()
    }
}

fn number(points: Option<f64>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

/// A row for everyone, with each check's marks.
pub fn full(class: &[Marks], roster: Option<&Roster>) -> Result<Vec<u8>> {
    let identity = Identity::new(class, roster);
    let mut checks: Vec<Check> = Vec::new();
    for scored in class.iter().flat_map(|marks| &marks.checks) {
        checks.extend(Some(scored.finding.subject).filter(|name| !checks.contains(name)));
    }
    let headings = ["score", "max_score", "status", "cause", "late"]
        .map(str::to_owned)
        .into_iter()
        .chain(checks.iter().map(Check::to_string))
        .chain(["adjustments", "comment", "path", "key"].map(str::to_owned));
    let header = identity.headings.iter().map(|heading| inert(heading)).chain(headings);
    let row = |marks: &Marks| {
        let points = |name: &Check| {
            number(
                marks
                    .checks
                    .iter()
                    .filter(|scored| scored.finding.subject == *name)
                    .map(|scored| scored.score)
                    .reduce(|a, b| a + b),
            )
        };
        let adjustments = Vec::from_iter(
            marks.adjustments.iter().map(|one| format!("{}: {:+}", one.reason, one.points)),
        )
        .join("; ");
        let late = if marks.student.late { "yes" } else { "no" };
        let totals = [
            number(marks.score),
            number(Some(marks.max_score)),
            inert(&standing(marks)),
            marks.cause.map(|cause| cause.to_string()).unwrap_or_default(),
            late.to_owned(),
        ];
        let notes =
            [&adjustments, &marks.comment, &marks.path, &marks.student.key].map(|text| inert(text));
        identity
            .cells(marks)
            .into_iter()
            .chain(totals)
            .chain(checks.iter().map(points))
            .chain(notes)
            .collect()
    };
    written(b',', [header.collect()].into_iter().chain(class.iter().map(row)))
}

/// Only the ids and the final mark, which is blank while a person has yet to mark a part of it.
pub fn for_import(class: &[Marks], roster: Option<&Roster>, title: &str) -> Result<Vec<u8>> {
    let identity = Identity::new(class, roster);
    let column = if identity.system == Some(System::Moodle) {
        "Grade"
    } else {
        roster.and_then(|roster| roster.column_for(title)).unwrap_or(title)
    };
    let header = identity.headings.iter().map(String::as_str).chain([column]).map(inert).collect();
    let known = class.iter().filter(|marks| {
        identity.system.is_none() || marks.student.id.is_some() || marks.student.enrolled.is_some()
    });
    let row = |marks: &Marks| {
        [identity.cells(marks), vec![number(marks.score.filter(|_| marks.awaiting.is_empty()))]]
            .concat()
    };
    written(b',', [header].into_iter().chain(known.map(row)))
}
