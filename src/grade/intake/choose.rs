//! Chooses the file for each task from a student's submission, and accounts for all the others.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use super::imports::{c_headers, loaded, ml_uses, perl_modules};
use super::names::{base, is_generic};
use super::recognise::{task_by_name, task_of};
use super::status::{FileStatus, ListedFile, NoWork};
use super::submission::{Entry, Submission};
use super::systems::canvas::is_named;
use super::work::{MAX_SOURCE, SourceFile, Work};
use crate::files;
use crate::grade::assignment::{Assignment, Task};

/// How many of one student's files are opened.
const MAX_FILES: usize = 100;

/// The Perl handout's `report.pdf`.
pub enum WrittenReport {
    Named(String),
    Missing,
}

pub struct Choice {
    /// Where the graded work is in the download.
    pub path: String,
    /// The tasks that this student is marked on.
    pub tasks: Vec<Task>,
    /// Their work for those that they handed in, or why none of it can be graded.
    pub works: Result<Vec<Work>, NoWork>,
    pub files: Vec<ListedFile>,
    /// `None` unless a report was to be handed in.
    pub report: Option<WrittenReport>,
}

/// The assignments that a class answered, going by the names of its files.
pub fn usual_assignments(class: &[Submission]) -> Vec<Assignment> {
    let [functions, reversi, scoping] = Assignment::ALL.map(|assignment| {
        let answers = |entry: &Entry| {
            candidate_for(&entry.name, "", false)
                .is_some_and(|task| task.assignment() == assignment)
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
fn candidate_for(name: &str, text: &str, on_command_line: bool) -> Option<Task> {
    let given = ["global.pl", "my.pl", "local.pl"].contains(&base(name).to_lowercase().as_str());
    task_of(name, text).filter(|&task| {
        on_command_line
            || (!given
                && (task.assignment() != Assignment::Scoping || task_by_name(name) == Some(task)))
    })
}

/// The file as text, or what it is instead.
fn text_of(path: &Path) -> Result<String, FileStatus> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_SOURCE + 1).read_to_end(&mut bytes));
    read.map_err(|error| FileStatus::Unreadable(error.to_string()))?;
    let text = files::decode(&bytes);
    match &bytes[..] {
        [b'%', b'P', b'D', b'F', ..] => Err(FileStatus::Pdf),
        [b'{', b'\\', b'r', b't', b'f', ..] => Err(FileStatus::RichText),
        [b'P', b'K', 3, 4, ..] => Err(FileStatus::WordProcessor),
        [b'R', b'a', b'r', b'!', ..] | [b'7', b'z', 0xBC, ..] | [0x1F, 0x8B, ..] => {
            Err(FileStatus::OtherArchive)
        }
        _ if bytes.len() as u64 > MAX_SOURCE => Err(FileStatus::TooLong),
        _ if text.contains('\0') => Err(FileStatus::Binary),
        _ => Ok(text),
    }
}

/// A submission's files as text, and what becomes of each.
struct Files<'a> {
    submission: &'a Submission,
    /// The marker's choice of file, if any.
    preferred: &'a str,
    texts: Vec<Result<String, FileStatus>>,
    /// The status of each that is used, by its path.
    used: BTreeMap<String, FileStatus>,
}

type Candidate<'a> = (&'a Entry, String);
/// A reason to prefer one candidate to another.
type Preference<'a> = &'a dyn Fn(&Entry, &str) -> bool;

impl<'a> Files<'a> {
    fn open(
        submission: &'a Submission,
        preferred: &'a str,
        is_likely: impl Fn(&str) -> bool,
    ) -> Files<'a> {
        let entries = &submission.entries;
        let mut order = Vec::from_iter(0..entries.len());
        order.sort_by_key(|&n| !is_likely(&entries[n].name));
        let mut texts = vec![Err(FileStatus::TooManyFiles(MAX_FILES)); entries.len()];
        for (rank, n) in order.into_iter().enumerate() {
            let entry = &entries[n];
            if rank >= MAX_FILES && entry.content.is_ok() {
                continue;
            }
            texts[n] = match entry.content.clone().and_then(|path| text_of(&path)) {
                _ if entry.replaced && !entry.answers_to(preferred) => Err(FileStatus::Replaced),
                Ok(text) if text.trim().is_empty() && !submission.on_command_line => {
                    Err(FileStatus::Empty)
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
        tests: &[Preference],
        loads: impl Fn(&str) -> Vec<String>,
    ) -> Result<Work, NoWork> {
        let marked = |entry: &Entry, _: &str| entry.answers_to(self.preferred);
        for test in [&marked as Preference].iter().chain(tests) {
            if left.iter().any(|(entry, text)| test(entry, text)) {
                left.retain(|(entry, text)| test(entry, text));
            }
        }
        // Copies of one file are one candidate.
        let Some((entry, text)) =
            left.first().filter(|first| left.iter().all(|other| other.1 == first.1)).cloned()
        else {
            let names = left.iter().map(|(entry, _)| entry.name.clone());
            return Err(NoWork::SeveralCandidates(names.collect()));
        };
        let main = SourceFile { name: base(&entry.name).to_owned(), text };
        let folder = &entry.name[..entry.name.len() - main.name.len()];
        let others = loaded(&main, loads, |name| match &entry.content {
            Ok(path) if self.submission.on_command_line => {
                text_of(&path.with_file_name("").join(name)).ok()
            }
            _ => {
                let (other, text) = self
                    .readable()
                    .find(|(other, _)| is_named(&other.name, &format!("{folder}{name}")))?;
                self.used.insert(other.path.clone(), FileStatus::LoadedBy(main.name.clone()));
                Some(text)
            }
        });
        self.used.insert(entry.path.clone(), FileStatus::Graded);
        Ok(Work { task, main, others })
    }

    /// `task_for` says which task a readable file is for.
    fn close(
        self,
        tasks: Vec<Task>,
        works: Result<Vec<Work>, NoWork>,
        task_for: impl Fn(&str, &str) -> Option<Task>,
    ) -> Choice {
        let entries = &self.submission.entries;
        let status = |entry: &Entry, text: &Result<String, FileStatus>| {
            if let (Ok(_), Some(status)) = (&works, self.used.get(&entry.path)) {
                return status.clone();
            }
            match text.as_ref().map(|text| task_for(&entry.name, text)) {
                Err(status) => status.clone(),
                Ok(Some(task)) if tasks.contains(&task) => FileStatus::NotChosen,
                Ok(Some(task)) => FileStatus::ForTaskNotSet(task),
                Ok(None) if self.submission.on_command_line => FileStatus::OtherLanguage,
                Ok(None) => FileStatus::NoCode,
            }
        };
        let listed = |(entry, text): (&Entry, _)| ListedFile {
            path: entry.path.clone(),
            status: status(entry, text),
        };
        let files = Vec::from_iter(entries.iter().zip(&self.texts).map(listed));

        let preferred = entries.iter().find(|entry| entry.answers_to(self.preferred));
        let works = if entries.is_empty() {
            Err(NoWork::NothingHandedIn)
        } else if !self.preferred.is_empty() && preferred.is_none() {
            Err(NoWork::ChosenFileMissing(self.preferred.to_owned()))
        } else if works.as_ref().is_ok_and(Vec::is_empty) {
            let first_few = entries.iter().zip(&files).take(5);
            let reasons = first_few.map(|(entry, file)| (entry.name.clone(), file.status.clone()));
            Err(NoWork::NothingUsable(reasons.collect()))
        } else {
            works
        };
        // The marker may have chosen an earlier upload than the one that the path names.
        let path = preferred.map_or(&self.submission.path, |entry| &entry.path).clone();
        Choice { path, tasks, works, files, report: None }
    }
}

/// Finds the written report among the PDFs, and lists it as that.
fn written_report(submission: &Submission, files: &mut [ListedFile]) -> WrittenReport {
    let pdfs = submission.entries.iter().zip(files).filter(|(entry, file)| {
        file.status == FileStatus::Pdf && entry.name.to_lowercase().ends_with(".pdf")
    });
    match pdfs.min_by_key(|(entry, _)| !entry.name.to_lowercase().contains("report")) {
        Some((entry, file)) => {
            file.status = FileStatus::Report;
            WrittenReport::Named(entry.name.clone())
        }
        None => WrittenReport::Missing,
    }
}

/// `set` is what the rubric asks for, and `usual` what the class answered.
pub fn choose(
    submission: &Submission,
    set: &[Assignment],
    usual: &[Assignment],
    preferred: &str,
) -> Choice {
    let mut files = Files::open(submission, preferred, |name| task_of(name, "").is_some());
    let mut candidates: BTreeMap<Task, Vec<Candidate>> = BTreeMap::new();
    for (task, candidate) in files.readable().filter_map(|(entry, text)| {
        Some((candidate_for(&entry.name, &text, submission.on_command_line)?, (entry, text)))
    }) {
        candidates.entry(task).or_default().push(candidate);
    }
    let tasks_of = |assignments: &[Assignment]| {
        Vec::from_iter(assignments.iter().flat_map(|assignment| assignment.tasks()).copied())
    };
    let by_name = submission.entries.first().and_then(|entry| task_of(&entry.name, ""));
    let tasks = match candidates
        .keys()
        .next()
        .or(by_name.as_ref().filter(|_| submission.on_command_line))
    {
        Some(&task) if submission.on_command_line => vec![task],
        _ if !set.is_empty() => tasks_of(set),
        Some(task) if !tasks_of(usual).iter().any(|task| candidates.contains_key(task)) => {
            tasks_of(&[task.assignment()])
        }
        _ => tasks_of(usual),
    };
    let work = |(task, found)| {
        let tests: [Preference; 4] = [
            &|entry, _| task_by_name(&entry.name) == Some(task),
            &|_, text| task_of("", text) == Some(task),
            &|_, text| text.contains("->startGame"),
            &|entry, _| is_generic(base(&entry.name)),
        ];
        files.work(task, found, &tests, |text| match task {
            Task::Functions => ml_uses(text).into_iter().map(|(_, name)| name).collect(),
            Task::Reversi | Task::Correct => perl_modules(text),
            Task::Global | Task::My | Task::Local => c_headers(text),
        })
    };
    let works = candidates.into_iter().filter(|(task, _)| tasks.contains(task)).map(work).collect();
    let mut choice = files
        .close(tasks, works, |name, text| candidate_for(name, text, submission.on_command_line));
    if choice.tasks.contains(&Task::Correct) && choice.works.is_ok() && !submission.on_command_line
    {
        choice.report = Some(written_report(submission, &mut choice.files));
    }
    choice
}

/// The file to stand as `source` in a teacher's command, and those of its kind that it or the
/// command names.
pub fn choose_program(
    submission: &Submission,
    source: Option<&str>,
    all_sources: &[String],
    preferred: &str,
) -> Choice {
    let extension = source
        .and_then(|name| name.rsplit_once('.'))
        .map_or(String::new(), |(_, extension)| format!(".{extension}"));
    let is_source = |name: &str| {
        name.to_lowercase().trim_end_matches(".txt").ends_with(&extension.to_lowercase())
    };
    let mut files = Files::open(submission, preferred, is_source);
    let found = Vec::from_iter(
        files.readable().filter(|(entry, _)| submission.on_command_line || is_source(&entry.name)),
    );
    let named = |text: &str| {
        let words = text
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty() && !extension.is_empty());
        let in_command = all_sources.iter().map(|word| base(word).to_owned());
        in_command.chain(words.map(|word| format!("{word}{extension}"))).collect()
    };
    let works = match &submission.entries[..] {
        // The command is itself the program, and there is no source to show.
        [only] if submission.on_command_line && found.is_empty() && only.content.is_ok() => {
            files.used.insert(only.path.clone(), FileStatus::Graded);
            Ok(vec![Work {
                task: Task::Functions,
                main: SourceFile::default(),
                others: Vec::new(),
            }])
        }
        _ if found.is_empty() => Ok(Vec::new()),
        _ => files
            .work(
                Task::Functions,
                found,
                &[&|entry, _| Some(base(&entry.name)) == source.map(base), &|entry, _| {
                    all_sources.iter().all(|word| base(word) != base(&entry.name))
                }],
                named,
            )
            .map(|work| vec![work]),
    };
    files.close(vec![Task::Functions], works, |name, _| is_source(name).then_some(Task::Functions))
}
