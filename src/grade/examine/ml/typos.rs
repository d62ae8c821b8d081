//! The edits that may get ML past a compile error.

use std::collections::BTreeSet;
use std::ops::Range;

use super::compile;
use super::outline::{Outline, closer, closes};
use super::plan::CompileError;
use super::slips;
use super::uses::{Uses, in_annotations, names_in};
use super::vocabulary::{ML, TYPES};
use crate::grade::examine::mend::{Change, Edit, NEW_LINE, Tokens, logic, on_one_line, typos};
use crate::script::token::{Kind, Token};

/// Tokens after which a `-` has nothing to subtract from.
const NEEDS_A_VALUE: [&str; 16] =
    ["(", ",", "[", "=", "<>", "=>", "then", "else", "of", "|", "in", "*", "<", ">", "<=", ">="];

/// An edit, all through the code, of something that ML never accepts. It needs no trial.
pub fn certain(outline: &Outline) -> Option<Edit> {
    let in_comment = |at: usize| {
        let after = outline.comments.partition_point(|comment| comment.end() <= at);
        outline.comments.get(after).is_some_and(|comment| comment.start <= at)
    };
    let characters = typos::plain_characters(outline.source, |at| !in_comment(at));
    let is_negative = |&at: &usize| {
        let text = |back: usize| at.checked_sub(back).map_or("", |n| outline.tokens[n].text);
        let (minus, next) = (outline.tokens[at], outline.tokens[at + 1]);
        // In `fun mark -1`, the name is followed by a pattern.
        let starts_value = NEEDS_A_VALUE.contains(&text(1))
            || (matches!(text(2), "fun" | "|") && next.kind == Kind::Number);
        minus.text == "-"
            && starts_value
            && (next.kind == Kind::Number || (next.kind == Kind::Word && next.start == minus.end()))
    };
    let minuses = (0..outline.tokens.len().saturating_sub(1)).filter(is_negative);
    let minuses = Vec::from_iter(
        minuses.map(|at| (outline.tokens[at].start..outline.tokens[at + 1].start, "~".to_owned())),
    );
    characters.or((!minuses.is_empty()).then(|| Edit::many(minuses, 0).typo().doing(Change::Tilde)))
}

pub fn edits(outline: &Outline, error: &CompileError, culprit: usize) -> Vec<Edit> {
    let declaration = &outline.declarations[culprit];
    // A bracket or an `end` may be missing anywhere up to where the compiler noticed.
    let mut window = declaration.tokens.clone();
    let top = &outline.top_level[declaration.top];
    if !declaration.is_balanced
        || !(outline.tokens[window.start].line..=outline.tokens[window.end - 1].line)
            .contains(&error.line)
    {
        let noticed = outline.tokens.partition_point(|token| token.line <= error.line);
        window.end = window.end.max(noticed);
        window.start =
            if outline.tokens[window.start].line > error.line { top.start } else { window.start };
    }
    window.end = window.end.min(window.start + logic::MOST_TOKENS);
    let code =
        Tokens { text: outline.source, list: &outline.tokens[window.clone()], language: &ML };

    let mut edits = typos::spellings(code, &outline.tokens);
    edits.extend(other_names(outline, window.clone(), culprit));
    // The compiler names what it does not know.
    let named =
        Vec::from_iter(error.message.split(|c: char| !c.is_alphanumeric() && !"_'.".contains(c)));
    for edit in &mut edits {
        let is_named = named.contains(&&outline.source[edit.changes[0].0.clone()])
            || named.contains(&edit.changes[0].1.as_str());
        edit.cost += if is_named { 0 } else { 2 };
    }
    // One bracket more or less cannot help where all are matched, and nothing else can where they are not.
    let tilt =
        |text: &str| i32::from(closer(text.trim()).is_some()) - i32::from(closes(text.trim()));
    let mut punctuation = typos::punctuation(code);
    punctuation.retain(|edit| {
        let (old, new) = (&outline.source[edit.changes[0].0.clone()], &edit.changes[0].1);
        !declaration.is_balanced || tilt(old) == tilt(new)
    });
    if !declaration.is_balanced {
        edits.retain(|edit| closer(&edit.changes[0].1).is_some() || closes(&edit.changes[0].1));
    }
    edits.extend(punctuation);
    // An `if` that only prints still needs its `else`.
    for at in (0..code.list.len()).filter(|&at| code.at(at) == "then") {
        let end = slips::expression_end(code, at + 1, &[]);
        edits.extend(
            (code.at(end) != "else")
                .then(|| Edit::insert(code.bytes(end - 1).end, " else ()", 1).typo()),
        );
    }
    edits.extend(
        slips::edits(outline, window.clone())
            .into_iter()
            .map(|edit| Edit { cost: edit.cost + 2, ..edit }),
    );
    let first_line = outline.tokens[window.start].line;
    let line_starts = Vec::from_iter(outline.source.match_indices('\n').map(|(at, _)| at));
    for edit in &mut edits {
        let line = line_starts.partition_point(|&at| at < edit.start()) + 1;
        let distance = line.abs_diff(error.line.max(first_line));
        edit.cost += [0, 1, 2, 2].get(distance).copied().unwrap_or(3);
    }
    edits.extend(closers(outline, window.clone()));
    edits.extend(definitions(outline, culprit));

    // A slip in an earlier definition may only show in the type that it gives it.
    let names = Vec::from_iter(names_in(&outline.tokens[window]));
    let uses = Uses::of(outline);
    let used = outline
        .bindings
        .iter()
        .filter(|binding| binding.declaration < culprit && names.contains(&binding.name.text));
    let mut earlier =
        Vec::from_iter(used.take(20).flat_map(|binding| uses.reached_from(binding, &[])));
    earlier.sort_by_key(|binding| std::cmp::Reverse(binding.name.start));
    earlier.dedup_by_key(|binding| binding.name.start);
    for binding in earlier.into_iter().take(20) {
        edits.extend(
            slips::edits(outline, binding.tokens.clone())
                .into_iter()
                .map(|edit| Edit { cost: edit.cost + 5, ..edit }),
        );
    }
    edits
}

/// Each name replaced by each other that is in reach.
fn other_names(outline: &Outline, window: Range<usize>, culprit: usize) -> Vec<Edit> {
    let tokens = &outline.tokens[window];
    let is_name = |token: &&Token| token.kind == Kind::Word && !ML.keywords.contains(&token.text);
    let earlier =
        outline.bindings.iter().filter(|binding| binding.declaration < culprit).rev().take(20);
    let mut names =
        BTreeSet::from_iter(tokens.iter().filter(is_name).map(|token| token.text).take(200));
    names.extend(earlier.map(|binding| binding.name.text).chain(["map", "concat", "rev", "print"]));
    let mut edits = Vec::new();
    for (token, is_type) in
        tokens.iter().zip(in_annotations(tokens)).filter(|(token, _)| is_name(token)).take(300)
    {
        let others = if is_type { TYPES.map(|(name, _)| name).into() } else { names.clone() };
        let others = others.into_iter().filter(|&name| name != token.text);
        edits.extend(others.map(|name| Edit::new(token.start..token.end(), name, 2)));
    }
    edits
}

/// What closes an unclosed comment or string.
fn closers(outline: &Outline, window: Range<usize>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for token in outline.tokens[window].iter().filter(|token| token.kind == Kind::Broken) {
        if token.text.starts_with("(*") {
            edits.extend(
                token
                    .text
                    .find("* )")
                    .map(|at| Edit::new(token.start + at..token.start + at + 3, "*)", 0)),
            );
            let line_ends =
                outline.source[token.start..].match_indices('\n').map(|(at, _)| token.start + at);
            edits.extend(
                line_ends
                    .chain([outline.source.len()])
                    .take(30)
                    .map(|at| Edit::insert(at, " *)", 0)),
            );
        } else if token.text.starts_with('"') {
            let places = token
                .text
                .char_indices()
                .skip(1)
                .map(|(at, _)| token.start + at)
                .chain([token.end()]);
            edits.extend(places.take(80).map(|at| Edit::insert(at, "\"", 1)));
        }
    }
    edits.into_iter().map(Edit::typo).collect()
}

/// Supplies what the culprit uses too early or never defines: a later definition, or a handout's type.
fn definitions(outline: &Outline, culprit: usize) -> Vec<Edit> {
    let start = outline.bytes(culprit).start;
    let mentions =
        |n: usize, name: &str| outline.tokens_of(n).iter().any(|token| token.text == name);
    let names_of = |n: usize| {
        let bindings = outline.bindings.iter().filter(move |binding| binding.declaration == n);
        let own_type =
            outline.tokens_of(n).get(1).filter(|_| outline.tokens_of(n)[0].text.ends_with("type"));
        Vec::from_iter(
            bindings.map(|binding| binding.name.text).chain(own_type.map(|token| token.text)),
        )
    };
    let mut edits = Vec::new();
    let later = culprit + 1..outline.declarations.len().min(culprit + 200);
    let wanted = Vec::from_iter(
        later.clone().filter(|&n| names_of(n).iter().any(|name| mentions(culprit, name))),
    );
    for first in
        wanted.iter().map(|&n| vec![n]).chain([wanted.clone()]).filter(|some| !some.is_empty())
    {
        // What those use in turn moves up with them.
        let mut moved = first.clone();
        for n in later.clone().rev() {
            if !moved.contains(&n)
                && names_of(n)
                    .iter()
                    .any(|name| moved.iter().any(|&user| user > n && mentions(user, name)))
            {
                moved.push(n);
            }
        }
        moved.sort_unstable();
        let text = String::from_iter(
            moved.iter().map(|&n| on_one_line(&outline.source[outline.bytes(n)]) + NEW_LINE),
        );
        let mut edit = Edit::insert(start, text, 0);
        edit.changes.extend(compile::without(outline, moved).changes);
        let name = names_of(first[0]).first().copied().unwrap_or_default();
        edits.push(edit.doing(Change::MoveUp(name.to_owned())));
    }
    let is_defined = |name: &str| {
        outline.tokens.windows(2).any(|pair| pair[0].text.ends_with("type") && pair[1].text == name)
    };
    let undefined = TYPES.iter().filter(|(name, _)| mentions(culprit, name) && !is_defined(name));
    let types = String::from_iter(
        undefined.map(|(name, meaning)| format!("type {name} = {meaning}{NEW_LINE}")),
    );
    edits.extend((!types.is_empty()).then(|| Edit::insert(start, types, 2)));
    for (name, meaning) in TYPES {
        if outline.tokens_of(culprit)[0].text == "type"
            && outline.tokens_of(culprit).get(1).is_some_and(|own| own.text == name)
        {
            edits.push(Edit::new(outline.bytes(culprit), format!("type {name} = {meaning};"), 4));
        }
    }
    edits.into_iter().map(Edit::typo).collect()
}
