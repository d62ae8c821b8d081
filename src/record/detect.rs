//! Tells formats apart by content.

use super::row::Row;
use super::source::decode;
use super::{position, wthor};
use crate::call::Function;

/// A way of writing games down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Squares such as `f5d6c3`, a game to a line or wrapped over several.
    Moves,
    /// The French federation's binary database.
    Wthor,
    /// Tags in square brackets, then numbered moves.
    Pgn,
    /// The format of the GGS server and of NBoard.
    Ggf,
    /// Smart Game Format, `GM[2]`.
    Sgf,
    /// Positions as 64 squares and the side to move, each perhaps followed by moves.
    Obf,
    /// Positions as [`show`](crate::show()) prints them.
    Board,
    /// What the 0 to 7 console game prints.
    Console,
}

/// The format of a file, from its first few thousand bytes. It is `None` if they hold no game, as
/// with a [script](crate::script).
///
/// ```
/// use outflank::record::{Format, detect};
///
/// assert_eq!(detect(b"F5 d6 C3"), Some(Format::Moves));
/// assert_eq!(detect(b"val f5 = move((6,4),init)"), None);
/// ```
pub fn detect(start: &[u8]) -> Option<Format> {
    if wthor::is_header(start) {
        return Some(Format::Wthor);
    }
    let as_written = decode(start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start));
    let text = as_written.to_lowercase();
    let any_line = |test: fn(&str) -> bool| text.split(['\n', '\r']).map(str::trim).any(test);
    let squeezed = text.replace(char::is_whitespace, "");
    let opens_tree =
        |rest: &str| rest.trim_start_matches(|c: char| c.is_ascii_alphabetic()).starts_with('[');
    Some(match () {
        _ if squeezed.starts_with("(*") || any_line(is_ml) => return None,
        _ if any_line(|line| {
            line.ends_with("0 1 2 3 4 5 6 7")
                || line.contains("(1) computer")
                || line.contains("places to row")
        }) =>
        {
            Format::Console
        }
        _ if any_line(|line| {
            line.starts_with('[')
                && line.split_whitespace().nth(1).is_some_and(|value| value.starts_with('"'))
        }) =>
        {
            Format::Pgn
        }
        _ if squeezed.split("(;").skip(1).any(opens_tree) => {
            if squeezed.contains("bo[") {
                Format::Ggf
            } else {
                Format::Sgf
            }
        }
        _ if squeezed.contains("tomove;board:") => Format::Board,
        _ if any_line(position::resembles_one) || position::has_one_in_rows(&text) => Format::Obf,
        _ if as_written
            .split(['\n', '\r'])
            .any(|line| Row::of_line(line.trim(), false).has_moves()) =>
        {
            Format::Moves
        }
        _ => return None,
    })
}

fn is_ml(line: &str) -> bool {
    let (word, rest) =
        line.split_at(line.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(line.len()));
    let opens_pair = rest.trim_start().starts_with('(') && rest.contains([',', '~']);
    (matches!(word, "val" | "fun" | "type") && rest.starts_with(' ') && rest.contains('='))
        || (Function::named(word).is_some() && opens_pair)
}
