//! Sorts the files of a download into students. Two students never merge.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use toml::value::Datetime;

use super::layout;
use super::names::{is_generic, is_zip, stem};
use super::status::{FileStatus, ListedFile};
use super::submission::{Entry, Student, Submission, System, make_keys_unique};
use super::systems::blackboard::{receipt, shared_title};
use super::systems::{Label, Owner, label};
use super::unpack::{Item, Unpacker};
use crate::files;

/// Everyone's submissions in a stable order, and the system files that are nobody's.
/// With `one`, each path is one student's whatever it looks like.
pub fn submissions(
    paths: &[PathBuf],
    one: bool,
    due: Option<Datetime>,
    unpacker: &mut Unpacker,
) -> Result<(Vec<Submission>, Vec<ListedFile>)> {
    let mut groups = Groups::default();
    for path in paths {
        groups.add_root(path, unpacker.items(path)?, one);
    }
    let common = shared_title(groups.list.iter().map(|group| &group.owner));
    let mut submissions =
        Vec::from_iter(groups.list.into_iter().map(|group| group.finish(due, &common)));
    // Where names collide, the path tells them apart.
    let mut counts = HashMap::new();
    for submission in &submissions {
        *counts.entry(submission.student.key.clone()).or_insert(0) += 1;
    }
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
    make_keys_unique(&mut submissions);
    Ok((submissions, groups.system_files))
}

struct Group {
    owner: Owner,
    key: String,
    path: String,
    on_command_line: bool,
    entries: Vec<(Entry, Label)>,
}

#[derive(Default)]
struct Groups {
    list: Vec<Group>,
    places: BTreeMap<Owner, usize>,
    system_files: Vec<ListedFile>,
}

fn joined(root: &Path, parts: &[String]) -> String {
    let root = root.display().to_string();
    if parts.is_empty() {
        root
    } else {
        format!("{}/{}", root.trim_end_matches('/'), parts.join("/"))
    }
}

/// The same for `./a/b/` as for `a/b`.
fn key_by_path(path: &str) -> String {
    let parts = Path::new(path).components().filter(|part| *part != Component::CurDir);
    format!("file:{}", PathBuf::from_iter(parts).display())
}

impl Groups {
    fn add_root(&mut self, root: &Path, items: Vec<Item>, one: bool) {
        let (system_files, items): (Vec<_>, Vec<_>) =
            items.into_iter().partition(|item| item.content == Err(FileStatus::SystemFile));
        self.system_files.extend(system_files.iter().map(|item| ListedFile {
            path: joined(root, &item.parts),
            status: FileStatus::SystemFile,
        }));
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
                joined(root, &item.parts[..own]),
                item.parts[..own].last().map_or("", String::as_str),
            );
            let (student, name) = match own < item.parts.len() {
                true => {
                    (if is_zip(entry) { stem(entry) } else { entry }, item.parts[own..].join("/"))
                }
                false => (stem(entry), entry.to_owned()),
            };
            let owner = Owner { system: None, name: student.to_owned(), id: path.clone() };
            let key = format!("name:{entry}");
            self.add(
                owner,
                key,
                path,
                false,
                Entry::new(joined(root, &item.parts), name, item.content),
                Label::default(),
            );
        }
    }

    /// All of `items` are one student's, below `top` wrappers.
    fn add_single(&mut self, root: &Path, items: Vec<Item>, top: usize, ignore_labels: bool) {
        let absolute = std::path::absolute(root).unwrap_or(root.to_owned());
        let above = Vec::from_iter(absolute.iter().map(|part| part.to_string_lossy().into_owned()));
        let file = above.last().cloned().unwrap_or_default();
        let root_label = label(&file, !root.is_dir()).filter(|_| !ignore_labels);
        for item in items {
            if let Some(label) = &root_label {
                self.add_labelled(root, item, 0, label.clone());
                continue;
            }
            // The nearest name that is not everybody's: `wren` for `wren/hw1.sml`.
            let nearest = above
                .iter()
                .chain(&item.parts[..top])
                .rev()
                .take(top + 2)
                .find(|name| !is_generic(name));
            let (path, student) = (joined(root, &[]), stem(nearest.unwrap_or(&file)).to_owned());
            let name =
                if item.parts.is_empty() { file.clone() } else { item.parts[top..].join("/") };
            let on_command_line = item.parts.is_empty() && !root.is_dir() && !is_zip(&file);
            let entry = Entry::new(joined(root, &item.parts), name, item.content);
            self.add(
                Owner { system: None, name: student, id: path.clone() },
                key_by_path(&path),
                path,
                on_command_line,
                entry,
                Label::default(),
            );
        }
    }

    /// `own` counts the parts of the path up to and including the one that bears the label.
    fn add_labelled(&mut self, root: &Path, item: Item, own: usize, label: Label) {
        let name =
            Vec::from_iter(label.original.iter().chain(&item.parts[own..]).map(String::as_str))
                .join("/");
        let entry = Entry::new(joined(root, &item.parts), name, item.content);
        self.add(
            label.owner.clone(),
            String::new(),
            joined(root, &item.parts[..own]),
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
        on_command_line: bool,
        entry: Entry,
        label: Label,
    ) {
        let place = *self.places.entry(owner.clone()).or_insert(self.list.len());
        if place == self.list.len() {
            self.list.push(Group {
                owner,
                key,
                path: path.clone(),
                on_command_line,
                entries: Vec::new(),
            });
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

impl Group {
    fn finish(self, due: Option<Datetime>, title: &str) -> Submission {
        let Owner { system, mut name, mut id } = self.owner;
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
                return Entry { content: Err(FileStatus::Receipt), ..entry };
            }
            if latest[&label.series] != label.order {
                return Entry { replaced: true, ..entry };
            }
            student.late |= label.late || label.time.zip(due).is_some_and(|(time, due)| time > due);
            student.return_as = student.return_as.take().or(label.return_as);
            entry
        });
        let entries = entries.collect();
        Submission { student, path: self.path, entries, on_command_line: self.on_command_line }
    }
}
