//! All that the page draws of a scene, with every sentence ready made.

use serde_json::{Value, json};

use super::scene::Shown;
use super::test_case;
use super::tree::signed;
use crate::call::{Call, ml};
use crate::game::{Game, Score, Turn, flips, is_blocked, is_finished, is_legal, mobility};
use crate::picture::{Axes, arrow, calls};
use crate::playground::language::Language;
use crate::reversi::text::verdict;
use crate::state::squares;
use crate::{Color, DIRECTIONS, Direction, Position, State, color, flanks, r#move};

pub fn of(shown: &Shown, language: Language) -> Value {
    let Shown { reading, state, axes, .. } = shown;
    json!({
        "step": shown.step,
        "lastStep": reading.slides.len() - 1,
        "counter": counter(shown),
        "heading": shown.heading,
        "standing": standing(shown),
        "isOver": is_finished(state),
        "notice": reading.notice,
        "axes": axes.word(),
        "columns": Vec::from_iter((1..=8).map(|x| axes.labels((x, 1)).0)),
        "rows": Vec::from_iter((1..=8).rev().map(|y| axes.labels((1, y)).1)),
        "square": shown.square.map(Turn::Move),
        "squares": Vec::from_iter(squares().map(|at| square(at, shown, language))),
        "call": shown.call.as_ref().map(|call| explained(call, shown, language)),
        "testCase": test_case::of(shown, language),
        "link": link(shown),
    })
}

/// The number is the one that `--at` takes.
fn counter(Shown { reading, step, is_changed, .. }: &Shown) -> String {
    let counter = match &reading.game {
        None => format!("Step {step} of {}", reading.slides.len() - 1),
        Some(whole) => {
            let game = whole.history()[*step];
            let pass = if game.last_turn() == Some(Turn::Pass) { ", and a pass" } else { "" };
            format!("Move {} of {}{pass}", game.moves_made(), whole.moves_made())
        }
    };
    if *is_changed { counter + ", changed" } else { counter }
}

fn standing(Shown { state, axes, console_game, call, .. }: &Shown) -> String {
    let (score, player) = (Score::of(state), state.player());
    let counts = format!("Black {}, White {}", score.black, score.white);
    // The board of a test case is seldom from a game, so there is no winner to name.
    let is_over = is_finished(state) && call.is_none() && score.black + score.white > 0;
    let has_passed_twice =
        *axes == Axes::Console && console_game.as_ref().is_some_and(Game::is_over);
    match score.winner() {
        _ if matches!(call, Some(Call::LegalPos(_))) => String::new(),
        Some(winner) if is_over => format!("Neither side can move, and {winner} wins. {counts}."),
        None if is_over => format!("Neither side can move, and it is a draw. {counts}."),
        _ if has_passed_twice => format!("Two passes in a row end the game. {}", verdict(score)),
        _ if is_blocked(state) => format!("{player} to move, with no legal move. {counts}."),
        _ => format!("{player} to move. {counts}."),
    }
}

/// The shortest text that gives this board again.
fn link(Shown { call, state, .. }: &Shown) -> String {
    call.as_ref().map_or_else(|| crate::record::to_line(state), Call::to_string)
}

fn square(at: Position, Shown { state, axes, marked, .. }: &Shown, language: Language) -> Value {
    let (player, opponent, flipped) = (state.player(), state.player().opponent(), flips(at, state));
    let after = r#move(at, state).ok();
    let left = after.as_ref().filter(|_| is_legal(at, state)).map(mobility);
    let summary = match (color(at, state), left) {
        (Some(side), _) => format!("{side} has a piece here."),
        (None, None) => {
            format!("Empty. {player} would flip nothing here, so it is not a legal move.")
        }
        (None, Some(left)) => format!(
            "Empty. {player} would flip {} here, and leave {opponent} a mobility of {left}.",
            flipped.len()
        ),
    };
    let directions =
        after.map(|_| DIRECTIONS.map(|way| direction(at, state, way, *axes, language)));
    json!({
        "id": Turn::Move(at),
        "name": axes.name(at),
        "names": axes.names(at),
        "piece": color(at, state).map(|side| if side == Color::Black { "black" } else { "white" }),
        "isMarked": marked.contains(&at),
        "mobility": left,
        "summary": summary,
        "flips": Vec::from_iter(flipped.into_iter().map(Turn::Move)),
        "directions": directions.map_or(Vec::new(), Vec::from),
    })
}

fn direction(
    at: Position,
    state: &State,
    way @ (dx, dy): Direction,
    axes: Axes,
    language: Language,
) -> Value {
    let steps = match axes {
        Axes::Console => format!("row {}, col {}", signed(-dy), signed(dx)),
        _ => language.respelt(&ml::pair(way)),
    };
    json!({
        "arrow": arrow(way),
        "words": calls::going(way),
        "steps": steps,
        "flanks": flanks(at, state, way),
        "why": calls::met_along(at, state, way),
        "run": Vec::from_iter(calls::run(at, state, way).into_iter().map(Turn::Move)),
    })
}

/// For a move, the small picture is of the board that the large one is not: before it, or after.
fn explained(call: &Call, shown: &Shown, language: Language) -> Value {
    let (picture, caption) = match call {
        Call::Move(..) if shown.is_after_move() => (calls::picture(call, shown.axes), "Before"),
        Call::Move(..) => (calls::after(call).axes(shown.axes).svg(), "After"),
        _ => (calls::picture(call, shown.axes), ""),
    };
    json!({
        "question": language.respelt(&calls::question(call, shown.axes)),
        "reasons": language.respelt(&calls::reasons(call).join("\n")),
        "picture": picture,
        "caption": caption,
        "isAfterMove": shown.is_after_move(),
    })
}
