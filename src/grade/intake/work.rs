//! What intake hands on: the files to examine for one task.

use serde::Serialize;

use crate::grade::assignment::Task;

/// The most that a source file may hold. A long solution has 20 kB.
pub const MAX_SOURCE: u64 = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct SourceFile {
    /// Its path from the main file's folder.
    pub name: String,
    pub text: String,
}

/// What a student handed in for one task.
#[derive(Clone, Debug, Serialize)]
pub struct Work {
    pub task: Task,
    pub main: SourceFile,
    /// The files that it loads.
    pub others: Vec<SourceFile>,
}

impl Work {
    /// The main file, then the others.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        [&self.main].into_iter().chain(&self.others)
    }
}
