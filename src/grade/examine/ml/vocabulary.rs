//! What the search for mends knows of Standard ML.

use crate::grade::examine::mend::Vocabulary;
use crate::script::token::Kind;

#[rustfmt::skip]
pub const KEYWORDS: &[&str] = &[
    "abstype", "and", "andalso", "as", "case", "datatype", "do", "else", "end", "exception", "fn",
    "fun", "functor", "handle", "if", "in", "infix", "let", "local", "of", "op", "open", "orelse",
    "raise", "rec", "sig", "signature", "struct", "structure", "then", "type", "val", "while",
];

#[rustfmt::skip]
const LIBRARY: &[&str] = &[
    "true", "false", "nil", "not", "null", "hd", "tl", "length", "rev", "map", "app", "foldl", "foldr",
    "print", "concat", "abs", "div", "mod", "SOME", "NONE", "valOf", "getOpt", "isSome", "int", "bool",
    "list", "string", "unit", "List.exists", "List.all", "List.filter", "List.find", "List.tabulate",
    "List.concat", "List.map", "List.nth", "List.foldl", "List.app", "Int.toString", "String.concat",
    "String.concatWith",
];

#[rustfmt::skip]
pub const ML: Vocabulary = Vocabulary {
    keywords: KEYWORDS,
    families: &[
        &["<", "<=", "=", "<>"], &[">", ">=", "=", "<>"], &["<", ">"], &["<=", ">="], &["<", ">="],
        &["<=", ">"], &["<", "<>", ">"], &["-", "+", "*"], &["div", "mod"], &["andalso", "orelse"],
        &["true", "false"], &["::", "@"], &["hd", "tl"], &["foldl", "foldr"],
        &["List.exists", "List.all"], &["Int.min", "Int.max"], &["NONE", "(SOME 0)"],
        &["\"*\"", "\"O\"", "\".\"", "\"X\""], &["\"0\"", "\"O\""], &["\"* \"", "\"O \"", "\". \"", "\"X \""],
        &["\"0 \"", "\"O \""], &["\" \"", "\"\\n\"", "\"\""],
    ],
    ordered: &["-", "::", "@", "^"],
    negations: &["~", "not", "rev", "abs", "tl"],
    minus: "~",
    punctuation: &[")", "(", "end", "]", "[", ",", ";", "=", "|", "in", "then", "of", "=>", "let", "val", "fun", "^"],
    foreign: &[
        ("&&", "andalso"), ("||", "orelse"), ("and", "andalso"), ("or", "orelse"), ("==", "="), ("!=", "<>"),
        ("!", "not"), ("->", "=>"), ("=<", "<="), ("=>", ">="), ("elif", "else if"), ("elsif", "else if"),
        ("elseif", "else if"), ("%", "mod"), ("/", "div"), ("+", "^"), ("++", "@"), (":", "::"), ("-", "~"),
        ("=~", "= ~"), ("<>~", "<> ~"), ("*~", "* ~"), ("+~", "+ ~"), ("=>~", "=> ~"), (">=~", ">= ~"),
        ("return", ""),
    ],
    library: LIBRARY,
    is_variable: |name| {
        let is_type = matches!(name, "position" | "state" | "direction");
        name != "_" && !name.contains('.') && !LIBRARY.contains(&name) && !is_type
    },
    is_called_before: |next| matches!(next.text, "(" | "[") || (next.kind != Kind::Symbol && !KEYWORDS.contains(&next.text)),
};

/// The handout's type definitions, by name.
pub const TYPES: [(&str, &str); 6] = [
    ("color", "int"),
    ("position", "int * int"),
    ("piece", "(int * int) * int"),
    ("pieces", "((int * int) * int) list"),
    ("state", "int * ((int * int) * int) list"),
    ("direction", "int * int"),
];
