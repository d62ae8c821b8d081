//! How Rust is read.

use std::sync::LazyLock;

use super::lexer::Lexer;
use super::nesting::{self, Module, Rules};
use super::syntax::{Form, Name, Role, Syntax, words};
use crate::script::token::{Kind, Token};

static LEXER: LazyLock<Lexer> = LazyLock::new(|| {
    Lexer::new(&[
        (Kind::Comment, r"//.*|(?s:/\*.*?\*/)"),
        (Kind::Quoted, r##"(?s:r#".*?"#|"(?:[^"\\]|\\.)*")|'(?:[^'\\\n]|\\.)'"##),
        (Kind::Word, "(?:r#)?[A-Za-z_][A-Za-z0-9_]*"),
        (Kind::Number, "[0-9]+"),
        (Kind::Symbol, r"\.\.=?|->|=>|::|&&|\|\||[-+*<>=!]=|\S"),
    ])
});

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "as", "break", "const", "continue", "else", "enum", "fn", "for", "if", "impl", "in", "let",
    "loop", "match", "mod", "move", "mut", "pub", "return", "static", "struct", "trait", "type",
    "use", "while",
];

pub static SYNTAX: Syntax = Syntax {
    lex: |text| LEXER.tokens(text, &["return", "in", "if"]),
    keywords: KEYWORDS,
    built_in: &["true", "false"],
    defining: "fn",
    blocks: &[],
    is_ordered: false,
    cut: |tokens| {
        nesting::cut(tokens, &Rules { syntax: &SYNTAX, starts, separator: "", module, describe })
    },
    uses: words,
};

fn starts(before: &[Token], rest: &[Token]) -> bool {
    let (last, next) = (before[before.len() - 1], rest[0]);
    let is_files_attribute =
        matches!(before, [_, bang, ..] if bang.text == "!") && last.text == "]";
    let has_ended = matches!(last.text, "}" | ";") || (is_files_attribute && before[0].text == "#");
    // The item before may lack its semicolon.
    let is_new_item =
        matches!(next.text, "fn" | "pub") && next.column == 1 && before[0].text != "#";
    (has_ended && (next.kind == Kind::Word || next.text == "#")) || is_new_item
}

/// The word that says what kind of item it is, after its attributes and its `pub`.
fn keyword(tokens: &[Token]) -> Option<usize> {
    let is_prefix = |at: usize| {
        matches!(tokens[at].text, "#" | "!" | "[" | "(" | "pub")
            || (tokens[at].text == "const"
                && tokens.get(at + 1).is_some_and(|next| next.text == "fn"))
    };
    SYNTAX.outermost(tokens).into_iter().find(|&at| !is_prefix(at))
}

fn is_for_tests(tokens: &[Token]) -> bool {
    tokens[..keyword(tokens).unwrap_or(0)].iter().any(|token| token.text == "test")
}

fn module(tokens: &[Token]) -> Option<Module> {
    let at = keyword(tokens)?;
    let [word, name, open, .., close] = tokens[at..] else { return None };
    let is_module =
        (word.text, open.text, close.text) == ("mod", "{", "}") && !is_for_tests(tokens);
    let parts = vec![(at + 3..tokens.len() - 1, false)];
    is_module.then(|| Module { prefix: format!("{}::", name.text), parts })
}

fn describe(tokens: &[Token]) -> (Role, Vec<Name>) {
    let Some(at) = keyword(tokens).filter(|at| at + 1 < tokens.len()) else {
        return (Role::Scope, Vec::new());
    };
    let named = |at: usize, end: usize, form: Form| Name { at, tokens: at..end, form };
    let after =
        |word: &str| Vec::from_iter((1..tokens.len()).filter(|&n| tokens[n - 1].text == word));
    match tokens[at].text {
        _ if is_for_tests(tokens) => (Role::Code, Vec::new()),
        "fn" => (Role::Code, vec![named(at + 1, tokens.len(), Form::Function)]),
        "const" | "static" => {
            let name = if tokens[at + 1].text == "mut" { at + 2 } else { at + 1 };
            let value = (name < tokens.len()).then(|| named(name, tokens.len(), Form::Value));
            (Role::Code, Vec::from_iter(value))
        }
        "use" if !after("as").is_empty() => {
            let alias = |at: usize| Name { at, tokens: 0..tokens.len(), form: Form::Part };
            (Role::Code, after("as").into_iter().map(alias).collect())
        }
        "macro_rules" if at + 2 < tokens.len() => {
            (Role::Scope, vec![named(at + 2, tokens.len(), Form::Part)])
        }
        // Each method goes on to the next.
        _ => {
            let methods = after("fn");
            let ends = methods.iter().skip(1).map(|next| next - 1).chain([tokens.len()]);
            let names = methods.iter().zip(ends).filter(|(at, end)| *at < end);
            (Role::Scope, names.map(|(&at, end)| named(at, end, Form::Part)).collect())
        }
    }
}
