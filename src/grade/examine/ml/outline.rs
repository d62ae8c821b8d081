//! Where a file's declarations start and end, found without compiling it, and even if it is broken.

use std::ops::Range;

use crate::call::Function;
use crate::script::token::{Kind, Token, tokens};

const STARTERS: [&str; 14] = [
    "val",
    "fun",
    "type",
    "datatype",
    "exception",
    "structure",
    "signature",
    "functor",
    "local",
    "open",
    "infix",
    "infixr",
    "nonfix",
    "abstype",
];

/// A search for a missing `end` reads the rest of the file. After this many, layout alone is used.
const MOST_UNBALANCED: usize = 20;
/// A `local` or a `structure` that lies deeper than this is not looked into.
const MOST_DEPTH: usize = 8;

pub struct Outline<'a> {
    pub source: &'a str,
    /// Without the comments.
    pub tokens: Vec<Token<'a>>,
    pub comments: Vec<Token<'a>>,
    /// The top-level declarations and expressions, as ranges of `tokens`.
    pub top_level: Vec<Range<usize>>,
    /// The same, but with each `local` and `structure` replaced by what it holds.
    pub declarations: Vec<Declaration>,
    /// The names given by `fun` and `val`, other than inside a `let`.
    pub bindings: Vec<Binding<'a>>,
    unbalanced: usize,
}

#[derive(Clone)]
pub struct Declaration {
    pub tokens: Range<usize>,
    /// The index in `top_level` of what it is, or stands in.
    pub top: usize,
    /// Whether each bracket and `let` in it is closed.
    pub is_balanced: bool,
    /// Whether it is a bare expression, such as `show(init);`.
    pub is_expression: bool,
}

#[derive(Clone)]
pub struct Binding<'a> {
    pub name: Token<'a>,
    /// From the name, or the pattern that holds it, to the end of its last clause.
    pub tokens: Range<usize>,
    pub declaration: usize,
    pub is_fun: bool,
    /// Whether it is one name of several in a pattern, as in `val (black, white) = ...`.
    pub in_pattern: bool,
    pub scope: Scope,
}

#[derive(Clone, Default)]
pub struct Scope {
    /// The structures that it stands in, as `Othello.Rules.`, or nothing.
    pub path: String,
    /// Whether it stands between `local` and `in`.
    pub hidden: bool,
    depth: usize,
}

pub fn closer(opener: &str) -> Option<&'static str> {
    match opener {
        "(" => Some(")"),
        "[" => Some("]"),
        "{" => Some("}"),
        "let" | "local" | "struct" | "sig" | "abstype" => Some("end"),
        _ => None,
    }
}

pub fn closes(token: &str) -> bool {
    matches!(token, ")" | "]" | "}" | "end")
}

impl<'a> Outline<'a> {
    pub fn of(source: &'a str) -> Outline<'a> {
        let (comments, tokens) =
            tokens(source).into_iter().partition(|token| token.kind == Kind::Comment);
        let (top_level, declarations, bindings) = Default::default();
        let mut outline =
            Outline { source, tokens, comments, top_level, declarations, bindings, unbalanced: 0 };
        for (tokens, is_balanced) in outline.split(0..outline.tokens.len()) {
            outline.top_level.push(tokens.clone());
            outline.add(tokens, is_balanced, Scope::default());
        }
        outline
    }

    /// The definitions that the end of the file can reach of the function with this name, in order.
    pub fn definitions(&self, name: &str) -> Vec<&Binding<'a>> {
        let named = self
            .bindings
            .iter()
            .filter(|binding| binding.name.text == name && !binding.scope.hidden);
        let mut named = Vec::from_iter(named);
        // `val color = color(p, s)` among the test cases does not replace the function.
        let is_function = |binding: &&Binding| {
            binding.is_fun
                || self.tokens[binding.tokens.clone()].iter().any(|token| token.text == "fn")
        };
        if named.iter().any(is_function) {
            named.retain(is_function);
        }
        named.sort_by_key(|binding| binding.scope.path.is_empty());
        named
    }

    /// The definition that a call of this function at the end of the file would reach.
    pub fn definition(&self, function: Function) -> Option<&Binding<'a>> {
        self.definitions(function.name()).pop()
    }

    /// The first comment that is never closed.
    pub fn unclosed_comment(&self) -> Option<&Token<'a>> {
        self.tokens.iter().find(|token| token.kind == Kind::Broken && token.text.starts_with("(*"))
    }

    pub fn has(&self, word: &str) -> bool {
        self.tokens.iter().any(|token| token.text == word)
    }

    /// The bytes that a range of tokens spans.
    pub fn span(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()
    }

    /// The bytes of the declaration with this index.
    pub fn bytes(&self, declaration: usize) -> Range<usize> {
        self.span(&self.declarations[declaration].tokens)
    }

    pub fn tokens_of(&self, declaration: usize) -> &[Token<'a>] {
        &self.tokens[self.declarations[declaration].tokens.clone()]
    }

    /// Whether a declaration computes values, rather than naming types or setting up scope.
    pub fn has_code(&self, declaration: usize) -> bool {
        self.declarations[declaration].is_expression
            || matches!(self.tokens_of(declaration)[0].text, "fun" | "val")
    }

    /// The last declaration that starts at or before this byte.
    pub fn declaration_at(&self, byte: usize) -> Option<usize> {
        self.declarations
            .partition_point(|one| self.tokens[one.tokens.start].start <= byte)
            .checked_sub(1)
    }

    /// A binding's arguments, each as a range of tokens, from its first clause.
    pub fn arguments(&self, binding: &Binding) -> Vec<Range<usize>> {
        let mut arguments: Vec<Range<usize>> = Vec::new();
        for at in self.outermost(binding.tokens.clone()).skip(1) {
            if let Some(last) = arguments.last_mut() {
                last.end = at;
            }
            if self.tokens[at].text.starts_with(['=', ':']) {
                break;
            }
            arguments.push(at..binding.tokens.end);
        }
        arguments
    }

    /// The tokens of a range that are inside no bracket or `let` of that range, but for the closers.
    pub fn outermost(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        let mut depth = 0_usize;
        tokens.filter(move |&at| {
            let (text, is_outermost) = (self.tokens[at].text, depth == 0);
            depth = (depth + usize::from(closer(text).is_some()))
                .saturating_sub(usize::from(closes(text)));
            is_outermost
        })
    }

    /// Cuts tokens into declarations, and says of each whether it is balanced.
    fn split(&mut self, within: Range<usize>) -> Vec<(Range<usize>, bool)> {
        let (mut start, mut found) = (within.start, Vec::new());
        while start < within.end {
            let trusts_nesting = self.unbalanced < MOST_UNBALANCED;
            let by_nesting =
                trusts_nesting.then(|| self.end_by_nesting(start..within.end)).flatten();
            self.unbalanced += usize::from(by_nesting.is_none());
            let end = by_nesting.unwrap_or_else(|| self.end_by_layout(start..within.end));
            if self.tokens[start].text != ";" {
                found.push((start..end, by_nesting.is_some()));
            }
            start = end;
        }
        found
    }

    fn starts(&self, at: usize) -> bool {
        let follows = |word| at > 0 && self.tokens[at - 1].text == word;
        let Token { text, kind, column, .. } = self.tokens[at];
        (STARTERS.contains(&text)
            && !(text.ends_with("type") && (follows("=") || follows("where"))))
            || (kind == Kind::Broken && (column == 1 || text.starts_with("(*")))
    }

    fn end_by_nesting(&self, within: Range<usize>) -> Option<usize> {
        let mut open = Vec::new();
        for at in within.clone() {
            let text = self.tokens[at].text;
            if open.is_empty() && at > within.start && (self.starts(at) || text == "in") {
                return Some(at);
            }
            if open.is_empty() && (text == ";" || text == "in") {
                return Some(at + 1);
            }
            if closes(text) && open.pop() != Some(text) {
                return None;
            }
            open.extend(closer(text));
        }
        open.is_empty().then_some(within.end)
    }

    /// Where brackets do not match, the next declaration is the next that is indented no further.
    fn end_by_layout(&self, within: Range<usize>) -> usize {
        let column = self.tokens[within.start].column;
        let is_next = |&at: &usize| {
            let token = self.tokens[at];
            (self.starts(at) && token.column <= column)
                || (token.text == "in" && token.column < column)
        };
        (within.start + 1..within.end).find(is_next).unwrap_or(within.end)
    }

    /// The tokens between `local` or `struct` and the last `end`, if these are such a container.
    fn contents(&self, tokens: &Range<usize>) -> Option<Range<usize>> {
        let opener = match self.tokens[tokens.start].text {
            "local" => tokens.start,
            "structure" => {
                self.outermost(tokens.clone()).find(|&at| self.tokens[at].text == "struct")?
            }
            _ => return None,
        };
        let end = (opener + 1..tokens.end).rfind(|&at| self.tokens[at].text == "end")?;
        Some(opener + 1..end)
    }

    fn add(&mut self, tokens: Range<usize>, is_balanced: bool, scope: Scope) {
        let first = self.tokens[tokens.start].text;
        let Some(contents) = self.contents(&tokens).filter(|_| scope.depth < MOST_DEPTH) else {
            if matches!(first, "fun" | "val") {
                self.bind(tokens.clone(), &scope);
            }
            let (top, is_expression) = (self.top_level.len() - 1, !STARTERS.contains(&first));
            self.declarations.push(Declaration { tokens, top, is_balanced, is_expression });
            return;
        };
        let mut inner = Scope { depth: scope.depth + 1, ..scope.clone() };
        if first == "local" {
            inner.hidden = true;
        } else {
            inner.path += &format!("{}.", self.tokens[tokens.start + 1].text);
        }
        for (mut part, is_balanced) in self.split(contents) {
            if self.tokens[part.start].text == "in" {
                inner.hidden = scope.hidden;
                part.start += 1;
            }
            if !part.is_empty() {
                self.add(part, is_balanced, inner.clone());
            }
        }
    }

    /// Adds the names that a `fun` or a `val` gives. `and` separates its bindings.
    fn bind(&mut self, tokens: Range<usize>, scope: &Scope) {
        let is_fun = self.tokens[tokens.start].text == "fun";
        let end = tokens.end - usize::from(self.tokens[tokens.end - 1].text == ";");
        let ands = self.outermost(tokens.clone()).filter(|&at| self.tokens[at].text == "and");
        let bounds = Vec::from_iter([tokens.start].into_iter().chain(ands).chain([end]));
        for pair in bounds.windows(2) {
            let is_prefix = |at: usize| {
                matches!(self.tokens[at].text, "rec" | "op")
                    || self.tokens[at].text.starts_with('\'')
            };
            let Some(start) = (pair[0] + 1..pair[1]).find(|&at| !is_prefix(at)) else { continue };
            let in_pattern = !is_fun && self.tokens[start].kind != Kind::Word;
            let head = self.tokens[start..pair[1]].iter().take_while(|token| token.text != "=");
            let names = head
                .take(if in_pattern { 50 } else { 1 })
                .filter(|token| token.kind == Kind::Word && token.text != "_");
            for name in Vec::from_iter(names.copied()) {
                let (tokens, declaration, scope) =
                    (start..pair[1], self.declarations.len(), scope.clone());
                self.bindings.push(Binding {
                    name,
                    tokens,
                    declaration,
                    is_fun,
                    in_pattern,
                    scope,
                });
            }
        }
    }
}
