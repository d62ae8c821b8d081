//! `outflank grade`

mod printer;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::class::{ClassOptions, interruptible};
use super::exit::{Exit, until_closed, warn};
use crate::files;
use crate::grade::examine::Examiner;
use crate::grade::examine::Recipe;
use crate::grade::intake::Download;
use crate::grade::pipeline::Pipeline;
use crate::grade::report::autograder;
use crate::grade::rubric::{self, Rubric};
use crate::grade::scheme::{CommandFiles, Scheme};
use crate::grade::score::Provenance;
use crate::grade::similar::OutsideCode;
use crate::grade::source::SourceFile;
use crate::grade::store::Out;
use crate::kit;
use printer::{Format, Printer};

/// Mark submissions, and show the smallest board on which each goes wrong
///
/// A PATH is a student's file, folder or archive, or a whole class: a download from a course's
/// system, or a folder with an entry for each student.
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
    /// Go on in a FOLDER that seems to be for another assignment or class
    #[arg(long, requires = "out")]
    same_class: bool,
    /// Look for copies of this too: an earlier term's download, or a solution from the web. It may
    /// be repeated, and later runs remember it
    #[arg(long, value_name = "PATH", requires = "out")]
    compare: Vec<PathBuf>,
    /// Code that you gave the class, which is no sign of copying. It may be repeated, and later runs
    /// remember it
    #[arg(long, value_name = "PATH", requires = "out")]
    starter: Vec<PathBuf>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// Weights, limits, a late penalty, and what a person marks
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// More cases, from `replay --write-key`; may be repeated
    #[arg(long, value_name = "FILE")]
    key: Vec<PathBuf>,
    /// The seed of the generated cases [default: the rubric's, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..1 << 63))]
    seed: Option<u64>,
    /// Mark the six functions through a program that answers as `outflank call` does
    #[arg(long, value_name = "COMMAND")]
    command: Option<String>,
    /// Run this first, in each submission, to compile it
    #[arg(long, value_name = "COMMAND", requires = "command")]
    build: Option<String>,
    #[command(flatten)]
    class: ClassOptions,
    /// Write the default rubric, with comments, and mark nothing; - is standard output
    #[arg(long, value_name = "FILE", exclusive = true)]
    write_rubric: Option<PathBuf>,
    /// Write an autograder to upload to Gradescope, and mark nothing
    #[arg(long, value_name = "FILE.zip", conflicts_with_all = ["paths", "out", "roster"])]
    gradescope_bundle: Option<PathBuf>,
    /// Take the time of handing in, and the deadline, from Gradescope's submission_metadata.json
    #[arg(long, value_name = "FILE", requires = "one")]
    gradescope_metadata: Option<PathBuf>,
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
    let mut keys = rubric::keys::read(&rubric.keys)?;
    let mut given = kit::starters();
    for path in &rubric.files {
        let (name, text) = (path.display().to_string(), files::read_text(path, 1)?);
        keys.digests.insert(name.clone(), files::digest(&text));
        given.push(SourceFile { name, text });
    }
    keys.warnings.iter().for_each(warn);
    if let Some(path) = &arguments.gradescope_bundle {
        return autograder::bundle(path, &rubric, &arguments.passed_on()).map(|()| Exit::Fine);
    }
    let confinement = arguments.class.confinement(&rubric, arguments.private_paths(&rubric))?;
    let recipe = match (&arguments.command, &rubric.command) {
        (Some(run), _) => Some(Recipe::new(run, arguments.build.as_deref(), None)?),
        (None, Some(run)) => Some(Recipe::new(run, rubric.build.as_deref(), Some(&rubric.files))?),
        (None, None) => None,
    };
    let download = Download {
        gradescope_metadata: arguments.gradescope_metadata.clone(),
        ..arguments.class.download(arguments.paths_to_grade(recipe.as_ref()))
    };
    let command = recipe.as_ref().map(|recipe| CommandFiles {
        main: recipe.source().map(str::to_owned),
        all: recipe.sources.clone(),
    });
    let examiner = Examiner::new(
        confinement,
        rubric.seed,
        keys.calls,
        arguments.class.ml,
        recipe,
        rubric.player.trial(),
    );
    let scheme = Scheme { provenance: Provenance::new(rubric, keys.digests), command };
    let pipeline = Pipeline {
        examiner,
        given,
        outside_code: OutsideCode::read(&arguments.starter, &arguments.compare, &scheme)?,
        scheme,
        out: arguments.out.clone().map(|path| Out { path, is_same_class: arguments.same_class }),
        threads: arguments.class.jobs.threads(),
    };

    let mut printer = Printer::new(arguments.format, arguments.out.is_some());
    let marked = interruptible(arguments.out.is_some(), || pipeline.run(&download, &mut printer));
    let outcome = marked.and_then(|(class, all_marks)| printer.finish(&class, &all_marks));
    until_closed(outcome, printer.exit)
}

impl Arguments {
    /// What no student's code may read, wherever it is kept.
    fn private_paths(&self, rubric: &Rubric) -> Vec<PathBuf> {
        let lists = [&self.paths, &self.compare, &rubric.keys].into_iter().flatten();
        let others = [&self.out, &self.rubric, &self.gradescope_metadata];
        lists.chain(others.into_iter().flatten()).cloned().collect()
    }

    /// With no PATH, the work is the file that the command names, or else the program itself.
    fn paths_to_grade(&self, recipe: Option<&Recipe>) -> Vec<PathBuf> {
        let Some(recipe) = recipe.filter(|_| self.paths.is_empty()) else {
            return self.paths.clone();
        };
        let word = recipe.source().unwrap_or(&recipe.run[0]);
        let installed = which::which(word).ok().filter(|_| !Path::new(word).exists());
        vec![installed.unwrap_or(word.into())]
    }

    /// The options that a bundle's runs need and that a rubric does not hold.
    fn passed_on(&self) -> Vec<String> {
        let ml = self
            .class
            .ml
            .and_then(|dialect| dialect.to_possible_value())
            .map(|value| format!("--ml={}", value.get_name()));
        let recipe = [("command", &self.command), ("build", &self.build)];
        let recipe = recipe
            .into_iter()
            .filter_map(|(name, line)| Some(format!("--{name}={}", line.as_ref()?)));
        ml.into_iter()
            .chain(recipe)
            .chain(
                self.class.allow_read.iter().map(|path| format!("--allow-read={}", path.display())),
            )
            .collect()
    }
}
