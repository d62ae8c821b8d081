//! `compared.json`: the code that `--compare` and `--starter` gave, which later runs go on using.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{older, versioned};
use crate::files;
use crate::grade::similar::OutsideCode;

const FILE: &str = "compared.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved<Code> {
    version: u32,
    code: Code,
}

/// Adds to `code` what earlier runs were given, keeps it all, and gives the paths that were added.
pub fn keep(folder: &Path, code: &mut OutsideCode) -> Result<Vec<String>> {
    let path = folder.join(FILE);
    let damaged = "it is damaged. Delete it, and give `--compare` and `--starter` again";
    let earlier = match versioned::read(&path, VERSION, damaged)? {
        Some(Saved { code, .. }) => code,
        None => older::outside_code(folder),
    };
    let added = code.add_earlier(earlier);
    if !code.starters.is_empty() || !code.sources.is_empty() {
        files::write_whole(&path, serde_json::to_vec(&Saved { version: VERSION, code })?)?;
    }
    Ok(added)
}
