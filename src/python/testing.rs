//! Joins Python functions to the judge.

use std::cell::RefCell;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::values::{Any, expected, integer, pair, refusal, spelt, two};
use crate::call::{Call, Function};
use crate::printable::excerpt;
use crate::testing::candidate::compact;
use crate::testing::cases::shuffled;
use crate::testing::reply::{Board, Failure, Reply};
use crate::testing::{Candidate, FunctionReport, Key, printed};

/// A function's name, whether it passed, its mistake, the arguments that it fails on, what it
/// breaks, and the text.
type Part<'py> =
    (&'static str, bool, Option<String>, Option<Bound<'py, PyTuple>>, Vec<String>, String);

/// `functions` has any of the six by name, and perhaps `play`. Gives the report's text and parts.
#[pyfunction]
pub fn check<'py>(
    functions: &Bound<'py, PyDict>,
    seed: u64,
    keys: Vec<String>,
) -> PyResult<(String, Vec<Part<'py>>)> {
    // Ctrl-C, which is no fault of the code under test.
    let interruption = RefCell::new(None);
    let mut candidate = Candidate::new().seed(seed);
    candidate.spell = in_python;
    for key in keys {
        candidate = candidate.key(&key.parse::<Key>().map_err(refusal)?);
    }
    for (name, function) in functions {
        let is_play = name.eq("play")?;
        let which = if is_play { Some(Function::Move) } else { Function::named(&name.to_string()) };
        let which = which.ok_or_else(|| expected("one of the six functions' names", &name))?;
        let interruption = &interruption;
        candidate = candidate.answering(which, move |call| {
            if interruption.borrow().is_some() {
                return Some(Reply::to(call));
            }
            let py = function.py();
            match arguments(py, call).and_then(|arguments| function.call1(arguments)) {
                Ok(value) if is_play && value.is_none() => None,
                Ok(value) => Some(
                    reply(which, &value)
                        .unwrap_or_else(|| Reply::Failed(Failure::Mistyped(spelt(&value)))),
                ),
                Err(error) if !error.is_instance_of::<PyKeyboardInterrupt>(py) => {
                    let said = excerpt(error.to_string().trim_end_matches([':', ' ']), 200);
                    Some(Reply::Failed(Failure::Raises(said)))
                }
                Err(error) => {
                    interruption.replace(Some(error));
                    Some(Reply::to(call))
                }
            }
        });
        if is_play {
            candidate = candidate.checking_moves();
        }
    }
    let report = candidate.check();
    let part = |part: &FunctionReport| {
        let failure =
            part.smallest_failure().map(|call| arguments(functions.py(), call)).transpose()?;
        Ok((
            part.function().name(),
            part.passed(),
            part.mistake().map(str::to_owned),
            failure,
            part.broken().iter().map(ToString::to_string).collect(),
            part.to_string(),
        ))
    };
    match interruption.take() {
        Some(error) => Err(error),
        None => {
            Ok((report.to_string(), report.functions().iter().map(part).collect::<PyResult<_>>()?))
        }
    }
}

#[pyfunction]
pub fn key_from_script(script: &str) -> PyResult<String> {
    let key = Key::from_script(script).map_err(refusal)?;
    if let Some((line, why)) = key.skipped().next() {
        return Err(refusal(format!("line {line}: {why}")));
    }
    Ok(key.to_string())
}

/// A state is a fresh list of pieces in no order, as the handout has it.
fn arguments<'py>(py: Python<'py>, call: &Call) -> PyResult<Bound<'py, PyTuple>> {
    let state =
        call.state().map(|state| (state.player() as i32, shuffled(state)).into_pyobject(py));
    let [at, direction] =
        [call.position(), call.direction()].map(|pair| pair.map(|pair| pair.into_pyobject(py)));
    PyTuple::new(py, [at, state, direction].into_iter().flatten().collect::<PyResult<Vec<_>>>()?)
}

fn in_python(call: &Call, name: &str) -> String {
    let state = call
        .state()
        .map(|state| format!("({}, {})", state.player() as i32, compact(&shuffled(state))));
    let [at, direction] = [call.position(), call.direction()]
        .map(|pair| pair.map(|pair| format!("{pair:?}").replace(' ', "")));
    format!("{name}({})", Vec::from_iter([at, state, direction].into_iter().flatten()).join(", "))
}

/// `None` if the value is not of the function's type.
fn reply(function: Function, value: &Any) -> Option<Reply> {
    Some(match function {
        Function::LegalPos | Function::EmptySquare => Reply::Bool(value.extract().ok()?),
        Function::Color | Function::Flanks => Reply::Int(integer(value)?.into()),
        Function::Show => Reply::Board(printed::read(&value.extract::<String>().ok()?)),
        Function::Move => {
            let [player, pieces] = two(value)?;
            let piece = |piece: PyResult<Any>| {
                let [at, color] = two(&piece.ok()?)?;
                pair(&at, "").ok().zip(integer(&color))
            };
            let pieces =
                pieces.try_iter().ok()?.take(200).map(piece).collect::<Option<Vec<_>>>()?;
            Reply::Board(Board::new(integer(&player)?, pieces))
        }
    })
}
