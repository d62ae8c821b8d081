//! What examining one file found, before any weight is put on it.

use serde::{Deserialize, Serialize};

use crate::picture::{Axes, Diagram};
use crate::state::squares;
use crate::{Position, State, color};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub checks: Vec<Check>,
    /// The check that holds the root fault.
    pub cause: Option<String>,
    pub remarks: Vec<Remark>,
    /// The program that ran the student's code, with its version.
    pub interpreter: Option<String>,
    /// Which of the Perl handout's two computer players it is.
    pub computer_version: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    Failed,
    /// It goes wrong only through another check's fault, and keeps its marks.
    Excused,
    /// Another fault left nothing to test.
    Untested,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub name: String,
    pub status: Status,
    /// The part of the check's marks that it earned, from 0 to 1.
    pub share: f64,
    pub summary: String,
    /// The classic mistake that explains every answer, if one does.
    pub mistake: Option<String>,
    pub evidence: Vec<Evidence>,
}

impl Check {
    pub fn new(name: &str, status: Status, summary: impl Into<String>) -> Check {
        let share = if matches!(status, Status::Passed | Status::Excused) { 1.0 } else { 0.0 };
        let (name, summary) = (name.to_owned(), summary.into());
        Check { name, status, share, summary, mistake: None, evidence: Vec::new() }
    }

    pub fn showing(self, evidence: Vec<Evidence>) -> Check {
        Check { evidence, ..self }
    }
}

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

/// Something for a person to weigh. It costs nothing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Remark {
    pub line: Option<usize>,
    pub text: String,
}

impl Remark {
    pub fn new(line: impl Into<Option<usize>>, text: impl Into<String>) -> Remark {
        Remark { line: line.into(), text: text.into() }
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
