//! The languages that have a kit, and that the playground writes test cases in.

use crate::picture::Axes;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "playground", derive(serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Language {
    #[default]
    #[cfg_attr(feature = "cli", value(alias = "ml"))]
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

    /// What its playground opens with: its handout's required cases, or a new game.
    pub fn opening_text(self) -> &'static str {
        if self == Language::Perl { "" } else { crate::script::REQUIRED }
    }

    /// The language of the handout that counts squares in this way.
    pub fn of_axes(axes: Axes) -> Language {
        if axes == Axes::Console { Language::Perl } else { Language::Sml }
    }

    /// A text of ours that has ML's numbers and truths, with them as this language writes them.
    pub fn respelt(self, text: &str) -> String {
        match self {
            Language::Sml => text.to_owned(),
            Language::Python => {
                text.replace('~', "-").replace("true", "True").replace("false", "False")
            }
            _ => text.replace('~', "-"),
        }
    }
}
