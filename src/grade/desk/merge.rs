//! `outflank review --merge`: adds what was marked in other copies of the folder.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::graded::Graded;
use super::publisher::Publisher;
use crate::grade::report::words::{self, decisions};
use crate::grade::store::{locks, merging, results};

pub struct Merged {
    /// How many actions were new.
    pub added: usize,
    /// A sentence for each mark that moved, and for all that a person must look at.
    pub changes: Vec<String>,
    pub warnings: Vec<String>,
}

pub fn merge(folder: &Path, copies: &[PathBuf]) -> Result<Merged> {
    let mut graded = Graded::open(folder)?;
    let lock = locks::journal(folder)?;
    graded.catch_up()?;

    // Every copy is read first, so that nothing is merged if one of them cannot be.
    let read = |copy: &PathBuf| merging::read_copy(copy, &graded.class);
    let copies = copies.iter().map(read).collect::<Result<Vec<_>>>()?;
    let added = merging::new_actions(&copies, &graded.store);
    if !added.is_empty() {
        graded.store.journal.append(&lock, &added)?;
    }
    drop(lock);
    graded.catch_up()?;

    let standing = graded.store.standing();
    let mut warnings =
        Vec::from_iter(copies.iter().flat_map(|copy| decisions::of_copy(copy, &standing)));
    for (review, marks) in graded.reviews.iter().zip(&graded.marks) {
        if !review.conflicts.is_empty() {
            let (name, why) = (&marks.student.name, decisions::conflicts(&review.conflicts));
            warnings.push(format!("{name} has no mark: {why}"));
        }
    }
    let changes = words::changes(&results::read(folder), &graded.marks);
    if !graded.is_reported() {
        Publisher::new(folder).publish()?;
    }
    Ok(Merged { added: added.len(), changes, warnings })
}
