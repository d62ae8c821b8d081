//! Sorts the files of a download into students. Two students never merge.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};

use anyhow::Result;

use super::layout::{self, is_generic, stem};
use super::systems::{Label, label, receipt};
use super::unpack::{Item, LITTER, Store, is_zip};
use super::{Entry, Student, Submission, System};
use crate::files;

/// Everyone's submissions in a stable order, and the paths of the litter that is nobody's.
/// With `one`, each path is one student's whatever it looks like.
pub fn submissions(
    paths: &[PathBuf],
    one: bool,
    due: Option<&str>,
    store: &mut Store,
) -> Result<(Vec<Submission>, Vec<String>)> {
    let mut groups = Groups::default();
    for path in paths {
        groups.add_root(path, store.items(path)?, one);
    }
    let common = shared_title(groups.list.iter().map(|group| &group.owner));
    let mut submissions =
        Vec::from_iter(groups.list.into_iter().map(|group| group.finish(due, &common)));
    // Where names collide, the path tells them apart.
    let mut counts = HashMap::new();
    submissions
        .iter()
        .for_each(|submission| *counts.entry(submission.student.key.clone()).or_insert(0) += 1);
    for Submission { student, path, .. } in &mut submissions {
        if counts[&student.key] > 1 {
            *student = Student {
                name: student.name.clone(),
                key: key_by_path(path),
                late: student.late,
                ..Student::default()
            };
        }
    }
    super::make_keys_unique(&mut submissions);
    Ok((submissions, groups.litter))
}

type Owner = (Option<System>, String, String);

struct Group {
    owner: Owner,
    key: String,
    path: String,
    named: bool,
    entries: Vec<(Entry, Label)>,
}

#[derive(Default)]
struct Groups {
    list: Vec<Group>,
    places: BTreeMap<Owner, usize>,
    litter: Vec<String>,
}

fn joined(root: &Path, trail: &[String]) -> String {
    let root = root.display().to_string();
    if trail.is_empty() {
        root
    } else {
        format!("{}/{}", root.trim_end_matches('/'), trail.join("/"))
    }
}

/// The same for `./a/b/` as for `a/b`.
fn key_by_path(path: &str) -> String {
    let parts = Path::new(path).components().filter(|part| *part != Component::CurDir);
    format!("file:{}", PathBuf::from_iter(parts).display())
}

impl Groups {
    fn add_root(&mut self, root: &Path, items: Vec<Item>, one: bool) {
        let (litter, items): (Vec<_>, Vec<_>) = items
            .into_iter()
            .partition(|item| item.content.as_ref().is_err_and(|why| why == LITTER));
        self.litter.extend(litter.iter().map(|item| joined(root, &item.trail)));
        let labels = if one { vec![None; items.len()] } else { layout::labels(&items) };
        let top = layout::wrappers(&items, 0);
        let (mut by_hand, mut is_download) = (Vec::new(), false);
        for (item, found) in items.into_iter().zip(labels) {
            is_download |= found.is_some();
            match found {
                Some((depth, label)) => self.add_labelled(root, item, depth + 1, label),
                None => by_hand.push(item),
            }
        }
        if one || (!is_download && layout::is_one_submission(&by_hand, top)) {
            return self.add_single(root, by_hand, top, one);
        }
        for (own, item) in layout::students(&by_hand, top).into_iter().zip(by_hand) {
            let (path, entry) = (
                joined(root, &item.trail[..own]),
                item.trail[..own].last().map_or("", String::as_str),
            );
            let (student, name) = match own < item.trail.len() {
                true => {
                    (if is_zip(entry) { stem(entry) } else { entry }, item.trail[own..].join("/"))
                }
                false => (stem(entry), entry.to_owned()),
            };
            let (owner, key) = ((None, student.to_owned(), path.clone()), format!("name:{entry}"));
            self.add(
                owner,
                key,
                path,
                false,
                Entry::new(joined(root, &item.trail), name, item.content),
                Label::default(),
            );
        }
    }

    /// All of `items` are one student's, below `top` wrappers. `plain` ignores what the name says.
    fn add_single(&mut self, root: &Path, items: Vec<Item>, top: usize, plain: bool) {
        let absolute = std::path::absolute(root).unwrap_or(root.to_owned());
        let above = Vec::from_iter(absolute.iter().map(|part| part.to_string_lossy().into_owned()));
        let file = above.last().cloned().unwrap_or_default();
        let root_label = label(&file, !root.is_dir()).filter(|_| !plain);
        for item in items {
            if let Some(label) = &root_label {
                self.add_labelled(root, item, 0, label.clone());
                continue;
            }
            // The nearest name that is not everybody's: `wren` for `wren/hw1.sml`.
            let nearest = above
                .iter()
                .chain(&item.trail[..top])
                .rev()
                .take(top + 2)
                .find(|name| !is_generic(name));
            let (path, student) = (joined(root, &[]), stem(nearest.unwrap_or(&file)).to_owned());
            let name =
                if item.trail.is_empty() { file.clone() } else { item.trail[top..].join("/") };
            let named = item.trail.is_empty() && !root.is_dir() && !is_zip(&file);
            let entry = Entry::new(joined(root, &item.trail), name, item.content);
            self.add(
                (None, student, path.clone()),
                key_by_path(&path),
                path,
                named,
                entry,
                Label::default(),
            );
        }
    }

    /// `own` counts the parts of the trail up to and including the one that bears the label.
    fn add_labelled(&mut self, root: &Path, item: Item, own: usize, label: Label) {
        let name =
            Vec::from_iter(label.original.iter().chain(&item.trail[own..]).map(String::as_str))
                .join("/");
        let entry = Entry::new(joined(root, &item.trail), name, item.content);
        self.add(
            label.owner.clone(),
            String::new(),
            joined(root, &item.trail[..own]),
            false,
            entry,
            label,
        );
    }

    fn add(
        &mut self,
        owner: Owner,
        key: String,
        path: String,
        named: bool,
        entry: Entry,
        label: Label,
    ) {
        let place = *self.places.entry(owner.clone()).or_insert(self.list.len());
        if place == self.list.len() {
            self.list.push(Group { owner, key, path: path.clone(), named, entries: Vec::new() });
        }
        let group = &mut self.list[place];
        if !label.is_receipt
            && group.entries.iter().all(|(_, other)| other.is_receipt || other.order < label.order)
        {
            group.path = path;
        }
        if group.entries.last().is_none_or(|(last, _)| last.path != entry.path) {
            group.entries.push((entry, label));
        }
    }
}

/// The start that all Blackboard's names share, which is the assignment's title.
fn shared_title<'a>(owners: impl Iterator<Item = &'a Owner>) -> String {
    let names = Vec::from_iter(
        owners.filter(|owner| owner.0 == Some(System::Blackboard)).map(|owner| &owner.2),
    );
    let Some(first) = names.first() else { return String::new() };
    let titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    titles
        .into_iter()
        .find(|title| names.iter().all(|name| name.starts_with(title)))
        .unwrap_or_default()
        .to_owned()
}

impl Group {
    fn finish(self, due: Option<&str>, title: &str) -> Submission {
        let (system, mut name, mut id) = self.owner;
        if system == Some(System::Blackboard) {
            let receipts = self.entries.iter().filter(|(_, label)| label.is_receipt);
            let found = receipts.filter_map(|(entry, _)| {
                receipt(&files::read_text(entry.content.as_ref().ok()?, 1).ok()?)
            });
            let user = id.strip_prefix(title).unwrap_or(&id).to_owned();
            (name, id) = found
                .into_iter()
                .find(|(_, user)| id.ends_with(user.as_str()))
                .unwrap_or((user.clone(), user));
        }
        let mut student = Student { name, key: self.key, system, ..Student::default() };
        if let Some(system) = system {
            (student.key, student.id) = (system.key(&id), Some(id));
        }
        let mut latest = HashMap::new();
        for (_, label) in self.entries.iter().filter(|(_, label)| !label.is_receipt) {
            let order = latest.entry(label.series.clone()).or_insert(label.order.clone());
            *order = label.order.clone().max(order.clone());
        }
        let entries = self.entries.into_iter().map(|(entry, label)| {
            if label.is_receipt {
                return Entry { content: Err("is Blackboard's receipt".to_owned()), ..entry };
            }
            if latest[&label.series] != label.order {
                return Entry { replaced: true, ..entry };
            }
            student.late |=
                label.late || label.time.as_deref().zip(due).is_some_and(|(time, due)| time > due);
            student.return_as = student.return_as.take().or(label.return_as);
            entry
        });
        let entries = entries.collect();
        Submission { student, path: self.path, entries, named: self.named }
    }
}

impl System {
    /// The prefix keeps a spreadsheet from taking the id for a number.
    pub fn key(self, id: &str) -> String {
        format!("{}:{id}", format!("{self:?}").to_lowercase())
    }
}
