//! Tables saved as text: CSV, with any of the usual delimiters and encodings.

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

use super::row::Row;
use crate::files;

/// How a table was saved.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Dialect {
    pub delimiter: u8,
    pub encoding: &'static Encoding,
    pub byte_order_mark: bool,
}

/// Commas and UTF-8, with the byte-order mark that Excel needs to see that.
impl Default for Dialect {
    fn default() -> Dialect {
        Dialect { delimiter: b',', encoding: UTF_8, byte_order_mark: true }
    }
}

impl Dialect {
    pub fn is_unicode(self) -> bool {
        self.encoding.output_encoding() == UTF_8
    }

    pub fn write(self, rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
        Ok(self.encode(&self.lines(rows)?))
    }

    fn lines(self, rows: impl IntoIterator<Item = Vec<String>>) -> Result<String> {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .flexible(true)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::new());
        // Left to itself, `encoding_rs` would spell what an old encoding lacks with a semicolon.
        let is_lacking = |c: char| !self.is_unicode() && self.encoding.encode(&c.to_string()).2;
        for row in rows {
            writer.write_record(row.iter().map(|cell| cell.replace(is_lacking, "?")))?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }

    fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.byte_order_mark { &format!("\u{feff}{text}") } else { text };
        // `encoding_rs` reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(text).0.into_owned()
        }
    }
}

/// The rows under each delimiter, the likeliest first.
pub fn read(bytes: &[u8]) -> Vec<(Dialect, Vec<Row>)> {
    let (text, encoding) = files::decode_as_saved(bytes);
    let byte_order_mark = Encoding::for_bom(bytes).is_some();
    let under = |delimiter| {
        let rows = records(&text, delimiter).into_iter().map(|(row, _)| row);
        (Dialect { delimiter, encoding, byte_order_mark }, rows.collect())
    };
    [b',', b';', b'\t', b'|'].map(under).into()
}

/// Each row, and where its last cell ends in the text.
fn records(text: &str, delimiter: u8) -> Vec<(Row, usize)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut record, mut found) = (csv::StringRecord::new(), Vec::new());
    let (mut line, mut end) = (1, 0);
    let line_ends = |part: &str| files::with_line_feeds(part).matches('\n').count();
    while reader.read_record(&mut record).unwrap_or(false) {
        let Some(part) = text.get(end..reader.position().byte() as usize) else { break };
        let part = part.trim_end_matches(['\r', '\n']);
        let own_lines = line_ends(part.trim_start_matches(['\r', '\n']));
        (line, end) = (line + line_ends(part), end + part.len());
        let cells = record.iter().map(files::with_line_feeds).collect();
        found.push((Row { line: line - own_lines, cells }, end));
    }
    found
}

/// The file with headings added at the right and rows at the bottom. Every byte that was there
/// stays, so a wrong guess at an old encoding cannot garble what a person typed.
pub fn extended(
    bytes: &[u8],
    dialect: Dialect,
    header: &Row,
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
) -> Result<Vec<u8>> {
    let (mut text, _) = files::decode_as_saved(bytes);
    ensure!(dialect.encode(&text) == bytes, "its encoding is not known");
    let before = records(&text, dialect.delimiter);
    if !headings.is_empty()
        && let Some((_, end)) = before.iter().find(|(row, _)| row.line == header.line)
    {
        let after_an_empty_cell = [vec![String::new()], headings].concat();
        text.insert_str(*end, dialect.lines([after_an_empty_cell])?.trim_end_matches("\r\n"));
    }
    if !text.ends_with(['\r', '\n']) {
        text += "\r\n";
    }
    let expected = before.len() + rows.len();
    text += &dialect.lines(rows)?;
    ensure!(records(&text, dialect.delimiter).len() == expected, "its last `\"` is never closed");
    Ok(dialect.encode(&text))
}
