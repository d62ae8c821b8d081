//! Findings kept from one run to the next. Each is on disk as soon as it is made, so a run that is
//! cut short loses none.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;

use crate::files;
use crate::grade::findings::{Outcome, older};
use crate::grade::source::Work;

pub const FINDINGS: &str = ".findings";

pub struct Cache {
    folder: PathBuf,
    /// A digest of all that findings depend on, other than the work.
    pub fingerprint: String,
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

    fn read(&self, work: &Work) -> Option<Vec<u8>> {
        fs::read(self.path(work).ok()?).ok()
    }

    /// What came of running the work, if it has been run.
    pub fn get(&self, work: &Work) -> Option<Outcome> {
        let found = self.read(work).and_then(|stored| serde_json::from_slice(&stored).ok());
        found.or_else(|| self.get_older(work))
    }

    /// What release 0.2.0 found. It knew no editions of Rust, and loaded fewer of a student's files.
    fn get_older(&self, work: &Work) -> Option<Outcome> {
        let beside = work.others.iter().filter(|file| !file.name.contains('/')).cloned().collect();
        let fewer = [work.others.clone(), beside, Vec::new()].map(|others| Work {
            others,
            edition: None,
            ..work.clone()
        });
        [work].into_iter().chain(&fewer).find_map(|work| older::outcome(&self.read(work)?))
    }

    pub fn get_or_examine(
        &self,
        work: &Work,
        examine: impl FnOnce() -> Result<Outcome>,
    ) -> Result<Outcome> {
        // Any other outcome is tried again, since the machine may have been put right.
        if let Some(found @ Outcome::Found(_)) = self.get(work) {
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
