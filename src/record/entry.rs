//! One game of a file, and what can be wrong with it.

use std::error::Error;
use std::fmt;

use crate::Color;
use crate::game::{Game, IllegalTurn, Passing, Turn};

/// One game of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The game, as far as it is right.
    pub game: Game,
    /// What keeps it from going further.
    pub fault: Option<Fault>,
    /// What the record says about the game, under PGN's names: `Black`, `White`, `Event`, `Result`.
    pub tags: Vec<(String, String)>,
    /// The line that it starts on, from 1, if the format has lines.
    pub line: Option<usize>,
}

/// What is wrong with a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The text makes no sense from here on, is cut short, or is of another game or board size.
    Unreadable(String),
    /// The rules do not allow the next turn.
    #[non_exhaustive]
    Illegal {
        /// The turn.
        turn: Turn,
        /// The rule that it breaks.
        why: IllegalTurn,
    },
    /// The record says something of the game that is not so, such as who moved or what the board was.
    Untrue(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fault::Unreadable(cause) | Fault::Untrue(cause) => f.write_str(cause),
            Fault::Illegal { turn, why } => write!(f, "{turn} is illegal: {why}"),
        }
    }
}

impl Error for Fault {}

pub(super) fn not_a_square(line: usize, word: &str) -> Fault {
    let found = crate::printable::excerpt(word, 12);
    Fault::Unreadable(format!(
        "line {line}: expected a square from a1 to h8 or a pass, found `{found}`"
    ))
}

impl Record {
    /// The value of a tag, whatever the case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|(tag, _)| tag.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }

    pub(crate) fn new(line: impl Into<Option<usize>>) -> Record {
        Record {
            game: Game::new(Passing::WhenBlocked),
            fault: None,
            tags: Vec::new(),
            line: line.into(),
        }
    }

    pub(super) fn fail(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    pub(super) fn unreadable(&mut self, cause: impl Into<String>) {
        self.fail(Fault::Unreadable(cause.into()));
    }

    pub(super) fn refuse_size(&mut self, size: &str) {
        if !matches!(size.trim(), "8" | "8:8" | "8x8") {
            let size = crate::printable::excerpt(size.trim(), 9);
            let (width, height) = size.split_once([':', 'x']).unwrap_or((&size, &size));
            self.unreadable(format!("the board is {width}x{height}, and only 8x8 is played here"));
        }
    }

    /// Takes the next turn. A forced pass before it need not be written, and passes after the end
    /// mean nothing. `side` is the mover, in formats that name one.
    pub(super) fn take(&mut self, turn: Turn, side: Option<Color>) {
        if self.fault.is_some() || (turn == Turn::Pass && self.game.is_over()) {
            return;
        }
        let forced_pass =
            |game: &Game| game.pass().ok().filter(|_| game.board().moves().is_empty());
        let player = self.game.board().player();
        if side.is_some_and(|side| side != player) && !self.game.is_over() {
            let Some(passed) = forced_pass(&self.game) else {
                return self.fail(Fault::Untrue(format!(
                    "{turn} is given to {}, but it is {player}'s turn",
                    player.opponent()
                )));
            };
            self.game = passed;
        }
        let mut next = self.game.take(turn);
        if let Some(passed) =
            next.as_ref().err().filter(|_| side.is_none()).and_then(|_| forced_pass(&self.game))
        {
            next = passed.take(turn);
            self.game = passed;
        }
        match next {
            Ok(game) => self.game = game,
            Err(why) => self.fail(Fault::Illegal { turn, why }),
        }
    }
}
