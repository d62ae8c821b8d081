//! What kit a teacher asks for.

use crate::call::Call;
use crate::grade::rubric::Rubric;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Language {
    #[value(alias = "ml")]
    Sml,
    Perl,
    Python,
    Rust,
    Ocaml,
}

pub struct Order<'a> {
    pub language: Language,
    /// Gives the title, and the checks to leave out.
    pub rubric: &'a Rubric,
    pub only_required: bool,
    /// Cases of the teacher's own.
    pub added: Vec<Call>,
}
