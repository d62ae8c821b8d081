//! The functions of one state.

use pyo3::prelude::*;

use super::values::{
    Any, Plain, expected, pair, plain, plain_turn, read_board, read_position, read_turn, refusal,
    spelt,
};
use crate::State;
use crate::fast::bitboard::square;
use crate::game::Turn;
use crate::picture::{Axes, Diagram};

#[pyfunction]
pub fn init(py: Python<'_>) -> PyResult<Plain<'_>> {
    plain(py, Default::default())
}

#[pyfunction]
pub fn checked<'py>(state: &Any<'py>) -> PyResult<Plain<'py>> {
    plain(state.py(), read_board(state)?)
}

#[pyfunction]
pub fn legalpos(position: &Any) -> PyResult<bool> {
    Ok(crate::legalpos(read_position(position)?))
}

#[pyfunction]
pub fn color(position: &Any, state: &Any) -> PyResult<i32> {
    let at = read_position(position)?;
    Ok(read_board(state)?.color(at).map_or(0, |color| color as i32))
}

#[pyfunction]
pub fn emptysquare(position: &Any, state: &Any) -> PyResult<bool> {
    Ok(crate::emptysquare(read_position(position)?, &read_board(state)?.into()))
}

#[pyfunction]
pub fn flanks(position: &Any, state: &Any, direction: &Any) -> PyResult<usize> {
    let (at, state) = (read_position(position)?, read_board(state)?.into());
    Ok(crate::flanks(at, &state, pair(direction, "a direction such as (1, 0)")?))
}

#[pyfunction]
#[pyo3(name = "move")]
pub fn place<'py>(position: &Any<'py>, state: &Any) -> PyResult<Plain<'py>> {
    let (at, board) = (read_position(position)?, read_board(state)?);
    match square(at) {
        None => Err(refusal(format!("{} is off the board", spelt(position)))),
        Some(_) if board.color(at).is_some() => {
            Err(refusal(format!("{} is occupied", spelt(position))))
        }
        Some(square) => plain(position.py(), board.place(square)),
    }
}

#[pyfunction]
pub fn show(state: &Any) -> PyResult<String> {
    Ok(read_board(state)?.to_string())
}

#[pyfunction]
pub fn legal_moves(state: &Any) -> PyResult<Vec<Py<PyAny>>> {
    read_board(state)?.moves().map(|at| plain_turn(state.py(), Turn::Move(at))).collect()
}

#[pyfunction]
pub fn flips(position: &Any, state: &Any) -> PyResult<Vec<(i32, i32)>> {
    let at = read_position(position)?;
    Ok(read_board(state)?.flips(at).collect())
}

#[pyfunction]
pub fn winner(state: &Any) -> PyResult<Option<i32>> {
    let board = read_board(state)?;
    Ok(board.is_finished().then(|| board.leader().map_or(0, |color| color as i32)))
}

/// The number of a turn: the bit of its square, or 64 for a pass.
#[pyfunction]
pub fn action(turn: &Any) -> PyResult<u32> {
    let off_board = || refusal(format!("{} is off the board", spelt(turn)));
    read_turn(turn)?.position().map_or(Ok(64), |at| square(at).ok_or_else(off_board))
}

#[pyfunction]
pub fn svg(state: &Any, marked: &Any, dotted: &Any, axes: &Any) -> PyResult<String> {
    let axes = match axes.extract::<String>().unwrap_or_default().as_str() {
        "handout" => Axes::Handout,
        "console" => Axes::Console,
        "tournament" => Axes::Tournament,
        _ => return Err(expected("the axes 'handout', 'console' or 'tournament'", axes)),
    };
    let squares = |list: &Any| {
        let items = list.try_iter().ok().filter(|_| read_turn(list).is_err() || list.is_none());
        let items = items.ok_or_else(|| expected("squares such as [(3, 5), 'f5']", list))?;
        let numbers =
            items.take(1000).map(|item| action(&item?)).collect::<PyResult<Vec<u32>>>()?;
        PyResult::Ok(numbers.into_iter().filter(|&n| n < 64).map(crate::fast::bitboard::position))
    };
    let diagram = Diagram::new(&State::from(read_board(state)?)).axes(axes);
    Ok(diagram.mark(squares(marked)?).dot(squares(dotted)?).svg())
}
