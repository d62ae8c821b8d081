//! The languages that are only cut into tokens.

use std::sync::LazyLock;

use super::lexer::Lexer;
use super::python;
use super::syntax::Syntax;
use crate::script::token::Kind;

#[rustfmt::skip]
pub static RUBY: Syntax = Syntax::of_tokens(
    |text| (python::SYNTAX.lex)(text),
    &[
        "and", "break", "class", "def", "do", "else", "elsif", "end", "for", "function", "if", "in",
        "not", "or", "return", "while", "yield",
    ],
);

#[rustfmt::skip]
pub static C: Syntax = Syntax::of_tokens(
    |text| C_LEXER.tokens(text, &[]),
    &[
        "break", "case", "class", "const", "continue", "do", "else", "enum", "for", "function",
        "if", "in", "int", "let", "new", "return", "static", "struct", "switch", "var", "void",
        "while",
    ],
);

static C_LEXER: LazyLock<Lexer> = LazyLock::new(|| {
    Lexer::new(&[
        (Kind::Comment, r"//.*|(?s:/\*.*?\*/)"),
        (Kind::Quoted, r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`"#),
        (Kind::Word, "[A-Za-z_$][A-Za-z0-9_$]*"),
        (Kind::Number, "[0-9]+"),
        (Kind::Symbol, r"->|=>|&&|\|\||[-+*<>=!]=+|\S"),
    ])
});

#[rustfmt::skip]
pub static LISP: Syntax = Syntax::of_tokens(
    |text| LISP_LEXER.tokens(text, &[]),
    &[
        "and", "cond", "define", "else", "if", "lambda", "let", "let*", "match", "not", "or",
    ],
);

static LISP_LEXER: LazyLock<Lexer> = LazyLock::new(|| {
    Lexer::new(&[
        (Kind::Comment, r";.*|(?s:#\|.*?\|#)"),
        (Kind::Quoted, r#""(?:[^"\\]|\\.)*""#),
        (Kind::Word, "[A-Za-z_][-A-Za-z0-9_?!*<>=/]*"),
        (Kind::Number, "[0-9]+"),
        (Kind::Symbol, r"\S"),
    ])
});

#[rustfmt::skip]
pub static HASKELL: Syntax = Syntax::of_tokens(
    |text| HASKELL_LEXER.tokens(text, &[]),
    &[
        "case", "data", "do", "else", "if", "in", "let", "of", "otherwise", "then", "type", "where",
    ],
);

static HASKELL_LEXER: LazyLock<Lexer> = LazyLock::new(|| {
    Lexer::new(&[
        (Kind::Comment, r"--.*|(?s:\{-.*?-\})"),
        (Kind::Quoted, r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'"#),
        (Kind::Word, "[A-Za-z_][A-Za-z0-9_']*"),
        (Kind::Number, "[0-9]+"),
        (Kind::Symbol, r"->|<-|::|&&|\|\||[<>=/]=|\S"),
    ])
});
