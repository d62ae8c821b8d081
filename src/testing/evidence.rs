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
}

impl Evidence {
    pub fn note(text: impl Into<String>) -> Evidence {
        Evidence::Note { text: text.into() }
    }

    /// At most 40 lines of it are kept.
    pub fn code(label: &str, text: &str) -> Evidence {
        let mut lines =
            text.trim_end().lines().map(|line| line.chars().take(2000).collect::<String>());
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
