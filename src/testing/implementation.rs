//! The one interface through which the judge reaches the functions that it tests.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::reply::Reply;
use crate::call::{Call, Function};

/// A student's six functions.
pub trait Implementation {
    /// The replies to these calls, in order, up to and including the first that halts. The judge
    /// shows them if there are no `stand_ins`, so the run must then hold no right code of ours.
    fn ask(&self, calls: &[&Call], stand_ins: &StandIns) -> Result<Vec<Reply>>;

    /// Why this function cannot be called, if that is so.
    fn absence(&self, function: Function) -> Option<Absence>;

    /// The earlier functions that this one calls, directly or through others.
    fn calls_of(&self, function: Function) -> Vec<Function>;

    /// Whether `ask` can put right definitions in the place of the student's.
    fn takes_stand_ins(&self) -> bool;

    /// What the student can paste to make this call themselves.
    fn spell(&self, call: &Call) -> Spelling;
}

/// A call, as code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spelling {
    pub notation: Notation,
    pub code: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notation {
    /// Standard ML, which writes `~1`.
    Ml,
    /// The student's own language, if that is another.
    Source,
    Shell,
    /// A call of the closure that a [`Candidate`](super::Candidate) was given.
    Library,
}

/// The calls that the handout suggests, for when the code cannot be read.
pub fn usual_calls(function: Function) -> Vec<Function> {
    match function {
        Function::LegalPos => vec![],
        Function::Color => vec![Function::LegalPos],
        Function::EmptySquare | Function::Flanks | Function::Show => {
            vec![Function::LegalPos, Function::Color]
        }
        Function::Move => vec![Function::LegalPos, Function::Color, Function::Flanks],
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Absence {
    Undefined,
    /// With the compiler's message.
    Uncompiled(String),
}

/// The functions whose place a right definition takes, to see how the others then do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StandIns {
    pub functions: Vec<Function>,
    /// What a right `emptysquare` says off the board. The student may rely on either answer.
    pub outside_is_empty: bool,
}

impl StandIns {
    /// Right definitions of these functions. `emptysquare` is false off the board.
    pub fn of(functions: impl IntoIterator<Item = Function>) -> StandIns {
        StandIns { functions: functions.into_iter().collect(), outside_is_empty: false }
    }

    pub fn is_empty(&self) -> bool {
        self.functions.is_empty()
    }

    /// Each way in which right definitions of these functions may behave.
    pub fn readings(functions: Vec<Function>) -> Vec<StandIns> {
        let mut readings = vec![StandIns::of(functions)];
        if readings[0].functions.contains(&Function::EmptySquare) {
            readings.push(StandIns { outside_is_empty: true, ..readings[0].clone() });
        }
        readings
    }
}
