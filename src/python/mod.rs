//! The native half of the Python module. `outflank/__init__.py` gives it its public shape.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt};

use crate::{Color, Position, State};

/// A state in the handout's numbers.
type Plain = (i32, Vec<(Position, i32)>);
type Any<'py> = Bound<'py, PyAny>;

fn refusal(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn expected(wanted: &str, found: &Any) -> PyErr {
    let found = found.repr().map(|text| crate::printable::excerpt(&text.to_string(), 60));
    refusal(format!("expected {wanted}, found {}", found.unwrap_or_default()))
}

fn two<'py>(value: &Any<'py>) -> Option<[Any<'py>; 2]> {
    // A set or a dictionary has no first and second.
    let ordered = value.hasattr("__getitem__").ok()? && !value.is_instance_of::<PyDict>();
    value
        .try_iter()
        .ok()
        .filter(|_| ordered)?
        .take(3)
        .collect::<PyResult<Vec<_>>>()
        .ok()?
        .try_into()
        .ok()
}

/// An integer too large for 32 bits is as far off the board as the largest that fits.
fn integer(value: &Any) -> Option<i32> {
    let saturated = || {
        value
            .is_instance_of::<PyInt>()
            .then(|| if value.lt(0).unwrap_or(false) { i32::MIN } else { i32::MAX })
    };
    value.extract().ok().or_else(saturated).filter(|_| !value.is_instance_of::<PyBool>())
}

fn pair(value: &Any, wanted: &str) -> PyResult<(i32, i32)> {
    two(value)
        .and_then(|[a, b]| integer(&a).zip(integer(&b)))
        .ok_or_else(|| expected(wanted, value))
}

fn read_position(value: &Any) -> PyResult<Position> {
    pair(value, "a position such as (3, 5)")
}

fn read_color(value: &Any) -> PyResult<Color> {
    integer(value)
        .and_then(|number| Color::try_from(number).ok())
        .ok_or_else(|| expected("a colour, -1 or 1", value))
}

fn read_state(value: &Any) -> PyResult<State> {
    let malformed = || expected("a state such as (-1, [((4, 4), 1)])", value);
    let [player, pieces] = two(value).ok_or_else(malformed)?;
    let piece = |piece: PyResult<Any>| {
        let piece = piece?;
        let [at, color] =
            two(&piece).ok_or_else(|| expected("a piece such as ((4, 4), 1)", &piece))?;
        Ok((read_position(&at)?, read_color(&color)?))
    };
    // Among 65 pieces, one is doubled or off the board, so an endless iterator is safe.
    let pieces = pieces
        .try_iter()
        .map_err(|_| malformed())?
        .take(65)
        .map(piece)
        .collect::<PyResult<Vec<_>>>()?;
    State::new(read_color(&player)?, pieces).map_err(refusal)
}

fn plain(state: &State) -> Plain {
    (state.player() as i32, state.pieces().map(|(at, color)| (at, color as i32)).collect())
}

#[pymodule]
mod _native {
    use super::*;
    use crate::game::{self, Passing, Turn};

    #[pyfunction]
    fn init() -> Plain {
        plain(&crate::init())
    }

    #[pyfunction]
    fn checked(state: &Any) -> PyResult<Plain> {
        Ok(plain(&read_state(state)?))
    }

    #[pyfunction]
    fn legalpos(position: &Any) -> PyResult<bool> {
        Ok(crate::legalpos(read_position(position)?))
    }

    #[pyfunction]
    fn color(position: &Any, state: &Any) -> PyResult<i32> {
        Ok(crate::color(read_position(position)?, &read_state(state)?)
            .map_or(0, |color| color as i32))
    }

    #[pyfunction]
    fn emptysquare(position: &Any, state: &Any) -> PyResult<bool> {
        Ok(crate::emptysquare(read_position(position)?, &read_state(state)?))
    }

    #[pyfunction]
    fn flanks(position: &Any, state: &Any, direction: &Any) -> PyResult<usize> {
        Ok(crate::flanks(
            read_position(position)?,
            &read_state(state)?,
            pair(direction, "a direction such as (1, 0)")?,
        ))
    }

    #[pyfunction]
    #[pyo3(name = "move")]
    fn place(position: &Any, state: &Any) -> PyResult<Plain> {
        Ok(plain(&crate::r#move(read_position(position)?, &read_state(state)?).map_err(refusal)?))
    }

    #[pyfunction]
    fn show(state: &Any) -> PyResult<String> {
        Ok(crate::show(&read_state(state)?))
    }

    #[pyfunction]
    fn svg(state: &Any) -> PyResult<String> {
        Ok(crate::picture::Diagram::new(&read_state(state)?).svg())
    }

    #[pyfunction]
    fn legal_moves(state: &Any) -> PyResult<Vec<Position>> {
        Ok(game::legal_moves(&read_state(state)?).collect())
    }

    #[pyclass(frozen)]
    struct Game(game::Game);

    #[pymethods]
    impl Game {
        #[new]
        fn new(start: &Any, at_will: bool) -> PyResult<Game> {
            let passing = if at_will { Passing::AtWill } else { Passing::WhenBlocked };
            Ok(Game(game::Game::starting_at(read_state(start)?, passing)))
        }

        /// `turn` is a position, a square's name, or `None` for a pass.
        fn take(&self, turn: &Any) -> PyResult<Game> {
            let turn = match turn.extract::<String>() {
                Ok(name) => {
                    name.parse().map_err(|_| expected("a square from a1 to h8, or 'pass'", turn))?
                }
                Err(_) if turn.is_none() => Turn::Pass,
                Err(_) => Turn::Move(read_position(turn)?),
            };
            self.0.take(turn).map(Game).map_err(|why| refusal(format!("{turn} is illegal: {why}")))
        }

        fn history(&self) -> Vec<Game> {
            self.0.history().into_iter().cloned().map(Game).collect()
        }

        fn turns(&self) -> Vec<Option<Position>> {
            self.0.turns().into_iter().map(Turn::position).collect()
        }

        fn state(&self) -> Plain {
            plain(self.0.state())
        }

        fn at_will(&self) -> bool {
            self.0.passing() == Passing::AtWill
        }

        fn is_over(&self) -> bool {
            self.0.is_over()
        }

        fn score(&self, official: bool) -> (usize, usize) {
            let score = if official { self.0.score().official() } else { self.0.score() };
            (score.black, score.white)
        }
    }
}
