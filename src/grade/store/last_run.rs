//! `.work/`: what the last run of `grade` was given. With the findings, it is enough to mark the
//! class again where there is no download and no interpreter.
//!
//! Students' files are kept under their digests, so no name of theirs becomes a path.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::grade::intake::{FileStatus, Listing, MAX_PDF, MAX_SOURCE};

const FOLDER: &str = ".work";
const FILE: &str = "last-run.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved<Run> {
    version: u32,
    run: Run,
    listing: Listing,
}

/// Changes whenever the class is graded again.
pub fn stamp(out: &Path) -> Option<(SystemTime, u64)> {
    let about = out.join(FOLDER).join(FILE).metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

/// `run` is whatever else should be kept of the run.
pub fn write(out: &Path, run: &impl Serialize, listing: &Listing) -> Result<()> {
    let folder = out.join(FOLDER);
    fs::create_dir_all(&folder).with_context(|| format!("cannot write to {}", out.display()))?;
    let mut in_use = HashSet::from([PathBuf::from(FILE)]);
    let listing = listing.with_files_moved(|path| {
        let bytes = match start_of(path) {
            Ok(bytes) => bytes,
            Err(error) => return Ok(Err(FileStatus::Unreadable(error.to_string()))),
        };
        let name = PathBuf::from(files::digest(&bytes));
        let copy = folder.join(&name);
        // A copy that was cut short is made again, so none needs to wait for the disk.
        if !copy.metadata().is_ok_and(|about| about.len() == bytes.len() as u64) {
            fs::write(&copy, bytes).with_context(|| format!("cannot write {}", copy.display()))?;
        }
        in_use.insert(name.clone());
        Ok(Ok(name))
    })?;
    let saved = Saved { version: VERSION, run, listing };
    files::write_whole(&folder.join(FILE), serde_json::to_vec(&saved)?)?;
    for entry in fs::read_dir(&folder)? {
        let entry = entry?;
        if !in_use.contains(Path::new(&entry.file_name())) {
            files::remove_if_there(&entry.path())?;
        }
    }
    Ok(())
}

/// As much of a file as is ever read.
fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(MAX_SOURCE + 1).read_to_end(&mut bytes)?;
    if bytes.starts_with(b"%PDF") {
        file.take(MAX_PDF - MAX_SOURCE).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub fn read<Run: DeserializeOwned>(out: &Path) -> Result<(Run, Listing)> {
    let name = out.display();
    let out = out.canonicalize().with_context(|| format!("cannot open {name}"))?;
    let (folder, grade) = (out.join(FOLDER), format!("`outflank grade DOWNLOAD --out {name}`"));
    ensure!(
        folder.join(FILE).is_file(),
        "{name} has no class for the desk. Run {grade} first, and copy the folder only with its \
         hidden files"
    );
    let unreadable = || {
        format!(
            "{name} was graded by another version of outflank, or is damaged. Run {grade} again"
        )
    };
    let saved: Saved<Run> =
        serde_json::from_slice(&fs::read(folder.join(FILE))?).with_context(unreadable)?;
    ensure!(saved.version == VERSION, unreadable());
    // The folder may have come from someone else, so nothing in it may lead out of it.
    let listing = saved.listing.with_files_moved(|name| {
        Ok(match folder.join(name).canonicalize() {
            Ok(path) if path.starts_with(&folder) && path.is_file() => Ok(path),
            Ok(_) => Err(FileStatus::LeavesFolder),
            Err(error) => Err(FileStatus::Unreadable(error.to_string())),
        })
    })?;
    Ok((saved.run, listing))
}
