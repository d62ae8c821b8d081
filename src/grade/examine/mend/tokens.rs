//! What the search knows of a language, and of one stretch of code in it.

use std::ops::Range;

use super::search::Budget;
use crate::grade::source::{Edit, Kind, Language, Outline, Syntax, Token};

/// How the body of a function is put together.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// It is one expression, as in ML.
    Expressions,
    Braces,
    Indentation,
}

/// How a language spells things, and what its programmers get wrong.
pub struct Vocabulary {
    pub language: Language,
    pub layout: Layout,
    /// What one search may spend. The dearer an edit is to try, the less that is.
    pub budget: Budget,
    /// Tokens that people mistake for each other. Neighbours in a family are the likeliest pairs.
    pub families: &'static [&'static [&'static str]],
    /// Operators whose two sides cannot be exchanged freely.
    pub ordered: &'static [&'static str],
    /// Tokens that turn what follows into its opposite.
    pub negations: &'static [&'static str],
    /// What goes in front of a condition in brackets, to negate it.
    pub not: &'static str,
    /// Its words for "and" and "or".
    pub connectives: [&'static str; 2],
    /// How a negative number starts.
    pub minus: &'static str,
    /// Whether an argument follows its function without brackets.
    pub is_curried: bool,
    /// What separates the items between square brackets.
    pub list_separator: &'static str,
    /// The values that mean "nothing": zero, the empty list, and then any others.
    pub nothings: &'static [&'static str],
    /// Its signs for "equals" and "differs from".
    pub equality: (&'static str, &'static str),
    /// The operators that join two sums or two lists.
    pub joiners: &'static [&'static str],
    /// The length of the list `?`, if lists have subscripts.
    pub length: Option<&'static str>,
    /// The method that adds to a list, if there is one.
    pub push: Option<&'static str>,
    /// An expression that gives one of two values, by a condition.
    pub choice: fn(&str, &str, &str) -> String,
    /// A statement that runs another, on a condition.
    pub guard: fn(&str, &str) -> String,
    /// The statement that gives zero, and those that leave a loop or skip a turn of it.
    pub ways_out: (&'static str, &'static [&'static str]),
    /// Code that raises, and that fits wherever a statement or a branch does.
    pub trap: &'static str,
    /// Tokens that are easily left out.
    pub punctuation: &'static [&'static str],
    /// Pairs of what is typed by habit from another language, and what this one has instead.
    pub foreign: &'static [(&'static str, &'static str)],
    /// Whether a line is one that its prompt shows. Such lines get pasted into a file with the code.
    pub is_of_session: fn(&str) -> bool,
    /// The names that come with the language, for spelling.
    pub library: &'static [&'static str],
    pub is_variable: fn(&str) -> bool,
    /// The edits of logic that only this language has, in one definition.
    pub slips: fn(Tokens) -> Vec<Edit>,
    /// The language's own edits that may get these tokens past an error on this line.
    pub typos: fn(&Outline, Tokens, usize) -> Vec<Edit>,
    /// An edit, all through the code, of something that the language never accepts.
    pub certain: fn(&Outline) -> Option<Edit>,
}

impl Vocabulary {
    /// Some tokens of an outline.
    pub fn tokens<'a>(&'a self, outline: &'a Outline, within: Range<usize>) -> Tokens<'a> {
        Tokens { text: outline.text, list: &outline.tokens[within], vocabulary: self }
    }
}

/// The tokens of one function or declaration, without comments.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    /// The whole text that the tokens' offsets count in.
    pub text: &'a str,
    pub list: &'a [Token<'a>],
    pub vocabulary: &'a Vocabulary,
}

impl<'a> Tokens<'a> {
    /// The text of a token, or nothing beyond the ends.
    pub fn at(&self, index: usize) -> &'a str {
        self.list.get(index).map_or("", |token| token.text)
    }

    pub fn before(&self, index: usize) -> &'a str {
        index.checked_sub(1).map_or("", |previous| self.at(previous))
    }

    pub fn bytes(&self, index: usize) -> Range<usize> {
        self.span(index..index + 1)
    }

    /// The bytes of some tokens, of which there must be at least one.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.list[tokens.start].start..self.list[tokens.end - 1].end()
    }

    /// The text of some tokens, if there are any and they stand on one line.
    pub fn on_a_line(&self, tokens: Range<usize>) -> Option<&'a str> {
        let is_there = !tokens.is_empty() && tokens.end <= self.list.len();
        is_there.then(|| &self.text[self.span(tokens)]).filter(|text| !text.contains('\n'))
    }

    /// The blanks that start the line of this token.
    pub fn margin(&self, index: usize) -> &'a str {
        let before = &self.text[..self.list[index].start];
        let line = before.rsplit(['\n', '\x0c']).next().unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }

    /// Those of some tokens that no bracket or block among them holds.
    pub fn outermost(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> + use<'a> {
        let (syntax, list, mut depth) = (self.syntax(), self.list, 0_usize);
        tokens.filter(move |&at| {
            let is_outermost = depth == 0;
            depth += usize::from(syntax.closer(list[at].text).is_some());
            depth = depth.saturating_sub(usize::from(syntax.closes(list[at].text)));
            is_outermost
        })
    }

    /// Is this bar the second of the two round the parameters of a closure?
    pub fn ends_parameters(&self, bar: usize) -> bool {
        let opening = (0..bar).rev().take(20).find(|&at| self.at(at) == "|");
        let starts_value = |at: usize| matches!(self.before(at), "(" | "=" | "," | "move");
        !starts_value(bar) && opening.is_some_and(starts_value)
    }

    /// A call with one argument, as the language writes it.
    pub fn call(&self, name: &str, argument: &str) -> String {
        match self.vocabulary.is_curried {
            true if argument.starts_with('(') || !argument.contains(' ') => {
                format!("{name} {argument}")
            }
            true => format!("{name} ({argument})"),
            false => format!("{name}({argument})"),
        }
    }

    /// The text, with what ends a statement.
    pub fn statement(&self, text: &str) -> String {
        format!("{text}{}", if self.vocabulary.layout == Layout::Braces { ";" } else { "" })
    }

    pub fn syntax(&self) -> &'static Syntax {
        self.vocabulary.language.syntax()
    }

    pub fn is_variable(&self, index: usize) -> bool {
        self.list.get(index).is_some_and(|token| {
            let is_member = self.text[..token.start].ends_with('.')
                && self.before(index) == "."
                && token.text.starts_with(char::is_alphabetic);
            token.kind == Kind::Word
                && !is_member
                && (self.vocabulary.is_variable)(token.text)
                && !self.syntax().is_keyword(token.text)
        })
    }

    /// Is it a word, a number or a string, and no keyword?
    fn is_atom(&self, index: usize) -> bool {
        let token = self.list.get(index);
        token.is_some_and(|token| {
            token.kind != Kind::Symbol && !self.syntax().is_keyword(token.text)
        })
    }

    /// Does this token start an argument that follows its function without brackets?
    pub fn is_curried_argument(&self, index: usize) -> bool {
        self.vocabulary.is_curried
            && index > 0
            && (self.is_atom(index - 1) || self.syntax().closes(self.before(index)))
    }

    pub fn is_called(&self, index: usize) -> bool {
        let has_argument = self.at(index + 1) == "("
            || (self.vocabulary.is_curried
                && (self.at(index + 1) == "[" || self.is_atom(index + 1)));
        has_argument && self.is_variable(index) && !self.is_curried_argument(index)
    }

    /// Each variable that is known by `index`, the nearest first. They are functions if that token is one.
    pub fn variables_near(&self, index: usize) -> Vec<&'a str> {
        let line = self.list.get(index).map_or(0, |token| token.line);
        let is_like =
            |&n: &usize| self.is_variable(n) && self.is_called(n) == self.is_called(index);
        // A name may be given later on the line, as in Python's `x for x in row`.
        let is_known = |&n: &usize| self.list[n].line <= line || self.is_called(n);
        let mut places = Vec::from_iter((0..self.list.len()).filter(is_like).filter(is_known));
        places.sort_by_key(|&n| n.abs_diff(index));
        let mut seen = std::collections::HashSet::new();
        places.into_iter().map(|n| self.at(n)).filter(|name| seen.insert(*name)).collect()
    }

    pub fn number(&self, index: usize) -> Option<i32> {
        let token = self.list.get(index).filter(|token| token.kind == Kind::Number)?;
        token
            .text
            .replace(self.vocabulary.minus, "-")
            .parse()
            .ok()
            .filter(|n: &i32| (-9999..9999).contains(n))
    }

    /// A number as the language writes it.
    pub fn spell(&self, number: i32) -> String {
        number.to_string().replace('-', self.vocabulary.minus)
    }

    /// `new` as a replacement for a token, with a space where it would fuse with the one before.
    pub fn apart(&self, index: usize, new: &str) -> String {
        let is_operator = |c: char| c.is_ascii_punctuation() && !"()[]{},;\"'_$".contains(c);
        let fuses = self.text[..self.list[index].start].ends_with(is_operator)
            && new.starts_with(is_operator);
        // OCaml reads `f -1` as a subtraction.
        if new.starts_with('-')
            && new.len() > 1
            && self.is_atom(index)
            && self.is_curried_argument(index)
        {
            return format!("({new})");
        }
        format!("{}{new}", if fuses { " " } else { "" })
    }

    /// The bracket that closes the one at `open`.
    pub fn closer(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        (open..self.list.len())
            .find(|&n| {
                depth += bracket(self.at(n));
                depth <= 0
            })
            .filter(|&close| close > open)
    }

    /// The token at which the word or the bracket starts that ends at this one.
    pub fn start_of_item(&self, last: usize) -> usize {
        (0..last).rev().take(100).find(|&at| self.closer(at) == Some(last)).unwrap_or(last)
    }

    /// What separates the items in the bracket at `open`.
    pub fn separator(&self, open: usize) -> &'static str {
        if self.at(open) == "[" { self.vocabulary.list_separator } else { "," }
    }

    /// The items between the bracket at `open` and its closer, which separators part.
    pub fn items(&self, open: usize) -> Vec<Range<usize>> {
        let Some(close) = self.closer(open) else { return Vec::new() };
        let (mut items, mut start, mut depth) = (Vec::new(), open + 1, 0);
        for n in open + 1..=close {
            if n == close || (depth == 0 && self.at(n) == self.separator(open)) {
                items.push(start..n);
                start = n + 1;
            }
            depth += bracket(self.at(n));
        }
        items.retain(|item| !item.is_empty());
        items
    }
}

/// 1 for a bracket that opens, -1 for one that closes, and otherwise 0.
fn bracket(token: &str) -> i32 {
    match token {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}
