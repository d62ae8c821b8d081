//! `outflank play`

mod manner;
mod save;
mod table;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};

use super::coordinates::axes_parser;
use super::exit::{Exit, complain};
use super::input::Inputs;
use super::seed::seed_or_any;
use crate::Color;
use crate::contest::Machine;
use crate::dice::Dice;
use crate::files;
use crate::game::{Game, Passing};
use crate::picture::Axes;
use crate::record::to_pgn;
use crate::reversi::{Console, Human, Player, Reversi, symbol};
use manner::{Manner, Words};
use save::Save;
use table::Table;

/// Play the Perl handout's console game
///
/// Type a move as a row and a column, each from 0 to 7. As the handout says, an invalid move is a
/// pass, and two passes in a row end the game; --friendly is more forgiving.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank play --friendly --black human --white mobility")]
pub struct Arguments {
    /// Who plays X, instead of asking: human, random, mobility, search:DEPTH or search:TIME
    #[arg(long, value_name = "PLAYER", value_parser = seat)]
    black: Option<Seat>,
    /// Who plays O, instead of asking
    #[arg(long, value_name = "PLAYER", value_parser = seat)]
    white: Option<Seat>,
    /// Make the computer's choices repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Mark legal moves, ask again after an invalid one, pass when you must, and take `undo` and `hint`
    #[arg(long, group = "forgiving")]
    friendly: bool,
    /// Play the ML handout's extra credit: as Black, type `x y` from 1 to 8, `pass`, `hint`, `undo` or `quit`
    #[arg(long, group = "forgiving", conflicts_with = "black")]
    extra_credit: bool,
    /// How to label the board, and read two numbers, with --friendly or --extra-credit
    #[arg(long, value_parser = axes_parser(), requires = "forgiving")]
    axes: Option<Axes>,
    /// Keep the game here, as PGN, after every turn
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Take up a saved game, or any game or position that `replay` reads
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

/// A computer, or a person if there is none.
#[derive(Clone, Copy)]
struct Seat(Option<Machine>);

fn seat(text: &str) -> Result<Seat> {
    Ok(Seat(if text.eq_ignore_ascii_case("human") {
        None
    } else {
        Some(text.parse().map_err(|error| anyhow!("{error}, or human"))?)
    }))
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let saved = arguments.from.as_deref().map(Inputs::saved_game).transpose()?;
    if let Some(path) = arguments.save.as_ref().filter(|path| path.exists()) {
        let same = arguments
            .from
            .as_ref()
            .is_some_and(|from| from.canonicalize().ok() == path.canonicalize().ok());
        ensure!(
            same,
            "{0} is there already: go on with it by adding --from {0}, or choose another name",
            path.display()
        );
        let written = saved.as_ref().map(|record| to_pgn(&record.game, &record.tags));
        ensure!(
            files::read_text(path, 1).ok() == written,
            "{} holds more than `play` would write back: save under another name",
            path.display()
        );
    }
    // The result is worked out afresh, and all else that the record said is kept.
    let (game, mut tags) =
        saved.map_or((None, Vec::new()), |record| (Some(record.game), record.tags));
    tags.retain(|(name, _)| !name.eq_ignore_ascii_case("Result"));
    let mut save = |game: &Game| {
        let written = arguments
            .save
            .as_ref()
            .map_or(Ok(()), |path| files::write_whole(path, to_pgn(game, &tags)));
        written.map_err(|error| io::Error::other(format!("{error:#}")))
    };
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let piped = !input.is_terminal();
    match play(
        arguments,
        game,
        &mut save,
        &mut Console::new(&mut input, &mut output).echoing(piped),
    ) {
        Ok(()) => Ok(Exit::Fine),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            complain(error);
            Ok(Exit::Fault)
        }
        Err(error) => Err(error.into()),
    }
}

fn play(
    arguments: &Arguments,
    game: Option<Game>,
    save: Save,
    console: &mut Console,
) -> io::Result<()> {
    let mut dice = Dice::new(seed_or_any(arguments.seed));
    if arguments.extra_credit {
        let machine = arguments
            .white
            .map_or(Some(Machine::Depth(6)), |seat| seat.0)
            .ok_or(io::Error::other("the extra credit's White is a computer"))?;
        let words =
            Words { manner: Manner::ExtraCredit, axes: arguments.axes.unwrap_or(Axes::Handout) };
        let table =
            Table { black: None, white: Some(machine.player(Color::White, dice.roll())), words };
        return table.play(game.unwrap_or(Game::new(Passing::WhenBlocked)), save, console);
    }
    let black = computer(Color::Black, arguments.black, dice.roll(), console)?;
    let white = computer(Color::White, arguments.white, dice.roll(), console)?;
    if arguments.friendly {
        let is_colored = io::stdout().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        let axes = arguments.axes.unwrap_or(Axes::Console);
        let table =
            Table { black, white, words: Words { manner: Manner::Friendly { is_colored }, axes } };
        return table.play(game.unwrap_or(Game::new(Passing::WhenBlocked)), save, console);
    }
    let or_human = |computer: Option<Box<dyn Player>>, color| {
        computer.unwrap_or_else(|| Box::new(Human::new(color)))
    };
    let reversi = Reversi::new(or_human(black, Color::Black), or_human(white, Color::White));
    let mut reversi = reversi.resume(&game.unwrap_or(Game::new(Passing::AtWill)));
    save(reversi.game())?;
    reversi.start_watched(console, save)
}

/// The computer that plays a side, or `None` for a person. It asks, unless it was told.
fn computer(
    color: Color,
    seat: Option<Seat>,
    seed: u64,
    console: &mut Console,
) -> io::Result<Option<Box<dyn Player>>> {
    let computer =
        seat.map_or_else(|| ask(color, console), Ok)?.0.map(|machine| machine.player(color, seed));
    let kind = if computer.is_some() { "Computer" } else { "Human" };
    console.say(&format!("Player {} is {kind}", symbol(color)))?;
    Ok(computer)
}

fn ask(color: Color, console: &mut Console) -> io::Result<Seat> {
    let order = if color == Color::Black { "First" } else { "Second" };
    loop {
        match console.ask(&format!("{order} player is (1) Computer or (2) Human? "))?.as_str() {
            "1" => return Ok(Seat(Some(Machine::Mobility))),
            "2" => return Ok(Seat(None)),
            _ => console.say("Please type 1 or 2.")?,
        }
    }
}
