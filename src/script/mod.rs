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

use std::borrow::BorrowMut;

pub(crate) use eval::Scope;
pub use step::{ScriptError, Step};

/// The test cases that the handout requires at the end of every submission.
pub const REQUIRED: &str = include_str!("required.sml");

/// The most bytes of a script that the command or the playground reads.
#[cfg(feature = "playground")]
pub(crate) const MAX_SCRIPT: u64 = 4 << 20;

/// Runs a script, a statement at a time.
///
/// A statement that fails is a [`Step`] with an [`error`](Step::error), and the next one still
/// runs, as at an ML prompt. Text that cannot be read is an `Err`, and ends the script.
pub fn replay(script: &str) -> impl Iterator<Item = Result<Step, ScriptError>> {
    replay_in(Scope::new(), script)
}

/// The same, in a scope that earlier text has bound names in, and that later text may go on with.
pub(crate) fn replay_in(
    mut scope: impl BorrowMut<Scope>,
    script: &str,
) -> impl Iterator<Item = Result<Step, ScriptError>> {
    let mut parser = Some(syntax::Parser::new(script));
    std::iter::from_fn(move || {
        let statement = parser.as_mut()?.statement().transpose()?;
        let step = statement.map(|statement| scope.borrow_mut().run(&statement));
        Some(step.inspect_err(|_| parser = None))
    })
}

/// Does the text stop in the middle of a statement or a comment?
#[cfg(feature = "cli")]
pub(crate) fn is_unfinished(script: &str) -> bool {
    let mut parser = syntax::Parser::new(script);
    loop {
        match parser.statement() {
            Ok(Some(_)) => {}
            Ok(None) => return false,
            Err(_) => return parser.has_run_out(),
        }
    }
}

/// How a script ends.
#[cfg(feature = "cli")]
#[derive(Default)]
pub(crate) struct Ending {
    /// The last state that it binds or passes to a function.
    pub state: Option<crate::State>,
    /// Its last call, if that stands in a last statement without `val`.
    pub bare_call: Option<crate::call::Call>,
}

#[cfg(feature = "cli")]
pub(crate) fn ending(script: &str) -> Result<Ending, ScriptError> {
    let mut ending = Ending::default();
    for step in replay(script) {
        let Step { is_bare, mut calls, mut states, bindings, .. } = step?;
        let last_call = calls.pop();
        let passed = last_call.as_ref().and_then(|call| call.state().cloned());
        ending.state = states.pop().or(passed).or(ending.state);
        ending.bare_call = last_call.filter(|_| is_bare);
        // A move that is refused can still be explained.
        if ending.bare_call.as_ref().is_none_or(|call| call.answer().is_ok()) {
            bindings?;
        }
    }
    Ok(ending)
}
