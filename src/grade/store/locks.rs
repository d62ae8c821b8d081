//! Takes turns at the folder. Each lock lasts until its file is dropped, or its process ends.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::cache::FINDINGS;

fn unwritable(folder: &Path) -> String {
    format!("cannot write to {}", folder.display())
}

fn open(folder: &Path, name: &str) -> Result<File> {
    let findings = folder.join(FINDINGS);
    fs::create_dir_all(&findings).with_context(|| unwritable(folder))?;
    let mut options = File::options();
    options.create(true).append(true).open(findings.join(name)).with_context(|| unwritable(folder))
}

fn wait_for(folder: &Path, name: &str) -> Result<File> {
    let lock = open(folder, name)?;
    lock.lock().with_context(|| unwritable(folder))?;
    Ok(lock)
}

/// Held by a run of `grade`. A second run is refused, since it is most likely a mistake.
pub fn grading(folder: &Path) -> Result<File> {
    let lock = open(folder, "lock")?;
    // A run that was killed as it started a program leaves the lock with that for a moment.
    let deadline = Instant::now() + Duration::from_secs(3);
    while let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
        ensure!(Instant::now() < deadline, "another run is writing to {}", folder.display());
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(lock)
}

/// Held by whoever writes the reports: `grade` or a desk.
pub fn reports(folder: &Path) -> Result<File> {
    wait_for(folder, "reports-lock")
}

/// Held for the moment that it takes to add to the desk's journal.
pub fn journal(folder: &Path) -> Result<File> {
    wait_for(folder, "journal-lock")
}
