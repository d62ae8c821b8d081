//! What a student is shown in support of a verdict.

use serde::{Deserialize, Serialize};

use crate::picture::{Axes, Diagram};
use crate::state::squares;
use crate::{Position, State, color};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Evidence {
    Note {
        text: String,
    },
    /// Text whose spacing matters: something to paste, or something that was printed.
    Code {
        label: String,
        text: String,
    },
    Boards {
        panels: Vec<Panel>,
    },
    /// A line of the student's source to look at.
    Line {
        #[serde(flatten)]
        place: Place,
        text: String,
    },
    /// An edit that was tried, and put the fault right.
    Mend {
        #[serde(flatten)]
        place: Place,
        /// The characters of the line that the edit starts with, counted from 0.
        columns: (usize, usize),
        text: String,
        changes: Vec<Mend>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    /// What is written on that line.
    pub source: String,
}

impl Place {
    /// The most characters of a line that are kept.
    pub const LONGEST_SOURCE: usize = 2000;
}

/// Whole lines of a file from `line` on, and what replaces them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mend {
    pub file: String,
    pub line: usize,
    pub before: String,
    pub after: String,
}

impl Evidence {
    pub fn note(text: impl Into<String>) -> Evidence {
        Evidence::Note { text: text.into() }
    }

    pub fn place(&self) -> Option<&Place> {
        match self {
            Evidence::Line { place, .. } | Evidence::Mend { place, .. } => Some(place),
            _ => None,
        }
    }

    /// At most 40 lines of it are kept.
    pub fn code(label: &str, text: &str) -> Evidence {
        let mut lines = text
            .trim_end()
            .lines()
            .map(|line| visible(&String::from_iter(line.chars().take(2000))));
        let mut kept = Vec::from_iter(lines.by_ref().take(40));
        kept.extend(lines.next().map(|_| "...".to_owned()));
        Evidence::Code { label: label.to_owned(), text: kept.join("\n") }
    }
}

/// One board among those shown side by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    pub title: String,
    /// As `show` writes it.
    pub board: String,
    /// Whether it is labelled 0 to 7, as in the Perl handout.
    pub console: bool,
    pub marked: Vec<Position>,
}

impl Panel {
    pub fn new(title: &str, state: &State, axes: Axes, marked: Vec<Position>) -> Panel {
        Panel {
            title: title.to_owned(),
            board: state.to_string(),
            console: axes == Axes::Console,
            marked,
        }
    }

    /// The board that a call is about, under the name of the player to move.
    pub fn asked_about(state: &State, marked: Vec<Position>) -> Panel {
        Panel::new(&format!("{} to move", state.player()), state, Axes::Handout, marked)
    }

    /// The two boards, with the squares where they differ marked on both.
    pub fn contrast(expected: &State, actual: &State, axes: Axes) -> [Panel; 2] {
        let differing =
            Vec::from_iter(squares().filter(|&at| color(at, expected) != color(at, actual)));
        [
            Panel::new("expected", expected, axes, differing.clone()),
            Panel::new("yours", actual, axes, differing),
        ]
    }

    pub fn diagram(&self) -> Option<Diagram> {
        let axes = if self.console { Axes::Console } else { Axes::Handout };
        Some(Diagram::new(&self.board.parse().ok()?).axes(axes).mark(self.marked.clone()))
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A long command cut into lines that fit a terminal. It is cut only after `at`, and `joint` is what
/// carries it on to the next line.
pub fn pasteable(command: &str, at: &str, joint: &str) -> String {
    const WIDTH: usize = 66;
    let mut lines = vec![String::new()];
    for part in command.split_inclusive(at) {
        match lines.last_mut() {
            Some(line) if line.is_empty() || line.len() + part.len() <= WIDTH => *line += part,
            _ => lines.push(part.to_owned()),
        }
    }
    lines.join(joint)
}

/// Is it a character that takes up no room on the screen?
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The text with the characters that cannot be seen, or told from a space, spelt as `<U+200B>`.
pub fn visible(text: &str) -> String {
    let hides = |c: char| is_invisible(c) || (c.is_whitespace() && !c.is_ascii());
    text.chars()
        .map(|c| if hides(c) { format!("<U+{:04X}>", u32::from(c)) } else { c.to_string() })
        .collect()
}
