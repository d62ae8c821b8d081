//! One call of the six functions, drawn and explained.

use super::axes::Axes;
use super::diagram::{Diagram, heading};
use crate::call::{Answer, Call, ml};
use crate::game::{Score, flips};
use crate::rules::ray;
use crate::{Color, DIRECTIONS, Direction, Position, State, color, emptysquare, legalpos};

pub fn standing(state: &State) -> String {
    format!("{} to move, {}", state.player(), Score::of(state))
}

/// The board that a call is about, with its square and direction marked.
pub fn before(call: &Call) -> Diagram {
    let state = call.state().cloned().unwrap_or(State::of(Color::Black, []));
    let is_walked =
        |&(at, direction): &_| emptysquare(at, &state) && DIRECTIONS.contains(&direction);
    let arrow = call.position().zip(call.direction()).filter(is_walked);
    let run = arrow.into_iter().flat_map(|(at, direction)| run(at, &state, direction));
    Diagram { arrow, ..Diagram::new(&state).mark(call.position().into_iter().chain(run)) }
}

/// The same, except that a move has been made, and what it flipped is marked.
pub fn after(call: &Call) -> Diagram {
    match (call, call.answer()) {
        (Call::Move(at, state), Ok(Answer::State(next))) => {
            Diagram::new(&next).mark(flips(*at, state).into_iter().chain([*at]))
        }
        _ => before(call),
    }
}

/// The board of a call. For a move, what it would flip is marked.
pub fn picture(call: &Call, axes: Axes) -> String {
    let diagram = match call {
        Call::Move(at, state) => Diagram::new(state).dot([*at]).mark(flips(*at, state)),
        _ => before(call),
    };
    diagram.axes(axes).svg()
}

/// What a call gives, in a few words.
pub fn outcome(call: &Call, axes: Axes) -> String {
    let at = call.position().map(|at| name(at, axes)).unwrap_or_default();
    match (call, call.answer()) {
        (Call::Show(state), _) => standing(state),
        (_, Err(why)) => format!("move fails: {why}"),
        (_, Ok(Answer::State(next))) => format!("after {at}: {}", standing(&next)),
        (_, Ok(answer)) => format!("{} at {at} gives {answer}", call.function()),
    }
}

/// A position off the board has a name only in the ML handout.
pub fn name(at: Position, axes: Axes) -> String {
    if legalpos(at) { axes.name(at) } else { ml::pair(at) }
}

/// The opponent's pieces that stand in a row from `at`.
pub fn run(at: Position, state: &State, direction: Direction) -> Vec<Position> {
    let opponent = Some(state.player().opponent());
    ray(at, direction).take_while(|&square| color(square, state) == opponent).collect()
}

/// The length of that run, and the square after it with its piece. There is none at the edge.
fn run_and_end(
    at: Position,
    state: &State,
    direction: Direction,
) -> (usize, Option<(Position, Option<Color>)>) {
    let length = run(at, state, direction).len();
    (length, ray(at, direction).nth(length).map(|end| (end, color(end, state))))
}

/// Why `flanks` from an empty square gives what it does, in few enough words for a table.
#[cfg(feature = "cli")]
pub fn why_flanks(at: Position, state: &State, direction: Direction, axes: Axes) -> String {
    let (player, opponent) = (state.player(), state.player().opponent());
    let (run, end) = run_and_end(at, state, direction);
    match (run, end) {
        (0, None) => "the edge is next".to_owned(),
        (0, Some((_, None))) => "an empty square is next".to_owned(),
        (0, Some(_)) => format!("{player}'s own piece is next"),
        (_, None) => format!("{opponent}'s run of {run} reaches the edge"),
        (_, Some((_, None))) => format!("{opponent}'s run of {run} ends at an empty square"),
        (_, Some((end, _))) => format!("{opponent}'s run of {run} is closed at {}", axes.name(end)),
    }
}

/// A direction as it follows the word "going".
pub fn going(direction: Direction) -> &'static str {
    const WAYS: [&str; 8] = [
        "up",
        "up and right",
        "right",
        "down and right",
        "down",
        "down and left",
        "left",
        "up and left",
    ];
    DIRECTIONS.into_iter().zip(WAYS).find(|way| way.0 == direction).map_or("nowhere", |way| way.1)
}

/// What one meets on a walk from an empty square, and what follows from it.
pub fn met_along(at: Position, state: &State, direction: Direction) -> String {
    let (player, opponent) = (state.player(), state.player().opponent());
    let (run, end) = run_and_end(at, state, direction);
    let last = match end {
        None => "the edge".to_owned(),
        Some((_, None)) => "an empty square".to_owned(),
        Some(_) => format!("{player}'s own piece"),
    };
    let pieces = format!("{opponent}, ").repeat(run);
    match (run, end) {
        (0, _) => format!("first comes {last}, so there is no run"),
        (_, Some((_, Some(_)))) => format!("{pieces}then {last}, which closes the run"),
        _ => format!("{pieces}then {last}, so nothing closes the run"),
    }
}

/// Why a move to an empty square flips what it does: a sentence for each run that it meets.
pub fn why_move(at: Position, state: &State) -> Vec<String> {
    let with_runs = DIRECTIONS.into_iter().filter(|&way| !run(at, state, way).is_empty());
    let sentence = |way| format!("Going {}: {}.", going(way), met_along(at, state, way));
    let sentences = Vec::from_iter(with_runs.map(sentence));
    if sentences.is_empty() {
        return vec![format!(
            "{} has no piece next to it, so nothing flips.",
            state.player().opponent()
        )];
    }
    sentences
}

/// A sentence or two for each reason why a call gives its answer.
pub fn reasons(call: &Call) -> Vec<String> {
    match call {
        Call::Move(at, state) if emptysquare(*at, state) => {
            let (player, opponent) = (state.player(), state.player().opponent());
            let rest = format!("{player}'s piece is placed, and it is then {opponent}'s turn.");
            why_move(*at, state).into_iter().chain([rest]).collect()
        }
        Call::Show(state) => vec![format!(
            "{} is to move. Black is *, White is the letter O, and the top row is y = 8.",
            state.player()
        )],
        _ => answer(call, "The right answer is").lines().map(str::to_owned).collect(),
    }
}

fn what_is_at(at: Position, state: &State) -> String {
    match color(at, state) {
        Some(color) => format!("{color} has a piece there"),
        None if legalpos(at) => "the square is empty".to_owned(),
        None => "the position is off the board".to_owned(),
    }
}

/// The first lines of an explanation: what is asked.
pub fn question(call: &Call, axes: Axes) -> String {
    let at = call.position().map(|at| format!(" at {}", name(at, axes))).unwrap_or_default();
    let along = call.direction().map_or(String::new(), |direction| {
        let words = DIRECTIONS.contains(&direction).then(|| format!(", {}", heading(direction)));
        format!(" along {}{}", ml::pair(direction), words.unwrap_or_default())
    });
    let player = call.state().map(|state| format!(", with {} to move", state.player()));
    format!("{}{at}{along}{}", call.function(), player.unwrap_or_default())
}

/// The answer to a call, after the words `lead`, and the reason for it.
pub fn answer(call: &Call, lead: &str) -> String {
    const RULING: &str = "The handout leaves this case open, so it is never marked";
    let answer = match call.answer() {
        Ok(answer) => answer,
        Err(why) => return format!("It fails, because {why}.\n{RULING}.\n"),
    };
    let because = match *call {
        Call::LegalPos(at) if legalpos(at) => "x and y are both from 1 to 8".to_owned(),
        Call::LegalPos(_) => "x and y must both be from 1 to 8".to_owned(),
        Call::EmptySquare(at, ref state) if !legalpos(at) => {
            format!("{}.\n{RULING}", what_is_at(at, state))
        }
        Call::Color(at, ref state) | Call::EmptySquare(at, ref state) => what_is_at(at, state),
        Call::Flanks(at, ref state, _) if !emptysquare(at, state) => {
            format!("{}.\n{RULING}", what_is_at(at, state))
        }
        Call::Flanks(_, _, direction) if !DIRECTIONS.contains(&direction) => {
            format!("that is not one of the eight directions.\n{RULING}")
        }
        Call::Flanks(at, ref state, direction) => {
            let (way, met) = (going(direction), met_along(at, state, direction));
            return format!("{lead} {answer}.\nGoing {way}: {met}.\n");
        }
        Call::Move(..) => return format!("{lead} {answer}.\n"),
        Call::Show(_) => return format!("It prints:\n\n{answer}\n"),
    };
    format!("{lead} {answer}, because {because}.\n")
}
