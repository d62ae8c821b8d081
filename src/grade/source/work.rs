//! The files to examine for one task.

use serde::{Deserialize, Serialize};

use super::language::{Language, stem_and_extension};
use crate::grade::assignment::Task;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SourceFile {
    /// Its path from the main file's folder.
    pub name: String,
    pub text: String,
}

impl SourceFile {
    pub fn language(&self) -> Language {
        Language::of(&self.name, &self.text)
    }
}

/// What a student handed in for one task. Findings are stored under a digest of it, so a new field
/// must be left out of that while it is empty.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Work {
    pub task: Task,
    pub main: SourceFile,
    /// The files that it loads.
    pub others: Vec<SourceFile>,
    /// The names of those that it loads and is not given, since they may be another student's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refused: Vec<String>,
    /// The edition of Rust that its `Cargo.toml` names, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edition: Option<String>,
}

impl Work {
    pub fn alone(task: Task, main: SourceFile) -> Work {
        Work { task, main, others: Vec::new(), refused: Vec::new(), edition: None }
    }

    /// The name and the text of each file, with another name and text for the main one.
    pub fn with_main<'a>(
        &'a self,
        name: &'a str,
        text: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        [(name, text)].into_iter().chain(self.others.iter().map(|file| (&*file.name, &*file.text)))
    }

    /// The main file, then the others.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        [&self.main].into_iter().chain(&self.others)
    }
}

impl Task {
    /// The task whose file the handout gives this name, or one with this word in it.
    pub fn by_name(name: &str) -> Option<Task> {
        let (stem, extension) = stem_and_extension(name)?;
        let has =
            |task: &Task| stem.split(|c: char| !c.is_alphabetic()).any(|word| word == task.name());
        match extension.as_str() {
            "pl" if stem.trim_end_matches(|c: char| !c.is_alphabetic()) == "reversi" => {
                Some(Task::Reversi)
            }
            "pl" => Some(Task::Correct).filter(has),
            "c" | "cpp" | "cc" | "cxx" => {
                [Task::Global, Task::Local, Task::My].into_iter().find(has)
            }
            _ => None,
        }
    }
}
