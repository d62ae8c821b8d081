//! `outflank review --merge`: adds what was marked in other copies of the folder.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::graded::Graded;
use super::publisher::Publisher;
use super::queue;
use crate::grade::store::{locks, merging};

#[derive(Default)]
pub struct Merged {
    /// How many actions were new.
    pub added: usize,
    /// The rows of the copies' own sheets that differ from this folder's. They are not taken in.
    pub rows_left: Vec<String>,
    /// The students who have no mark until a person chooses between two markers.
    pub in_conflict: Vec<String>,
}

pub fn merge(folder: &Path, copies: &[PathBuf]) -> Result<Merged> {
    let (mut graded, mut merged) = (Graded::open(folder)?, Merged::default());
    for copy in copies {
        let lock = locks::journal(folder)?;
        graded.catch_up()?;
        let other = merging::read_copy(copy, &graded.store, &graded.class, graded.rubric())?;
        graded.store.journal.append(&lock, &other.actions)?;
        merged.added += other.actions.len();
        merged
            .rows_left
            .extend(other.rows_left.iter().map(|place| copy.join(place).display().to_string()));
    }
    graded.catch_up()?;
    let in_conflict = (0..graded.marks.len()).filter(|&n| queue::has_conflict(&graded, n));
    merged.in_conflict = in_conflict.map(|n| graded.marks[n].student.name.clone()).collect();
    Publisher::new(folder).publish()?;
    Ok(merged)
}
