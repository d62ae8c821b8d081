//! `by-hand-history.json`: the sheet's cells when the reports were last written, and all that it had
//! before. A sheet does not say what has been cleared in it, and a merge needs to know.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::versioned;
use crate::files;
use crate::grade::review::Action;

const FILE: &str = "by-hand-history.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved<Cells> {
    version: u32,
    cells: Cells,
}

pub fn read(folder: &Path) -> Result<Vec<Action>> {
    let damaged = "it is damaged. Delete it, which loses no mark";
    let saved = versioned::read(&folder.join(FILE), VERSION, damaged)?;
    Ok(saved.map_or(Vec::new(), |Saved { cells, .. }| cells))
}

pub fn write(folder: &Path, cells: &[Action]) -> Result<()> {
    if cells.is_empty() {
        return files::remove_if_there(&folder.join(FILE));
    }
    files::write_whole(&folder.join(FILE), serde_json::to_vec(&Saved { version: VERSION, cells })?)
}
