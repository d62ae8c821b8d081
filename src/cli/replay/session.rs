//! The arguments of `outflank replay`, and what it keeps track of as it runs.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use crate::cli::coordinates::axes_parser;
use crate::cli::exit::{Exit, complain};
use crate::cli::input::{Inputs, Style};
use crate::picture::Axes;
use crate::testing::key::Key;

/// Run test cases in the ML handout's notation, or replay games through the rules
///
/// With no FILE, runs the test cases that the handout requires. One game shows its last board; many
/// give a line each and a total. On a terminal, `replay -` gives a prompt like ML's.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  outflank replay -e 'show(move((3,5),init))'\n  outflank replay -e f5d6c3 --all\n  outflank replay --to html > required.html"
)]
pub struct Arguments {
    #[command(flatten)]
    pub(super) inputs: Inputs,
    /// Show the board after N moves. A script's boards are counted from 0
    #[arg(long, value_name = "N")]
    pub(super) at: Option<usize>,
    /// Show the board after every turn
    #[arg(long, conflicts_with = "at")]
    pub(super) all: bool,
    /// How to label the boards [default: as the input does]
    #[arg(long, value_parser = axes_parser())]
    pub(super) axes: Option<Axes>,
    /// Print it in another form instead
    #[arg(long, value_name = "FORMAT", conflicts_with = "format")]
    pub(super) to: Option<Target>,
    /// What to print
    #[arg(long, default_value = "text")]
    pub(super) format: Style,
    /// Write the calls made, with their answers, as a key for `grade --key`; - is standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["to", "format", "all", "at"])]
    pub(super) write_key: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Target {
    Moves,
    Pgn,
    Script,
    /// One game or script, in a playground that steps through it
    Html,
    /// Its last board, the one that --at names, or --all
    Svg,
}

pub struct Replay<'a> {
    pub(super) arguments: &'a Arguments,
    pub(super) output: BufWriter<io::StdoutLock<'static>>,
    pub(super) key: Option<Key>,
    pub(super) totals: Totals,
    /// The worst that has been found so far.
    pub(super) worst: Exit,
}

impl Replay<'_> {
    /// An error on standard error, in its place among the results.
    pub(super) fn report(&mut self, message: impl std::fmt::Display, exit: Exit) -> Result<Exit> {
        self.worst = self.worst.max(exit);
        self.output.flush()?;
        complain(message);
        Ok(exit)
    }
}

#[derive(Default)]
pub struct Totals {
    pub games: usize,
    pub(super) legal: usize,
    pub(super) finished: usize,
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Totals { games, legal, finished } = self;
        write!(
            f,
            "{games} games: {legal} legal, of which {finished} are finished; {} with a fault",
            games - legal
        )
    }
}
