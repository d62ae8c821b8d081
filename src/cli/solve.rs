//! `outflank solve`

use std::io::{self, Write};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;
use serde_json::json;

use super::exit::{Exit, complain};
use super::input::{Content, Inputs, Style, final_state};
use super::jobs::Jobs;
use crate::State;
use crate::game::is_finished;
use crate::printable::printable;
use crate::search::{self, Choice, DISC};

/// Find the exact values of endgame positions
///
/// A value is the final difference in discs for the player to move, with empty squares going to the
/// winner. A game is solved from its last board, or the one that --at names.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank solve games.pgn --at 44")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Take the position after N moves of each game
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// Refuse a position with more empty squares; each takes about three times as long
    #[arg(long, value_name = "N", default_value = "36")]
    max_empties: usize,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Style,
    #[command(flatten)]
    jobs: Jobs,
}

/// A position by its file and its number there, or why there is none.
type Problem = (String, usize, Result<State>);

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let Arguments { inputs, at, .. } = arguments;
    ensure!(inputs.count() > 0, "give a FILE, or a position with -e");
    let (mut problems, mut unreadable) = (Vec::<Problem>::new(), 0);
    for (name, content) in inputs.open() {
        let known = problems.len();
        let read = content.map(|content| match content {
            Content::Script(_) if at.is_some() => problems.push((
                name.clone(),
                1,
                Err(anyhow!("it holds no game, and --at is for games")),
            )),
            Content::Script(text) => problems.push((name.clone(), 1, final_state(&name, &text))),
            Content::Games(_, games) => {
                problems.extend(games.map(|(number, record)| {
                    (
                        name.clone(),
                        number,
                        record
                            .map_err(Into::into)
                            .and_then(|record| super::input::position(&record, *at)),
                    )
                }));
            }
        });
        if let Some(error) =
            read.err().or((problems.len() == known).then(|| inputs.nothing_in(&name)))
        {
            complain(format_args!("{error:#}"));
            unreadable += 1;
        }
    }
    let mut exit = if unreadable == 0 {
        Exit::Fine
    } else if problems.is_empty() {
        Exit::Failure
    } else {
        Exit::Fault
    };
    crate::parallel::each(
        arguments.jobs.threads(),
        &problems,
        |problem, bar| Ok(line(arguments, problem, solve(arguments, problem, bar))),
        |(text, solved)| {
            exit = exit.max(if solved { Exit::Fine } else { Exit::Fault });
            Ok(writeln!(io::stdout(), "{text}")?)
        },
    )?;
    Ok(exit)
}

fn solve(arguments: &Arguments, (_, number, state): &Problem, bar: &ProgressBar) -> Result<Choice> {
    let state = state.as_ref().map_err(|error| anyhow!("{error:#}"))?;
    let (empties, most) = (64 - state.pieces().count(), arguments.max_empties);
    ensure!(
        empties <= most || is_finished(state),
        "it has {empties} empty squares, and --max-empties is {most}"
    );
    let mut shown = 0;
    let watch = |nodes: u64| {
        if nodes / 1_000_000 == shown {
            return false;
        }
        shown = nodes / 1_000_000;
        bar.set_message(format!("position {number}: {shown} million nodes"));
        bar.is_finished()
    };
    search::solve(state, watch).context("the search was stopped")
}

/// What to print, and whether the position was solved.
fn line(
    arguments: &Arguments,
    (name, number, state): &Problem,
    found: Result<Choice>,
) -> (String, bool) {
    let text = match (arguments.format, &found) {
        (Style::Json, Ok(Choice { turn, value, nodes, .. })) => json!({
            "path": name,
            "game": number,
            "move": turn,
            "score": value / DISC,
            "nodes": nodes,
            "error": null,
        })
        .to_string(),
        (Style::Json, Err(why)) => json!({
            "path": name,
            "game": number,
            "move": null,
            "score": null,
            "nodes": 0,
            "error": why.to_string(),
        })
        .to_string(),
        (Style::Text, Ok(Choice { turn, value, nodes, .. })) => {
            let over = state.as_ref().is_ok_and(is_finished);
            let best = if over { "the game is over,".to_owned() } else { turn.to_string() };
            let side =
                state.as_ref().map_or(String::new(), |state| format!(" for {}", state.player()));
            printable(&format!("{name} {number}: {best} {:+}{side} ({nodes} nodes)", value / DISC))
        }
        (Style::Text, Err(why)) => printable(&format!("{name} {number}: not solved: {why}")),
    };
    (text, found.is_ok())
}
