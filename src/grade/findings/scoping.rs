//! What a program of the scoping task printed.

use serde::{Deserialize, Serialize};

use crate::grade::assignment::Check;
use crate::testing::reply::Halt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Printout {
    /// The program whose output it should have.
    pub wanted: Check,
    pub likeness: Likeness,
    /// The lines that differ, as a diff.
    pub differences: Option<String>,
    /// What it said, if it stopped with an error.
    pub errors: Option<String>,
    pub needless: Option<Needless>,
    /// What Perl says under `use strict`, if that counts and it does not compile there.
    pub strict_error: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Likeness {
    Same,
    Stopped(Halt),
    /// Its amounts are nearer to those of another program, or are the very same.
    NearerTo {
        other: Check,
        is_same: bool,
    },
    /// The parts of its amounts and of its lines that are right, from 0 to 1.
    Partly {
        amounts: f64,
        lines: f64,
    },
}

/// The variables of `correct.pl` that are not lexical, and could be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Needless {
    pub names: Vec<String>,
    /// The part of the variables that can be lexical that are.
    pub rate: f64,
}

impl Printout {
    pub fn is_right(&self) -> bool {
        self.likeness == Likeness::Same && self.needless.is_none() && self.strict_error.is_none()
    }
}
