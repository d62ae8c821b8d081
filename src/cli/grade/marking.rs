//! One run of `outflank grade`: find the students, mark each, and report on them all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::{Arguments, Format};
use crate::cli::{Exit, complain, is_closed_pipe, note, until_closed, warn};
use crate::grade::Grader;
use crate::grade::batch::Batch;
use crate::grade::class::roster::Roster;
use crate::grade::class::{self, Fate, Store, Submission, System, by_hand};
use crate::grade::marks::{Marks, Provenance};
use crate::grade::report::folder::Folder;
use crate::grade::report::{gradebook, gradescope, pages, text};
use crate::grade::rubric::Rubric;

pub fn run(arguments: &Arguments, grader: &Grader, provenance: Provenance) -> Result<Exit> {
    let (Arguments { out, format, .. }, rubric) = (arguments, provenance.rubric.clone());
    let roster = arguments.roster.as_deref().map(Roster::read).transpose()?;
    let mut store = Store::new(out.as_deref())?;
    let (mut submissions, litter) =
        find(&paths(arguments, grader), arguments.one, &rubric, &mut store)?;
    let usual = class::tasks_set(&submissions);
    roster.iter().flat_map(|roster| roster.enrol(&mut submissions)).for_each(warn);
    ensure!(
        *format != Format::Gradescope || submissions.len() == 1,
        "--format gradescope is for one submission, and here are {}: try --one",
        submissions.len()
    );

    let folder = out.as_deref().map(|path| Folder::open(path, grader)).transpose()?;
    let sheet = folder
        .as_ref()
        .map(|folder| by_hand::update(&folder.by_hand(), &submissions, &rubric.criteria));
    let (by_hand, warnings) = sheet.transpose()?.unwrap_or_default();
    warnings.into_iter().for_each(warn);

    let batch =
        Batch { grader, provenance, usual, folder: folder.as_ref(), by_hand, recalled: 0.into() };
    let mut results =
        Results { arguments, class: Vec::new(), exit: Exit::Fine, causes: Vec::new() };
    let mark = |submission: &_, _: &_| batch.mark(submission);
    let marked = arguments.jobs.each(&submissions, mark, |(marks, ours)| results.take(marks, ours));
    let outcome = marked.and_then(|()| {
        if let Some(folder) = &folder {
            close(folder, &results.class, roster.as_ref(), litter, batch.recalled.into_inner())?;
        } else if let Some(first) = litter.first() {
            note(format_args!(
                "passed over {} hidden or system files, such as {first}",
                litter.len()
            ));
        }
        results.finish(roster.as_ref())
    });
    until_closed(outcome, results.exit)
}

/// With no PATH, the work is the file that the command names, or else the program itself.
fn paths(arguments: &Arguments, grader: &Grader) -> Vec<PathBuf> {
    let Some(recipe) = grader.recipe.as_ref().filter(|_| arguments.paths.is_empty()) else {
        return arguments.paths.clone();
    };
    let word = recipe.source().unwrap_or(&recipe.run[0]);
    let installed = which::which(word).ok().filter(|_| !Path::new(word).exists());
    vec![installed.unwrap_or(word.into())]
}

/// Everyone's submissions, and the litter among them.
fn find(
    paths: &[PathBuf],
    one: bool,
    rubric: &Rubric,
    store: &mut Store,
) -> Result<(Vec<Submission>, Vec<String>)> {
    let (submissions, litter) = class::submissions(paths, one, rubric.late.due.as_deref(), store)?;
    // When no path can even be opened, there is no batch for one bad item to be a part of.
    let unopened = |submission: &Submission| match &submission.entries[..] {
        [only] if paths.iter().any(|path| *path == only.path) => {
            Some(format!(": {} {}", only.path, only.content.as_ref().err()?))
        }
        _ => None,
    };
    if let Some(reasons) = submissions.iter().map(unopened).collect::<Option<String>>() {
        bail!("there is nothing to grade{reasons}");
    }
    let timed = submissions.iter().any(|one| one.student.system == Some(System::Blackboard));
    if timed && rubric.late.penalty > 0.0 && rubric.late.due.is_none() {
        warn("Blackboard does not say who was late: give `due` under [late] in the rubric");
    }
    Ok((submissions, litter))
}

/// The marks so far, each printed as it comes.
struct Results<'a> {
    arguments: &'a Arguments,
    class: Vec<Marks>,
    exit: Exit,
    /// The faults of our own that have been reported, so that none is repeated.
    causes: Vec<String>,
}

impl Results<'_> {
    fn take(&mut self, marks: Marks, our_fault: bool) -> Result<()> {
        self.exit = self.exit.max(match () {
            _ if our_fault => Exit::Failure,
            _ if marks.passed && marks.error.is_none() => Exit::Fine,
            _ => Exit::Fault,
        });
        if let Some(why) = marks.error.clone().filter(|why| our_fault && !self.causes.contains(why))
        {
            complain(format_args!("{}: {why}", marks.path));
            self.causes.push(why);
        }
        let has_folder = self.arguments.out.is_some();
        let printed = match self.arguments.format {
            Format::Text if has_folder => text::line(&marks),
            Format::Text if self.class.is_empty() => text::whole(&marks),
            Format::Text => format!("\n{}", text::whole(&marks)),
            Format::Json => serde_json::to_string(&marks)? + "\n",
            Format::Gradescope => gradescope::results(&marks).to_string() + "\n",
            Format::Csv | Format::Junit => String::new(),
        };
        self.class.push(marks);
        match io::stdout().write_all(printed.as_bytes()).map_err(Into::into) {
            // The folder is the real result, so a closed pipe must not cut it short.
            Err(error) if has_folder && is_closed_pipe(&error) => Ok(()),
            outcome => outcome,
        }
    }

    fn finish(&self, roster: Option<&Roster>) -> Result<Exit> {
        let gap = if self.arguments.out.is_some() { "" } else { "\n" };
        let ending = match self.arguments.format {
            Format::Text if self.class.len() > 1 => {
                format!("{gap}{}", text::summary(&self.class)).into()
            }
            Format::Csv => gradebook::full(&self.class, roster)?,
            Format::Junit => pages::junit(&self.class)?.into(),
            _ => Vec::new(),
        };
        io::stdout().write_all(&ending)?;
        Ok(self.exit)
    }
}

/// Writes the reports on the whole class, and says what is left for the marker to do.
fn close(
    folder: &Folder,
    class: &[Marks],
    roster: Option<&Roster>,
    litter: Vec<String>,
    recalled: usize,
) -> Result<()> {
    let litter = litter.into_iter().map(|path| Fate { path, fate: class::LITTER.to_owned() });
    folder.close(class, roster, &Vec::from_iter(litter))?;
    if let Some((roster, first)) = roster.zip(class.first())
        && let Some(theirs) = roster.maximum(&first.graded_with.rubric.title)
        && theirs != first.max_score
    {
        warn(format_args!(
            "the roster has the assignment out of {theirs}, but these marks are out of {}: change \
             one before you import",
            first.max_score
        ));
    }
    if recalled > 0 {
        note(format_args!("files not run, being the same as one graded before: {recalled}"));
    }
    let (awaiting, sheet) =
        (class.iter().filter(|marks| !marks.awaiting.is_empty()).count(), folder.by_hand());
    if awaiting > 0 {
        warn(format_args!(
            "students who await marks in {}, and are blank in import.csv: {awaiting}",
            sheet.display()
        ));
    }
    note(format_args!("start with {}", sheet.with_file_name("class.html").display()));
    Ok(())
}
