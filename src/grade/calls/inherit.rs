//! Tells whether a function only repeats an earlier one's mistake, where splicing cannot: the two
//! share a helper, or the program is not one that can be spliced.

use anyhow::Result;

use super::reply::{Board, Reply};
use super::trial::Trial;
use super::{Repairs, Solution};
use crate::DIRECTIONS;
use crate::call::{Call, Function};
use crate::grade::mistakes::placed;
use crate::rules::ray;
use crate::state::squares;

/// The function that this one is naturally built from.
pub fn source(function: Function) -> Option<Function> {
    match function {
        Function::EmptySquare | Function::Show | Function::Flanks => Some(Function::Color),
        Function::Move => Some(Function::Flanks),
        _ => None,
    }
}

/// Is each wrong reply just what a right function makes of the student's own [`source`]?
pub fn follows(solution: &dyn Solution, trial: &Trial) -> Result<bool> {
    let wrong = Vec::from_iter(trial.wrong());
    if wrong.iter().any(|(_, reply)| matches!(reply, Reply::Halted(_) | Reply::Absent(_))) {
        return Ok(false);
    }
    let questions = Vec::from_iter(wrong.iter().map(|(case, _)| parts(&case.call)));
    let answers = solution.ask(&Vec::from_iter(questions.iter().flatten()), &Repairs::default())?;
    // Two functions that are both left unwritten raise alike, and neither has earned anything.
    if trial.answered().all(|(_, reply)| matches!(reply, Reply::Raised(_)))
        && answers.iter().all(|reply| matches!(reply, Reply::Raised(_)))
    {
        return Ok(false);
    }
    let mut answers = answers.into_iter();
    Ok(wrong.iter().zip(&questions).all(|((case, reply), asked)| {
        let answers = Vec::from_iter(answers.by_ref().take(asked.len()));
        answers.len() == asked.len()
            && match (built(&case.call, &answers), reply) {
                // Which part raises first depends on the order that the student asks in.
                (Some(Reply::Raised(_)), Reply::Raised(own)) => {
                    answers.iter().any(|part| part.leads_to(own))
                }
                (built, _) => built.as_ref() == Some(*reply),
            }
    }))
}

/// The calls of the source that this call rests on.
fn parts(call: &Call) -> Vec<Call> {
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

fn built(call: &Call, answers: &[Reply]) -> Option<Reply> {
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
