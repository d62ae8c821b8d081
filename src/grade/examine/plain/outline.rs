//! A text cut into tokens and top-level definitions. It need not compile.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::grade::examine::mend::{Tokens, Vocabulary};
use crate::grade::source::Language;
use crate::script::token::{Kind, Token};

pub struct Syntax {
    pub lexer: Language,
    /// Does a top-level statement start with this token, given the one before and the brackets open?
    pub starts_statement: fn(Option<&Token>, &Token, i32) -> bool,
    /// The words that may come before a definition's name, and those of which one must.
    pub before_name: &'static [&'static str],
    pub defining: &'static [&'static str],
    /// The words that start a statement which loads a library.
    pub importing: &'static [&'static str],
    pub vocabulary: Vocabulary,
}

/// A top-level statement.
pub struct Definition<'a> {
    /// Empty if it defines no function or value.
    pub name: &'a str,
    pub tokens: Vec<Token<'a>>,
}

pub struct Outline<'a> {
    pub text: &'a str,
    pub syntax: &'static Syntax,
    pub definitions: Vec<Definition<'a>>,
}

fn bracket(token: &Token) -> i32 {
    i32::from(matches!(token.text, "(" | "[" | "{"))
        - i32::from(matches!(token.text, ")" | "]" | "}"))
}

impl Definition<'_> {
    pub fn bytes(&self) -> Range<usize> {
        self.tokens.first().map_or(0, |token| token.start)..self.tokens.last().map_or(0, Token::end)
    }

    pub fn line(&self) -> usize {
        self.tokens.first().map_or(1, |token| token.line)
    }

    pub fn is_balanced(&self) -> bool {
        self.tokens.iter().map(bracket).sum::<i32>() == 0
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.tokens.iter().any(|token| token.text == name)
    }

    /// The tokens after its name, up to the first `end` that is outside brackets.
    pub fn header(&self, end: &str) -> Vec<&str> {
        let after_name = self.tokens.iter().skip_while(|token| token.text != self.name).skip(1);
        let mut depth = 0;
        let inside = after_name.take_while(|token| {
            let is_end = depth == 0 && token.text == end;
            depth += bracket(token);
            !is_end
        });
        inside.map(|token| token.text).collect()
    }
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str, syntax: &'static Syntax) -> Outline<'a> {
        let (mut statements, mut depth): (Vec<Vec<Token>>, i32) = (Vec::new(), 0);
        let tokens = syntax.lexer.tokens(text);
        // A text that is indented as a whole is cut as if it were not.
        let margin = tokens.iter().map(|token| token.column - 1).min().unwrap_or(0);
        for token in tokens {
            let moved = Token { column: token.column - margin, ..token };
            let before = statements.last().and_then(|tokens| tokens.last());
            if before.is_none() || (syntax.starts_statement)(before, &moved, depth) {
                statements.push(Vec::new());
                depth = 0;
            }
            depth += bracket(&token);
            statements.last_mut().into_iter().for_each(|tokens| tokens.push(token));
        }
        let definition = |tokens: Vec<Token<'a>>| {
            let at =
                tokens.iter().take_while(|token| syntax.before_name.contains(&token.text)).count();
            let defines = tokens[..at].iter().any(|token| syntax.defining.contains(&token.text));
            // Python needs no word to define a constant.
            let is_assigned = tokens.get(1).is_some_and(|token| matches!(token.text, "=" | ":"));
            let name =
                tokens.get(at).filter(|name| (defines || is_assigned) && name.kind == Kind::Word);
            Definition { name: name.map_or("", |name| name.text), tokens }
        };
        Outline { text, syntax, definitions: statements.into_iter().map(definition).collect() }
    }

    /// The last definition of a name is the one that counts.
    pub fn named(&self, name: &str) -> Option<&Definition<'a>> {
        self.definitions.iter().rfind(|definition| definition.name == name)
    }

    /// The statement to blame for an error on this line. A compiler may notice a missing bracket
    /// only much later.
    pub fn blamed_for(&self, line: usize) -> Option<&Definition<'a>> {
        let mut so_far = self.definitions.iter().filter(|definition| definition.line() <= line);
        so_far.clone().find(|definition| !definition.is_balanced()).or(so_far.next_back())
    }

    /// A definition, and all that it uses directly or through others, but not through `beyond`.
    pub fn reached_from(&self, name: &'a str, beyond: &[&str]) -> Vec<&Definition<'a>> {
        let (mut names, mut found) = (BTreeSet::from([name]), Vec::from_iter(self.named(name)));
        let mut next = 0;
        while let Some(&definition) = found.get(next) {
            let used = definition.tokens.iter().filter(|token| token.kind == Kind::Word);
            let new =
                used.filter(|token| !beyond.contains(&token.text) && names.insert(token.text));
            found.extend(new.filter_map(|token| self.named(token.text)).collect::<Vec<_>>());
            next += 1;
        }
        found
    }

    pub fn all_tokens(&self) -> Vec<Token<'a>> {
        self.definitions.iter().flat_map(|definition| definition.tokens.clone()).collect()
    }

    pub fn for_mending<'t>(&'t self, list: &'t [Token<'t>]) -> Tokens<'t> {
        Tokens { text: self.text, list, language: &self.syntax.vocabulary }
    }
}
