//! Takes in what was marked in another copy of the folder. That copy is only read.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::by_hand::{ByHand, spelt};
use super::folder::Store;
use super::journal::{Action, Journal, Topic};
use super::ledger::Ledger;
use super::matching::{self, Match};
use super::{results, reviews, wrong_folder};
use crate::grade::intake::Class;
use crate::grade::rubric::Rubric;

pub struct OtherCopy {
    /// The actions that only it has, under this folder's keys.
    pub actions: Vec<Action>,
    /// The rows of its sheet that say something which this folder's sheet does not.
    pub rows_left: Vec<String>,
}

pub fn read_copy(
    folder: &Path,
    store: &Store,
    class: &Class,
    rubric: &Rubric,
) -> Result<OtherCopy> {
    let name = folder.display();
    let ledger = Ledger::read(folder, &results::read(folder))?;
    ensure!(!ledger.people.is_empty(), "{name} is not a folder of marks");
    let here = Vec::from_iter(class.students_and_groups());
    let matches = matching::match_known(&ledger.people, &here);
    if let Some(why) = wrong_folder::evidence(&ledger, &store.subject, &here, &matches, true) {
        bail!("{name} seems to be for another assignment or class: {why}");
    }

    // Each copy gives out keys by itself, so one key may mean two students.
    let mut our_keys: HashMap<&String, &String> = HashMap::new();
    for (known, found) in ledger.people.iter().zip(&matches) {
        let is_gone_here_too = || {
            store
                .attendance
                .absent
                .iter()
                .any(|one| (&one.keys[0], &one.name) == (&known.keys[0], &known.name))
        };
        let ours = match found {
            Match::One(n) => &here[*n].key,
            _ if is_gone_here_too() => &known.keys[0],
            _ => continue,
        };
        our_keys.extend(known.keys.iter().map(|key| (key, ours)));
    }

    let mut actions = Journal::read(folder)?.actions;
    actions.retain(|action| !store.journal.has(action));
    let changes = actions.iter_mut().flat_map(|action| &mut action.changes);
    for change in changes.filter(|change| !matches!(change.topic, Topic::Comment { .. })) {
        let Some(&ours) = our_keys.get(&change.owner) else {
            let known = ledger.people.iter().find(|known| known.keys.contains(&change.owner));
            bail!(
                "{name} has marks for {}, whom this folder does not know for certain. Grade the \
                 same download in both, and merge again",
                known.map_or(&change.owner, |known| &known.name)
            );
        };
        change.owner.clone_from(ours);
    }

    let rows = |sheet: &ByHand| reviews::rows(&sheet.files, rubric, &mut Vec::new());
    let our_rows = HashMap::<_, _>::from_iter(
        rows(&store.by_hand).into_iter().map(|row| (row.key, row.review)),
    );
    let as_spelt = HashMap::<_, _>::from_iter(
        our_keys.iter().map(|(theirs, ours)| (spelt(theirs), spelt(ours))),
    );
    let left = rows(&ByHand::read(folder)?).into_iter().filter(|row| {
        let ours = our_rows.get(as_spelt.get(&row.key).unwrap_or(&row.key));
        !row.review.is_blank() && ours != Some(&row.review)
    });
    Ok(OtherCopy { actions, rows_left: left.map(|row| row.place).collect() })
}
