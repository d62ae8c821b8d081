//! Remarks on code that takes a value apart by hand, where the handout asks for a pattern.

use crate::grade::findings::{Note, Remark};
use crate::grade::source::{Kind, Outline, Token};

/// A habit is pointed out on this many lines, and no more.
const MOST_LINES: usize = 3;
/// A longer condition is not one that a pattern would make clearer.
const LONGEST_CONDITION: usize = 16;

pub fn wanted_patterns(outline: &Outline) -> Vec<Remark> {
    let is_own = |name: &str| outline.all_named(name).next().is_some();
    let tokens = &outline.tokens;
    // `hd` is also a common name for the head in a pattern, as in `hd :: tl`.
    let has = |pattern: &[&str]| {
        tokens
            .windows(pattern.len())
            .any(|run| run.iter().map(|token| token.text).eq(pattern.iter().copied()))
    };
    let is_variable =
        has(&["hd", "::"]) || [")", "=>", ","].iter().any(|end| has(&["::", "tl", end]));
    let selectors =
        Vec::from_iter(["hd", "tl"].into_iter().filter(|name| !is_own(name) && !is_variable));
    let takes_list_apart = |rest: &[Token]| {
        selectors.contains(&rest[0].text) || matches!(rest[0].text, "List.hd" | "List.tl")
    };
    let takes_tuple_apart = |rest: &[Token]| matches!(rest, [hash, number, ..] if hash.kind == Kind::Symbol && hash.text.ends_with('#') && number.kind == Kind::Number);
    type Test<'a> = &'a dyn Fn(&[Token]) -> bool;
    let habits: [(Test, Note); 3] = [
        (&takes_list_apart, Note::TakesListApart),
        (&takes_tuple_apart, Note::TakesTupleApart),
        (&tests_for_constant, Note::IfForPattern),
    ];
    let mut remarks = Vec::new();
    for (shows_habit, note) in habits {
        let found = (0..tokens.len()).filter(|&at| shows_habit(&tokens[at..]));
        let mut lines = Vec::from_iter(found.map(|at| tokens[at].line));
        lines.dedup();
        remarks
            .extend(lines.into_iter().take(MOST_LINES).map(|line| Remark::new(line, note.clone())));
    }
    remarks
}

/// Does an `if` start here whose whole condition is like `null xs`, `xs = []` or `c = 0`?
fn tests_for_constant(rest: &[Token]) -> bool {
    if rest[0].text != "if" {
        return false;
    }
    let Some(end) = rest.iter().take(LONGEST_CONDITION).position(|token| token.text == "then")
    else {
        return false;
    };
    let condition =
        Vec::from_iter(rest[1..end].iter().filter(|token| !matches!(token.text, "(" | ")")));
    if condition.iter().any(|token| matches!(token.text, "andalso" | "orelse" | "if")) {
        return false;
    }
    match Vec::from_iter(condition.iter().map(|token| token.text))[..] {
        ["null" | "List.null" | "isSome", ..] => true,
        [.., "=" | "<>", "nil" | "NONE"] | [.., "=" | "<>", "[", "]"] => true,
        [.., "=" | "<>", _] => condition.last().is_some_and(|token| token.kind == Kind::Number),
        _ => false,
    }
}
