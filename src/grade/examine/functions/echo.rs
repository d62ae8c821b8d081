//! Finds out whether `move` is wrong about runs in just the way that `flanks` is.
//!
//! The two often share a helper that walks along a line. If no edit mends it, nothing of ours can stand
//! in for it. But `flanks` can still be asked what it sees from the square of each move.

use std::collections::BTreeSet;

use anyhow::Result;

use super::cases::spread;
use super::solution::Solution;
use crate::call::{Call, Function};
use crate::rules::ray;
use crate::testing::cases::Case;
use crate::testing::reply::{Failure, Reply};
use crate::testing::{Implementation, StandIns};
use crate::{DIRECTIONS, Position, color};

/// How many moves are compared.
const SAMPLE: usize = 400;

/// Does `move` flip just the pieces that the student's own `flanks` counts, and fail where it fails?
pub fn move_echoes_flanks(
    solution: &Solution,
    moves: &[Case],
    stand_ins: &StandIns,
) -> Result<bool> {
    if solution.ignores_its_arguments(Function::Flanks) {
        return Ok(false);
    }
    let calls = Vec::from_iter(spread(moves, SAMPLE).into_iter().map(|case| &case.call));
    let replies = solution.ask(&calls, stand_ins)?;
    let lines = |call: &&Call| {
        let (at, state) = (call.position()?, call.state()?);
        Some(DIRECTIONS.map(|direction| Call::Flanks(at, state.clone(), direction)))
    };
    let lines = Vec::from_iter(calls[..replies.len()].iter().filter_map(lines).flatten());
    let counts = solution.ask(&Vec::from_iter(&lines), stand_ins)?;
    let counts = Vec::from_iter(counts.chunks(DIRECTIONS.len()));
    let agrees = |((call, reply), counts): ((&&Call, &Reply), &&[Reply])| {
        flipped(call, reply) == counted(call, counts)
    };
    Ok(counts.len() == replies.len() && calls.iter().zip(&replies).zip(&counts).all(agrees))
}

/// The opposing pieces that became the player's, or `None` if there is no answer.
fn flipped(call: &Call, reply: &Reply) -> Option<BTreeSet<Position>> {
    let state = call.state()?;
    let pieces = match reply {
        Reply::Board(board) => board.pieces.as_deref()?,
        Reply::Failed(Failure::Refuses) => &[],
        _ => return None,
    };
    let players = pieces.iter().filter(|piece| piece.1 == state.player() as i32);
    let was_opposing = |at: &Position| color(*at, state) == Some(state.player().opponent());
    Some(players.map(|piece| piece.0).filter(was_opposing).collect())
}

/// The opposing pieces that these counts reach, or `None` if one of them is missing.
fn counted(call: &Call, counts: &[Reply]) -> Option<BTreeSet<Position>> {
    let (at, state, mut reached) = (call.position()?, call.state()?, BTreeSet::new());
    for (direction, count) in DIRECTIONS.into_iter().zip(counts) {
        let Reply::Int(count) = count else { return None };
        reached.extend(ray(at, direction).take(usize::try_from(*count).unwrap_or(0)));
    }
    reached.retain(|&square| color(square, state) == Some(state.player().opponent()));
    Some(reached)
}
