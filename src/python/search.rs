//! The search and the computer players. Other threads run while they think, and Ctrl-C stops them.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::values::{Any, expected, integer, read_board};
use crate::search::{self, Choice};
use crate::{Position, State, players};

/// A turn, its value, whether that is exact, and the positions visited.
type Found = (Option<Position>, i32, bool, u64);

fn found(choice: Choice) -> Found {
    (choice.turn.position(), choice.value, choice.exact, choice.nodes)
}

fn read_state(state: &Any) -> PyResult<State> {
    read_board(state).map(State::from)
}

fn read_depth(depth: &Any, least: i32) -> PyResult<u32> {
    let read = integer(depth).filter(|number| (least..=60).contains(number));
    read.map(i32::unsigned_abs)
        .ok_or_else(|| expected(&format!("a depth from {least} to 60"), depth))
}

/// Runs a search with a `stop` that heeds the clock and Python's signals. `seconds` may be `None`.
fn think<T: Send>(
    seconds: &Any,
    work: impl FnOnce(&mut dyn FnMut(u64) -> bool) -> T + Send,
) -> PyResult<T> {
    let limit =
        seconds.extract::<f64>().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    if limit.is_none() && !seconds.is_none() {
        return Err(expected("a number of seconds", seconds));
    }
    let (start, mut looked, mut signal) = (Instant::now(), Duration::ZERO, Ok(()));
    let result = seconds.py().detach(|| {
        work(&mut |_| {
            let spent = start.elapsed();
            if signal.is_ok() && spent > looked + Duration::from_millis(50) {
                (looked, signal) = (spent, Python::attach(|py| py.check_signals()));
            }
            signal.is_err() || limit.is_some_and(|limit| spent >= limit)
        })
    });
    signal.map(|()| result)
}

#[pyfunction]
pub fn evaluate(state: &Any) -> PyResult<i32> {
    Ok(search::evaluate(&read_state(state)?))
}

#[pyfunction]
pub fn best(state: &Any, depth: &Any) -> PyResult<Found> {
    let no_limit = state.py().None().into_bound(state.py());
    let (state, depth) = (read_state(state)?, read_depth(depth, 1)?);
    think(&no_limit, |stop| found(search::best_or_sooner(&state, depth, stop)))
}

#[pyfunction]
pub fn look_ahead(state: &Any, depth: &Any) -> PyResult<Found> {
    let no_limit = state.py().None().into_bound(state.py());
    let (state, depth) = (read_state(state)?, read_depth(depth, 1)?);
    think(&no_limit, |stop| found(players::look_ahead_or_sooner(&state, depth, stop)))
}

#[pyfunction]
pub fn best_within(state: &Any, seconds: &Any) -> PyResult<Found> {
    if seconds.is_none() {
        return Err(expected("a number of seconds", seconds));
    }
    let state = read_state(state)?;
    think(seconds, |stop| found(search::best_until(&state, stop)))
}

#[pyfunction]
pub fn solve(state: &Any, seconds: &Any) -> PyResult<Option<Found>> {
    let state = read_state(state)?;
    think(seconds, |stop| search::solve(&state, stop).map(found))
}

#[pyfunction]
pub fn random(state: &Any, seed: u64) -> PyResult<Option<Position>> {
    Ok(players::random(seed)(&read_state(state)?).position())
}

#[pyfunction]
pub fn mobility(state: &Any, seed: u64) -> PyResult<Option<Position>> {
    Ok(players::mobility(seed)(&read_state(state)?).position())
}
