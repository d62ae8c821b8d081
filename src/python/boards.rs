//! States to and from bit sets and text, and their symmetries.

use pyo3::prelude::*;

use super::values::{
    Any, Plain, expected, plain, read_board, read_color, read_position, read_text, refusal,
};
use crate::Position;
use crate::fast::{Board, Symmetry};

#[pyfunction]
pub fn from_bits<'py>(player: &Any<'py>, black: &Any, white: &Any) -> PyResult<Plain<'py>> {
    let bits = |set: &Any| set.extract().map_err(|_| expected("a number from 0 to 2**64 - 1", set));
    let board = Board::from_bits(read_color(player)?, bits(black)?, bits(white)?);
    plain(player.py(), board.map_err(refusal)?)
}

#[pyfunction]
pub fn to_bits(state: &Any) -> PyResult<(u64, u64)> {
    Ok(read_board(state)?.to_bits())
}

#[pyfunction]
pub fn parse<'py>(text: &Any<'py>) -> PyResult<Plain<'py>> {
    plain(text.py(), read_text(text)?.parse().map_err(refusal)?)
}

/// Python knows a symmetry by its place in the list of all.
fn read_symmetry(number: usize) -> PyResult<Symmetry> {
    Symmetry::ALL.get(number).copied().ok_or_else(|| refusal("there are only eight symmetries"))
}

fn number(symmetry: Symmetry) -> usize {
    Symmetry::ALL.iter().position(|&one| one == symmetry).unwrap_or_default()
}

#[pyfunction]
pub fn apply(symmetry: usize, position: &Any) -> PyResult<Position> {
    Ok(read_symmetry(symmetry)?.apply(read_position(position)?))
}

#[pyfunction]
pub fn inverse(symmetry: usize) -> PyResult<usize> {
    Ok(number(read_symmetry(symmetry)?.inverse()))
}

#[pyfunction]
pub fn transformed<'py>(state: &Any<'py>, symmetry: usize) -> PyResult<Plain<'py>> {
    plain(state.py(), read_board(state)?.transformed(read_symmetry(symmetry)?))
}

#[pyfunction]
pub fn canonical<'py>(state: &Any<'py>) -> PyResult<(Plain<'py>, usize)> {
    let (board, symmetry) = read_board(state)?.canonical();
    Ok((plain(state.py(), board)?, number(symmetry)))
}
