//! Chooses the file for each task from a student's submission, and accounts for all the others.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use super::layout::is_generic;
use super::{Entry, Fate, Submission};
use crate::files;
use crate::grade::findings::listed;
use crate::grade::upload::{
    Assignment, MAX_SOURCE, Task, Upload, Work, c_headers, loaded, perl_modules,
};

/// How many of one student's files are opened.
const MAX_FILES: usize = 100;

pub struct Choice {
    /// The tasks that this student is marked on.
    pub tasks: Vec<Task>,
    /// Their work for those that they handed in, or why none of it can be graded.
    pub works: Result<Vec<Work>, String>,
    pub fates: Vec<Fate>,
}

/// The assignments that a class answered, going by the names of its files.
pub fn tasks_set(class: &[Submission]) -> Vec<Assignment> {
    let [functions, reversi, scoping] = Assignment::ALL.map(|assignment| {
        let answers = |entry: &Entry| {
            counts(&entry.name, "", false).is_some_and(|task| task.assignment() == assignment)
        };
        class.iter().filter(|submission| submission.entries.iter().any(answers)).count()
    });
    if functions >= reversi.max(scoping) {
        return vec![Assignment::Functions];
    }
    // Whoever hands in the Perl handout's second task was set its first.
    [Assignment::Reversi]
        .into_iter()
        .chain((2 * scoping >= reversi).then_some(Assignment::Scoping))
        .collect()
}

/// The task that a file is a candidate for. Among other files, a credit-card program needs its
/// name, since the course's own three may have been handed in too.
fn counts(name: &str, text: &str, named: bool) -> Option<Task> {
    let given = ["global.pl", "my.pl", "local.pl"].contains(&base(name).to_lowercase().as_str());
    Task::of(name, text).filter(|&task| {
        named
            || (!given
                && (task.assignment() != Assignment::Scoping || Task::by_name(name) == Some(task)))
    })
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

/// A submission's files as text, and what becomes of each.
struct Files<'a> {
    submission: &'a Submission,
    /// The marker's choice of file, if any.
    preferred: &'a str,
    texts: Vec<Result<String, String>>,
    /// The fate of each that is used, by its path.
    used: BTreeMap<String, String>,
}

type Candidate<'a> = (&'a Entry, String);
/// A reason to prefer one candidate to another.
type Test<'a> = &'a dyn Fn(&Entry, &str) -> bool;

impl<'a> Files<'a> {
    fn open(
        submission: &'a Submission,
        preferred: &'a str,
        is_likely: impl Fn(&str) -> bool,
    ) -> Files<'a> {
        let entries = &submission.entries;
        let mut order = Vec::from_iter(0..entries.len());
        order.sort_by_key(|&n| !is_likely(&entries[n].name));
        let mut texts =
            vec![Err(format!("is beyond the {MAX_FILES} files that are opened")); entries.len()];
        for (_, n) in order
            .into_iter()
            .enumerate()
            .filter(|&(rank, n)| rank < MAX_FILES || entries[n].content.is_err())
        {
            texts[n] = match entries[n].content.clone().and_then(|path| text_of(&path)) {
                _ if entries[n].replaced && !entries[n].answers_to(preferred) => {
                    Err("is replaced by a later upload".to_owned())
                }
                Ok(text) if text.trim().is_empty() && !submission.named => {
                    Err("is empty".to_owned())
                }
                read => read,
            };
        }
        Files { submission, preferred, texts, used: BTreeMap::new() }
    }

    fn readable(&self) -> impl Iterator<Item = Candidate<'a>> {
        self.submission
            .entries
            .iter()
            .zip(&self.texts)
            .filter_map(|(entry, text)| Some((entry, text.clone().ok()?)))
    }

    /// The work whose main file is the one candidate left when each test that any passes is applied.
    fn work(
        &mut self,
        task: Task,
        mut left: Vec<Candidate<'a>>,
        tests: &[Test],
        loads: impl Fn(&str) -> Vec<String>,
    ) -> Result<Work, String> {
        let marked = |entry: &Entry, _: &str| entry.answers_to(self.preferred);
        for test in [&marked as Test].iter().chain(tests) {
            if left.iter().any(|(entry, text)| test(entry, text)) {
                left.retain(|(entry, text)| test(entry, text));
            }
        }
        // Copies of one file are one candidate.
        let Some((entry, text)) =
            left.first().filter(|first| left.iter().all(|other| other.1 == first.1)).cloned()
        else {
            let names = listed(left.iter().map(|(entry, _)| format!("`{}`", entry.name)));
            return Err(format!(
                "{names} are each a candidate: hand in only one, or have the marker name one in \
                 by-hand.csv"
            ));
        };
        let main = Upload { name: base(&entry.name).to_owned(), text };
        let folder = &entry.name[..entry.name.len() - main.name.len()];
        let others = loaded(&main, loads, |name| match &entry.content {
            Ok(path) if self.submission.named => text_of(&path.with_file_name("").join(name)).ok(),
            _ => {
                let (other, text) = self
                    .readable()
                    .find(|(other, _)| is_named(&other.name, &format!("{folder}{name}")))?;
                self.used.insert(other.path.clone(), format!("is loaded by {}", main.name));
                Some(text)
            }
        });
        self.used.insert(entry.path.clone(), "is graded".to_owned());
        Ok(Work { task, main, others })
    }

    /// `task_of` says which task a readable file is for.
    fn close(
        self,
        tasks: Vec<Task>,
        works: Result<Vec<Work>, String>,
        task_of: impl Fn(&str, &str) -> Option<Task>,
    ) -> Choice {
        let entries = &self.submission.entries;
        let fate = |(entry, text): (&Entry, &Result<String, String>)| {
            let fate = match (
                self.used.get(&entry.path).filter(|_| works.is_ok()),
                text.as_ref().map(|text| task_of(&entry.name, text)),
            ) {
                (Some(fate), _) | (_, Err(fate)) => fate.clone(),
                (_, Ok(Some(task))) if tasks.contains(&task) => {
                    "is not the file that was chosen".to_owned()
                }
                (_, Ok(Some(task))) => {
                    format!("is for a task that was not set: {}", task.file())
                }
                (_, Ok(None)) if self.submission.named => {
                    "is not ML, Perl or C; another language needs --command".to_owned()
                }
                (_, Ok(None)) => "holds no code for this assignment".to_owned(),
            };
            Fate { path: entry.path.clone(), fate }
        };
        let fates = Vec::from_iter(entries.iter().zip(&self.texts).map(fate));
        let reasons = Vec::from_iter(
            entries
                .iter()
                .zip(&fates)
                .take(5)
                .map(|(entry, fate)| format!("`{}` {}", entry.name, fate.fate)),
        );
        let works = match works {
            _ if entries.is_empty() => Err("nothing was handed in".to_owned()),
            _ if !self.preferred.is_empty()
                && !entries.iter().any(|entry| entry.answers_to(self.preferred)) =>
            {
                Err(format!(
                    "by-hand.csv names the file `{}`, which is not in the submission",
                    self.preferred
                ))
            }
            Ok(works) if works.is_empty() => Err(reasons.join("; ")),
            works => works,
        };
        Choice { tasks, works, fates }
    }
}

/// `set` is what the rubric asks for, and `usual` what the class answered.
pub fn choose(
    submission: &Submission,
    set: &[Assignment],
    usual: &[Assignment],
    preferred: &str,
) -> Choice {
    let mut files = Files::open(submission, preferred, |name| Task::of(name, "").is_some());
    let mut candidates: BTreeMap<Task, Vec<Candidate>> = BTreeMap::new();
    for (task, candidate) in files.readable().filter_map(|(entry, text)| {
        Some((counts(&entry.name, &text, submission.named)?, (entry, text)))
    }) {
        candidates.entry(task).or_default().push(candidate);
    }
    let tasks_of = |assignments: &[Assignment]| {
        Vec::from_iter(assignments.iter().flat_map(|assignment| assignment.tasks()).copied())
    };
    let by_name = submission.entries.first().and_then(|entry| Task::of(&entry.name, ""));
    let tasks = match candidates.keys().next().or(by_name.as_ref().filter(|_| submission.named)) {
        Some(&task) if submission.named => vec![task],
        _ if !set.is_empty() => tasks_of(set),
        Some(task) if !tasks_of(usual).iter().any(|task| candidates.contains_key(task)) => {
            tasks_of(&[task.assignment()])
        }
        _ => tasks_of(usual),
    };
    let work = |(task, found)| {
        let tests: [Test; 4] = [
            &|entry, _| Task::by_name(&entry.name) == Some(task),
            &|_, text| Task::of("", text) == Some(task),
            &|_, text| text.contains("->startGame"),
            &|entry, _| is_generic(base(&entry.name)),
        ];
        files.work(task, found, &tests, |text| match task {
            Task::Functions => Vec::new(),
            Task::Reversi | Task::Correct => perl_modules(text),
            Task::Global | Task::My | Task::Local => c_headers(text),
        })
    };
    let works = candidates.into_iter().filter(|(task, _)| tasks.contains(task)).map(work).collect();
    files.close(tasks, works, |name, text| counts(name, text, submission.named))
}

/// The file to stand as `source` in a teacher's command, and those of its kind that it names.
pub fn choose_program(submission: &Submission, source: Option<&str>, preferred: &str) -> Choice {
    let extension = source
        .and_then(|name| name.rsplit_once('.'))
        .map_or(String::new(), |(_, extension)| format!(".{extension}"));
    let is_source = |name: &str| {
        name.to_lowercase().trim_end_matches(".txt").ends_with(&extension.to_lowercase())
    };
    let mut files = Files::open(submission, preferred, is_source);
    let found = Vec::from_iter(
        files.readable().filter(|(entry, _)| submission.named || is_source(&entry.name)),
    );
    let named = |text: &str| {
        let words = text
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty() && !extension.is_empty());
        words.map(|word| format!("{word}{extension}")).collect()
    };
    let works = match &submission.entries[..] {
        // The command is itself the program, and there is no source to show.
        [only] if submission.named && found.is_empty() && only.content.is_ok() => {
            files.used.insert(only.path.clone(), "is graded".to_owned());
            Ok(vec![Work { task: Task::Functions, main: Upload::default(), others: Vec::new() }])
        }
        _ if found.is_empty() => Ok(Vec::new()),
        _ => files
            .work(
                Task::Functions,
                found,
                &[&|entry, _| Some(base(&entry.name)) == source.map(base)],
                named,
            )
            .map(|work| vec![work]),
    };
    files.close(vec![Task::Functions], works, |name, _| is_source(name).then_some(Task::Functions))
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
