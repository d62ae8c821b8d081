//! What intake hands on: the files to examine for one task.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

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

/// What a student handed in for one task. Findings are stored under a digest of it, so a new field
/// must be left out of that while it is empty.
#[derive(Clone, Debug, Serialize)]
pub struct Work {
    pub task: Task,
    pub main: SourceFile,
    /// The files that it loads.
    pub others: Vec<SourceFile>,
    /// The names of those that it loads and is not given, since they may be another student's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refused: Vec<String>,
    /// The edition of Rust that its `Cargo.toml` names, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edition: Option<String>,
}

impl Work {
    pub fn alone(task: Task, main: SourceFile) -> Work {
        Work { task, main, others: Vec::new(), refused: Vec::new(), edition: None }
    }

    /// The main file, then the others.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        [&self.main].into_iter().chain(&self.others)
    }
}

/// A digest of a PDF's length and its first megabyte, which is quick however large it is.
pub fn pdf_version(path: &Path) -> io::Result<String> {
    let file = File::open(path)?;
    let mut bytes = file.metadata()?.len().min(MAX_PDF).to_le_bytes().to_vec();
    file.take(MAX_SOURCE).read_to_end(&mut bytes)?;
    Ok(digest(bytes))
}
