//! `outflank review --merge`: adds what was marked in other copies of the folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::graded::Graded;
use super::publisher::Publisher;
use crate::grade::notice::Notice;
use crate::grade::report::words::{decisions, some_of};
use crate::grade::store::locks;
use crate::grade::store::merging::{OtherCopy, read_copy};

/// Gives the number of actions that were new, and all that a person must look at.
pub fn merge(folder: &Path, copies: &[PathBuf]) -> Result<(usize, Vec<String>)> {
    let mut graded = Graded::open(folder)?;
    let lock = locks::journal(folder)?;
    graded.catch_up()?;
    let known = graded.store.journal.actions.iter().chain(&graded.store.typed.actions);
    let mut ids = HashSet::<String>::from_iter(known.map(|action| action.id.clone()));
    let version_at = |place| graded.variant(place).map_or("", |one| one.shown.version("")).into();

    // Every copy is read first, so that nothing is merged if one of them cannot be.
    let (mut added, mut warnings) = (Vec::new(), Vec::new());
    for copy in copies {
        let OtherCopy { actions, with_other_work, troubles, notices } =
            read_copy(copy, &graded.class, version_at)?;
        added.extend(actions.into_iter().filter(|action| ids.insert(action.id.clone())));
        let name = copy.display();
        if !with_other_work.is_empty() {
            warnings.push(format!(
                "{name} was graded from another download. Its marks for work that this folder lacks \
                 are kept, but do not count. The work differs for: {}",
                some_of(with_other_work.into_iter())
            ));
        }
        let doubts = notices.iter().filter(|notice| notice.is_doubt()).map(Notice::to_string);
        let reasons = troubles.iter().map(ToString::to_string).chain(doubts);
        warnings
            .extend(reasons.map(|why| format!("some of the sheet in {name} is not merged: {why}")));
    }
    if !added.is_empty() {
        graded.store.journal.append(&lock, &added)?;
    }
    drop(lock);
    graded.catch_up()?;
    for (review, marks) in graded.reviews.iter().zip(&graded.marks) {
        if !review.conflicts.is_empty() {
            let (name, why) = (&marks.student.name, decisions::conflicts(&review.conflicts));
            warnings.push(format!("{name} has no mark: {why}"));
        }
    }
    if !graded.is_reported() {
        Publisher::new(folder).publish()?;
    }
    Ok((added.len(), warnings))
}
