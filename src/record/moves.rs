//! Reads lists of moves and positions, as sites and people write them, some lines ahead.

use std::collections::VecDeque;
use std::io::BufRead;

use super::entry::{Fault, Record, not_a_square};
use super::layout::{self, Line, Seam};
use super::position;
use super::row::{Row, SEPARATORS, without_comment};
use super::source::Source;

/// Room for two games that have a line for each move and each pass.
const LINES_AHEAD: usize = 256;

#[derive(Default)]
pub struct List {
    /// Whether the file is known to hold positions, so that the start of one is no title.
    has_positions: bool,
    ahead: Vec<Line>,
    ready: VecDeque<Record>,
    /// What has been passed over since the last of the lines.
    seam: Seam,
    /// How many cells the last title had, while it may be the headings of a table.
    headings: usize,
    /// How many cells the last line had, if it held a game in one of them.
    cells_of_game: usize,
}

impl List {
    pub fn new(has_positions: bool) -> List {
        List { has_positions, ..List::default() }
    }

    pub fn next(&mut self, source: &mut Source<impl BufRead>) -> Option<Record> {
        while self.ready.is_empty() {
            while self.ahead.len() < LINES_AHEAD
                && let Some((number, text)) = source.next_line()
            {
                let text = position::with_its_rows(text, source);
                self.read(number, &text);
            }
            if self.ahead.is_empty() {
                return None;
            }
            self.take_paragraph();
        }
        self.ready.pop_front()
    }

    /// Of a paragraph that may go on beyond the lines in hand, it takes the games in the first half.
    fn take_paragraph(&mut self) {
        let mut length = layout::paragraph_length(&self.ahead);
        let mut games = layout::games(&self.ahead[..length]);
        if length == LINES_AHEAD {
            let middle = self.ahead[LINES_AHEAD / 2].number;
            if let Some(later) = games.iter().position(|game| game.line >= Some(middle)) {
                length = self.ahead.partition_point(|line| Some(line.number) < games[later].line);
                games.truncate(later);
            }
        }
        self.ahead.drain(..length);
        self.ready.extend(games);
    }

    fn read(&mut self, number: usize, text: &str) {
        if position::resembles_one(text) || self.has_positions && position::is_cut_short(text) {
            return self.read_position(number, text);
        }
        let cells = text.split(SEPARATORS).count();
        let row = Row::of_line(text, cells > 1 && cells == self.headings);
        let starts_with_id = text.starts_with(|c: char| c.is_ascii_digit());
        if row.has_moves() {
            self.cells_of_game = if row.turns.len() > 2 { cells } else { 0 };
            self.headings = if row.spans_cells { 0 } else { self.headings };
            self.add(line(number, row));
        } else if cells > 1 && cells == self.cells_of_game && starts_with_id {
            let fault = Fault::Unreadable(format!("line {number}: this row has no moves"));
            self.add_alone(Line { number, fault: Some(fault), ..Line::default() });
        } else if row.doubt.is_some() && self.seam == Seam::Nothing && !self.ahead.is_empty() {
            self.add(line(number, row));
        } else if row.name.is_empty() || without_comment(text).is_empty() {
            self.seam = self.seam.max(Seam::Gap);
        } else {
            (self.seam, self.headings) = (Seam::Wall, cells);
        }
    }

    /// What follows a `;` is a comment, as in OBF, and closes the record.
    fn read_position(&mut self, number: usize, text: &str) {
        let (before, comment) = text.split_at(text.find([';', '%']).unwrap_or(text.len()));
        let (squares, moves) = position::split_off_moves(before);
        let line = match position::parse(squares) {
            Ok(state) => {
                Line { start: Some((&state).into()), ..line(number, Row::of_line(moves, false)) }
            }
            Err(cause) => {
                let fault = Fault::Unreadable(format!("line {number}: {cause}"));
                Line { number, fault: Some(fault), ..Line::default() }
            }
        };
        if comment.is_empty() {
            self.seam = Seam::Wall;
            self.add(line);
        } else {
            self.add_alone(line);
        }
    }

    fn add_alone(&mut self, line: Line) {
        self.seam = Seam::Wall;
        self.add(line);
        self.seam = Seam::Wall;
    }

    fn add(&mut self, mut line: Line) {
        line.above = std::mem::take(&mut self.seam);
        // A line that was in doubt was a title after all, if a game follows it.
        let is_game = line.row.turns.len() > 1 && line.is_game();
        if self.ahead.pop_if(|last| is_game && last.row.doubt.is_some()).is_some() {
            line.above = Seam::Wall;
        }
        // A game has one name. Two letters are more likely a slip.
        let is_named = |line: &Line| line.fault.is_none() && line.row.name.len() > 2;
        if self.ahead.last().is_some_and(is_named) {
            line.above = line.above.max(if is_named(&line) { Seam::Wall } else { Seam::Gap });
        } else if is_named(&line) && line.is_game() {
            line.above = line.above.max(Seam::Gap);
        }
        self.ahead.push(line);
    }
}

fn line(number: usize, row: Row) -> Line {
    let wrong_word = row.nonsense.as_ref().or(row.doubt.as_ref());
    let fault = wrong_word.map(|word| not_a_square(number, word));
    Line { number, row, fault, ..Line::default() }
}
