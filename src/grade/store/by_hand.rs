//! The sheet of a person's own marks, overrides and comments. Rows and columns are only ever added.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, ensure};

use crate::files;
use crate::grade::intake::{Student, Submission};
use crate::grade::rubric::{Criterion, FIXED_COLUMNS, suggestion};
use crate::grade::score::Review;
use crate::grade::sheet::{Sheet, folded, inert, written};
use crate::printable::excerpt;

/// Each student's row by key, and warnings about what is in the sheet but not used. The file is
/// made or extended if it lacks a student or a criterion.
pub fn update(
    path: &Path,
    class: &[Submission],
    criteria: &[Criterion],
) -> Result<(HashMap<String, Review>, Vec<String>)> {
    let mut sheet = match path.try_exists()? {
        true => Sheet::read(path, &FIXED_COLUMNS)?,
        false => Sheet {
            delimiter: b',',
            above: Vec::new(),
            header: Vec::from(["key", "student"].map(str::to_owned)),
            rows: Vec::new(),
        },
    };
    ensure!(
        sheet.column("key").is_some(),
        "{}: the column `key` is gone, and it tells whose each row is",
        path.display()
    );
    let wanted = Vec::from_iter(
        criteria.iter().map(|criterion| criterion.name.as_str()).chain(FIXED_COLUMNS),
    );
    let mut warnings = unused_columns(&sheet, &wanted);

    let mut rows = read_rows(&sheet, path, class, criteria, &mut warnings)?;

    let before = (sheet.header.len(), sheet.rows.len());
    let absent = Vec::from_iter(
        wanted.iter().filter(|name| sheet.column(name).is_none()).map(|name| name.to_string()),
    );
    if !absent.is_empty() {
        // Notes typed to the right of the last column must not end up under a new heading.
        let width =
            sheet.rows.iter().map(|(_, cells)| cells.len()).fold(sheet.header.len(), usize::max);
        sheet.header.resize(width, String::new());
        sheet.header.extend(absent);
    }
    for Submission { student, .. } in class {
        rows.entry(student.key.clone()).or_insert_with(|| {
            let cell = |heading: &String| match folded(heading).as_str() {
                "key" => inert(&student.key),
                "student" => inert(&student.name),
                _ => String::new(),
            };
            sheet.rows.push((0, sheet.header.iter().map(cell).collect()));
            Review::default()
        });
    }
    if before != (sheet.header.len(), sheet.rows.len()) {
        save(sheet, path)?;
    }
    Ok((rows, warnings))
}

/// The rows of the students who have one, by key.
fn read_rows(
    sheet: &Sheet,
    path: &Path,
    class: &[Submission],
    criteria: &[Criterion],
    warnings: &mut Vec<String>,
) -> Result<HashMap<String, Review>> {
    let mut rows: HashMap<String, Review> = HashMap::new();
    let keys = HashMap::<String, &Student>::from_iter(
        class.iter().map(|s| (inert(s.student.key.trim()), &s.student)),
    );
    let names = HashSet::<String>::from_iter(class.iter().map(|s| inert(&s.student.name)));
    for (line, cells) in &sheet.rows {
        let place = format!("{} line {line}", path.file_name().unwrap_or_default().display());
        let mut later_lines = cells.iter().flat_map(|cell| cell.lines().skip(1));
        ensure!(
            !later_lines.any(|line| line
                .split(char::from(sheet.delimiter))
                .any(|cell| keys.contains_key(cell))),
            "{place}: a `\"` is never closed, so the rows below are taken for a part of this one"
        );
        let (mut row, student, name) = (
            read_row(sheet, cells, criteria, &place),
            keys.get(sheet.cell(cells, "key")),
            sheet.cell(cells, "student"),
        );
        if row != Review::default()
            && student.is_some_and(|student| inert(&student.name) != name && names.contains(name))
        {
            row.trouble = Some(format!(
                "{place}: the key is one student's and the name another's; was one column sorted \
                 alone?"
            ));
        }
        match student.map(|student| rows.entry(student.key.clone()).or_default()) {
            _ if row == Review::default() => {}
            Some(earlier) if *earlier == Review::default() || *earlier == row => *earlier = row,
            Some(earlier) => {
                earlier.trouble =
                    Some(format!("{place}: this student has another row, with other marks"))
            }
            None => warnings.push(format!(
                "{place}: no submission has the key `{}`, so the row is kept but not used",
                sheet.cell(cells, "key")
            )),
        }
    }

    Ok(rows)
}

/// Writes the sheet, and keeps what was there beside it.
fn save(sheet: Sheet, path: &Path) -> Result<()> {
    if let Ok(old) = std::fs::read(path) {
        files::write_whole(&path.with_extension("csv.bak"), old)?;
    }
    let width = sheet.header.len();
    let padded = sheet.rows.into_iter().map(|(_, cells)| {
        [&cells[..], &vec![String::new(); width.saturating_sub(cells.len())]].concat()
    });
    files::write_whole(
        path,
        written(sheet.delimiter, sheet.above.into_iter().chain([sheet.header]).chain(padded))?,
    )
}

fn unused_columns(sheet: &Sheet, wanted: &[&str]) -> Vec<String> {
    let filled = |at: usize| {
        sheet
            .rows
            .iter()
            .any(|(_, cells)| cells.get(at).is_some_and(|cell| !cell.trim().is_empty()))
    };
    let unused =
        sheet.header.iter().enumerate().filter(|&(at, _)| {
            filled(at) && wanted.iter().all(|name| sheet.column(name) != Some(at))
        });
    let warning = |(_, name): (_, &String)| {
        format!(
            "by-hand.csv: the column `{name}` is no criterion of the rubric, so it is kept but \
             not used{}",
            suggestion(name, wanted.iter().copied())
        )
    };
    unused.map(warning).collect()
}

fn read_row(sheet: &Sheet, cells: &[String], criteria: &[Criterion], place: &str) -> Review {
    let mut trouble = None;
    let mut refuse = |heading: &str, wanted: &str| {
        trouble = Some(format!(
            "{place}, column `{heading}`: expected {wanted}, found `{}`",
            excerpt(sheet.cell(cells, heading), 40)
        ));
    };
    let mut number = |heading: &str, most: f64| {
        let cell = Some(sheet.cell(cells, heading)).filter(|cell| !cell.is_empty())?;
        // A decimal comma is accepted. No mark is large enough to have a thousands separator.
        let number =
            cell.replace(',', ".").parse().ok().filter(|number| (0.0..=most).contains(number));
        if number.is_none() {
            refuse(
                heading,
                &if most < f64::MAX {
                    format!("a number from 0 to {most}")
                } else {
                    "a number".to_owned()
                },
            );
        }
        number
    };
    let marks = criteria
        .iter()
        .filter_map(|criterion| {
            Some((criterion.name.clone(), number(&criterion.name, criterion.max)?))
        })
        .collect();
    let overridden = number("override", f64::MAX);
    let late = match sheet.cell(cells, "late").to_lowercase().as_str() {
        "" => None,
        "yes" | "y" | "true" | "1" | "late" => Some(true),
        "no" | "n" | "false" | "0" | "excused" => Some(false),
        _ => {
            refuse("late", "yes or no");
            None
        }
    };
    let [file, comment] = ["file", "comment"].map(|heading| sheet.cell(cells, heading).to_owned());
    Review { marks, overridden, late, file, comment, trouble }
}
