//! The cases of a self-check for the six functions, in a form that any language can read.
//!
//! A line has three parts, with `|` between: the function with the position, the direction and the
//! player; `x y colour` for each piece; and the answer. A state's answer is the mark of the player
//! to move, and then of each square from the top left.

use anyhow::Result;

use super::order::Order;
use crate::call::{Answer, Call};
use crate::show::mark;
use crate::state::squares;
use crate::testing::cases::{shuffled, size};
use crate::testing::key::{BUILT_IN, Key};
use crate::{State, color};

/// `choosing.rs` picks its cases by what they catch.
const CHOSEN: &str = include_str!("../../snapshots/key_kit.snap");

/// In the handout's order of functions, and for each with the smallest boards first.
pub fn lines(order: &Order) -> Result<String> {
    let mut key = Key::read(BUILT_IN[0])?;
    let chosen = if order.only_required { Key::default() } else { Key::read(CHOSEN)? };
    chosen.calls().iter().chain(&order.added).for_each(|call| key.add(0, call));
    let mut calls = key.calls;
    calls.retain(|call| !order.rubric.hides(call.function().into()));
    calls.sort_by_cached_key(|call| (call.function(), size(call)));
    Ok(calls.iter().filter_map(line).collect())
}

fn line(call: &Call) -> Option<String> {
    let answer = match (call, call.answer().ok()?) {
        (Call::Show(state), _) => marks(state),
        (_, Answer::State(state)) => marks(&state),
        (_, Answer::Int(number)) => number.to_string(),
        (_, other) => other.to_string(),
    };
    let ((x, y), (dx, dy)) =
        (call.position().unwrap_or_default(), call.direction().unwrap_or_default());
    let player = call.state().map_or(0, |state| state.player() as i32);
    let pieces = call.state().map(shuffled).unwrap_or_default();
    let pieces = Vec::from_iter(pieces.iter().map(|((x, y), color)| format!("{x} {y} {color}")));
    Some(format!("{} {x} {y} {dx} {dy} {player}|{}|{answer}\n", call.function(), pieces.join(" ")))
}

fn marks(state: &State) -> String {
    [Some(state.player())]
        .into_iter()
        .chain(squares().map(|at| color(at, state)))
        .map(mark)
        .collect()
}
