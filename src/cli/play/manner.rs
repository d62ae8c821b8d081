//! What the forgiving games print.

use crate::cli::coordinates::shown;
use crate::game::{Game, Score, Turn, is_legal};
use crate::picture::Axes;
use crate::reversi::{symbol, text};
use crate::{Color, Position, color};

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// For people who just want to play. It looks like the Perl handout's game.
    Friendly { is_colored: bool },
    /// The ML handout's extra credit as written: you are Black, and type your own passes.
    ExtraCredit,
}

pub struct Words {
    pub manner: Manner,
    pub axes: Axes,
}

impl Words {
    pub fn help(&self) -> String {
        let square = match self.axes {
            Axes::Handout => "x and y, each from 1 to 8 from the lower left",
            Axes::Console => "a row and a column (or (x,y) as in the ML handout)",
            Axes::Tournament => "a square such as c4",
        };
        match self.manner {
            Manner::ExtraCredit => format!("Type {square}; or pass, hint, undo or quit."),
            _ => format!("Type {square}; or hint, undo or quit.\n+ marks your legal moves."),
        }
    }

    pub fn prompt(&self, player: Color) -> String {
        let square = match self.axes {
            Axes::Handout => "x y",
            Axes::Console => "row col",
            Axes::Tournament => "a1 to h8",
        };
        match self.manner {
            Manner::ExtraCredit => format!("Your move ({square}, or pass): "),
            _ => format!("{}, make a move ({square}): ", self.name(player)),
        }
    }

    fn name(&self, player: Color) -> String {
        match self.manner {
            Manner::ExtraCredit => player.to_string(),
            _ => format!("Player {}", symbol(player)),
        }
    }

    pub fn announcement(&self, player: Color, turn: Turn) -> String {
        let player = self.name(player);
        match (turn, self.manner) {
            (Turn::Pass, _) => format!("{player} has no move and passes."),
            (Turn::Move(at), Manner::ExtraCredit) => {
                format!("{player} plays {}.", self.axes.name(at))
            }
            (Turn::Move(at), _) => format!("{player} places to {}", self.axes.name(at)),
        }
    }

    pub fn verdict(&self, score: Score) -> String {
        match (self.manner, score.winner()) {
            (Manner::ExtraCredit, Some(winner)) => {
                format!("The game is over: {winner} wins, {score}.")
            }
            (Manner::ExtraCredit, None) => format!("The game is over: it is a draw, {score}."),
            _ => text::verdict(score).to_owned(),
        }
    }

    pub fn board(&self, game: &Game, is_persons_turn: bool) -> String {
        let state = game.state();
        let Manner::Friendly { is_colored } = self.manner else {
            return shown(state, Some(self.axes)).trim_end().to_owned();
        };
        let square = |at: Position| {
            let (mark, style) = match color(at, state) {
                Some(Color::Black) => ('X', "1;36"),
                Some(Color::White) => ('O', "1;33"),
                None if is_persons_turn && is_legal(at, state) => ('+', "32"),
                None => ('.', "2"),
            };
            let newest = if game.last_turn() == Some(Turn::Move(at)) { ";4" } else { "" };
            if is_colored {
                format!(" \x1b[{style}{newest}m{mark}\x1b[0m")
            } else {
                format!(" {mark}")
            }
        };
        let across = String::from_iter((1..=8).map(|x| format!(" {}", self.axes.labels((x, 1)).0)));
        let row = |y| {
            let squares = String::from_iter((1..=8).map(|x| square((x, y))));
            format!("{}{squares}\n", self.axes.labels((1, y)).1)
        };
        format!(" {across}\n{}{}", String::from_iter((1..=8).rev().map(row)), text::counts(state))
    }
}
