//! How OCaml is read.

use std::sync::LazyLock;

use super::lexer::Lexer;
use super::nesting::{self, Module, Rules};
use super::sml::{bindings, structure, values};
use super::syntax::{Form, Name, Role, Syntax};
use crate::script::token::{Kind, Token};

static LEXER: LazyLock<Lexer> = LazyLock::new(|| {
    Lexer::new(&[
        (Kind::Broken, r"\(\*"),
        (Kind::Quoted, r#"(?s:"(?:[^"\\]|\\.)*"|\{\|.*?\|\})|'(?:[^'\\\n]|\\.)'"#),
        (Kind::Word, "[A-Za-z_][A-Za-z0-9_']*"),
        (Kind::Number, "[0-9]+"),
        (Kind::Symbol, r";;|->|=>|::|&&|\|\||\|>|<>|[<>=!:]=|\S"),
    ])
});

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "and", "as", "begin", "do", "done", "downto", "else", "end", "exception", "for", "fun",
    "function", "if", "in", "include", "let", "match", "module", "of", "open", "rec", "sig",
    "struct", "then", "to", "try", "type", "when", "while", "with",
];

pub static SYNTAX: Syntax = Syntax {
    lex: |text| LEXER.tokens(text, &["then", "else", "in", "if"]),
    keywords: KEYWORDS,
    built_in: &["true", "false", "not"],
    defining: "let",
    blocks: &["begin", "struct", "sig", "object"],
    is_ordered: true,
    cut: |tokens| {
        nesting::cut(tokens, &Rules { syntax: &SYNTAX, starts, separator: ";;", module, describe })
    },
    uses: |tokens| values(tokens, &SYNTAX),
};

const SETTING_SCOPE: [&str; 6] = ["type", "open", "module", "exception", "include", "#"];

/// A `let` inside a definition is indented further, or follows something that is not finished.
fn starts(before: &[Token], rest: &[Token]) -> bool {
    let last = before[before.len() - 1].text;
    let is_unfinished = ["in", "=", "->", "then", "else", "do", ";", "let", "|"].contains(&last);
    let is_item = rest[0].text == "let" || SETTING_SCOPE.contains(&rest[0].text);
    (is_item && !is_unfinished && rest[0].column <= before[0].column)
        || rest[0].kind == Kind::Broken
}

fn module(tokens: &[Token]) -> Option<Module> {
    structure(tokens, &SYNTAX).filter(|_| tokens[0].text == "module")
}

fn describe(tokens: &[Token]) -> (Role, Vec<Name>) {
    let form_of = |binding: &[Token]| {
        let body = binding.iter().skip_while(|token| token.text != "=").nth(1);
        match (binding.get(1).map(|token| token.text), body.map(|token| token.text)) {
            (Some("=" | ":"), Some("fun" | "function")) => Form::Lambda,
            (Some("=" | ":") | None, _) => Form::Value,
            _ => Form::Function,
        }
    };
    match tokens[0].text {
        "let" => (Role::Code, bindings(tokens, &SYNTAX, form_of)),
        first if SETTING_SCOPE.contains(&first) => (Role::Scope, Vec::new()),
        _ => (Role::Expression, Vec::new()),
    }
}
