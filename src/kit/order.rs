//! What kit a teacher asks for.

use crate::call::Call;
use crate::grade::rubric::Rubric;
use crate::picture::Axes;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Language {
    #[value(alias = "ml")]
    Sml,
    Perl,
    Python,
    Rust,
    Ocaml,
}

impl Language {
    /// As `--language` spells it.
    pub fn word(self) -> &'static str {
        match self {
            Language::Sml => "sml",
            Language::Perl => "perl",
            Language::Python => "python",
            Language::Rust => "rust",
            Language::Ocaml => "ocaml",
        }
    }

    /// The coordinates of its handout.
    pub fn axes(self) -> Axes {
        if self == Language::Perl { Axes::Console } else { Axes::Handout }
    }
}

pub struct Order<'a> {
    pub language: Language,
    /// Gives the title, and the checks to leave out.
    pub rubric: &'a Rubric,
    pub only_required: bool,
    pub has_playground: bool,
    /// Cases of the teacher's own.
    pub added: Vec<Call>,
}
