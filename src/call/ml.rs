//! Calls and answers spelt in the handout's ML notation. `script` reads them back.

use std::fmt;

use super::{Answer, Call};
use crate::State;

pub(crate) fn int(number: i32) -> String {
    number.to_string().replace('-', "~")
}

pub(crate) fn pair((a, b): (i32, i32)) -> String {
    format!("({},{})", int(a), int(b))
}

/// A player and pieces as they are given, whether or not they make a `State`.
pub(crate) fn listing(player: i32, pieces: impl Iterator<Item = ((i32, i32), i32)>) -> String {
    format!("({},{})", int(player), self::pieces(pieces))
}

pub(crate) fn pieces(pieces: impl Iterator<Item = ((i32, i32), i32)>) -> String {
    let pieces: Vec<String> = pieces.map(|(at, c)| format!("({},{})", pair(at), int(c))).collect();
    format!("[{}]", pieces.join(","))
}

pub(crate) fn state(state: &State) -> String {
    listing(state.player() as i32, state.pieces().map(|(at, color)| (at, color as i32)))
}

/// The call's arguments, with its state spelt by `state`.
pub(crate) fn arguments(call: &Call, state: impl Fn(&State) -> String) -> Vec<String> {
    let given = [call.position().map(pair), call.state().map(state), call.direction().map(pair)];
    given.into_iter().flatten().collect()
}

/// The function applied to its arguments as one tuple.
pub(crate) fn applied(function: impl fmt::Display, arguments: &[String]) -> String {
    match arguments {
        [only] => format!("{function}{only}"),
        _ => format!("{function}({})", arguments.join(",")),
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&applied(self.function(), &arguments(self, state)))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Bool(truth) => write!(f, "{truth}"),
            Answer::Int(number) => f.write_str(&int(*number)),
            Answer::State(next) => f.write_str(&state(next)),
            Answer::Text(text) => f.write_str(text.trim_end()),
        }
    }
}
