//! How Python is read.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::lexer::Lexer;
use super::nesting::{self, Rules};
use super::syntax::{Form, Name, Role, Syntax, words};
use crate::script::token::{Kind, Token};

static LEXER: LazyLock<Lexer> = LazyLock::new(|| {
    Lexer::new(&[
        (Kind::Comment, "#.*"),
        (Kind::Quoted, r#"[a-zF]?(?s:""".*?"""|'''.*?''')"#),
        (Kind::Quoted, r#"[a-zF]?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"#),
        (Kind::Word, "[A-Za-z_][A-Za-z0-9_]*"),
        (Kind::Number, "[0-9]+"),
        (Kind::Symbol, r"->|//|&&|\|\||[-+*<>=!:]=|\S"),
    ])
});

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "and", "as", "break", "class", "continue", "def", "elif", "else", "except", "finally", "for",
    "from", "if", "import", "in", "is", "lambda", "not", "or", "pass", "raise", "return", "try",
    "while", "with", "yield",
];

pub static SYNTAX: Syntax = Syntax {
    lex: |text| LEXER.tokens(text, &["return", "else", "if", "in", "and", "or"]),
    keywords: KEYWORDS,
    built_in: &["True", "False", "None"],
    defining: "def",
    blocks: &[],
    is_ordered: false,
    cut: |tokens| {
        let rules = Rules { syntax: &SYNTAX, starts, separator: "", module: |_| None, describe };
        nesting::cut(tokens, &rules)
    },
    uses,
};

fn starts(before: &[Token], rest: &[Token]) -> bool {
    let goes_on = ["else", "elif", "except", "finally", ")", "]", "}"].contains(&rest[0].text);
    let is_continued = before[before.len() - 1].text == "\\";
    let awaits_definition = || before[0].text == "@" && keyword_of_definition(before).is_none();
    rest[0].column == 1 && !goes_on && !is_continued && !awaits_definition()
}

fn keyword_of_definition(tokens: &[Token]) -> Option<usize> {
    tokens.iter().position(|token| token.column == 1 && matches!(token.text, "def" | "class"))
}

fn describe(tokens: &[Token]) -> (Role, Vec<Name>) {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let only = |at: usize, form: Form| vec![Name { at, tokens: at..tokens.len(), form }];
    if let Some(at) = keyword_of_definition(tokens).filter(|at| at + 1 < tokens.len()) {
        let form = if text(at) == "def" { Form::Function } else { Form::Part };
        return (Role::Code, only(at + 1, form));
    }
    if tokens[0].kind == Kind::Word && text(1) == "=" {
        return (Role::Code, only(0, if text(2) == "lambda" { Form::Lambda } else { Form::Value }));
    }
    // A statement that fills a list in, as `STEPS.remove((0, 0))` does, is a part of its definition.
    let is_filled = |at: usize| starts_line(tokens, at) && matches!(text(at + 1), "." | "[");
    let is_named = |at: usize| at > 0 && matches!(text(at - 1), "def" | "class" | "as");
    let mut places = assigned(tokens);
    places.extend((0..tokens.len()).filter(|&at| is_filled(at) || is_named(at)));
    let part = |at: usize| Name { at, tokens: 0..tokens.len(), form: Form::Part };
    let names = Vec::from_iter(places.into_iter().map(part));
    let imports = text(1) != "__name__" && tokens.iter().any(|token| token.text == "import");
    let role = match (imports, names.is_empty()) {
        (true, true) => Role::Scope,
        (false, true) => Role::Expression,
        (_, false) => Role::Code,
    };
    (role, names)
}

fn starts_line(tokens: &[Token], at: usize) -> bool {
    at == 0 || tokens[at - 1].line < tokens[at].line
}

/// The names that stand on the left of an `=`, or between `for` and `in`.
fn assigned(tokens: &[Token]) -> Vec<usize> {
    let (mut found, mut targets) = (Vec::new(), None);
    let outside_brackets = HashSet::<usize>::from_iter(SYNTAX.outermost(tokens));
    for (at, token) in tokens.iter().enumerate() {
        if token.text == "for" || (starts_line(tokens, at) && outside_brackets.contains(&at)) {
            targets = Some(Vec::new());
        }
        let Some(names) = &mut targets else { continue };
        let is_called = tokens.get(at + 1).is_some_and(|next| next.text == "(");
        match token.text {
            "for" | "," | "(" | ")" => {}
            "=" | "in" | ":" => found.extend(targets.take().unwrap_or_default()),
            word if token.kind == Kind::Word && !is_called && !SYNTAX.is_keyword(word) => {
                names.push(at)
            }
            _ => targets = None,
        }
    }
    found
}

/// A function's own variables hide those of the file, such as a test's `state`.
fn uses<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut own = HashSet::<&str>::from_iter(assigned(tokens).iter().map(|&at| tokens[at].text));
    if tokens.get(1).is_some_and(|token| token.text == "(") && tokens[0].column > 1 {
        let header = tokens.windows(2).take_while(|pair| pair[0].text != ")");
        own.extend(
            header.filter(|pair| matches!(pair[0].text, "(" | ",")).map(|pair| pair[1].text),
        );
    }
    let calls = tokens.windows(2).filter(|pair| pair[1].text == "(");
    calls.for_each(|pair| _ = own.remove(pair[0].text));
    words(tokens).into_iter().filter(|word| !own.contains(word)).collect()
}
