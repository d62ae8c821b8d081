//! Where a file's declarations start and end, found without compiling it, and even if it is broken.

use std::ops::Range;

use crate::call::Function;
use crate::script::token::{Kind, Token, tokens};

const STARTERS: [&str; 13] = [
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
    "abstype",
];

/// A search for a missing `end` reads the rest of the file. After this many, layout alone is used.
const MOST_UNBALANCED: usize = 20;

pub struct Outline<'a> {
    pub source: &'a str,
    /// Without the comments.
    pub tokens: Vec<Token<'a>>,
    pub first_comment: Option<usize>,
    /// The top-level declarations and expressions, as ranges of `tokens`.
    pub declarations: Vec<Range<usize>>,
    /// The names given by `fun` and `val`, other than inside a `let`.
    pub bindings: Vec<Binding<'a>>,
}

#[derive(Clone)]
pub struct Binding<'a> {
    pub name: Token<'a>,
    /// From the name to the end of its last clause.
    pub tokens: Range<usize>,
    pub declaration: usize,
    pub is_fun: bool,
    /// The structure that it stands in, if any.
    pub structure: Option<&'a str>,
    /// Whether it stands between `local` and `in`.
    pub hidden: bool,
}

fn closer(opener: &str) -> Option<&'static str> {
    match opener {
        "(" => Some(")"),
        "[" => Some("]"),
        "{" => Some("}"),
        "let" | "local" | "struct" | "sig" | "abstype" => Some("end"),
        _ => None,
    }
}

fn closes(token: &str) -> bool {
    matches!(token, ")" | "]" | "}" | "end")
}

impl<'a> Outline<'a> {
    pub fn of(source: &'a str) -> Outline<'a> {
        let mut tokens = tokens(source);
        let first_comment =
            tokens.iter().find(|token| token.kind == Kind::Comment).map(|token| token.start);
        tokens.retain(|token| token.kind != Kind::Comment);
        let mut outline = Outline {
            source,
            tokens,
            first_comment,
            declarations: Vec::new(),
            bindings: Vec::new(),
        };
        let (mut start, mut unbalanced) = (0, 0);
        while start < outline.tokens.len() {
            let by_nesting =
                if unbalanced < MOST_UNBALANCED { outline.end_by_nesting(start) } else { None };
            unbalanced += usize::from(by_nesting.is_none());
            let end = by_nesting.unwrap_or_else(|| outline.end_by_layout(start));
            if outline.tokens[start].text != ";" {
                outline.bind(start..end);
                outline.declarations.push(start..end);
            }
            start = end;
        }
        outline
    }

    /// The definition that a call of this function at the end of the file would reach.
    pub fn definition(&self, function: Function) -> Option<&Binding<'a>> {
        let named = self.bindings.iter().filter(|binding| binding.name.text == function.name());
        // `val color = color(p, s)` among the test cases does not replace the function.
        named.filter(|binding| !binding.hidden).max_by_key(|binding| {
            let is_function = binding.is_fun
                || self.tokens[binding.tokens.clone()].iter().any(|t| t.text == "fn");
            (is_function, binding.structure.is_none(), binding.name.start)
        })
    }

    /// The functions that are surely not defined. One in a pattern, as in `val (move, show) = ...`,
    /// has no binding here but may be.
    pub fn missing(&self) -> Vec<Function> {
        let in_pattern = |name: &str, tokens: &[Token]| {
            let mut pattern = tokens.iter().take_while(|token| token.text != "=");
            matches!(tokens, [val, next, ..] if val.text == "val" && next.kind == Kind::Symbol)
                && pattern.any(|token| token.text == name)
        };
        let is_missing = |function: &Function| {
            let mut declarations =
                self.declarations.iter().map(|range| &self.tokens[range.clone()]);
            self.definition(*function).is_none()
                && !declarations.any(|tokens| in_pattern(function.name(), tokens))
        };
        Function::ALL.into_iter().filter(is_missing).collect()
    }

    /// The line of a comment that opens among these tokens and is never closed.
    pub fn unclosed_comment(&self, tokens: Range<usize>) -> Option<usize> {
        self.tokens[tokens]
            .iter()
            .find(|token| token.kind == Kind::Broken && token.text.starts_with("(*"))
            .map(|token| token.line)
    }

    /// The bytes that a range of tokens spans.
    pub fn span(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()
    }

    /// A binding's arguments, each as a range of tokens, from its first clause.
    pub fn arguments(&self, binding: &Binding) -> Vec<Range<usize>> {
        let (mut arguments, mut depth) = (Vec::<Range<usize>>::new(), 0_usize);
        for at in binding.tokens.clone().skip(1) {
            let text = self.tokens[at].text;
            match arguments.last_mut() {
                Some(last) if depth > 0 => last.end = at + 1,
                _ if text.starts_with(['=', ':']) => break,
                _ => arguments.push(at..at + 1),
            }
            depth = (depth + usize::from(closer(text).is_some()))
                .saturating_sub(usize::from(closes(text)));
        }
        arguments
    }

    fn starts(&self, at: usize) -> bool {
        let follows = |word| at > 0 && self.tokens[at - 1].text == word;
        let Token { text, kind, column, .. } = self.tokens[at];
        (STARTERS.contains(&text) && !follows("=") && !follows("where"))
            || (kind == Kind::Broken && (column == 1 || text.starts_with("(*")))
    }

    fn end_by_nesting(&self, start: usize) -> Option<usize> {
        let mut open = Vec::new();
        for (at, token) in self.tokens.iter().enumerate().skip(start) {
            if open.is_empty() && at > start && self.starts(at) {
                return Some(at);
            }
            if open.is_empty() && token.text == ";" {
                return Some(at + 1);
            }
            if closes(token.text) && open.pop() != Some(token.text) {
                return None;
            }
            open.extend(closer(token.text));
        }
        open.is_empty().then_some(self.tokens.len())
    }

    /// Where brackets do not match, the next declaration is the next that is indented no further.
    fn end_by_layout(&self, start: usize) -> usize {
        let next =
            |&at: &usize| self.starts(at) && self.tokens[at].column <= self.tokens[start].column;
        (start + 1..self.tokens.len()).find(next).unwrap_or(self.tokens.len())
    }

    fn bind(&mut self, declaration: Range<usize>) {
        // What is open: brackets, `let`, `struct`, and `local` until its `in`.
        let mut open: Vec<&str> = Vec::new();
        let (mut in_expression, mut in_local) = (0, 0);
        let (mut keyword, mut structure, mut current) = ("", None, None::<usize>);
        for at in declaration.clone() {
            let text = self.tokens[at].text;
            if in_expression == 0 {
                let inner_end = !open.is_empty() && matches!(text, "in" | "end" | ";");
                let last = text == ";" && at + 1 == declaration.end;
                let starts =
                    STARTERS.contains(&text) && (at == declaration.start || !open.is_empty());
                if (starts || inner_end || last || text == "and")
                    && let Some(ended) = current.take()
                {
                    self.bindings[ended].tokens.end = at;
                }
                if starts {
                    keyword = text;
                }
                let mut words = (at + 1..declaration.end)
                    .skip_while(|&n| matches!(self.tokens[n].text, "rec" | "op"));
                match (keyword, words.next().filter(|&n| self.tokens[n].kind == Kind::Word)) {
                    ("structure" | "functor", Some(name)) if starts => {
                        structure = Some(self.tokens[name].text)
                    }
                    ("fun" | "val", Some(name)) if starts || text == "and" => {
                        current = Some(self.bindings.len());
                        self.bindings.push(Binding {
                            name: self.tokens[name],
                            tokens: name..declaration.end,
                            declaration: self.declarations.len(),
                            is_fun: keyword == "fun",
                            structure,
                            hidden: in_local > 0,
                        });
                    }
                    _ => {}
                }
            }
            let is_scope = |opener| matches!(opener, "struct" | "local" | "in");
            if text == "in" && open.last() == Some(&"local") || closes(text) {
                let closed = open.pop();
                in_local -= usize::from(closed == Some("local"));
                in_expression -= usize::from(closed.is_some_and(|opener| !is_scope(opener)));
                open.extend((text == "in").then_some("in"));
            } else if closer(text).is_some() {
                in_local += usize::from(text == "local");
                in_expression += usize::from(!is_scope(text));
                open.push(text);
            }
        }
    }
}
