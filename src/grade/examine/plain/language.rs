//! What a language must provide for its plain functions to be marked.

use anyhow::Result;

use super::outline::{Definition, Syntax};
use crate::call::Function;
use crate::grade::examine::mend::Edit;
use crate::grade::sandbox::{Program, Sandbox};
use crate::grade::source::Work;

/// Why a text cannot be run.
pub enum BuildError {
    /// On this line of the student's main file.
    At { line: usize, message: String },
    /// The driver cannot call this function: it is missing, or has another type.
    Uncallable { function: Function, message: String },
    /// Somewhere that the grader cannot mend, such as a library that is not installed, or a
    /// feature that the tool is too old for.
    Elsewhere(String),
}

/// The driver reads one call a line, as integers: the function's number in the handout's order, the
/// position, the direction, the player, and `x y colour` for each piece. For each it prints a line
/// that `program::read_reply` can read.
pub trait Language: Sync {
    /// The program that must be installed.
    fn tool(&self) -> &'static str;

    fn version_flag(&self) -> &'static str {
        "--version"
    }

    fn syntax(&self) -> &'static Syntax;

    /// What its code calls one of the six functions.
    fn name(&self, function: Function) -> &'static str {
        function.name()
    }

    /// Writes a text of the work's main file with a driver, and gives the program that answers calls.
    fn build(
        &self,
        tool: &Program,
        work: &Work,
        text: &str,
        sandbox: &Sandbox,
    ) -> Result<Result<Program, BuildError>>;

    /// A definition on one line, to be called as the student's `own` is. Its body may use the
    /// position `p`, the state `s` and the direction `d`.
    fn definition(&self, function: Function, own: Option<&Definition>, body: &str) -> String;

    /// A body that compiles, and holds nothing of the answer.
    fn empty_body(&self, function: Function) -> &'static str;

    /// A right body. `move` and `show` have none, since nothing that is marked depends on them.
    fn right_body(&self, function: Function, outside_is_empty: bool) -> Option<String>;

    /// The text with a definition that it lacks. Every line keeps its number.
    fn with_added(&self, text: &str, definition: &str) -> String;

    /// A state as the student would pass it, from each piece as a tuple.
    fn state(&self, player: i32, pieces: &[String]) -> String;

    /// A call as the student would write it, from its arguments in the handout's order.
    fn call(&self, function: Function, arguments: &[String]) -> String {
        format!("{}({})", self.name(function), arguments.join(", "))
    }

    /// Edits of the layout that might cure an error on this line, where layout has a meaning.
    fn indentations(&self, _text: &str, _line: usize) -> Vec<Edit> {
        Vec::new()
    }

    /// How many edits are built, one at a time, in search of a typo.
    fn typo_budget(&self) -> usize;

    /// Whether the driver can try many texts in one run, which a search for slips of logic needs.
    /// It then takes a line `source` and a text in hexadecimal as an order to load that text.
    fn has_lab(&self) -> bool {
        false
    }
}

/// Sorts a compiler's message, when a line for each function follows the student's `text`.
pub fn located(line: Option<usize>, message: String, text: &str) -> BuildError {
    let own_lines = text.split('\n').count();
    match line {
        Some(line) if line <= own_lines => BuildError::At { line, message },
        Some(line) => match Function::ALL.get(line - own_lines - 1) {
            Some(&function) => BuildError::Uncallable { function, message },
            None => BuildError::At { line: own_lines, message },
        },
        None => BuildError::Elsewhere(message),
    }
}
