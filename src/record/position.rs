//! Positions without moves: 64 squares in a line, or a board as `show` prints it.

use std::io::BufRead;

use super::entry::{Fault, Record};
use super::source::Source;
use crate::game::{Game, Passing};
use crate::printable::excerpt;
use crate::state::squares;
use crate::{Color, State, color};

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
fn parse_fen(text: &str) -> Result<State, String> {
    let mut words = text.split_whitespace();
    let spelt_out = |mark: char| match mark.to_digit(10) {
        Some(count) => "-".repeat(count as usize),
        None if mark == 'p' => "X".to_owned(),
        None => "O".to_owned(),
    };
    let ranks = words.next().unwrap_or_default().rsplit('/');
    let ranks = Vec::from_iter(ranks.map(|rank| String::from_iter(rank.chars().map(spelt_out))));
    if ranks.len() != 8 || ranks.iter().any(|rank| rank.len() != 8) {
        return Err("expected 8 ranks of 8 squares, with `/` between them".to_owned());
    }
    let side = words.next();
    // Chess has four more fields, which mean nothing here.
    if let Some(word) = words.find(|word| *word != "-" && word.parse::<u32>().is_err()) {
        return Err(format!(
            "expected nothing more after the position, found `{}`",
            excerpt(word, 12)
        ));
    }
    match side {
        Some(side @ ("b" | "w" | "B" | "W")) => parse(&(ranks.concat() + side)),
        _ => Err("expected `b` or `w` to move, after the ranks".to_owned()),
    }
}

/// The squares from a1 to h8, a row at a time, and then the side to move. Or else a FEN.
pub fn parse(text: &str) -> Result<State, String> {
    if is_fen(text) {
        return parse_fen(text);
    }
    let marks = text.chars().filter(|&c| !c.is_whitespace() && c != '/');
    let read = |mark: char| {
        square(mark).ok_or_else(|| {
            format!("expected `X`, `O` or `-`, found `{}`", excerpt(&mark.to_string(), 1))
        })
    };
    let cells = marks.map(read).collect::<Result<Vec<_>, _>>()?;
    match (cells.len(), cells.last()) {
        (65, Some(&Some(player))) => {
            Ok(State::of(player, squares().zip(cells).filter_map(|(at, color)| Some((at, color?)))))
        }
        (count @ (17 | 37 | 101 | 145), _) => {
            Err(format!("the board is {0}x{0}, and only 8x8 is played here", count.isqrt()))
        }
        (65, _) => Err("expected `X` or `O` to move, after the 64 squares".to_owned()),
        (count, _) => Err(format!("expected 64 squares and the side to move, found {count} marks")),
    }
}

/// Reads what [`to_line`] writes. Spaces and slashes are free, and `*`, `B`, `W` and `.` will do too.
///
/// # Errors
/// If it is not 64 squares and a side to move.
pub fn from_line(text: &str) -> Result<State, Fault> {
    parse(text).map_err(Fault::Unreadable)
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
    let marks = Vec::from_iter(
        line.split([';', '%'])
            .next()
            .unwrap_or_default()
            .chars()
            .filter(|c| !c.is_whitespace())
            .map(square),
    );
    marks.len() >= 17
        && 4 * marks.iter().flatten().count() >= 3 * marks.len()
        && marks.iter().any(|mark| matches!(mark, Some(Some(_))))
}

fn record(line: usize, state: Result<State, String>) -> Record {
    let mut record = Record::new(line);
    match state {
        Ok(state) => record.game = Game::starting_at(state, Passing::WhenBlocked),
        Err(cause) => record.unreadable(format!("line {line}: {cause}")),
    }
    record
}

pub fn next_line(source: &mut Source<impl BufRead>) -> Option<Record> {
    // The start of a line of squares, cut short, is not a title.
    let is_cut = |line: &str| {
        line.chars().all(|c| square(c).is_some()) && line.contains(|c| square(c) != Some(None))
    };
    let (number, line) = std::iter::from_fn(|| source.next_line())
        .find(|(_, line)| resembles_one(line) || is_cut(line))?;
    Some(record(number, parse(line.split([';', '%']).next().unwrap_or_default())))
}

pub fn next_board(source: &mut Source<impl BufRead>) -> Option<Record> {
    let mut lines = std::iter::from_fn(|| source.next_line()).filter(|(_, line)| !line.is_empty());
    let (number, heading) =
        lines.find(|(_, line)| line.to_lowercase().replace(' ', "").ends_with("tomove;board:"))?;
    let text = lines.take(8).fold(heading, |text, (_, row)| text + "\n" + &row);
    Some(record(number, text.parse().map_err(|error: crate::BoardError| error.to_string())))
}
