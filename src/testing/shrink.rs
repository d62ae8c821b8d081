//! Finds the fewest pieces that a function still fails on, by running it again.

use anyhow::Result;

use super::cases::size;
use super::implementation::Implementation;
use super::trial::Trial;
use crate::call::Call;
use crate::testing::reply::Reply;
use crate::{Piece, State};

/// A failing call from which no piece can be taken, and the student's reply to it.
pub fn smallest(student: &dyn Implementation, trial: &Trial) -> Result<Option<(Call, Reply)>> {
    let Some((case, reply)) = trial.wrong().min_by_key(|(case, _)| size(&case.call)) else {
        return Ok(None);
    };
    let (mut best, mut has_halted) = ((case.call.clone(), reply.clone()), false);
    // Each call that halts costs a time limit, so one is enough.
    while !has_halted {
        let candidates = smaller(&best.0);
        if candidates.is_empty() {
            break;
        }
        let replies = student.ask(&Vec::from_iter(&candidates), &trial.stand_ins)?;
        has_halted = replies.iter().any(Reply::is_halt);
        match candidates.into_iter().zip(replies).find(|(call, reply)| Reply::to(call) != *reply) {
            Some(failing) => best = failing,
            None => break,
        }
    }
    Ok(Some(best))
}

/// The call with fewer pieces, though never with none, the fewest first.
fn smaller(call: &Call) -> Vec<Call> {
    let Some(state) = call.state() else { return Vec::new() };
    let pieces = Vec::from_iter(state.pieces());
    let count = pieces.len();
    let mut subsets: Vec<Vec<Piece>> = Vec::new();
    if count <= 8 {
        let subset =
            |mask: u32| (0..count).filter(|n| mask >> n & 1 == 1).map(|n| pieces[n]).collect();
        subsets.extend((1..(1 << count) - 1).map(subset));
    } else {
        for width in [count / 2, count / 4, 2, 1] {
            let without =
                |from: usize| [&pieces[..from], &pieces[count.min(from + width)..]].concat();
            subsets.extend((0..count).step_by(width).map(without));
        }
    }
    subsets.sort_by_key(Vec::len);
    subsets.into_iter().map(|pieces| on_board(call, State::of(state.player(), pieces))).collect()
}

fn on_board(call: &Call, state: State) -> Call {
    match *call {
        Call::LegalPos(at) => Call::LegalPos(at),
        Call::Color(at, _) => Call::Color(at, state),
        Call::EmptySquare(at, _) => Call::EmptySquare(at, state),
        Call::Flanks(at, _, direction) => Call::Flanks(at, state, direction),
        Call::Move(at, _) => Call::Move(at, state),
        Call::Show(_) => Call::Show(state),
    }
}
