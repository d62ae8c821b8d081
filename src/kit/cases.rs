//! The cases of a self-check for the six functions, in a form that any language can read.
//!
//! A line has fields with `|` between, and is known by how it starts.
//!
//! | it starts | the other fields |
//! |---|---|
//! | `flanks x y dx dy player`, for any function | `x y colour` for each piece; the answer; its [letters](super::blame); the call in words; why the answer is right, a line to a field |
//! | `words a` | the fault that the letter stands for |
//! | `mistake flanks 1234` | the classic mistake whose answers have this [`fingerprint`] |
//! | `type flanks` | the type that the function must have |
//! | `seconds` | how long a call may take |
//!
//! A state's answer is the mark of the player to move, and then of each square from the top left.

use anyhow::Result;

use super::blame::{self, DOUBLED};
use super::order::{Cases, Language, Order};
use crate::call::{Call, Function, ml};
use crate::picture::Axes;
use crate::picture::calls::{question, reasons};
use crate::show::mark;
use crate::state::squares;
use crate::testing::cases::{shuffled, size};
use crate::testing::key::{BUILT_IN, Key};
use crate::testing::mistakes::catalogue;
use crate::testing::reply::{Board, Reply};
use crate::{Color, State};

/// `choosing.rs` picks its cases by what they catch.
const CHOSEN: &str = include_str!("../../snapshots/key_kit.snap");

/// In the handout's order of functions, and for each with the smallest boards first.
pub fn of_functions(order: &Order) -> Result<Cases> {
    let mut key = Key::read(BUILT_IN[0])?;
    let chosen = if order.only_required { Key::default() } else { Key::read(CHOSEN)? };
    chosen.calls().iter().chain(&order.added).for_each(|call| key.add(0, call));
    let mut calls = key.calls;
    calls.retain(|call| !order.rubric.hides(call.function().into()));
    calls.sort_by_cached_key(|call| (call.function(), size(call)));

    let mut text = format!("seconds|{}\n", order.rubric.limits.step_seconds().ceil());
    text += &blame::words();
    for calls in calls.chunk_by(|one, other| one.function() == other.function()) {
        text += &type_line(calls[0].function(), order.language);
        // The required cases are too few to tell one mistake from another.
        if !order.only_required {
            text += &mistakes(calls[0].function(), calls, order.language);
        }
        text.extend(calls.iter().map(|call| line(call, order.language)));
    }
    let checks = calls.iter().map(|call| call.function().into()).collect();
    Ok(Cases { lines: text, checks })
}

/// OCaml's starter is curried, and its `show` returns the text.
fn type_line(function: Function, language: Language) -> String {
    let tupled = function.signature();
    match language {
        Language::Sml => format!("type {function}|{tupled}\n"),
        Language::Ocaml => {
            format!("type {function}|{}\n", tupled.replace('*', "->").replace("unit", "string"))
        }
        _ => String::new(),
    }
}

fn line(call: &Call, language: Language) -> String {
    let ((x, y), (dx, dy)) =
        (call.position().unwrap_or_default(), call.direction().unwrap_or_default());
    let player = call.state().map_or(0, |state| state.player() as i32);
    format!(
        "{} {x} {y} {dx} {dy} {player}|{}|{}|{}|{}|{}\n",
        call.function(),
        call.state().map(pieces).unwrap_or_default(),
        answer(&Reply::to(call), language),
        blame::letters(call),
        language.respelt(&question(call, Axes::Handout)),
        language.respelt(&blame::as_fields(&reasons(call)))
    )
}

pub fn pieces(state: &State) -> String {
    Vec::from_iter(shuffled(state).iter().map(|((x, y), color)| format!("{x} {y} {color}")))
        .join(" ")
}

/// A reply as a self-check writes it down. Every failure is `!`.
fn answer(reply: &Reply, language: Language) -> String {
    match reply {
        Reply::Bool(truth) => language.respelt(&truth.to_string()),
        Reply::Int(number) => language.respelt(&ml::int(*number as i32)),
        Reply::Board(board) => marks(board),
        Reply::Failed(_) | Reply::Halted(_) => "!".to_owned(),
    }
}

fn marks(board: &Board) -> String {
    let of_color = |number: i32| mark(Color::try_from(number).ok()).to_owned();
    let of_square = |at| {
        let there = Vec::from_iter(board.pieces.iter().flatten().filter(|piece| piece.0 == at));
        match there[..] {
            [] => ".".to_owned(),
            [&(_, color)] => of_color(color),
            _ => DOUBLED.to_string(),
        }
    };
    board.player.map(of_color).into_iter().chain(squares().map(of_square)).collect()
}

/// A number made from all of a function's answers. It stays within SML/NJ's 31 bits.
fn fingerprint(answers: impl Iterator<Item = String>) -> u32 {
    String::from_iter(answers).bytes().fold(1, |sum, byte| (sum * 31 + u32::from(byte)) % 9_999_991)
}

/// As in the grader, a mistake is named only if it explains every answer. One that these cases
/// cannot tell from another is left out.
fn mistakes(function: Function, calls: &[Call], language: Language) -> String {
    let of_mistake = |replies: &dyn Fn(&Call) -> Vec<Reply>| {
        fingerprint(calls.iter().flat_map(replies).map(|reply| answer(&reply, language)))
    };
    let all = catalogue(function).into_iter().map(|one| (of_mistake(&one.replies), one.says));
    let all = Vec::from_iter(all);
    let is_alone = |number: u32| all.iter().filter(|other| other.0 == number).count() == 1;
    let alone = all.iter().filter(|one| is_alone(one.0));
    alone.map(|(number, says)| format!("mistake {function} {number}|{says}\n")).collect()
}
