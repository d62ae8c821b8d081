//! How Perl is read. Its patterns and quotes can hide brackets, so only the braces of a `sub` count.

use std::sync::LazyLock;

use super::lexer::Lexer;
use super::syntax::{Form, Name, Role, Statement, Syntax};
use crate::script::token::{Kind, Token};

static LEXER: LazyLock<Lexer> = LazyLock::new(|| {
    Lexer::new(&[
        (Kind::Comment, r"(?ms:^=[a-z].*?(?:^=cut|\z))|#.*"),
        (Kind::Quoted, r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"#),
        (Kind::Word, r"(?:\$#|[$@%])?\$*[A-Za-z_][A-Za-z0-9_]*(?:::[A-Za-z0-9_]+)*"),
        (Kind::Number, r"[0-9]+(?:\.[0-9]+)?"),
        (
            Kind::Symbol,
            r"<[A-Z]*>|<=>|\$#|\$[0-9|,]|\.\.|->|=>|[=!]~|\+\+|--|&&|\|\||//|[-+*.<>=!]=|\S",
        ),
    ])
});

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "and", "else", "elsif", "eq", "for", "foreach", "if", "last", "local", "my", "ne", "next",
    "not", "or", "our", "package", "return", "sub", "unless", "until", "use", "while",
];

pub static SYNTAX: Syntax = Syntax {
    lex: |text| LEXER.tokens(text, &["return"]),
    keywords: KEYWORDS,
    built_in: &["print", "push", "shift"],
    defining: "sub",
    blocks: &[],
    is_ordered: false,
    cut,
    // A `sub` compiles without those that it calls.
    uses: |_| Vec::new(),
};

/// Each named `sub` is a statement, and so is each stretch between two. A `sub` ends at its closing
/// brace or, failing that, at the next `sub`.
fn cut(tokens: &[Token]) -> Vec<Statement> {
    let starts_sub = |at: usize| {
        tokens[at].text == "sub" && tokens.get(at + 1).is_some_and(|name| name.kind == Kind::Word)
    };
    let (mut statements, mut package, mut start) = (Vec::new(), "main", 0);
    while start < tokens.len() {
        let next_sub = (start + 1..tokens.len()).find(|&at| starts_sub(at)).unwrap_or(tokens.len());
        let mut depth = 0;
        let closing = (start..next_sub).find(|&at| {
            depth += i32::from(tokens[at].text == "{") - i32::from(tokens[at].text == "}");
            tokens[at].text == "}" && depth == 0
        });
        let is_sub = starts_sub(start);
        let end = closing.filter(|_| is_sub).map_or(next_sub, |brace| brace + 1);
        let name = Name { at: start + 1, tokens: start + 1..end, form: Form::Function };
        statements.push(Statement {
            tokens: start..end,
            top: start..end,
            is_balanced: !is_sub || closing.is_some(),
            role: if is_sub { Role::Code } else { Role::Scope },
            names: Vec::from_iter((is_sub && end > start + 1).then_some(name)),
            path: format!("{package}::"),
            is_hidden: false,
        });
        let declared = tokens[start..end].windows(2).rfind(|pair| pair[0].text == "package");
        package = declared.map_or(package, |pair| pair[1].text);
        start = end;
    }
    statements
}
