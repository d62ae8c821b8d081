//! What people have said in the folder, as one run of `grade` or one desk sees it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::by_hand::ByHand;
use super::journal::Journal;
use super::ledger::{Ledger, Subject};
use super::results::{self, Earlier};
use super::{locks, resolved, sheet_history, wrong_folder};
use crate::files;
use crate::grade::attendance::{Attendance, Maxima, match_known};
use crate::grade::intake::{Class, Student};
use crate::grade::notice::Notice;
use crate::grade::review::rows::{self, Typed};
use crate::grade::review::{self, Standing, older};
use crate::grade::rubric::Rubric;

/// The `--out` folder, as the teacher gave it.
pub struct Out {
    pub path: PathBuf,
    /// Whether they say that it is for this assignment and class, whatever it looks like.
    pub is_same_class: bool,
}

pub struct Store {
    pub path: PathBuf,
    pub attendance: Attendance,
    pub journal: Journal,
    /// What the sheet says.
    pub typed: Typed,
    by_hand: ByHand,
    /// Only a run of `grade` has this, and only it adds to the ledger and the sheet.
    run: Option<Run>,
}

struct Run {
    _locks: [File; 2],
    subject: Subject,
    here: Vec<Student>,
    /// What the last results were out of, by each student's key.
    last_maxima: HashMap<String, Maxima>,
}

impl Store {
    /// Takes the folder for a run of `grade`, and gives its last results too. Students whom it has
    /// met get their old keys back, and the others get rows in `by-hand.csv`.
    pub fn open(out: &Out, class: &mut Class, rubric: &Rubric) -> Result<(Store, Vec<Earlier>)> {
        let path = &out.path;
        let _locks = [locks::grading(path)?, locks::reports(path)?];
        remove_drafts(path)?;
        let (earlier, by_hand) = (results::read(path), ByHand::read(path)?);
        let (ledger, journal) = (Ledger::read(path, &earlier)?, Journal::read(path)?);

        let here = Vec::from_iter(class.students_and_groups());
        let matches = match_known(&ledger.people, &here);
        let subject = Subject::of(class, rubric);
        let rows = rows::read(&by_hand.sheets(), rubric, &mut Vec::new());
        let has_marks = !journal.actions.is_empty() || rows.iter().any(|row| !row.is_blank());
        if !out.is_same_class
            && let Some(why) = wrong_folder::evidence(&ledger, &subject, &here, &matches, has_marks)
        {
            bail!(
                "{} seems to be for another assignment or class: {why}. Give `--out` a new folder \
                 or, if this one is right, add `--same-class`",
                path.display()
            );
        }
        let mut attendance = Attendance::new(ledger.people, matches, &here);
        class.set_keys(&attendance.keys());
        let last_maxima = results::maxima_by_key(&earlier);
        if journal.actions.iter().any(older::is_older) {
            attendance.keep_older_maxima(&last_maxima);
        }
        let here = class.students_and_groups().cloned().collect();
        let run = Some(Run { _locks, subject, here, last_maxima });
        let store = Store {
            path: path.clone(),
            attendance,
            journal,
            typed: Typed::default(),
            by_hand,
            run,
        };
        Ok((store.taken_in(rubric)?, earlier))
    }

    /// Reads the folder, for the class that was last graded in it, and changes nothing.
    pub fn look(path: &Path, attendance: Attendance, rubric: &Rubric) -> Result<Store> {
        let (journal, by_hand, typed) =
            (Journal::read(path)?, ByHand::read(path)?, Typed::default());
        Store { path: path.to_owned(), attendance, journal, typed, by_hand, run: None }
            .taken_in(rubric)
    }

    fn taken_in(mut self, rubric: &Rubric) -> Result<Store> {
        older::upgrade(&mut self.journal.actions, &self.attendance, rubric);
        self.take_in_sheet(rubric)?;
        Ok(self)
    }

    fn take_in_sheet(&mut self, rubric: &Rubric) -> Result<()> {
        let Store { path, attendance, by_hand, typed, run, .. } = self;
        let history = sheet_history::read(path)?;
        let Some(Run { subject, here, last_maxima, .. }) = run else {
            *typed = rows::typed(&by_hand.sheets(), attendance, &HashMap::new(), &history, rubric)?;
            return Ok(());
        };
        *typed = rows::typed(&by_hand.sheets(), attendance, last_maxima, &history, rubric)?;
        for (&n, marked) in &typed.marked {
            attendance.present[n].marked = Some(marked.clone());
        }
        // The ledger is written first, so that it knows every key that the sheet is given.
        let people = [&attendance.present[..], &attendance.absent].concat();
        Ledger::new(subject.clone(), people).write(path)?;
        let newcomers = Vec::from_iter(typed.rowless.iter().map(|&n| &here[n]));
        typed.notices.extend(by_hand.extend(&newcomers, rubric)?);
        Ok(())
    }

    /// Has a person saved their sheet since it was read?
    pub fn sheet_has_changed(&self) -> bool {
        self.by_hand.has_changed()
    }

    /// Takes in what has been saved since, in the sheet or at a desk. Says whether there was any.
    pub fn catch_up(&mut self, rubric: &Rubric) -> Result<bool> {
        let is_sheet_new = self.sheet_has_changed();
        if is_sheet_new {
            let before = std::mem::replace(&mut self.by_hand, ByHand::read(&self.path)?);
            // A sheet that cannot be taken in must still count as changed next time.
            self.take_in_sheet(rubric).inspect_err(|_| self.by_hand = before)?;
        }
        let is_journal_new = self.journal.catch_up()?;
        older::upgrade(&mut self.journal.actions, &self.attendance, rubric);
        Ok(is_sheet_new || is_journal_new)
    }

    pub fn standing(&self) -> Standing<'_> {
        Standing::of(self.journal.actions.iter(), &self.typed, &self.attendance)
    }

    pub fn notices(&self, rubric: &Rubric) -> Vec<Notice> {
        review::notices(&self.standing(), &self.typed, rubric)
    }

    pub fn sheet_digest(&self) -> String {
        self.by_hand.digest()
    }

    /// Notes that the reports now have all that people have said.
    pub fn set_reported(&self) -> Result<()> {
        sheet_history::write(&self.path, &[&self.typed.actions[..], &self.typed.unread].concat())?;
        resolved::set_reported(&self.path, &self.digest())
    }

    /// Changes with anything that a person says.
    pub fn digest(&self) -> String {
        self.sheet_digest() + &files::digest(self.journal.bytes())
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
