//! The lines that pass between the grader and `driver.sml`.

use std::fmt::Write;

use crate::call::Call;
use crate::dice::Dice;
use crate::grade::sandbox::{End, Stop};
use crate::printable::excerpt;
use crate::testing::printed;
use crate::testing::reply::{Board, Reply};
use crate::{Position, State};

/// The pieces in the order that the student gets them. The handout promises none, so they are
/// shuffled, in a way that depends on the board alone and can be pasted.
pub fn listed(state: &State) -> Vec<(Position, i32)> {
    let mut pieces = Vec::from_iter(state.pieces().map(|(at, color)| (at, color as i32)));
    let seed = pieces.iter().fold(0_u64, |seed, &((x, y), color)| {
        seed.wrapping_mul(1009).wrapping_add((x * 90 + y * 3 + color) as u64)
    });
    Dice::new(seed).shuffle(&mut pieces);
    pieces
}

pub fn write_call(plan: &mut String, verb: char, call: &Call) {
    let ((x, y), (dx, dy)) =
        (call.position().unwrap_or_default(), call.direction().unwrap_or_default());
    let player = call.state().map_or(0, |state| state.player() as i32);
    let _ = write!(plan, "{verb} {} {x} {y} {dx} {dy} {player} ", call.function() as usize);
    for ((x, y), color) in call.state().map(listed).unwrap_or_default() {
        plan.extend([x, y, color + 1].map(|digit| char::from(b'0' + digit as u8)));
    }
    plan.push('\n');
}

pub fn read_reply(line: &str) -> Reply {
    let (kind, rest) = line.split_once(' ').unwrap_or((line, ""));
    let number = |word: &str| match word.strip_prefix('~') {
        Some(digits) => digits.parse::<i64>().map_or(i64::MIN, |n| n.saturating_neg()),
        None => word.parse().unwrap_or(i64::MAX),
    };
    match kind {
        "b" => Reply::Bool(rest == "1"),
        "i" => Reply::Int(number(rest)),
        "s" => {
            let small = |word| number(word).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            let numbers = Vec::from_iter(rest.split(' ').map(small));
            Reply::Board(Board::new(
                numbers[0],
                numbers[1..].chunks_exact(3).map(|p| ((p[0], p[1]), p[2])),
            ))
        }
        "t" => Reply::Board(printed::read(&rest.replace('\x1f', "\n"))),
        "endless" => Reply::Halted(End::Stopped(Stop::Memory).to_string()),
        "flood" => Reply::Halted(End::Stopped(Stop::Output).to_string()),
        _ => Reply::Raised(format!("raises {}", excerpt(rest, 60))),
    }
}

/// How loading one part of a file went.
#[derive(Clone, Debug, PartialEq)]
pub enum Load {
    Ok,
    /// The compiler's first message, with the file's own line numbers.
    Error(String),
    Raised,
    Halted(String),
}

impl Load {
    pub fn read(line: &str, first_line: usize) -> Load {
        let Some(text) = line.strip_prefix("error ") else {
            return if line == "raised" { Load::Raised } else { Load::Ok };
        };
        // Both compilers start a message with the file and the line: `3: error:` or `3.1-4.2 Error:`.
        let error = text.split("part.sml:").skip(1).find_map(|message| {
            let (place, rest) = message.split_once(' ')?;
            let rest = rest.strip_prefix("error:").or(rest.strip_prefix("Error:"))?;
            let line: usize = place.split(['.', ':']).next()?.parse().ok()?;
            Some(format!("line {}:{}", line.saturating_add(first_line) - 1, readable(rest)))
        });
        // A failure that the compiler had no message for happened at run time.
        error.map_or(Load::Raised, Load::Error)
    }

    pub fn error(&self) -> Option<&str> {
        match self {
            Load::Error(message) => Some(message),
            _ => None,
        }
    }
}

/// A message about the grader's own call, without the line and the code that it quotes.
pub fn without_place(message: &str) -> String {
    let message = message.split_once(": ").map_or(message, |(_, rest)| rest);
    message
        .split("Found near")
        .next()
        .and_then(|text| text.split("in expression:").next())
        .unwrap_or(message)
        .to_owned()
}

/// Poly/ML spells the end of its input as a control character.
fn readable(message: &str) -> String {
    let message =
        message.replace('\x1f', "\n").replace(|c: char| c.is_control() && !c.is_whitespace(), "");
    message.replace("but  was found", "but the definition ends").trim_end().to_owned()
}
