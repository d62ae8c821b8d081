//! Edits that undo typing slips, in any language.

use std::collections::BTreeSet;

use super::tokens::Tokens;
use crate::grade::source::{Change, Edit};
use crate::grade::source::{Kind, Language, Outline, Token};
use crate::testing::evidence::is_invisible;

/// Replaces, all through the code, the characters that a word processor or a web page puts in.
pub fn plain_characters(outline: &Outline) -> Option<Edit> {
    let is_within = |tokens: &[Token], at: usize| {
        let token = tokens.get(tokens.partition_point(|token| token.end() <= at));
        token.filter(|token| token.start <= at).map(|token| token.kind)
    };
    // Standard ML refuses them even in a string.
    let matters = |at: usize| {
        is_within(&outline.comments, at).is_none()
            && (is_within(&outline.tokens, at) != Some(Kind::Quoted)
                || outline.language == Language::Sml)
    };
    let text = outline.text;
    let plain = |c: char| match c {
        '\u{201c}' | '\u{201d}' | '\u{201e}' => Some("\""),
        '\u{2018}' | '\u{2019}' => Some("'"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some("-"),
        '\u{2dc}' | '\u{223c}' => Some("~"),
        '\u{2217}' => Some("*"),
        _ if is_invisible(c) || c == '\u{1a}' => Some(""),
        _ if c.is_whitespace() && !c.is_ascii() => Some(" "),
        _ => None,
    };
    let change = |(at, c): (usize, char)| Some((at..at + c.len_utf8(), plain(c)?.to_owned()));
    let changes = Vec::from_iter(
        text.char_indices().filter_map(change).filter(|(range, _)| matters(range.start)),
    );
    let first = text[changes.first()?.0.clone()].chars().next()?;
    Some(Edit::many(changes, 0).typo().doing(Change::PlainCharacters(first)))
}

/// Is one name a slip of the fingers away from the other?
pub fn is_near(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.to_lowercase().replace('_', ""));
    let most = match one.len().min(other.len()) {
        0..=1 => 0,
        2..=5 => 1,
        _ => 2,
    };
    one.len().abs_diff(other.len()) <= most && strsim::osa_distance(&one, &other) <= most
}

/// Each name in `tokens` spelt as a near one from the whole file or from the language.
pub fn spellings(tokens: Tokens, file: &[Token]) -> Vec<Edit> {
    let words = file.iter().filter(|token| token.kind == Kind::Word && token.text.len() <= 60);
    let mut known = BTreeSet::from_iter(words.map(|token| token.text).take(5000));
    known.extend(tokens.syntax().keywords.iter().chain(tokens.vocabulary.library));
    let mut edits = Vec::new();
    for token in tokens.list.iter().filter(|token| token.kind == Kind::Word) {
        let uses = Vec::from_iter(file.iter().filter(|other| other.text == token.text));
        // A name that stands only once or twice is the likelier one to be misspelt.
        let cost = if uses.len() <= 2 { 1 } else { 3 };
        for &name in known.iter().filter(|&&name| name != token.text && is_near(name, token.text)) {
            edits.push(Edit::new(token.start..token.end(), name, cost).typo());
            if uses.len() > 50 {
                continue;
            }
            let later = uses.iter().filter(|other| other.start >= token.start);
            edits.push(
                Edit::many(
                    later.map(|other| (other.start..other.end(), name.to_owned())).collect(),
                    cost + 1,
                )
                .typo(),
            );
        }
    }
    edits
}

/// Punctuation that is missing or doubled, and operators from another language.
pub fn punctuation(tokens: Tokens) -> Vec<Edit> {
    let marks = tokens.vocabulary.punctuation;
    let mut edits = Vec::new();
    for (at, token) in tokens.list.iter().enumerate() {
        let ends_line = tokens.list.get(at + 1).is_none_or(|next| next.line > token.line);
        for mark in marks {
            // Two symbols side by side can make a new name in ML.
            let gap = if mark.len() > 1 || ["=", "|", "^"].contains(mark) { " " } else { "" };
            let after =
                if !gap.is_empty() && !ends_line && !tokens.text[token.end()..].starts_with(' ') {
                    " "
                } else {
                    ""
                };
            edits.push(Edit::insert(
                token.end(),
                format!("{gap}{mark}{after}"),
                if ends_line { 2 } else { 3 },
            ));
            if marks.contains(&token.text) && *mark != token.text {
                edits.push(Edit::new(tokens.bytes(at), *mark, 4));
            }
        }
        if marks.contains(&token.text) || tokens.before(at) == token.text {
            edits.push(Edit::new(tokens.bytes(at), "", 2));
        }
        // Outside a condition, `=` is meant to assign, and `==` would only do nothing.
        let habits = tokens.vocabulary.foreign.iter();
        for (foreign, native) in habits.filter(|_| token.text != "=" || may_compare(tokens, at)) {
            edits.extend(translations(tokens, at, foreign, native));
        }
    }
    edits.into_iter().map(Edit::typo).collect()
}

/// If the `foreign` words start at this token, the `native` ones in their place: there, and all through.
fn translations(tokens: Tokens, at: usize, foreign: &str, native: &str) -> Vec<Edit> {
    let stands_at = |n: &usize| foreign.split(' ').zip(*n..).all(|(word, n)| tokens.at(n) == word);
    if !stands_at(&at) {
        return Vec::new();
    }
    let change = |n: usize| {
        let bytes = tokens.span(n..n + foreign.split(' ').count());
        let has_room = tokens.text[bytes.end..].starts_with(' ');
        (bytes, if has_room { native.to_owned() } else { format!(" {native} ") })
    };
    let everywhere = (at..tokens.list.len()).filter(stands_at).map(change).collect();
    vec![Edit::many(vec![change(at)], 1), Edit::many(everywhere, 2)]
}

/// May this `=` be meant to compare? In a plain statement such as `a[i] = b;` it is not.
fn may_compare(tokens: Tokens, at: usize) -> bool {
    let on_its_line = |n: &usize| tokens.list[*n].line == tokens.list[at].line;
    let before = Vec::from_iter((0..at).rev().take_while(on_its_line).map(|n| tokens.at(n)));
    let ends_as_statement =
        (at..tokens.list.len()).take_while(on_its_line).last().is_some_and(|n| tokens.at(n) == ";");
    !ends_as_statement
        || before.iter().any(|word| ["if", "while", "return", "=", "|", "&&", "||"].contains(word))
}
