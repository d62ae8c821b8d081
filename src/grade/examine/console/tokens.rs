//! Perl cut into tokens, well enough to find the slips in it. Comments and POD are left out.

use std::ops::Range;

use crate::grade::source::Language;
use crate::script::token::{Kind, Token};

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    Language::Perl.tokens(text)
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
