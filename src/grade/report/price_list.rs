//! Each price that a class could pay, with how many students do.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

use crate::grade::assignment::{Check, Task};
use crate::grade::findings::prices;
use crate::grade::rubric::{Rubric, rounded};
use crate::grade::score::{Marks, Tariff};

#[derive(Serialize)]
pub struct PriceRow {
    /// `None` for a setting that holds for every check.
    check: Option<Check>,
    name: &'static str,
    /// As a rubric would have it.
    cost: String,
    count: usize,
    /// The words on the first bill that has it.
    says: Option<String>,
}

/// The commonest come first.
pub fn of(class: &[Marks]) -> Vec<PriceRow> {
    let Some(first) = class.first() else { return Vec::new() };
    let checks = class.iter().flat_map(|marks| &marks.checks);
    let tasks = checks.flat_map(|scored| scored.task.tasks()).copied().collect();
    let mut rows = unpaid(&tasks, &first.graded_with.rubric);
    for marks in class {
        let mut paid = BTreeSet::new();
        for scored in &marks.checks {
            for line in scored.bill_lines() {
                let is_its_row = |row: &PriceRow| {
                    Some(row.name) == line.price
                        && row.check.is_none_or(|check| check == scored.finding.check)
                };
                let Some(n) = rows.iter().position(is_its_row) else { continue };
                rows[n].count += usize::from(paid.insert(n));
                rows[n].says.get_or_insert(line.says);
            }
        }
    }
    rows.sort_by_key(|row| Reverse(row.count));
    rows
}

fn unpaid(tasks: &BTreeSet<Task>, rubric: &Rubric) -> Vec<PriceRow> {
    let row = |check, name, cost| PriceRow { check, name, cost, count: 0, says: None };
    let mut rows = Vec::new();
    if tasks.contains(&Task::Functions) || tasks.contains(&Task::Reversi) {
        rows.push(row(None, "form_cost", format!("{}%", rubric.form_cost)));
    }
    if tasks.contains(&Task::Functions) {
        rows.push(row(None, "one_token_cap", format!("{}%", rubric.one_token_cap())));
    }
    for &task in tasks {
        for &check in task.checks() {
            for price in prices(check) {
                let cost = rounded(Tariff::new(task, rubric).price(check, price));
                rows.push(row(Some(check), price.name, cost.to_string()));
            }
        }
    }
    rows
}
