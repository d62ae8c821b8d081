//! `outflank review --merge`: adds what was marked in other copies of the folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::graded::Graded;
use super::publisher::Publisher;
use super::queue;
use crate::grade::report::words::standing;
use crate::grade::store::{locks, merging};

#[derive(Default)]
pub struct Merged {
    /// How many actions were new.
    pub added: usize,
    /// The rows of the copies' own sheets that differ from this folder's. They are not taken in.
    pub rows_left: Vec<String>,
    /// The students who have no mark until a person chooses between two, each with the reason.
    pub in_conflict: Vec<String>,
}

pub fn merge(folder: &Path, copies: &[PathBuf]) -> Result<Merged> {
    let (mut graded, mut merged) = (Graded::open(folder)?, Merged::default());
    let lock = locks::journal(folder)?;
    graded.catch_up()?;
    // Every copy is read first, so that nothing is merged if one of them cannot be.
    let (mut actions, mut ids) = (Vec::new(), HashSet::new());
    for copy in copies {
        let other = merging::read_copy(copy, &graded.store, &graded.class, graded.rubric())?;
        actions.extend(other.actions.into_iter().filter(|action| ids.insert(action.id.clone())));
        let rows = other.rows_left.iter().map(|place| copy.join(place).display().to_string());
        merged.rows_left.extend(rows);
    }
    graded.store.journal.append(&lock, &actions)?;
    drop(lock);
    merged.added = actions.len();
    graded.catch_up()?;
    let in_conflict = (0..graded.marks.len()).filter(|&n| queue::has_conflict(&graded, n));
    merged.in_conflict = in_conflict
        .map(|n| &graded.marks[n])
        .map(|marks| format!("{}: {}", marks.student.name, standing(marks)))
        .collect();
    Publisher::new(folder).publish()?;
    Ok(merged)
}
