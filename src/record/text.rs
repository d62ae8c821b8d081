//! `str::parse` for states, boards and games, in the spellings that we write.

use std::str::FromStr;

use super::detect::{Format, detect};
use super::entry::Fault;
use super::position;
use super::read::read;
use crate::fast::Board;
use crate::game::{Game, Passing};
use crate::show::read_shown;
use crate::{BoardError, State};

/// Reads what [`show`](crate::show()) writes, or one line as [`from_line`](super::from_line) does.
/// Spacing, blank lines and letter case are free.
///
/// ```
/// let line = "-------- -------- -------- ---OX--- ---XO--- -------- -------- -------- X";
/// assert_eq!(line.parse(), Ok(outflank::init()));
/// ```
impl FromStr for State {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<State, BoardError> {
        match read_shown(text) {
            Err(BoardError::Heading) if position::resembles_one(text) => position::parse(text),
            shown => shown,
        }
    }
}

/// Reads what a [`State`] does.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Board, BoardError> {
        text.parse().map(|state: State| Board::from(&state))
    }
}

/// Reads one game, in any format that [`read`] knows. An empty text is a game with no turns.
///
/// ```
/// use outflank::{game::Game, record};
///
/// let game: Game = "f5d6c3".parse()?;
/// assert_eq!(record::to_moves(&game).as_deref(), Some("f5d6c3"));
/// assert!("f5a1".parse::<Game>().is_err());
/// # Ok::<(), record::Fault>(())
/// ```
impl FromStr for Game {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Game, Fault> {
        if text.trim().is_empty() {
            return Ok(Game::new(Passing::WhenBlocked));
        }
        let expected = |what: &str| Fault::Unreadable(format!("expected {what}"));
        let mut records = read(text.as_bytes(), detect(text.as_bytes()).unwrap_or(Format::Moves));
        let record = records.next().ok_or_else(|| expected("a game, such as `f5d6c3`"))?;
        let record = record.map_err(|error| Fault::Unreadable(error.to_string()))?;
        match record.fault {
            Some(fault) => Err(fault),
            None if records.next().is_some() => Err(expected("one game, found several")),
            None => Ok(record.game),
        }
    }
}
