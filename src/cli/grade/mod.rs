//! `outflank grade`

mod printer;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use clap::ValueEnum;

use super::exit::{Exit, until_closed, warn};
use super::jobs::Jobs;
use crate::files;
use crate::grade::examine::Dialect;
use crate::grade::examine::Examiner;
use crate::grade::examine::Recipe;
use crate::grade::intake::{Download, Reading, System};
use crate::grade::pipeline::Pipeline;
use crate::grade::report::autograder;
use crate::grade::rubric::{self, Rubric};
use crate::grade::sandbox::{self, Confinement, Fence, Readable};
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
    /// Who is in the class: a gradebook's export or any table of names, as CSV or .xlsx
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Which system the download is from [default: told by its names]
    #[arg(long, conflicts_with = "one", ignore_case = true)]
    system: Option<Source>,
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
    /// Where there is no Landlock, run student code as users with ids from this one up. It needs root
    #[arg(long, value_name = "UID", conflicts_with = "unconfined", value_parser = clap::value_parser!(u32).range(1..1 << 31))]
    fallback_users: Option<u32>,
    /// Run student code with all your own rights
    #[arg(long)]
    unconfined: bool,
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

#[derive(Clone, Copy, ValueEnum)]
enum Source {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    #[value(alias = "github")]
    Classroom,
    Classroom50,
    Gradescope,
    Sakai,
    None,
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
    if let Some(absent) = arguments.allow_read.iter().find(|path| !path.exists()) {
        bail!("--allow-read: there is no {}", absent.display());
    }
    let fence = if arguments.unconfined {
        Fence::Unconfined
    } else {
        Fence::strongest(arguments.fallback_users)?
    };
    let readable = Readable::new(arguments.allow_read.clone(), arguments.private_paths(&rubric));
    let confinement = Confinement::new(fence, rubric.limits.clone(), readable);
    let recipe = match (&arguments.command, &rubric.command) {
        (Some(run), _) => Some(Recipe::new(run, arguments.build.as_deref(), None)?),
        (None, Some(run)) => Some(Recipe::new(run, rubric.build.as_deref(), Some(&rubric.files))?),
        (None, None) => None,
    };
    let download = Download {
        paths: arguments.paths_to_grade(recipe.as_ref()),
        reading: arguments.reading(),
        roster: arguments.roster.clone(),
        gradescope_metadata: arguments.gradescope_metadata.clone(),
    };
    let command = recipe.as_ref().map(|recipe| CommandFiles {
        main: recipe.source().map(str::to_owned),
        all: recipe.sources.clone(),
    });
    let examiner = Examiner::new(confinement, rubric.seed, keys.calls, arguments.ml, recipe, rubric.player.trial());
    let provenance = Provenance {
        outflank: env!("CARGO_PKG_VERSION").to_owned(),
        seed: rubric.seed,
        interpreters: Vec::new(),
        rubric: rubric.into(),
        keys: keys.digests,
    };
    let scheme = Scheme { provenance, command };
    let pipeline = Pipeline {
        examiner,
        given,
        outside_code: OutsideCode::read(&arguments.starter, &arguments.compare, &scheme)?,
        scheme,
        out: arguments.out.clone().map(|path| Out { path, is_same_class: arguments.same_class }),
        threads: arguments.jobs.threads(),
    };

    ctrlc::set_handler(sandbox::interrupt)?;
    let mut printer = Printer::new(arguments.format, arguments.out.is_some());
    let outcome = match pipeline.run(&download, &mut printer) {
        Ok((class, all_marks)) => printer.finish(&class, &all_marks),
        Err(_) if sandbox::interrupted() && arguments.out.is_some() => {
            Err(anyhow!("interrupted: the same command goes on from here"))
        }
        Err(error) => Err(error),
    };
    until_closed(outcome, printer.exit)
}

impl Arguments {
    fn reading(&self) -> Reading {
        match self.system {
            None if self.one => Reading::OneEach,
            None => Reading::Detect,
            Some(Source::Canvas) => Reading::From(System::Canvas),
            Some(Source::Moodle) => Reading::From(System::Moodle),
            Some(Source::Blackboard) => Reading::From(System::Blackboard),
            Some(Source::Brightspace) => Reading::From(System::Brightspace),
            Some(Source::Classroom) => Reading::From(System::Classroom),
            Some(Source::Gradescope) => Reading::From(System::Gradescope),
            Some(Source::Classroom50) => Reading::From(System::Classroom50),
            Some(Source::Sakai) => Reading::From(System::Sakai),
            Some(Source::None) => Reading::ByHand,
        }
    }

    /// What no student's code may read, wherever it is kept.
    fn private_paths(&self, rubric: &Rubric) -> Vec<PathBuf> {
        let lists = [&self.paths, &self.compare, &rubric.keys].into_iter().flatten();
        let others = [&self.out, &self.rubric, &self.roster, &self.gradescope_metadata];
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
