//! `gradebook.csv`: every mark, check by check, for a person to read.

use anyhow::Result;

use super::words::standing;
use crate::grade::assignment::Check;
use crate::grade::intake::{Course, Roster, Student, System};
use crate::grade::rubric::rounded;
use crate::grade::score::Marks;
use crate::grade::sheet::{Dialect, folded, inert};

/// The headings and cells that say who a student is: the system's own, and then the roster's.
pub fn who(
    system: Option<System>,
    roster: Option<&Roster>,
    student: &Student,
) -> Vec<(String, String)> {
    let id = student.id.as_deref().filter(|_| student.is_importable).unwrap_or_default();
    let own = system.and_then(|system| system.import_cells(&student.name, id));
    let own = own.unwrap_or_else(|| vec![("Name", student.name.clone())]);
    let mut cells =
        Vec::from_iter(own.into_iter().map(|(heading, cell)| (heading.to_owned(), cell)));
    if let Some(roster @ Roster { sheet, columns, .. }) = roster {
        let cell = |at: usize| match student.enrolled {
            Some(person) => roster.row(person).cell(at),
            None if columns.name.last() == Some(&at) => &student.name,
            None if columns.account == Some(at) && roster.system == student.system => id,
            None => "",
        };
        let is_rosters = |heading: &str| sheet.headings.contains(&folded(heading));
        cells.retain(|(heading, _)| {
            (roster.system.is_none() || columns.name.is_empty()) && !is_rosters(heading)
        });
        let identifying = columns.identifying(sheet).into_iter();
        cells.extend(identifying.map(|at| (sheet.header.cell(at).to_owned(), cell(at).to_owned())));
    }
    cells.iter().map(|(heading, cell)| (inert(heading), inert(cell))).collect()
}

fn number(points: Option<f64>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

/// A row for everyone, with each check's marks.
pub fn full(course: &Course, all_marks: &[Marks]) -> Result<Vec<u8>> {
    let who = |student: &Student| who(course.system, course.roster.as_ref(), student).into_iter();
    let mut checks: Vec<Check> = Vec::new();
    for scored in all_marks.iter().flat_map(|marks| &marks.checks) {
        checks.extend(Some(scored.finding.check).filter(|name| !checks.contains(name)));
    }
    let headings = ["score", "max_score", "status", "cause", "late"]
        .map(str::to_owned)
        .into_iter()
        .chain(checks.iter().map(Check::to_string))
        .chain(["adjustments", "comment", "path", "key"].map(str::to_owned));
    let header = who(&Student::default()).map(|(heading, _)| heading).chain(headings);
    let row = |marks: &Marks| {
        let points = |name: &Check| {
            number(
                marks
                    .checks
                    .iter()
                    .filter(|scored| scored.finding.check == *name)
                    .map(|scored| scored.score)
                    .reduce(|a, b| rounded(a + b)),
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
        who(&marks.student)
            .map(|(_, cell)| cell)
            .chain(totals)
            .chain(checks.iter().map(points))
            .chain(notes)
            .collect()
    };
    Dialect::default().write([header.collect()].into_iter().chain(all_marks.iter().map(row)))
}
