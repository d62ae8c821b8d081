//! Which parts of a download's paths name its students. Items are sorted by their paths.

use std::collections::{HashMap, HashSet};

use super::names::{is_generic, is_zip};
use super::recognise::{task_by_name, task_of};
use super::submission::System;
use super::systems::{Label, label};
use super::unpack::Item;

fn is_code(item: &Item) -> bool {
    let name = item.parts.last().map_or("", String::as_str);
    let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    task_of(name, "").is_some()
        || "py rs hs c cpp java js ts go rb rkt scm scala kt"
            .split(' ')
            .any(|known| known == extension)
}

/// How deep the folders or zips go that hold everything, given that they go `from` deep.
pub fn wrappers(items: &[Item], from: usize) -> usize {
    let Some(first) = items.first() else { return from };
    let wraps = |&n: &usize| {
        items.iter().all(|item| n + 1 < item.parts.len() && item.parts[n] == first.parts[n])
    };
    from + (from..first.parts.len()).take_while(wraps).count()
}

/// For each item, the part of its path that a course's system named, if any.
pub fn labels(items: &[Item]) -> Vec<Option<(usize, Label)>> {
    let of_item = |item: &Item| {
        let is_upload = |n: usize| n + 1 == item.parts.len() || is_zip(&item.parts[n]);
        (0..item.parts.len()).find_map(|n| Some((n, label(&item.parts[n], is_upload(n))?)))
    };
    let labels = Vec::from_iter(items.iter().map(of_item));
    // A student's own `notes_2026_04_14.txt` fits Canvas's pattern. A download has many students.
    let mut owners: HashMap<&[String], HashSet<&str>> = HashMap::new();
    for (item, (depth, label)) in
        items.iter().zip(&labels).filter_map(|(item, found)| Some((item, found.as_ref()?)))
    {
        owners.entry(&item.parts[..*depth]).or_default().insert(&label.owner.id);
    }
    let alone = labels.iter().all(Option::is_some) && owners.len() == 1;
    let believed = |item: &Item, (depth, label): &(usize, Label)| {
        label.owner.system != Some(System::Canvas)
            || alone
            || owners[&item.parts[..*depth]].len() > 1
    };
    items
        .iter()
        .zip(&labels)
        .map(|(item, found)| found.clone().filter(|found| believed(item, found)))
        .collect()
}

/// A class has a folder, a zip or a file for each student. One student has the assignment's own
/// file names, or just one thing.
pub fn is_one_submission(items: &[Item], top: usize) -> bool {
    let is_part = |name: &String| is_generic(name) || task_by_name(name).is_some();
    let code = Vec::from_iter(items.iter().filter(|item| is_code(item)));
    let places = HashSet::<&String>::from_iter(code.iter().filter_map(|item| item.parts.get(top)));
    let mains =
        code.iter().filter(|item| item.parts.last().is_some_and(|name| is_generic(name))).count();
    let loose_part =
        code.iter().any(|item| item.parts.len() == top + 1 && is_part(&item.parts[top]));
    let others = places.iter().filter(|place| !is_part(place) && !place.ends_with(".pl")).count();
    let things = HashSet::<&String>::from_iter(items.iter().filter_map(|item| item.parts.get(top)));
    things.len() <= 1
        || (!code.is_empty()
            && mains <= 1
            && (others == 0 && places.iter().any(|place| is_part(place))
                || loose_part && others <= 3))
}

/// For each item of a class, how many parts of its path are its student's. The entries at `top`
/// are the students, unless most of them are sections with students of their own.
pub fn students(items: &[Item], top: usize) -> Vec<usize> {
    let entries = Vec::from_iter(items.chunk_by(|a, b| a.parts.get(top) == b.parts.get(top)));
    let is_section = |entry: &[Item]| {
        let inner = wrappers(entry, top + 1);
        let with_code = |folders: bool| {
            let code = entry
                .iter()
                .filter(|item| is_code(item) && (item.parts.len() > inner + 1) == folders);
            HashSet::<&String>::from_iter(code.filter_map(|item| item.parts.get(inner))).len()
        };
        (with_code(true) >= 2 || with_code(false) >= 5) && !is_one_submission(entry, inner)
    };
    let sections = Vec::from_iter(entries.iter().map(|entry| is_section(entry)));
    let with_code = entries.iter().filter(|entry| entry.iter().any(is_code)).count();
    let by_section = 2 * sections.iter().filter(|&&section| section).count() >= with_code;
    let depths = |(entry, section): (&[Item], bool)| match section && by_section {
        true => students(entry, wrappers(entry, top + 1)),
        false => entry.iter().map(|item| item.parts.len().min(top + 1)).collect(),
    };
    entries.into_iter().zip(sections).flat_map(depths).collect()
}
