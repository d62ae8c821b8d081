//! Reads what was marked in another copy of the folder, in its journal and in its sheet.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::by_hand::ByHand;
use super::folder::Store;
use super::journal::Journal;
use super::ledger::Ledger;
use super::resolved::Resolved;
use super::{results, sheet_history, wrong_folder};
use crate::grade::attendance::{Attendance, Match, match_known};
use crate::grade::notice::Notice;
use crate::grade::review::rows::{self, Typed};
use crate::grade::review::{Action, Said, Standing, Topic, Trouble, agreed, older};

pub struct OtherCopy {
    /// Its path as it was given, and in full.
    pub name: String,
    full_path: String,
    /// Under this folder's keys.
    actions: Vec<Action>,
    /// Those whose work is not the same in both folders, or is in only one.
    pub with_other_work: BTreeSet<String>,
    /// Both say why some of its sheet cannot be used.
    pub troubles: Vec<Trouble>,
    pub notices: Vec<Notice>,
}

impl OtherCopy {
    /// The cells that an earlier merge took from this path, and that count though its sheet lacks them.
    /// They may have been cleared with no run to see it, or this may be another marker's folder.
    pub fn lost_cells<'a>(&self, standing: &Standing<'a>) -> Vec<Said<'a>> {
        let is_from_here = |cell: &Action| cell.copy == self.full_path;
        let kept = self.actions.iter().filter(|cell| is_from_here(cell)).map(|cell| &cell.id);
        let kept = HashSet::<&String>::from_iter(kept);
        let counted = standing.present.iter().flatten().filter_map(|(_, all)| Some(agreed(all)?.0));
        counted
            .filter(|said| is_from_here(said.action) && !kept.contains(&said.action.id))
            .collect()
    }
}

fn full_path(folder: &Path) -> String {
    folder.canonicalize().unwrap_or(folder.to_owned()).display().to_string()
}

/// What these copies have and the folder lacks.
pub fn new_actions(copies: &[OtherCopy], ours: &Store) -> Vec<Action> {
    let in_sheet = HashSet::<&String>::from_iter(ours.typed.cells().map(|cell| &cell.id));
    let mut known = HashSet::<_>::from_iter(ours.journal.actions.iter().map(Action::identity));
    let place = |cell: &Action| Some((cell.by.clone(), cell.changes.first()?.topic.clone()));
    let merged = BTreeSet::from_iter(
        ours.journal.actions.iter().filter(|one| one.is_cell).filter_map(place),
    );
    let (our_path, mut added) = (full_path(&ours.path), Vec::new());
    for action in copies.iter().flat_map(|copy| &copy.actions) {
        // Our own sheet has the last word on its cells, though another copy may have withdrawn one.
        let is_ours =
            action.copy == our_path || (in_sheet.contains(&action.id) && !action.is_withdrawn());
        if is_ours || !known.insert(action.identity()) {
            continue;
        }
        let mut action = action.clone();
        // It may be in conflict with what the same cell said before, and a person must tell them apart.
        if place(&action).is_some_and(|place| merged.contains(&place)) {
            action.by += " (newer)";
        }
        added.push(action);
    }
    added
}

pub fn read_copy(folder: &Path, class: &Resolved) -> Result<OtherCopy> {
    let (name, rubric, ours) =
        (folder.display().to_string(), &class.provenance.rubric, &class.attendance);
    let earlier = results::read(folder);
    let ledger = Ledger::read(folder, &earlier)?;
    ensure!(!ledger.people.is_empty(), "{name} is not a folder of marks");
    let here = Vec::from_iter(class.students.iter().map(|one| &one.student).chain(&class.groups));
    let matches = match_known(&ledger.people, &here);
    if let Some(why) = wrong_folder::evidence(&ledger, &class.subject, &here, &matches, false) {
        bail!("{name} seems to be for another assignment or class: {why}");
    }
    let (mut theirs, maxima) =
        (Attendance::of_everyone(ledger.people), results::maxima_by_key(&earlier));
    theirs.keep_older_maxima(&maxima);
    let mut actions = Journal::read(folder)?.actions;
    older::upgrade(&mut actions, &theirs, rubric);
    let (by_hand, history) = (ByHand::read(folder)?, sheet_history::read(folder)?);
    let sheet = rows::typed(&by_hand.sheets(), &theirs, &maxima, &history, rubric)?;

    let both = Both::new(ours, theirs, &matches);
    actions.extend(both.cells_for_journal(&sheet, folder));
    both.give_our_keys(&mut actions).with_context(|| name.clone())?;
    rename_cells(&mut actions);
    let mut troubles = Vec::from_iter(sheet.troubles.into_values());
    troubles.dedup();
    let (full_path, with_other_work) = (full_path(folder), both.with_other_work());
    Ok(OtherCopy { name, full_path, actions, with_other_work, troubles, notices: sheet.notices })
}

/// The people whom each of two folders knows.
struct Both<'a> {
    ours: &'a Attendance,
    theirs: Attendance,
    /// For each of their places, our place for the same student, if that is certain.
    our_places: Vec<Option<usize>>,
}

impl<'a> Both<'a> {
    fn new(ours: &'a Attendance, mut theirs: Attendance, matches: &[Match]) -> Both<'a> {
        let mut our_places = vec![None; matches.len()];
        for (place, found) in matches.iter().enumerate() {
            if let Match::One(n) = *found {
                our_places[place] = Some(n);
                theirs.present[place].fill_in(&ours.present[n].identity);
            }
        }
        Both { ours, theirs, our_places }
    }

    /// In a journal, a cell has to say for itself where it is from, and what work it was typed for.
    fn cells_for_journal(&self, sheet: &Typed, folder: &Path) -> Vec<Action> {
        let copy = full_path(folder);
        let described = |cell: &Action| {
            let mut change = cell.changes.first()?.clone();
            let place = self.theirs.place(&change.owner)?;
            if matches!(sheet.troubles.get(&place), Some(Trouble::Shifted { .. })) {
                return None;
            }
            change.upload = Some(self.theirs.upload(place));
            let by = folder.join(&cell.by).display().to_string();
            Some(Action { by, copy: copy.clone(), changes: vec![change], ..cell.clone() })
        };
        sheet.actions.iter().filter_map(described).collect()
    }

    /// Each copy gives out keys by itself, so one key may mean two students.
    fn give_our_keys(&self, actions: &mut [Action]) -> Result<()> {
        let changes = actions.iter_mut().flat_map(|action| &mut action.changes);
        for change in changes.filter(|change| !matches!(change.topic, Topic::Comment { .. })) {
            let place = self.theirs.place(&change.owner);
            match place.and_then(|place| self.our_places[place]) {
                Some(n) => change.owner.clone_from(&self.ours.present[n].keys[0]),
                // The marks wait under their key, in case the student comes with a later download.
                None => ensure!(
                    self.ours.place(&change.owner).is_none(),
                    "it has marks for {}, whom this folder does not know for certain. Grade the \
                     same download in both, and merge again",
                    place.map_or(&change.owner, |place| &self.theirs.present[place].name)
                ),
            }
        }
        Ok(())
    }

    fn with_other_work(&self) -> BTreeSet<String> {
        let Both { ours, theirs, our_places } = self;
        let (mut names, mut met) = (BTreeSet::new(), HashSet::new());
        for (place, one) in theirs.present.iter().enumerate().filter(|(_, one)| one.present) {
            met.extend(our_places[place]);
            if theirs.upload(place) != our_places[place].map(|n| ours.upload(n)).unwrap_or_default()
            {
                names.insert(one.name.clone());
            }
        }
        let unmet =
            (0..ours.present.len()).filter(|n| !met.contains(n) && !ours.upload(*n).is_empty());
        names.extend(unmet.map(|n| ours.present[n].name.clone()));
        names
    }
}

/// A cell's id is made from its owner's key, which may just have changed.
fn rename_cells(actions: &mut [Action]) {
    let mut renamed = HashMap::new();
    for cell in actions.iter_mut().filter(|action| action.is_cell) {
        let Some(id) = rows::renamed(cell) else { continue };
        renamed.insert(std::mem::replace(&mut cell.id, id.clone()), id);
    }
    for Action { changes, confirms, undoes, .. } in actions {
        let replaced = changes.iter_mut().flat_map(|change| &mut change.replaces);
        for (id, _) in replaced.chain(confirms.iter_mut().map(|(mark, _)| mark)).chain(undoes) {
            *id = renamed.get(id).unwrap_or(id).clone();
        }
    }
}
