//! Edits of what a function or a branch gives: nothing after all, or only sometimes, or more.

use std::ops::Range;

use super::code::{Code, Part};
use super::phrases::{LONGEST_REMOVED, Role};
use super::questions::{Question, Questions};
use super::tokens::Layout;
use crate::grade::source::Edit;

pub fn edits(code: &Code, questions: &Questions) -> Vec<Edit> {
    let mut edits = Vec::new();
    let has_branches = |tokens: &Range<usize>| {
        code.all(Role::Result).any(|inner| tokens.start < inner.start && inner.end <= tokens.end)
    };
    for result in code.all(Role::Result).filter(|tokens| !has_branches(tokens)) {
        edits.extend(replaced(code, &result));
        edits.extend(guarded(code, questions, &result));
        edits.extend(lengthened(code, &result));
    }
    for result in code.all(Role::Result).filter(|_| code.vocabulary.layout == Layout::Expressions) {
        edits.extend(with_a_case_first(code, questions, &result));
    }
    edits
}

fn replaced(code: &Code, result: &Range<usize>) -> Vec<Edit> {
    let (bytes, is_short) = (code.span(result.clone()), result.len() <= 2);
    let mut edits = Vec::new();
    if result.len() <= LONGEST_REMOVED {
        let cost = if is_short || code.at(result.start) == "raise" { 1 } else { 2 };
        for (n, nothing) in code.vocabulary.nothings.iter().enumerate() {
            let edit = Edit::new(bytes.clone(), *nothing, cost + u32::from(n > 1));
            edits.push(if n < 2 { edit.plain() } else { edit });
        }
        let nearby = code.variables_near(result.start).into_iter().take(5);
        edits.extend(nearby.map(|name| Edit::new(bytes.clone(), name, 5)));
    }
    edits
}

/// A count, or a list of squares, that should be given only if the run is closed.
fn guarded(code: &Code, questions: &Questions, result: &Range<usize>) -> Vec<Edit> {
    let is_constant = !result.clone().any(|at| code.is_variable(at));
    let Some(text) = code.on_a_line(result.clone()).filter(|_| !is_constant) else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    for Question { yes, cost, .. } in questions.before(result.end) {
        for (n, nothing) in (0..).zip(&code.vocabulary.nothings[..2]) {
            let cost = if result.len() <= 3 { 3 + cost + n } else { 6 + cost + n };
            let choice = (code.vocabulary.choice)(yes, text, nothing);
            edits.push(Edit::new(code.span(result.clone()), choice, cost));
        }
    }
    edits
}

/// A case that was never thought of, such as the edge or an empty square.
fn with_a_case_first(code: &Code, questions: &Questions, result: &Range<usize>) -> Vec<Edit> {
    let (start, first) = (code.bytes(result.start).start, code.at(result.start));
    let mut edits = Vec::new();
    for Question { no, cost, .. } in questions.before(result.end) {
        let nothings = (0..).zip(&code.vocabulary.nothings[..2]).filter(|_| first != "let");
        for (n, nothing) in nothings {
            let cost = if first == "if" { 4 + cost + n } else { 6 + cost + n };
            edits.push(Edit::insert(start, format!("if {no} then {nothing} else "), cost));
        }
    }
    // Or one too many.
    let own = code.all(Role::Result).find(|inner| inner.start > result.start);
    if let Some(own) = own.filter(|own| first == "if" && code.at(own.end) == "else")
        && own.len() <= LONGEST_REMOVED
    {
        edits.push(Edit::new(code.span(result.start..own.end + 1), "", 4));
    }
    edits
}

/// A list that has lost its first item or its rest, or a sum that has lost a part.
fn lengthened(code: &Code, result: &Range<usize>) -> Vec<Edit> {
    let (bytes, mut edits) = (code.span(result.clone()), Vec::new());
    for unused in code.unused_at(result.start) {
        for joiner in code.vocabulary.joiners {
            edits.push(Edit::insert(bytes.end, format!(" {joiner} {unused}"), 2));
        }
    }
    if code.vocabulary.layout != Layout::Expressions {
        return edits;
    }
    let is_pattern = |&at: &usize| code.at(at) == "::" && code.parts[at] == Part::Pattern;
    if let Some(cons) = (1..result.start).rfind(is_pattern) {
        let first = code.start_of_item(cons - 1);
        let head = code.on_a_line(first..cons);
        edits.extend(head.map(|head| Edit::insert(bytes.start, format!("{head} :: "), 3)));
        edits.push(Edit::insert(bytes.end, format!(" @ {}", code.at(cons + 1)), 3));
    }
    // The state that `move` gives, without the piece that was played.
    let pieces = code.items(result.start).pop().filter(|_| code.at(0) == "move");
    if let Some((pieces, position)) = pieces.zip(code.first_parameter()) {
        let with_piece = |player| format!("({position}, {player}) :: ");
        let start = code.bytes(pieces.start).start;
        edits.extend(code.players().into_iter().map(|one| Edit::insert(start, with_piece(one), 4)));
    }
    edits
}
