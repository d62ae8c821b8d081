//! The first stage: from a download and a roster to students, each with the files to grade.
//!
//! `listing` lists the files, `decide` says which system named them, `turn_ins` sorts them by who
//! handed them in, and `enrol` matches those with the roster. `choose` picks one student's files.

mod alternatives;
mod archive;
mod choose;
mod decide;
mod directory;
mod enrol;
mod group_column;
mod groups;
mod identity;
mod layout;
mod listing;
mod matching;
mod names;
mod neighbours;
mod owners;
pub mod recognise;
mod roster;
mod sifting;
mod sizes;
mod status;
mod submission;
mod systems;
mod text_box;
mod turn_ins;
mod unpack;

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use super::notice::Notice;
use crate::files;
pub use alternatives::alternatives;
pub use choose::{choose, choose_program};
pub use decide::Reading;
use decide::Root;
use directory::Directory;
pub use identity::{Identity, places};
use listing::TeachersFile;
pub use listing::{Download, Listing};
pub use names::{ArchiveKind, is_generic};
pub use roster::Roster;
pub use sifting::{Choice, WrittenReport, text_of};
pub use sizes::{MAX_PDF, MAX_SOURCE};
pub use status::{FileStatus, ListedFile, NoWork};
pub use submission::{Keys, Puzzle, Student, Submission};
pub use systems::{Form, MarkColumn, System, Timing, gradescope};
use turn_ins::{Origin, TurnIn};

pub struct Class {
    pub submissions: Vec<Submission>,
    /// The groups whose members share a mark.
    pub groups: Vec<Student>,
    pub course: Course,
    /// The system's name for the assignment.
    pub assignment: Option<String>,
    /// The assignments that most of the class answered.
    pub usual: Vec<Assignment>,
    /// The paths given and why they cannot be opened, if not one of them can.
    pub unopened: Option<Vec<ListedFile>>,
    pub notices: Vec<Notice>,
    /// Its files last for as long as this does.
    _listing: Listing,
}

/// What the reports need to know of the download, besides its students.
#[derive(Clone, Serialize, Deserialize)]
pub struct Course {
    pub roster: Option<Roster>,
    /// The system that named the download's entries.
    pub system: Option<System>,
    /// Hidden and system files, which are nobody's work.
    pub system_files: Vec<ListedFile>,
}

impl Class {
    /// Everyone whom a person may mark: the students, and then the groups.
    pub fn students_and_groups(&self) -> impl Iterator<Item = &Student> {
        self.submissions.iter().map(|one| &one.student).chain(&self.groups)
    }

    /// `keys` are in the order of [`Class::students_and_groups`].
    pub fn set_keys(&mut self, keys: &[String]) {
        let all = self.submissions.iter_mut().map(|one| &mut one.student).chain(&mut self.groups);
        all.zip(keys).for_each(|(student, key)| student.key.clone_from(key));
    }
}

pub fn read_class(listing: Listing) -> Result<Class> {
    let read_roster = |file: &TeachersFile| Roster::parse(&file.bytes).context(file.name.clone());
    let roster = listing.roster.as_ref().map(read_roster).transpose()?;
    let directory = roster.as_ref().map(Directory::of).unwrap_or_default();
    let read_timing = |file: &TeachersFile| {
        gradescope::timing_of_submission(&files::decode(&file.bytes)).context(file.name.clone())
    };
    let timing = listing.gradescope_metadata.as_ref().map(read_timing).transpose()?;
    let as_system_file = |path| ListedFile { path, status: FileStatus::SystemFile };
    let mut system_files = Vec::from_iter(listing.hidden.iter().cloned().map(as_system_file));
    let roots = listing.roots.clone();

    let is_account =
        |id: &str| !directory.by_account(id).is_empty() || !directory.by_whole(id).is_empty();
    let exported_by = roster.as_ref().and_then(|roster| roster.system);
    let mut decision = decide::decide(&roots, listing.reading, exported_by, &is_account);
    let system = decision.as_ref().map(|decision| decision.system);
    let mut assignment = None;
    if let Some(decide::Decision { system, labels }) = &mut decision {
        ensure!(
            !labels.is_empty(),
            "--system: nothing here is named as {system} names its downloads"
        );
        assignment = system.settle(labels, &is_account);
    }
    let is_enrolled = |name: &str| !directory.by_whole(names::stem(name)).is_empty();
    let one_each = listing.reading == Reading::OneEach;
    let mut turn_ins = turn_ins::gather(roots, decision, one_each, &is_enrolled);
    let indexes = turn_ins.extract_if(.., |one| system.is_some() && is_index(one));
    system_files.extend(indexes.map(|one| as_system_file(one.path)));

    for one in turn_ins.iter_mut().filter(|one| one.system == Some(System::Gradescope)) {
        let is_unmarked = listing.unmarked_on_gradescope.contains(&one.owner.id);
        one.entries.iter_mut().for_each(|entry| entry.upload.is_unmarked_online = is_unmarked);
    }

    let mut notices = Vec::new();
    let refused = listing.roots.iter().flat_map(|root| root.neighbours.refused.values());
    let paths = BTreeSet::from_iter(refused.map(|path| path.display().to_string()));
    if !paths.is_empty() {
        notices.push(Notice::NotLoaded { paths });
    }
    if turn_ins.len() > 1 && turn_ins.iter().any(|one| one.origin == Origin::InClass) {
        notices.push(Notice::ReadAs {
            system: system.map(|system| system.to_string()),
            count: turn_ins.len(),
        });
    }
    let unopened = turn_ins.iter().map(|one| unopened(one, &listing.roots)).collect();
    let enrol::Enrolment { mut submissions, mut groups } = match &roster {
        Some(roster) => enrol::with_roster(&turn_ins, roster, &directory, &mut notices),
        None => enrol::without_roster(&turn_ins, &mut notices),
    };
    let mut keys = Keys::default();
    for student in submissions.iter_mut().map(|one| &mut one.student).chain(&mut groups) {
        student.key = keys.take(&student.key);
        student.timing = timing.clone().unwrap_or(student.timing.clone());
    }
    let usual = choose::usual_assignments(&submissions);
    let course = Course { roster, system, system_files };
    Ok(Class {
        submissions,
        groups,
        course,
        assignment,
        usual,
        unopened,
        notices,
        _listing: listing,
    })
}

/// Is it the list of contents that a system adds to its download?
fn is_index(turn_in: &TurnIn) -> bool {
    let indexes = ["index.html", gradescope::EXPORTED_RESULTS];
    turn_in.system.is_none() && indexes.contains(&names::base(&turn_in.path))
}

/// The turn-in's path and what is wrong with it, if it is one of `roots` and cannot be opened.
fn unopened(turn_in: &TurnIn, roots: &[Root]) -> Option<ListedFile> {
    let [only] = &turn_in.entries[..] else { return None };
    let status = only.content.clone().err()?;
    roots
        .iter()
        .any(|root| root.path == only.path)
        .then(|| ListedFile { path: only.path.clone(), status })
}

#[cfg(test)]
mod fuzzing;
