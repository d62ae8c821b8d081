//! The folder as one run of `grade`, or one desk, sees it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::attendance::Attendance;
use super::by_hand::ByHand;
use super::cache::Cache;
use super::journal::{self, Current, Journal};
use super::ledger::{Ledger, Subject};
use super::{locks, matching, results, reviews, wrong_folder};
use crate::files;
use crate::grade::intake::{Class, Student};
use crate::grade::notice::Notice;
use crate::grade::rubric::Rubric;
use crate::grade::score::Review;

/// The `--out` folder, as the teacher gave it.
pub struct Out {
    pub path: PathBuf,
    /// Whether they say that it is for this assignment and class, whatever it looks like.
    pub is_same_class: bool,
}

pub struct Store {
    pub path: PathBuf,
    pub cache: Cache,
    pub journal: Journal,
    pub attendance: Attendance,
    /// The scores that the reports gave before, by each student's key.
    pub earlier: HashMap<String, Option<f64>>,
    pub(super) subject: Subject,
    pub(super) by_hand: ByHand,
    /// What the sheet has for each student and group, and what in it is not used.
    from_sheet: Vec<Review>,
    sheet_notices: Vec<Notice>,
    /// By each student's key, from the sheet and the desk. A member's has their group's in it.
    reviews: HashMap<String, Review>,
    desk_notices: Vec<Notice>,
    /// Only a run of `grade` has them, and only it adds to the ledger and the sheet.
    locks: Option<[File; 2]>,
}

impl Store {
    /// Takes the folder for a run of `grade`. Students whom it has met get their old keys back,
    /// and the others get rows in `by-hand.csv`.
    pub fn open(
        out: &Out,
        fingerprint: String,
        class: &mut Class,
        rubric: &Rubric,
    ) -> Result<Store> {
        let locks = [locks::grading(&out.path)?, locks::reports(&out.path)?];
        remove_drafts(&out.path)?;
        Store::new(out, fingerprint, class, rubric, Some(locks))
    }

    /// Reads the folder, for the class that was last graded in it, and changes nothing.
    pub fn look(
        path: &Path,
        fingerprint: String,
        class: &mut Class,
        rubric: &Rubric,
    ) -> Result<Store> {
        let out = Out { path: path.to_owned(), is_same_class: true };
        Store::new(&out, fingerprint, class, rubric, None)
    }

    fn new(
        out: &Out,
        fingerprint: String,
        class: &mut Class,
        rubric: &Rubric,
        locks: Option<[File; 2]>,
    ) -> Result<Store> {
        let path = &out.path;
        let (earlier, by_hand) = (results::read(path), ByHand::read(path)?);
        let (ledger, journal) = (Ledger::read(path, &earlier)?, Journal::read(path)?);

        let here = Vec::from_iter(class.students_and_groups());
        let matches = matching::match_known(&ledger.people, &here);
        let subject = Subject {
            title: Subject::title(&rubric.title),
            tasks: if rubric.tasks.is_empty() { class.usual.clone() } else { rubric.tasks.clone() },
            in_download: class.system.zip(class.assignment.clone()),
        };
        let rows = reviews::rows(&by_hand.files, rubric, &mut Vec::new());
        let has_marks =
            !journal.actions.is_empty() || rows.iter().any(|row| !row.review.is_blank());
        if !out.is_same_class
            && let Some(why) = wrong_folder::evidence(&ledger, &subject, &here, &matches, has_marks)
        {
            bail!(
                "{} seems to be for another assignment or class: {why}. Give `--out` a new folder \
                 or, if this one is right, add `--same-class`",
                path.display()
            );
        }
        let attendance = Attendance::new(ledger.people, matches, &here);
        class.set_keys(&attendance.keys());

        let mut store = Store {
            path: path.clone(),
            cache: Cache::new(path, fingerprint),
            journal,
            attendance,
            earlier: earlier.into_iter().map(|line| (line.key, line.score)).collect(),
            subject,
            by_hand,
            from_sheet: Vec::new(),
            sheet_notices: Vec::new(),
            reviews: HashMap::new(),
            desk_notices: Vec::new(),
            locks,
        };
        store.take_in_sheet(class, rubric)?;
        store.take_in_journal(class, rubric);
        Ok(store)
    }

    fn take_in_sheet(&mut self, class: &Class, rubric: &Rubric) -> Result<()> {
        let (here, mut notices) = (Vec::from_iter(class.students_and_groups()), Vec::new());
        let keys = reviews::by_spelling(&self.attendance.meanings);
        reviews::check_quotes(&self.by_hand.files, &keys)?;
        let rows = reviews::rows(&self.by_hand.files, rubric, &mut notices);
        let placed = reviews::assign(&rows, &keys, &self.attendance.present, &mut notices);
        let outdated = self.attendance.marked_on_older_work(&placed.reviews).into_iter();
        notices.extend(outdated.map(|n| Notice::NewWorkSinceMarked { name: here[n].name.clone() }));

        if self.locks.is_some() {
            // The ledger is written first, so that it knows every key that the sheet is given.
            let people = [&self.attendance.present[..], &self.attendance.absent].concat();
            Ledger::new(self.subject.clone(), people).write(&self.path)?;
            let newcomers = here.iter().zip(&placed.needs_row).filter(|(_, needs_row)| **needs_row);
            let newcomers = Vec::from_iter(newcomers.map(|(one, _)| *one));
            notices.extend(self.by_hand.extend(&newcomers, rubric)?);
        }
        (self.from_sheet, self.sheet_notices) = (placed.reviews, notices);
        Ok(())
    }

    fn take_in_journal(&mut self, class: &Class, rubric: &Rubric) {
        let mut notices = Vec::new();
        let all = journal::reviews(
            &self.current(),
            &self.attendance,
            &self.from_sheet,
            rubric,
            &mut notices,
        );
        let groups =
            class.groups.iter().map(|group| &group.name).zip(&all[class.submissions.len()..]);
        let groups = HashMap::<&String, &Review>::from_iter(groups);
        let with_group = |(student, review): (&Student, &Review)| {
            let shared = student.group.as_ref().and_then(|name| groups.get(name).copied());
            (student.key.clone(), review.clone().over(shared.cloned().unwrap_or_default()))
        };
        self.reviews = class.students_and_groups().zip(&all).map(with_group).collect();
        self.desk_notices = notices;
    }

    /// Has a person saved their sheet since it was read?
    pub fn sheet_has_changed(&self) -> bool {
        self.by_hand.has_changed()
    }

    /// Takes in what has been saved since, in the sheet or at a desk. Says whether there was any.
    pub fn catch_up(&mut self, class: &Class, rubric: &Rubric) -> Result<bool> {
        let is_sheet_new = self.sheet_has_changed();
        if is_sheet_new {
            let before = std::mem::replace(&mut self.by_hand, ByHand::read(&self.path)?);
            // A sheet that cannot be taken in must still count as changed next time.
            self.take_in_sheet(class, rubric).inspect_err(|_| self.by_hand = before)?;
            self.take_in_journal(class, rubric);
        }
        let is_journal_new = self.journal.catch_up()?;
        if is_journal_new {
            self.take_in_journal(class, rubric);
        }
        Ok(is_sheet_new || is_journal_new)
    }

    /// What the desk's journal says now.
    pub fn current(&self) -> Current<'_> {
        Current::of(&self.journal.actions, &self.attendance)
    }

    pub fn review(&self, student: &Student) -> Option<&Review> {
        self.reviews.get(&student.key)
    }

    /// What a person has said that is not used.
    pub fn notices(&self) -> Vec<Notice> {
        [&self.sheet_notices[..], &self.desk_notices].concat()
    }
}

/// Clears away what a run that was killed left half written, here and one folder down.
fn remove_drafts(folder: &Path) -> Result<()> {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let inner = entries(folder).filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    for entry in entries(folder).chain(inner.flat_map(|inner| entries(&inner.path()))) {
        if entry.file_name().to_string_lossy().starts_with(files::DRAFT) {
            files::remove_if_there(&entry.path())?;
        }
    }
    Ok(())
}
