//! GGF and SGF, which share their syntax: `(;`, then `NAME[value]` again and again, then `)`.

use std::io::BufRead;

use super::entry::Record;
use super::position;
use super::source::{MAX_TEXT, Source, decode, half_width};
use crate::game::{Game, Passing, Turn};
use crate::printable::excerpt;
use crate::{Color, State};

const TAGS: [(&str, &str); 6] = [
    ("PB", "Black"),
    ("PW", "White"),
    ("EV", "Event"),
    ("PC", "Site"),
    ("DT", "Date"),
    ("RE", "Result"),
];

pub fn next(source: &mut Source<impl BufRead>) -> Option<Record> {
    loop {
        while source.byte()? != b'(' {}
        while source.peek().is_some_and(|byte| byte.is_ascii_whitespace()) {
            source.byte();
        }
        if source.peek().is_none_or(|byte| byte == b';') {
            break;
        }
    }
    let mut record = Record::new(source.line);
    let (properties, trouble) = main_line(source);
    let mut setup = Vec::new();
    let mut player = None;
    for (name, value) in &properties {
        let side = if name.ends_with('B') { Color::Black } else { Color::White };
        let nonsense =
            || format!("expected a square or a pass, found {name}[{}]", excerpt(value, 20));
        match name.as_str() {
            "GM" if !["2", "othello", "reversi"].contains(&value.to_lowercase().as_str()) => {
                record.unreadable(format!("the game is GM[{}], not Othello", excerpt(value, 20)));
            }
            "AE" => record.unreadable("AE takes discs off the board, which no game does"),
            "SZ" => record.refuse_size(value),
            "BO" => {
                let (size, board) = value.split_once(char::is_whitespace).unwrap_or(("8", value));
                record.refuse_size(size);
                start_at(
                    &mut record,
                    position::parse(board).map_err(|cause| format!("BO: {cause}")),
                );
            }
            "AB" | "AW" | "PL" => {
                match (name.as_str(), turn(value)) {
                    ("PL", _) => {
                        player = Some(if value.starts_with(['W', 'w', '2']) {
                            Color::White
                        } else {
                            Color::Black
                        })
                    }
                    (_, Some(Turn::Move(at))) => setup.push((at, side)),
                    _ => record.unreadable(nonsense()),
                }
                let pieces = if setup.is_empty() {
                    Vec::from_iter(crate::init().pieces())
                } else {
                    setup.clone()
                };
                let state = State::new(player.unwrap_or(Color::Black), pieces);
                start_at(&mut record, state.map_err(|error| format!("{name}: {error}")));
            }
            "B" | "W" => match turn(value) {
                Some(turn) => record.take(turn, Some(side)),
                None => record.unreadable(nonsense()),
            },
            _ => {
                let tag = TAGS.iter().find(|(short, long)| {
                    short == name && !value.is_empty() && record.tag(long).is_none()
                });
                record.tags.extend(tag.map(|(_, long)| (long.to_string(), value.clone())));
            }
        }
        if record.fault.is_some() {
            break;
        }
    }
    trouble.into_iter().for_each(|cause| record.unreadable(cause));
    Some(record)
}

fn start_at(record: &mut Record, state: Result<State, String>) {
    match state {
        Ok(_) if record.game.last_turn().is_some() => {
            record.unreadable("the board is set up again in mid-game")
        }
        Ok(state) => record.game = Game::starting_at(state, Passing::WhenBlocked),
        Err(cause) => record.unreadable(cause),
    }
}

/// GGF's `f5/evaluation/seconds`, or SGF's two letters.
fn turn(value: &str) -> Option<Turn> {
    match half_width(value).split('/').next()?.trim().to_ascii_lowercase().as_bytes() {
        b"" | b"tt" => Some(Turn::Pass),
        &[file, rank @ b'a'..=b'h'] if file != b'p' => {
            format!("{}{}", char::from(file), rank - b'a' + 1).parse().ok()
        }
        other => str::from_utf8(other).ok()?.parse().ok(),
    }
}

/// In old SGF, only a name's capitals count: `GaMe` is `GM`. The names that decide what is played are
/// known in any letter case, and so is every short name.
fn short_name(name: &str) -> String {
    const LONG: [&str; 8] =
        ["GaMe", "SiZe", "Black", "White", "AddBlack", "AddWhite", "AddEmpty", "PLayer"];
    if name.len() <= 2 {
        return name.to_ascii_uppercase();
    }
    let name = LONG.into_iter().find(|long| long.eq_ignore_ascii_case(name)).unwrap_or(name);
    name.chars().filter(char::is_ascii_uppercase).collect()
}

/// The properties up to the end of the first variation, and what cut the game short, if anything.
fn main_line(source: &mut Source<impl BufRead>) -> (Vec<(String, String)>, Option<&'static str>) {
    let (mut properties, mut name) = (Vec::new(), String::new());
    let (mut depth, mut on_main_line, mut name_used) = (1, true, false);
    let mut bytes = std::iter::from_fn(|| source.byte()).take(MAX_TEXT);
    'game: while depth > 0 {
        match bytes.next() {
            None => break,
            Some(b'(') => depth += 1,
            Some(b')') => (depth, on_main_line) = (depth - 1, false),
            Some(b'[') => {
                let mut value = Vec::new();
                loop {
                    match bytes.next() {
                        None => break 'game,
                        Some(b']') => break,
                        Some(b'\\') => value.extend(bytes.next()),
                        Some(byte) => value.push(byte),
                    }
                }
                // A game that lacks its end would take all the later ones for its variations.
                let name = short_name(&name);
                if name == "GM" && depth > 1 {
                    while bytes.next().is_some_and(|byte| byte != b')') {}
                    return (
                        properties,
                        Some("this game has no closing `)`, so the next one is lost too"),
                    );
                }
                properties.extend(on_main_line.then(|| (name, decode(&value).trim().to_owned())));
                name_used = true;
            }
            Some(letter) if letter.is_ascii_alphabetic() => {
                if std::mem::take(&mut name_used) || name.len() > 32 {
                    name.clear();
                }
                name.push(char::from(letter));
            }
            Some(_) => name_used = true,
        }
    }
    let trouble = (depth > 0).then(|| match source.peek() {
        Some(_) => "the game is over 1 MB long",
        None => "the file is cut short in this game",
    });
    (properties, trouble)
}
