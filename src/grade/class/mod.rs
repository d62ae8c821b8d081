//! From a download to each student's work: unpacking, telling students apart, choosing files.

pub mod by_hand;
mod choose;
mod layout;
pub mod roster;
pub mod sheet;
mod students;
mod systems;
mod unpack;

use std::collections::HashMap;
use std::path::PathBuf;

use serde::Serialize;

pub use choose::{Choice, choose, choose_program, tasks_set};
pub use students::submissions;
pub use unpack::{LITTER, Store};

/// A course-management system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Student {
    #[serde(rename = "student")]
    pub name: String,
    /// Tells this student from every other, the same way in every run.
    pub key: String,
    /// What the course's system matches on.
    pub id: Option<String>,
    pub system: Option<System>,
    pub late: bool,
    /// The name under which the system takes feedback back.
    #[serde(skip)]
    pub return_as: Option<String>,
    /// Their row of the roster.
    #[serde(skip)]
    pub enrolled: Option<usize>,
}

pub struct Submission {
    pub student: Student,
    pub path: String,
    pub entries: Vec<Entry>,
    /// Whether it is one file that was named on the command line.
    pub named: bool,
}

/// Numbers those who have an earlier student's key.
fn make_keys_unique(class: &mut [Submission]) {
    let mut taken = HashMap::<String, usize>::new();
    for Submission { student, .. } in class {
        while let Some(count) = taken.get_mut(&student.key) {
            *count += 1;
            student.key = format!("{}+{count}", student.key);
        }
        taken.insert(student.key.clone(), 1);
    }
}

/// One file of a submission.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it is in the download.
    pub path: String,
    /// Where it is in the submission, as the student named it.
    pub name: String,
    /// Where its bytes are, or why they are not to be used.
    pub content: Result<PathBuf, String>,
    /// Whether a later upload takes its place.
    pub replaced: bool,
}

impl Entry {
    fn new(path: String, name: String, content: Result<PathBuf, String>) -> Entry {
        Entry { path, name, content, replaced: false }
    }

    /// Is it the file that a marker means by this name?
    pub fn answers_to(&self, name: &str) -> bool {
        !name.is_empty() && (self.name == name || self.path.ends_with(&format!("/{name}")))
    }
}

/// What became of one file.
#[derive(Clone, Debug, Serialize)]
pub struct Fate {
    pub path: String,
    pub fate: String,
}

#[test]
fn fuzz_the_names_in_archives() {
    let names = "owl_LATE_1_2_hw1-1.sml\nA B_3_assignsubmission_file_/a.zip/reversi.pl\nHW_u_attempt_2026-04-14-16-00-00.txt\n\
        a/b/hw1.sml\na/c/hw1.sml\n../x.c\nd/\nwren_5_link.html";
    crate::mutants::fuzz(&[names.as_bytes(), b"one/hw1.sml\none/global.c"], |bytes| {
        let mut zip =
            zip::ZipWriter::new(tempfile::Builder::new().suffix(".zip").tempfile().unwrap());
        let options = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        String::from_utf8_lossy(bytes)
            .lines()
            .take(10)
            .for_each(|name| drop(zip.start_file(name, options)));
        let (file, mut store) = (zip.finish().unwrap(), Store::new(None).unwrap());
        let (class, _) = submissions(&[file.path().to_owned()], false, None, &mut store).unwrap();
        let keys = std::collections::HashSet::<&String>::from_iter(
            class.iter().map(|one| &one.student.key),
        );
        assert_eq!(keys.len(), class.len());
        class.iter().for_each(|one| drop(choose(one, &[], &tasks_set(&class), "")));
    });
}
