//! The command: arguments and I/O, one file a subcommand. It is not public API.

mod call;
mod explain;
mod grade;
mod input;
mod jobs;
mod play;
mod replay;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::plain::printable;

/// Teach, grade and call the rules of Othello.
#[derive(Parser)]
#[command(name = "outflank", version)]
#[command(after_help = "Exit status: 0 if all is well, 1 if the work found a fault, \
    2 if it could not be done.\n\nExample:\n  outflank replay")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Replay(replay::Arguments),
    Play(play::Arguments),
    Explain(explain::Arguments),
    Grade(Box<grade::Arguments>),
    Call(call::Arguments),
}

/// How a command ended. The worse of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Fine = 0,
    /// The work was done, and found a fault.
    Fault = 1,
    /// The work could not be done.
    Failure = 2,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Call(arguments) => call::run(&arguments),
        Command::Grade(arguments) => grade::run(&arguments),
    };
    let exit = outcome.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Exit::Fine;
        }
        complain(format_args!("{error:#}"));
        Exit::Failure
    });
    ExitCode::from(exit as u8)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe)
}

fn complain(message: impl Display) {
    note(format_args!("error: {message}"));
}

fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// A line on standard error. If that is closed, there is nobody left to tell.
fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}
