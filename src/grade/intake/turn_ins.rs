//! Sorts the files of a download into turn-ins: what one student or group handed in.

use std::collections::{BTreeMap, HashMap};

use super::decide::{Decision, Root};
use super::layout;
use super::names::{is_archive, is_generic, stem};
use super::status::FileStatus;
use super::submission::{Entry, Neighbours, Upload};
use super::systems::{Form, Label, Owner, Returned, System};
use super::unpack::Item;

pub struct TurnIn {
    /// `None` if no system named it. Its owner's id is then empty.
    pub system: Option<System>,
    pub owner: Owner,
    /// Where its latest upload is.
    pub path: String,
    pub entries: Vec<Entry>,
    pub origin: Origin,
    pub returned: Option<Returned>,
    pub file_ids: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// One of a class's entries.
    InClass,
    /// A folder or an archive that was named on the command line.
    Folder,
    /// A file that was named on the command line.
    File,
}

/// A turn-in that is still being gathered.
struct Pile {
    system: Option<System>,
    owner: Owner,
    origin: Origin,
    files: Vec<(Entry, Label)>,
}

#[derive(Default)]
struct Piles {
    list: Vec<Pile>,
    /// By the owner and, if no system named it, the path.
    places: BTreeMap<(Owner, String), usize>,
}

/// The turn-ins in the order of their paths. With `one_each`, each root is one.
pub fn gather(
    roots: Vec<Root>,
    decision: Option<Decision>,
    one_each: bool,
    is_enrolled: &dyn Fn(&str) -> bool,
) -> Vec<TurnIn> {
    let system = decision.as_ref().map(|decision| decision.system);
    let labels = decision.into_iter().flat_map(|decision| decision.labels);
    let mut labels = HashMap::<usize, _>::from_iter(labels.map(|one| (one.item, one)));
    let (mut piles, mut numbers) = (Piles::default(), 0..);
    for mut root in roots {
        let (top, count) = (layout::wrappers(&root.items, 0), root.items.len());
        let mut by_hand = Vec::new();
        for (item, number) in std::mem::take(&mut root.items).into_iter().zip(&mut numbers) {
            match labels.remove(&number) {
                Some(one) => piles.add(&root, item, one.depth, system, Origin::InClass, one.label),
                None => by_hand.push(item),
            }
        }
        if one_each || (by_hand.len() == count && layout::is_one_submission(&by_hand, top)) {
            piles.add_single(&root, by_hand, top);
        } else {
            piles.add_class(&root, by_hand, top, is_enrolled);
        }
    }
    piles.list.into_iter().enumerate().map(|(number, pile)| pile.finish(number)).collect()
}

pub fn joined(root: &str, parts: &[String]) -> String {
    if parts.is_empty() {
        root.to_owned()
    } else {
        format!("{}/{}", root.trim_end_matches('/'), parts.join("/"))
    }
}

/// What a name that no system gave tells: whose it is, and perhaps what they called the file.
fn plain_label(student: &str, original: Option<String>) -> Label {
    let owner = Owner { name: student.to_owned(), ..Owner::default() };
    Label { owner, original, ..Label::default() }
}

impl Piles {
    fn add_class(
        &mut self,
        root: &Root,
        items: Vec<Item>,
        top: usize,
        is_enrolled: &dyn Fn(&str) -> bool,
    ) {
        for (own, item) in layout::students(&items, top, is_enrolled).into_iter().zip(items) {
            let entry = item.parts[..own].last().map_or("", String::as_str);
            let label = if own == item.parts.len() {
                plain_label(stem(entry), Some(entry.to_owned()))
            } else {
                plain_label(if is_archive(entry) { stem(entry) } else { entry }, None)
            };
            self.add(root, item, own, None, Origin::InClass, label);
        }
    }

    /// All of `items` are one student's, below `top` wrappers.
    fn add_single(&mut self, root: &Root, items: Vec<Item>, top: usize) {
        let file = root.names.last().cloned().unwrap_or_default();
        for item in items {
            // The nearest name that is not everybody's: `wren` for `wren/hw1.sml`.
            let above = root.names.iter().chain(&item.parts[..top]).rev();
            let nearest = above.take(top + 2).find(|name| !is_generic(name));
            let label = plain_label(stem(nearest.unwrap_or(&file)), None);
            let is_file = item.parts.is_empty() && !root.is_folder && !is_archive(&file);
            let name =
                if item.parts.is_empty() { file.clone() } else { item.parts[top..].join("/") };
            let neighbours = root.neighbours.clone();
            let entry = Entry { neighbours, ..entry(root, item, 0, name, &label) };
            self.place(None, if is_file { Origin::File } else { Origin::Folder }, entry, label);
        }
    }

    /// `own` counts the parts of the path up to and including the one that bears the label.
    fn add(
        &mut self,
        root: &Root,
        item: Item,
        own: usize,
        system: Option<System>,
        origin: Origin,
        label: Label,
    ) {
        let name = label.original.iter().chain(&item.parts[own..]).map(String::as_str);
        let name = Vec::from_iter(name).join("/");
        self.place(system, origin, entry(root, item, own, name, &label), label);
    }

    fn place(&mut self, system: Option<System>, origin: Origin, entry: Entry, label: Label) {
        let path = if system.is_some() { String::new() } else { entry.upload.path.clone() };
        let place = *self.places.entry((label.owner.clone(), path)).or_insert(self.list.len());
        if place == self.list.len() {
            self.list.push(Pile { system, owner: label.owner.clone(), origin, files: Vec::new() });
        }
        let files = &mut self.list[place].files;
        // The same path may have been given twice.
        if files.last().is_none_or(|(last, _)| last.path != entry.path) {
            files.push((entry, label));
        }
    }
}

fn entry(root: &Root, item: Item, own: usize, name: String, label: &Label) -> Entry {
    let upload = Upload {
        path: joined(&root.path, &item.parts[..own]),
        turn_in: 0,
        order: label.order,
        late: label.late,
        time: label.time,
        is_unmarked_online: false,
    };
    let content = if label.is_receipt { Err(FileStatus::Receipt) } else { item.content };
    let path = joined(&root.path, &item.parts);
    Entry { path, name, content, upload, replaced: false, neighbours: Neighbours::default() }
}

impl Pile {
    fn finish(mut self, number: usize) -> TurnIn {
        let mut latest = HashMap::new();
        for (_, label) in self.files.iter().filter(|(_, label)| !label.is_receipt) {
            let order = latest.entry(label.series.clone()).or_insert(0);
            *order = label.order.max(*order);
        }
        for (entry, label) in &mut self.files {
            entry.upload.turn_in = number;
            entry.replaced = !label.is_receipt && latest[&label.series] != label.order;
        }
        let mut current = Vec::from_iter(self.files.iter().filter(|(entry, _)| !entry.replaced));
        current.sort_by_key(|(_, label)| (label.is_receipt, std::cmp::Reverse(label.order)));
        let path = current.first().map(|(entry, _)| entry.upload.path.clone()).unwrap_or_default();
        // A page is better feedback than plain text.
        let returned = current.iter().filter_map(|(_, label)| label.returned.as_ref());
        let returned = returned.min_by_key(|returned| returned.form == Form::Text).cloned();
        let file_ids = current.iter().filter_map(|(_, label)| label.file_id.clone()).collect();
        let Pile { system, owner, origin, files } = self;
        let entries = files.into_iter().map(|(entry, _)| entry).collect();
        TurnIn { system, owner, path, entries, origin, returned, file_ids }
    }
}
