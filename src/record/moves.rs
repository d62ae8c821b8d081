//! Reads lists of moves and positions. It sorts the lines into those to play and those to skip, and
//! hands them to `layout` a paragraph at a time.

use std::collections::VecDeque;
use std::io::BufRead;

use super::entry::Record;
use super::line::{Line, Separator};
use super::row::{Row, SEPARATORS, SURE_START, opens_with};
use super::source::Source;
use super::{layout, position};

/// How many lines are kept in hand: enough for two games that have a line for each move and each pass.
const LINES_AHEAD: usize = 256;

#[derive(Default)]
pub struct List {
    /// Whether the file is known to hold positions, so that the start of one is no title.
    has_positions: bool,
    ahead: Vec<Line>,
    ready: VecDeque<Record>,
    /// What has been skipped since the last of the lines.
    separator: Separator,
    /// A title, or mistyped moves. The line after it will tell.
    doubtful: Option<Line>,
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
            if source.peek().is_none() {
                self.settle_doubt(None);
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
        if length >= LINES_AHEAD {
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
            self.settle_doubt(None);
            return self.read_position(number, text);
        }
        let cells = text.split(SEPARATORS).count();
        let line = Line::of_row(number, Row::of_line(text, cells > 1 && cells == self.headings));
        self.settle_doubt(Some(&line));
        let row = &line.row;
        let starts_with_id = text.starts_with(|c: char| c.is_ascii_digit());
        if row.has_moves() {
            self.cells_of_game = if row.is_short() || row.spans_cells { 0 } else { cells };
            self.headings = if row.spans_cells { 0 } else { self.headings };
            self.add(line);
        } else if cells > 1 && cells == self.cells_of_game && starts_with_id {
            self.skip(Separator::End);
            self.add(Line::unreadable(number, "this row has no moves"));
            self.skip(Separator::End);
        } else if row.doubtful_word.is_some() {
            self.doubtful = Some(line);
        } else if row.name.is_empty() {
            self.skip(Separator::Blank);
        } else {
            self.headings = cells;
            self.skip(Separator::Title);
        }
    }

    /// What follows a `;` is a comment, as in OBF, and ends the record.
    fn read_position(&mut self, number: usize, text: &str) {
        let (before, comment) = text.split_at(text.find([';', '%']).unwrap_or(text.len()));
        let (squares, moves) = position::split_off_moves(before);
        self.skip(Separator::End);
        match position::parse(squares) {
            Ok(state) => {
                self.add(Line { number, position: Some(state), ..Line::default() });
                if !moves.trim().is_empty() {
                    self.add(Line::of_row(number, Row::of_line(moves, false)));
                }
            }
            Err(cause) => self.add(Line::unreadable(number, cause)),
        }
        if !comment.is_empty() {
            self.skip(Separator::End);
        }
    }

    /// A doubtful line is mistyped moves only if it is right under a game that may go on. Even then it
    /// is a title if a game is right under it, unless it numbers on from the line above.
    fn settle_doubt(&mut self, next: Option<&Line>) {
        let Some(line) = self.doubtful.take() else { return };
        let above = self.ahead.last().filter(|_| self.separator == Separator::None);
        let is_whole = |above: &Line| above.row.is_run_together && above.is_game();
        let above = above.filter(|above| above.row.has_moves() && !is_whole(above));
        let numbers_on =
            |above: &Line| above.row.move_number().is_some() && !line.row.numbers.is_empty();
        let heads_game = next.is_some_and(|next| next.row.turns.len() > 1 && next.is_game());
        if above.is_some_and(|above| !heads_game || numbers_on(above)) {
            self.add(line);
        } else {
            self.skip(Separator::Title);
        }
    }

    fn skip(&mut self, separator: Separator) {
        self.separator = self.separator.max(separator);
    }

    fn add(&mut self, mut line: Line) {
        let implied = self.ahead.last().map(|above| implied_separator(above, &line));
        line.above = std::mem::take(&mut self.separator).max(implied.unwrap_or_default());
        self.ahead.push(line);
    }
}

/// What the move numbers and the names of two lines say of a break between them.
fn implied_separator(above: &Line, line: &Line) -> Separator {
    let is_named = |line: &Line| line.fault.is_none() && !line.row.name.is_empty();
    let numbers_afresh = match line.row.move_number() {
        Some(_) => !line.continues_numbering() && opens_with(1, &line.row.turns),
        None => above.continues_numbering() && opens_with(SURE_START, &line.row.turns),
    };
    if above.position.is_some() {
        Separator::None
    } else if numbers_afresh {
        Separator::End
    } else if is_named(above) && is_named(line) {
        Separator::Title
    } else if is_named(above) || is_named(line) && line.is_game() {
        Separator::Blank
    } else {
        Separator::None
    }
}
