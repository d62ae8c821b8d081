//! Cuts a text into tokens, by a pattern for each kind.

use regex_automata::Input;
use regex_automata::meta::Regex;

use crate::script::token::{Kind, MOST_UNCLOSED, Token, comment};

pub struct Lexer {
    patterns: Regex,
    kinds: Vec<Kind>,
}

impl Lexer {
    /// The first pattern that fits wins. That of `Broken` starts a comment which nests, as ML's do,
    /// and which is broken only if it is never closed.
    pub fn new(table: &[(Kind, &str)]) -> Lexer {
        let (kinds, patterns): (_, Vec<&str>) = table.iter().copied().unzip();
        Lexer { patterns: Regex::new_many(&patterns).expect("fixed patterns"), kinds }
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
        let found = self.patterns.find(Input::new(text).range(from..))?;
        let (kind, start, rest) =
            (self.kinds[found.pattern()], found.start(), &text[found.start()..]);
        if kind != Kind::Broken {
            return Some((kind, start, found.end()));
        }
        if let Some(length) = comment(rest.as_bytes()) {
            return Some((Kind::Comment, start, start + length));
        }
        *unclosed += 1;
        let line_end = rest.find('\n').filter(|_| *unclosed <= MOST_UNCLOSED);
        Some((Kind::Broken, start, start + line_end.unwrap_or(rest.len())))
    }
}
