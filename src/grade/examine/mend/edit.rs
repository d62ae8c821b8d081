//! A change to a text that keeps every line's number.

use std::ops::Range;

/// Stands for a line break that an edit adds. ML and Perl read it as a space, so the lines below
/// keep their numbers. It becomes a real line break in the mend that is shown.
pub const NEW_LINE: &str = "\x0c";

pub fn on_one_line(text: &str) -> String {
    text.replace('\n', NEW_LINE)
}

/// What an edit undoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    /// The student's meaning is plain: a bracket, a spelling, a character.
    Typo,
    Logic,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// Ranges of bytes that do not overlap, each with what replaces it. The first is pointed at.
    pub changes: Vec<(Range<usize>, String)>,
    /// How unlikely the slip is, from 1 up. The search tries low costs first.
    pub cost: u32,
    pub kind: EditKind,
    /// Words for an edit that is not plain from its first change, such as "With `f` moved up".
    pub says: Option<String>,
}

impl Edit {
    pub fn new(range: Range<usize>, text: impl Into<String>, cost: u32) -> Edit {
        Edit::many(vec![(range, text.into())], cost)
    }

    pub fn many(changes: Vec<(Range<usize>, String)>, cost: u32) -> Edit {
        Edit { changes, cost, kind: EditKind::Logic, says: None }
    }

    pub fn insert(at: usize, text: impl Into<String>, cost: u32) -> Edit {
        Edit::new(at..at, text, cost)
    }

    /// Exchanges two parts of the text.
    pub fn swap(text: &str, one: Range<usize>, two: Range<usize>, cost: u32) -> Edit {
        let (first, second) = (&text[one.clone()], &text[two.clone()]);
        let changes = vec![(one, on_one_line(second)), (two, on_one_line(first))];
        let [first, second] = [first, second].map(quoted);
        Edit::many(changes, cost).saying(format!("With {first} and {second} swapped"))
    }

    pub fn typo(self) -> Edit {
        Edit { kind: EditKind::Typo, ..self }
    }

    pub fn saying(self, says: impl Into<String>) -> Edit {
        Edit { says: Some(says.into()), ..self }
    }

    /// Where the first change starts.
    pub fn start(&self) -> usize {
        self.changes.first().map_or(0, |(range, _)| range.start)
    }

    pub fn apply(&self, text: &str) -> String {
        self.apply_within(text, 0..text.len())
    }

    /// One span of the text, with the changes that lie in it.
    pub fn apply_within(&self, text: &str, span: Range<usize>) -> String {
        let inside = |(range, _): &&(Range<usize>, String)| {
            span.start <= range.start && range.end <= span.end
        };
        let mut changes = Vec::from_iter(self.changes.iter().filter(inside));
        changes.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut result, mut from) = (String::new(), span.start);
        for (range, replacement) in changes {
            if range.start < from {
                continue;
            }
            result += &text[from..range.start];
            result += replacement;
            result.extend(text[range.clone()].matches('\n'));
            from = range.end;
        }
        result + &text[from..span.end]
    }

    /// The start of a sentence about the edit, such as "With `0` here".
    pub fn describe(&self, text: &str) -> String {
        let Some((range, new)) = self.changes.first() else { return String::new() };
        let words = match &self.says {
            Some(says) => return says.clone(),
            None if new.trim().is_empty() => {
                format!("Without {} here", quoted(&text[range.clone()]))
            }
            None if range.is_empty() => format!("With {} added here", quoted(new)),
            None => format!("With {} here", quoted(new)),
        };
        match self.changes.len() {
            1 => words,
            2 => words + " and in one more place",
            count => format!("{words} and in {} more places", count - 1),
        }
    }
}

fn quoted(code: &str) -> String {
    let words = Vec::from_iter(code.split_whitespace());
    format!("`{}`", crate::printable::excerpt(&words.join(" "), 60))
}

/// `text`, with each line that differs between `before` and `after` taken from `after`.
pub fn with_lines_of(text: &str, before: &str, after: &str) -> String {
    let changes = before.split('\n').zip(after.split('\n'));
    let lines =
        text.split('\n').zip(changes).map(|(line, (old, new))| if old == new { line } else { new });
    Vec::from_iter(lines).join("\n")
}
