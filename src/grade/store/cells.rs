//! Reads what a person typed into one row of their sheet.

use crate::grade::assignment::{Assignment, Check};
use crate::grade::moment::Moment;
use crate::grade::rubric::{FIXED_COLUMNS, Rubric, nearest};
use crate::grade::score::{Review, SaidLate, Trouble, Wanted};
use crate::grade::sheet::{Row, Sheet, folded, number};
use crate::printable::excerpt;

const DUE: &str = "due";

/// Where a sheet has each thing that a rubric lets a person say.
pub struct Layout<'a> {
    sheet: &'a Sheet,
    rubric: &'a Rubric,
    checks: Vec<(Check, usize)>,
    due: Option<usize>,
}

fn check_heading(check: Check) -> String {
    format!("override {check}")
}

/// A criterion may be called `due`, and then there are no personal deadlines.
fn is_criterion(heading: &str, rubric: &Rubric) -> bool {
    rubric.criteria.iter().any(|criterion| folded(&criterion.name) == folded(heading))
}

/// The columns that every sheet for this rubric is given.
pub fn wanted_headings(rubric: &Rubric) -> Vec<&str> {
    let (who, others) = FIXED_COLUMNS.split_at(2);
    let criteria = rubric.criteria.iter().map(|criterion| criterion.name.as_str());
    let is_timed = rubric.late.due.is_some() || rubric.late.penalty_per_day > 0.0;
    let due = (is_timed && !is_criterion(DUE, rubric)).then_some(DUE);
    who.iter().copied().chain(criteria).chain(others.iter().copied()).chain(due).collect()
}

impl<'a> Layout<'a> {
    pub fn new(sheet: &'a Sheet, rubric: &'a Rubric) -> Layout<'a> {
        let column =
            |heading: &str| sheet.column(heading).filter(|_| !is_criterion(heading, rubric));
        let checks = Assignment::ALL.into_iter().flat_map(Assignment::checks);
        let checks = checks.filter_map(|check| Some((check, column(&check_heading(check))?)));
        Layout { sheet, rubric, checks: checks.collect(), due: column(DUE) }
    }

    /// The headings of the columns that look like marks but are not read, each with the heading
    /// that may have been meant.
    pub fn unused_columns(&self) -> Vec<(String, Option<String>)> {
        let Layout { sheet, rubric, .. } = self;
        let wanted = wanted_headings(rubric);
        let mut used = Vec::from_iter(wanted.iter().filter_map(|heading| sheet.column(heading)));
        used.extend(self.checks.iter().map(|(_, at)| *at).chain(self.due));
        let unused = |(at, heading): (usize, &String)| {
            let mut filled = sheet.cells(at).filter(|cell| !cell.is_empty()).peekable();
            if used.contains(&at) || heading.starts_with('#') || filled.peek().is_none() {
                return None;
            }
            let mut checks = Assignment::ALL.into_iter().flat_map(Assignment::checks);
            let check =
                checks.find(|check| heading.split(' ').any(|word| word == check.to_string()));
            let meant = check
                .map(check_heading)
                .or(nearest(heading, wanted.iter().copied(), 0.85).map(str::to_owned));
            let is_marks = meant.is_some() || filled.all(|cell| number(cell).is_some());
            is_marks.then(|| (sheet.header.cell(at).to_owned(), meant))
        };
        sheet.headings.iter().enumerate().filter_map(unused).collect()
    }

    pub fn review(&self, row: &Row, place: &str) -> Review {
        let sheet = self.sheet;
        let mut cells = Cells { sheet, row, place, trouble: None };
        let mut review = Review::default();
        for criterion in &self.rubric.criteria {
            let within =
                |cell: &str| number(cell).filter(|points| (0.0..=criterion.max).contains(points));
            let points =
                cells.read(sheet.column(&criterion.name), Wanted::Points(criterion.max), within);
            review.marks.extend(points.map(|points| (criterion.name.clone(), points)));
        }
        for &(check, at) in &self.checks {
            review
                .checks
                .extend(cells.read(Some(at), Wanted::Mark, mark).map(|points| (check, points)));
        }
        review.overridden = cells.read(sheet.column("override"), Wanted::Mark, mark);
        review.late = cells.read(sheet.column("late"), Wanted::Lateness, lateness);
        review.due = cells.read(self.due, Wanted::Moment, |cell| Moment::read(cell).ok());
        let [file, comment] =
            ["file", "comment"].map(|heading| row.cell(sheet.column(heading)).to_owned());
        Review { file, comment, trouble: cells.trouble, ..review }
    }
}

/// One row, and the first of its cells that could not be read.
struct Cells<'a> {
    sheet: &'a Sheet,
    row: &'a Row,
    place: &'a str,
    trouble: Option<Trouble>,
}

impl Cells<'_> {
    fn read<T>(
        &mut self,
        column: Option<usize>,
        wanted: Wanted,
        read: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let cell = Some(self.row.cell(column)).filter(|cell| !cell.is_empty())?;
        let value = read(cell);
        if value.is_none() {
            self.trouble.get_or_insert(Trouble::Cell {
                place: self.place.to_owned(),
                heading: self.sheet.header.cell(column).to_owned(),
                wanted,
                found: excerpt(cell, 40),
            });
        }
        value
    }
}

/// `+5` is more likely to mean five more than a mark of five.
fn mark(cell: &str) -> Option<f64> {
    number(cell).filter(|_| !cell.starts_with(['+', '-']))
}

fn lateness(cell: &str) -> Option<SaidLate> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "late" => Some(SaidLate::Yes),
        "no" | "n" | "false" | "0" | "excused" => Some(SaidLate::No),
        days => days
            .trim_end_matches(['d', 'a', 'y', 's', ' '])
            .parse()
            .ok()
            .filter(|&days| days > 0)
            .map(SaidLate::Days),
    }
}
