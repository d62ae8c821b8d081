//! `outflank explain`

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::{Value, json};

use super::exit::{Exit, note};
use super::input::{Content, Inputs, final_state};
use crate::call::Call;
use crate::game::{Turn, flips, is_blocked, is_finished, is_legal, legal_moves, mobility};
use crate::picture::{Diagram, explanation};
use crate::players::look_ahead;
use crate::reversi::{Cell, text};
use crate::search::DISC;
use crate::{DIRECTIONS, Position, State, flanks, init, legalpos, r#move};

/// Show why a move flips what it does, or the mobility that each legal move leaves
///
/// The position is the end of a game, a board, or the last state in a script; with no FILE, it is
/// the start. A script that ends in a bare call of `move` or `flanks` has that move explained.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank explain -e f5d6 --move c4")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Take the position after N moves of the game
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// The move to explain: c4, or (3,5) as in the ML handout, or r3c2 as in the Perl handout
    #[arg(long = "move", short = 'm', value_name = "SQUARE", value_parser = square)]
    square: Option<Position>,
    /// How many moves ahead to look for each move's value
    #[arg(long, value_name = "N", default_value = "8", value_parser = clap::value_parser!(u32).range(2..=60))]
    depth: u32,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Svg,
}

/// Two bare numbers are refused, since they are a square in either handout.
fn square(text: &str) -> Result<Position> {
    let text = text.trim().to_lowercase();
    let pair = text.strip_prefix('(').and_then(|rest| text::two_integers(rest.strip_suffix(')')?));
    let cell = text
        .starts_with('r')
        .then(|| text::two_integers(&text.replace(char::is_alphabetic, " ")))
        .flatten();
    let named = text.parse().ok().and_then(Turn::position);
    let found = named.or(pair).or(cell.map(|(row, column)| Cell::new(row, column).position()));
    found.filter(|&at| legalpos(at)).context(
        "expected a square on the board: c4, (3,5) for x and y, or r3c2 for row and column",
    )
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    ensure!(arguments.inputs.count() <= 1, "explain takes one position");
    let (state, pasted) = match arguments.inputs.open().next() {
        None => (init(), None),
        Some((name, content)) => position(arguments, &name, content?)?,
    };
    let square = arguments.square.or(pasted);
    let value = |at| value(&state, at, arguments.depth);
    let spelt = |at| {
        value(at).map_or(String::new(), |(discs, exact)| {
            if exact { format!("{discs:+} exactly") } else { format!("{discs:+.1}") }
        })
    };
    let facts = |at| facts(&state, at, value(at));
    let text = match (arguments.format, square) {
        (Format::Text, Some(at)) => explanation::of_move(&state, at, &spelt),
        (Format::Text, None) => explanation::of_position(&state, &spelt),
        (Format::Svg, Some(at)) => {
            Diagram::new(&state).dot([at]).mark(flips(at, &state)).svg() + "\n"
        }
        (Format::Svg, None) => Diagram::new(&state).dot(legal_moves(&state)).svg() + "\n",
        (Format::Json, Some(at)) => format!("{}\n", facts(at)),
        (Format::Json, None) => legal_moves(&state).map(|at| format!("{}\n", facts(at))).collect(),
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(if square.is_none_or(|at| is_legal(at, &state)) { Exit::Fine } else { Exit::Fault })
}

/// The state that the input ends in, and the move of a call that was pasted to be explained.
fn position(
    arguments: &Arguments,
    name: &str,
    content: Content,
) -> Result<(State, Option<Position>)> {
    match content {
        Content::Script(text) => {
            ensure!(arguments.at.is_none(), "{name} holds no game, and --at is for games");
            let (state, last) = final_state(name, &text)?;
            Ok(match last.filter(|_| arguments.square.is_none()) {
                Some(Call::Move(at, before) | Call::Flanks(at, before, _)) => (before, Some(at)),
                _ => (state, None),
            })
        }
        Content::Games(games) => {
            let record = arguments.inputs.only_game(name, games)?;
            let state =
                super::input::position(&record, arguments.at).with_context(|| name.to_owned())?;
            // Records leave a forced pass unwritten, so the move that is asked about comes after it.
            if arguments.square.is_some() && is_blocked(&state) && !is_finished(&state) {
                note(format_args!("{} has no move, and passes first", state.player()));
                return Ok((state.pass(), None));
            }
            Ok((state, None))
        }
    }
}

/// How many discs ahead a legal move leaves its player, and whether that is certain.
fn value(state: &State, at: Position, depth: u32) -> Option<(f64, bool)> {
    let reply = look_ahead(&r#move(at, state).ok().filter(|_| is_legal(at, state))?, depth - 1);
    Some((f64::from(-reply.value) / f64::from(DISC), reply.exact))
}

fn facts(state: &State, at: Position, value: Option<(f64, bool)>) -> Value {
    let Cell { row, column } = Cell::at(at);
    let lines = DIRECTIONS
        .map(|direction| json!({ "direction": direction, "count": flanks(at, state, direction) }));
    json!({
        "move": Turn::Move(at),
        "position": at,
        "row": row,
        "col": column,
        "legal": is_legal(at, state),
        "flanks": lines,
        "flips": flips(at, state),
        "mobility": r#move(at, state).ok().map(|next| mobility(&next)),
        "value": value.map(|(discs, _)| discs),
        "exact": value.map(|(_, exact)| exact),
    })
}
