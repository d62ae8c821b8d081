//! Keeps the pages and tables of the folder up to date with what people have marked.
//!
//! It has a copy of the class to itself, so the marker never waits for it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::graded::{Graded, News};
use crate::grade::report::folder::{write_class, write_pages};
use crate::grade::store::locks;

pub struct Publisher {
    folder: PathBuf,
    /// The class as the reports have it. `None` if they may be behind in any way.
    written: Option<Graded>,
}

impl Publisher {
    pub fn new(folder: &Path) -> Publisher {
        Publisher { folder: folder.to_owned(), written: None }
    }

    /// If the class is being graded, it waits for that to end.
    pub fn publish(&mut self) -> Result<()> {
        let _lock = locks::reports(&self.folder)?;
        let (news, graded) = match self.written.take() {
            Some(mut graded) => (graded.catch_up()?, graded),
            None => (News::Regraded, Graded::open(&self.folder)?),
        };
        let changed = match news {
            News::Nothing => Vec::new(),
            News::Marked(changed) => changed,
            News::Regraded => Vec::from_iter(0..graded.marks.len()),
        };
        for n in changed {
            write_pages(&self.folder, &graded.marks[n])?;
        }
        let Graded { class, store, marks, .. } = &graded;
        write_class(class, store, marks, &mut class.notices.clone())?;
        self.written = Some(graded);
        Ok(())
    }
}
