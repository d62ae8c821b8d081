//! All that lives in the `--out` folder: a person's review, the cache of findings, and the reports.

mod by_hand;
mod cache;

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;

use super::intake::{Class, Student, Work};
use super::report::{class_page, gradebook, pages, words};
use super::rubric::Rubric;
use super::score::{Marks, Review};
use crate::files;
use cache::Cache;

const FINDINGS: &str = ".findings";

pub struct Store {
    path: PathBuf,
    pub cache: Cache,
    /// By each student's key.
    reviews: HashMap<String, Review>,
    warnings: Vec<String>,
    /// The scores that the last run gave, by each student's key.
    earlier: HashMap<String, Option<f64>>,
    /// Held for as long as this run writes here.
    _lock: File,
}

impl Store {
    /// Takes the folder for this run, and reads `by-hand.csv`, adding a row for each new student.
    pub fn open(path: &Path, fingerprint: String, class: &Class, rubric: &Rubric) -> Result<Store> {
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
        let (reviews, warnings) =
            by_hand::update(&path.join("by-hand.csv"), &class.submissions, &rubric.criteria)?;
        let cache = Cache::new(path.join(FINDINGS), fingerprint);
        Ok(Store {
            path: path.to_owned(),
            cache,
            reviews,
            warnings,
            earlier: earlier_scores(path),
            _lock: lock,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn review(&self, student: &Student) -> Option<&Review> {
        self.reviews.get(&student.key)
    }

    /// What is in `by-hand.csv` but is not used.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What to tell the marker at the end of a run.
    pub fn notes(&self, class: &[Marks]) -> Vec<String> {
        let mut notes = Vec::new();
        let hits = self.cache.hits();
        if hits > 0 {
            notes.push(format!("files not run, being the same as one graded before: {hits}"));
        }
        notes.extend(
            words::changes(&self.earlier, class).iter().map(|change| format!("changed: {change}")),
        );
        notes.push(format!("start with {}", self.path.join("class.html").display()));
        notes
    }

    pub fn write_pages(&self, marks: &Marks, works: &[Work]) -> Result<()> {
        for (name, page) in pages::about(marks, works)? {
            fs::create_dir_all(self.path.join(&name).with_file_name(""))?;
            self.write(&name, page.into())?;
        }
        Ok(())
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
    pub fn write_reports(&self, intake: &Class, class: &[Marks]) -> Result<()> {
        let roster = intake.roster.as_ref();
        let Some(first) = class.first() else { return Ok(()) };
        let mut rubric = (*first.graded_with.rubric).clone();
        rubric.keys = rubric.keys.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
        self.write(
            &format!("rubric-{}.toml", first.graded_with.rubric.name()?),
            toml::to_string(&rubric)?.into(),
        )?;
        files::write_with(&self.path.join("results.jsonl"), |file| {
            let mut lines = BufWriter::new(file);
            for marks in class {
                writeln!(lines, "{}", serde_json::to_string(marks)?)?;
            }
            Ok(lines.flush()?)
        })?;
        self.write("gradebook.csv", gradebook::full(class, roster)?)?;
        self.write("import.csv", gradebook::for_import(class, roster, &rubric.title)?)?;
        self.write(
            "class.html",
            class_page::page(
                class,
                &rubric.title,
                &intake.system_files,
                &words::changes(&self.earlier, class),
            )?
            .into(),
        )?;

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
                zip.write_all(&fs::read(self.path.join(pages::students_path(marks)))?)?;
            }
            Ok(zip.finish().map(drop)?)
        })
    }
}

/// The scores in a folder's `results.jsonl`, as far as that can be read.
fn earlier_scores(folder: &Path) -> HashMap<String, Option<f64>> {
    #[derive(serde::Deserialize)]
    struct Line {
        key: String,
        score: Option<f64>,
    }
    let Ok(file) = File::open(folder.join("results.jsonl")) else { return HashMap::new() };
    let lines = BufReader::new(file).lines().map_while(Result::ok);
    lines
        .filter_map(|line| serde_json::from_str::<Line>(&line).ok())
        .map(|line| (line.key, line.score))
        .collect()
}
