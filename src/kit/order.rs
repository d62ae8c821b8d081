//! What kit a teacher asks for.

use crate::call::Call;
use crate::grade::assignment::Check;
use crate::grade::rubric::Rubric;
pub use crate::playground::language::Language;

pub struct Order<'a> {
    pub language: Language,
    /// Gives the instructions their marks and deadline, and the self-check its limit and hidden checks.
    pub rubric: &'a Rubric,
    pub only_required: bool,
    pub has_playground: bool,
    /// Cases of the teacher's own.
    pub added: Vec<Call>,
}

/// What goes into a self-check, and the checks that it then covers.
pub struct Cases {
    pub lines: String,
    pub checks: Vec<Check>,
}
