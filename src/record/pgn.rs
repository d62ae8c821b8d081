//! PGN: tags, then numbered moves.

use std::io::BufRead;

use super::entry::{Record, not_a_square};
use super::position;
use super::row::Row;
use super::source::{Source, half_width};
use super::word::{Word, word};
use crate::game::{Game, Passing};
use crate::printable::excerpt;

/// The tag by which a game says that it has the Perl handout's rule of passing.
pub const PASSING: (&str, &str) = ("Passing", "at will");
const MAX_TAGS: usize = 100;

pub fn next(source: &mut Source<impl BufRead>) -> Option<Record> {
    // What stands before the first tag or the first move is a title.
    let (start, first) = std::iter::from_fn(|| source.next_line()).find(|(_, line)| {
        line.starts_with('[')
            || Row::of_line(line, false).has_moves() && half_width(line).starts_with('1')
    })?;
    source.put_back(start, first);
    let (mut record, mut moves) = (Record::new(start), Moves::default());
    let mut last_tag_line = start;
    while let Some((number, line)) = source.next_line() {
        if line.starts_with('[') && !moves.in_comment {
            let tags = tags(&line);
            let is_after_gap = number > std::mem::replace(&mut last_tag_line, number) + 1;
            let opens_next =
                |(name, _): &(String, String)| is_after_gap && starts_again(&record, name);
            if moves.begun || tags.iter().flatten().any(opens_next) {
                source.put_back(number, line);
                if moves.depth > 0 {
                    record.unreadable("a `(` is never closed");
                }
                return Some(record);
            }
            match tags {
                Some(tags) => tags.into_iter().for_each(|tag| apply(&mut record, tag)),
                None => record.unreadable(format!(
                    "line {number}: expected a tag such as [Black \"name\"], found `{}`",
                    excerpt(&line, 30)
                )),
            }
        } else if !line.starts_with('%') && moves.read(&mut record, number, &line) {
            return Some(record);
        }
    }
    if moves.in_comment || moves.depth > 0 || !moves.begun {
        record.unreadable("the file is cut short in this game");
    }
    Some(record)
}

/// Does this tag, after a blank line, start another game, although this one has had no moves? It does
/// if this game has it already. But a tag may simply be given twice running, as Edax gives `Date`.
fn starts_again(record: &Record, name: &str) -> bool {
    let is_twice_running =
        matches!(&record.tags[..], [_, .., (last, _)] if last.eq_ignore_ascii_case(name));
    record.tag(name).is_some() && !is_twice_running
}

fn tags(line: &str) -> Option<Vec<(String, String)>> {
    let line = line.replace("\\\\", "\0").replace("\\\"", "\x01");
    let tag = |text: &str| {
        let (name, value) = text.trim().strip_prefix('[')?.split_once('"')?;
        Some((name.trim().to_owned(), value.replace('\0', "\\").replace('\x01', "\"")))
    };
    line.strip_suffix(']')?
        .trim_end()
        .strip_suffix('"')?
        .split("\"]")
        .take(MAX_TAGS)
        .map(tag)
        .collect()
}

fn apply(record: &mut Record, (name, value): (String, String)) {
    if record.tag(&name).is_some() {
        return;
    }
    let (start, passing) = (record.game.state().clone(), record.game.passing());
    match name.to_lowercase().as_str() {
        "size" | "boardsize" => record.refuse_size(&value),
        "passing" if value.eq_ignore_ascii_case(PASSING.1) => {
            record.game = Game::starting_at(start, Passing::AtWill)
        }
        "fen" => match position::parse(&value) {
            Ok(state) => record.game = Game::starting_at(state, passing),
            Err(cause) => record.unreadable(format!("the FEN tag: {cause}")),
        },
        _ => {}
    }
    if record.tags.len() < MAX_TAGS {
        record.tags.push((name, value));
    }
}

/// Is it a word that closes a game's moves, such as `40-24`, `1/2-1/2` or `*`?
pub fn is_result(text: &str) -> bool {
    let is_score =
        |side: &str| !side.is_empty() && side.chars().all(|c| c.is_ascii_digit() || c == '/');
    text == "*"
        || text.split_once('-').is_some_and(|(black, white)| is_score(black) && is_score(white))
}

#[derive(Default)]
struct Moves {
    begun: bool,
    in_comment: bool,
    /// How deep it is in variations, which are passed over.
    depth: usize,
}

impl Moves {
    /// Plays a line's moves, and tells whether a result closed them.
    fn read(&mut self, record: &mut Record, number: usize, line: &str) -> bool {
        let mut kept = String::new();
        for c in half_width(line).chars() {
            match c {
                '}' if self.in_comment => self.in_comment = false,
                _ if self.in_comment => {}
                '{' => self.in_comment = true,
                ';' => break,
                '(' => self.depth += 1,
                ')' if self.depth > 0 => self.depth -= 1,
                _ if self.depth == 0 => {
                    kept.push(c);
                    continue;
                }
                _ => {}
            }
            kept.push(' ');
        }
        for text in kept.split_whitespace().filter(|text| !text.starts_with('$')) {
            self.begun = true;
            if is_result(text) {
                return true;
            }
            match word(text) {
                Word::Turns { turns, rest: None } => {
                    turns.into_iter().for_each(|turn| record.take(turn, None))
                }
                Word::Number => {}
                _ => record.fail(not_a_square(number, text)),
            }
        }
        false
    }
}
