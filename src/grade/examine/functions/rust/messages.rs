//! What `rustc` says, as it gives it in JSON.

use serde::{Deserialize, Serialize};

use crate::grade::examine::mend::compiling::{Advice, Replacement};

/// Why a text does not compile.
#[derive(Serialize, Deserialize)]
pub struct Refusal {
    /// A line of the joined text.
    pub line: usize,
    pub message: String,
    pub advice: Vec<Advice>,
}

#[derive(Deserialize)]
pub struct Message {
    message: String,
    level: String,
    code: Option<Code>,
    spans: Vec<Span>,
    /// Its notes and its suggestions.
    children: Vec<Message>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    column_start: usize,
    column_end: usize,
    is_primary: bool,
    /// Each line that it lies on.
    text: Vec<Line>,
    suggested_replacement: Option<String>,
    suggestion_applicability: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Line {
    text: String,
}

/// Where the macro was called that a span lies in.
#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Span {
    /// The span, and then each call of a macro that leads to it.
    fn and_callers(&self) -> impl Iterator<Item = &Span> {
        std::iter::successors(Some(self), |span| Some(&span.expansion.as_ref()?.span))
    }
}

impl Message {
    /// The error that one line of output holds, if it holds one.
    pub fn read(line: &str) -> Option<Message> {
        serde_json::from_str(line).ok().filter(|message: &Message| message.level == "error")
    }

    /// Every file that it points into, those that it is chiefly about first.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let mut spans = Vec::from_iter(&self.spans);
        spans.sort_by_key(|span| !span.is_primary);
        spans.into_iter().flat_map(Span::and_callers).map(|span| span.file_name.as_str())
    }

    /// The file and the line that it is about. In a macro, that is where the macro is called.
    pub fn place(&self) -> Option<(&str, usize)> {
        let span = self.spans.iter().find(|span| span.is_primary)?.and_callers().last()?;
        Some((&span.file_name, span.line_start))
    }

    /// Its one line, without the place.
    pub fn headline(&self) -> String {
        let line = self.rendered.as_deref().unwrap_or_default().trim();
        line.find(": error").map_or(line, |place| &line[place + 2..]).to_owned()
    }

    /// Its line with its notes, which is where a linker's own words are.
    pub fn in_full(&self) -> String {
        let notes = self.children.iter().rev().map(|note| format!(" {}", note.message));
        self.headline() + &String::from_iter(notes)
    }

    pub fn is_of_unstable_feature(&self) -> bool {
        self.code.as_ref().is_some_and(|code| code.code == "E0658")
    }

    /// The edits that it suggests. `locate` gives the line of the joined text for a file's line.
    pub fn advice(&self, locate: impl Fn(&str, usize) -> Option<usize>) -> Vec<Advice> {
        let replacement = |span: &Span| {
            let [line] = &span.text[..] else { return None };
            Some(Replacement {
                line: (locate(&span.file_name, span.line_start)?, line.text.clone()),
                columns: span.column_start.checked_sub(1)?..span.column_end.checked_sub(1)?,
                new: span.suggested_replacement.clone()?,
            })
        };
        let advice = |help: &Message| {
            let sureness = help.spans.first()?.suggestion_applicability.as_deref()?;
            let changes = help.spans.iter().map(replacement).collect::<Option<_>>()?;
            Some(Advice { changes, is_certain: sureness == "MachineApplicable" })
        };
        self.children.iter().filter_map(advice).collect()
    }
}
