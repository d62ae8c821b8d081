//! Perl cut into tokens, well enough to find the slips in it. Comments and POD are left out.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::script::token::{Kind, Token};

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r"(?<skipped>(?ms:^=[a-z].*?(?:^=cut|\z))|#[^\n]*)",
        r#"(?<quoted>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"#,
        r"(?<word>(?:\$#|[$@%])?\$*[A-Za-z_][A-Za-z0-9_]*(?:::[A-Za-z0-9_]+)*)",
        r"(?<number>[0-9]+(?:\.[0-9]+)?)",
        r"<[A-Z]*>|<=>|\$#|\$[0-9|,]|\.\.|->|=>|[=!]~|\+\+|--|&&|\|\||//|[-+*.<>=!]=|\S",
    ];
    Regex::new(&patterns.join("|")).expect("a fixed pattern")
});

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut found: Vec<Token> = Vec::new();
    let (mut line, mut counted) = (1, 0);
    for captures in TOKEN.captures_iter(text).filter(|captures| captures.name("skipped").is_none())
    {
        let Some(whole) = captures.get(0) else { continue };
        let kinds = [("quoted", Kind::Quoted), ("word", Kind::Word), ("number", Kind::Number)];
        let kind = kinds
            .iter()
            .find(|(name, _)| captures.name(name).is_some())
            .map_or(Kind::Symbol, |&(_, kind)| kind);
        line += text[counted..whole.start()].matches('\n').count();
        counted = whole.start();
        // A minus that cannot subtract is a part of the number.
        let is_signed = matches!(&found[..], [.., before, minus] if minus.text == "-"
            && minus.end() == whole.start()
            && (before.text == "return" || (before.kind == Kind::Symbol && !matches!(before.text, ")" | "]" | "}"))));
        let start = if kind == Kind::Number && is_signed {
            found.pop().map_or(0, |minus| minus.start)
        } else {
            whole.start()
        };
        found.push(Token { kind, text: &text[start..whole.end()], start, line, column: 0 });
    }
    found
}

/// A named `sub`, or a stretch of code between two.
pub struct Part<'a> {
    pub package: &'a str,
    /// Empty for code outside any `sub`.
    pub name: &'a str,
    pub tokens: Range<usize>,
}

/// Cuts a program into its parts. A `sub` ends at its closing brace or, failing that, at the next `sub`.
pub fn parts<'a>(tokens: &[Token<'a>]) -> Vec<Part<'a>> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let (mut parts, mut depth) = (vec![Part { package: "main", name: "", tokens: 0..0 }], 0);
    let mut package = "main";
    for at in 0..tokens.len() {
        if text(at) == "package" {
            package = text(at + 1);
        } else if text(at) == "sub"
            && tokens.get(at + 1).is_some_and(|name| name.kind == Kind::Word)
        {
            parts.push(Part { package, name: text(at + 1), tokens: at..at });
            depth = 0;
        }
        depth += i32::from(text(at) == "{") - i32::from(text(at) == "}");
        let Some(last) = parts.last_mut() else { continue };
        last.tokens.end = at + 1;
        if text(at) == "}" && depth == 0 && !last.name.is_empty() {
            parts.push(Part { package, name: "", tokens: at + 1..at + 1 });
        }
    }
    parts.retain(|part| !part.tokens.is_empty());
    parts
}
