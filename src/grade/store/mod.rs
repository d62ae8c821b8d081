//! All that lives in the `--out` folder: who it knows, a person's review, the cache of findings,
//! and the reports.
//!
//! A person's marks are in rows, and a row has a key. The `ledger` says who had each key, `placing`
//! finds them in today's class, and `reviews` gives them their rows.

mod belonging;
mod by_hand;
mod cache;
mod cells;
mod feedback;
mod ledger;
mod placing;
mod reports;
mod results;
mod reviews;
mod roll;

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::intake::{Class, Student, Work};
use super::notice::Notice;
use super::report::{pages, words};
use super::rubric::Rubric;
use super::score::{Marks, Provenance, Review};
use crate::files;
use by_hand::ByHand;
#[cfg(test)]
pub use by_hand::spelt;
use cache::Cache;
use ledger::{Ledger, Subject};
use roll::Roll;

const FINDINGS: &str = ".findings";

/// The `--out` folder, as the teacher gave it.
pub struct Out {
    pub path: PathBuf,
    /// Whether they say that it is for this assignment and class, whatever it looks like.
    pub is_same_class: bool,
}

pub struct Store {
    path: PathBuf,
    pub cache: Cache,
    subject: Subject,
    roll: Roll,
    by_hand: ByHand,
    /// By each student's key. A member's has their group's in it.
    reviews: HashMap<String, Review>,
    /// What is in the sheet but is not used.
    pub notices: Vec<Notice>,
    /// The scores that the last run gave, by each student's key.
    earlier: HashMap<String, Option<f64>>,
    /// Held for as long as this run writes here.
    _lock: File,
}

impl Store {
    /// Takes the folder for this run. Students whom it has met get their old keys back, and the
    /// others get rows in `by-hand.csv`.
    pub fn open(
        out: &Out,
        fingerprint: String,
        class: &mut Class,
        rubric: &Rubric,
    ) -> Result<Store> {
        let path = &out.path;
        let lock = take_folder(path)?;
        let (earlier, by_hand) = (results::read(path), ByHand::read(path)?);
        let ledger = Ledger::read(path, &earlier)?;

        let here = Vec::from_iter(class.students_and_groups());
        let placements = placing::place(&ledger.people, &here);
        let subject = Subject {
            title: Subject::title(&rubric.title),
            tasks: if rubric.tasks.is_empty() { class.usual.clone() } else { rubric.tasks.clone() },
            in_download: class.system.zip(class.assignment.clone()),
        };
        let rows = reviews::rows(&by_hand.files, rubric, &mut Vec::new());
        let has_marks = rows.iter().any(|row| !row.review.is_blank());
        if !out.is_same_class
            && let Some(why) = belonging::stranger(&ledger, &subject, &here, &placements, has_marks)
        {
            bail!(
                "{} seems to be for another assignment or class: {why}. Give `--out` a new folder \
                 or, if this one is right, add `--same-class`",
                path.display()
            );
        }
        let roll = Roll::call(ledger.people, placements, &here);
        class.set_keys(&roll.keys());

        let mut store = Store {
            path: path.clone(),
            cache: Cache::new(path.join(FINDINGS), fingerprint),
            subject,
            roll,
            by_hand,
            reviews: HashMap::new(),
            notices: Vec::new(),
            earlier: earlier.into_iter().map(|line| (line.key, line.score)).collect(),
            _lock: lock,
        };
        store.take_in_sheet(class, rubric)?;
        Ok(store)
    }

    fn take_in_sheet(&mut self, class: &Class, rubric: &Rubric) -> Result<()> {
        let (here, mut notices) = (Vec::from_iter(class.students_and_groups()), Vec::new());
        let keys = reviews::by_spelling(&self.roll.meanings);
        reviews::check_quotes(&self.by_hand.files, &keys)?;
        let rows = reviews::rows(&self.by_hand.files, rubric, &mut notices);
        let placed = reviews::assign(&rows, &keys, &self.roll.present, &mut notices);
        let outdated = self.roll.marked_on_older_work(&placed.reviews).into_iter();
        notices.extend(outdated.map(|n| Notice::NewWorkSinceMarked { name: here[n].name.clone() }));

        // The ledger is written first, so that it knows every key that the sheet is given.
        let people = [&self.roll.present[..], &self.roll.absent].concat();
        Ledger::new(self.subject.clone(), people).write(&self.path)?;
        let newcomers = here.iter().zip(&placed.needs_row).filter(|(_, needs_row)| **needs_row);
        notices
            .extend(self.by_hand.extend(&Vec::from_iter(newcomers.map(|(one, _)| *one)), rubric)?);

        let reviewed = || here.iter().zip(&placed.reviews);
        let groups = reviewed().filter(|(one, _)| one.identity.is_group);
        let groups =
            HashMap::<&String, &Review>::from_iter(groups.map(|(one, review)| (&one.name, review)));
        let with_groups = |(student, review): (&&Student, &Review)| {
            let shared = student.group.as_ref().and_then(|name| groups.get(name).copied());
            (student.key.clone(), review.clone().over(shared.cloned().unwrap_or_default()))
        };
        (self.reviews, self.notices) = (reviewed().map(with_groups).collect(), notices);
        Ok(())
    }

    /// Has a person saved their sheet since it was read?
    pub fn sheet_has_changed(&self) -> bool {
        self.by_hand.has_changed()
    }

    pub fn read_sheet_again(&mut self, class: &Class, rubric: &Rubric) -> Result<()> {
        self.by_hand = ByHand::read(&self.path)?;
        self.take_in_sheet(class, rubric)
    }

    pub fn review(&self, student: &Student) -> Option<&Review> {
        self.reviews.get(&student.key)
    }

    pub fn write_pages(&self, marks: &Marks, works: &[Work]) -> Result<()> {
        reports::write_pages(&self.path, marks, works)
    }

    /// Writes all that speaks of the whole class, and adds to `notices` what it finds on the way.
    pub fn write_reports(
        &self,
        class: &Class,
        all_marks: &[Marks],
        provenance: &Provenance,
        notices: &mut Vec<Notice>,
    ) -> Result<()> {
        let changes = words::changes(&self.earlier, all_marks);
        reports::write_class(&self.path, class, all_marks, provenance, &changes, notices)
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
}

/// Makes the folder, locks it, and clears away what a run that was killed left half written.
fn take_folder(path: &Path) -> Result<File> {
    let unwritable = || format!("cannot write to {}", path.display());
    fs::create_dir_all(path.join(FINDINGS)).with_context(unwritable)?;
    let lock = File::create(path.join(FINDINGS).join("lock")).with_context(unwritable)?;
    // A run that was killed as it started a program leaves the lock with that for a moment.
    let deadline = Instant::now() + Duration::from_secs(3);
    while let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
        ensure!(Instant::now() < deadline, "another run is writing to {}", path.display());
        std::thread::sleep(Duration::from_millis(20));
    }
    let folders = ["", FINDINGS, "keys"].into_iter().chain(pages::FOLDERS);
    for entry in folders.flat_map(|name| fs::read_dir(path.join(name))).flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(files::DRAFT) {
            fs::remove_file(entry.path()).with_context(unwritable)?;
        }
    }
    Ok(lock)
}
