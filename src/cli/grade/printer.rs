//! Prints a run of `outflank grade` as it goes, and works out its exit status.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::cli::class::tell;
use crate::cli::exit::{Exit, complain, is_closed_pipe, note};
use crate::grade::intake::Class;
use crate::grade::notice::Notice;
use crate::grade::pipeline::Listener;
use crate::grade::report::{gradebook, gradescope, junit, text};
use crate::grade::score::Marks;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Junit,
    Gradescope,
}

pub struct Printer {
    format: Format,
    /// With a folder of reports, each student gets only a line here.
    has_folder: bool,
    printed: usize,
    /// The grader's own failures that have been reported, so that none is repeated.
    failures: Vec<String>,
    pub exit: Exit,
}

impl Printer {
    pub fn new(format: Format, has_folder: bool) -> Printer {
        Printer { format, has_folder, printed: 0, failures: Vec::new(), exit: Exit::Fine }
    }

    /// Prints what speaks of the whole class.
    pub fn finish(&self, class: &Class, all_marks: &[Marks]) -> Result<Exit> {
        let gap = if self.has_folder { "" } else { "\n" };
        let ending = match self.format {
            Format::Text if all_marks.len() > 1 => {
                format!("{gap}{}", text::summary(all_marks)).into()
            }
            Format::Csv => gradebook::full(&class.course, all_marks)?,
            Format::Junit => junit::suites(all_marks)?.into(),
            _ => Vec::new(),
        };
        io::stdout().write_all(&ending)?;
        Ok(self.exit)
    }
}

impl Listener for Printer {
    fn found(&mut self, class: &Class) -> Result<()> {
        let count = class.submissions.len();
        ensure!(
            self.format != Format::Gradescope || count == 1,
            "--format gradescope is for one submission, and here are {count}: try --one"
        );
        Ok(())
    }

    fn marked(&mut self, marks: &Marks) -> Result<()> {
        if let Some(why) = marks.grader_failure() {
            self.exit = Exit::Failure;
            if self.failures.iter().all(|earlier| earlier != why) {
                complain(format_args!("{}: {why}", marks.path));
                self.failures.push(why.to_owned());
            }
        } else if !marks.passed
            || marks.withheld.is_some()
            || !marks.doubts.is_empty()
            || marks.outdated
        {
            self.exit = self.exit.max(Exit::Fault);
        }
        let text = match self.format {
            Format::Text if self.has_folder => text::line(marks),
            Format::Text if self.printed == 0 => text::whole(marks),
            Format::Text => format!("\n{}", text::whole(marks)),
            Format::Json => serde_json::to_string(marks)? + "\n",
            Format::Gradescope => gradescope::results(marks).to_string() + "\n",
            Format::Csv | Format::Junit => String::new(),
        };
        self.printed += 1;
        match io::stdout().write_all(text.as_bytes()).map_err(Into::into) {
            // The folder is the real result, so a closed pipe must not cut it short.
            Err(error) if self.has_folder && is_closed_pipe(&error) => Ok(()),
            outcome => outcome,
        }
    }

    fn notice(&mut self, notice: &Notice) {
        if notice.is_doubt() {
            self.exit = self.exit.max(Exit::Fault);
        }
        tell(notice);
    }

    fn note(&mut self, message: &str) {
        note(message);
    }
}
