//! The referee of one game. It judges each turn against the board that the program last printed.
//!
//! It runs nothing itself: it is told what was typed and what was printed.

mod ending;
mod printing;
mod round;
#[cfg(test)]
mod tests;
mod turns;

use super::game_log::GameLog;
use super::screen::Screen;
use crate::fast::Board;
use crate::game::{Game, Passing, Turn};
use crate::grade::examine::symbols::Symbols;
use crate::grade::findings::Misplay;
use crate::grade::findings::{Setup, View};
use crate::grade::sandbox::Heard;
use crate::reversi::Cell;
use round::{Lost, Round};

pub struct Referee {
    pub log: GameLog,
    game: Game,
    view: View,
    symbols: Option<Symbols>,
    is_lost: bool,
}

impl Referee {
    pub fn new(setup: Setup, view: View, symbols: Option<Symbols>) -> Referee {
        let log = GameLog { setup, ..GameLog::default() };
        Referee { log, game: Game::new(Passing::AtWill), view, symbols, is_lost: false }
    }

    /// The game so far, if a human is now to type a move.
    pub fn awaits_move(&self) -> Option<&Game> {
        (!self.is_lost && !self.game.is_over() && self.log.end.is_none()).then_some(&self.game)
    }

    /// Judges what the program printed after a move was typed, or before the first.
    pub fn hear(&mut self, typed: Option<Cell>, heard: &Heard) {
        self.log.typed.extend(typed);
        self.log.end.clone_from(&heard.end);
        let screen = Screen::read(&heard.text, self.symbols.as_ref());
        let mut round = Round::new(&mut self.log, &mut self.game, heard, screen, self.view, typed);
        self.is_lost = judge(&mut round).is_err();
        self.log.had_pass |= self.game.last_turn() == Some(Turn::Pass);
        self.log.had_forced_pass |= Board::from(self.game.state()).moves().is_empty();
    }
}

fn judge(round: &mut Round) -> Result<(), Lost> {
    printing::formats(round);
    match round.typed {
        Some(cell) => turns::human(round, cell)?,
        None => turns::opening(round)?,
    }
    while !round.game.is_over() && round.log.setup.is_computer(round.state().player()) {
        round.log.had_pass |= round.game.last_turn() == Some(Turn::Pass);
        turns::computer(round)?;
    }
    printing::announcements(round)?;
    if let Some(extra) = round.last_board() {
        let contrast = Some((round.state().clone(), extra));
        round.wrong(round.topic(), Misplay::BoardChangesAgain, contrast);
        return Err(Lost);
    }
    if round.game.is_over() { ending::ends(round) } else { ending::goes_on(round) }
}
