//! A text cut into tokens, statements and definitions.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use super::edit::Edit;
use super::language::Language;
use super::syntax::{Definition, Statement, Syntax, bare};
use crate::script::token::{Kind, Token};

pub struct Outline<'a> {
    pub text: &'a str,
    pub language: Language,
    pub syntax: &'static Syntax,
    /// Without the comments.
    pub tokens: Vec<Token<'a>>,
    pub comments: Vec<Token<'a>>,
    /// A module is not among them, but what it holds is.
    pub statements: Vec<Statement>,
    pub definitions: Vec<Definition<'a>>,
    /// The indices of the definitions of each name, in order.
    by_name: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str, language: Language) -> Outline<'a> {
        let syntax = language.syntax();
        let (comments, tokens): (_, Vec<Token>) =
            (syntax.lex)(text).into_iter().partition(|token| token.kind == Kind::Comment);
        let statements = (syntax.cut)(&tokens);
        let (mut definitions, mut by_name) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (statement, Statement { names, .. }) in statements.iter().enumerate() {
            for one in names {
                let (name, line) = (bare(tokens[one.at].text), tokens[one.at].line);
                by_name.entry(name).or_default().push(definitions.len());
                let (at, tokens, form) = (one.at, one.tokens.clone(), one.form);
                definitions.push(Definition { name, at, line, tokens, form, statement });
            }
        }
        Outline { text, language, syntax, tokens, comments, statements, definitions, by_name }
    }

    /// Every definition of a name, in order.
    pub fn all_named(&self, name: &str) -> impl DoubleEndedIterator<Item = &Definition<'a>> {
        self.by_name.get(name).into_iter().flatten().map(|&n| &self.definitions[n])
    }

    /// The definitions of a function that the end of the text could call. The last one counts.
    pub fn callable(&self, name: &str) -> Vec<&Definition<'a>> {
        let is_visible = |one: &&Definition| !self.statements[one.statement].is_hidden;
        let mut named = Vec::from_iter(self.all_named(name).filter(is_visible));
        // `val color = color (p, s)` among the test cases does not replace the function.
        if named.iter().any(|one| one.is_function()) {
            named.retain(|one| one.is_function());
        }
        named.sort_by_key(|one| self.path_of(one).is_empty());
        named
    }

    pub fn named(&self, name: &str) -> Option<&Definition<'a>> {
        self.callable(name).pop()
    }

    pub fn path_of(&self, definition: &Definition) -> &str {
        &self.statements[definition.statement].path
    }

    /// The bytes that some tokens span. There must be at least one.
    pub fn span(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()
    }

    pub fn holds(&self, definition: &Definition, byte: usize) -> bool {
        let bytes = self.span(&definition.tokens);
        (bytes.start..=bytes.end).contains(&byte)
    }

    /// The bytes of the statement with this index.
    pub fn bytes(&self, statement: usize) -> Range<usize> {
        self.span(&self.statements[statement].tokens)
    }

    pub fn tokens_of(&self, statement: usize) -> &[Token<'a>] {
        &self.tokens[self.statements[statement].tokens.clone()]
    }

    pub fn lines(&self, statement: usize) -> RangeInclusive<usize> {
        let tokens = self.tokens_of(statement);
        tokens[0].line..=tokens[tokens.len() - 1].line
    }

    /// How many statements start on this line or above it.
    pub fn count_up_to(&self, line: usize) -> usize {
        self.statements.partition_point(|one| self.tokens[one.tokens.start].line <= line)
    }

    /// The last statement that starts at or before this byte.
    pub fn statement_at(&self, byte: usize) -> Option<usize> {
        let starts_by_then = |one: &Statement| self.tokens[one.tokens.start].start <= byte;
        self.statements.partition_point(starts_by_then).checked_sub(1)
    }

    pub fn line_at(&self, byte: usize) -> usize {
        let token = self.tokens.partition_point(|token| token.start <= byte).checked_sub(1);
        let (line, from) = token.map_or((1, 0), |at| (self.tokens[at].line, self.tokens[at].start));
        line + self.text[from..byte].matches('\n').count()
    }

    /// The byte after the last statement at the top of the file that another text starts with too.
    pub fn end_of_same(&self, other: &str) -> usize {
        let same = self.text.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
        // The start of the next one must be the same too, or this one may go on in the other text.
        let tops = self.statements.iter().map(|statement| &statement.top);
        let mut ended =
            tops.filter(|top| self.tokens.get(top.end).is_some_and(|next| next.end() < same));
        ended.next_back().map_or(0, |top| self.span(top).end)
    }

    /// An edit that takes these statements out.
    pub fn without(&self, statements: impl IntoIterator<Item = usize>) -> Edit {
        Edit::many(statements.into_iter().map(|n| (self.bytes(n), String::new())).collect(), 0)
    }

    /// The arguments or the parameters after the name at this token.
    pub fn arguments(&self, name: usize) -> Vec<Range<usize>> {
        self.syntax.arguments(&self.tokens, name)
    }

    /// What commas separate inside a bracket, or else the one argument itself.
    pub fn items(&self, argument: &Range<usize>) -> Vec<Range<usize>> {
        if self.tokens[argument.start].text != "(" || argument.len() < 2 {
            return vec![argument.clone()];
        }
        let (first, end) = (argument.start + 1, argument.end - 1);
        let (mut items, mut start, mut open_angles) = (Vec::new(), first, 0);
        for at in self.syntax.outermost(&self.tokens[first..end]).into_iter().map(|at| first + at) {
            // A type such as `HashMap<Position, i32>` has a comma of its own.
            let is_type = self.tokens[at - 1].text.starts_with(char::is_uppercase);
            match self.tokens[at].text {
                "<" if is_type && self.tokens[at - 1].end() == self.tokens[at].start => {
                    open_angles += 1
                }
                ">" if open_angles > 0 => open_angles -= 1,
                "," if open_angles == 0 => items.push(std::mem::replace(&mut start, at + 1)..at),
                _ => {}
            }
        }
        items.push(start..end);
        items.retain(|item| !item.is_empty());
        items
    }
}
