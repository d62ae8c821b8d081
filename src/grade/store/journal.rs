//! `desk.jsonl`: all that was done at the marking desk, an action to a line.
//!
//! Lines are only ever added, and each change names those that it replaces. So their order does not
//! matter, and two copies are merged by putting their lines together.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::de::IgnoredAny;

use super::versioned;
use crate::files;
use crate::grade::review::{Action, VERSION, older::is_older};

const FILE: &str = "desk.jsonl";
const MAX_MEGABYTES: u64 = 256;

#[derive(Default)]
pub struct Journal {
    path: PathBuf,
    /// The lines that have been read.
    bytes: Vec<u8>,
    /// The file's length and time of change, when it was last read.
    stamp: Option<(u64, SystemTime)>,
    pub actions: Vec<Action>,
}

impl Journal {
    pub fn read(folder: &Path) -> Result<Journal> {
        let mut journal = Journal { path: folder.join(FILE), ..Journal::default() };
        journal.catch_up()?;
        Ok(journal)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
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
        bytes.truncate(finished_length(&bytes));
        if bytes == self.bytes {
            return Ok(false);
        }
        let mut known = if bytes.starts_with(&self.bytes) { self.bytes.len() } else { 0 };
        let mut added = self.parse(&bytes, known)?;
        // An earlier release's actions are upgraded all together.
        if known > 0 && added.iter().any(is_older) {
            (known, added) = (0, self.parse(&bytes, 0)?);
        }
        if known == 0 {
            self.actions.clear();
        }
        self.actions.extend(added);
        self.bytes = bytes;
        Ok(true)
    }

    /// The actions from the byte `at` on.
    fn parse(&self, bytes: &[u8], mut at: usize) -> Result<Vec<Action>> {
        let damaged = "it is damaged. Restore the file from a copy, or delete the line";
        let mut actions = Vec::new();
        for line in bytes[at..].split_inclusive(is_line_end) {
            if !bare(line).is_empty() {
                let number = || bytes[..at].iter().filter(|&&byte| byte == b'\n').count() + 1;
                let place = || format!("{} line {}", self.path.display(), number());
                actions.push(versioned::parse(bare(line), VERSION, damaged).with_context(place)?);
            }
            at += line.len();
        }
        Ok(actions)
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

fn is_line_end(byte: &u8) -> bool {
    b"\r\n".contains(byte)
}

fn bare(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

/// Without a last line that a crash left unfinished, and that was never reported as saved. A power
/// cut may leave NUL bytes in place of any part of it.
fn finished_length(bytes: &[u8]) -> usize {
    let last = bytes.split_inclusive(is_line_end).next_back().unwrap_or_default();
    let is_ended = last.last().is_some_and(is_line_end) && !last.contains(&0);
    let is_whole = is_ended || serde_json::from_slice::<IgnoredAny>(bare(last)).is_ok();
    if is_whole { bytes.len() } else { bytes.len() - last.len() }
}

#[test]
fn a_last_line_that_is_cut_anywhere_is_dropped_and_a_whole_one_is_kept() {
    let (first, last) = ("{}\n", "{\"points\":-1.5e1,\"by\":\"Ren\u{e9}\"}".as_bytes());
    let length = |ending: &[u8]| finished_length(&[first.as_bytes(), ending].concat());
    for cut in 0..last.len() {
        let (start, end, zeros) = (&last[..cut], &last[cut..], &[0; 9][..]);
        for ending in [start.to_vec(), [start, zeros].concat(), [zeros, end, b"\n"].concat()] {
            assert_eq!(length(&ending), first.len(), "{ending:?}");
        }
    }
    assert_eq!(length(last), first.len() + last.len());
    assert_eq!(length(b"damaged\n"), first.len() + 8);
}
