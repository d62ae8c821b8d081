//! Games, and their records.

use pyo3::prelude::*;

use super::values::{
    Any, Plain, expected, integer, plain, plain_turn, read_board, read_text, read_turn, refusal,
    spelt,
};
use crate::fast::bitboard::{position, square};
use crate::game::{self, Outcome, Passing, Turn};
use crate::record::{self, Format};

#[pyclass(frozen)]
pub(super) struct Game(game::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(start: &Any, at_will: bool) -> PyResult<Game> {
        let passing = if at_will { Passing::AtWill } else { Passing::WhenBlocked };
        Ok(Game(game::Game::starting_at(read_board(start)?.into(), passing)))
    }

    #[staticmethod]
    fn parse(text: &Any) -> PyResult<Game> {
        read_text(text)?.parse().map(Game).map_err(refusal)
    }

    fn take(&self, turn: &Any) -> PyResult<Game> {
        let illegal = |why| refusal(format!("{} is illegal: {why}", spelt(turn)));
        self.0.take(read_turn(turn)?).map(Game).map_err(illegal)
    }

    fn take_action(&self, action: &Any) -> PyResult<Game> {
        let turn = match integer(action) {
            Some(number @ 0..64) => Turn::Move(position(number as u32)),
            Some(64) => Turn::Pass,
            _ => return Err(expected("an action from 0 to 64", action)),
        };
        self.0
            .take(turn)
            .map(Game)
            .map_err(|why| refusal(format!("action {action} is illegal: {why}")))
    }

    fn legal_turns(&self, py: Python) -> PyResult<Vec<Py<PyAny>>> {
        self.0.legal_turns().into_iter().map(|turn| plain_turn(py, turn)).collect()
    }

    fn legal_actions(&self) -> Vec<u32> {
        self.0
            .legal_turns()
            .into_iter()
            .map(|turn| turn.position().and_then(square).unwrap_or(64))
            .collect()
    }

    fn history(&self) -> Vec<Game> {
        self.0.history().into_iter().cloned().map(Game).collect()
    }

    fn turns(&self) -> Vec<Option<(i32, i32)>> {
        self.0.turns().into_iter().map(Turn::position).collect()
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Plain<'py>> {
        plain(py, self.0.board())
    }

    fn at_will(&self) -> bool {
        self.0.passing() == Passing::AtWill
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn winner(&self) -> Option<i32> {
        self.0
            .outcome()
            .map(|outcome| if let Outcome::Win(color) = outcome { color as i32 } else { 0 })
    }

    fn score(&self, official: bool) -> (usize, usize) {
        let score = if official { self.0.score().official() } else { self.0.score() };
        (score.black, score.white)
    }

    fn to_moves(&self) -> Option<String> {
        record::to_moves(&self.0)
    }

    fn to_pgn(&self, tags: Vec<(String, String)>) -> String {
        record::to_pgn(&self.0, &tags)
    }

    fn to_script(&self) -> String {
        record::to_script(&self.0)
    }
}

/// A game, its tags, its fault and its line.
type Record = (Game, Vec<(String, String)>, Option<String>, Option<usize>);

/// The records in some bytes, one at a time.
#[pyclass]
pub(super) struct Records(Box<dyn Iterator<Item = std::io::Result<record::Record>> + Send + Sync>);

#[pymethods]
impl Records {
    #[new]
    fn new(bytes: &[u8], format: &Any) -> PyResult<Records> {
        use Format::*;
        let formats = [Moves, Wthor, Pgn, Ggf, Sgf, Obf, Board, Console];
        let names = ["moves", "wthor", "pgn", "ggf", "sgf", "obf", "board", "console"];
        let format = if format.is_none() {
            record::detect(&bytes[..bytes.len().min(1 << 16)])
                .ok_or_else(|| refusal("it holds no game in a format that is known"))?
        } else {
            let wanted = format.extract::<String>().unwrap_or_default().to_lowercase();
            let known = names.iter().position(|name| *name == wanted).map(|n| formats[n]);
            let choices = format!("one of the formats {}", names.join(", "));
            known.ok_or_else(|| expected(&choices, format))?
        };
        Ok(Records(Box::new(record::read(std::io::Cursor::new(bytes.to_vec()), format))))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<Record>> {
        let plain = |found: record::Record| {
            (Game(found.game), found.tags, found.fault.map(|fault| fault.to_string()), found.line)
        };
        Ok(self.0.next().transpose()?.map(plain))
    }
}

#[pyfunction]
pub fn to_line(state: &Any) -> PyResult<String> {
    Ok(record::to_line(&read_board(state)?.into()))
}

#[pyfunction]
pub fn from_line<'py>(line: &Any<'py>) -> PyResult<Plain<'py>> {
    plain(line.py(), (&record::from_line(&read_text(line)?).map_err(refusal)?).into())
}
