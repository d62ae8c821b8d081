//! Decides, once for the whole download, which system it came from.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use super::layout::{self, is_code};
use super::names::is_archive;
use super::submission::Neighbours;
use super::systems::{IsAccount, Label, Labelled, Owner, Part, System};
use super::unpack::Item;

/// One of the paths given, and the files in it.
#[derive(Clone, Deserialize)]
pub struct Root {
    pub path: String,
    /// The names of the folders that lead to it, and its own.
    pub names: Vec<String>,
    pub is_folder: bool,
    pub items: Vec<Item>,
    /// Whether it holds a `.git` folder.
    pub has_clones: bool,
    #[serde(skip)]
    pub neighbours: Neighbours,
}

/// What the teacher said of the download.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Reading {
    Detect,
    From(System),
    /// No system named it.
    ByHand,
    /// Each path is one student's, whatever it looks like.
    OneEach,
}

pub struct Decision {
    pub system: System,
    /// The items are numbered through all the roots. At depth 0, the label is the root's own name.
    pub labels: Vec<Labelled>,
}

/// `exported_by` is the roster's system.
pub fn decide(
    roots: &[Root],
    reading: Reading,
    exported_by: Option<System>,
    is_account: IsAccount,
) -> Option<Decision> {
    let decision = |system: System| Decision { system, labels: labels(roots, system, is_account) };
    match reading {
        Reading::ByHand | Reading::OneEach => None,
        Reading::From(system) => Some(decision(system)),
        Reading::Detect => {
            // Any folder may have a hyphen in its name, so Classroom needs other evidence too.
            let may_be_clones = exported_by == Some(System::Classroom)
                || roots
                    .iter()
                    .any(|root| root.has_clones && layout::wrappers(&root.items, 0) == 0);
            let systems = System::ALL.into_iter();
            let systems = systems.filter(|&system| system != System::Classroom || may_be_clones);
            let fitting = systems.map(decision).filter(|decision| fits(roots, decision));
            fitting.min_by_key(|decision| {
                let depths = decision.labels.iter().map(|one| one.depth);
                (Reverse(decision.labels.len()), depths.sum::<usize>())
            })
        }
    }
}

fn all_items(roots: &[Root]) -> impl Iterator<Item = (&Root, &Item)> {
    roots.iter().flat_map(|root| root.items.iter().map(move |item| (root, item)))
}

/// The outermost part of each file's path that the system could have named.
fn labels(roots: &[Root], system: System, is_account: IsAccount) -> Vec<Labelled> {
    let (mut found, mut count) = (Vec::new(), 0);
    for root in roots {
        let top = layout::wrappers(&root.items, 0);
        let inner = |item: &Item| {
            item.parts.iter().enumerate().find_map(|(n, name)| {
                let is_upload = n + 1 == item.parts.len() || is_archive(name);
                Some((n + 1, system.label(Part { name, is_upload, is_top: n == top }, is_account)?))
            })
        };
        let mut labels = Vec::from_iter(root.items.iter().map(inner));
        if system == System::Canvas {
            forget_lone_labels(&root.items, &mut labels);
        }
        // The path may itself be one student's entry.
        let name = root.names.last().map_or("", String::as_str);
        let part = Part { name, is_upload: !root.is_folder, is_top: roots.len() > 1 };
        if let Some(own) = system.label(part, is_account)
            && (system != System::Canvas || layout::is_one_submission(&root.items, top))
            && (system != System::Classroom || labels.iter().all(Option::is_none))
        {
            labels.fill(Some((0, own)));
        }
        for (item, label) in root.items.iter().zip(labels) {
            let content = item.content.clone().ok();
            found.extend(label.map(|(depth, label)| Labelled {
                item: count,
                depth,
                label,
                content,
            }));
            count += 1;
        }
    }
    found
}

/// A student's own `notes_2026_11_14.txt` fits Canvas's pattern. But a folder of uploads has
/// several students' ids, unless it is all that there is.
fn forget_lone_labels(items: &[Item], labels: &mut [Option<(usize, Label)>]) {
    let mut ids: HashMap<&[String], HashSet<String>> = HashMap::new();
    for (item, label) in items.iter().zip(labels.iter()) {
        let Some((depth, label)) = label else { continue };
        ids.entry(&item.parts[..depth - 1]).or_default().insert(label.owner.id.clone());
    }
    let unlabelled = items.iter().zip(labels.iter()).filter(|(_, label)| label.is_none());
    if ids.len() == 1 && unlabelled.filter(|(item, _)| is_code(item)).count() == 0 {
        return;
    }
    for (item, label) in items.iter().zip(labels) {
        label.take_if(|(depth, _)| ids[&item.parts[..*depth - 1]].len() == 1);
    }
}

/// Does the system account for at least half of the entries, and give each student their own id?
fn fits(roots: &[Root], decision: &Decision) -> bool {
    let owners = HashSet::<&Owner>::from_iter(decision.labels.iter().map(|one| &one.label.owner));
    let ids = HashSet::<&String>::from_iter(owners.iter().map(|owner| &owner.id));
    let labelled = HashSet::<usize>::from_iter(decision.labels.iter().map(|one| one.item));
    let tops = HashMap::<&str, usize>::from_iter(
        roots.iter().map(|root| (root.path.as_str(), layout::wrappers(&root.items, 0))),
    );
    let others = all_items(roots)
        .enumerate()
        .filter(|(n, (_, item))| !labelled.contains(n) && is_code(item))
        .map(|(_, (root, item))| (&root.path, item.parts.get(tops[root.path.as_str()])));
    let others = HashSet::<(&String, Option<&String>)>::from_iter(others).len();
    let least = if decision.system == System::Classroom { 2 } else { 1 };
    owners.len() >= others.max(least) && 2 * ids.len() > owners.len()
}
