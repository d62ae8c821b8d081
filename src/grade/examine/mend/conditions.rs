//! Edits of a condition: one that is the wrong way round, or that has a part too many.

use super::tokens::{Tokens, Vocabulary};
use crate::grade::source::{Change, Edit, Language};

/// What ends a part of a condition, in one language or another.
const ENDS: [&str; 16] = [
    "then", "else", "do", "in", "of", "if", "for", "val", "fun", ":", "{", ",", ";", "|", "->",
    "=>",
];

/// The edits of the part of a condition that follows this token, if one does.
pub fn edits(code: Tokens, at: usize) -> Vec<Edit> {
    let Vocabulary { not, connectives, .. } = code.vocabulary;
    let is_first = matches!(code.at(at), "if" | "elif" | "while" | "when");
    if !is_first && !connectives.contains(&code.at(at)) {
        return Vec::new();
    }
    let (syntax, rest) = (code.syntax(), &code.list[at + 1..]);
    let is_python = code.vocabulary.language == Language::Python;
    let ends = |&n: &usize| match code.at(n) {
        _ if is_python && code.list[n].line > code.list[n - 1].line => true,
        "in" if is_python => false,
        text => ENDS.contains(&text) || connectives.contains(&text) || syntax.closes(text),
    };
    let end = syntax
        .outermost(rest)
        .into_iter()
        .map(|n| at + 1 + n)
        .find(ends)
        .unwrap_or(code.list.len());
    if end == at + 1 {
        return Vec::new();
    }
    let part = code.span(at + 1..end);
    let negated =
        vec![(part.start..part.start, format!("{not}(")), (part.end..part.end, ")".to_owned())];
    let mut edits = vec![Edit::many(negated, 3).doing(Change::Negate)];
    if !is_first {
        edits.push(Edit::new(code.span(at..end), "", 4));
    } else if connectives.contains(&code.at(end)) {
        edits.push(Edit::new(code.span(at + 1..end + 1), "", 4));
    }
    edits
}
