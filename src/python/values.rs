//! Python's values read as ours, and ours given as Python's.

use std::sync::Mutex;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyInt, PyTuple};

use crate::fast::Board;
use crate::fast::bitboard::{Bitboard, position, square};
use crate::game::Turn;
use crate::{Color, Piece, Position, StateError};

pub type Any<'py> = Bound<'py, PyAny>;
/// A state in the handout's numbers: the player, and a tuple of pieces.
pub type Plain<'py> = (i32, Bound<'py, PyTuple>);

pub fn refusal(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// A value as its owner would have typed it.
pub fn spelt(value: &Any) -> String {
    value.repr().map(|text| crate::printable::excerpt(&text.to_string(), 60)).unwrap_or_default()
}

pub fn expected(wanted: &str, found: &Any) -> PyErr {
    refusal(format!("expected {wanted}, found {}", spelt(found)))
}

pub fn two<'py>(value: &Any<'py>) -> Option<[Any<'py>; 2]> {
    if let Ok(tuple) = value.cast::<PyTuple>() {
        return (tuple.len() == 2)
            .then(|| Some([tuple.get_item(0).ok()?, tuple.get_item(1).ok()?]))?;
    }
    // A set or a dictionary has no first and second.
    let is_ordered = value.hasattr("__getitem__").ok()? && !value.is_instance_of::<PyDict>();
    let items = value.try_iter().ok().filter(|_| is_ordered)?.take(3);
    items.collect::<PyResult<Vec<_>>>().ok()?.try_into().ok()
}

/// An integer too large for 32 bits is as far off the board as the largest that fits.
pub fn integer(value: &Any) -> Option<i32> {
    let saturated = || {
        value
            .is_instance_of::<PyInt>()
            .then(|| if value.lt(0).unwrap_or(false) { i32::MIN } else { i32::MAX })
    };
    value.extract().ok().or_else(saturated).filter(|_| !value.is_instance_of::<PyBool>())
}

pub fn pair(value: &Any, wanted: &str) -> PyResult<(i32, i32)> {
    two(value)
        .and_then(|[a, b]| integer(&a).zip(integer(&b)))
        .ok_or_else(|| expected(wanted, value))
}

pub fn read_position(value: &Any) -> PyResult<Position> {
    pair(value, "a position such as (3, 5)")
}

/// A position, a square's name, or `None` for a pass.
pub fn read_turn(value: &Any) -> PyResult<Turn> {
    match value.cast::<pyo3::types::PyString>() {
        Ok(name) => name
            .to_string()
            .parse()
            .map_err(|_| expected("a square from a1 to h8, or 'pass'", value)),
        Err(_) if value.is_none() => Ok(Turn::Pass),
        Err(_) => read_position(value).map(Turn::Move),
    }
}

pub fn read_text(value: &Any) -> PyResult<String> {
    value.extract().map_err(|_| expected("a string", value))
}

pub fn read_color(value: &Any) -> PyResult<Color> {
    integer(value)
        .and_then(|number| Color::try_from(number).ok())
        .ok_or_else(|| expected("a colour, -1 or 1", value))
}

fn read_piece(value: &Any) -> PyResult<Piece> {
    if let Some(piece) = tuples(value.py())?.piece_at(value) {
        return Ok(piece);
    }
    let [at, color] = two(value).ok_or_else(|| expected("a piece such as ((4, 4), 1)", value))?;
    Ok((read_position(&at)?, read_color(&color)?))
}

/// The pieces that were last given to Python, and their board. In a game they come straight back, and
/// a tuple cannot have changed, so they need not be read again.
static LAST_GIVEN: Mutex<Option<(Py<PyTuple>, Board)>> = Mutex::new(None);

pub fn read_board(value: &Any) -> PyResult<Board> {
    let malformed = || expected("a state such as (-1, [((4, 4), 1)])", value);
    let [player, pieces] = two(value).ok_or_else(malformed)?;
    let (player, mut sides) = (read_color(&player)?, Bitboard::default());
    if let Ok(Some((tuple, board))) = LAST_GIVEN.try_lock().as_deref()
        && pieces.is(tuple)
    {
        return Ok(if board.player() == player { *board } else { board.pass() });
    }
    // Among 65 pieces, one is doubled or off the board, so an endless iterator is safe.
    for piece in pieces.try_iter().map_err(|_| malformed())? {
        let piece = piece?;
        let (at, color) = read_piece(&piece)?;
        let off_board = || refusal(format!("the piece {} is off the board", spelt(&piece)));
        let bit = 1 << square(at).ok_or_else(off_board)?;
        if sides.empty() & bit == 0 {
            return Err(refusal(StateError::Doubled(at)));
        }
        *if color == player { &mut sides.own } else { &mut sides.other } |= bit;
    }
    Ok(Board::of(player, sides))
}

pub fn plain(py: Python<'_>, board: Board) -> PyResult<Plain<'_>> {
    let tuples = tuples(py)?;
    let piece = |(at, color): Piece| {
        Some(&tuples.pieces[2 * square(at)? as usize + usize::from(color == Color::White)])
    };
    let pieces = PyTuple::new(py, Vec::from_iter(board.pieces().filter_map(piece)))?;
    if let Ok(mut last) = LAST_GIVEN.try_lock() {
        *last = Some((pieces.clone().unbind(), board));
    }
    Ok((board.player() as i32, pieces))
}

/// A position on the board, or `None` for a pass.
pub fn plain_turn(py: Python<'_>, turn: Turn) -> PyResult<Py<PyAny>> {
    let positions = &tuples(py)?.positions;
    Ok(turn
        .position()
        .and_then(square)
        .map_or(py.None(), |square| positions[square as usize].clone_ref(py)))
}

/// The tuples for all 64 positions and 128 pieces. Making them afresh, and reading them back, would
/// cost ten times as much as a move does.
struct Tuples {
    positions: Vec<Py<PyAny>>,
    pieces: Vec<Py<PyAny>>,
    /// Sorted. The tuples live for ever, so no other object has one of these addresses.
    by_address: Vec<(usize, Piece)>,
}

impl Tuples {
    fn piece_at(&self, value: &Any) -> Option<Piece> {
        let found =
            self.by_address.binary_search_by_key(&value.as_ptr().addr(), |(address, _)| *address);
        found.ok().map(|n| self.by_address[n].1)
    }
}

fn tuples(py: Python<'_>) -> PyResult<&'static Tuples> {
    static TUPLES: PyOnceLock<Tuples> = PyOnceLock::new();
    TUPLES.get_or_try_init(py, || {
        let mut tuples =
            Tuples { positions: Vec::new(), pieces: Vec::new(), by_address: Vec::new() };
        for at in (0..64).map(position) {
            tuples.positions.push(at.into_pyobject(py)?.into_any().unbind());
            for color in [Color::Black, Color::White] {
                let piece = (at, color as i32).into_pyobject(py)?.into_any().unbind();
                tuples.by_address.push((piece.as_ptr().addr(), (at, color)));
                tuples.pieces.push(piece);
            }
        }
        tuples.by_address.sort();
        Ok(tuples)
    })
}
