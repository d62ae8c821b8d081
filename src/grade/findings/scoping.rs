//! What a program of the scoping task printed.

use serde::{Deserialize, Serialize};

use super::breach::{Breach, OutputRequirement};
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
    /// None of its amounts is right.
    Unlike,
    /// Less than half of the output is there.
    Unfinished,
    WrongAmounts,
    /// It has no wrong amount, but its words or its spacing differ.
    Misprinted,
}

/// The variables of `correct.pl` that are not lexical, and could be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Needless {
    pub names: Vec<String>,
    /// Whether they are most of the variables that can be.
    pub are_most: bool,
}

impl Printout {
    pub fn broken(&self) -> Vec<Breach> {
        use OutputRequirement::*;
        let of_output = match self.likeness {
            Likeness::Stopped(_) | Likeness::Unlike => return vec![Breach::Whole],
            Likeness::NearerTo { .. } => return vec![Breach::Output(Scope)],
            Likeness::Unfinished => Some(Finishes),
            Likeness::WrongAmounts => Some(Amounts),
            Likeness::Misprinted => Some(Text),
            Likeness::Same => None,
        };
        let of_declarations = self.needless.as_ref().map(|needless| match needless.are_most {
            true => MostlyLexical,
            false => WhollyLexical,
        });
        let all = [of_output, of_declarations, self.strict_error.as_ref().map(|_| Strict)];
        all.into_iter().flatten().map(Breach::Output).collect()
    }
}
