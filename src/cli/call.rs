//! `outflank call`

use std::io::{self, BufRead, Read, Write};

use anyhow::Result;

use super::Exit;
use crate::call::json;
use crate::files;

/// A full board takes under 1 kB.
const MAX_LINE: usize = 1 << 20;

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
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(exit);
        }
        let reply = match files::decode(&line) {
            _ if line.len() > MAX_LINE && !line.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
                serde_json::json!({ "error": "the line is over 1 MB long" })
            }
            blank if blank.trim().is_empty() => continue,
            request => json::reply(&request),
        };
        if reply.get("error").is_some() {
            exit = Exit::Fault;
        }
        output.write_all(format!("{reply}\n").as_bytes())?;
        output.flush()?;
    }
}
