//! The game for people who just want to play: the tournament's rule of passing, and no traps.

use std::io;

use crate::game::{Game, Turn, is_blocked, is_legal};
use crate::players::look_ahead;
use crate::reversi::{Cell, Console, Player, symbol, text};
use crate::{Color, color};

const HELP: &str = "Type a row and a column (+ marks your legal moves), hint, undo or quit.";

/// The computers at the table. A side without one is a person's.
pub struct Table {
    pub black: Option<Box<dyn Player>>,
    pub white: Option<Box<dyn Player>>,
    pub colored: bool,
}

impl Table {
    pub fn play(
        mut self,
        mut game: Game,
        save: super::save::Save,
        console: &mut Console,
    ) -> io::Result<()> {
        console.say(HELP)?;
        loop {
            save(&game)?;
            console.say(&self.board(&game))?;
            if game.is_over() {
                return console.say(text::verdict(game.score()));
            }
            match self.next(&game, console)? {
                Some(next) => game = next,
                None => return Ok(()),
            }
        }
    }

    /// The game after the next turn or an undo, or `None` if the person quits.
    fn next(&mut self, game: &Game, console: &mut Console) -> io::Result<Option<Game>> {
        let player = game.state().player();
        if is_blocked(game.state())
            && let Ok(next) = game.pass()
        {
            console.say(&format!("Player {} has no move and passes.", symbol(player)))?;
            return Ok(Some(next));
        }
        let computer = if player == Color::Black { &mut self.black } else { &mut self.white };
        let next = match computer {
            Some(computer) => {
                let cell = computer.next_move(game, console)?;
                game.play(cell.position()).map_err(io::Error::other)?
            }
            None => return self.ask(game, console),
        };
        announce(next, console).map(Some)
    }

    fn ask(&self, game: &Game, console: &mut Console) -> io::Result<Option<Game>> {
        loop {
            let line = console.ask(&text::prompt(symbol(game.state().player())))?.to_lowercase();
            let named =
                line.parse::<Turn>().ok().filter(|turn| *turn != Turn::Pass).map(Cell::from);
            let cell = text::two_integers(&line).map(|(row, column)| Cell::new(row, column));
            let objection = match (line.as_str(), cell.or(named)) {
                ("quit", _) => return Ok(None),
                ("hint", _) => format!("Try {}.", Cell::from(look_ahead(game.state(), 8).turn)),
                ("undo", _) => match self.last_choice(game) {
                    Some(earlier) => {
                        console.say("Your last move is taken back.")?;
                        return Ok(Some(earlier.clone()));
                    }
                    None => "There is nothing to undo.".to_owned(),
                },
                (_, Some(cell)) => match game.play(cell.position()) {
                    Ok(next) => return announce(next, console).map(Some),
                    Err(why) => format!("You cannot play there: {why}."),
                },
                _ => HELP.to_owned(),
            };
            console.say(&objection)?;
        }
    }

    /// The last time before now that a person had a move to choose.
    fn last_choice<'g>(&self, game: &'g Game) -> Option<&'g Game> {
        let chosen = |game: &&Game| self.persons_turn(game) && !is_blocked(game.state());
        game.undo()?.history().into_iter().rfind(chosen)
    }

    fn persons_turn(&self, game: &Game) -> bool {
        if game.state().player() == Color::Black { &self.black } else { &self.white }.is_none()
    }

    fn board(&self, game: &Game) -> String {
        let state = game.state();
        text::board_of(state, |at| {
            let (mark, style) = match color(at, state) {
                Some(Color::Black) => ('X', "1;36"),
                Some(Color::White) => ('O', "1;33"),
                None if self.persons_turn(game) && is_legal(at, state) => ('+', "32"),
                None => ('.', "2"),
            };
            let newest = if game.last_turn() == Some(Turn::Move(at)) { ";4" } else { "" };
            if self.colored { format!("\x1b[{style}{newest}m{mark}\x1b[0m") } else { mark.into() }
        })
    }
}

fn announce(game: Game, console: &mut Console) -> io::Result<Game> {
    if let Some(Turn::Move(at)) = game.last_turn() {
        console.say(&text::announcement(&game, Cell::at(at)))?;
    }
    Ok(game)
}
