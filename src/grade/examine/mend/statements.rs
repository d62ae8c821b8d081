//! Edits of statements: one too many, one in the wrong place, or one that is missing.

use std::ops::Range;

use super::code::{Code, Part};
use super::phrases::{LONGEST_REMOVED, LOOPING, Phrase, Role, phrases};
use super::questions::{Question, Questions};
use super::tokens::{Layout, Tokens};
use crate::grade::source::{Change, Edit, Language, NEW_LINE};

const DECLARING: [&str; 3] = ["let", "mut", "my"];

pub fn edits(code: &Code, questions: &Questions) -> Vec<Edit> {
    if code.vocabulary.layout == Layout::Expressions {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for statement in code.phrases.iter().filter(|one| is_statement(code, one)) {
        let (tokens, first) = (statement.tokens.clone(), code.at(statement.tokens.start));
        let is_removable = statement.role != Role::Result && !DECLARING.contains(&first);
        if is_removable && tokens.len() <= LONGEST_REMOVED && first != "return" {
            let edit = Edit::new(code.span(tokens.clone()), "", 2);
            edits.push(if statement.role == Role::Statement || first == "else" {
                edit.plain()
            } else {
                edit.dearer(1)
            });
        }
        if statement.role == Role::Statement {
            // An answer that is dropped: that of a recursive call, or of the last statement.
            if first == code.at(0) || (tokens.end == code.list.len() && first != "return") {
                edits.push(Edit::insert(code.bytes(tokens.start).start, "return ", 1));
            }
            edits.extend(moves(code, statement));
            edits.extend(twin(code, statement).map(|twin| after(code, statement, &twin, 1)));
        }
        // A function of Python's that runs off the end of its last loop gives `None`.
        let is_last = tokens.end == code.list.len() && around(code, statement).next().is_none();
        if is_last && statement.role == Role::Compound {
            let nothings = code.vocabulary.nothings.iter();
            edits.extend(
                nothings.map(|nothing| after(code, statement, &format!("return {nothing}"), 1)),
            );
        }
        if !is_continuation(first) {
            edits.extend(missing_before(code, questions, statement));
        }
    }
    edits
}

/// The bytes of each branch and each statement, with an edit that makes the code raise if it gets there.
pub fn traps(code: Tokens) -> Vec<(Range<usize>, Edit)> {
    let trap = |phrase: Phrase| {
        let (bytes, first) = (code.span(phrase.tokens.clone()), phrase.tokens.start);
        let starts_block = matches!(code.before(first), "{" | ":");
        let edit = match (code.vocabulary.layout, phrase.role) {
            (Layout::Expressions, Role::Result) => {
                Edit::new(bytes.clone(), code.vocabulary.trap, 0)
            }
            (Layout::Expressions, _) | (_, Role::Condition | Role::Value) => return None,
            (_, Role::Result) if code.before(first) == "=>" => {
                Edit::new(bytes.clone(), code.vocabulary.trap, 0)
            }
            (_, Role::Result) if code.before(first) == "return" => return None,
            _ if is_continuation(code.at(first)) => return None,
            _ if starts_block || phrase.role != Role::Compound => {
                before(&code, first, &code.statement(code.vocabulary.trap), 0)
            }
            _ => return None,
        };
        Some((bytes, edit))
    };
    phrases(code).into_iter().filter_map(trap).collect()
}

/// The last thing in a block of Rust counts as one, though it has no semicolon.
fn is_statement(code: &Code, phrase: &Phrase) -> bool {
    let is_last = code.vocabulary.language == Language::Rust
        && matches!(code.before(phrase.tokens.start), "{" | "}" | ";");
    matches!(phrase.role, Role::Statement | Role::Compound)
        || (phrase.role == Role::Result && is_last)
}

fn is_continuation(first: &str) -> bool {
    matches!(first, "else" | "elif" | "except")
}

/// The statements that hold this one, the nearest first.
fn around<'c>(code: &'c Code, inner: &'c Phrase) -> impl Iterator<Item = &'c Phrase> {
    code.phrases.iter().rev().filter(|outer| outer.role == Role::Compound && outer.holds(inner))
}

/// Puts a statement on a line of its own, above the one that starts at this token.
fn before(code: &Tokens, at: usize, new: &str, cost: u32) -> Edit {
    Edit::insert(code.bytes(at).start, format!("{new}{NEW_LINE}{}", code.margin(at)), cost)
}

fn after(code: &Code, other: &Phrase, new: &str, cost: u32) -> Edit {
    let (end, margin) = (code.span(other.tokens.clone()).end, code.margin(other.tokens.start));
    Edit::insert(end, format!("{NEW_LINE}{margin}{new}"), cost)
}

/// The statement taken out of its block, or past its neighbour, or into the block above it.
fn moves(code: &Code, statement: &Phrase) -> Vec<Edit> {
    let tokens = statement.tokens.clone();
    let Some(text) = code.on_a_line(tokens.clone()) else { return Vec::new() };
    let mut places = Vec::new();
    for (cost, outer) in (3..).zip(around(code, statement)) {
        let is_first = matches!(code.before(tokens.start), "{" | ":");
        let is_last = (tokens.end..outer.tokens.end).all(|at| code.at(at) == "}");
        places.extend(is_last.then(|| after(code, outer, text, cost)));
        places.extend(is_first.then(|| before(code, outer.tokens.start, text, cost + 1)));
    }
    let column = |one: &Phrase| code.list[one.tokens.start].column;
    for other in code.phrases.iter().filter(|one| is_statement(code, one)) {
        let is_next = other.tokens.start == tokens.end && column(other) == column(statement);
        let is_just_above = other.tokens.end <= tokens.start
            && column(other) > column(statement)
            && (other.tokens.end..tokens.start).all(|at| code.at(at) == "}");
        places.extend((is_next || is_just_above).then(|| after(code, other, text, 5)));
    }
    let moved = |place: Edit| {
        let changes = [vec![(code.span(tokens.clone()), String::new())], place.changes].concat();
        Edit::many(changes, place.cost).doing(Change::Move(text.to_owned()))
    };
    places.into_iter().map(moved).collect()
}

/// A statement that does for y what this one does for x, if the code has none. A number's
/// partner is what the code writes beside it, as in `(x, y)` and `dx, dy`.
fn twin(code: &Code, statement: &Phrase) -> Option<String> {
    let is_pair =
        |&at: &usize| code.at(at) == "," && code.is_variable(at - 1) && code.is_variable(at + 1);
    let partner = |name: &str| {
        let mut commas = (1..code.list.len()).filter(|_| code.is_number(name)).filter(is_pair);
        commas.find_map(|at| match [code.at(at - 1), code.at(at + 1)] {
            [own, other] | [other, own] if own == name => Some(other),
            _ => None,
        })
    };
    let (text, first) = (code.on_a_line(statement.tokens.clone())?, statement.tokens.start);
    partner(code.at(first))?;
    let offset = code.bytes(first).start;
    let change = |at: usize| {
        let Range { start, end } = code.bytes(at);
        Some((start - offset..end - offset, partner(code.at(at))?.to_owned()))
    };
    let twin = Edit::many(statement.tokens.clone().filter_map(change).collect(), 0).apply(text);
    let is_there = code.all(Role::Statement).any(|other| code.on_a_line(other) == Some(&twin));
    (!is_there).then_some(twin)
}

/// The statements that may be missing above this one.
fn missing_before(code: &Code, questions: &Questions, statement: &Phrase) -> Vec<Edit> {
    let (at, mut found) = (statement.tokens.start, Vec::new());
    let outer = around(code, statement).next().map(|outer| outer.tokens.clone());
    let is_in_loop =
        around(code, statement).any(|one| LOOPING.contains(&code.at(one.tokens.start)));
    let is_first = matches!(code.before(at), "{" | ":");
    if is_first || LOOPING.contains(&code.at(at)) || code.before(at.saturating_sub(1)) == "global" {
        found.extend(resets(code, at, outer.is_none()).into_iter().map(|new| (new, 1)));
    }
    // The best so far, which is compared and never kept.
    if let Some(outer) = outer.clone().filter(|_| is_first) {
        let test = code.all(Role::Condition).find(|test| test.start > outer.start && test.end < at);
        let sign = test.clone().into_iter().flatten().rfind(|&n| matches!(code.at(n), "<" | ">"));
        if let Some((test, sign)) = test.zip(sign)
            && let Some(new) = code.on_a_line(sign - 1..sign)
            && let Some(best) = code.on_a_line(sign + 1..test.end)
        {
            found.push((code.statement(&format!("{best} = {new}")), 0));
        }
    }
    // A guard stands near the top of a function, or at the top of a loop's block.
    let earlier = code.phrases.iter().filter(|one| is_statement(code, one) && one.tokens.end <= at);
    let (give_zero, loop_exits) = code.vocabulary.ways_out;
    let (loop_exits, dearer) = match outer {
        None if earlier.count() <= 3 => (&[][..], 2),
        Some(_) if is_in_loop && is_first => (loop_exits, 5),
        _ => (&[][..], 7),
    };
    let ways_out = [may_give_zero(code).then_some(give_zero).as_slice(), loop_exits].concat();
    for Question { no, cost, .. } in questions.before(at) {
        found.extend(ways_out.iter().map(|out| ((code.vocabulary.guard)(no, out), dearer + cost)));
    }
    let is_last = outer.is_none() && (statement.tokens.end..code.list.len()).count() <= 1;
    if is_last && code.at(0).ends_with("move") {
        found.extend(placings(code, &statement.tokens).into_iter().map(|new| (new, 2)));
    }
    found.into_iter().map(|(new, cost)| before(code, at, &new, cost)).collect()
}

/// Rust says in a function's head what it gives. Perl's may always give nothing.
fn may_give_zero(code: &Code) -> bool {
    match code.vocabulary.language {
        Language::Rust => {
            let arrow = code.outermost(0..code.list.len()).find(|&at| code.at(at) == "->");
            arrow.is_some_and(|at| {
                code.at(at + 1).starts_with(['i', 'u']) || code.at(at + 1) == "Color"
            })
        }
        Language::Python => !matches!(code.at(0), "move" | "show"),
        _ => true,
    }
}

/// For each variable that is changed as the code runs, the statement that gives it its first value.
/// Before the `is_outermost` statements, that is only wanted for a default in the head.
fn resets(code: &Code, at: usize, is_outermost: bool) -> Vec<String> {
    let is_changed = |name: usize| {
        let changes = |n: usize| {
            matches!(code.at(n + 1), "+=" | "-=" | "++" | "." | "=") || code.before(n) == "push"
        };
        (name + 1..code.list.len()).any(|n| code.at(n) == code.at(name) && changes(n))
    };
    let is_global = |&n: &usize| code.before(n) == "global" && n + 1 == at;
    let globals = (0..at)
        .filter(is_global)
        .flat_map(|n| ["0", "[]"].map(|nothing| format!("{} = {nothing}", code.at(n))));
    let assignments = match is_outermost {
        true => code.items(1),
        false => code.all(Role::Statement).filter(|one| one.end <= at).collect(),
    };
    let reset = |tokens: Range<usize>| {
        let name = tokens.clone().find(|&n| !DECLARING.contains(&code.at(n)))?;
        let is_assigned = code.outermost(tokens.clone()).any(|n| code.at(n) == "=");
        let text = code.on_a_line(name..tokens.end)?.trim_end_matches(';');
        (is_assigned && code.parts[name] == Part::Pattern && is_changed(name))
            .then(|| code.statement(text))
    };
    assignments.into_iter().filter_map(reset).take(4).chain(globals).collect()
}

/// What would put the new piece in a list that `move`'s last statement gives.
fn placings(code: &Code, last: &Range<usize>) -> Vec<String> {
    let (Some(position), Some(push)) = (code.first_parameter(), code.vocabulary.push) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for list in last.clone().rev().filter(|&at| code.is_variable(at)).take(2) {
        for player in code.players() {
            found.push(format!("{}.{push}(({position}, {player}))", code.at(list)));
            found.push(format!("{}[{position}] = {player}", code.at(list)));
        }
    }
    found.iter().map(|text| code.statement(text)).collect()
}
