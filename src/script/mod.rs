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
mod step;
mod syntax;
pub(crate) mod token;
mod value;

#[cfg(feature = "cli")]
use crate::call::Call;
pub use step::{ScriptError, Step};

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
