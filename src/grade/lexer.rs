//! Cuts source into tokens, in the languages other than ML. Comments are left out, and the text
//! need not compile.

use std::sync::LazyLock;

use regex::Regex;

use crate::script::token::{Kind, Token};

pub static PERL: LazyLock<Lexer> = LazyLock::new(|| {
    Lexer::new(&[
        r"(?<skipped>(?ms:^=[a-z].*?(?:^=cut|\z))|#[^\n]*)",
        r#"(?<quoted>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"#,
        r"(?<word>(?:\$#|[$@%])?\$*[A-Za-z_][A-Za-z0-9_]*(?:::[A-Za-z0-9_]+)*)",
        r"(?<number>[0-9]+(?:\.[0-9]+)?)",
        r"<[A-Z]*>|<=>|\$#|\$[0-9|,]|\.\.|->|=>|[=!]~|\+\+|--|&&|\|\||//|[-+*.<>=!]=|\S",
    ])
});

pub static PYTHON: LazyLock<Lexer> = LazyLock::new(|| {
    Lexer::new(&[
        r#"(?<skipped>#[^\n]*|(?s:""".*?"""|'''.*?'''))"#,
        r#"(?<quoted>[a-z]?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'))"#,
        r"(?<word>[A-Za-z_][A-Za-z0-9_]*)|(?<number>[0-9]+)|->|//|&&|\|\||[-+*<>=!:]=|\S",
    ])
});

pub static OCAML: LazyLock<Lexer> = LazyLock::new(|| {
    Lexer::new(&[
        r"(?<skipped>(?s:\(\*.*?\*\)))",
        r#"(?<quoted>(?s:"(?:[^"\\]|\\.)*")|'(?:[^'\\\n]|\\.)')"#,
        r"(?<word>[A-Za-z_][A-Za-z0-9_']*)|(?<number>[0-9]+)|;;|->|=>|::|&&|\|\||\|>|<>|[<>=!:]=|\S",
    ])
});

pub static RUST: LazyLock<Lexer> = LazyLock::new(|| {
    Lexer::new(&[
        r"(?<skipped>//[^\n]*|(?s:/\*.*?\*/))",
        r#"(?<quoted>(?s:"(?:[^"\\]|\\.)*")|'(?:[^'\\\n]|\\.)')"#,
        r"(?<word>(?:r#)?[A-Za-z_][A-Za-z0-9_]*)|(?<number>[0-9]+)|\.\.=?|->|=>|::|&&|\|\||[-+*<>=!]=|\S",
    ])
});

pub struct Lexer(Regex);

impl Lexer {
    /// The patterns have the groups `skipped`, `quoted`, `word` and `number`. Any other match is a
    /// symbol.
    fn new(patterns: &[&str]) -> Lexer {
        Lexer(Regex::new(&patterns.join("|")).expect("a fixed pattern"))
    }

    /// A minus that cannot subtract, as after one of the `keywords`, is a part of its number.
    pub fn tokens<'a>(&self, text: &'a str, keywords: &[&str]) -> Vec<Token<'a>> {
        let mut found: Vec<Token> = Vec::new();
        let (mut line, mut line_start, mut counted) = (1, 0, 0);
        for captures in self.0.captures_iter(text).filter(|found| found.name("skipped").is_none()) {
            let Some(whole) = captures.get(0) else { continue };
            let kinds = [("quoted", Kind::Quoted), ("word", Kind::Word), ("number", Kind::Number)];
            let kind = kinds
                .iter()
                .find(|(name, _)| captures.name(name).is_some())
                .map_or(Kind::Symbol, |&(_, kind)| kind);
            for (at, _) in text[counted..whole.start()].match_indices('\n') {
                (line, line_start) = (line + 1, counted + at + 1);
            }
            counted = whole.start();
            let leads_to_value = |token: &Token| {
                keywords.contains(&token.text)
                    || (token.kind == Kind::Symbol && !matches!(token.text, ")" | "]" | "}"))
            };
            let is_signed = kind == Kind::Number
                && matches!(&found[..], [.., before, minus]
                    if minus.text == "-" && minus.end() == whole.start() && leads_to_value(before));
            let start = found.pop_if(|_| is_signed).map_or(whole.start(), |minus| minus.start);
            let column = start - line_start + 1;
            found.push(Token { kind, text: &text[start..whole.end()], start, line, column });
        }
        found
    }
}
