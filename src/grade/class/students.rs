//! Sorts the files of a download into students. Two students never merge.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::systems::{Label, label, receipt};
use super::unpack::{Item, LITTER, Store, is_zip};
use super::{Entry, Student, Submission, System};
use crate::files;
use crate::grade::upload::Task;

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
    let mut taken = HashSet::new();
    for Submission { student, path, .. } in &mut submissions {
        if counts[&student.key] > 1 {
            *student = Student {
                name: student.name.clone(),
                key: format!("file:{path}"),
                late: student.late,
                ..Student::default()
            };
        }
        while !taken.insert(student.key.clone()) {
            student.key.push('+');
        }
    }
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

fn stem(name: &str) -> &str {
    let name = name.strip_suffix(".txt").unwrap_or(name);
    name.rsplit_once('.')
        .filter(|(stem, extension)| {
            !stem.is_empty() && extension.len() <= 4 && !extension.contains(' ')
        })
        .map_or(name, |(stem, _)| stem)
}

/// Is this a name that everyone's file has, and so nobody's own?
fn is_generic(name: &str) -> bool {
    let name = stem(name).to_lowercase();
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_' || c == '-');
    matches!(
        word,
        "hw" | "homework"
            | "assg"
            | "asgn"
            | "assignment"
            | "othello"
            | "reversi"
            | "solution"
            | "submission"
            | "src"
            | "main"
    )
}

impl Groups {
    fn add_root(&mut self, root: &Path, items: Vec<Item>, one: bool) {
        let (litter, items): (Vec<_>, Vec<_>) = items
            .into_iter()
            .partition(|item| item.content.as_ref().is_err_and(|why| why == LITTER));
        self.litter.extend(litter.iter().map(|item| joined(root, &item.trail)));
        let mut by_hand = Vec::new();
        for item in items {
            let is_upload = |n: usize| n + 1 == item.trail.len() || is_zip(&item.trail[n]);
            match (0..item.trail.len())
                .find_map(|n| Some((n, label(&item.trail[n], is_upload(n))?)))
                .filter(|_| !one)
            {
                Some((n, label)) => self.add_labelled(root, item, n + 1, label),
                None => by_hand.push(item),
            }
        }
        let absolute = std::path::absolute(root).unwrap_or(root.to_owned());
        let above = Vec::from_iter(absolute.iter().map(|part| part.to_string_lossy().into_owned()));
        let wrappers = wrappers(&by_hand);
        let strays = self.list.iter().any(|group| {
            group.path.starts_with(&(joined(root, &[]).trim_end_matches('/').to_owned() + "/"))
        });
        let single = one || (!strays && is_one_submission(&by_hand, wrappers));
        let root_label =
            above.last().and_then(|name| label(name, !root.is_dir())).filter(|_| single && !one);
        for item in by_hand {
            if let Some(label) = &root_label {
                self.add_labelled(root, item, 0, label.clone());
                continue;
            }
            let wrappers =
                if strays { item.trail.len().saturating_sub(1).min(wrappers) } else { wrappers };
            let own = if single { wrappers } else { (wrappers + 1).min(item.trail.len()) };
            let path = joined(root, if single { &[] } else { &item.trail[..own] });
            let names = Vec::from_iter(above.iter().chain(&item.trail[..own]).rev());
            let name = names
                .iter()
                .take(if single { wrappers + 2 } else { 1 })
                .find(|name| !is_generic(name))
                .or(names.first());
            let name = name.map_or("", |name| name.as_str());
            let is_folder = own < item.trail.len() && !is_zip(name);
            let key = if single { format!("file:{path}") } else { format!("name:{name}") };
            let owner =
                (None, (if is_folder { name } else { stem(name) }).to_owned(), path.clone());
            let name = if own < item.trail.len() {
                item.trail[own..].join("/")
            } else {
                names.first().map_or(String::new(), |name| name.to_string())
            };
            let named = item.trail.is_empty() && !root.is_dir() && !is_zip(&name);
            self.add(
                owner,
                key,
                path,
                named,
                Entry { path: joined(root, &item.trail), name, content: item.content },
                Label::default(),
            );
        }
    }

    /// `own` counts the parts of the trail up to and including the one that bears the label.
    fn add_labelled(&mut self, root: &Path, item: Item, own: usize, label: Label) {
        let name =
            Vec::from_iter(label.original.iter().chain(&item.trail[own..]).map(String::as_str))
                .join("/");
        let entry = Entry { path: joined(root, &item.trail), name, content: item.content };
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

/// How many folders or zips hold everything.
fn wrappers(items: &[Item]) -> usize {
    let Some(first) = items.first() else { return 0 };
    (0..first.trail.len())
        .take_while(|&n| {
            items.iter().all(|item| n + 1 < item.trail.len() && item.trail[n] == first.trail[n])
        })
        .count()
}

/// A class has a folder, a zip or a file for each student. One student has the assignment's own
/// file names, or code in just one place.
fn is_one_submission(items: &[Item], wrappers: usize) -> bool {
    let last = |item: &Item| item.trail.last().cloned().unwrap_or_default();
    let code = Vec::from_iter(items.iter().filter(|item| Task::of(&last(item), "").is_some()));
    let places =
        HashSet::<&String>::from_iter(code.iter().filter_map(|item| item.trail.get(wrappers)));
    let is_part = |place: &&String| {
        is_generic(place)
            || Task::by_name(place).is_some()
            || place.to_lowercase().starts_with("task")
    };
    let loose = |item: &&Item| item.trail.len() <= wrappers + 1;
    let main_file = code.iter().any(|item| loose(item) && Task::by_name(&last(item)).is_some());
    let mains = code
        .iter()
        .filter(|item| Task::by_name(&last(item)) == Some(Task::Reversi) || is_generic(&last(item)))
        .count();
    let tops =
        HashSet::<&String>::from_iter(items.iter().filter_map(|item| item.trail.get(wrappers)));
    tops.len() <= 1 || (!code.is_empty() && mains <= 1 && (main_file || places.iter().all(is_part)))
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
                return Entry { content: Err("is replaced by a later upload".to_owned()), ..entry };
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
