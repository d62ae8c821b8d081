//! Lists every file in a folder or a zip, and in the zips within those.
//!
//! Entries are stored under numbers, so no name in an archive ever becomes a path on this machine.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use zip::ZipArchive;

use super::names::is_zip;
use super::status::FileStatus;
use super::work::MAX_SOURCE;

/// Zips within zips, the download itself included.
const MAX_NESTING: usize = 4;
const MAX_FOLDERS_DEEP: usize = 32;
const DOWNLOAD: Allowance = Allowance { entries: 200_000, bytes: 8 << 30 };
const INNER_ZIP: Allowance = Allowance { entries: 20_000, bytes: 256 << 20 };

/// One file, by the folders and zips that lead to it from the path given.
pub struct Item {
    pub parts: Vec<String>,
    pub content: Result<PathBuf, FileStatus>,
}

#[derive(Clone, Copy)]
struct Allowance {
    entries: usize,
    bytes: u64,
}

/// Holds what has been unpacked, until it is dropped.
pub struct Unpacker {
    folder: TempDir,
    count: usize,
    /// What may still be unpacked, all told.
    total: Allowance,
    /// A folder to pass over, because results are written to it.
    output: Option<PathBuf>,
}

fn is_system_file(name: &str) -> bool {
    name.starts_with('.')
        || matches!(name, "__MACOSX" | "__pycache__" | "Thumbs.db" | "desktop.ini")
        || name.ends_with('~')
}

fn extended(parts: &[String], name: impl Into<String>) -> Vec<String> {
    [parts, &[name.into()]].concat()
}

impl Unpacker {
    pub fn new(output: Option<&Path>) -> Result<Unpacker> {
        let folder = tempfile::Builder::new()
            .prefix("outflank-")
            .tempdir()
            .context("cannot make a scratch folder")?;
        Ok(Unpacker {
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
            items.push(Item { parts: Vec::new(), content });
        } else {
            self.visit(root, Vec::new(), &mut items)?;
        }
        items.sort_by(|a, b| a.parts.cmp(&b.parts));
        Ok(items)
    }

    fn visit(&mut self, path: &Path, parts: Vec<String>, items: &mut Vec<Item>) -> Result<()> {
        let unreadable = |error: io::Error| FileStatus::Unreadable(error.to_string());
        let about = if parts.is_empty() { path.metadata() } else { path.symlink_metadata() };
        let content = match about.map_err(unreadable) {
            Err(why) => Err(why),
            _ if parts.last().is_some_and(|name| is_system_file(name)) => {
                Err(FileStatus::SystemFile)
            }
            Ok(about) if about.is_dir() && parts.len() > MAX_FOLDERS_DEEP => {
                Err(FileStatus::FoldersTooDeep(MAX_FOLDERS_DEEP))
            }
            Ok(about) if about.is_dir() => {
                match fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
                    _ if !parts.is_empty()
                        && self.output.is_some()
                        && path.canonicalize().ok() == self.output =>
                    {
                        return Ok(());
                    }
                    Err(error) => Err(unreadable(error)),
                    Ok(inside) if inside.is_empty() => Err(FileStatus::EmptyFolder),
                    Ok(inside) => {
                        return inside.iter().try_for_each(|entry| {
                            self.visit(
                                &entry.path(),
                                extended(&parts, entry.file_name().to_string_lossy()),
                                items,
                            )
                        });
                    }
                }
            }
            Ok(about) if !about.is_file() => Err(FileStatus::Link),
            Ok(_) if is_zip(&path.to_string_lossy()) => {
                let mut allowance = INNER_ZIP;
                return self.unzip(path, parts, 1, &mut allowance, items);
            }
            Ok(_) => Ok(path.to_owned()),
        };
        items.push(Item { parts, content });
        Ok(())
    }

    fn unzip(
        &mut self,
        path: &Path,
        parts: Vec<String>,
        depth: usize,
        allowance: &mut Allowance,
        items: &mut Vec<Item>,
    ) -> Result<()> {
        let admitted = open(path).and_then(|opened| {
            // A download is limited only by the total. Each zip in it gets an allowance of its own.
            let is_download = parts.is_empty() || opened.is_download();
            if !is_download {
                allowance.spend(opened.size)?;
            }
            self.total.spend(opened.size).map(|()| (opened, is_download))
        });
        let (Opened { mut archive, names, doubled, .. }, is_download) = match admitted {
            Ok(admitted) => admitted,
            Err(why) => {
                items.push(Item { parts, content: Err(why) });
                return Ok(());
            }
        };
        if doubled {
            items.push(Item {
                parts: if is_download {
                    extended(&parts, "(the zip itself)")
                } else {
                    parts.clone()
                },
                content: Err(FileStatus::DoubledEntry),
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
            let inside_zip = Vec::from_iter(
                name.split('/').filter(|part| !matches!(*part, "" | ".")).map(str::to_owned),
            );
            let leaves = name.starts_with('/')
                || name.get(1..3) == Some(":/")
                || inside_zip.iter().any(|part| part == "..");
            let inner = if leaves && inside_zip.first().is_none_or(|first| first == "..")
                || name.starts_with('/')
            {
                extended(&parts, name)
            } else {
                [parts.clone(), inside_zip.clone()].concat()
            };
            let content = match archive.by_index(index) {
                _ if leaves => Err(FileStatus::LeavesFolder),
                _ if inside_zip.is_empty() => continue,
                _ if inside_zip.len() > MAX_FOLDERS_DEEP => {
                    Err(FileStatus::FoldersTooDeep(MAX_FOLDERS_DEEP))
                }
                _ if inside_zip.iter().any(|part| is_system_file(part)) => {
                    Err(FileStatus::SystemFile)
                }
                _ if name.ends_with('/') => Err(FileStatus::EmptyFolder),
                _ if is_zip(name) && depth == MAX_NESTING => {
                    Err(FileStatus::ZipsTooDeep(MAX_NESTING))
                }
                Err(error) => Err(FileStatus::BrokenEntry(error.to_string())),
                Ok(entry) if entry.is_symlink() => Err(FileStatus::Link),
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
                    let shared = if is_download { &mut own } else { &mut *allowance };
                    self.unzip(&zip, inner, depth + 1, shared, items)?;
                    fs::remove_file(zip)?;
                }
                content => items.push(Item { parts: inner, content }),
            }
        }
        Ok(())
    }

    /// Stores up to `most` bytes. Failing to write them is our trouble; failing to read them is not.
    fn keep(&mut self, source: impl Read, most: u64) -> Result<Result<PathBuf, FileStatus>> {
        anyhow::ensure!(!crate::grade::sandbox::interrupted(), "interrupted");
        self.count += 1;
        let path = self.folder.path().join(self.count.to_string());
        let unwritable = || format!("cannot write to {}", self.folder.path().display());
        let mut file = File::create(&path).with_context(unwritable)?;
        let (mut source, mut buffer) = (source.take(most + 1), vec![0; 1 << 16]);
        loop {
            match source.read(&mut buffer) {
                Ok(0) if source.limit() == 0 => {
                    return Ok(Err(FileStatus::TooManyBytes(most)));
                }
                Ok(0) => return Ok(Ok(path)),
                Ok(count) => {
                    io::Write::write_all(&mut file, &buffer[..count]).with_context(unwritable)?
                }
                Err(error) => return Ok(Err(FileStatus::BrokenEntry(error.to_string()))),
            }
        }
    }
}

struct Opened {
    archive: ZipArchive<io::BufReader<File>>,
    names: Vec<String>,
    size: Allowance,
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

impl Allowance {
    fn spend(&mut self, size: Allowance) -> Result<(), FileStatus> {
        let left = self.entries.checked_sub(size.entries).zip(self.bytes.checked_sub(size.bytes));
        let (entries, bytes) =
            left.ok_or(FileStatus::UnpacksTooLarge { bytes: self.bytes, files: self.entries })?;
        *self = Allowance { entries, bytes };
        Ok(())
    }
}

fn open(path: &Path) -> Result<Opened, FileStatus> {
    let broken = |error: &dyn std::fmt::Display| FileStatus::BrokenZip(error.to_string());
    let mut file = File::open(path).map_err(|error| broken(&error))?;
    let listed = entries_listed(&mut file);
    let mut archive = ZipArchive::new(io::BufReader::new(file)).map_err(|error| broken(&error))?;
    let (mut names, mut size) = (Vec::new(), Allowance { entries: archive.len(), bytes: 0 });
    for index in 0..archive.len().min(DOWNLOAD.entries) {
        let entry = archive.by_index_raw(index).map_err(|error| broken(&error))?;
        size.bytes = size.bytes.saturating_add(entry.size());
        names.push(entry.name().unwrap_or_default().replace('\\', "/"));
    }
    if names.is_empty() {
        return Err(FileStatus::EmptyZip);
    }
    Ok(Opened {
        doubled: listed.is_some_and(|listed| listed > archive.len()),
        archive,
        names,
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
