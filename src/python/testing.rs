//! Joins Python functions to the judge.

use std::cell::RefCell;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::values::{Any, expected, integer, pair, refusal, spelt, two};
use crate::call::{Call, Function};
use crate::printable::excerpt;
use crate::testing::cases::shuffled;
use crate::testing::code::Code;
use crate::testing::engine::{Said, Standing};
use crate::testing::reply::{Board, Failure, LONGEST_LIST, Reply};
use crate::testing::{Candidate, FunctionReport, Key, Rule, RuleReport, printed};
use crate::{Color, State};

/// A function's name, whether it passed, its mistake, the arguments that it fails on, what it
/// breaks, and the text.
type Part<'py> =
    (&'static str, bool, Option<String>, Option<Bound<'py, PyTuple>>, Vec<String>, String);

/// One of the functions under test.
struct Tested<'a, 'py> {
    function: Any<'py>,
    /// Ctrl-C, which is no fault of the code under test. After it, nothing more is called.
    interruption: &'a RefCell<Option<PyErr>>,
}

impl<'py> Tested<'_, 'py> {
    /// `read` gives `None` for a value of the wrong type.
    fn call<T>(
        &self,
        arguments: PyResult<Bound<'py, PyTuple>>,
        read: impl Fn(&Any) -> Option<T>,
    ) -> Result<T, Failure> {
        let interrupted = Failure::Raises(String::new());
        if self.interruption.borrow().is_some() {
            return Err(interrupted);
        }
        match arguments.and_then(|arguments| self.function.call1(arguments)) {
            Ok(value) => read(&value).ok_or_else(|| Failure::Mistyped(spelt(&value))),
            Err(error) if error.is_instance_of::<PyKeyboardInterrupt>(self.function.py()) => {
                self.interruption.replace(Some(error));
                Err(interrupted)
            }
            Err(error) => {
                Err(Failure::Raises(excerpt(error.to_string().trim_end_matches([':', ' ']), 200)))
            }
        }
    }
}

/// `functions` has any of the six by name, `play`, or the rules of a whole game. Gives the report's
/// text and parts.
#[pyfunction]
pub fn check<'py>(
    functions: &Bound<'py, PyDict>,
    seed: u64,
    keys: Vec<String>,
) -> PyResult<(String, Vec<Part<'py>>)> {
    let (py, interruption) = (functions.py(), RefCell::new(None));
    let mut candidate = Candidate::new().seed(seed).written_in(Code::Python);
    for key in keys {
        candidate = candidate.key(&key.parse::<Key>().map_err(refusal)?);
    }
    for (name, function) in functions {
        let tested = Tested { function, interruption: &interruption };
        candidate = with_function(candidate, &name.to_string(), tested)
            .ok_or_else(|| expected("the name of a function to test", &name))?;
    }
    let report = candidate.check();
    if let Some(error) = interruption.take() {
        return Err(error);
    }
    let of_functions = report.functions().iter().map(|part| function_part(py, part));
    let of_rules = report.rules().iter().map(|part| rule_part(py, part));
    Ok((report.to_string(), of_functions.chain(of_rules).collect::<PyResult<_>>()?))
}

/// `None` if the name is not known.
fn with_function<'a, 'py: 'a>(
    candidate: Candidate<'a>,
    name: &str,
    tested: Tested<'a, 'py>,
) -> Option<Candidate<'a>> {
    let py = tested.function.py();
    match Rule::ALL.into_iter().find(|rule| rule.name() == name) {
        Some(Rule::Game) => Some(
            candidate
                .replaying(Box::new(move |moves| tested.call(PyTuple::new(py, [moves]), standing))),
        ),
        Some(rule) => Some(candidate.asking(
            rule,
            Box::new(move |state| tested.call(one_state(py, state), |value| said(rule, value))),
        )),
        None => {
            let is_play = name == "play";
            let which = if is_play { Function::Move } else { Function::named(name)? };
            let read = move |value: &Any| {
                if is_play && value.is_none() { Some(None) } else { reply(which, value).map(Some) }
            };
            let candidate = candidate.answering(which, move |call| {
                let answer = tested.call(arguments(py, call), read);
                answer.unwrap_or_else(|failure| Some(Reply::Failed(failure)))
            });
            Some(if is_play { candidate.checking_moves(true) } else { candidate })
        }
    }
}

fn function_part<'py>(py: Python<'py>, part: &FunctionReport) -> PyResult<Part<'py>> {
    Ok((
        part.function().name(),
        part.passed(),
        part.mistake().map(str::to_owned),
        part.smallest_failure().map(|call| arguments(py, call)).transpose()?,
        part.broken().iter().map(ToString::to_string).collect(),
        part.to_string(),
    ))
}

fn rule_part<'py>(py: Python<'py>, part: &RuleReport) -> PyResult<Part<'py>> {
    let failure = part.smallest_failure().map(|game| match part.rule() {
        Rule::Game => PyTuple::new(py, [game.moves()]),
        _ => one_state(py, game.state()),
    });
    let broken = part.headline().into_iter().map(str::to_owned).collect();
    Ok((part.rule().name(), part.passed(), None, failure.transpose()?, broken, part.to_string()))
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

fn one_state<'py>(py: Python<'py>, state: &State) -> PyResult<Bound<'py, PyTuple>> {
    arguments(py, &Call::Show(state.clone()))
}

/// `None` if the value is not of the function's type.
fn reply(function: Function, value: &Any) -> Option<Reply> {
    Some(match function {
        Function::LegalPos | Function::EmptySquare => Reply::Bool(value.extract().ok()?),
        Function::Color | Function::Flanks => Reply::Int(integer(value)?.into()),
        Function::Show => Reply::Board(printed::read(&value.extract::<String>().ok()?)),
        Function::Move => {
            let [player, pieces] = two(value)?;
            Reply::Board(board(integer(&player)?, &pieces)?)
        }
    })
}

fn board(player: i32, pieces: &Any) -> Option<Board> {
    let piece = |piece: PyResult<Any>| {
        let [at, color] = two(&piece.ok()?)?;
        pair(&at, "").ok().zip(integer(&color))
    };
    let pieces =
        pieces.try_iter().ok()?.take(LONGEST_LIST).map(piece).collect::<Option<Vec<_>>>()?;
    Some(Board::new(player, pieces))
}

/// A colour, or else 0 or `None` for neither.
fn side(value: &Any) -> Option<Option<Color>> {
    match if value.is_none() { 0 } else { integer(value)? } {
        0 => Some(None),
        number => Color::try_from(number).ok().map(Some),
    }
}

fn said(rule: Rule, value: &Any) -> Option<Said> {
    Some(match rule {
        Rule::LegalMoves => {
            let moves =
                value.try_iter().ok()?.take(LONGEST_LIST).map(|at| pair(&at.ok()?, "").ok());
            Said::moves(moves.collect::<Option<Vec<_>>>()?)
        }
        Rule::Winner => Said::Winner(side(value)?),
        _ => Said::Truth(value.extract().ok()?),
    })
}

fn standing(value: &Any) -> Option<Standing> {
    let [player, pieces] = two(value)?;
    Some(Standing { player: side(&player)?, board: board(Color::Black as i32, &pieces)? })
}
