//! The sheet of a person's own marks, as a file. Rows and columns are only ever added to it.
//!
//! It is `by-hand.csv`, or `by-hand.xlsx`, or both. A workbook is only read, since writing it would
//! lose its formulas and colours. Students whom it lacks get their rows in the CSV file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::grade::intake::Student;
use crate::grade::notice::Notice;
use crate::grade::review::{rows::spelt, wanted_headings};
use crate::grade::rubric::{FIXED_COLUMNS, Rubric};
use crate::grade::sheet::{self, Dialect, Sheet, folded, inert};

const CSV: &str = "by-hand.csv";
const NAMES: [&str; 2] = [CSV, "by-hand.xlsx"];

/// One of the two files, as it was last read or written.
struct Saved {
    name: &'static str,
    bytes: Vec<u8>,
    sheet: Sheet,
}

pub struct ByHand {
    folder: PathBuf,
    files: Vec<Saved>,
}

impl ByHand {
    pub fn read(folder: &Path) -> Result<ByHand> {
        let mut files = Vec::new();
        for name in NAMES {
            let path = folder.join(name);
            if !path.try_exists()? {
                continue;
            }
            let bytes = sheet::read_bytes(&path)?;
            let sheet =
                Sheet::parse(&bytes, &FIXED_COLUMNS).with_context(|| path.display().to_string())?;
            ensure!(
                sheet.column("key").is_some(),
                "{}: the column `key` is gone, and it tells whose each row is",
                path.display()
            );
            files.push(Saved { name, bytes, sheet });
        }
        Ok(ByHand { folder: folder.to_owned(), files })
    }

    /// Each file's name and table.
    pub fn sheets(&self) -> Vec<(&str, &Sheet)> {
        self.files.iter().map(|file| (file.name, &file.sheet)).collect()
    }

    pub fn digest(&self) -> String {
        let saved = |name| self.files.iter().find(|file| file.name == name);
        NAMES
            .map(|name| saved(name).map(|file| files::digest(&file.bytes)).unwrap_or_default())
            .concat()
    }

    /// Has a person saved it since it was read?
    pub fn has_changed(&self) -> bool {
        NAMES.iter().any(|name| {
            let known = self.files.iter().find(|file| file.name == *name);
            fs::read(self.folder.join(name)).ok().as_ref() != known.map(|file| &file.bytes)
        })
    }

    /// Adds a row for each of `newcomers`, and the columns that the CSV file lacks.
    pub fn extend(&mut self, newcomers: &[&Student], rubric: &Rubric) -> Result<Option<Notice>> {
        let wanted = wanted_headings(rubric).into_iter().map(str::to_owned);
        let rows = |headings: &[String]| {
            let row = |student: &&Student| {
                let cell = |heading: &String| match folded(heading).as_str() {
                    "key" => spelt(&student.key),
                    "student" => inert(&student.name),
                    _ => String::new(),
                };
                Vec::from_iter(headings.iter().map(cell))
            };
            Vec::from_iter(newcomers.iter().map(row))
        };
        let path = self.folder.join(CSV);
        let bytes = match self.files.iter().find(|file| file.name == CSV) {
            None if newcomers.is_empty() => return Ok(None),
            None => {
                let header = Vec::from_iter(wanted);
                Dialect::default().write([header.clone()].into_iter().chain(rows(&header)))?
            }
            Some(Saved { bytes, sheet, .. }) => {
                let mut added =
                    Vec::from_iter(wanted.filter(|heading| sheet.column(heading).is_none()));
                if added.is_empty() && newcomers.is_empty() {
                    return Ok(None);
                }
                // Notes typed to the right of the last column must not end up under a new heading.
                let width = sheet.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
                let gap =
                    if added.is_empty() { 0 } else { width.saturating_sub(sheet.headings.len()) };
                added.splice(..0, vec![String::new(); gap]);
                let rows = rows(&[&sheet.headings[..], &added].concat());
                match sheet::extended(bytes, sheet.dialect, &sheet.header, added, rows) {
                    Ok(extended) => {
                        files::write_whole(&path.with_extension("csv.bak"), bytes)?;
                        extended
                    }
                    Err(why) => {
                        return Ok(Some(Notice::SheetNotExtended {
                            file: CSV.to_owned(),
                            why: why.to_string(),
                        }));
                    }
                }
            }
        };
        // If a person has saved it just now, theirs stays. The end of the run takes it in.
        if !self.has_changed() {
            files::write_whole(&path, &bytes)?;
            let sheet = Sheet::parse(&bytes, &FIXED_COLUMNS)?;
            self.files.retain(|file| file.name != CSV);
            self.files.push(Saved { name: CSV, bytes, sheet });
        }
        Ok(None)
    }
}
