//! Every edit that may undo a slip of logic, in any language. Those of single tokens are here.

use super::code::{Code, Part};
use super::questions::Questions;
use super::tokens::Tokens;
use super::{conditions, lists, results, statements, values};
use crate::grade::source::{Change, Edit, EditKind, Kind, Token};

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
const NEAREST: usize = 12;

/// The edits of one definition. `file` is all the tokens of its file.
pub fn edits(tokens: Tokens, file: &[Token]) -> Vec<Edit> {
    if tokens.list.is_empty() || tokens.list.len() > MOST_TOKENS {
        return Vec::new();
    }
    let code = &Code::of(tokens, file);
    let (mut edits, in_directions) =
        (lists::missing_directions(tokens), lists::in_directions(tokens));
    for at in (0..code.list.len()).filter(|&at| code.parts[at] != Part::Fixed && !in_directions[at])
    {
        let is_pattern = code.parts[at] == Part::Pattern;
        let kind = if code.is_variable(at) { EditKind::Value } else { EditKind::Logic };
        for (new, cost) in replacements(code, at) {
            // A slip in a pattern is rarer than one in an expression.
            let cost = cost + 2 * u32::from(is_pattern);
            edits.push(Edit { kind, ..Edit::new(code.bytes(at), code.apart(at, &new), cost) });
            if cost == 1 || (new == "0" && code.number(at).is_some()) {
                edits.extend(everywhere(tokens, at, &new));
            }
        }
        edits.extend(lists::edits(code, at));
        edits.extend(values::swapped_arguments(tokens, at));
        if !is_pattern {
            edits.extend(rearrangements(code, at));
            edits.extend(values::edits(code, at));
        }
    }
    edits.extend(pairs_of_bounds(tokens, &edits));
    let questions = &Questions::of(code);
    edits.extend(conditions::edits(code, questions));
    edits.extend(results::edits(code, questions));
    edits.extend(statements::edits(code, questions));
    edits.extend((code.vocabulary.slips)(tokens));
    values::mind_named_colors(code, &mut edits);
    edits
}

/// Someone who gets one bound wrong often gets the other wrong too.
fn pairs_of_bounds(tokens: Tokens, singles: &[Edit]) -> Vec<Edit> {
    let is_comparison = |text: &str| matches!(text.trim(), "<" | "<=" | ">" | ">=");
    let is_of_bound = |edit: &&Edit| match &edit.changes[..] {
        [(old, new)] => is_comparison(&tokens.text[old.clone()]) && is_comparison(new),
        [(_, one), (_, two), ..] => one == two,
        [] => false,
    };
    let mut bounds = Vec::from_iter(singles.iter().filter(is_of_bound));
    bounds.sort_by_key(|edit| std::cmp::Reverse(edit.changes.len()));
    bounds.dedup_by_key(|edit| &edit.changes);
    bounds.truncate(24);
    let mut pairs = Vec::new();
    for (n, one) in bounds.iter().enumerate() {
        let is_apart =
            |two: &&&Edit| one.changes.iter().all(|(a, _)| two.changes.iter().all(|(b, _)| a != b));
        for two in bounds[n + 1..].iter().filter(is_apart) {
            let (old, new) =
                (tokens.text[two.changes[0].0.clone()].into(), two.changes[0].1.trim().into());
            let both = Change::Both { first: Box::new(one.describe(tokens.text)), old, new };
            pairs.push(Edit::many([&one.changes[..], &two.changes].concat(), 8).doing(both));
        }
    }
    pairs
}

/// What one token might have been meant to be, each with its cost.
fn replacements(code: &Code, at: usize) -> Vec<(String, u32)> {
    let old = code.at(at);
    let mut found = Vec::new();
    let mut add_from = |family: &[&str], own: &str, quote: &str| {
        if let Some(place) = family.iter().position(|member| *member == own) {
            let cost = |other: usize| if other.abs_diff(place) == 1 { 1 } else { 2 };
            found.extend(
                family.iter().enumerate().map(|(n, new)| (format!("{quote}{new}{quote}"), cost(n))),
            );
        }
    };
    let is_sign = old == "-"
        && (matches!(code.before(at), "(" | "," | "[" | "=" | "==")
            || code.syntax().is_keyword(code.before(at)));
    if !is_sign && !would_catch_a_break(code, at) {
        code.vocabulary.families.iter().for_each(|family| add_from(family, old, ""));
    }
    for quote in ["\"", "'"] {
        if let Some(inside) = old.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote)) {
            SYMBOLS.iter().for_each(|family| add_from(family, inside, quote));
        }
    }
    let is_pattern = code.parts[at] == Part::Pattern;
    let variables =
        || code.variables_near(at).into_iter().take(if is_pattern { 0 } else { NEAREST });
    let unused = code.unused_at(at);
    if let Some(number) = code.number(at) {
        // A bound is likelier to be meant as 8 than as -1.
        let cost = |new: i32| if new < 0 && number == 0 { 2 } else { 1 };
        found.extend([number - 1, number + 1, -number].map(|new| (code.spell(new), cost(new))));
        found.extend(USUAL_NUMBERS.map(|new| (code.spell(new), if new == 0 { 3 } else { 4 })));
        let cost = |name| {
            if unused.contains(&name) {
                2
            } else if code.is_number(name) {
                4
            } else {
                6
            }
        };
        found.extend(variables().map(|name| (name.to_owned(), cost(name))));
    } else if code.is_variable(at) && at > 0 {
        for (n, name) in variables().enumerate() {
            let cost = if unused.contains(&name) {
                1
            } else if n < 5 {
                2
            } else {
                3
            };
            let is_alike = code.is_number(name) == code.is_number(old);
            found.push((name.to_owned(), if is_alike { cost } else { cost + 2 }));
        }
        if !code.is_called(at) {
            let cost = if code.is_number(old) && !is_pattern { 3 } else { 6 };
            found.extend(
                [(0, cost), (1, cost + 1), (-1, cost + 2)]
                    .map(|(new, cost)| (code.spell(new), cost)),
            );
            found.push((code.vocabulary.nothings[1].to_owned(), 11 - cost));
        }
    }
    // A number where a truth value belongs, or the reverse.
    let is_truth = |word: &&&str| ["true", "false"].contains(&&*word.to_lowercase());
    for (truth, number) in code.syntax().built_in.iter().filter(is_truth).zip(["1", "0"]) {
        found.extend((old == *truth).then(|| (number.to_owned(), 2)));
        found.extend((old == number).then(|| (truth.to_string(), 7)));
    }
    found.retain(|(new, _)| new != old);
    found
}

/// Is it an `if` round a `break`? As a `while` it would take the `break` for its own, which is a trick.
fn would_catch_a_break(code: &Code, at: usize) -> bool {
    let mut statements = code.phrases.iter().filter(|phrase| phrase.tokens.start == at);
    code.at(at) == "if"
        && statements.all(|own| own.tokens.clone().any(|n| matches!(code.at(n), "break" | "last")))
}

/// The same slip is often made for x and for y, on one line or throughout the function.
fn everywhere(tokens: Tokens, at: usize, new: &str) -> Vec<Edit> {
    let same = |n: &usize| tokens.at(*n) == tokens.at(at);
    let in_function = Vec::from_iter((at..tokens.list.len()).filter(same).take(9));
    let on_line = in_function.iter().filter(|&&n| tokens.list[n].line == tokens.list[at].line);
    let groups = [
        (on_line.copied().collect(), 3),
        (Vec::from_iter(in_function.iter().copied().take(2)), 4),
        (in_function, 5),
    ];
    let edit = |(places, cost): (Vec<usize>, u32)| {
        Edit::many(places.iter().map(|&n| (tokens.bytes(n), tokens.apart(n, new))).collect(), cost)
    };
    groups.into_iter().filter(|(places, _)| places.len() > 1).map(edit).collect()
}

/// Something too many, or two things the wrong way round.
fn rearrangements(code: &Code, at: usize) -> Vec<Edit> {
    let is_atom = |n: usize| code.is_variable(n) || code.number(n).is_some();
    let follows_atom = at > 0 && is_atom(at - 1);
    let mut edits = Vec::new();
    if code.vocabulary.negations.contains(&code.at(at)) && !(follows_atom && code.at(at) == "-") {
        edits.push(Edit::new(code.bytes(at), "", 1));
    }
    if matches!(code.at(at), "+" | "-" | "*") && at > 0 && is_atom(at + 1) {
        edits.push(Edit::new(code.span(at..at + 2), "", 2));
        edits.extend(follows_atom.then(|| Edit::new(code.span(at - 1..at + 1), "", 4)));
    }
    if code.vocabulary.ordered.contains(&code.at(at)) && follows_atom && is_atom(at + 1) {
        edits.push(Edit::swap(code.text, code.bytes(at - 1), code.bytes(at + 1), 2));
    }
    // A name, where a bracket full of other things stands.
    let is_group = code.at(at) == "(" && (code.vocabulary.is_curried || !follows_atom);
    if let Some(close) = code.closer(at).filter(|&close| is_group && close < at + 8) {
        let names = code.variables_near(at).into_iter().filter(|name| !code.is_number(name));
        edits.extend(names.take(6).map(|name| Edit::new(code.span(at..close + 1), name, 6)));
    }
    // Counting up instead of down.
    if code.at(at) == "+" && at > 0 && code.is_variable(at - 1) && code.number(at + 1).is_some() {
        edits.extend([7, 8, 9].map(|top| {
            Edit::new(code.span(at - 1..at + 2), format!("{top} - {}", code.at(at - 1)), 4)
        }));
    }
    if code.list[at].kind == Kind::Quoted {
        let texts = (at..code.list.len()).filter(|&n| code.list[n].kind == Kind::Quoted);
        let texts = Vec::from_iter(texts.take(4));
        let swap = |&n: &usize| Edit::swap(code.text, code.bytes(at), code.bytes(n), 3);
        edits.extend(texts[1..].iter().map(swap).chain(exchanged_twice(code, &texts)));
    }
    // Two subscripts the wrong way round.
    if let Some(middle) =
        code.closer(at).filter(|&end| (code.at(at), code.at(end + 1)) == ("[", "["))
        && let Some(end) = code.closer(middle + 1)
    {
        let (first, second) = (code.span(at..middle + 1), code.span(middle + 1..end + 1));
        edits.push(Edit::swap(code.text, first, second, 2));
    }
    // Two variables that have changed places, such as `dx` and `dy`.
    let is_value = |n: usize| code.is_variable(n) && !code.is_called(n);
    let is_like = |&n: &usize| {
        is_value(at)
            && is_value(n)
            && code.at(n) != code.at(at)
            && code.is_number(code.at(n)) == code.is_number(code.at(at))
    };
    let later = (at + 2..at + 9).filter(is_like);
    edits.extend(later.map(|n| Edit::swap(code.text, code.bytes(at), code.bytes(n), 6)));
    edits
}

/// Exchanges two texts, if these four tokens hold each of them twice, as a game's first pieces do.
fn exchanged_twice(code: &Code, places: &[usize]) -> Option<Edit> {
    let mut texts = Vec::from_iter(places.iter().map(|&at| code.at(at)));
    texts.sort_unstable();
    let [one, same, other, last] = texts[..] else { return None };
    let change =
        |&at: &usize| (code.bytes(at), if code.at(at) == one { other } else { one }.into());
    let exchange = Change::Swap(one.to_owned(), other.to_owned());
    (one == same && other == last)
        .then(|| Edit::many(places.iter().map(change).collect(), 0).doing(exchange))
}
