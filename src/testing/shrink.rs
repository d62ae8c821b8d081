//! Finds the fewest pieces that a function still fails on, by running it again.

use anyhow::Result;

use super::cases::size;
use super::implementation::Implementation;
use super::trial::Trial;
use crate::call::Call;
use crate::testing::reply::Reply;
use crate::{Piece, State};

/// No longer run of calls than this is offered to a student to make.
const MOST_EARLIER: usize = 3;
/// A fault that shows only after more calls than this is not followed up.
const LONGEST_HISTORY: usize = 64;

/// A failing call, and the student's reply to it.
pub struct Failing {
    pub call: Call,
    pub reply: Reply,
    /// The calls that must be made before it, in a new process. `None` if those were not found.
    pub earlier: Option<Vec<Call>>,
}

/// A failing call from which no piece can be taken. Each is asked first of all in a new process, so
/// that it fails for the student too.
pub fn smallest(student: &dyn Implementation, trial: &Trial) -> Result<Option<Failing>> {
    let Some((case, reply)) = trial.wrong().min_by_key(|(case, _)| size(&case.call)) else {
        return Ok(None);
    };
    let (mut next, mut confirmed) = (Some((case.call.clone(), reply.clone())), None);
    while let Some((call, reply)) = next.take() {
        // Each call that halts costs a time limit, so it is not made again.
        let mut calls = smaller(&call);
        if reply.is_halt() {
            let found = first_wrong(student, trial, calls)?;
            let (call, reply) = found.unwrap_or((call, reply));
            return Ok(Some(Failing { call, reply, earlier: Some(Vec::new()) }));
        }
        calls.insert(0, call);
        let replies = student.ask(&Vec::from_iter(&calls), &trial.stand_ins)?;
        let mut asked = calls.into_iter().zip(replies);
        let Some((call, reply)) = asked.next().filter(is_wrong) else { break };
        confirmed = Some(Failing { call, reply, earlier: Some(Vec::new()) });
        next = asked.find(is_wrong);
    }
    match confirmed {
        Some(failing) => Ok(Some(failing)),
        None => after_others(student, trial),
    }
}

fn is_wrong((call, reply): &(Call, Reply)) -> bool {
    Reply::to(call) != *reply
}

fn first_wrong(
    student: &dyn Implementation,
    trial: &Trial,
    calls: Vec<Call>,
) -> Result<Option<(Call, Reply)>> {
    let replies = if calls.is_empty() {
        Vec::new()
    } else {
        student.ask(&Vec::from_iter(&calls), &trial.stand_ins)?
    };
    Ok(calls.into_iter().zip(replies).find(is_wrong))
}

/// The first failing call of a function that is right when it is asked alone, with the fewest of the
/// calls before it that make it fail.
fn after_others(student: &dyn Implementation, trial: &Trial) -> Result<Option<Failing>> {
    let calls = Vec::from_iter(trial.answered().map(|(case, _)| &case.call));
    let Some((index, (case, reply))) =
        trial.answered().enumerate().find(|(_, (case, reply))| case.expected != **reply)
    else {
        return Ok(None);
    };
    let mut failing = Failing { call: case.call.clone(), reply: reply.clone(), earlier: None };
    let mut histories = vec![&calls[index.saturating_sub(LONGEST_HISTORY)..index], &[]];
    while let Some(history) = histories.pop() {
        let mut replies = student.ask(&[history, &[&case.call]].concat(), &trial.stand_ins)?;
        let Some(reply) =
            replies.drain(..).nth(history.len()).filter(|reply| case.expected != *reply)
        else {
            continue;
        };
        if history.len() <= MOST_EARLIER {
            (failing.reply, failing.earlier) =
                (reply, Some(history.iter().map(|&call| call.clone()).collect()));
        }
        let (older, newer) = history.split_at(history.len() / 2);
        histories = if history.len() > 1 { vec![older, newer] } else { Vec::new() };
    }
    Ok(Some(failing))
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
