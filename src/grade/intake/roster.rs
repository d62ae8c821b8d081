//! The list of who is in the course, from a gradebook export.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::submission::{Student, Submission, System, make_keys_unique};
use crate::grade::sheet::{Sheet, folded};

const NAMES: [&str; 7] =
    ["name", "student", "full name", "student name", "first name", "last name", "surname"];
const IDS: [&str; 10] = [
    "id",
    "identifier",
    "username",
    "sis user id",
    "sis login id",
    "student id",
    "id number",
    "email address",
    "email",
    "login",
];
/// Columns that a system wants back, though they identify nobody.
const CARRIED: [&str; 2] = ["section", "last modified (grade)"];

pub struct Roster {
    sheet: Sheet,
    /// Canvas's row of points possible.
    points: Vec<String>,
    pub system: Option<System>,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Roster> {
        let sheet = Sheet::read(path, &[&NAMES[..], &IDS].concat())?;
        let has = |heading| sheet.column(heading).is_some();
        let system = if has("sis login id") && has("id") {
            Some(System::Canvas)
        } else if has("identifier") {
            Some(System::Moodle)
        } else if has("username") && has("last name") {
            Some(System::Blackboard)
        } else {
            None
        };
        // Canvas puts the points possible under the header, and a test student at the end.
        let is_person = |row: &[String]| match system {
            Some(System::Canvas) => {
                !sheet.cell(row, "id").is_empty() && sheet.cell(row, "student") != "Student, Test"
            }
            _ => {
                NAMES.iter().chain(&IDS).any(|heading| !sheet.cell(row, heading).is_empty())
                    && row != sheet.header
            }
        };
        let points = sheet
            .rows
            .iter()
            .map(|(_, row)| row.clone())
            .find(|row| sheet.cell(row, "student") == "Points Possible");
        let rows = sheet.rows.iter().filter(|(_, row)| is_person(row)).cloned().collect();
        Ok(Roster { sheet: Sheet { rows, ..sheet }, points: points.unwrap_or_default(), system })
    }

    /// The headings of the columns that say who a student is.
    pub fn headings(&self) -> Vec<String> {
        let kept = |heading: &&String| {
            NAMES.iter().chain(&IDS).chain(&CARRIED).any(|known| *known == folded(heading))
        };
        self.sheet.header.iter().filter(kept).map(|heading| heading.trim().to_owned()).collect()
    }

    pub fn cell(&self, row: usize, heading: &str) -> &str {
        self.sheet.cell(&self.sheet.rows[row].1, heading)
    }

    fn name(&self, row: usize) -> String {
        let whole =
            NAMES[..4].iter().map(|heading| self.cell(row, heading)).find(|name| !name.is_empty());
        whole.map_or_else(
            || {
                NAMES[4..]
                    .iter()
                    .map(|heading| self.cell(row, heading))
                    .collect::<Vec<_>>()
                    .join(" ")
                    .trim()
                    .to_owned()
            },
            str::to_owned,
        )
    }

    /// The id that the system's downloads use.
    fn id(&self, row: usize) -> Option<&str> {
        Some(match self.system? {
            System::Canvas => self.cell(row, "id"),
            System::Moodle => {
                self.cell(row, "identifier").trim_start_matches(|c: char| !c.is_ascii_digit())
            }
            System::Blackboard => self.cell(row, "username"),
        })
    }

    /// Links submissions to rows, and adds those who handed in nothing. Gives warnings.
    pub fn enrol(&self, class: &mut Vec<Submission>) -> Vec<String> {
        let mut known: HashMap<String, Vec<usize>> = HashMap::new();
        for row in 0..self.sheet.rows.len() {
            let (name, ids) = (self.name(row), IDS.map(|heading| self.cell(row, heading)));
            let reversed =
                Vec::from_iter(name.rsplitn(2, if name.contains(',') { ',' } else { ' ' }))
                    .concat();
            let aliases = ids
                .into_iter()
                .flat_map(|id| [id, id.split('@').next().unwrap_or(id)])
                .chain([name.as_str(), &reversed]);
            let mut aliases = Vec::from_iter(aliases.map(squeezed).chain(
                self.system.zip(self.id(row)).map(|(system, id)| system.key(id).to_lowercase()),
            ));
            aliases.sort();
            aliases.dedup();
            aliases
                .into_iter()
                .filter(|alias| !alias.is_empty())
                .for_each(|alias| known.entry(alias).or_default().push(row));
        }
        let rows_of = |student: &Student| -> &[usize] {
            let aliases = match student.system {
                Some(_) if student.system == self.system => vec![student.key.to_lowercase()],
                // Moodle's number in a download is of the submission, and is in no other export.
                Some(System::Moodle) | None => vec![squeezed(&student.name)],
                Some(_) => {
                    student.id.iter().chain([&student.name]).map(|alias| squeezed(alias)).collect()
                }
            };
            aliases.iter().find_map(|alias| known.get(alias)).map_or(&[], Vec::as_slice)
        };
        let mut claims = vec![0; self.sheet.rows.len()];
        class
            .iter()
            .flat_map(|submission| rows_of(&submission.student))
            .for_each(|&row| claims[row] += 1);

        let mut warnings = Vec::new();
        for Submission { student, path, .. } in class.iter_mut() {
            match *rows_of(student) {
                [row] if claims[row] == 1 => self.describe(row, student),
                [] => warnings.push(format!("{path}: `{}` is not on the roster", student.name)),
                _ => warnings.push(format!(
                    "{path}: `{}` cannot be told from another on the roster, so is matched to \
                     nobody",
                    student.name
                )),
            }
        }
        for row in (0..claims.len()).filter(|&row| claims[row] == 0) {
            let mut student = Student { name: self.any_id(row).to_owned(), ..Student::default() };
            self.describe(row, &mut student);
            class.push(Submission {
                student,
                path: String::new(),
                entries: Vec::new(),
                on_command_line: false,
            });
        }
        make_keys_unique(class);
        warnings
    }

    /// The heading of the assignment's own column, which carries the system's id for it.
    pub fn column_for(&self, title: &str) -> Option<&str> {
        let is_titled = |heading: &&String| {
            heading.split(['(', '[']).next().is_some_and(|name| folded(name) == folded(title))
        };
        self.sheet.header.iter().find(is_titled).map(String::as_str)
    }

    /// The marks that the system takes the assignment to be out of, if it says.
    pub fn maximum(&self, title: &str) -> Option<f64> {
        let column = self.column_for(title).unwrap_or_default();
        let in_heading =
            column.split_once("Total Pts: ").and_then(|(_, rest)| rest.split([' ', ']']).next());
        let in_rows = self.sheet.rows.first().map(|(_, row)| self.sheet.cell(row, "maximum grade"));
        [in_heading, in_rows, Some(self.sheet.cell(&self.points, column))]
            .into_iter()
            .flatten()
            .find_map(|text| text.replace(',', ".").parse().ok())
    }

    fn any_id(&self, row: usize) -> &str {
        IDS.iter()
            .map(|heading| self.cell(row, heading))
            .find(|id| !id.is_empty())
            .unwrap_or_default()
    }

    fn describe(&self, row: usize, student: &mut Student) {
        // With a roster, a key does not depend on whether or how the student handed in.
        if student.system.is_none() {
            let own = self.system.zip(self.id(row)).map(|(system, id)| system.key(id));
            student.key = own.unwrap_or_else(|| {
                format!("roster:{} {}", self.name(row), self.any_id(row)).trim().to_owned()
            });
        }
        student.enrolled = Some(row);
        student.name =
            Some(self.name(row)).filter(|name| !name.is_empty()).unwrap_or(student.name.clone());
        student.id = student.id.take().or(self.id(row).map(str::to_owned));
        // Moodle's download does not show lateness, but its grading worksheet does.
        student.late |= self.cell(row, "status").split([' ', '-']).any(|word| word == "late");
    }
}

/// A name or an id with only its letters and digits, as Canvas writes it.
fn squeezed(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
