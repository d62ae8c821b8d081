//! What the search for mends knows of Standard ML, and the typos that only it has.

use super::slips;
use crate::grade::examine::mend::phrases::expression_end;
use crate::grade::examine::mend::{Budget, Layout, Tokens, Vocabulary};
use crate::grade::source::sml::declares_type;
use crate::grade::source::{Change, Edit, Kind, Language, NEW_LINE, Outline};

#[rustfmt::skip]
const LIBRARY: &[&str] = &[
    "true", "false", "nil", "not", "null", "hd", "tl", "length", "rev", "map", "app", "foldl", "foldr",
    "print", "concat", "abs", "div", "mod", "SOME", "NONE", "valOf", "getOpt", "isSome", "int", "bool",
    "list", "string", "unit", "List.exists", "List.all", "List.filter", "List.find", "List.tabulate",
    "List.concat", "List.map", "List.nth", "List.foldl", "List.app", "Int.toString", "String.concat",
    "String.concatWith",
];

#[rustfmt::skip]
pub static VOCABULARY: Vocabulary = Vocabulary {
    language: Language::Sml,
    layout: Layout::Expressions,
    budget: Budget { candidates: 1000, proofs: 4, first_batch: 70 },
    families: &[
        &["<", "<=", "=", "<>"], &[">", ">=", "=", "<>"], &["<", ">"], &["<=", ">="], &["<", ">="],
        &["<=", ">"], &["<", "<>", ">"], &["-", "+", "*"], &["div", "mod"], &["andalso", "orelse"],
        &["true", "false"], &["::", "@"], &["hd", "tl"], &["foldl", "foldr"], &["map", "app"],
        &["List.exists", "List.all"], &["Int.min", "Int.max"], &["NONE", "(SOME 0)"],
    ],
    ordered: &["-", "::", "@", "^"],
    negations: &["~", "not", "rev", "abs", "tl"],
    not: "not ",
    connectives: ["andalso", "orelse"],
    minus: "~",
    is_curried: true,
    list_separator: ",",
    nothings: &["0", "[]", "false", "true", "NONE", "1", "~1"],
    equality: ("=", "<>"),
    joiners: &["@", "+"],
    length: None,
    push: None,
    choice: |test, yes, no| format!("if {test} then {yes} else {no}"),
    guard: |_, _| String::new(),
    ways_out: ("", &[]),
    trap: "(raise General.Bind)",
    punctuation: &[")", "(", "end", "]", "[", ",", ";", "=", "|", "in", "then", "of", "=>", "let", "val", "fun", "^"],
    foreign: &[
        ("&&", "andalso"), ("||", "orelse"), ("and", "andalso"), ("or", "orelse"), ("==", "="), ("!=", "<>"),
        ("!", "not"), ("->", "=>"), ("=<", "<="), ("=>", ">="), ("elif", "else if"), ("elsif", "else if"),
        ("elseif", "else if"), ("%", "mod"), ("/", "div"), ("+", "^"), ("++", "@"), (":", "::"), ("-", "~"),
        ("=~", "= ~"), ("<>~", "<> ~"), ("*~", "* ~"), ("+~", "+ ~"), ("=>~", "=> ~"), (">=~", ">= ~"),
        ("return", ""),
    ],
    is_of_session: |line| {
        ["- ", "> ", "val it = "].iter().any(|start| line.starts_with(start)) || (line.starts_with("val ") && line.replace(' ', "").contains("=fn:"))
    },
    library: LIBRARY,
    is_variable: |name| {
        let is_type = matches!(name, "position" | "state" | "direction");
        name != "_" && !name.contains('.') && !LIBRARY.contains(&name) && !is_type
    },
    slips: slips::edits,
    typos,
    certain: tildes,
};

/// The handout's type definitions, by name.
const TYPES: [(&str, &str); 6] = [
    ("color", "int"),
    ("position", "int * int"),
    ("piece", "(int * int) * int"),
    ("pieces", "((int * int) * int) list"),
    ("state", "int * ((int * int) * int) list"),
    ("direction", "int * int"),
];

/// Tokens after which a `-` has nothing to subtract from.
const NEEDS_A_VALUE: [&str; 16] =
    ["(", ",", "[", "=", "<>", "=>", "then", "else", "of", "|", "in", "*", "<", ">", "<=", ">="];

/// Puts `~` for each `-` that starts a negative number.
fn tildes(outline: &Outline) -> Option<Edit> {
    let tokens = &outline.tokens;
    let is_negative = |&at: &usize| {
        let text = |back: usize| at.checked_sub(back).map_or("", |n| tokens[n].text);
        let (minus, next) = (tokens[at], tokens[at + 1]);
        // In `fun mark -1`, the name is followed by a pattern.
        let starts_value = NEEDS_A_VALUE.contains(&text(1))
            || (matches!(text(2), "fun" | "|") && next.kind == Kind::Number);
        minus.text == "-"
            && starts_value
            && (next.kind == Kind::Number || (next.kind == Kind::Word && next.start == minus.end()))
    };
    let minuses = (0..tokens.len().saturating_sub(1)).filter(is_negative);
    let changes =
        Vec::from_iter(minuses.map(|at| (tokens[at].start..tokens[at + 1].start, "~".to_owned())));
    (!changes.is_empty()).then(|| Edit::many(changes, 0).typo().doing(Change::Tilde))
}

fn typos(outline: &Outline, code: Tokens, _: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    // An `if` that only prints still needs its `else`.
    for at in (0..code.list.len()).filter(|&at| code.at(at) == "then") {
        let end = expression_end(code, at + 1);
        if code.at(end) != "else" {
            edits.push(Edit::insert(code.bytes(end - 1).end, " else ()", 1));
        }
    }
    // One of the handout's types is never defined, or is defined wrongly.
    let is_defined = |name: &str| {
        outline.tokens.windows(2).any(|pair| declares_type(&pair[0]) && pair[1].text == name)
    };
    let undefined = TYPES
        .iter()
        .filter(|(name, _)| code.list.iter().any(|token| token.text == *name) && !is_defined(name));
    let types = String::from_iter(
        undefined.map(|(name, meaning)| format!("type {name} = {meaning}{NEW_LINE}")),
    );
    if !types.is_empty() {
        edits.push(Edit::insert(code.bytes(0).start, types, 2));
    }
    for (name, meaning) in
        TYPES.into_iter().filter(|(name, _)| (code.at(0), code.at(1)) == ("type", name))
    {
        edits.push(Edit::new(code.span(0..code.list.len()), format!("type {name} = {meaning}"), 4));
    }
    edits.into_iter().map(Edit::typo).collect()
}
