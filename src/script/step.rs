//! What running one statement gives.

use std::error::Error;
use std::fmt;

use super::token;
use crate::call::Call;
use crate::printable::printable;
use crate::{State, show};

/// One statement of a script, and what came of it. It prints as an ML prompt would show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) line: usize,
    pub(super) source: String,
    /// Whether it is an expression alone, with no `val`.
    pub(super) is_bare: bool,
    pub(super) calls: Vec<Call>,
    /// The states among the values that it bound.
    pub(crate) states: Vec<State>,
    /// Each name that it bound, with the value in ML notation.
    pub(super) bindings: Result<Vec<(String, String)>, ScriptError>,
}

impl Step {
    /// The line that the statement starts on, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The statement as it was written.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The calls that it made, innermost first.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// Why it failed, if it did.
    pub fn error(&self) -> Option<&ScriptError> {
        self.bindings.as_ref().err()
    }

    /// The boards that it showed, then the values that it bound.
    pub fn output(&self) -> String {
        self.output_with(show)
    }

    /// The same, with each board drawn by `draw`.
    pub(crate) fn output_with(&self, draw: impl Fn(&State) -> String) -> String {
        let boards = self.calls.iter().filter_map(|call| match call {
            Call::Show(state) => Some(draw(state)),
            _ => None,
        });
        let bindings = (self.bindings.iter().flatten())
            .filter(|(name, value)| name != "it" || value != "()")
            .map(|(name, value)| format!("val {name} = {value}\n"));
        boards.chain(bindings).collect()
    }

    /// The statement, as it would stand after an ML prompt.
    pub(crate) fn prompted(&self) -> String {
        format!("- {};\n", printable(&Vec::from_iter(self.source.lines()).join("\n  ")))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.prompted(), self.output())
    }
}

/// What is wrong with a script, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptError {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is wrong, as a sentence.
    pub cause: String,
}

impl ScriptError {
    pub(super) fn at(token: token::Token, cause: String) -> ScriptError {
        ScriptError { line: token.line, column: token.column, cause }
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl Error for ScriptError {}
