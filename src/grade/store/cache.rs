//! Findings kept from one run to the next. Each is on disk as soon as it is made, so a run that is
//! cut short loses none.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;

use crate::files;
use crate::grade::examine::Outcome;
use crate::grade::intake::Work;

pub struct Cache {
    folder: PathBuf,
    /// A digest of all that findings depend on, other than the work.
    fingerprint: String,
    hits: AtomicUsize,
}

impl Cache {
    pub fn new(folder: PathBuf, fingerprint: String) -> Cache {
        Cache { folder, fingerprint, hits: AtomicUsize::new(0) }
    }

    pub fn get_or_examine(
        &self,
        work: &Work,
        examine: impl FnOnce() -> Result<Outcome>,
    ) -> Result<Outcome> {
        let name =
            files::digest([self.fingerprint.as_bytes(), &serde_json::to_vec(work)?].concat());
        let path = self.folder.join(name + ".json");
        if let Some(outcome) =
            fs::read(&path).ok().and_then(|kept| serde_json::from_slice(&kept).ok())
        {
            self.hits.fetch_add(1, Ordering::Relaxed);
            return Ok(outcome);
        }
        let outcome = examine()?;
        // The next run may be on a machine that has been put right.
        if let Outcome::Found(_) = outcome {
            files::write_whole(&path, serde_json::to_vec(&outcome)?)?;
        }
        Ok(outcome)
    }

    /// How many files did not have to be run.
    pub fn hits(&self) -> usize {
        self.hits.load(Ordering::Relaxed)
    }
}
