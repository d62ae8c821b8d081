//! The command: arguments and I/O, one file a subcommand. It is not public API.

mod call;
mod class;
mod coordinates;
mod exit;
mod explain;
mod grade;
mod gtp;
mod input;
mod jobs;
mod kit;
mod lines;
mod matches;
mod perft;
mod play;
mod playground;
mod replay;
mod review;
mod seed;
mod solve;
mod tournament;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use exit::{Exit, complain, until_closed};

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
    Review(review::Arguments),
    Tournament(Box<tournament::Arguments>),
    Kit(kit::Arguments),
    Playground(playground::Arguments),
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

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    ExitCode::from(run(std::env::args_os()))
}

/// Runs the command with these words, of which the first is its name. Gives the exit status.
pub(crate) fn run(words: impl Iterator<Item = OsString>) -> u8 {
    let outcome = match Arguments::parse_from(words).command {
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Perft(arguments) => perft::run(&arguments),
        Command::Match(arguments) => matches::run(&arguments),
        Command::Gtp(arguments) => gtp::run(&arguments),
        Command::Completions { shell } => completions(shell),
        Command::Call(arguments) => call::run(&arguments),
        Command::Review(arguments) => review::run(&arguments),
        Command::Tournament(arguments) => tournament::run(&arguments),
        Command::Kit(arguments) => kit::run(&arguments),
        Command::Playground(arguments) => playground::run(&arguments),
        Command::Grade(arguments) => grade::run(&arguments),
    };
    let exit = until_closed(outcome, Exit::Fine).unwrap_or_else(|error| {
        complain(format_args!("{error:#}"));
        Exit::Failure
    });
    // Inside Python, nothing else writes out a last line that has no end.
    let _ = io::stdout().flush();
    exit as u8
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "outflank", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Fine)
}
