//! What decides a submission's marks, apart from running it.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;

use super::intake::{self, Choice, Class, Download, Listing, Submission};
use super::notice::Notice;
use super::score::{Provenance, late};
use super::source::{SourceFile, imports};

#[derive(Clone, Deserialize)]
pub struct Scheme {
    /// The rubric, and all else that the marks depend on.
    pub provenance: Provenance,
    /// `None` unless the work is run by a command of the teacher's.
    pub command: Option<CommandFiles>,
}

/// The source files that a teacher's command names.
#[derive(Clone, Deserialize)]
pub struct CommandFiles {
    /// The one that the student's file stands as.
    pub main: Option<String>,
    pub all: Vec<String>,
}

impl Scheme {
    /// Lists a download, with the modules of any file that is named by itself. `out` is passed over.
    pub fn list(&self, download: &Download, out: Option<&Path>) -> Result<Listing> {
        let loads = |main: &SourceFile, file: &SourceFile| match &self.command {
            Some(CommandFiles { main, all }) => {
                imports::for_command(main.as_deref(), all, &file.text)
            }
            None => imports::wanted_by(file, main.language()),
        };
        Ok(Listing::of(download, out)?.with_neighbours(&loads))
    }

    /// What to tell the teacher before anything is run.
    pub fn notices(&self, class: &Class) -> Vec<Notice> {
        [class.notices.clone(), late::notices(class, &self.provenance.rubric.late)].concat()
    }

    /// The files to grade. `preferred` is the marker's choice, if they have made one.
    pub fn choose(&self, submission: &Submission, class: &Class, preferred: &str) -> Choice {
        match &self.command {
            Some(CommandFiles { main, all }) => {
                intake::choose_program(submission, main.as_deref(), all, preferred)
            }
            None => {
                intake::choose(submission, &self.provenance.rubric.tasks, &class.usual, preferred)
            }
        }
    }
}
