//! The edits of logic that only ML has: branches, clauses and lists.

use crate::call::Function;
use crate::grade::examine::mend::{Tokens, logic, values};
use crate::grade::source::sml::in_annotations;
use crate::grade::source::{Edit, NEW_LINE, on_one_line};

const CONSTANTS: [&str; 7] = ["0", "false", "true", "[]", "NONE", "1", "~1"];

/// Every edit of logic in some tokens, which are one definition.
pub fn edits(code: Tokens) -> Vec<Edit> {
    if code.list.len() > logic::MOST_TOKENS {
        return Vec::new();
    }
    let (is_type, is_head) = (in_annotations(code.list, code.syntax()), heads(code));
    // The `=` of a definition is no comparison, and a changed name would only fail to compile.
    let is_fixed = |at: usize| {
        is_type[at] || is_head[at] == Some(Head::Name) || is_head[at] == Some(Head::End)
    };
    let mut edits = logic::edits(code, |at| !is_fixed(at));
    edits.extend(values::edits(code, |at| !is_type[at] && is_head[at].is_none()));
    for at in 0..code.list.len() {
        if is_head[at] == Some(Head::End) || matches!(code.at(at), "then" | "else" | "in") {
            edits.extend(of_branch(code, at, is_head[at].is_some()));
        }
        // A pattern that stops the recursion one item early: `[_]` for `[]`.
        if let Some(close) = code.closer(at).filter(|_| code.at(at) == "[" && is_head[at].is_some())
        {
            edits.push(Edit::new(code.span(at..close + 1), "[]", 2));
        }
        if !is_type[at] && is_head[at].is_none() {
            edits.extend(of_list(code, at));
            edits.extend(of_case(code, at));
        }
        if code.at(at) == "|"
            || (at == 0 && is_head[at] == Some(Head::Name))
            || code.before(at) == "fun"
        {
            edits.extend(of_clause(code, at));
        }
    }
    // A slip in a pattern is rarer than one in an expression.
    for edit in &mut edits {
        let at = code.list.partition_point(|token| token.start < edit.start());
        edit.cost +=
            u32::from(is_head.get(at) == Some(&Some(Head::Pattern)) && code.is_variable(at));
    }
    edits
}

/// The parts of what stands before the body of a clause.
#[derive(Clone, Copy, PartialEq)]
enum Head {
    Name,
    Pattern,
    /// The `=` or `=>`.
    End,
}

/// For each token of a definition, the part of a clause's head that it is, if any.
fn heads(code: Tokens) -> Vec<Option<Head>> {
    let mut heads = Vec::new();
    let mut in_head = true;
    for at in 0..code.list.len() {
        let text = code.at(at);
        let is_name =
            (at == 0 || matches!(code.before(at), "fun" | "val" | "and")) && code.is_variable(at);
        heads.push(match text {
            "=" | "=>" if in_head => Some(Head::End),
            _ if is_name => Some(Head::Name),
            _ => in_head.then_some(Head::Pattern),
        });
        in_head = matches!(text, "fun" | "val" | "fn" | "of" | "|" | "and" | "handle")
            || (in_head && !matches!(text, "=" | "=>"));
    }
    heads
}

/// Where the expression that starts at `start` ends.
pub fn expression_end(code: Tokens, start: usize) -> usize {
    let (mut depth, mut ifs, mut takes_bars) = (0, 0, false);
    for at in start..code.list.len() {
        let text = code.at(at);
        if depth == 0 {
            let ends = match text {
                "then" | "else" => ifs == 0,
                "|" | "of" => !takes_bars,
                "," | ";" | "in" | "val" | "fun" | "and" => true,
                _ => code.syntax().closes(text),
            };
            if ends {
                return at;
            }
            ifs += i32::from(text == "if") - i32::from(text == "else");
            takes_bars |= matches!(text, "case" | "fn" | "handle");
        }
        depth +=
            i32::from(code.syntax().closer(text).is_some()) - i32::from(code.syntax().closes(text));
    }
    code.list.len()
}

/// The branch or body that follows token `at`: replaced, guarded, or with a piece added.
fn of_branch(code: Tokens, at: usize, is_body: bool) -> Vec<Edit> {
    let end = expression_end(code, at + 1);
    if end <= at + 1 {
        return Vec::new();
    }
    let bytes = code.span(at + 1..end);
    let nearby = Vec::from_iter(code.variables_near(at).into_iter().take(8));
    let mut edits = Vec::new();
    if end - at <= 12 {
        let cost = if code.at(at + 1) == "raise" || end == at + 2 { 2 } else { 4 };
        edits.extend(CONSTANTS.map(|constant| Edit::new(bytes.clone(), constant, cost)));
        edits.extend(nearby.iter().map(|name| Edit::new(bytes.clone(), *name, 4)));
    }
    if code.at(at) == "then" && code.at(end) == "else" {
        let other = end + 1..expression_end(code, end + 1);
        if !other.is_empty() && other.len() <= 20 {
            edits.push(Edit::swap(code.text, bytes.clone(), code.span(other), 3));
        }
    }
    // Bounds on one side only.
    if is_body
        && code.at(0) == Function::LegalPos.name()
        && let [x, y, ..] = code.variables_near(1)[..]
    {
        edits.push(Edit::insert(bytes.start, format!("{x} >= 1 andalso {y} >= 1 andalso "), 4));
        edits.push(Edit::insert(bytes.start, format!("{x} <= 8 andalso {y} <= 8 andalso "), 4));
    }
    // A case that was never thought of: the edge, or an empty square.
    if is_body && code.at(at + 1) != "let" || code.at(at) == "in" || code.at(at) == "else" {
        let mut places = Vec::from_iter(nearby.iter().map(|name| name.to_string()));
        let pairs = (0..at).rev().filter(|&n| {
            code.at(n) == "," && code.is_variable(n + 1) && n > 0 && code.is_variable(n - 1)
        });
        places.extend(pairs.take(2).map(|n| format!("({}, {})", code.at(n - 1), code.at(n + 1))));
        for place in &places {
            edits.push(Edit::insert(
                bytes.start,
                format!("if not (legalpos {place}) then 0 else "),
                6,
            ));
            for state in &nearby {
                edits.push(Edit::insert(
                    bytes.start,
                    format!("if color ({place}, {state}) = 0 then 0 else "),
                    8,
                ));
            }
        }
    }
    edits
}

/// Something that a list lacks: a reversal, the new piece, a direction.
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
    if !code.is_called(at) {
        let reversed = if code.is_curried_argument(at) {
            format!("(rev {value})")
        } else {
            format!("rev {value}")
        };
        edits.push(Edit::new(bytes.clone(), reversed, 4));
    }
    // The state that `move` returns, without the piece that was played.
    if matches!(code.before(at), "," | "in" | "=") && code.list[0].text == Function::Move.name() {
        let first = Vec::from_iter(code.variables_near(1).into_iter().take(8));
        for (place, player) in
            first.iter().take(3).flat_map(|place| first.iter().map(move |player| (place, player)))
        {
            edits.push(Edit::insert(bytes.start, format!("({place}, {player}) :: "), 7));
        }
    }
    // One call for each direction, and a direction left out.
    if code.direction(at + 1).is_some() && [code.before(at), code.at(at + 6)].contains(&"@") {
        let calls = code
            .unwritten_directions(at + 1)
            .into_iter()
            .map(|direction| format!("{value} {direction} @ "));
        edits.push(Edit::insert(bytes.start, String::from_iter(calls), 2));
    }
    edits.retain(|edit| !edit.changes[0].1.is_empty());
    edits
}

/// A whole case that should not be there.
fn of_case(code: Tokens, at: usize) -> Option<Edit> {
    let then = (code.at(at) == "if").then(|| expression_end(code, at + 1))?;
    let other = (code.at(then) == "then").then(|| expression_end(code, then + 1))?;
    (code.at(other) == "else").then(|| Edit::new(code.span(at..other + 1), "", 4))
}

/// A clause too many, or none for the empty list. `at` is a bar, or the name of the first clause.
fn of_clause(code: Tokens, at: usize) -> Vec<Edit> {
    let Some(equals) = (at..code.list.len()).find(|&n| matches!(code.at(n), "=" | "=>")) else {
        return Vec::new();
    };
    let end = expression_end(code, equals + 1);
    if code.at(at) == "|" {
        return vec![Edit::new(code.span(at..end), "", 4)];
    }
    let mut edits =
        Vec::from_iter((code.at(end) == "|").then(|| Edit::new(code.span(at..end + 1), "", 4)));
    let is_list = |&n: &usize| {
        code.at(n) == "::" && code.at(n + 1).starts_with(|c: char| c.is_alphabetic() || c == '_')
    };
    if let Some(cons) = (at + 1..equals).find(is_list) {
        let first = (at..cons).rfind(|&n| code.closer(n) == Some(cons - 1)).unwrap_or(cons - 1);
        let empty = Edit::new(code.span(first..cons + 2), "[]", 0)
            .apply_within(code.text, code.span(at..equals));
        for constant in CONSTANTS {
            let clause = format!("{} = {constant}{NEW_LINE}  | ", empty.replace('\n', " "));
            edits.push(Edit::insert(code.bytes(at).start, clause, 3));
        }
    }
    edits
}
