//! What intake hands on: the files to examine for one task.

use serde::{Deserialize, Serialize};

use crate::files::digest;
use crate::grade::assignment::Task;

/// The most that a source file may hold. A long solution has 20 kB.
pub const MAX_SOURCE: u64 = 1 << 20;
/// The most of a PDF that is kept, to be shown at the marking desk.
pub const MAX_PDF: u64 = 64 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// A digest of the file with this name or, if the name is empty, of all the files.
pub fn version(works: &[Work], name: &str) -> String {
    let meant =
        works.iter().flat_map(Work::files).filter(|file| name.is_empty() || file.name == name);
    digest(Vec::from_iter(meant.map(|file| file.text.as_str())).join("\0"))
}
