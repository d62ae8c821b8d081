//! Chooses the file for each task from a student's submission, and accounts for all the others.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use super::{Entry, Fate, Submission};
use crate::files;
use crate::grade::findings::listed;
use crate::grade::upload::{MAX_SOURCE, Task, Upload, Work, modules};

/// How many of one student's files are opened.
const MAX_FILES: usize = 100;

pub struct Choice {
    /// The tasks that this student is marked on.
    pub tasks: Vec<Task>,
    /// Their work for those that they handed in, or why none of it can be graded.
    pub works: Result<Vec<Work>, String>,
    pub fates: Vec<Fate>,
}

/// The tasks that most of a class answered, going by the names of their files.
pub fn tasks_set(class: &[Submission]) -> Vec<Task> {
    let answered = |task| {
        let has = |submission: &&Submission| {
            submission.entries.iter().any(|entry| Task::of(&entry.name, "") == Some(task))
        };
        class.iter().filter(has).count()
    };
    vec![if answered(Task::Reversi) > answered(Task::Functions) {
        Task::Reversi
    } else {
        Task::Functions
    }]
}

/// The file as text, or what it is instead.
fn text_of(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_SOURCE + 1).read_to_end(&mut bytes));
    read.map_err(|error| format!("cannot be read: {error}"))?;
    let text = files::decode(&bytes);
    let kind = match &bytes[..] {
        [b'%', b'P', b'D', b'F', ..] => "a PDF",
        [b'{', b'\\', b'r', b't', b'f', ..] => "rich text, not plain text",
        [b'P', b'K', 3, 4, ..] => "a word processor's document, or a zip under another name",
        [b'R', b'a', b'r', b'!', ..] | [b'7', b'z', 0xBC, ..] | [0x1F, 0x8B, ..] => {
            "an archive other than a zip"
        }
        _ if bytes.len() as u64 > MAX_SOURCE => "over 1 MB long",
        _ if text.contains('\0') => "not text",
        _ => return Ok(text),
    };
    Err(format!("is {kind}"))
}

fn base(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// `set` is what the rubric asks for, and `usual` what the class answered. `preferred` is the
/// marker's choice between two candidates.
pub fn choose(submission: &Submission, set: &[Task], usual: &[Task], preferred: &str) -> Choice {
    let entries = &submission.entries;
    let mut order = Vec::from_iter(0..entries.len());
    order.sort_by_key(|&n| Task::of(&entries[n].name, "").is_none());
    let mut texts =
        vec![Err(format!("is beyond the {MAX_FILES} files that are opened")); entries.len()];
    for (rank, n) in order
        .into_iter()
        .enumerate()
        .filter(|&(rank, n)| rank < MAX_FILES || entries[n].content.is_err())
    {
        let read = entries[n].content.clone().and_then(|path| text_of(&path));
        let is_blank = read.as_ref().is_ok_and(|text| text.trim().is_empty())
            && (rank > 0 || !submission.named);
        texts[n] = if is_blank { Err("is empty".to_owned()) } else { read };
    }
    let mut candidates: BTreeMap<Task, Vec<(&Entry, &String)>> = BTreeMap::new();
    for (entry, text) in
        entries.iter().zip(&texts).filter_map(|(entry, text)| Some((entry, text.as_ref().ok()?)))
    {
        Task::of(&entry.name, text)
            .into_iter()
            .for_each(|task| candidates.entry(task).or_default().push((entry, text)));
    }
    let tasks = match candidates.keys().next() {
        Some(&task) if submission.named => vec![task],
        _ if !set.is_empty() => set.to_vec(),
        Some(&task) if !usual.iter().any(|task| candidates.contains_key(task)) => vec![task],
        _ => usual.to_vec(),
    };

    let mut used: BTreeMap<String, String> = BTreeMap::new();
    let mut works = Vec::new();
    let mut trouble = None;
    for (&task, found) in candidates.iter().filter(|(task, _)| tasks.contains(task)) {
        match likeliest(task, found, preferred)[..] {
            [(entry, text)] => {
                let main = Upload { name: base(&entry.name).to_owned(), text: text.clone() };
                let folder = &entry.name[..entry.name.len() - main.name.len()];
                let beside = |name: &str| match &entry.content {
                    Ok(path) if submission.named => text_of(&path.with_file_name(name)).ok(),
                    _ => {
                        let wanted = format!("{folder}{name}");
                        let n = (0..entries.len())
                            .find(|&n| texts[n].is_ok() && is_named(&entries[n].name, &wanted))?;
                        used.insert(entries[n].path.clone(), format!("is loaded by {}", main.name));
                        texts[n].clone().ok()
                    }
                };
                let others =
                    if task == Task::Functions { Vec::new() } else { modules(&main, beside) };
                used.insert(entry.path.clone(), "is graded".to_owned());
                works.push(Work { task, main, others });
            }
            ref several => {
                let names = listed(several.iter().map(|(entry, _)| format!("`{}`", entry.name)));
                trouble = Some(format!(
                    "{names} are each a candidate; name one in the `file` column of by-hand.csv"
                ));
            }
        }
    }

    let unused = |entry: &Entry, text: &Result<String, String>| match text {
        Err(why) => why.clone(),
        Ok(text) => match Task::of(&entry.name, text) {
            Some(task) if tasks.contains(&task) => "is not the file that was chosen".to_owned(),
            Some(task) => format!("is for the task `{}`, which was not set", task.name()),
            None => "holds no code for this assignment".to_owned(),
        },
    };
    let fate = |(entry, text): (&Entry, _)| {
        let fate = used
            .get(&entry.path)
            .filter(|_| trouble.is_none())
            .cloned()
            .unwrap_or_else(|| unused(entry, text));
        Fate { path: entry.path.clone(), fate }
    };
    let fates = Vec::from_iter(entries.iter().zip(&texts).map(fate));
    let reasons = Vec::from_iter(
        entries
            .iter()
            .zip(&fates)
            .take(5)
            .map(|(entry, fate)| format!("`{}` {}", entry.name, fate.fate)),
    );
    let works = match trouble {
        Some(why) => Err(why),
        None if entries.is_empty() => Err("nothing was handed in".to_owned()),
        None if works.is_empty() => Err(reasons.join("; ")),
        None => Ok(works),
    };
    Choice { tasks, works, fates }
}

/// Canvas numbers a file that is uploaded again: `Player-1.pm` is `Player.pm`.
fn is_named(name: &str, wanted: &str) -> bool {
    let plain = name.rsplit_once('-').and_then(|(stem, rest)| {
        Some(format!(
            "{stem}{}",
            rest.strip_prefix(char::is_numeric)?.trim_start_matches(char::is_numeric)
        ))
    });
    name.eq_ignore_ascii_case(wanted)
        || plain.is_some_and(|plain| plain.eq_ignore_ascii_case(wanted))
}

/// The candidates that are left when each test that any of them passes has been applied.
fn likeliest<'a>(
    task: Task,
    found: &[(&'a Entry, &'a String)],
    preferred: &str,
) -> Vec<(&'a Entry, &'a String)> {
    let tests: [&dyn Fn(&Entry, &str) -> bool; 4] = [
        &|entry, _| {
            !preferred.is_empty()
                && (entry.name == preferred || entry.path.ends_with(&format!("/{preferred}")))
        },
        &|entry, _| Task::by_name(&entry.name) == Some(task),
        &|_, text| Task::of("", text) == Some(task),
        &|_, text| text.contains("->startGame"),
    ];
    let mut left = found.to_vec();
    for test in tests {
        if left.iter().any(|(entry, text)| test(entry, text)) {
            left.retain(|(entry, text)| test(entry, text));
        }
    }
    // Copies of one file are one candidate.
    if left.iter().all(|(_, text)| *text == left[0].1) {
        left.truncate(1);
    }
    left
}
