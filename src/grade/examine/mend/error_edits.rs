//! The edits that may get a statement past a compile error.

use std::collections::BTreeSet;
use std::ops::Range;

use super::logic::{self, MOST_TOKENS};
use super::phrases::expression_end;
use super::tokens::{Tokens, Vocabulary};
use super::typos;
use crate::grade::source::sml::declares_type;
use crate::grade::source::{Change, Edit, EditKind, Kind, NEW_LINE, Outline, Token, on_one_line};

/// `line` and `message` are the compiler's.
pub fn edits(
    outline: &Outline,
    vocabulary: &Vocabulary,
    culprit: usize,
    (line, message): (usize, &str),
) -> Vec<Edit> {
    let code = vocabulary.tokens(outline, window(outline, culprit, line));
    // The compiler names what it does not know.
    let named =
        Vec::from_iter(message.split(|c: char| !c.is_alphanumeric() && !"_.$@%".contains(c)));
    let mut edits = typos::spellings(code, &outline.tokens);
    edits.extend(other_names(outline, code, line, &named));
    for edit in &mut edits {
        let (old, new) = &edit.changes[0];
        let is_named = named.contains(&&outline.text[old.clone()]) || named.contains(&new.as_str());
        edit.cost += if is_named { 0 } else { 2 };
    }
    edits.extend(typos::punctuation(code));
    edits.extend(
        logic::edits(code, &outline.tokens).into_iter().map(|edit| as_guess(edit).dearer(2)),
    );
    for edit in &mut edits {
        edit.cost += outline.line_at(edit.start()).abs_diff(line).div_ceil(2).min(3) as u32;
    }
    weigh_brackets(&mut edits, code, outline.statements[culprit].is_balanced);
    edits.extend((vocabulary.typos)(outline, code, line));
    edits.extend(without_session(outline, vocabulary));
    edits.extend(closers(code));
    edits.extend(missing_brackets(code, line));
    edits.extend(moves_up(outline, culprit));
    edits.extend(without_a_copy(outline, culprit));

    // A slip in another definition may only show in the type that it gives it.
    let own = Vec::from_iter(outline.definitions.iter().filter(|one| one.statement == culprit));
    for used in
        outline.reached_from(&own, &[]).iter().rev().filter(|one| !own.contains(one)).take(20)
    {
        let logic = logic::edits(vocabulary.tokens(outline, used.tokens.clone()), &outline.tokens);
        // It is likeliest to be in the order of its parameters.
        let is_in_head = |edit: &Edit| {
            let head = outline.arguments(used.at);
            head.last().is_some_and(|last| edit.start() < outline.span(last).end)
                && matches!(edit.what, Some(Change::Swap(..)))
        };
        edits.extend(
            logic
                .into_iter()
                .map(|edit| if is_in_head(&edit) { edit } else { as_guess(edit).dearer(5) }),
        );
    }
    edits
}

/// Here any edit that compiles passes the quick test, so that cannot tell a trick.
fn as_guess(edit: Edit) -> Edit {
    Edit { kind: EditKind::Logic, ..edit }
}

/// Where arguments need no brackets, those that are needed are easily left out: `f x + 1`, `f -1`.
fn missing_brackets(code: Tokens, line: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    let starts_argument =
        |&at: &usize| code.is_curried_argument(at) && code.list[at].line.abs_diff(line) <= 1;
    for start in (0..code.list.len()).filter(starts_argument) {
        let last = expression_end(code, start);
        let ends = Vec::from_iter(code.outermost(start..last).chain([last]).skip(2));
        for &end in ends.iter().take(3).chain(ends.last()) {
            let Some(inside) = code.on_a_line(start..end) else { continue };
            let cost = if end == last || code.at(start) == "-" { 1 } else { 3 };
            let edit = Edit::new(code.span(start..end), format!("({inside})"), cost);
            edits.push(edit.typo().doing(Change::Brackets(inside.to_owned())));
        }
    }
    edits
}

/// The culprit's tokens and, since a bracket may be missing anywhere, those up to the error.
fn window(outline: &Outline, culprit: usize, line: usize) -> Range<usize> {
    let own = outline.statements[culprit].tokens.clone();
    let noticed = outline.tokens.partition_point(|token| token.line <= line);
    let end = if outline.statements[culprit].is_balanced { own.end } else { own.end.max(noticed) };
    let end = end.min(own.end + 100);
    // Of a very long one, the part before the error is taken.
    let start = own.start.max((noticed + 100).min(end).saturating_sub(MOST_TOKENS));
    start..end.min(start + MOST_TOKENS)
}

/// One bracket more or less cannot help where all are matched, and little else can where they are not.
fn weigh_brackets(edits: &mut Vec<Edit>, code: Tokens, is_balanced: bool) {
    let syntax = code.syntax();
    let tilt = |text: &str| {
        i32::from(syntax.closer(text.trim()).is_some()) - i32::from(syntax.closes(text.trim()))
    };
    let tilts =
        |edit: &Edit| [tilt(&code.text[edit.changes[0].0.clone()]), tilt(&edit.changes[0].1)];
    if is_balanced && code.list.iter().map(|token| tilt(token.text)).sum::<i32>() == 0 {
        edits.retain(|edit| tilts(edit)[0] == tilts(edit)[1]);
    } else {
        edits.iter_mut().filter(|edit| tilts(edit) == [0, 0]).for_each(|edit| edit.cost += 4);
    }
}

/// Each name replaced by each other that is in reach. Those near the error, or in its message, cost least.
fn other_names(outline: &Outline, code: Tokens, line: usize, named: &[&str]) -> Vec<Edit> {
    let is_name =
        |token: &&Token| token.kind == Kind::Word && !outline.syntax.is_keyword(token.text);
    let mut near =
        BTreeSet::from_iter(code.list.iter().filter(is_name).map(|token| token.text).take(200));
    let defined = outline.definitions.iter().rev().filter(|one| one.line < line).take(20);
    near.extend(defined.map(|one| one.name).filter(|name| (code.vocabulary.is_variable)(name)));
    let types =
        outline.tokens.windows(2).filter(|pair| declares_type(&pair[0])).map(|pair| pair[1].text);
    let far = Vec::from_iter(types.take(20).chain(code.vocabulary.library.iter().copied()));
    let mut edits = Vec::new();
    for token in code.list.iter().filter(is_name).take(300) {
        let is_suspect = token.line.abs_diff(line) <= 1 || named.contains(&token.text);
        let cost = if is_suspect { 2 } else { 3 };
        let others =
            near.iter().map(|name| (name, cost)).chain(far.iter().map(|name| (name, cost + 1)));
        let others = others.filter(|(name, _)| **name != token.text);
        edits.extend(others.map(|(&name, cost)| Edit::new(token.start..token.end(), name, cost)));
    }
    edits
}

/// Takes out every line that was pasted from the prompt.
fn without_session(outline: &Outline, vocabulary: &Vocabulary) -> Option<Edit> {
    let mut changes = Vec::new();
    for first in outline.tokens.iter().filter(|token| token.column == 1) {
        let line = outline.text[first.start..].lines().next().unwrap_or_default();
        if (vocabulary.is_of_session)(line) {
            changes.push((first.start..first.start + line.len(), String::new()));
        }
    }
    (!changes.is_empty()).then(|| Edit::many(changes, 0).typo().doing(Change::DropSession))
}

/// What closes an unclosed comment or string.
fn closers(code: Tokens) -> Vec<Edit> {
    let mut edits = Vec::new();
    for token in code.list.iter().filter(|token| token.kind == Kind::Broken) {
        if token.text.starts_with("(*") {
            let spaced = token.text.find("* )").map(|at| token.start + at);
            edits.extend(spaced.map(|at| Edit::new(at..at + 3, "*)", 0)));
            let line_ends =
                code.text[token.start..].match_indices('\n').map(|(at, _)| token.start + at);
            edits.extend(
                line_ends.chain([code.text.len()]).take(30).map(|at| Edit::insert(at, " *)", 0)),
            );
        } else if token.text.starts_with('"') {
            let inside = token.text.char_indices().skip(1).map(|(at, _)| token.start + at);
            edits.extend(inside.chain([token.end()]).take(80).map(|at| Edit::insert(at, "\"", 1)));
        }
    }
    edits.into_iter().map(Edit::typo).collect()
}

/// Where order matters, moves up the later definitions that the culprit uses.
fn moves_up(outline: &Outline, culprit: usize) -> Vec<Edit> {
    let uses = |user: usize, other: usize| {
        let (tokens, names) = (outline.tokens_of(other), &outline.statements[other].names);
        let own_type = tokens.get(1).filter(|_| declares_type(&tokens[0]));
        let mut names = names.iter().map(|name| &outline.tokens[name.at]).chain(own_type);
        names.find(|name| outline.tokens_of(user).iter().any(|token| token.text == name.text))
    };
    let later = culprit + 1..outline.statements.len().min(culprit + 200);
    let wanted = Vec::from_iter(
        later.clone().filter(|&n| outline.syntax.is_ordered && uses(culprit, n).is_some()),
    );
    let mut edits = Vec::new();
    for mut moved in wanted.iter().map(|&n| vec![n]).chain([wanted.clone()]) {
        let Some(name) = moved.first().and_then(|&first| uses(culprit, first)) else { continue };
        // What those use in turn moves up with them.
        for n in later.clone().rev() {
            if !moved.contains(&n) && moved.iter().any(|&user| user > n && uses(user, n).is_some())
            {
                moved.push(n);
            }
        }
        moved.sort_unstable();
        let text = moved.iter().map(|&n| on_one_line(&outline.text[outline.bytes(n)]) + NEW_LINE);
        let mut edit = Edit::insert(outline.bytes(culprit).start, String::from_iter(text), 0);
        edit.changes.extend(outline.without(moved).changes);
        edits.push(edit.typo().doing(Change::MoveUp(name.text.to_owned())));
    }
    edits
}

/// Rust refuses a name that is defined twice, and either copy may be the stale one.
fn without_a_copy(outline: &Outline, culprit: usize) -> Vec<Edit> {
    let Some(own) = outline.definitions.iter().find(|one| one.statement == culprit) else {
        return Vec::new();
    };
    let copies = outline.callable(own.name);
    let drop = |statement| {
        outline.without([statement]).dearer(3).doing(Change::DropCopy(own.name.to_owned()))
    };
    copies.iter().filter(|_| copies.len() > 1).take(4).map(|copy| drop(copy.statement)).collect()
}
