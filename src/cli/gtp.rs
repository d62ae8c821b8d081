//! `outflank gtp`

use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};

use super::exit::Exit;
use super::lines::next_line;
use super::seed::seed_or_any;
use crate::Color;
use crate::contest::Machine;
use crate::dice::Dice;
use crate::game::{Game, Passing, Turn, is_blocked};
use crate::picture::{Axes, Diagram};
use crate::reversi::Console;

/// Speak the Go Text Protocol for a player, so that a board program can use it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 'genmove black' | outflank gtp search:50ms")]
pub struct Arguments {
    /// random, mobility, search:DEPTH or search:TIME
    player: Machine,
    /// Make its choices repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

const COMMANDS: [&str; 17] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "list_games",
    "set_game",
    "boardsize",
    "clear_board",
    "komi",
    "time_settings",
    "time_left",
    "play",
    "genmove",
    "undo",
    "showboard",
    "final_score",
];

struct Engine {
    machine: Machine,
    dice: Dice,
    /// The game after each `play` and `genmove`, which `undo` takes back one at a time.
    games: Vec<Game>,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let mut engine = Engine {
        machine: arguments.player,
        dice: Dice::new(seed_or_any(arguments.seed)),
        games: Vec::new(),
    };
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    while let Some(line) = next_line(&mut input)? {
        let line = line.unwrap_or("?".to_owned()).to_lowercase();
        let mut words =
            Vec::from_iter(line.split('#').next().unwrap_or_default().split_whitespace());
        let id = if words.first().is_some_and(|word| word.parse::<u32>().is_ok()) {
            words.remove(0)
        } else {
            ""
        };
        match engine.answer(&words) {
            _ if words.is_empty() && id.is_empty() => continue,
            Ok(text) => write!(output, "={id} {text}\n\n")?,
            Err(why) => write!(output, "?{id} {why}\n\n")?,
        }
        output.flush()?;
        if words == ["quit"] {
            break;
        }
    }
    Ok(Exit::Fine)
}

fn side(word: &str) -> Result<Color> {
    match word {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => bail!("syntax error"),
    }
}

impl Engine {
    fn game(&self) -> Game {
        self.games.last().cloned().unwrap_or(Game::new(Passing::WhenBlocked))
    }

    /// The game with this side to move. Some programs write a forced pass, and some do not.
    fn turn_of(&self, side: Color) -> Option<Game> {
        Some(self.game())
            .filter(|game| game.state().player() == side)
            .or_else(|| self.game().pass().ok())
    }

    fn answer(&mut self, words: &[&str]) -> Result<String> {
        match *words {
            ["protocol_version"] => return Ok("2".into()),
            ["name"] => return Ok(format!("Outflank {}", self.machine)),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", name] => {
                return Ok((COMMANDS.contains(&name) || name == "quit").to_string());
            }
            ["list_commands"] => return Ok(COMMANDS.join("\n") + "\nquit"),
            ["list_games"] => return Ok("Othello".into()),
            ["showboard"] => {
                return Ok(format!(
                    "\n{}",
                    Diagram::of_game(&self.game()).axes(Axes::Tournament).to_string().trim_end()
                ));
            }
            ["final_score"] => return self.final_score(),
            ["genmove", word] => {
                return self
                    .generate(side(word)?)
                    .map(|turn| turn.to_string().to_uppercase().replace("PASS", "pass"));
            }
            ["set_game", name] => {
                ensure!(matches!(name, "othello" | "reversi"), "unsupported game")
            }
            ["boardsize", "8"] | ["clear_board"] => self.games.clear(),
            ["boardsize", _] => bail!("unacceptable size"),
            // A player keeps the time that it was given on the command line.
            ["komi" | "time_settings" | "time_left" | "quit", ..] => {}
            ["undo"] => drop(self.games.pop().context("cannot undo")?),
            ["play", word, square] => {
                self.play(side(word)?, square.parse().ok().context("syntax error")?)?
            }
            [name, ..] if COMMANDS.contains(&name) => bail!("syntax error"),
            _ => bail!("unknown command"),
        }
        Ok(String::new())
    }

    fn play(&mut self, side: Color, turn: Turn) -> Result<()> {
        let after_the_end = Some(self.game()).filter(|game| turn == Turn::Pass && game.is_over());
        let next = after_the_end.or_else(|| self.turn_of(side)?.take(turn).ok());
        self.games.push(next.context("illegal move")?);
        Ok(())
    }

    fn generate(&mut self, side: Color) -> Result<Turn> {
        let turn = match self.turn_of(side) {
            _ if self.game().is_over() => Turn::Pass,
            None => bail!("it is not that side's turn"),
            Some(game) if is_blocked(game.state()) => Turn::Pass,
            Some(game) => self
                .machine
                .player(side, self.dice.roll())
                .next_move(&game, &mut Console::new(&mut io::empty(), &mut io::sink()))?
                .to_turn(),
        };
        self.play(side, turn).map(|()| turn)
    }

    fn final_score(&self) -> Result<String> {
        ensure!(self.game().is_over(), "cannot score");
        let score = self.game().score().official();
        let lead = |winner: Color| {
            format!("{:.1}+{}", winner.to_string(), score.black.abs_diff(score.white))
        };
        Ok(score.winner().map_or("0".to_owned(), lead))
    }
}
