//! Tables as spreadsheets save them, and as they open them safely.

use std::path::Path;

use anyhow::{Context, Result};

use crate::files;
use crate::printable::printable;

pub struct Sheet {
    pub delimiter: u8,
    /// A title or notes above the header.
    pub above: Vec<Vec<String>>,
    pub header: Vec<String>,
    /// Each with the line that it starts on.
    pub rows: Vec<(u64, Vec<String>)>,
}

/// A heading as it is compared.
pub fn folded(heading: &str) -> String {
    Vec::from_iter(
        heading
            .to_lowercase()
            .split(|c: char| c.is_whitespace() || c == '_')
            .filter(|word| !word.is_empty()),
    )
    .join(" ")
}

impl Sheet {
    /// The header is the first row with one of `headings`, under whichever delimiter finds one.
    pub fn read(path: &Path, headings: &[&str]) -> Result<Sheet> {
        let text = files::read_text(path, 16)?;
        let under = |delimiter| {
            let mut reader = csv::ReaderBuilder::new()
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes());
            let row = |record: csv::StringRecord| {
                (
                    record.position().map_or(0, csv::Position::line),
                    Vec::from_iter(record.iter().map(str::to_owned)),
                )
            };
            let mut rows = Vec::from_iter(reader.records().map_while(Result::ok).map(row));
            let matches = |row: &[String]| {
                row.iter().filter(|cell| headings.contains(&folded(cell).as_str())).count()
            };
            let top = (0..rows.len().min(20))
                .rev()
                .max_by_key(|&n| matches(&rows[n].1))
                .filter(|&n| matches(&rows[n].1) > 0)?;
            let mut above = Vec::from_iter(rows.drain(..=top).map(|(_, row)| row));
            let header = above.pop()?;
            above.retain(|row| !row[0].to_lowercase().starts_with("sep="));
            Some((matches(&header), Sheet { delimiter, above, header, rows }))
        };
        let best = [b'|', b'\t', b';', b',']
            .into_iter()
            .filter_map(under)
            .max_by_key(|(matches, sheet)| (*matches, sheet.header.len()));
        let wanted = || {
            format!(
                "{}: no row has a heading such as `{}`; save it as CSV with its header",
                path.display(),
                headings[0]
            )
        };
        best.map(|(_, sheet)| sheet).with_context(wanted)
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        self.header.iter().position(|cell| folded(cell) == folded(heading))
    }

    /// A row's cell under a heading, or nothing.
    pub fn cell<'a>(&self, row: &'a [String], heading: &str) -> &'a str {
        self.column(heading).and_then(|at| row.get(at)).map_or("", |cell| cell.trim())
    }
}

/// Text that a spreadsheet will not take for a formula.
pub fn inert(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-"
        || text.starts_with('\t')
    {
        "'"
    } else {
        ""
    };
    format!("{guard}{}", printable(text))
}

/// CSV in UTF-8, with the byte-order mark that Excel needs to see that.
pub fn written(delimiter: u8, rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .flexible(true)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    rows.into_iter().try_for_each(|row| writer.write_record(row))?;
    Ok(writer.into_inner()?)
}
