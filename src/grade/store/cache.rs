//! Findings kept from one run to the next. Each is on disk as soon as it is made, so a run that is
//! cut short loses none.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;

use crate::files;
use crate::grade::findings::Outcome;
use crate::grade::source::Work;

pub const FINDINGS: &str = ".findings";

pub struct Cache {
    folder: PathBuf,
    /// A digest of all that findings depend on, other than the work.
    fingerprint: String,
    hits: AtomicUsize,
}

impl Cache {
    pub fn new(out: &Path, fingerprint: String) -> Cache {
        Cache { folder: out.join(FINDINGS), fingerprint, hits: AtomicUsize::new(0) }
    }

    fn path(&self, work: &Work) -> Result<PathBuf> {
        let name =
            files::digest([self.fingerprint.as_bytes(), &serde_json::to_vec(work)?].concat());
        Ok(self.folder.join(name + ".json"))
    }

    /// What is stored for the work, if it has been run.
    pub(super) fn read(&self, work: &Work) -> Option<Vec<u8>> {
        fs::read(self.path(work).ok()?).ok()
    }

    pub fn get_or_examine(
        &self,
        work: &Work,
        examine: impl FnOnce() -> Result<Outcome>,
    ) -> Result<Outcome> {
        // Any other outcome is tried again, since the machine may have been put right.
        let stored = self.read(work).and_then(|stored| serde_json::from_slice(&stored).ok());
        if let Some(found @ Outcome::Found(_)) = stored {
            self.hits.fetch_add(1, Ordering::Relaxed);
            return Ok(found);
        }
        let outcome = examine()?;
        files::write_whole(&self.path(work)?, serde_json::to_vec(&outcome)?)?;
        Ok(outcome)
    }

    /// How many files did not have to be run.
    pub fn hits(&self) -> usize {
        self.hits.load(Ordering::Relaxed)
    }
}
