//! What `grade` and `tournament` share: how to read a class, and how to run its code.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use clap::ValueEnum;

use super::exit::{note, warn};
use super::jobs::Jobs;
use crate::grade::examine::Dialect;
use crate::grade::intake::{Download, Reading, System};
use crate::grade::notice::Notice;
use crate::grade::rubric::Rubric;
use crate::grade::sandbox::{self, Confinement, Fence, Readable};

#[derive(clap::Args)]
pub struct ClassOptions {
    /// Who is in the class: a gradebook's export or any table of names, as CSV or .xlsx
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Which system the download is from [default: told by its names]
    #[arg(long, conflicts_with = "one", ignore_case = true)]
    system: Option<Source>,
    /// The ML to try first [default: poly, if it is installed]
    #[arg(long, value_name = "ML")]
    pub ml: Option<Dialect>,
    /// Take each PATH for one student's work, whatever it looks like
    #[arg(long)]
    one: bool,
    #[command(flatten)]
    pub jobs: Jobs,
    /// Let student code read this too, such as an interpreter's libraries; may be repeated
    #[arg(long, value_name = "PATH")]
    pub allow_read: Vec<PathBuf>,
    /// Where there is no Landlock, run student code as users with ids from this one up. It needs root
    #[arg(long, value_name = "UID", conflicts_with = "unconfined", value_parser = clap::value_parser!(u32).range(1..1 << 31))]
    fallback_users: Option<u32>,
    /// Run student code with all your own rights
    #[arg(long)]
    unconfined: bool,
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

impl ClassOptions {
    pub fn download(&self, paths: Vec<PathBuf>) -> Download {
        Download {
            paths,
            reading: self.reading(),
            roster: self.roster.clone(),
            gradescope_metadata: None,
        }
    }

    /// No student's code may read the roster, or anything that is `private`.
    pub fn confinement(&self, rubric: &Rubric, mut private: Vec<PathBuf>) -> Result<Confinement> {
        if let Some(absent) = self.allow_read.iter().find(|path| !path.exists()) {
            bail!("--allow-read: there is no {}", absent.display());
        }
        let fence = if self.unconfined {
            Fence::Unconfined
        } else {
            Fence::strongest(self.fallback_users)?
        };
        private.extend(self.roster.clone());
        Ok(Confinement::new(
            fence,
            rubric.limits.clone(),
            Readable::new(self.allow_read.clone(), private),
        ))
    }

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
}

/// Does work that Ctrl-C can stop. If it `is_kept` in a folder, the user is told that it can go on.
pub fn interruptible<T>(is_kept: bool, work: impl FnOnce() -> Result<T>) -> Result<T> {
    ctrlc::set_handler(sandbox::interrupt)?;
    work().map_err(|error| match is_kept && sandbox::interrupted() {
        true => anyhow!("interrupted: the same command goes on from here"),
        false => error,
    })
}

pub fn tell(notice: &Notice) {
    if notice.is_doubt() { warn(notice) } else { note(notice) }
}
