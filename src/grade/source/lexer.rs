//! Cuts a text into tokens, by a pattern for each kind.

use regex::Regex;

use crate::script::token::{Kind, MOST_UNCLOSED, Token, comment};

pub struct Lexer(Regex);

impl Lexer {
    /// The patterns have the groups `comment`, `quoted`, `word` and `number`, and `nested` for the
    /// start of a comment like ML's. Any other match is a symbol.
    pub fn new(patterns: &[&str]) -> Lexer {
        Lexer(Regex::new(&patterns.join("|")).expect("a fixed pattern"))
    }

    /// A minus that cannot subtract, as after one of the `keywords`, is a part of its number.
    pub fn tokens<'a>(&self, text: &'a str, keywords: &[&str]) -> Vec<Token<'a>> {
        let mut found: Vec<Token> = Vec::new();
        let (mut line, mut line_start, mut counted, mut unclosed) = (1, 0, 0, 0);
        while let Some((kind, start, end)) =
            self.next(text, found.last().map_or(0, Token::end), &mut unclosed)
        {
            for (at, _) in text[counted..start].match_indices('\n') {
                (line, line_start) = (line + 1, counted + at + 1);
            }
            counted = start;
            let leads_to_value = |token: &Token| {
                keywords.contains(&token.text)
                    || (token.kind == Kind::Symbol && !matches!(token.text, ")" | "]" | "}"))
            };
            let is_signed = kind == Kind::Number
                && matches!(&found[..], [.., before, minus]
                    if minus.text == "-" && minus.end() == start && leads_to_value(before));
            let start = found.pop_if(|_| is_signed).map_or(start, |minus| minus.start);
            let column = start - line_start + 1;
            found.push(Token { kind, text: &text[start..end], start, line, column });
        }
        found
    }

    /// The kind, start and end of the first token from a byte on.
    fn next(&self, text: &str, from: usize, unclosed: &mut usize) -> Option<(Kind, usize, usize)> {
        let captures = self.0.captures_at(text, from)?;
        let (start, end) = (captures.get(0)?.start(), captures.get(0)?.end());
        if captures.name("nested").is_some() {
            let rest = &text[start..];
            if let Some(length) = comment(rest.as_bytes()) {
                return Some((Kind::Comment, start, start + length));
            }
            *unclosed += 1;
            let line_end = rest.find('\n').filter(|_| *unclosed <= MOST_UNCLOSED);
            return Some((Kind::Broken, start, start + line_end.unwrap_or(rest.len())));
        }
        let kinds = [
            ("word", Kind::Word),
            ("number", Kind::Number),
            ("quoted", Kind::Quoted),
            ("comment", Kind::Comment),
        ];
        let kind = kinds.into_iter().find(|(name, _)| captures.name(name).is_some());
        Some((kind.map_or(Kind::Symbol, |(_, kind)| kind), start, end))
    }
}
