//! Edits that undo the slips of logic that people make in any language.

use super::lists;
use super::tokens::Tokens;
use crate::grade::source::Kind;
use crate::grade::source::{Change, Edit};

/// No slip is looked for in a function with more tokens than this.
pub const MOST_TOKENS: usize = 2000;
/// The numbers that Othello is written with.
const USUAL_NUMBERS: [i32; 7] = [0, 1, -1, 8, 7, 9, 2];
/// The texts that `show` is written with, which people mistake for each other as they do operators.
const SYMBOLS: [&[&str]; 5] = [
    &["*", "O", ".", "X"],
    &["0", "O"],
    &["* ", "O ", ". ", "X "],
    &["0 ", "O "],
    &[" ", "\\n", ""],
];
/// How many of the nearest variables are tried in one place.
const NEAREST: usize = 14;

/// `may_change` tells the tokens that are worth changing from those that are not, such as types.
pub fn edits(tokens: Tokens, may_change: impl Fn(usize) -> bool) -> Vec<Edit> {
    let mut edits = Vec::new();
    if tokens.list.len() > MOST_TOKENS {
        return edits;
    }
    for at in (0..tokens.list.len()).filter(|&at| may_change(at)) {
        for (new, cost) in replacements(tokens, at) {
            edits.push(Edit::new(tokens.bytes(at), tokens.apart(at, &new), cost));
            if cost == 1 || (new == "0" && tokens.number(at).is_some()) {
                edits.extend(everywhere(tokens, at, &new));
            }
        }
        edits.extend(rearrangements(tokens, at));
        edits.extend(lists::edits(tokens, at));
    }
    edits.extend(pairs_of_bounds(tokens, &edits));
    edits
}

/// Someone who gets one bound wrong often gets the other wrong too.
fn pairs_of_bounds(tokens: Tokens, singles: &[Edit]) -> Vec<Edit> {
    let is_comparison = |text: &str| matches!(text.trim(), "<" | "<=" | ">" | ">=" | "=" | "==");
    let is_of_bound = |edit: &&Edit| match &edit.changes[..] {
        [(old, new)] => is_comparison(&tokens.text[old.clone()]) && is_comparison(new),
        [(_, one), (_, two), ..] => one == two,
        [] => false,
    };
    let mut bounds = Vec::from_iter(singles.iter().filter(is_of_bound));
    bounds.sort_by_key(|edit| std::cmp::Reverse(edit.changes.len()));
    bounds.dedup_by_key(|edit| &edit.changes);
    bounds.truncate(36);
    let mut pairs = Vec::new();
    for (n, one) in bounds.iter().enumerate() {
        let is_apart =
            |two: &&&Edit| one.changes.iter().all(|(a, _)| two.changes.iter().all(|(b, _)| a != b));
        for two in bounds[n + 1..].iter().filter(is_apart) {
            let (old, new) =
                (tokens.text[two.changes[0].0.clone()].into(), two.changes[0].1.trim().into());
            let both = Change::Both { first: Box::new(one.describe(tokens.text)), old, new };
            pairs.push(Edit::many([&one.changes[..], &two.changes].concat(), 6).doing(both));
        }
    }
    pairs
}

/// What one token might have been meant to be, each with its cost.
fn replacements(tokens: Tokens, at: usize) -> Vec<(String, u32)> {
    let old = tokens.at(at);
    let mut found = Vec::new();
    let mut add_from = |family: &[&str], own: &str, quote: &str| {
        if let Some(place) = family.iter().position(|member| *member == own) {
            let cost = |other: usize| if other.abs_diff(place) == 1 { 1 } else { 2 };
            found.extend(
                family.iter().enumerate().map(|(n, new)| (format!("{quote}{new}{quote}"), cost(n))),
            );
        }
    };
    tokens.vocabulary.families.iter().for_each(|family| add_from(family, old, ""));
    for quote in ["\"", "'"] {
        if let Some(inside) = old.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote)) {
            SYMBOLS.iter().for_each(|family| add_from(family, inside, quote));
        }
    }
    let variables = || tokens.variables_near(at).into_iter().take(NEAREST).map(str::to_owned);
    if let Some(number) = tokens.number(at) {
        // A bound is likelier to be meant as 8 than as -1.
        let cost = |new: i32| if new < 0 && number == 0 { 2 } else { 1 };
        found.extend([number - 1, number + 1, -number].map(|new| (tokens.spell(new), cost(new))));
        found.extend(USUAL_NUMBERS.map(|new| (tokens.spell(new), 3)));
        found.extend(variables().map(|name| (name, 4)));
    } else if tokens.is_variable(at) {
        found.extend(variables().enumerate().map(|(n, name)| (name, if n < 5 { 2 } else { 3 })));
        if !tokens.is_called(at) {
            found.extend([(0, 2), (1, 4), (-1, 4)].map(|(new, cost)| (tokens.spell(new), cost)));
            found.extend(tokens.vocabulary.empties.iter().map(|empty| (empty.to_string(), 3)));
        }
    }
    // A number where a truth value belongs, or the reverse.
    let truths = tokens
        .syntax()
        .built_in
        .iter()
        .filter(|word| ["true", "false"].contains(&&*word.to_lowercase()));
    for (truth, number) in truths.zip(["1", "0"]) {
        found.extend((old == *truth).then(|| (number.to_owned(), 2)));
        found.extend((old == number).then(|| (truth.to_string(), 5)));
    }
    found.retain(|(new, _)| new != old);
    found
}

/// The same slip is often made for x and for y, on one line or throughout the function.
fn everywhere(tokens: Tokens, at: usize, new: &str) -> Vec<Edit> {
    let same = |n: &usize| tokens.at(*n) == tokens.at(at);
    let in_function = Vec::from_iter((at..tokens.list.len()).filter(same).take(9));
    let on_line = in_function.iter().filter(|&&n| tokens.list[n].line == tokens.list[at].line);
    let groups = [
        on_line.copied().collect(),
        Vec::from_iter(in_function.iter().copied().take(2)),
        in_function,
    ];
    let edit = |places: Vec<usize>| {
        Edit::many(places.iter().map(|&n| (tokens.bytes(n), tokens.apart(n, new))).collect(), 3)
    };
    groups.into_iter().filter(|places| places.len() > 1).map(edit).collect()
}

/// Something too many, or two things the wrong way round.
fn rearrangements(tokens: Tokens, at: usize) -> Vec<Edit> {
    let is_atom = |n: usize| tokens.is_variable(n) || tokens.number(n).is_some();
    let mut edits = Vec::new();
    if tokens.vocabulary.negations.contains(&tokens.at(at)) {
        edits.push(Edit::new(tokens.bytes(at), "", 1));
    }
    if matches!(tokens.at(at), "+" | "-" | "*") && at > 0 && is_atom(at + 1) {
        edits.push(Edit::new(tokens.span(at..at + 2), "", 2));
        if is_atom(at - 1) {
            edits.push(Edit::new(tokens.span(at - 1..at + 1), "", 3));
        }
    }
    if tokens.vocabulary.ordered.contains(&tokens.at(at))
        && at > 0
        && is_atom(at - 1)
        && is_atom(at + 1)
    {
        edits.push(Edit::swap(tokens.text, tokens.bytes(at - 1), tokens.bytes(at + 1), 2));
    }
    // A name, where a bracket full of other things stands.
    if let Some(close) = tokens.closer(at).filter(|&close| tokens.at(at) == "(" && close < at + 8) {
        let names = tokens.variables_near(at).into_iter().take(10);
        edits.extend(names.map(|name| Edit::new(tokens.span(at..close + 1), name, 5)));
    }
    // Counting up instead of down.
    if tokens.at(at) == "+"
        && at > 0
        && tokens.is_variable(at - 1)
        && tokens.number(at + 1).is_some()
    {
        edits.extend([7, 8, 9].map(|top| {
            Edit::new(tokens.span(at - 1..at + 2), format!("{top} - {}", tokens.at(at - 1)), 4)
        }));
    }
    if tokens.list[at].kind == Kind::Quoted {
        let later =
            (at + 1..tokens.list.len()).filter(|&n| tokens.list[n].kind == Kind::Quoted).take(3);
        edits.extend(later.map(|n| Edit::swap(tokens.text, tokens.bytes(at), tokens.bytes(n), 3)));
    }
    // Two variables that have changed places, such as `dx` and `dy`.
    if tokens.is_variable(at) && !tokens.is_called(at) {
        let later = (at + 2..at + 9).filter(|&n| {
            tokens.is_variable(n) && !tokens.is_called(n) && tokens.at(n) != tokens.at(at)
        });
        edits.extend(later.map(|n| Edit::swap(tokens.text, tokens.bytes(at), tokens.bytes(n), 5)));
    }
    edits
}
