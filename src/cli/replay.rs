//! `outflank replay`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::{Exit, complain, files};
use crate::script::{self, ScriptError};

/// Run test cases written in the ML handout's notation
///
/// With no FILE, runs the test cases that the handout requires.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank replay -e 'show(move((3,5),init))'")]
pub struct Arguments {
    /// Scripts to run; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Run TEXT instead of a file
    #[arg(short = 'e', value_name = "TEXT", conflicts_with = "files", allow_hyphen_values = true)]
    text: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    if arguments.files.is_empty() {
        return run_script("-e", arguments.text.as_deref().unwrap_or(script::REQUIRED));
    }
    let mut exits = Vec::new();
    for path in &arguments.files {
        exits.push(match files::read_text(path, 16) {
            Ok(text) => run_script(&path.display().to_string(), &text)?,
            Err(error) => {
                complain(format_args!("{error:#}"));
                Exit::Failure
            }
        });
    }
    let worst = exits.iter().copied().max().unwrap_or(Exit::Fine);
    Ok(if exits.iter().all(|&exit| exit == worst) { worst } else { Exit::Fault })
}

fn run_script(name: &str, text: &str) -> Result<Exit> {
    let report = |error: &ScriptError| {
        complain(format_args!("{name}:{}:{}: {}", error.line, error.column, error.cause));
    };
    let mut exit = Exit::Fine;
    for step in script::replay(text) {
        match step {
            Ok(step) => {
                write!(io::stdout(), "{step}")?;
                if let Some(error) = step.error() {
                    report(error);
                    exit = Exit::Fault;
                }
            }
            Err(error) => {
                report(&error);
                exit = Exit::Failure;
            }
        }
    }
    Ok(exit)
}
