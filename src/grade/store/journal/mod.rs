//! `desk.jsonl`: all that was done at the marking desk, an action to a line.
//!
//! Lines are only ever added, and each change names those that it replaces. So their order does not
//! matter, and two copies are merged by putting their lines together.

mod change;
mod current;
mod to_review;

use std::collections::HashSet;
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::files;
pub use change::{Action, Change, Topic, Value};
pub use current::{Current, StandingChange, Topics, agreed, is_conflict};
pub use to_review::{CriterionMark, criterion_marks, reviews};

const FILE: &str = "desk.jsonl";
pub const VERSION: u32 = 1;
const MAX_MEGABYTES: u64 = 256;

#[derive(Default)]
pub struct Journal {
    path: PathBuf,
    /// The lines that have been read.
    bytes: Vec<u8>,
    /// The file's length and time of change, when it was last read.
    stamp: Option<(u64, SystemTime)>,
    pub actions: Vec<Action>,
    ids: HashSet<String>,
}

impl Journal {
    pub fn read(folder: &Path) -> Result<Journal> {
        let mut journal = Journal { path: folder.join(FILE), ..Journal::default() };
        journal.catch_up()?;
        Ok(journal)
    }

    pub fn has(&self, action: &Action) -> bool {
        self.ids.contains(&action.id)
    }

    /// Reads what has been added since. Says whether anything has changed.
    pub fn catch_up(&mut self) -> Result<bool> {
        let stamp =
            self.path.metadata().and_then(|about| Ok((about.len(), about.modified()?))).ok();
        if stamp.is_some() && stamp == self.stamp {
            return Ok(false);
        }
        let has_changed = self.read_again()?;
        self.stamp = stamp;
        Ok(has_changed)
    }

    fn read_again(&mut self) -> Result<bool> {
        let is_there = self.path.try_exists()?;
        let mut bytes =
            if is_there { files::read_bytes(&self.path, MAX_MEGABYTES)? } else { Vec::new() };
        // A last line that was cut short by a crash was never reported as saved.
        let last_line = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        if bytes[last_line..].starts_with(b"{")
            && serde_json::from_slice::<IgnoredAny>(&bytes[last_line..])
                .is_err_and(|why| why.is_eof())
        {
            bytes.truncate(last_line);
        }
        if bytes == self.bytes {
            return Ok(false);
        }
        let is_extended = bytes.starts_with(&self.bytes);
        let known = if is_extended { self.bytes.len() } else { 0 };
        let mut added = Vec::new();
        let mut at = known;
        for line in bytes[known..].split_inclusive(|byte| b"\r\n".contains(byte)) {
            let number = || bytes[..at].iter().filter(|&&byte| byte == b'\n').count() + 1;
            added.extend(
                parse(line)
                    .with_context(|| format!("{} line {}", self.path.display(), number()))?,
            );
            at += line.len();
        }
        if !is_extended {
            (self.actions, self.ids) = Default::default();
        }
        self.actions.extend(added.into_iter().filter(|action| self.ids.insert(action.id.clone())));
        self.bytes = bytes;
        Ok(true)
    }

    /// When this succeeds, the actions are on the disk. The caller holds the journal's lock, and
    /// has caught up since taking it.
    pub fn append(&self, _lock: &File, actions: &[Action]) -> Result<()> {
        let is_ended = self.bytes.last().is_none_or(|&byte| byte == b'\n');
        let mut lines = if is_ended { String::new() } else { "\n".to_owned() };
        for action in actions {
            lines += &(serde_json::to_string(action)? + "\n");
        }
        let end = self.bytes.len() as u64;
        let name = self.path.display();
        ensure!(
            end + lines.len() as u64 <= MAX_MEGABYTES << 20,
            "{name} would be over {MAX_MEGABYTES} MB"
        );
        let attempt = || {
            let mut file =
                File::options().create(true).write(true).truncate(false).open(&self.path)?;
            file.set_len(end)?;
            file.seek(SeekFrom::End(0))?;
            let written = file.write_all(lines.as_bytes()).and_then(|()| file.sync_all());
            // What is reported as not saved must not count later.
            written.inspect_err(|_| drop(file.set_len(end)))
        };
        attempt().with_context(|| format!("cannot write {name}"))
    }
}

/// `None` for a blank line.
fn parse(line: &[u8]) -> Result<Option<Action>> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.is_empty() {
        return Ok(None);
    }
    let damaged = "it is damaged. Restore the file from a copy, or delete the line";
    let Versioned { version } = serde_json::from_slice(line).context(damaged)?;
    ensure!(
        version == VERSION,
        "it has version {version}, and only version {VERSION} is known: upgrade outflank"
    );
    Ok(Some(serde_json::from_slice(line).context(damaged)?))
}
