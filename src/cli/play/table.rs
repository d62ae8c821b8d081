//! The forgiving games: the tournament's rule of passing, a second try, hints and undo.

use std::io;

use super::manner::{Manner, Words};
use super::save::Save;
use crate::Color;
use crate::cli::coordinates;
use crate::game::{Game, Turn, is_blocked};
use crate::picture::Axes;
use crate::players::look_ahead;
use crate::reversi::{Cell, Console, Player, text};

/// How many moves ahead a hint looks.
const HINT_DEPTH: u32 = 8;

/// The computers at the table. A side without one is a person's.
pub struct Table {
    pub black: Option<Box<dyn Player>>,
    pub white: Option<Box<dyn Player>>,
    pub words: Words,
}

impl Table {
    pub fn play(mut self, mut game: Game, save: Save, console: &mut Console) -> io::Result<()> {
        console.say(&self.words.help())?;
        loop {
            save(&game)?;
            console.say(&self.words.board(&game, self.is_persons_turn(&game)))?;
            if game.is_over() {
                return console.say(&self.words.verdict(game.score()));
            }
            match self.next(&game, console)? {
                Some(next) => game = next,
                None => return Ok(()),
            }
        }
    }

    /// The game after the next turn or an undo, or `None` if the person quits.
    fn next(&mut self, game: &Game, console: &mut Console) -> io::Result<Option<Game>> {
        let (player, must_pass) = (game.state().player(), is_blocked(game.state()));
        let computer = if player == Color::Black { &mut self.black } else { &mut self.white };
        let turn = match computer {
            Some(_) if must_pass => Turn::Pass,
            Some(computer) => computer.next_move(game, console)?.to_turn(),
            None if must_pass && self.words.manner != Manner::ExtraCredit => Turn::Pass,
            None => return self.ask(game, console),
        };
        console.say(&self.words.announcement(player, turn))?;
        game.take(turn).map(Some).map_err(io::Error::other)
    }

    fn ask(&self, game: &Game, console: &mut Console) -> io::Result<Option<Game>> {
        let (player, axes) = (game.state().player(), self.words.axes);
        loop {
            let line = console.ask(&self.words.prompt(player))?.to_lowercase();
            let objection = match (line.as_str(), turn(&line, axes)) {
                ("quit", _) => return Ok(None),
                ("hint", _) => match look_ahead(game.state(), HINT_DEPTH).turn {
                    Turn::Move(at) => format!("Try {}.", axes.name(at)),
                    Turn::Pass => "You have no move, so type pass.".to_owned(),
                },
                ("undo", _) => match self.last_choice(game) {
                    Some(earlier) => {
                        console.say("Your last move is taken back.")?;
                        return Ok(Some(earlier.clone()));
                    }
                    None => "There is nothing to undo.".to_owned(),
                },
                (_, Some(turn)) => match game.take(turn) {
                    Ok(next) => {
                        console.say(&self.words.announcement(player, turn))?;
                        return Ok(Some(next));
                    }
                    Err(why) => match turn {
                        Turn::Move(at) => format!("You cannot play at {}: {why}.", axes.name(at)),
                        Turn::Pass => format!("That is not legal: {why}."),
                    },
                },
                (_, None) => self.words.help(),
            };
            console.say(&objection)?;
        }
    }

    /// The last time before now that a person had a move to choose.
    fn last_choice<'g>(&self, game: &'g Game) -> Option<&'g Game> {
        let chosen = |game: &&Game| self.is_persons_turn(game) && !is_blocked(game.state());
        game.undo()?.history().into_iter().rfind(chosen)
    }

    fn is_persons_turn(&self, game: &Game) -> bool {
        if game.state().player() == Color::Black { &self.black } else { &self.white }.is_none()
    }
}

/// A pass, a square in any system, or two numbers in the system that the board is labelled in.
fn turn(line: &str, axes: Axes) -> Option<Turn> {
    match (text::two_integers(line), axes) {
        (Some(at), Axes::Handout) => Some(Turn::Move(at)),
        (Some((row, column)), Axes::Console) => Some(Turn::Move(Cell::new(row, column).position())),
        _ => coordinates::square(line).map(|(at, _)| Turn::Move(at)).or(line.parse().ok()),
    }
}
