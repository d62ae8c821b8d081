//! Transcripts of the 0 to 7 console game. All that they print is checked against the rules.

use std::io::BufRead;

use super::entry::{Fault, Record};
use super::position;
use super::source::Source;
use crate::game::{Game, IllegalTurn, Passing, Turn, is_finished, is_legal};
use crate::printable::excerpt;
use crate::reversi::{Cell, symbol, text};
use crate::{Color, State};

pub fn next(source: &mut Source<impl BufRead>) -> Option<Record> {
    let mut reader: Option<Reader> = None;
    while let Some((number, line)) = source.next_line() {
        let words = Vec::from_iter(line.split_whitespace()).join(" ").to_lowercase();
        let opens = words.contains("first player is");
        if opens && reader.as_ref().is_some_and(|reader| reader.boards > 0) {
            source.put_back(number, line);
            break;
        }
        if reader.is_none() && (opens || words.ends_with(HEADER) || words.contains("places to row"))
        {
            let record = Record { game: Game::new(Passing::AtWill), ..Record::new(number) };
            reader = Some(Reader { record, rows: None, boards: 0, typed: None });
        }
        if let Some(reader) = reader.as_mut().filter(|_| !words.is_empty()) {
            if let Err(cause) = reader.read(&words) {
                reader.record.fail(Fault::Untrue(format!("line {number}: {cause}")));
            }
            if is_verdict(&words) {
                break;
            }
        }
    }
    let Reader { mut record, rows, boards, .. } = reader?;
    if rows.is_some() || (boards == 0 && record.game.last_turn().is_none()) {
        record.unreadable("the file is cut short in this game");
    }
    Some(record)
}

const HEADER: &str = "0 1 2 3 4 5 6 7";

fn is_verdict(line: &str) -> bool {
    line.ends_with("wins!") || line.ends_with("draw game!")
}

/// The first two integers in a text.
fn cell(text: &str) -> Option<Cell> {
    let numbers =
        text.split(|c: char| !c.is_ascii_digit() && c != '-').filter(|word| !word.is_empty());
    text::two_integers(&Vec::from_iter(numbers.take(2)).join(" "))
        .map(|(row, column)| Cell::new(row, column))
}

struct Reader {
    record: Record,
    /// The rows of a board that is being read.
    rows: Option<Vec<String>>,
    boards: usize,
    typed: Option<Cell>,
}

impl Reader {
    /// Takes a line, in lower case and singly spaced, and says what is untrue in it.
    fn read(&mut self, line: &str) -> Result<(), String> {
        if self.record.fault.is_some() {
            return Ok(());
        }
        if let Some(mut rows) = self.rows.take() {
            let row = line
                .strip_prefix(&rows.len().to_string())
                .ok_or(format!("expected row {} of the board", rows.len()))?;
            rows.push(row.replace('+', "."));
            if rows.len() == 8 {
                return self.board(
                    position::parse(&(rows.concat() + "X")).map_err(|error| error.to_string())?,
                );
            }
            self.rows = Some(rows);
            return Ok(());
        }
        // Without an echo, the next line of output lands after the prompt.
        let line = match line.rsplit_once("(row col):") {
            Some((_, rest)) => {
                self.typed = text::two_integers(rest).map(|(row, column)| Cell::new(row, column));
                rest
            }
            None => line,
        };
        let named = [Color::Black, Color::White]
            .into_iter()
            .find(|&side| line.contains(&format!("player {}", symbol(side).to_ascii_lowercase())));
        let score = self.record.game.score();
        match named {
            _ if line.ends_with(HEADER) => self.rows = Some(Vec::new()),
            _ if is_verdict(line) => return self.verdict(line),
            _ if line.contains("taken back") => {
                self.record.unreadable("a move is taken back; keep such a game with `play --save`")
            }
            Some(side) if line.contains("places to") || line.contains("pass") => {
                return self.turn(side, line);
            }
            Some(side) => {
                let (printed, discs) = (
                    line.get(9..).filter(|_| line.get(8..9) == Some(":")),
                    if side == Color::Black { score.black } else { score.white },
                );
                if let Some(printed) =
                    printed.map(str::trim).filter(|printed| *printed != discs.to_string())
                {
                    return Err(format!(
                        "the count for {} is `{}`, but it has {discs}",
                        symbol(side),
                        excerpt(printed, 9)
                    ));
                }
            }
            None => {}
        }
        Ok(())
    }

    fn board(&mut self, printed: State) -> Result<(), String> {
        self.boards += 1;
        // A game that was taken up again starts from the board that it was left at.
        if self.boards == 1
            && self.record.game.last_turn().is_none()
            && printed.pieces().count() > 4
        {
            self.record.game = Game::starting_at(printed, Passing::AtWill);
            self.record
                .tags
                .push(("Name".to_owned(), "from a board that is not the usual start".to_owned()));
            return Ok(());
        }
        let differs = crate::state::squares()
            .find(|&at| crate::color(at, &printed) != crate::color(at, self.record.game.state()));
        differs.map_or(Ok(()), |at| Err(format!("the printed board is wrong at {}", Cell::at(at))))
    }

    fn turn(&mut self, side: Color, line: &str) -> Result<(), String> {
        let game = &mut self.record.game;
        if game.last_turn().is_none()
            && game.state().player() != side
            && game.state().pieces().count() > 4
        {
            *game = Game::starting_at(game.state().pass(), Passing::AtWill);
        }
        let (announced, places) = (cell(line), line.contains("places to"));
        match (announced, self.typed.take()) {
            _ if side != game.state().player() && !game.is_over() => {
                return Err(format!("{} moves out of turn", symbol(side)));
            }
            (Some(announced), Some(typed)) if announced != typed => {
                return Err(format!("{typed} was typed, but {announced} is announced"));
            }
            (Some(cell), _) if !places && is_legal(cell.position(), game.state()) => {
                return Err(format!("{cell} is called invalid, but it is valid"));
            }
            (None, _) if places => self.record.unreadable("a move lacks its row and column"),
            (cell, _) => {
                let turn =
                    cell.filter(|_| places).map_or(Turn::Pass, |cell| Turn::Move(cell.position()));
                if game.is_over() {
                    self.record.fail(Fault::Illegal { turn, why: IllegalTurn::GameOver });
                }
                self.record.take(turn, Some(side));
            }
        }
        Ok(())
    }

    fn verdict(&mut self, line: &str) -> Result<(), String> {
        // The friendly game ends as soon as neither side can move.
        while is_finished(self.record.game.state())
            && let Ok(passed) = self.record.game.pass()
        {
            self.record.game = passed;
        }
        let right = text::verdict(self.record.game.score());
        match () {
            _ if !self.record.game.is_over() => {
                Err("a verdict is given, but the game is not over".to_owned())
            }
            _ if !line.ends_with(&right.to_lowercase()) => {
                Err(format!("the verdict should be `{right}`"))
            }
            _ => Ok(()),
        }
    }
}
