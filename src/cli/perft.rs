//! `outflank perft`

use std::io::{self, Write};

use anyhow::Result;

use super::exit::Exit;
use super::input::Style;

/// Count the move sequences from the start, as published tables do
///
/// A pass is a ply, and a game that ended sooner counts once. Each ply takes about nine times as long.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank perft 9")]
pub struct Arguments {
    /// How many plies, at most 20
    #[arg(value_parser = clap::value_parser!(u32).range(..=20))]
    depth: u32,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Style,
}

pub fn run(&Arguments { depth, format }: &Arguments) -> Result<Exit> {
    let count = crate::search::perft(&crate::init(), depth);
    match format {
        Style::Text => writeln!(io::stdout(), "{count}")?,
        Style::Json => {
            writeln!(io::stdout(), "{}", serde_json::json!({ "depth": depth, "count": count }))?
        }
    }
    Ok(Exit::Fine)
}
