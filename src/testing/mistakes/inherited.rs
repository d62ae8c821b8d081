//! The mistake of a right function that is built on a wrong one.

use super::walks::placed;
use crate::DIRECTIONS;
use crate::call::{Call, Function};
use crate::rules::ray;
use crate::state::squares;
use crate::testing::reply::{Board, Reply};

/// The function that this one is naturally built from.
pub fn source(function: Function) -> Option<Function> {
    match function {
        Function::EmptySquare | Function::Show | Function::Flanks => Some(Function::Color),
        Function::Move => Some(Function::Flanks),
        _ => None,
    }
}

/// The calls of the source that this call rests on.
pub fn parts(call: &Call) -> Vec<Call> {
    match *call {
        Call::EmptySquare(at, ref state) => vec![Call::Color(at, state.clone())],
        Call::Flanks((x, y), ref state, (dx, dy)) => {
            let steps = 1..=ray((x, y), (dx, dy)).count() as i32 + 1;
            steps.map(|n| Call::Color((x + n * dx, y + n * dy), state.clone())).collect()
        }
        Call::Move(at, ref state) => DIRECTIONS.map(|d| Call::Flanks(at, state.clone(), d)).into(),
        Call::Show(ref state) => squares().map(|at| Call::Color(at, state.clone())).collect(),
        _ => Vec::new(),
    }
}

/// What a right function makes of these answers to its [`parts`].
pub fn built(call: &Call, answers: &[Reply]) -> Option<Reply> {
    let player = call.state()?.player() as i32;
    let needed = match call {
        Call::Flanks(..) => {
            answers.iter().position(|found| *found != Reply::Int((-player).into()))? + 1
        }
        _ => answers.len(),
    };
    let mut numbers = Vec::new();
    for answer in &answers[..needed] {
        match *answer {
            Reply::Int(number) => numbers.push(i32::try_from(number).ok()?),
            _ => return Some(answer.clone()),
        }
    }
    Some(match *call {
        Call::EmptySquare(..) => Reply::Bool(numbers == [0]),
        Call::Flanks(..) => {
            Reply::Int(if numbers.last() == Some(&player) { needed as i64 - 1 } else { 0 })
        }
        Call::Move(at, ref state) => {
            let runs = DIRECTIONS
                .into_iter()
                .zip(numbers)
                .flat_map(|(d, run)| ray(at, d).take(run.max(0) as usize));
            Reply::Board(Board::of(&placed(at, state, &Vec::from_iter(runs))))
        }
        _ => Reply::Board(Board::new(
            player,
            squares().zip(numbers).filter(|&(_, color)| color != 0),
        )),
    })
}
