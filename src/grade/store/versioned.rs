//! Reads a file of JSON whose field `version` says what else it holds.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Fails if the version is later than `known`. `if_damaged` says what to do if it has none.
pub fn version(json: &[u8], known: u32, if_damaged: &'static str) -> Result<u32> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let Versioned { version } = serde_json::from_slice(json).context(if_damaged)?;
    ensure!(
        version <= known,
        "it has version {version}, and the latest that is known is {known}: upgrade outflank"
    );
    Ok(version)
}

/// The whole of it, once its version is seen to be known.
pub fn parse<'a, T: Deserialize<'a>>(
    json: &'a [u8],
    known: u32,
    if_damaged: &'static str,
) -> Result<T> {
    version(json, known, if_damaged)?;
    serde_json::from_slice(json).context(if_damaged)
}

/// `None` if there is no such file.
pub fn read<T: DeserializeOwned>(
    path: &Path,
    known: u32,
    if_damaged: &'static str,
) -> Result<Option<T>> {
    if !path.try_exists()? {
        return Ok(None);
    }
    parse(&fs::read(path)?, known, if_damaged).map(Some).with_context(|| path.display().to_string())
}
