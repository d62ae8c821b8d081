//! Tables as spreadsheets save them, and as they open them safely.

mod row;
mod text;
mod workbook;

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::spelling::normal;
use crate::files;
use crate::printable::printable;
pub use row::Row;
pub use text::{Dialect, extended};

const MAX_MEGABYTES: u64 = 16;
/// How far down the header may be, below a title or notes.
const MAX_ROWS_ABOVE: usize = 20;

#[derive(Clone, Serialize, Deserialize)]
pub struct Sheet {
    pub dialect: Dialect,
    pub header: Row,
    /// Those below the header that are not blank.
    pub rows: Vec<Row>,
    /// The headings as they are compared.
    pub headings: Vec<String>,
}

/// A heading as it is compared.
pub fn folded(heading: &str) -> String {
    let heading = normal(heading);
    let words = heading.split(|c: char| c.is_whitespace() || c == '_');
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// A number with a decimal point or comma. No mark is large enough to have a thousands separator.
pub fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    files::read_bytes(path, MAX_MEGABYTES)
}

impl Sheet {
    /// Reads a CSV or an `.xlsx` file. The header is the row with most of the `known` headings, or
    /// else the fullest, under whichever delimiter or on whichever worksheet that is best.
    pub fn parse(bytes: &[u8], known: &[&str]) -> Result<Sheet> {
        let readings = if bytes.starts_with(b"PK\x03\x04") {
            workbook::read(bytes)?
        } else {
            text::read(bytes)
        };
        let sheets =
            readings.into_iter().filter_map(|(dialect, rows)| headed(dialect, rows, known));
        let best = sheets.rev().max_by_key(|sheet| merit(&sheet.header, known));
        best.context("it is empty")
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        let wanted = folded(heading);
        self.headings.iter().position(|heading| *heading == wanted)
    }

    /// The column of the first of these headings that it has.
    pub fn first_column(&self, headings: &[&str]) -> Option<usize> {
        headings.iter().find_map(|heading| self.column(heading))
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cell(column))
    }
}

/// How much a row looks like a header.
fn merit(row: &Row, known: &[&str]) -> (usize, usize) {
    let filled = row.cells.iter().filter(|cell| !cell.trim().is_empty());
    (filled.clone().filter(|cell| known.contains(&folded(cell).as_str())).count(), filled.count())
}

fn headed(dialect: Dialect, mut rows: Vec<Row>, known: &[&str]) -> Option<Sheet> {
    rows.retain(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()));
    let near_top = 0..rows.len().min(MAX_ROWS_ABOVE);
    let top = near_top.rev().max_by_key(|&n| merit(&rows[n], known))?;
    let header = rows.drain(..=top).next_back()?;
    rows.retain(|row| row.cells != header.cells);
    let headings = header.cells.iter().map(|cell| folded(cell)).collect();
    Some(Sheet { dialect, header, rows, headings })
}

/// Text that a spreadsheet will not take for a formula.
pub fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-";
    let guard = if is_formula || text.starts_with('\t') { "'" } else { "" };
    format!("{guard}{}", printable(text))
}
