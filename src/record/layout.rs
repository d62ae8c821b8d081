//! Says which lines of a move list make up which games.
//!
//! Nothing in such a list says whether a line is a game, or more of the game above. So each paragraph
//! is played both ways, and the rules decide. If both ways are legal, it is refused.

use super::entry::{Fault, Record, not_a_square};
use super::row::Row;
use crate::fast::Board;
use crate::game::{Game, Passing, Turn};

/// So many moves that are legal from the start are no chance: a game begins there.
const SURE_START: usize = 3;

/// What lies between a line and the one above.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seam {
    #[default]
    Nothing,
    /// A blank line or a comment. A game goes on over it only if it must.
    Gap,
    /// A title. No game goes on over it.
    Wall,
}

/// A line that has moves or a position, or seems to.
#[derive(Clone, Default)]
pub struct Line {
    pub number: usize,
    pub above: Seam,
    /// The position that is written before its moves.
    pub start: Option<Board>,
    pub row: Row,
    /// What is wrong after its moves, whatever the board is.
    pub fault: Option<Fault>,
}

impl Line {
    /// The board after its moves, if they are legal.
    fn after(&self, board: Board) -> Option<Board> {
        let take = |board: Board, turn: &Turn| match *turn {
            Turn::Move(at) if board.moves().is_empty() => board.pass().play(at),
            Turn::Move(at) => board.play(at),
            Turn::Pass => board.moves().is_empty().then(|| board.pass()),
        };
        self.row.turns.iter().try_fold(board, take).filter(|_| self.fault.is_none())
    }

    pub fn is_game(&self) -> bool {
        !self.row.turns.is_empty() && self.after(Board::default()).is_some()
    }

    /// Does it number its moves, and not from 1?
    fn counts_on(&self) -> bool {
        let labels = self.row.labels();
        let counts_moves = self.row.is_short() || labels.len() > 1;
        counts_moves && labels.first().is_some_and(|first| first.value > 1 || first.place > 0)
    }
}

/// How many of these lines are legal as one game.
fn reach(lines: &[Line]) -> usize {
    let mut board = lines.first().and_then(|first| first.start).unwrap_or_default();
    for (n, line) in lines.iter().enumerate() {
        match line.after(board) {
            Some(next) if n == 0 || line.above != Seam::Wall => board = next,
            _ => return n,
        }
    }
    lines.len()
}

/// Are the first `count` moves of these lines legal from the start?
fn opens_with(count: usize, lines: &[Line]) -> bool {
    let turns = Vec::from_iter(lines.iter().flat_map(|line| &line.row.turns).take(count));
    let play = |board: Board, turn: &&Turn| board.play(turn.position()?);
    let has_own = lines.first().is_some_and(|first| !first.row.turns.is_empty());
    has_own && turns.len() == count && turns.iter().try_fold(Board::default(), play).is_some()
}

/// How many lines the first paragraph has. It ends at a gap, unless what follows the gap makes sense
/// only as more of the same game.
pub fn paragraph_length(lines: &[Line]) -> usize {
    let end_after =
        |from: usize| (from + 1..lines.len()).find(|&n| lines[n].above != Seam::Nothing);
    let is_bare_position = |line: &Line| line.start.is_some() && !line.row.has_moves();
    let reached = reach(lines);
    let mut length = end_after(0);
    let mut gap = length;
    while let Some(from) = gap.filter(|&from| from <= reached && lines[from].above == Seam::Gap) {
        gap = end_after(from);
        let next = &lines[from..gap.unwrap_or(lines.len())];
        let stands_alone = reach(next) == next.len() || next.iter().all(Line::is_game);
        let fits = from < reached;
        let is_needed = is_bare_position(&lines[from - 1])
            || fits && !stands_alone
            || next[0].counts_on() && (fits || !opens_with(1, next));
        if is_needed {
            length = gap;
        }
    }
    length.unwrap_or(lines.len())
}

/// The games of a paragraph.
pub fn games(paragraph: &[Line]) -> Vec<Record> {
    let in_order = down_the_columns(paragraph);
    let lines = in_order.as_deref().unwrap_or(paragraph);
    let with_moves = Vec::from_iter(lines.iter().filter(|line| line.row.doubt.is_none()));
    let is_one_game = reach(lines) >= with_moves.len();
    let a_game_to_a_line =
        || with_moves.iter().map(|&line| record(std::slice::from_ref(line))).collect();

    if with_moves.len() > 1 && with_moves.iter().all(|line| line.is_game()) {
        let is_numbered = lines[1..].iter().all(Line::counts_on);
        if !is_one_game {
            return a_game_to_a_line();
        } else if !is_numbered {
            return vec![ambiguous(lines)];
        }
    }
    let wrapped = wrapped(lines);
    let has_position = lines.iter().any(|line| line.start.is_some());
    let openings = with_moves.iter().filter(|&&line| opens_with(2, std::slice::from_ref(line)));
    let most_lines_open = openings.count() * 2 > with_moves.len().max(2);
    if most_lines_open && !has_position && !is_tidy(&wrapped) {
        return a_game_to_a_line();
    }
    wrapped.into_iter().filter(|game| game[0].row.doubt.is_none()).map(record).collect()
}

/// The games, if each goes on from line to line until it is over or another surely begins.
fn wrapped(mut lines: &[Line]) -> Vec<&[Line]> {
    let mut games = Vec::new();
    while let [first, ..] = lines {
        let reached = reach(lines);
        let mut board = first.after(first.start.unwrap_or_default());
        let mut length = 1;
        while let Some(line) = lines.get(length) {
            let rest = &lines[length..];
            let is_over = board.is_some_and(Board::is_finished) && length >= reached;
            let is_first_after_position =
                length == 1 && first.row.turns.is_empty() && first.start.is_some();
            let begins = opens_with(SURE_START, rest)
                && !is_first_after_position
                && (length >= reached || length + reach(rest) > reached);
            if is_over || begins || first.row.doubt.is_some() {
                break;
            }
            board = board.and_then(|board| line.after(board));
            length += 1;
        }
        games.push(&lines[..length]);
        lines = &lines[length..];
    }
    games
}

/// Is each game legal, and wrapped only if it is longer than those that are not?
fn is_tidy(games: &[&[Line]]) -> bool {
    let (whole, wrapped): (Vec<&[Line]>, Vec<_>) = games.iter().partition(|game| game.len() == 1);
    let width = |game: &&[Line]| game[0].row.turns.len();
    let are_legal = games.iter().all(|game| reach(game) == game.len());
    are_legal && wrapped.iter().all(|game| Some(width(game)) > whole.iter().map(width).max())
}

/// The lines cut at their numbers and sorted by those, if they count down one column and then down
/// the next.
fn down_the_columns(lines: &[Line]) -> Option<Vec<Line>> {
    let [first, second, ..] = lines else { return None };
    if second.row.labels().first()?.value >= first.row.labels().get(1)?.value {
        return None;
    }
    let mut parts = Vec::new();
    for line in lines {
        let labels = line.row.labels();
        if labels.first().is_none_or(|label| label.place > 0) {
            return None;
        }
        for (n, label) in labels.iter().enumerate() {
            let end = labels.get(n + 1).map(|next| next.place);
            let turns = line.row.turns[label.place..end.unwrap_or(line.row.turns.len())].to_vec();
            let fault = line.fault.clone().filter(|_| end.is_none());
            let row = Row { turns, ..Row::default() };
            parts.push((label.value, Line { row, fault, number: line.number, ..Line::default() }));
        }
    }
    parts.sort_by_key(|(value, _)| *value);
    // A slip hides the numbers after it in its line, so only lines without one must count evenly.
    let has_slip = lines.iter().any(|line| line.fault.is_some());
    let counts_on = |step: usize| step == 1 || step == 2 || step > 2 && has_slip;
    let is_counted = parts.windows(2).all(|pair| counts_on(pair[1].0 - pair[0].0));
    is_counted.then(|| parts.into_iter().map(|(_, part)| part).collect())
}

fn record(lines: &[Line]) -> Record {
    let first = &lines[0];
    let mut record = Record::new(first.number);
    if let Some(start) = first.start {
        record.game = Game::starting_at(start.into(), Passing::WhenBlocked);
    }
    if !first.row.name.is_empty() {
        record.tags.push(("Name".to_owned(), first.row.name.clone()));
    }
    for (n, line) in lines.iter().enumerate() {
        let stray = lines[..n].last().and_then(|above| in_place_of_a_move(&line.row, &above.row));
        let good = stray.as_ref().map_or(line.row.turns.len(), |(place, _)| *place);
        line.row.turns[..good].iter().for_each(|&turn| record.take(turn, None));
        if let Some((_, word)) = stray.filter(|_| !record.game.is_over()) {
            record.fail(not_a_square(line.number, &word));
        }
        if let Some(fault) = &line.fault {
            record.fail(fault.clone());
        }
    }
    record
}

/// On a score sheet: the number or the two letters that stand where the row above has a move, with how
/// many turns come before them.
fn in_place_of_a_move(row: &Row, above: &Row) -> Option<(usize, String)> {
    if !above.is_short() || row.turns.len() + 1 != above.turns.len() || row.nonsense.is_some() {
        return None;
    }
    if row.name.len() == 2 {
        return Some((row.turns.len(), row.name.clone()));
    }
    let places_above = above.numbers.iter().map(|number| Some(number.place)).chain([None]);
    let mut pairs = row.numbers.iter().zip(places_above);
    let (extra, _) = pairs.find(|(number, place)| Some(number.place) != *place)?;
    let has_one_more = row.numbers.len() == above.numbers.len() + 1;
    has_one_more.then(|| (extra.place, extra.value.to_string()))
}

fn ambiguous(lines: &[Line]) -> Record {
    let mut record = record(&lines[..1]);
    let (first, last) = (lines[0].number, lines[lines.len() - 1].number);
    record.unreadable(format!(
        "lines {first} to {last} could be one game, or a game each: put one game on one line, or \
         leave a blank line between games"
    ));
    record
}
