//! `outflank grade`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::jobs::Jobs;
use super::{Exit, complain, note, warn};
use crate::call::Call;
use crate::files;
use crate::grade::batch::Batch;
use crate::grade::class::roster::Roster;
use crate::grade::class::{self, Fate, Store, by_hand};
use crate::grade::command::Recipe;
use crate::grade::confine::{self, Confinement};
use crate::grade::key::{self, BUILT_IN, Key};
use crate::grade::marks::{Marks, Provenance};
use crate::grade::ml::Dialect;
use crate::grade::report::folder::Folder;
use crate::grade::report::{gradebook, gradescope, pages, text};
use crate::grade::rubric::{self, Rubric};
use crate::grade::{Grader, digest};

/// Mark submissions, and show the smallest board on which each goes wrong
///
/// A PATH is a student's file, folder or zip, or a whole class: a download from Canvas, Moodle or
/// Blackboard, or a folder with an entry for each student.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank grade hw1.sml
  outflank grade submissions.zip --out marks/")]
pub struct Arguments {
    /// What to mark; - is standard input
    #[arg(value_name = "PATH", required_unless_present_any = ["write_rubric", "gradescope_bundle", "command"])]
    paths: Vec<PathBuf>,
    /// Write the gradebook and the reports here, and go on from what is here already
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// Weights, limits, a late penalty, and what a person marks
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// A gradebook export, so that those who handed in nothing are listed too
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// More cases, from `replay --write-key`; may be repeated
    #[arg(long, value_name = "FILE")]
    key: Vec<PathBuf>,
    /// The seed of the generated cases [default: the rubric's, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..1 << 63))]
    seed: Option<u64>,
    /// The ML to try first [default: poly, if it is installed]
    #[arg(long, value_name = "ML")]
    ml: Option<Dialect>,
    /// Mark the six functions through a program that answers as `outflank call` does
    #[arg(long, value_name = "COMMAND")]
    command: Option<String>,
    /// Run this first, in each submission, to compile it
    #[arg(long, value_name = "COMMAND", requires = "command")]
    build: Option<String>,
    /// Take each PATH for one student's work, whatever it looks like
    #[arg(long)]
    one: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// Let student code read this too, such as an interpreter's libraries; may be repeated
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Run student code with all your own rights
    #[arg(long)]
    unconfined: bool,
    /// Write the default rubric, with comments, and mark nothing; - is standard output
    #[arg(long, value_name = "FILE", exclusive = true)]
    write_rubric: Option<PathBuf>,
    /// Write an autograder to upload to Gradescope, and mark nothing
    #[arg(long, value_name = "FILE.zip", conflicts_with_all = ["paths", "out", "roster"])]
    gradescope_bundle: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Junit,
    Gradescope,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    if let Some(path) = &arguments.write_rubric {
        ensure!(!path.exists(), "{} is there already, and is left as it is", path.display());
        return files::write_or_print(path, rubric::TEMPLATE).map(|()| Exit::Fine);
    }
    let mut rubric =
        arguments.rubric.as_deref().map_or_else(|| Ok(Rubric::default()), Rubric::load)?;
    rubric.seed = arguments.seed.unwrap_or(rubric.seed);
    rubric.keys.extend(arguments.key.iter().cloned());
    let (keyed, keys) = read_keys(&rubric.keys)?;
    if let Some(path) = &arguments.gradescope_bundle {
        return gradescope::bundle(path, &rubric, &arguments.passed_on()).map(|()| Exit::Fine);
    }
    if let Some(absent) = arguments.allow_read.iter().find(|path| !path.exists()) {
        bail!("--allow-read: there is no {}", absent.display());
    }
    let confinement = Confinement::new(
        !arguments.unconfined,
        rubric.limits.clone(),
        arguments.allow_read.clone(),
    )?;
    let recipe = arguments
        .command
        .as_deref()
        .map(|run| Recipe::new(run, arguments.build.as_deref()))
        .transpose()?;
    let grader = Grader::new(confinement, rubric.seed, keyed, arguments.ml, recipe);
    let provenance = Provenance {
        outflank: env!("CARGO_PKG_VERSION"),
        seed: rubric.seed,
        interpreters: Vec::new(),
        rubric: rubric.into(),
        keys,
    };
    ctrlc::set_handler(confine::interrupt)?;
    mark(arguments, &grader, provenance).map_err(|error| match &arguments.out {
        Some(_) if confine::interrupted() => {
            anyhow::anyhow!("interrupted: the same command goes on from here")
        }
        _ => error,
    })
}

impl Arguments {
    /// The options that a bundle's runs need and that a rubric does not hold.
    fn passed_on(&self) -> Vec<String> {
        let ml = self
            .ml
            .and_then(|dialect| dialect.to_possible_value())
            .map(|value| format!("--ml={}", value.get_name()));
        let recipe = [("command", &self.command), ("build", &self.build)];
        let recipe = recipe
            .into_iter()
            .filter_map(|(name, line)| Some(format!("--{name}={}", line.as_ref()?)));
        ml.into_iter()
            .chain(recipe)
            .chain(self.allow_read.iter().map(|path| format!("--allow-read={}", path.display())))
            .collect()
    }
}

/// The cases of the built-in keys and of these, and the digests of these.
fn read_keys(paths: &[PathBuf]) -> Result<(Vec<Call>, BTreeMap<String, String>)> {
    let (mut calls, mut digests) = (Vec::new(), BTreeMap::new());
    for path in paths {
        let (name, text) = (path.display().to_string(), files::read_text(path, 16)?);
        let key = Key::read(&text).with_context(|| name.clone())?;
        key.skipped
            .iter()
            .for_each(|(line, why)| warn(format_args!("{name}:{line}: skipped {why}")));
        digests.insert(name, digest(key.text()));
        calls.extend(key.calls);
        key::check_size(calls.len())?;
    }
    let built_in = BUILT_IN.into_iter().map(|text| Ok(Key::read(text)?.calls));
    Ok(([built_in.collect::<Result<Vec<_>>>()?.concat(), calls].concat(), digests))
}

fn mark(arguments: &Arguments, grader: &Grader, provenance: Provenance) -> Result<Exit> {
    let Arguments { out, format, .. } = arguments;
    // With no PATH, the work is the file that the command names, or else the program itself.
    let own = grader
        .recipe
        .iter()
        .filter(|_| arguments.paths.is_empty())
        .map(|recipe| recipe.source().unwrap_or(&recipe.run[0]));
    let own = own.map(|word| {
        if std::path::Path::new(word).exists() {
            word.into()
        } else {
            which::which(word).unwrap_or(word.into())
        }
    });
    let paths = &Vec::from_iter(arguments.paths.iter().cloned().chain(own));
    let rubric = provenance.rubric.clone();
    let roster = arguments.roster.as_deref().map(Roster::read).transpose()?;
    let mut store = Store::new(out.as_deref())?;
    let (mut submissions, litter) =
        class::submissions(paths, arguments.one, rubric.late.due.as_deref(), &mut store)?;
    // When no path can even be opened, there is no batch for one bad item to be a part of.
    let unopened = |submission: &class::Submission| match &submission.entries[..] {
        [only] if paths.iter().any(|path| *path == only.path) => {
            Some(format!("{} {}", only.path, only.content.as_ref().err()?))
        }
        _ => None,
    };
    if let Some(reasons) = submissions.iter().map(unopened).collect::<Option<Vec<_>>>() {
        bail!(
            "there is nothing to grade{}",
            String::from_iter(reasons.iter().map(|why| format!(": {why}")))
        );
    }
    let usual = class::tasks_set(&submissions);
    roster.iter().flat_map(|roster| roster.enrol(&mut submissions)).for_each(warn);
    ensure!(
        *format != Format::Gradescope || submissions.len() == 1,
        "--format gradescope is for one submission, and here are {}: try --one",
        submissions.len()
    );

    if rubric.late.penalty > 0.0
        && rubric.late.due.is_none()
        && submissions.iter().any(|one| one.student.system == Some(class::System::Blackboard))
    {
        warn("Blackboard does not say who was late: give `due` under [late] in the rubric");
    }

    let folder = out.as_deref().map(|path| Folder::open(path, grader)).transpose()?;
    let sheet = folder
        .as_ref()
        .map(|folder| by_hand::update(&folder.by_hand(), &submissions, &rubric.criteria));
    let (by_hand, warnings) = sheet.transpose()?.unwrap_or_default();
    warnings.into_iter().for_each(warn);

    let batch =
        Batch { grader, provenance, usual, folder: folder.as_ref(), by_hand, recalled: 0.into() };
    let (mut class, mut exit, mut complaints) = (Vec::new(), Exit::Fine, Vec::new());
    arguments.jobs.each(
        &submissions,
        |submission, _| batch.mark(submission),
        |(marks, our_fault)| {
            exit = exit.max(if our_fault {
                Exit::Failure
            } else if marks.passed && marks.error.is_none() {
                Exit::Fine
            } else {
                Exit::Fault
            });
            if let Some(why) =
                marks.error.clone().filter(|why| our_fault && !complaints.contains(why))
            {
                complain(format_args!("{}: {why}", marks.path));
                complaints.push(why);
            }
            let printed = print_one(&marks, *format, out.is_some(), class.is_empty());
            class.push(marks);
            // The folder is the real result, so a closed pipe must not cut it short.
            printed.or_else(|error| {
                if out.is_some() && super::is_closed_pipe(&error) { Ok(()) } else { Err(error) }
            })
        },
    )?;

    if let Some((folder, path)) = folder.as_ref().zip(out.as_ref()) {
        let litter = Vec::from_iter(
            litter.iter().map(|path| Fate { path: path.clone(), fate: class::LITTER.to_owned() }),
        );
        folder.close(&class, roster.as_ref(), &litter)?;
        let (recalled, awaiting) = (
            batch.recalled.into_inner(),
            class.iter().filter(|marks| !marks.awaiting.is_empty()).count(),
        );
        let theirs = roster.as_ref().and_then(|roster| roster.maximum(&rubric.title));
        if let Some((theirs, ours)) = theirs
            .zip(class.first().map(|marks| marks.max_score))
            .filter(|(theirs, ours)| theirs != ours)
        {
            warn(format_args!(
                "the roster has the assignment out of {theirs}, but these marks are out of \
                 {ours}: change one before you import"
            ));
        }
        if recalled > 0 {
            note(format_args!("files not run, being the same as one graded before: {recalled}"));
        }
        if awaiting > 0 {
            warn(format_args!(
                "students who await marks in {}, and are blank in import.csv: {awaiting}",
                folder.by_hand().display()
            ));
        }
        note(format_args!("start with {}", path.join("class.html").display()));
    } else if let Some(first) = litter.first() {
        note(format_args!("passed over {} hidden or system files, such as {first}", litter.len()));
    }
    let ending = match format {
        Format::Text if class.len() > 1 => {
            (if out.is_some() { "" } else { "\n" }.to_owned() + &text::summary(&class)).into()
        }
        Format::Csv => gradebook::full(&class, roster.as_ref())?,
        Format::Junit => pages::junit(&class)?.into(),
        _ => Vec::new(),
    };
    io::stdout().write_all(&ending)?;
    Ok(exit)
}

fn print_one(marks: &Marks, format: Format, brief: bool, first: bool) -> Result<()> {
    let printed = match format {
        Format::Text if brief => text::line(marks),
        Format::Text => if first { "" } else { "\n" }.to_owned() + &text::whole(marks),
        Format::Json => serde_json::to_string(marks)? + "\n",
        Format::Gradescope => gradescope::results(marks).to_string() + "\n",
        Format::Csv | Format::Junit => String::new(),
    };
    Ok(io::stdout().write_all(printed.as_bytes())?)
}
