//! Which parts of the paths name the students, where no system has. Items are sorted by path.

use std::collections::HashSet;

use super::names::{base, is_generic, own_words, stem};
use super::recognise::{is_solution, task_of};
use super::unpack::Item;
use crate::files;
use crate::grade::assignment::Task;

/// The most files, named neither for the assignment nor as a copy, that one student is taken to
/// have beside their main one.
const MOST_HELPERS: usize = 3;

fn file_name(item: &Item) -> &str {
    item.parts.last().map_or("", String::as_str)
}

pub fn is_code(item: &Item) -> bool {
    is_code_name(file_name(item))
}

pub fn is_code_name(name: &str) -> bool {
    let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let others = "hs c cpp java js ts go rb rkt scm scala kt";
    task_of(name, "").is_some() || others.split(' ').any(|known| known == extension)
}

/// Could a file or a folder with this name be named after a student?
pub fn is_someones(name: &str) -> bool {
    !is_generic(name) && !own_words(stem(name)).is_empty()
}

/// How deep the folders or archives go that hold everything, given that they go `from` deep.
pub fn wrappers(items: &[Item], from: usize) -> usize {
    let Some(first) = items.first() else { return from };
    let wraps = |&n: &usize| {
        items.iter().all(|item| n + 1 < item.parts.len() && item.parts[n] == first.parts[n])
    };
    from + (from..first.parts.len()).take_while(wraps).count()
}

/// A class has a folder, an archive or a file for each student. One student has the assignment's
/// own file names and no solution under someone's name, or has just one thing.
pub fn is_one_submission(items: &[Item], top: usize) -> bool {
    let things = HashSet::<&String>::from_iter(items.iter().filter_map(|item| item.parts.get(top)));
    let is_cargo_project =
        ["Cargo.toml", "src"].iter().all(|&name| things.contains(&name.to_owned()));
    if things.len() <= 1 || is_cargo_project {
        return true;
    }
    let is_part = |name: &str| is_generic(name) || Task::by_name(name).is_some();
    let code = Vec::from_iter(items.iter().filter(|item| is_code(item)));
    let mains = Vec::from_iter(code.iter().filter(|item| is_generic(file_name(item))));
    let places = HashSet::<&String>::from_iter(code.iter().filter_map(|item| item.parts.get(top)));
    let others = places.iter().filter(|place| is_someones(place)).count();
    let has_loose_part =
        code.iter().any(|item| item.parts.len() == top + 1 && is_part(file_name(item)));
    let is_laid_out_as_one = (others == 0 && places.iter().any(|place| is_part(place)))
        || (has_loose_part && others <= MOST_HELPERS);
    if mains.len() > 1 || !is_laid_out_as_one {
        return false;
    }
    let text = |item: &Item| files::read_text(item.content.as_ref().ok()?, 1).ok();
    let main = mains.first().and_then(|item| text(item)).unwrap_or_default();
    let is_anothers = |item: &&Item| {
        item.parts.get(top).is_some_and(|place| is_someones(place))
            && !main.contains(base(file_name(item)))
            && text(item).is_some_and(|text| is_solution(&text))
    };
    !code.iter().any(is_anothers)
}

/// For each item of a class, how many parts of its path are its student's. The entries at `top`
/// are the students, unless the roster or most of their contents say that they are sections.
pub fn students(items: &[Item], top: usize, is_enrolled: &dyn Fn(&str) -> bool) -> Vec<usize> {
    let entries = Vec::from_iter(items.chunk_by(|a, b| a.parts.get(top) == b.parts.get(top)));
    let sizes = Vec::from_iter(entries.iter().map(|entry| size_as_section(entry, top)));
    let with_code = entries.iter().filter(|entry| entry.iter().any(is_code)).count();
    let sections = Vec::from_iter(sizes.iter().flatten());
    let by_section = !sections.is_empty()
        && (2 * sections.len() >= with_code
            || sections.into_iter().sum::<usize>() >= 2 * with_code);
    let depths = |(entry, size): (&[Item], Option<usize>)| {
        let names_someone = |depth: usize| {
            let names = entry.iter().filter_map(|item| item.parts.get(depth));
            HashSet::<&String>::from_iter(names).into_iter().any(|name| is_enrolled(name))
        };
        let holds_one_student =
            wrappers(entry, top) > top + 1 && is_someones(&entry[0].parts[top + 1]);
        let students_start_at = if names_someone(top) {
            None
        } else if names_someone(top + 1) || (by_section && size.is_none() && holds_one_student) {
            Some(top + 1)
        } else {
            (by_section && size.is_some()).then(|| wrappers(entry, top + 1))
        };
        match students_start_at {
            Some(inner) => students(entry, inner, is_enrolled),
            None => entry.iter().map(|item| item.parts.len().min(top + 1)).collect(),
        }
    };
    entries.into_iter().zip(sizes).flat_map(depths).collect()
}

/// How many students an entry holds, if it looks like a section.
fn size_as_section(entry: &[Item], top: usize) -> Option<usize> {
    let inner = wrappers(entry, top + 1);
    let with_code = |folders: bool| {
        let code =
            entry.iter().filter(|item| is_code(item) && (item.parts.len() > inner + 1) == folders);
        HashSet::<&String>::from_iter(code.filter_map(|item| item.parts.get(inner))).len()
    };
    let (folders, files) = (with_code(true), with_code(false));
    ((folders >= 2 || files >= 5) && !is_one_submission(entry, inner)).then_some(folders + files)
}
