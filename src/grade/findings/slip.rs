//! Slips that are charged apart from the answers: those of form, and those that were traced by
//! experiment.

use serde::{Deserialize, Serialize};

use super::breach::Breach;
use super::games::Typing;
use crate::grade::assignment::Check;

/// Right logic in the wrong form. It was tested all the same, and costs a fixed amount.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FormSlip {
    pub check: Check,
    pub slip: Slip,
    pub line: Option<usize>,
    /// For a compile error, the check whose code has it.
    pub holder: Option<Check>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Slip {
    StopsCompiling,
    /// A compiler would have found it, but this language finds it only as the code runs.
    StopsRunning,
    /// Code that the six functions do without does not compile.
    SpareCodeBroken,
    /// The function has this name.
    Name(String),
    /// The function takes these arguments, each a tuple of parts.
    Arguments(Vec<Vec<Part>>),
    /// The function does this with its answer.
    Output(Output),
    DefinedTwice,
    /// `show` has symbols of its own.
    Symbols,
    RefusesIdleMove,
    ChangesArgument,
    /// `reversi.pl` wants its moves typed in this way.
    Typing(Typing),
    /// As release 0.2.0 stored it.
    Worded {
        kind: Form,
        says: String,
    },
}

/// The kinds of slip, as they are charged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Form {
    /// Each typo is charged. The other kinds are habits, and are charged once in a file.
    Typo,
    /// Release 0.2.0 charged a compile error that was no plain typo as a fault in logic.
    Guess,
    Name,
    Arguments,
    Result,
    DefinedTwice,
    Squares,
    Symbols,
    Refusal,
    InPlace,
    Typing,
}

impl Slip {
    pub fn kind(&self) -> Form {
        match self {
            Slip::StopsCompiling | Slip::StopsRunning | Slip::SpareCodeBroken => Form::Typo,
            Slip::Name(_) => Form::Name,
            Slip::Arguments(_) => Form::Arguments,
            Slip::Output(Output::Returns | Output::Prints) => Form::Result,
            Slip::Output(Output::Squares) => Form::Squares,
            Slip::Output(Output::Optional) | Slip::RefusesIdleMove => Form::Refusal,
            Slip::Symbols => Form::Symbols,
            Slip::ChangesArgument => Form::InPlace,
            Slip::Typing(_) => Form::Typing,
            Slip::DefinedTwice => Form::DefinedTwice,
            Slip::Worded { kind, .. } => *kind,
        }
    }
}

/// An argument of the handout's functions, or a piece of one.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Part {
    Position,
    X,
    Y,
    State,
    Player,
    Pieces,
    Direction,
}

impl Part {
    pub fn name(self) -> &'static str {
        ["position", "x", "y", "state", "player", "pieces", "direction"][self as usize]
    }
}

/// What a function does with its answer.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Output {
    Returns,
    /// Only `show` may.
    Prints,
    /// `flanks` gives the squares themselves.
    Squares,
    /// `move` gives an option or a result, so that it can refuse.
    Optional,
}

/// One slip, and what each check was seen to do with it and without it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TracedSlip {
    /// Slips with one id are the same slip, even in different files.
    pub id: String,
    /// Whether it is proved to be mended by changing one token, or one item of a list.
    pub is_one_token: bool,
    pub effects: Vec<SlipEffect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SlipEffect {
    pub check: Check,
    pub with: Vec<Breach>,
    pub without: Vec<Breach>,
}
