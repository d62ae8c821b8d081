//! Lists every file in a folder or a zip, and in the zips within those.
//!
//! Entries are stored under numbers, so no name in an archive ever becomes a path on this machine.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::grade::upload::MAX_SOURCE;

/// Zips within zips, the download itself included.
const MAX_NESTING: usize = 4;
const MAX_FOLDERS_DEEP: usize = 32;
const DOWNLOAD: Budget = Budget { entries: 200_000, bytes: 8 << 30 };
const INNER_ZIP: Budget = Budget { entries: 20_000, bytes: 256 << 20 };

pub const LITTER: &str = "is a file that a system left behind";

/// One file, by the folders and zips that lead to it from the path given.
pub struct Item {
    pub trail: Vec<String>,
    pub content: Result<PathBuf, String>,
}

#[derive(Clone, Copy)]
struct Budget {
    entries: usize,
    bytes: u64,
}

/// Holds what has been unpacked, until it is dropped.
pub struct Store {
    folder: TempDir,
    count: usize,
    /// What may still be unpacked, all told.
    total: Budget,
    /// A folder to pass over, because results are written to it.
    output: Option<PathBuf>,
}

pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || matches!(name, "__MACOSX" | "__pycache__" | "Thumbs.db" | "desktop.ini")
        || name.ends_with('~')
}

fn then(trail: &[String], name: impl Into<String>) -> Vec<String> {
    [trail, &[name.into()]].concat()
}

impl Store {
    pub fn new(output: Option<&Path>) -> Result<Store> {
        let folder = tempfile::Builder::new()
            .prefix("outflank-")
            .tempdir()
            .context("cannot make a scratch folder")?;
        Ok(Store {
            folder,
            count: 0,
            total: DOWNLOAD,
            output: output.and_then(|path| path.canonicalize().ok()),
        })
    }

    /// An error is a failure to write here. What is wrong with a file is in its `content`.
    pub fn items(&mut self, root: &Path) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        if root == "-" {
            let content = self.keep(io::stdin(), MAX_SOURCE)?;
            items.push(Item { trail: Vec::new(), content });
        } else {
            self.visit(root, Vec::new(), &mut items)?;
        }
        items.sort_by(|a, b| a.trail.cmp(&b.trail));
        Ok(items)
    }

    fn visit(&mut self, path: &Path, trail: Vec<String>, items: &mut Vec<Item>) -> Result<()> {
        let unreadable = |error: io::Error| format!("cannot be read: {error}");
        let about = if trail.is_empty() { path.metadata() } else { path.symlink_metadata() };
        let content = match about.map_err(unreadable) {
            Err(why) => Err(why),
            _ if trail.last().is_some_and(|name| is_litter(name)) => Err(LITTER.to_owned()),
            Ok(about) if about.is_dir() && trail.len() > MAX_FOLDERS_DEEP => {
                Err(format!("is over {MAX_FOLDERS_DEEP} folders deep"))
            }
            Ok(about) if about.is_dir() => {
                match fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
                    _ if !trail.is_empty()
                        && self.output.is_some()
                        && path.canonicalize().ok() == self.output =>
                    {
                        return Ok(());
                    }
                    Err(error) => Err(unreadable(error)),
                    Ok(inside) if inside.is_empty() => Err("is an empty folder".to_owned()),
                    Ok(inside) => {
                        return inside.iter().try_for_each(|entry| {
                            self.visit(
                                &entry.path(),
                                then(&trail, entry.file_name().to_string_lossy()),
                                items,
                            )
                        });
                    }
                }
            }
            Ok(about) if !about.is_file() => Err("is a link or a device, not a file".to_owned()),
            Ok(_) if is_zip(&path.to_string_lossy()) => {
                return self.unzip(path, trail, 1, &mut { INNER_ZIP }, items);
            }
            Ok(_) => Ok(path.to_owned()),
        };
        items.push(Item { trail, content });
        Ok(())
    }

    fn unzip(
        &mut self,
        path: &Path,
        trail: Vec<String>,
        depth: usize,
        budget: &mut Budget,
        items: &mut Vec<Item>,
    ) -> Result<()> {
        let admitted = open(path).and_then(|opened| {
            // A download is limited only by the total. Each zip in it gets a budget of its own.
            let is_download = trail.is_empty() || opened.is_download();
            if !is_download {
                budget.spend(opened.size)?;
            }
            self.total.spend(opened.size).map(|()| (opened, is_download))
        });
        let (Opened { mut archive, names, doubled, .. }, is_download) = match admitted {
            Ok(admitted) => admitted,
            Err(why) => {
                items.push(Item { trail, content: Err(why) });
                return Ok(());
            }
        };
        if doubled {
            let why = "has two entries with one name, and only one of them can be read";
            items.push(Item {
                trail: if is_download { then(&trail, "(the zip itself)") } else { trail.clone() },
                content: Err(why.to_owned()),
            });
            if !is_download {
                return Ok(());
            }
        }
        let folders = std::collections::HashSet::<&str>::from_iter(names.iter().flat_map(|name| {
            name.trim_end_matches('/').match_indices('/').map(|(at, _)| &name[..=at])
        }));
        for (index, name) in
            names.iter().enumerate().filter(|(_, name)| !folders.contains(name.as_str()))
        {
            let parts = Vec::from_iter(
                name.split('/').filter(|part| !matches!(*part, "" | ".")).map(str::to_owned),
            );
            let leaves = name.starts_with('/')
                || name.get(1..3) == Some(":/")
                || parts.iter().any(|part| part == "..");
            let inner = if leaves && parts.first().is_none_or(|first| first == "..")
                || name.starts_with('/')
            {
                then(&trail, name)
            } else {
                [trail.clone(), parts.clone()].concat()
            };
            let content = match archive.by_index(index) {
                _ if leaves => Err("is refused, because its path leaves the folder".to_owned()),
                _ if parts.is_empty() => continue,
                _ if parts.len() > MAX_FOLDERS_DEEP => {
                    Err(format!("is over {MAX_FOLDERS_DEEP} folders deep"))
                }
                _ if parts.iter().any(|part| is_litter(part)) => Err(LITTER.to_owned()),
                _ if name.ends_with('/') => Err("is an empty folder".to_owned()),
                _ if is_zip(name) && depth == MAX_NESTING => {
                    Err(format!("is refused, because zips may nest only {MAX_NESTING} deep"))
                }
                Err(error) => Err(format!("cannot be unpacked: {error}")),
                Ok(entry) if entry.is_symlink() => {
                    Err("is a link or a device, not a file".to_owned())
                }
                Ok(entry) if is_zip(name) => {
                    let most = entry.size().min(INNER_ZIP.bytes);
                    self.keep(entry, most)?
                }
                // One byte too many is kept, so that the file is known to be too long.
                Ok(entry) => {
                    let most = entry.size().min(MAX_SOURCE + 1);
                    self.keep(entry.take(MAX_SOURCE + 1), most)?
                }
            };
            match content {
                Ok(zip) if is_zip(name) => {
                    let mut own = INNER_ZIP;
                    let shared = if is_download { &mut own } else { &mut *budget };
                    self.unzip(&zip, inner, depth + 1, shared, items)?;
                    fs::remove_file(zip)?;
                }
                content => items.push(Item { trail: inner, content }),
            }
        }
        Ok(())
    }

    /// Stores up to `most` bytes. Failing to write them is our trouble; failing to read them is not.
    fn keep(&mut self, source: impl Read, most: u64) -> Result<Result<PathBuf, String>> {
        anyhow::ensure!(!crate::grade::confine::interrupted(), "interrupted");
        self.count += 1;
        let path = self.folder.path().join(self.count.to_string());
        let unwritable = || format!("cannot write to {}", self.folder.path().display());
        let mut file = File::create(&path).with_context(unwritable)?;
        let (mut source, mut buffer) = (source.take(most + 1), vec![0; 1 << 16]);
        loop {
            match source.read(&mut buffer) {
                Ok(0) if source.limit() == 0 => {
                    return Ok(Err(format!("is refused, because it has over {most} bytes")));
                }
                Ok(0) => return Ok(Ok(path)),
                Ok(count) => {
                    io::Write::write_all(&mut file, &buffer[..count]).with_context(unwritable)?
                }
                Err(error) => return Ok(Err(format!("cannot be unpacked: {error}"))),
            }
        }
    }
}

struct Opened {
    archive: ZipArchive<io::BufReader<File>>,
    names: Vec<String>,
    size: Budget,
    /// Whether two entries have one name.
    doubled: bool,
}

impl Opened {
    /// Did a course's system name most of its entries?
    fn is_download(&self) -> bool {
        let labelled = |name: &&String| {
            name.split('/').any(|part| super::systems::label(part, true).is_some())
        };
        2 * self.names.iter().filter(labelled).count() > self.names.len().max(10)
    }
}

impl Budget {
    fn spend(&mut self, size: Budget) -> Result<(), String> {
        let left = self.entries.checked_sub(size.entries).zip(self.bytes.checked_sub(size.bytes));
        let (entries, bytes) = left.ok_or(format!(
            "is refused, because it unpacks to over {} MB or {} files",
            self.bytes >> 20,
            self.entries
        ))?;
        *self = Budget { entries, bytes };
        Ok(())
    }
}

fn open(path: &Path) -> Result<Opened, String> {
    let broken = |error: &dyn std::fmt::Display| format!("is not a zip that can be read: {error}");
    let mut file = File::open(path).map_err(|error| broken(&error))?;
    let listed = entries_listed(&mut file);
    let mut archive = ZipArchive::new(io::BufReader::new(file)).map_err(|error| broken(&error))?;
    let (mut raw, mut size) = (Vec::new(), Budget { entries: archive.len(), bytes: 0 });
    for index in 0..archive.len().min(DOWNLOAD.entries) {
        let entry = archive.by_index_raw(index).map_err(|error| broken(&error))?;
        size.bytes = size.bytes.saturating_add(entry.size());
        raw.push((entry.name_raw().to_vec(), entry.name().unwrap_or_default().into_owned()));
    }
    if raw.is_empty() {
        return Err("is an empty zip".to_owned());
    }
    Ok(Opened {
        doubled: listed.is_some_and(|listed| listed > archive.len()),
        archive,
        names: names(raw),
        size,
    })
}

/// The count in the archive's last record. The zip crate silently keeps one entry of each name.
fn entries_listed(file: &mut File) -> Option<usize> {
    let mut record = [0; 22];
    file.seek(SeekFrom::End(-22)).and_then(|_| file.read_exact(&mut record)).ok()?;
    let count = u16::from_le_bytes([record[10], record[11]]);
    (record.starts_with(b"PK\x05\x06") && count != u16::MAX).then_some(count.into())
}

/// Old zips hold names in their maker's code page. `official` is the reading as code page 437.
fn names(raw: Vec<(Vec<u8>, String)>) -> Vec<String> {
    let legacy =
        || raw.iter().map(|(bytes, _)| bytes).filter(|bytes| str::from_utf8(bytes).is_err());
    let accented = |byte: &u8| matches!(byte, 0..=0xA5 | 0xE1);
    let western = legacy().all(|bytes| {
        bytes.iter().all(accented)
            && !bytes.windows(3).any(|run| run.iter().all(|byte| *byte > 127))
    });
    let guess = crate::files::guess(&Vec::from_iter(legacy().cloned()).join(&b' '));
    let name = |(bytes, official): &(Vec<u8>, String)| match str::from_utf8(bytes) {
        Ok(name) => name.to_owned(),
        Err(_) if western => official.clone(),
        Err(_) => guess.decode_without_bom_handling(bytes).0.into_owned(),
    };
    raw.iter().map(|entry| name(entry).replace('\\', "/")).collect()
}
