//! The games of earlier runs. Each is on disk as soon as it ends, so a run that is cut short loses none.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::contest::Played;

/// It is only a cache: a line that cannot be read is a game to play again.
const FILE: &str = ".games.jsonl";

pub struct Journal {
    path: PathBuf,
    file: File,
    /// By a digest of all that a game depends on.
    known: HashMap<String, Played>,
}

impl Journal {
    pub fn open(folder: &Path) -> Result<Journal> {
        let path = folder.join(FILE);
        let opened = fs::create_dir_all(folder)
            .and_then(|()| File::options().append(true).create(true).open(&path));
        let file = opened.with_context(|| format!("cannot write {}", path.display()))?;
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let known = bytes
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice(line).ok())
            .collect();
        Ok(Journal { path, file, known })
    }

    pub fn get(&self, digest: &str) -> Option<&Played> {
        self.known.get(digest)
    }

    pub fn add(&self, digest: &str, played: &Played) -> Result<()> {
        // The line break comes first, so that a line which was cut short spoils no other.
        let line = format!("\n{}", serde_json::to_string(&(digest, played))?);
        (&self.file)
            .write_all(line.as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
