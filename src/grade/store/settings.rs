//! `desk-settings.json`: how each marker has set up the desk. Only the page reads what is in it.

use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::{Map, Value};

use super::locks;
use crate::files;

const FILE: &str = "desk-settings.json";

/// No mark is in it, so one that cannot be read is as good as none.
fn all(folder: &Path) -> Map<String, Value> {
    serde_json::from_slice(&fs::read(folder.join(FILE)).unwrap_or_default()).unwrap_or_default()
}

pub fn read(folder: &Path, marker: &str) -> Value {
    all(folder).remove(marker).unwrap_or_default()
}

pub fn write(folder: &Path, marker: &str, settings: Value) -> Result<()> {
    let _lock = locks::journal(folder)?;
    let mut all = all(folder);
    all.insert(marker.to_owned(), settings);
    files::write_whole(&folder.join(FILE), serde_json::to_vec(&all)?)
}
