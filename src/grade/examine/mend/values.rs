//! Edits that give a value what it lacks: a sign, a step of one, its place among the arguments.

use super::conditions;
use super::logic::{self, MOST_TOKENS};
use super::tokens::Tokens;
use crate::grade::source::{Edit, on_one_line};

/// Every edit of logic in a definition whose head, if it has one, ends at the first `end_of_head` that
/// no bracket holds. Of its head, only the order of the parameters is changed.
pub fn all_edits(code: Tokens, end_of_head: &str) -> Vec<Edit> {
    let outermost = code.syntax().outermost(code.list);
    let body = outermost
        .into_iter()
        .find(|&at| [end_of_head, "="].contains(&code.at(at)))
        .map_or(0, |at| at + 1);
    let is_expression = |at: usize| at >= body && !matches!(code.before(at), "let" | "mut" | "rec");
    let mut found = logic::edits(code, |at| is_expression(at) || (at < body && code.at(at) == "("));
    found.extend(edits(code, is_expression));
    found
}

/// `may_change` tells the tokens that stand in an expression from those that do not.
pub fn edits(code: Tokens, may_change: impl Fn(usize) -> bool) -> Vec<Edit> {
    let mut edits = Vec::new();
    for at in (0..code.list.len()).filter(|_| code.list.len() <= MOST_TOKENS) {
        edits.extend(of_arguments(code, at));
        if may_change(at) {
            edits.extend(conditions::edits(code, at));
            edits.extend(of_value(code, at));
            edits.extend(of_fixed_color(code, at));
        }
    }
    edits
}

/// Two curried arguments, or parameters, the wrong way round.
fn of_arguments(code: Tokens, at: usize) -> Vec<Edit> {
    if !code.vocabulary.is_curried || !code.is_called(at) {
        return Vec::new();
    }
    let arguments = code.syntax().arguments(code.list, at);
    let swap = |pair: &[std::ops::Range<usize>]| {
        Edit::swap(code.text, code.span(pair[0].clone()), code.span(pair[1].clone()), 2)
    };
    arguments.windows(2).map(swap).collect()
}

/// Where a variable ends that starts here, with what picks a part of it: `#1 s`, `s.0` or `s[0]`.
fn end_of_value(code: Tokens, at: usize) -> Option<usize> {
    if code.at(at) == "#" && code.number(at + 1).is_some() && code.is_variable(at + 2) {
        return Some(at + 3);
    }
    if !code.is_variable(at) || code.is_called(at) {
        return None;
    }
    let end = match code.at(at + 1) {
        "." if code.number(at + 2).is_some() => at + 3,
        "[" if !code.vocabulary.is_curried => code.closer(at + 1)? + 1,
        _ => at + 1,
    };
    (!matches!(code.at(end), "." | "::" | "!" | "[") || code.vocabulary.is_curried).then_some(end)
}

fn of_value(code: Tokens, at: usize) -> Vec<Edit> {
    let Some(end) = end_of_value(code, at) else { return Vec::new() };
    let (bytes, minus) = (code.span(at..end), code.vocabulary.minus);
    let value = on_one_line(&code.text[bytes.clone()]);
    let is_argument = code.is_curried_argument(at);
    let binds_tighter =
        is_argument || matches!(code.before(at), "*" | "-" | "~") || code.at(end) == "*";
    let negated =
        if code.at(at) == "#" { format!("{minus}({value})") } else { format!("{minus}{value}") };
    let changes = [
        (negated, is_argument, 2),
        (format!("{value} + 1"), binds_tighter, 3),
        (format!("{value} - 1"), binds_tighter, 3),
        (format!("9 - {value}"), binds_tighter, 4),
    ];
    let mut edits = Vec::from_iter(changes.map(|(new, needs_brackets, cost)| {
        Edit::new(
            bytes.clone(),
            if needs_brackets { format!("({new})") } else { code.apart(at, &new) },
            cost,
        )
    }));
    // The same step of one, for x and for y.
    let is_same = |&n: &usize| code.at(n) == value && code.list[n].line == code.list[at].line;
    let places = Vec::from_iter((at..code.list.len()).filter(is_same).map(|n| code.bytes(n)));
    for sign in ["+", "-"].into_iter().filter(|_| places.len() > 1) {
        let changes = places.iter().map(|place| (place.clone(), format!("({value} {sign} 1)")));
        edits.push(Edit::many(changes.collect(), 4));
    }
    edits
}

/// A fixed colour, where the player's or the opponent's belongs.
fn of_fixed_color(code: Tokens, at: usize) -> Vec<Edit> {
    let is_color = matches!(code.number(at), Some(1 | -1))
        || ["black", "white"].contains(&code.at(at).to_lowercase().as_str());
    if !is_color || matches!(code.before(at), "#" | "+" | "-" | "." | "[") {
        return Vec::new();
    }
    let parts = (0..code.list.len())
        .filter_map(|n| Some(n..end_of_value(code, n).filter(|&end| end > n + 1)?));
    let part = |tokens| match on_one_line(&code.text[code.span(tokens)]) {
        selected if code.vocabulary.is_curried => format!("({selected})"),
        other => other,
    };
    let mut players = Vec::from_iter(parts.map(part).take(4));
    players.extend(code.variables_near(2).into_iter().take(6).map(str::to_owned));
    let opponent = |player: &str| code.apart(at, &format!("{}{player}", code.vocabulary.minus));
    let both = players.into_iter().flat_map(|player| [opponent(&player), player]);
    both.map(|new| Edit::new(code.bytes(at), new, 4)).collect()
}
