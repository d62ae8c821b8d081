//! `outflank call`

use std::io::{self, Write};

use anyhow::Result;

use super::exit::Exit;
use super::lines::next_line;
use crate::call::json;

/// Call the rules from any language: a JSON request on each line in, a reply on each line out
///
/// `fn` is legalpos, color, emptysquare, flanks, move, show, init, pass, legal_moves or result. The
/// arguments are `position`, `state` and `direction`. Each reply is flushed at once.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  echo '{\"fn\":\"legalpos\",\"position\":[3,5]}' | outflank call"
)]
pub struct Arguments {
    /// Accepted for the sake of scripts that pass it to every subcommand
    #[arg(long, hide = true, value_parser = ["json"])]
    format: Option<String>,
}

pub fn run(_: &Arguments) -> Result<Exit> {
    let (mut input, mut output, mut exit) = (io::stdin().lock(), io::stdout().lock(), Exit::Fine);
    while let Some(line) = next_line(&mut input)? {
        let reply = match line {
            None => serde_json::json!({ "error": "the line is over 1 MB long" }),
            Some(blank) if blank.trim().is_empty() => continue,
            Some(request) => json::reply(&request),
        };
        if reply.get("error").is_some() {
            exit = Exit::Fault;
        }
        output.write_all(format!("{reply}\n").as_bytes())?;
        output.flush()?;
    }
    Ok(exit)
}
