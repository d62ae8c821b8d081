//! Reads what a person typed into one row of their sheet.

use std::collections::BTreeMap;

use super::action::{SaidLate, Topic, Value};
use super::decided::{Trouble, Wanted};
use crate::grade::assignment::{Assignment, Check};
use crate::grade::moment::Moment;
use crate::grade::rubric::{Criterion, FIXED_COLUMNS, Rubric, nearest};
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
    Topic::Override { check: Some(check) }.heading().unwrap_or_default()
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

    /// What the row says, and the first of its cells that could not be read.
    pub fn read(&self, row: &Row, place: &str) -> (BTreeMap<Topic, Value>, Option<Trouble>) {
        let sheet = self.sheet;
        let (mut said, mut trouble) = (BTreeMap::new(), None);
        let mut take = |topic, column, wanted, read: &dyn Fn(&str) -> Option<Value>| {
            let cell = row.cell(column);
            match read(cell) {
                _ if cell.is_empty() => {}
                Some(value) => drop(said.insert(topic, value)),
                None => {
                    let (place, heading) = (place.to_owned(), sheet.header.cell(column).to_owned());
                    let found = excerpt(cell, 40);
                    trouble.get_or_insert(Trouble::Cell { place, heading, wanted, found });
                }
            }
        };
        for Criterion { name, max, .. } in &self.rubric.criteria {
            let topic = Topic::Criterion { name: name.clone() };
            take(topic, sheet.column(name), Wanted::Points(*max), &|cell| {
                let points = number(cell).filter(|points| (0.0..=*max).contains(points))?;
                Some(Value::Mark { points, follows_comments: false })
            });
        }
        let checks = self.checks.iter().map(|&(check, at)| (Some(check), Some(at)));
        for (check, column) in checks.chain([(None, sheet.column("override"))]) {
            take(Topic::Override { check }, column, Wanted::Mark, &|cell| {
                Some(Value::Override { points: mark(cell)?, reason: String::new() })
            });
        }
        take(Topic::Late, sheet.column("late"), Wanted::Lateness, &|cell| {
            Some(Value::Late { late: lateness(cell)? })
        });
        take(Topic::Due, self.due, Wanted::Moment, &|cell| {
            Some(Value::Due { due: Moment::read(cell).ok()? })
        });
        let text = |heading| Some(row.cell(sheet.column(heading))).filter(|cell| !cell.is_empty());
        said.extend(text("file").map(|name| (Topic::File, Value::File { name: name.to_owned() })));
        said.extend(text("comment").map(|text| (Topic::Note, Value::Note { text: text.into() })));
        (said, trouble)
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
