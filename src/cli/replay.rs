//! `outflank replay`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{Exit, complain, warn};
use crate::files;
use crate::grade::key::Key;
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
    /// Write the calls made, with their answers, as a key for `grade --key`; - is standard output
    #[arg(long, value_name = "FILE")]
    write_key: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let mut key = arguments.write_key.as_ref().map(|_| Key::default());
    let mut exits = Vec::new();
    if arguments.files.is_empty() {
        exits.push(run_script(
            "-e",
            arguments.text.as_deref().unwrap_or(script::REQUIRED),
            &mut key,
        )?);
    }
    for path in &arguments.files {
        exits.push(match files::read_text(path, 4) {
            Ok(text) => run_script(&path.display().to_string(), &text, &mut key)?,
            Err(error) => {
                complain(format_args!("{error:#}"));
                Exit::Failure
            }
        });
    }
    let worst = exits.iter().copied().max().unwrap_or(Exit::Fine);
    if let Some((path, key)) = arguments.write_key.as_ref().zip(key) {
        ensure!(worst == Exit::Fine, "no key is written, because it would lack some of the cases");
        files::write_or_print(path, &key.text())?;
    }
    Ok(if exits.iter().all(|&exit| exit == worst) { worst } else { Exit::Fault })
}

fn run_script(name: &str, text: &str, key: &mut Option<Key>) -> Result<Exit> {
    let report = |error: &ScriptError| {
        complain(format_args!("{name}:{}:{}: {}", error.line, error.column, error.cause));
    };
    let mut exit = Exit::Fine;
    for step in script::replay(text) {
        match step {
            Ok(step) => {
                let mut skipped = false;
                if let Some(key) = key {
                    step.calls().iter().for_each(|call| key.add(step.line(), call));
                    skipped = step.calls().last().is_some_and(|call| call.answer().is_err());
                    key.skipped
                        .drain(..)
                        .for_each(|(line, why)| warn(format_args!("{name}:{line}: skipped {why}")));
                } else {
                    write!(io::stdout(), "{step}")?;
                }
                if let Some(error) = step.error().filter(|_| !skipped) {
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
