//! Cuts tokens into statements by their brackets or, where those do not match, by their layout.

use std::ops::Range;

use super::syntax::{Name, Role, Statement, Syntax};
use crate::script::token::{Kind, Token};

/// A search for a missing bracket reads the rest of the file. After this many, layout alone is used.
const MOST_UNBALANCED: usize = 20;
/// A module that lies deeper than this is not looked into.
const MOST_DEPTH: usize = 8;

/// A language's rules. The indices that they give count from the first token that they are given.
pub struct Rules {
    pub syntax: &'static Syntax,
    /// Given a statement so far and the tokens after it, does the next statement start there?
    pub starts: fn(&[Token], &[Token]) -> bool,
    /// The token that may stand between two statements, and is a part of neither.
    pub separator: &'static str,
    /// What a statement holds, if it is a module.
    pub module: fn(&[Token]) -> Option<Module>,
    pub describe: fn(&[Token]) -> (Role, Vec<Name>),
}

pub struct Module {
    /// What goes in front of its names, such as `Rules.`.
    pub prefix: String,
    /// The parts that hold its statements, each with whether those are hidden.
    pub parts: Vec<(Range<usize>, bool)>,
}

/// Where some statements stand.
#[derive(Clone, Default)]
struct Place {
    top: Option<Range<usize>>,
    path: String,
    is_hidden: bool,
    depth: usize,
}

struct Cutter<'t, 'a> {
    tokens: &'t [Token<'a>],
    rules: &'t Rules,
    statements: Vec<Statement>,
    unbalanced: usize,
}

pub fn cut(tokens: &[Token], rules: &Rules) -> Vec<Statement> {
    let mut cutter = Cutter { tokens, rules, statements: Vec::new(), unbalanced: 0 };
    cutter.cut(0..tokens.len(), &Place::default());
    cutter.statements
}

impl Cutter<'_, '_> {
    fn cut(&mut self, within: Range<usize>, place: &Place) {
        let mut start = within.start;
        while start < within.end {
            if self.tokens[start].text == self.rules.separator {
                start += 1;
                continue;
            }
            let rest = &self.tokens[start..within.end];
            let by_nesting = if self.unbalanced < MOST_UNBALANCED {
                self.length_by_nesting(rest, true)
            } else {
                None
            };
            self.unbalanced += usize::from(by_nesting.is_none());
            let length = by_nesting
                .or_else(|| self.length_of_module(rest))
                .unwrap_or_else(|| self.length_by_layout(rest));
            self.add(start..start + length, by_nesting.is_some(), place);
            start += length;
        }
    }

    /// A module that `end` closes is still whole if a bracket inside it is missing.
    fn length_of_module(&self, rest: &[Token]) -> Option<usize> {
        let may_be = !self.rules.syntax.blocks.is_empty() && self.unbalanced < MOST_UNBALANCED;
        let length = may_be.then(|| self.length_by_nesting(rest, false))??;
        (self.rules.module)(&rest[..length]).map(|_| length)
    }

    fn length_by_nesting(&self, rest: &[Token], counts_brackets: bool) -> Option<usize> {
        let Rules { syntax, starts, separator, .. } = self.rules;
        let mut open = Vec::new();
        for (at, token) in rest.iter().enumerate() {
            let may_end = open.is_empty() && at > 0;
            if may_end && (token.text == *separator || starts(&rest[..at], &rest[at..])) {
                return Some(at);
            }
            if token.kind == Kind::Symbol && !counts_brackets {
                continue;
            }
            if syntax.closes(token.text) && open.pop() != Some(token.text) {
                return None;
            }
            open.extend(syntax.closer(token.text));
        }
        open.is_empty().then_some(rest.len())
    }

    /// The next statement is the next that is indented no further.
    fn length_by_layout(&self, rest: &[Token]) -> usize {
        let is_next = |&at: &usize| {
            rest[at].column <= rest[0].column && (self.rules.starts)(&rest[..at], &rest[at..])
        };
        let length = (1..rest.len()).find(is_next).unwrap_or(rest.len());
        length - usize::from(rest[length - 1].text == self.rules.separator)
    }

    fn add(&mut self, tokens: Range<usize>, is_balanced: bool, place: &Place) {
        let (own, first) = (&self.tokens[tokens.clone()], tokens.start);
        let shifted = |range: Range<usize>| first + range.start..first + range.end;
        let top = place.top.clone().unwrap_or(tokens.clone());
        if let Some(module) = (self.rules.module)(own).filter(|_| place.depth < MOST_DEPTH) {
            for (part, is_hidden) in module.parts {
                let inner = Place {
                    top: Some(top.clone()),
                    path: format!("{}{}", place.path, module.prefix),
                    is_hidden: place.is_hidden || is_hidden,
                    depth: place.depth + 1,
                };
                self.cut(shifted(part), &inner);
            }
            return;
        }
        let (role, mut names) = (self.rules.describe)(own);
        for name in &mut names {
            (name.at, name.tokens) = (first + name.at, shifted(name.tokens.clone()));
        }
        let (path, is_hidden) = (place.path.clone(), place.is_hidden || role == Role::Scope);
        self.statements.push(Statement { tokens, top, is_balanced, role, names, path, is_hidden });
    }
}
