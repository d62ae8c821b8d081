//! Edits of a condition: one that is the wrong way round, or that has a part too many or too few.

use std::ops::Range;

use super::code::Code;
use super::phrases::{Role, parts, sides};
use super::questions::{Question, Questions};
use super::tokens::Tokens;
use crate::grade::source::{Change, Edit};

pub fn edits(code: &Code, questions: &Questions) -> Vec<Edit> {
    let (not, [and, or]) = (code.vocabulary.not, code.vocabulary.connectives);
    let mut edits = Vec::new();
    for condition in code.all(Role::Condition) {
        let (bytes, parts) = (code.span(condition.clone()), parts(code, condition.clone()));
        for (n, part) in parts.iter().enumerate() {
            let Range { start, end } = code.span(part.clone());
            let negated = vec![(start..start, format!("{not}(")), (end..end, ")".to_owned())];
            edits.push(Edit::many(negated, 3).doing(Change::Negate));
            // A part goes with the connective before it or, if it is the first, the one after.
            let with_connective =
                if n > 0 { part.start - 1..part.end } else { part.start..part.end + 1 };
            edits.extend((parts.len() > 1).then(|| Edit::new(code.span(with_connective), "", 3)));
        }
        // A single part may say what is allowed, or what is not.
        let joined_by = |connective| parts.len() < 2 || code.at(parts[0].end) == connective;
        for (is_or, connective) in
            [(false, and), (true, or)].into_iter().filter(|&(_, one)| joined_by(one))
        {
            for added in
                other_bounds(code, &parts, is_or).into_iter().chain(length_test(code, &parts))
            {
                edits.push(Edit::insert(bytes.start, format!("{added} {connective} "), 2));
            }
        }
        for Question { yes, no, cost } in questions.before(condition.end) {
            edits.push(Edit::insert(bytes.start, format!("{yes} {and} "), 6 + cost));
            edits.push(Edit::insert(bytes.start, format!("{no} {or} "), 6 + cost));
        }
    }
    edits
}

/// For a condition that minds one edge of the board, the tests of the opposite edge.
fn other_bounds(code: &Tokens, parts: &[Range<usize>], is_or: bool) -> Vec<String> {
    let bounds = parts.iter().filter_map(|part| sides(code, part, &["<", "<=", ">", ">="]));
    let values = bounds.filter(|[.., bound]| bound.parse::<u8>().is_ok()).map(|[value, ..]| value);
    let values = Vec::from_iter(values);
    let tests = if is_or { ["< 1", "> 8", "< 0", "> 7"] } else { [">= 1", "<= 8", ">= 0", "<= 7"] };
    let connective = format!(" {} ", code.vocabulary.connectives[usize::from(is_or)]);
    let of_all = |test| Vec::from_iter(values.iter().map(|value| format!("{value} {test}")));
    let of_each = |test| match of_all(test) {
        all if all.len() > 1 => [vec![all.join(&connective)], all].concat(),
        all => all,
    };
    tests.into_iter().flat_map(of_each).collect()
}

/// For a condition that has `list[n]` in it, the test that the list is long enough.
fn length_test(code: &Tokens, parts: &[Range<usize>]) -> Option<String> {
    let is_indexed = |&at: &usize| code.is_variable(at) && code.at(at + 1) == "[";
    let list = parts.iter().cloned().flatten().find(is_indexed)?;
    let index = code.on_a_line(list + 2..code.closer(list + 1)?)?;
    Some(format!("{index} < {}", code.vocabulary.length?.replace('?', code.at(list))))
}
