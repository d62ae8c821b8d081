//! A student, and the files that they handed in.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::Serialize;

use super::status::FileStatus;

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
    pub on_command_line: bool,
}

/// Numbers those who have an earlier student's key.
pub fn make_keys_unique(class: &mut [Submission]) {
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
    pub content: Result<PathBuf, FileStatus>,
    /// Whether a later upload takes its place.
    pub replaced: bool,
}

impl Entry {
    pub fn new(path: String, name: String, content: Result<PathBuf, FileStatus>) -> Entry {
        Entry { path, name, content, replaced: false }
    }

    /// Is it the file that a marker means by this name?
    pub fn answers_to(&self, name: &str) -> bool {
        !name.is_empty() && (self.name == name || self.path.ends_with(&format!("/{name}")))
    }
}

impl System {
    /// The prefix keeps a spreadsheet from taking the id for a number.
    pub fn key(self, id: &str) -> String {
        format!("{}:{id}", format!("{self:?}").to_lowercase())
    }
}
