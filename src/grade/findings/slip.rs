//! Slips that are charged apart from the answers: those of form, and those that checks share.

use serde::{Deserialize, Serialize};

use crate::grade::assignment::Check;

/// Right logic in the wrong form. It was tested all the same, and costs a fixed amount.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FormSlip {
    pub check: Check,
    pub slip: Slip,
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
    /// `show` does this with its text, and should do the other.
    Output(Output),
    DefinedTwice,
    /// As release 0.2.0 stored it.
    Worded {
        kind: Form,
        says: String,
    },
}

/// The kinds of slip, as they are charged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// Each typo is charged. The other kinds are habits, and are charged once in a file.
    Typo,
    /// Release 0.2.0 charged a compile error that was no plain typo as a fault in logic.
    Guess,
    Name,
    Arguments,
    Result,
    DefinedTwice,
}

impl Slip {
    pub fn kind(&self) -> Form {
        match self {
            Slip::StopsCompiling | Slip::StopsRunning | Slip::SpareCodeBroken => Form::Typo,
            Slip::Name(_) => Form::Name,
            Slip::Arguments(_) => Form::Arguments,
            Slip::Output(_) => Form::Result,
            Slip::DefinedTwice => Form::DefinedTwice,
            Slip::Worded { kind, .. } => *kind,
        }
    }
}

/// An argument of the handout's functions, or a piece of one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

/// What a function does with its answer. Only `show` may print it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Output {
    Returns,
    Prints,
}

/// One slip that was shown to make several checks fail. It is charged only where it costs most.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedSlip {
    /// Slips with one id are the same slip, even in different files.
    pub id: String,
    /// For each check, the share of its marks that it loses to this slip.
    pub losses: Vec<(Check, f64)>,
}
