//! Printing a replayed game.

use std::io::Write;

use anyhow::{Context, Result};
use serde_json::json;

use super::pictures;
use super::session::{Arguments, Replay, Target};
use crate::cli::exit::Exit;
use crate::cli::input::{Style, after_moves};
use crate::game::{Game, Passing, Turn, legal_moves};
use crate::picture::{Axes, Diagram, slides};
use crate::playground::embed;
use crate::printable::{excerpt, printable};
use crate::record::{self, Fault, Record};

impl Replay<'_> {
    pub(super) fn print_game(
        &mut self,
        name: &str,
        number: usize,
        record: &Record,
        axes: Axes,
        alone: bool,
    ) -> Result<Exit> {
        let arguments = self.arguments;
        let error = record.fault.as_ref().map(|fault| error(&record.game, fault, axes));
        self.totals.games += 1;
        self.totals.legal += usize::from(error.is_none());
        self.totals.finished += usize::from(error.is_none() && record.game.is_over());
        let line = record.line.map_or(String::new(), |line| format!(" (line {line})"));
        let place = format!("{name} game {number}{line}");
        let chosen =
            arguments.at.map_or(Ok(&record.game), |moves| after_moves(&record.game, moves));
        let exit = if error.is_none() && chosen.is_ok() { Exit::Fine } else { Exit::Fault };
        self.worst = self.worst.max(exit);

        let text = match (arguments.to, error) {
            (None, error) if arguments.format == Style::Json => {
                let error = error.or(chosen.as_ref().err().map(ToString::to_string));
                Ok(json_line(name, number, record, chosen.unwrap_or(&record.game), error))
            }
            (None, error) => chosen.map(|chosen| {
                let brief = alone && error.is_none();
                let shown = match () {
                    _ if arguments.all => record.game.history(),
                    _ if brief || arguments.at.is_some() => vec![chosen],
                    _ => Vec::new(),
                };
                let place = if brief { String::new() } else { place.clone() };
                text_block(record, shown, place, error.unwrap_or_else(|| standing(chosen)), axes)
            }),
            (Some(_), Some(error)) => Err(anyhow::anyhow!(error)),
            (Some(target), None) => {
                chosen.and_then(|chosen| written(chosen, record, target, axes, arguments))
            }
        };
        match text {
            Ok(text) => Ok(self.output.write_all(text.as_bytes()).map(|()| exit)?),
            Err(why) => self.report(format_args!("{place}: {why}"), Exit::Fault),
        }
    }
}

fn json_line(
    name: &str,
    number: usize,
    record: &Record,
    game: &Game,
    error: Option<String>,
) -> String {
    let tags = record.tags.iter().map(|(name, value)| (name.clone(), json!(value)));
    let line = json!({
        "path": name,
        "game": number,
        "line": record.line,
        "legal": record.fault.is_none(),
        "finished": game.is_over(),
        "black": game.score().black,
        "white": game.score().white,
        "error": error,
        "turns": game.turns(),
        "tags": serde_json::Map::from_iter(tags),
    });
    format!("{line}\n")
}

/// The boards, the game's line, and what was legal instead of a fault.
fn text_block(
    record: &Record,
    shown: Vec<&Game>,
    place: String,
    outcome: String,
    axes: Axes,
) -> String {
    let parts = [place, title(record), outcome].into_iter().filter(|part| !part.is_empty());
    let line = printable(&Vec::from_iter(parts).join(": "));
    let choices = record.fault.as_ref().map(|fault| illegal(&record.game, fault, axes));
    let boards = String::from_iter(shown.into_iter().map(|game| board(game, axes)));
    format!("{boards}{line}\n{}", choices.unwrap_or_default())
}

fn error(game: &Game, fault: &Fault, axes: Axes) -> String {
    match fault {
        Fault::Illegal { turn, why } => {
            let turn = turn.position().map_or(turn.to_string(), |at| axes.name(at));
            format!(
                "move {} by {}, {turn} is illegal: {why}",
                game.moves_made() + 1,
                game.state().player()
            )
        }
        _ => fault.to_string(),
    }
}

fn title(record: &Record) -> String {
    let players = record
        .tag("Black")
        .zip(record.tag("White"))
        .map(|(black, white)| format!("{black} v {white}"));
    let event = record.tag("Event");
    let date = record.tag("Date").filter(|date| event.is_none_or(|event| !event.contains(date)));
    let parts = [players.as_deref(), record.tag("Name"), event, date];
    excerpt(
        &Vec::from_iter(parts.into_iter().flatten().filter(|part| *part != "?")).join(", "),
        200,
    )
}

fn standing(game: &Game) -> String {
    let (score, moves) = (game.score(), game.moves_made());
    let official = if score == score.official() || game.passing() == Passing::AtWill {
        String::new()
    } else {
        format!(" ({} with the empty squares)", score.official())
    };
    match score.winner() {
        _ if !game.is_over() => {
            let plural = if moves == 1 { "" } else { "s" };
            format!("{score} after {moves} move{plural}, {} to move", game.state().player())
        }
        Some(winner) => format!("{winner} wins {score}{official}"),
        None => format!("a draw, {score}{official}"),
    }
}

fn board(game: &Game, axes: Axes) -> String {
    let (mover, diagram) = (game.state().player().opponent(), Diagram::of_game(game).axes(axes));
    match game.last_turn() {
        Some(Turn::Pass) => format!("{mover} passes\n{diagram}\n"),
        Some(Turn::Move(at)) => {
            format!("{}. {mover} plays {}\n{diagram}\n", game.moves_made(), axes.names(at))
        }
        None => format!("{diagram}\n"),
    }
}

/// The board before a fault, and what was legal there.
fn illegal(game: &Game, fault: &Fault, axes: Axes) -> String {
    let tried = match fault {
        Fault::Unreadable(_) => return String::new(),
        Fault::Illegal { turn: Turn::Move(at), .. } => Some(*at),
        _ => None,
    };
    let legal = Vec::from_iter(legal_moves(game.state()).filter(|_| !game.is_over()));
    let squares = Vec::from_iter(legal.iter().map(|&at| axes.name(at)));
    let squares = squares.join(if axes == Axes::Console { "; " } else { " " });
    let choices = match () {
        _ if game.is_over() => "The game is over.".to_owned(),
        _ if legal.is_empty() => format!("{} must pass.", game.state().player()),
        _ => format!("Legal for {} (+): {squares}", game.state().player()),
    };
    format!("{}{choices}\n", Diagram::new(game.state()).axes(axes).mark(tried).dot(legal))
}

fn written(
    game: &Game,
    record: &Record,
    target: Target,
    axes: Axes,
    arguments: &Arguments,
) -> Result<String> {
    Ok(match target {
        Target::Moves => {
            record::to_moves(game).context(
                "a move list cannot hold a start of its own or an unforced pass; try --to pgn",
            )? + "\n"
        }
        Target::Pgn => {
            let holds = |(name, _): &&(String, String)| {
                *game == record.game || !name.eq_ignore_ascii_case("Result")
            };
            record::to_pgn(game, &Vec::from_iter(record.tags.iter().filter(holds).cloned())) + "\n"
        }
        Target::Script => record::to_script(game) + "\n",
        Target::Html => {
            let title = Some(title(record)).filter(|title| !title.is_empty());
            let step = arguments.at.map_or(0, |_| game.turns().len());
            let whole = record::to_pgn(&record.game, &[]);
            embed::of_text(title.as_deref().unwrap_or("Othello"), &whole, step, axes)
        }
        Target::Svg => pictures::svg(&slides::of_game(game, axes), arguments.all),
    })
}
