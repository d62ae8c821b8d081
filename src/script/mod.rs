//! Test cases in the handout's ML notation, pasted as they stand.
//!
//! This reads `val` bindings, tuples, lists and calls of the six functions. It is not an ML
//! interpreter. `init` is bound from the start.
//!
//! ```
//! use outflank::script::replay;
//!
//! let step = replay("val n = flanks((3,5), init, (1,0)) (* to the right *)").next().unwrap()?;
//! assert_eq!(step.to_string(), "- val n = flanks((3,5), init, (1,0));\nval n = 1\n");
//!
//! let error = replay("show(init").next().unwrap().unwrap_err();
//! assert_eq!(error.to_string(), "line 1, column 10: expected `,` or `)`, but the text ends");
//! # Ok::<(), outflank::script::ScriptError>(())
//! ```

mod eval;
mod syntax;
pub(crate) mod token;
mod value;

use std::error::Error;
use std::fmt;

use crate::call::Call;
use crate::plain::printable;
use crate::show;

/// The test cases that the handout requires at the end of every submission.
pub const REQUIRED: &str = include_str!("required.sml");

/// Runs a script, a statement at a time.
///
/// A statement that fails is a [`Step`] with an [`error`](Step::error), and the next one still
/// runs, as at an ML prompt. Text that cannot be read is an `Err`, and ends the script.
pub fn replay(script: &str) -> impl Iterator<Item = Result<Step, ScriptError>> {
    let mut parser = Some(syntax::Parser::new(script));
    let mut scope = eval::Scope::new();
    std::iter::from_fn(move || {
        let statement = parser.as_mut()?.statement().transpose()?;
        Some(statement.map(|statement| scope.run(&statement)).inspect_err(|_| parser = None))
    })
}

/// The last state that a script binds or passes to a function, and the last call if it stands bare.
#[cfg(feature = "cli")]
pub(crate) fn last_state(
    script: &str,
) -> Result<Option<(crate::State, Option<Call>)>, ScriptError> {
    let mut last = None;
    for step in replay(script) {
        let step = step?;
        let bare = step.calls.last().filter(|_| !step.source.starts_with("val")).cloned();
        let refused = bare.as_ref().is_some_and(|call| call.answer().is_err());
        let bindings =
            step.bindings.or_else(|error| if refused { Ok(Vec::new()) } else { Err(error) })?;
        let shown = |(_, value): &(String, String)| {
            replay(&format!("show {value}")).next()?.ok()?.calls.pop()
        };
        let call = bindings.iter().rev().find_map(shown).or(step.calls.last().cloned());
        last = call.and_then(|call| Some((call.state()?.clone(), bare))).or(last);
    }
    Ok(last)
}

/// One statement of a script, and what came of it. It prints as an ML prompt would show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    line: usize,
    source: String,
    calls: Vec<Call>,
    /// Each name that it bound, with the value in ML notation.
    bindings: Result<Vec<(String, String)>, ScriptError>,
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
        let boards = self.calls.iter().filter_map(|call| match call {
            Call::Show(state) => Some(show(state)),
            _ => None,
        });
        let bindings = (self.bindings.iter().flatten())
            .filter(|(name, value)| name != "it" || value != "()")
            .map(|(name, value)| format!("val {name} = {value}\n"));
        boards.chain(bindings).collect()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = printable(&Vec::from_iter(self.source.lines()).join("\n  "));
        write!(f, "- {source};\n{}", self.output())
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
    fn at(token: token::Token, cause: String) -> ScriptError {
        ScriptError { line: token.line, column: token.column, cause }
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl Error for ScriptError {}
