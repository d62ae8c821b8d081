//! The `--out` folder. Each finding reaches it as it is made, so a run that is cut short loses none.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;

use super::{gradebook, pages};
use crate::files;
use crate::grade::class::Fate;
use crate::grade::class::roster::Roster;
use crate::grade::findings::Findings;
use crate::grade::marks::Marks;
use crate::grade::upload::Work;
use crate::grade::{Grader, digest};

const FINDINGS: &str = ".findings";

pub struct Folder {
    path: PathBuf,
    fingerprint: String,
    /// Held for as long as this run writes here.
    _lock: File,
}

impl Folder {
    pub fn open(path: &Path, grader: &Grader) -> Result<Folder> {
        let unwritable = || format!("cannot write to {}", path.display());
        let folders = ["", "students", FINDINGS].map(|name| path.join(name));
        folders.iter().try_for_each(fs::create_dir_all).with_context(unwritable)?;
        let lock = File::create(path.join(FINDINGS).join("lock")).with_context(unwritable)?;
        // A run that was killed as it started a program leaves the lock with that for a moment.
        let deadline = Instant::now() + Duration::from_secs(3);
        while let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            ensure!(Instant::now() < deadline, "another run is writing to {}", path.display());
            std::thread::sleep(Duration::from_millis(20));
        }
        for entry in folders.iter().flat_map(fs::read_dir).flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(files::DRAFT) {
                fs::remove_file(entry.path()).with_context(unwritable)?;
            }
        }
        Ok(Folder { path: path.to_owned(), fingerprint: grader.fingerprint()?, _lock: lock })
    }

    pub fn by_hand(&self) -> PathBuf {
        self.path.join("by-hand.csv")
    }

    fn place_of(&self, work: &Work) -> Result<PathBuf> {
        let name = digest([self.fingerprint.as_bytes(), &serde_json::to_vec(work)?].concat());
        Ok(self.path.join(FINDINGS).join(name + ".json"))
    }

    /// What an earlier run found, if nothing that bears on it has changed.
    pub fn recall(&self, work: &Work) -> Option<Findings> {
        serde_json::from_slice(&fs::read(self.place_of(work).ok()?).ok()?).ok()
    }

    pub fn remember(&self, work: &Work, findings: &Findings) -> Result<()> {
        files::write_whole(&self.place_of(work)?, serde_json::to_vec(findings)?)
    }

    pub fn write_page(&self, marks: &Marks, works: &[Work]) -> Result<()> {
        self.write(&pages::page_name(marks), pages::student(marks, works)?.into())
    }

    fn write(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        let path = self.path.join(name);
        if fs::read(&path).is_ok_and(|old| old == bytes) {
            Ok(())
        } else {
            files::write_whole(&path, bytes)
        }
    }

    /// Writes all that speaks of the whole class.
    pub fn close(&self, class: &[Marks], roster: Option<&Roster>, litter: &[Fate]) -> Result<()> {
        let Some(first) = class.first() else { return Ok(()) };
        let mut rubric = (*first.graded_with.rubric).clone();
        rubric.keys = rubric.keys.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
        self.write(
            &format!("rubric-{}.toml", pages::rubric_name(first)?),
            toml::to_string(&rubric)?.into(),
        )?;
        files::write_with(&self.path.join("results.jsonl"), |file| {
            let mut lines = BufWriter::new(file);
            class.iter().try_for_each(|marks| {
                anyhow::Ok(writeln!(lines, "{}", serde_json::to_string(marks)?)?)
            })?;
            Ok(lines.flush()?)
        })?;
        self.write("gradebook.csv", gradebook::full(class, roster)?)?;
        self.write("import.csv", gradebook::for_import(class, roster, &rubric.title)?)?;
        self.write("class.html", pages::class(class, &rubric.title, litter)?.into())?;

        let returned = Vec::from_iter(
            class.iter().filter_map(|marks| Some((marks.student.return_as.as_ref()?, marks))),
        );
        if returned.is_empty() {
            return Ok(());
        }
        files::write_with(&self.path.join("feedback.zip"), |file| {
            let mut zip = zip::ZipWriter::new(file);
            for (name, marks) in returned {
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(&fs::read(self.path.join(pages::page_name(marks)))?)?;
            }
            Ok(zip.finish().map(drop)?)
        })
    }
}
