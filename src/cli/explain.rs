//! `outflank explain`

use std::io::{self, Write};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use regex::Regex;
use serde_json::{Value, json};

use super::coordinates::{self, axes_parser};
use super::exit::{Exit, note};
use super::input::{Content, Inputs};
use crate::call::Call;
use crate::game::{Turn, flips, is_blocked, is_finished, is_legal, legal_moves, mobility};
use crate::picture::explanation::{self, Explainer};
use crate::picture::{Axes, calls};
use crate::players::look_ahead;
use crate::reversi::Cell;
use crate::search::DISC;
use crate::{DIRECTIONS, Position, State, flanks, init, legalpos, r#move, script};

/// Show why a call gives what it does, or the mobility that each legal move leaves
///
/// The position is the end of a game, a board, or the last state in a script; with no FILE, it is
/// the start. If a script ends in a call, such as one that the grader printed, that is explained.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank explain -e 'flanks((3,5),init,(1,0))'
  outflank explain -e f5d6 --move c4")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Take the position after N moves of the game
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// The move to explain: c4, or (3,5) as in the ML handout, or r3c2 as in the Perl handout
    #[arg(long = "move", short = 'm', value_name = "SQUARE", value_parser = square)]
    square: Option<(Position, Axes)>,
    /// How to label the boards [default: as the input does]. Give several to see them side by side
    #[arg(long, value_parser = axes_parser(), value_delimiter = ',')]
    axes: Vec<Axes>,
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

fn square(text: &str) -> Result<(Position, Axes)> {
    coordinates::square(text).filter(|&(at, _)| legalpos(at)).context(
        "expected a square on the board: c4, (3,5) for x and y, or r3c2 for row and column",
    )
}

static MINUS: LazyLock<Regex> = LazyLock::new(|| Regex::new("-([0-9])").expect("a fixed pattern"));

/// What is to be explained.
enum Subject {
    Position(State),
    /// A move of a game, which must flip something.
    Move(Position, State),
    /// One of the six functions, whose `move` need not flip anything.
    Call(Call),
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    ensure!(arguments.inputs.count() <= 1, "explain takes one position");
    let (subject, input_axes) = match arguments.inputs.open().next() {
        None => (asked_of(init(), arguments), Axes::Handout),
        Some((name, content)) => read(arguments, &name, content?)?,
    };
    let own_axes = arguments.square.map_or(input_axes, |(_, axes)| axes);
    let (&axes, other_axes) = arguments.axes.split_first().unwrap_or((&own_axes, &[]));
    let is_text = matches!(arguments.format, Format::Text);
    ensure!(is_text || other_axes.is_empty(), "several --axes can be shown only as text");
    let is_fine = match &subject {
        Subject::Position(_) => true,
        Subject::Move(at, state) => is_legal(*at, state),
        Subject::Call(call) => call.answer().is_ok(),
    };
    let text = match arguments.format {
        Format::Text => {
            let value = &|state: &State, at| match value(state, at, arguments.depth) {
                Some((discs, true)) => format!("{discs:+} exactly"),
                Some((discs, false)) => format!("{discs:+.1}"),
                None => String::new(),
            };
            in_words(subject, &Explainer { axes, other_axes, value })
        }
        Format::Svg => as_svg(subject, axes) + "\n",
        Format::Json => {
            as_json(subject, arguments.depth)?.iter().map(|line| format!("{line}\n")).collect()
        }
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(if is_fine { Exit::Fine } else { Exit::Fault })
}

/// The position itself, or the move there that `--move` names.
fn asked_of(state: State, arguments: &Arguments) -> Subject {
    match arguments.square {
        Some((at, _)) => Subject::Move(at, state),
        None => Subject::Position(state),
    }
}

/// What the input asks about, and the coordinates that it is written in.
fn read(arguments: &Arguments, name: &str, content: Content) -> Result<(Subject, Axes)> {
    match content {
        Content::Script(text) => {
            ensure!(arguments.at.is_none(), "{name} holds no game, and --at is for games");
            // A call from the feedback on Python differs only in its minus signs.
            let ending = script::ending(&MINUS.replace_all(&text, "~$1"))
                .map_err(|error| anyhow!("{name}: {error}"))?;
            let subject = match (ending.bare_call, ending.state) {
                (Some(call), _) if arguments.square.is_none() => Subject::Call(call),
                (_, Some(state)) => asked_of(state, arguments),
                _ => bail!("{name} holds no position"),
            };
            Ok((subject, Axes::Handout))
        }
        Content::Games(format, games) => {
            let record = arguments.inputs.only_game(name, games)?;
            let mut state =
                super::input::position(&record, arguments.at).with_context(|| name.to_owned())?;
            // Records leave a forced pass unwritten, so the move that is asked about comes after it.
            if arguments.square.is_some() && is_blocked(&state) && !is_finished(&state) {
                note(format_args!("{} has no move, and passes first", state.player()));
                state = state.pass();
            }
            Ok((asked_of(state, arguments), Axes::of_record(format, &record.game)))
        }
    }
}

fn in_words(subject: Subject, explainer: &Explainer) -> String {
    match subject {
        Subject::Position(state) => explainer.position(&state),
        // Scripts often end by showing the position that they have reached.
        Subject::Call(Call::Show(state)) if !is_finished(&state) => explainer.position(&state),
        Subject::Move(at, state) => explainer.call(&Call::Move(at, state)),
        Subject::Call(call) => explainer.call(&call),
    }
}

fn as_svg(subject: Subject, axes: Axes) -> String {
    match subject {
        Subject::Position(state) | Subject::Call(Call::Show(state)) => {
            explanation::mobilities(&state, axes)
        }
        Subject::Move(at, state) => calls::picture(&Call::Move(at, state), axes),
        Subject::Call(call) => calls::picture(&call, axes),
    }
}

fn as_json(subject: Subject, depth: u32) -> Result<Vec<Value>> {
    let of_move = |state: &State, at| facts(state, at, value(state, at, depth));
    let of_position = |state| legal_moves(state).map(|at| of_move(state, at)).collect();
    Ok(match &subject {
        Subject::Position(state) => of_position(state),
        Subject::Move(at, state) | Subject::Call(Call::Move(at, state)) => {
            vec![of_move(state, *at)]
        }
        Subject::Call(Call::Flanks(at, state, direction)) => {
            let mut line = of_move(state, *at);
            line["direction"] = json!(direction);
            line["count"] = json!(flanks(*at, state, *direction));
            vec![line]
        }
        Subject::Call(call) => of_position(
            call.state()
                .context("`legalpos` has no moves to list. `outflank call` answers it in JSON")?,
        ),
    })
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
