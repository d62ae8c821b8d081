//! Cuts one definition into its conditions, values and statements.
//!
//! It goes by keywords, brackets and indentation, and is no parser. Where it is wrong, an edit is
//! tried that does not compile, and nothing worse.

use std::ops::Range;

use super::tokens::{Layout, Tokens};
use crate::grade::source::Language;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Something that is true or false.
    Condition,
    /// What a function or a branch gives.
    Result,
    /// What a name is given.
    Value,
    Statement,
    /// A statement that holds others, such as a loop.
    Compound,
}

#[derive(Clone)]
pub struct Phrase {
    pub tokens: Range<usize>,
    pub role: Role,
}

impl Phrase {
    pub fn holds(&self, other: &Phrase) -> bool {
        self.tokens != other.tokens
            && self.tokens.start <= other.tokens.start
            && other.tokens.end <= self.tokens.end
    }
}

/// A longer branch or statement is the student's work, and no mend throws it away.
pub const LONGEST_REMOVED: usize = 16;
const TESTING: [&str; 7] = ["if", "elif", "elsif", "unless", "while", "until", "when"];
/// The functions that are handed a test.
const PICKING: [&str; 9] =
    ["filter", "partition", "exists", "for_all", "any", "all", "find", "take_while", "retain"];
pub const LOOPING: [&str; 5] = ["for", "foreach", "while", "until", "loop"];
pub const COMPARING: [&str; 10] = ["=", "==", "eq", "<>", "!=", "ne", "<", "<=", ">", ">="];

/// Each phrase, in the order of their first tokens.
pub fn phrases(code: Tokens) -> Vec<Phrase> {
    let mut found = match code.vocabulary.layout {
        Layout::Expressions => branches(code),
        Layout::Braces => with_their_values(code, between_braces(code)),
        Layout::Indentation => with_their_values(code, indented(code)),
    };
    found.retain(|phrase| !phrase.tokens.is_empty());
    let is_truth = |phrase: &&Phrase| {
        let words = Vec::from_iter(code.outermost(phrase.tokens.clone()).map(|at| code.at(at)));
        matches!(phrase.role, Role::Result | Role::Value)
            && (words.iter().any(|word| COMPARING.contains(word)) || is_picked_by(code, phrase))
            && !words.iter().any(|word| ["if", "case", "match", "let", "fn", "fun"].contains(word))
    };
    let truths = Vec::from_iter(found.iter().filter(is_truth).map(|one| one.tokens.clone()));
    let tests = (0..code.list.len()).filter_map(|at| condition_after(code, at));
    found.extend(tests.chain(truths).map(|tokens| Phrase { tokens, role: Role::Condition }));
    found.sort_by_key(|phrase| phrase.tokens.start);
    found
}

/// Is it the body of a function that stands in brackets after one of [`PICKING`]?
fn is_picked_by(code: Tokens, body: &Phrase) -> bool {
    let open = code.start_of_item(body.tokens.end);
    open < body.tokens.start && code.before(open).split('.').any(|word| PICKING.contains(&word))
}

fn condition_after(code: Tokens, keyword: usize) -> Option<Range<usize>> {
    const ENDS: [&str; 9] = ["then", "else", "do", "for", ":", "{", ";", "->", "=>"];
    if !TESTING.contains(&code.at(keyword)) || code.at(keyword + 1) == "let" {
        return None;
    }
    // In Perl, an arrow or a brace picks a part of a value, unless it follows the bracket.
    let is_perl = code.vocabulary.language == Language::Perl;
    let ends = |&at: &usize| match code.at(at) {
        "->" if is_perl => false,
        "{" if is_perl => code.before(at) == ")",
        word => ENDS.contains(&word) || code.syntax().closes(word),
    };
    let start = keyword + 1;
    let end = code.outermost(start..code.list.len()).find(ends)?;
    let is_bracketed = code.at(start) == "(" && code.closer(start) == Some(end - 1);
    Some(if is_bracketed { start + 1..end - 1 } else { start..end }).filter(|all| !all.is_empty())
}

/// The bodies and branches of a definition in ML or OCaml.
fn branches(code: Tokens) -> Vec<Phrase> {
    let mut found = Vec::new();
    for (at, is_end_of_head) in ends_of_heads(code).into_iter().enumerate() {
        let is_named_value = code.at(at) == "="
            && (at < 2 || matches!(code.at(at - 2), "val" | "let" | "and" | "for"));
        let role = match code.at(at) {
            "then" | "else" | "in" | "->" => Role::Result,
            "when" => continue,
            _ if is_end_of_head && is_named_value => Role::Value,
            _ if is_end_of_head => Role::Result,
            _ => continue,
        };
        found.push(Phrase { tokens: at + 1..expression_end(code, at + 1), role });
    }
    found
}

/// In ML and OCaml, a head is the names and patterns before a body. This word starts one.
pub fn starts_head(word: &str) -> bool {
    ["fun", "val", "fn", "of", "|", "and", "handle", "let", "function", "with", "for"]
        .contains(&word)
}

/// For each token of a definition in ML or OCaml, whether it is the `=` or the arrow after a head.
pub fn ends_of_heads(code: Tokens) -> Vec<bool> {
    let mut is_in_head = true;
    let ends = |at: usize| {
        let is_end = is_in_head && matches!(code.at(at), "=" | "=>" | "->" | "when");
        is_in_head = starts_head(code.at(at)) || (is_in_head && !is_end);
        is_end
    };
    (0..code.list.len()).map(ends).collect()
}

/// Where the expression of ML or OCaml that starts at `start` ends.
pub fn expression_end(code: Tokens, start: usize) -> usize {
    let is_ml = code.vocabulary.language == Language::Sml;
    // How many of each are still waiting for their `else`, their `in` and their `done`.
    let (mut ifs, mut lets, mut loops, mut takes_bars) = (0, 0, 0, false);
    for at in code.outermost(start..code.list.len()) {
        let word = code.at(at);
        let ends = match word {
            _ if code.syntax().closes(word) => true,
            _ if loops > 0 => false,
            "then" | "else" => ifs == 0,
            "|" | "of" | "with" => !takes_bars,
            "in" | "and" | ";" => lets == 0,
            "fun" => is_ml,
            _ => matches!(word, "," | ";;" | "val" | "do" | "done" | "to" | "downto"),
        };
        if ends {
            return at;
        }
        ifs += i32::from(word == "if") - i32::from(word == "else");
        takes_bars |= matches!(word, "case" | "fn" | "handle" | "match" | "function" | "try");
        if !is_ml {
            lets += i32::from(word == "let") - i32::from(word == "in");
            loops += i32::from(LOOPING.contains(&word)) - i32::from(word == "done");
        }
    }
    code.list.len()
}

/// The statements of Rust or Perl, and the arms and closures of Rust.
fn between_braces(code: Tokens) -> Vec<Phrase> {
    let is_rust = code.vocabulary.language == Language::Rust;
    let opens_block = |at: usize| {
        let follows_head =
            matches!(code.before(at), ")" | "else") || (at, code.at(0)) == (2, "sub");
        code.at(at) == "{" && (is_rust || follows_head)
    };
    let blocks = (0..code.list.len()).filter(|&at| opens_block(at));
    let mut blocks = Vec::from_iter(blocks.filter_map(|at| Some(at + 1..code.closer(at)?)));
    // Perl's main program stands in no block.
    blocks.extend((!is_rust && code.at(0) != "sub").then_some(0..code.list.len()));

    let mut found = Vec::new();
    for block in blocks {
        if is_rust && code.outermost(block.clone()).any(|at| code.at(at) == "=>") {
            continue;
        }
        let mut start = block.start;
        while start < block.end {
            let first = code.at(start);
            let is_compound =
                TESTING.contains(&first) || LOOPING.contains(&first) || first == "match";
            let end_of = |at: usize| match is_compound {
                true => code.closer(at).filter(|&close| {
                    opens_block(at) && !matches!(code.at(close + 1), "else" | "elsif")
                }),
                false => (code.at(at) == ";").then_some(at),
            };
            let end = code.outermost(start..block.end).find_map(end_of).map(|last| last + 1);
            let role = match end {
                _ if is_compound => Role::Compound,
                None if is_rust => Role::Result,
                _ => Role::Statement,
            };
            let end = end.unwrap_or(block.end);
            found.push(Phrase { tokens: start..end, role });
            start = end;
        }
    }
    let tests = (0..code.list.len()).filter(|&at| (code.before(at), code.at(at)) == ("grep", "{"));
    found.extend(
        tests.filter_map(|at| Some(Phrase { tokens: at + 1..code.closer(at)?, role: Role::Value })),
    );
    for at in (0..code.list.len()).filter(|_| is_rust) {
        let ends = |&n: &usize| matches!(code.at(n), "," | ";") || code.syntax().closes(code.at(n));
        let role = match code.at(at) {
            _ if code.at(at + 1) == "{" => continue,
            "=>" => Role::Result,
            "|" if code.ends_parameters(at) => Role::Value,
            _ => continue,
        };
        let end = code.outermost(at + 1..code.list.len()).find(ends);
        found.extend(end.map(|end| Phrase { tokens: at + 1..end, role }));
    }
    found
}

/// The statements of Python. An `elif` or an `else` is one of its own.
fn indented(code: Tokens) -> Vec<Phrase> {
    let starts_line = |&at: &usize| at > 0 && code.list[at].line > code.list[at - 1].line;
    let starts = Vec::from_iter(code.outermost(0..code.list.len()).filter(starts_line));
    let statement = |(n, &start): (usize, &usize)| {
        let is_beside = |&&other: &&usize| code.list[other].column <= code.list[start].column;
        let end = starts[n + 1..].iter().find(is_beside).map_or(code.list.len(), |&end| end);
        let first = code.at(start);
        let is_compound = TESTING.contains(&first)
            || LOOPING.contains(&first)
            || matches!(first, "else" | "def" | "try" | "except" | "with");
        Phrase {
            tokens: start..end,
            role: if is_compound { Role::Compound } else { Role::Statement },
        }
    };
    starts.iter().enumerate().map(statement).collect()
}

/// The statements, and what each returns or assigns.
fn with_their_values(code: Tokens, mut found: Vec<Phrase>) -> Vec<Phrase> {
    let has_braces = code.vocabulary.layout == Layout::Braces;
    let value = |statement: &Phrase| {
        let parts = Vec::from_iter(code.outermost(statement.tokens.clone()));
        let sign = *parts.iter().find(|&&at| matches!(code.at(at), "return" | "="))?;
        // Perl's statement may end with a condition or a loop.
        let ends = |&&at: &&usize| {
            let word = code.at(at);
            let is_added = code.vocabulary.language == Language::Perl
                && (TESTING.contains(&word) || LOOPING.contains(&word));
            has_braces && (word == ";" || is_added)
        };
        let end = parts.iter().find(ends).map_or(statement.tokens.end, |&end| end);
        let role = if code.at(sign) == "=" { Role::Value } else { Role::Result };
        Some(Phrase { tokens: sign + 1..end, role })
    };
    let statements = found.iter().filter(|phrase| phrase.role == Role::Statement);
    let values = Vec::from_iter(statements.filter_map(value));
    found.extend(values);
    found
}

/// What `and` and `or` join in a condition.
pub fn parts(code: &Tokens, condition: Range<usize>) -> Vec<Range<usize>> {
    let is_connective = |&at: &usize| {
        code.vocabulary.connectives.contains(&code.at(at)) || matches!(code.at(at), "and" | "or")
    };
    let (mut parts, mut start) = (Vec::new(), condition.start);
    for end in code.outermost(condition.clone()).filter(is_connective).chain([condition.end]) {
        parts.extend(Some(start..end).filter(|part| !part.is_empty()));
        start = end + 1;
    }
    parts
}

/// The two sides of a part that has one of these `signs` between them, and its sign.
pub fn sides<'a>(code: &Tokens<'a>, part: &Range<usize>, signs: &[&str]) -> Option<[&'a str; 3]> {
    let sign = code.outermost(part.clone()).find(|&at| signs.contains(&code.at(at)))?;
    Some([code.on_a_line(part.start..sign)?, code.at(sign), code.on_a_line(sign + 1..part.end)?])
}
