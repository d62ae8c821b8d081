//! The command: arguments and I/O, one file a subcommand. It is not public API.

mod call;
mod explain;
mod grade;
mod gtp;
mod input;
mod jobs;
mod matches;
mod perft;
mod play;
mod players;
mod replay;
mod solve;

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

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
    Solve(solve::Arguments),
    Perft(perft::Arguments),
    Match(matches::Arguments),
    Gtp(gtp::Arguments),
    /// Print a script that completes the command's arguments in a shell
    #[command(after_help = "Example:\n  outflank completions bash > outflank.bash")]
    Completions {
        /// The shell that is to load it
        shell: clap_complete::Shell,
    },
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
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Perft(arguments) => perft::run(&arguments),
        Command::Match(arguments) => matches::run(&arguments),
        Command::Gtp(arguments) => gtp::run(&arguments),
        Command::Completions { shell } => completions(shell),
        Command::Call(arguments) => call::run(&arguments),
        Command::Grade(arguments) => grade::run(&arguments),
    };
    let exit = until_closed(outcome, Exit::Fine).unwrap_or_else(|error| {
        complain(format_args!("{error:#}"));
        Exit::Failure
    });
    ExitCode::from(exit as u8)
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "outflank", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Fine)
}

/// The next line of a protocol, or inside that `None` for one of over 1 MB, which is passed over.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Option<String>>> {
    const MOST: usize = 1 << 20;
    let mut line = Vec::new();
    if input.by_ref().take(MOST as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() > MOST && !line.ends_with(b"\n") {
        return input.skip_until(b'\n').map(|_| Some(None));
    }
    Ok(Some(Some(crate::files::decode(&line))))
}

/// A reader that has gone, as `head` does, ends the work quietly with what was found `so_far`.
fn until_closed(outcome: anyhow::Result<Exit>, so_far: Exit) -> anyhow::Result<Exit> {
    outcome.or_else(|error| if is_closed_pipe(&error) { Ok(so_far) } else { Err(error) })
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
