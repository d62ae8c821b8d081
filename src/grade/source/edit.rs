//! A change to a text that keeps every line's number.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Language;

/// Stands for a line break that an edit adds. Compilers read it as a space, so the lines below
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
    /// It takes out a statement, or has a branch give nothing.
    Plain,
    /// It changes the value of a variable in one place.
    Value,
    Logic,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// Ranges of bytes, each with what replaces it. The first is pointed at. Of two that overlap, the
    /// one that starts later is not made.
    pub changes: Vec<(Range<usize>, String)>,
    /// How unlikely the slip is. The search tries low costs first.
    pub cost: u32,
    pub kind: EditKind,
    /// What it does, if that is not plain from its first change.
    pub what: Option<Change>,
}

/// What an edit does, as a student is told of it. Each piece of code is cut short.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// Either text may be empty. The same is done in `more` other places.
    Replace {
        old: String,
        new: String,
        more: usize,
    },
    /// That change, and one more replacement.
    Both {
        first: Box<Change>,
        old: String,
        new: String,
    },
    Swap(String, String),
    /// This character and its like become plain ones.
    PlainCharacters(char),
    /// ML's `~` takes the place of each `-` that cannot subtract.
    Tilde,
    Negate,
    Indent(usize),
    Rename {
        old: String,
        new: String,
    },
    /// The definition of this name goes above its first use.
    MoveUp(String),
    /// One of two definitions of this name goes.
    DropCopy(String),
    /// The lines that were pasted from the prompt go.
    DropSession,
    /// Perl's statements get the braces that they lack.
    Braces,
    /// A function's parameters take the handout's order.
    Reorder,
    /// A function prints what it returned.
    Print,
    /// Perl's main program goes to the end of the file.
    MainLast,
    /// This statement goes to another place.
    Move(String),
    /// The constants that are named after the colours get the handout's numbers.
    Colors,
    /// A board is drawn with the handout's symbols.
    Symbols,
    /// Some code gets brackets round it.
    Brackets(String),
}

impl Edit {
    pub fn new(range: Range<usize>, text: impl Into<String>, cost: u32) -> Edit {
        Edit::many(vec![(range, text.into())], cost)
    }

    pub fn many(changes: Vec<(Range<usize>, String)>, cost: u32) -> Edit {
        Edit { changes, cost, kind: EditKind::Logic, what: None }
    }

    pub fn insert(at: usize, text: impl Into<String>, cost: u32) -> Edit {
        Edit::new(at..at, text, cost)
    }

    /// Exchanges two parts of the text.
    pub fn swap(text: &str, one: Range<usize>, two: Range<usize>, cost: u32) -> Edit {
        let (first, second) = (&text[one.clone()], &text[two.clone()]);
        let changes = vec![(one, on_one_line(second)), (two, on_one_line(first))];
        Edit::many(changes, cost).doing(Change::Swap(short(first), short(second)))
    }

    pub fn typo(self) -> Edit {
        Edit { kind: EditKind::Typo, ..self }
    }

    pub fn plain(self) -> Edit {
        Edit { kind: EditKind::Plain, ..self }
    }

    pub fn doing(self, what: Change) -> Edit {
        Edit { what: Some(what), ..self }
    }

    /// The same edit, as less likely by `more`.
    pub fn dearer(self, more: u32) -> Edit {
        Edit { cost: self.cost + more, ..self }
    }

    /// Where the first change starts.
    pub fn start(&self) -> usize {
        self.changes.first().map_or(0, |(range, _)| range.start)
    }

    pub fn changes_something(&self, text: &str) -> bool {
        self.changes.iter().any(|(old, new)| text[old.clone()] != *new)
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

    /// Does it change one token of this text, or one item of a list? To exchange two, or to add or
    /// drop an operator with its operand, counts as that too.
    pub fn is_one_token(&self, text: &str, language: Language) -> bool {
        let edited = self.apply(text);
        let words = |text| {
            let tokens = language.tokens(text).into_iter().map(|token| token.text);
            Vec::from_iter(tokens.filter(|word| !"()[]{},;-~".contains(word)))
        };
        let (mut old, mut new) = (&words(text)[..], &words(&edited)[..]);
        while let ([a, old_rest @ ..], [b, new_rest @ ..]) = (old, new)
            && a == b
        {
            (old, new) = (old_rest, new_rest);
        }
        while let ([old_rest @ .., a], [new_rest @ .., b]) = (old, new)
            && a == b
        {
            (old, new) = (old_rest, new_rest);
        }
        let is_number = |word: &&str| word.trim_start_matches(['-', '~']).parse::<u32>().is_ok();
        let is_direction = |words: &[&str]| words.len() <= 2 && words.iter().all(is_number);
        old.len() + new.len() <= 2
            || (is_direction(old) && is_direction(new))
            || matches!(self.what, Some(Change::Swap(..)))
            || (self.what == Some(Change::Colors) && self.changes.len() == 2)
    }

    /// What it does to this text.
    pub fn describe(&self, text: &str) -> Change {
        let (old, new) =
            self.changes.first().map_or(("", ""), |(at, new)| (&text[at.clone()], new));
        let more = self.changes.len().saturating_sub(1);
        self.what.clone().unwrap_or(Change::Replace { old: short(old), new: short(new), more })
    }
}

fn short(code: &str) -> String {
    crate::printable::excerpt(&Vec::from_iter(code.split_whitespace()).join(" "), 100)
}

/// `text`, with each line that differs between `before` and `after` taken from `after`.
pub fn with_lines_of(text: &str, before: &str, after: &str) -> String {
    let changes = before.split('\n').zip(after.split('\n'));
    let lines =
        text.split('\n').zip(changes).map(|(line, (old, new))| if old == new { line } else { new });
    Vec::from_iter(lines).join("\n")
}
