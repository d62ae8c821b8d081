//! The edits of logic that only ML has: clauses, and lists that are joined by hand.

use crate::grade::examine::mend::Tokens;
use crate::grade::examine::mend::phrases::{LONGEST_REMOVED, expression_end};
use crate::grade::source::{Edit, NEW_LINE, on_one_line};

pub fn edits(code: Tokens) -> Vec<Edit> {
    let mut edits = Vec::new();
    for at in 0..code.list.len() {
        edits.extend(of_list(code, at));
        if at == 0 || code.at(at) == "|" || code.before(at) == "fun" {
            edits.extend(of_clause(code, at));
        }
    }
    edits
}

/// A list that is back to front, that stops a recursion early, or that lacks a direction.
fn of_list(code: Tokens, at: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    let end = match code.closer(at) {
        Some(close) if code.at(at) == "[" => close + 1,
        _ if code.at(at) == "#" && code.number(at + 1).is_some() && code.is_variable(at + 2) => {
            at + 3
        }
        _ if code.is_variable(at) => at + 1,
        _ => return edits,
    };
    let (bytes, value) = (code.span(at..end), on_one_line(&code.text[code.span(at..end)]));
    if code.at(at) == "[" && end == at + 3 {
        edits.push(Edit::new(bytes.clone(), "[]", 2));
    }
    if !code.is_called(at) {
        let is_argument = code.is_curried_argument(at);
        let reversed = if is_argument { format!("(rev {value})") } else { format!("rev {value}") };
        edits.push(Edit::new(bytes.clone(), reversed, if is_argument { 3 } else { 7 }));
    }
    // One call for each direction, and a direction left out.
    if code.direction(at + 1).is_some() && [code.before(at), code.at(at + 6)].contains(&"@") {
        let missing = code.unwritten_directions(at + 1).into_iter();
        let calls = missing.map(|direction| format!("{value} {direction} @ "));
        edits.push(Edit::insert(bytes.start, String::from_iter(calls), 2));
    }
    edits
}

/// A clause too many, or none for the empty list or an empty square. `at` is a bar, or the name of
/// the first clause.
fn of_clause(code: Tokens, at: usize) -> Vec<Edit> {
    let Some(equals) = (at..code.list.len()).find(|&n| matches!(code.at(n), "=" | "=>")) else {
        return Vec::new();
    };
    let (end, is_first) = (expression_end(code, equals + 1), code.at(at) != "|");
    let mut edits = Vec::new();
    if end - equals <= LONGEST_REMOVED && (!is_first || code.at(end) == "|") {
        edits.push(Edit::new(code.span(at..end + usize::from(is_first)), "", 4));
    }
    // A copy of the clause's head goes above it, with one part of the pattern made more exact.
    let head = at + usize::from(!is_first)..equals;
    let is_name = |n: usize| code.at(n) == "_" || code.is_variable(n);
    let mut exact = Vec::new();
    if let Some(cons) = head.clone().skip(1).find(|&n| code.at(n) == "::" && is_name(n + 1)) {
        let first = code.start_of_item(cons - 1).max(head.start);
        exact.extend(is_first.then_some((first..cons + 2, "[]")));
        exact.extend((first == cons - 1).then_some((first..cons, "0")));
    } else if code.at(equals) == "=>" && head.len() == 1 && is_name(head.start) {
        exact.push((head.clone(), "0"));
    }
    for (part, pattern) in exact {
        let copy =
            Edit::new(code.span(part), pattern, 0).apply_within(code.text, code.span(head.clone()));
        for nothing in code.vocabulary.nothings {
            let (copy, sign, margin) = (copy.replace('\n', " "), code.at(equals), code.margin(at));
            let clause = format!("{copy} {sign} {nothing}{NEW_LINE}{margin}| ");
            edits.push(Edit::insert(code.bytes(head.start).start, clause, 3));
        }
    }
    edits
}
