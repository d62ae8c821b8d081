//! Positions: 64 squares in a line or in eight rows, a FEN, or a board as `show` prints it.

use std::io::BufRead;

use super::entry::{Fault, Record};
use super::source::Source;
use super::word::{Word, word};
use crate::game::{Game, Passing, Turn};
use crate::show::read_shown;
use crate::state::squares;
use crate::{BoardError, Color, State, color};

fn square(mark: char) -> Option<Option<Color>> {
    match mark.to_ascii_uppercase() {
        'X' | '*' | 'B' => Some(Some(Color::Black)),
        'O' | 'W' => Some(Some(Color::White)),
        '-' | '.' => Some(None),
        _ => None,
    }
}

/// Is it written as in chess, like `8/8/8/3Pp3/3pP3/8/8/8 b`?
fn is_fen(text: &str) -> bool {
    let board = text.split_whitespace().next().unwrap_or_default();
    board.contains('/')
        && board.contains(['p', 'P'])
        && board.chars().all(|c| c.is_ascii_digit() || "pP/".contains(c))
}

/// As Edax writes it: rank 8 comes first, `p` is Black, `P` is White, and a digit counts empty squares.
fn parse_fen(text: &str) -> Result<State, BoardError> {
    let mut words = text.split_whitespace();
    let spelt_out = |mark: char| match mark.to_digit(10) {
        Some(count) => "-".repeat(count as usize),
        None if mark == 'p' => "X".to_owned(),
        None => "O".to_owned(),
    };
    let ranks = words.next().unwrap_or_default().rsplit('/');
    let ranks = Vec::from_iter(ranks.map(|rank| String::from_iter(rank.chars().map(spelt_out))));
    if ranks.len() != 8 || ranks.iter().any(|rank| rank.len() != 8) {
        return Err(BoardError::Ranks);
    }
    let side = words.next();
    // Chess has four more fields, which mean nothing here.
    if words.any(|word| word != "-" && word.parse::<u32>().is_err()) {
        return Err(BoardError::Trailing);
    }
    match side {
        Some(side @ ("b" | "w" | "B" | "W")) => parse(&(ranks.concat() + side)),
        _ => Err(BoardError::Side),
    }
}

/// The width of the board, if the text starts with one as GGS writes it, and the rest.
fn split_off_width(text: &str) -> (Option<usize>, &str) {
    let text = text.trim_start();
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    match first.parse() {
        Ok(width @ (4 | 6 | 8 | 10 | 12)) => (Some(width), rest),
        _ => (None, text),
    }
}

/// The position at the start of a line, and the moves that follow it.
pub fn split_off_moves(line: &str) -> (&str, &str) {
    let starts_moves = |text: &str| match word(text) {
        // Two dashes are two empty squares here.
        Word::Turns { turns, .. } => turns != [Turn::Pass] || !text.starts_with('-'),
        Word::Number => text.starts_with("1."),
        Word::Other => text.eq_ignore_ascii_case("moves"),
    };
    let words = line.split_inclusive(char::is_whitespace);
    let length = words.take_while(|text| !starts_moves(text.trim_end())).map(str::len).sum();
    line.split_at(length)
}

fn marks(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !c.is_whitespace() && c != '/')
}

/// The squares from a1 to h8, a row at a time, and then the side to move. Or else a FEN.
pub fn parse(text: &str) -> Result<State, BoardError> {
    if is_fen(text) {
        return parse_fen(text);
    }
    let (width, text) = split_off_width(text);
    if let Some(width) = width.filter(|&width| width != 8) {
        return Err(BoardError::Width(width));
    }
    let read = |mark: char| square(mark).ok_or(BoardError::Mark(mark));
    let cells = marks(text).map(read).collect::<Result<Vec<_>, _>>()?;
    match (cells.len(), cells.last()) {
        (65, Some(&Some(player))) => {
            Ok(State::of(player, squares().zip(cells).filter_map(|(at, color)| Some((at, color?)))))
        }
        (count @ (17 | 37 | 101 | 145), _) => Err(BoardError::Width(count.isqrt())),
        (65, _) => Err(BoardError::Side),
        (count, _) => Err(BoardError::Marks(count)),
    }
}

/// Reads what [`to_line`] writes. Spaces and slashes are free, and `*`, `B`, `W` and `.` will do too.
/// GGS's `8` may come first.
///
/// # Errors
/// If it is not 64 squares and a side to move.
pub fn from_line(text: &str) -> Result<State, Fault> {
    parse(text).map_err(|error| Fault::Unreadable(error.to_string()))
}

/// A state on one line, as other Othello programs write it: the squares from the top left, a row at
/// a time, and then the side to move.
///
/// ```
/// use outflank::record::{from_line, to_line};
///
/// let line = to_line(&outflank::init());
/// assert_eq!(line, "---------------------------OX------XO--------------------------- X");
/// assert_eq!(from_line(&line), Ok(outflank::init()));
/// ```
pub fn to_line(state: &State) -> String {
    let mark = |color: Option<Color>| color.map_or('-', crate::reversi::symbol);
    format!(
        "{} {}",
        String::from_iter(squares().map(|at| mark(color(at, state)))),
        mark(Some(state.player()))
    )
}

/// Is it mostly squares, and not merely a rule of dashes?
pub fn resembles_one(line: &str) -> bool {
    if is_fen(line) && line.matches('/').count() >= 3 {
        return true;
    }
    let (position, _) = split_off_moves(line.split([';', '%']).next().unwrap_or_default());
    let (width, position) = split_off_width(position);
    let marks = Vec::from_iter(marks(position).map(square));
    let has_disc = marks.iter().any(|mark| matches!(mark, Some(Some(_))));
    let is_mostly_squares = 4 * marks.iter().flatten().count() >= 3 * marks.len();
    marks.len() >= 17 && is_mostly_squares && (has_disc || width.is_some())
}

/// Is it the start of a line of squares?
pub fn is_cut_short(line: &str) -> bool {
    line.chars().all(|c| square(c).is_some()) && line.contains(|c| square(c) != Some(None))
}

/// Is it a row of a board of this width? One of eight squares may have a slip in it.
fn is_row(line: &str, width: usize) -> bool {
    let squares = marks(line).filter(|&mark| square(mark).is_some()).count();
    squares + width / 8 >= width && marks(line).count() <= width + 1
}

/// Does some line give a board's width, and the next one a row?
pub fn has_one_in_rows(text: &str) -> bool {
    let lines = Vec::from_iter(text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()));
    lines.windows(2).any(|pair| split_off_width(pair[0]).0.is_some_and(|n| is_row(pair[1], n)))
}

/// The line with the rows below it and the side to move, if it starts a position as GGS writes one.
pub fn with_its_rows(mut line: String, source: &mut Source<impl BufRead>) -> String {
    let (Some(width), first_row) = split_off_width(&line) else { return line };
    if !first_row.is_empty() && !is_row(first_row, width) {
        return line;
    }
    let mut has_rows = !first_row.is_empty();
    for _ in 0..2 * (width + 1) {
        let Some((number, next)) = source.next_line() else { break };
        let (squares, _) = split_off_moves(&next);
        let is_side = marks(squares).count() == 1 && has_rows;
        if !is_side && !is_row(squares, width) && !next.is_empty() {
            source.put_back(number, next);
            break;
        }
        has_rows |= !next.is_empty();
        line = format!("{line} {next}");
        if is_side {
            break;
        }
    }
    line
}

pub fn next_board(source: &mut Source<impl BufRead>) -> Option<Record> {
    let mut lines = std::iter::from_fn(|| source.next_line()).filter(|(_, line)| !line.is_empty());
    let (number, heading) =
        lines.find(|(_, line)| line.to_lowercase().replace(' ', "").ends_with("tomove;board:"))?;
    let text = lines.take(8).fold(heading, |text, (_, row)| text + "\n" + &row);
    let mut record = Record::new(number);
    match read_shown(&text) {
        Ok(state) => record.game = Game::starting_at(state, Passing::WhenBlocked),
        Err(cause) => record.unreadable(format!("line {number}: {cause}")),
    }
    Some(record)
}
