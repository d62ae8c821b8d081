//! Tables saved as `.xlsx`.

use std::io::{self, Cursor, Read};

use anyhow::{Context, Result, ensure};
use calamine::{Data, Reader, Xlsx};

use super::row::Row;
use super::text::Dialect;

const MAX_UNPACKED_MEGABYTES: u64 = 128;
/// The blank ones to the left of a filled cell count too.
const MAX_CELLS: usize = 4_000_000;

/// The rows of each worksheet.
pub fn read(bytes: &[u8]) -> Result<Vec<(Dialect, Vec<Row>)>> {
    let unreadable = "it is not an .xlsx workbook that can be read; save it as CSV";
    ensure!(
        fits_in_memory(bytes).context(unreadable)?,
        "it unpacks to over {MAX_UNPACKED_MEGABYTES} MB"
    );
    let mut workbook = Xlsx::new(Cursor::new(bytes)).context(unreadable)?;
    let (mut sheets, mut room) = (Vec::new(), MAX_CELLS);
    for name in workbook.sheet_names() {
        // A chart has a sheet of its own, and no cells.
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else { continue };
        let mut rows: Vec<Row> = Vec::new();
        while let Some(cell) = cells.next_cell().context(unreadable)? {
            let (line, column) =
                (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            let text = shown(cell.get_value().clone().into());
            if text.is_empty() {
                continue;
            }
            if rows.last().is_none_or(|row| row.line != line) {
                rows.push(Row { line, cells: Vec::new() });
            }
            let Some(Row { cells, .. }) = rows.last_mut() else { continue };
            // A long text counts as several cells, since any number of cells may repeat it.
            let needed = (column + 1).saturating_sub(cells.len()) + text.len() / 64;
            room = room
                .checked_sub(needed)
                .with_context(|| format!("it has over {MAX_CELLS} cells"))?;
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = text;
        }
        sheets.push((Dialect::default(), rows));
    }
    Ok(sheets)
}

/// The sizes that a zip states may be false, so it is unpacked to find out.
fn fits_in_memory(bytes: &[u8]) -> Result<bool> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut room = (MAX_UNPACKED_MEGABYTES << 20) + 1;
    for index in 0..zip.len() {
        room -= io::copy(&mut zip.by_index(index)?.take(room), &mut io::sink())?;
    }
    Ok(room > 0)
}

fn shown(value: Data) -> String {
    match value {
        Data::DateTime(moment) if moment.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            // A date that was typed without a time is kept as its first moment.
            if (hour, minute, second) == (0, 0, 0) {
                date
            } else {
                format!("{date} {hour:02}:{minute:02}:{second:02}")
            }
        }
        other => crate::files::with_line_feeds(&other.to_string()),
    }
}
