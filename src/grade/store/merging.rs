//! Reads what was marked in another copy of the folder, in its journal and in its sheet.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::by_hand::ByHand;
use super::journal::Journal;
use super::ledger::Ledger;
use super::resolved::Resolved;
use super::{results, wrong_folder};
use crate::grade::attendance::{Attendance, Match, match_known};
use crate::grade::notice::Notice;
use crate::grade::review::rows::{self, OTHER_WORK};
use crate::grade::review::{Action, Topic, Trouble, older};

pub struct OtherCopy {
    /// Under this folder's keys.
    pub actions: Vec<Action>,
    /// Those whose work is not the same in both folders, or is in only one.
    pub with_other_work: BTreeSet<String>,
    /// Both say why some of its sheet cannot be used.
    pub troubles: Vec<Trouble>,
    pub notices: Vec<Notice>,
}

/// `version_at` gives the version of this folder's work for the student or group at a place.
pub fn read_copy(
    folder: &Path,
    class: &Resolved,
    version_at: impl Fn(usize) -> String,
) -> Result<OtherCopy> {
    let (name, rubric, ours) = (folder.display(), &class.provenance.rubric, &class.attendance);
    let earlier = results::read(folder);
    let ledger = Ledger::read(folder, &earlier)?;
    ensure!(!ledger.people.is_empty(), "{name} is not a folder of marks");
    let here = Vec::from_iter(class.students.iter().map(|one| &one.student).chain(&class.groups));
    let matches = match_known(&ledger.people, &here);
    if let Some(why) = wrong_folder::evidence(&ledger, &class.subject, &here, &matches, false) {
        bail!("{name} seems to be for another assignment or class: {why}");
    }
    let mut theirs = Attendance::of_everyone(ledger.people);
    let our_place = |their_place: usize| match matches[their_place] {
        Match::One(n) => Some(n),
        _ => None,
    };
    let maxima = results::maxima_by_key(&earlier);
    theirs.keep_older_maxima(&maxima);
    let has_same_work = |place: usize| {
        let our_code = our_place(place).map(|n| ours.code(n)).unwrap_or_default();
        theirs.present[place].is_work_unknown || our_code == theirs.code(place)
    };

    let mut actions = Journal::read(folder)?.actions;
    older::upgrade(&mut actions, &theirs, rubric);
    let sheet = rows::typed(&ByHand::read(folder)?.sheets(), &theirs, &maxima, rubric)?;
    for mut cell in sheet.actions {
        let Some(place) = theirs.place(&cell.changes[0].owner) else { continue };
        if matches!(sheet.troubles.get(&place), Some(Trouble::Shifted { .. })) {
            continue;
        }
        // In the journal, a cell has to say for itself what work it was typed for.
        let same =
            our_place(place).filter(|_| cell.changes[0].work.is_empty() && has_same_work(place));
        cell.changes[0].work = same.map_or(OTHER_WORK.to_owned(), &version_at);
        cell.by = folder.join(&cell.by).display().to_string();
        actions.push(cell);
    }

    // Each copy gives out keys by itself, so one key may mean two students.
    let changes = actions.iter_mut().flat_map(|action| &mut action.changes);
    for change in changes.filter(|change| !matches!(change.topic, Topic::Comment { .. })) {
        let place = theirs.place(&change.owner);
        match place.and_then(our_place) {
            Some(n) => change.owner.clone_from(&here[n].key),
            // The marks wait under their key, in case the student comes with a later download.
            None => ensure!(
                ours.place(&change.owner).is_none(),
                "{name} has marks for {}, whom this folder does not know for certain. Grade the \
                 same download in both, and merge again",
                place.map_or(&change.owner, |place| &theirs.present[place].name)
            ),
        }
    }
    rename_cells(&mut actions);

    let last_run = (0..theirs.present.len()).filter(|&place| theirs.present[place].present);
    let met = HashSet::<usize>::from_iter(last_run.clone().filter_map(our_place));
    let unmet = (0..here.len()).filter(|n| !met.contains(n) && !ours.code(*n).is_empty());
    let differing = last_run.filter(|&place| !has_same_work(place));
    let names =
        differing.map(|place| &theirs.present[place].name).chain(unmet.map(|n| &here[n].name));
    let mut troubles = Vec::from_iter(sheet.troubles.into_values());
    troubles.dedup();
    Ok(OtherCopy {
        actions,
        with_other_work: names.cloned().collect(),
        troubles,
        notices: sheet.notices,
    })
}

/// A cell's id is made from its owner's key, which may just have changed.
fn rename_cells(actions: &mut [Action]) {
    let mut renamed = HashMap::new();
    for cell in actions.iter_mut().filter(|action| action.is_cell) {
        let Some(id) = cell.changes.first().map(rows::cell_id) else { continue };
        renamed.insert(std::mem::replace(&mut cell.id, id.clone()), id);
    }
    let changes = actions.iter_mut().flat_map(|action| &mut action.changes);
    for (id, _) in changes.flat_map(|change| &mut change.replaces) {
        *id = renamed.get(id).unwrap_or(id).clone();
    }
}
