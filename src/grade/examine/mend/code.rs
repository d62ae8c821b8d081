//! One definition, with all that the families of edits need to know of it.

use std::collections::HashSet;
use std::ops::{Deref, Range};

use super::phrases::{COMPARING, Phrase, Role, ends_of_heads, phrases, starts_head};
use super::tokens::{Layout, Tokens};
use crate::grade::source::sml::in_annotations;
use crate::grade::source::{Language, Token};

/// What a token is a part of.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// A type, or the `=` of a definition. A change to it would only fail to compile.
    Fixed,
    /// It gives names to things.
    Pattern,
    Expression,
}

pub struct Code<'a> {
    pub tokens: Tokens<'a>,
    /// All the tokens of the file.
    pub file: Tokens<'a>,
    pub phrases: Vec<Phrase>,
    pub parts: Vec<Part>,
    /// The variables that are given a value which nothing then uses. A slip often leaves one behind.
    pub unused: Vec<usize>,
    /// The names that are counted with or compared, anywhere in the file.
    numbers: HashSet<&'a str>,
}

impl<'a> Deref for Code<'a> {
    type Target = Tokens<'a>;

    fn deref(&self) -> &Tokens<'a> {
        &self.tokens
    }
}

impl<'a> Code<'a> {
    pub fn of(tokens: Tokens<'a>, file: &'a [Token<'a>]) -> Code<'a> {
        let (file, parts) = (Tokens { list: file, ..tokens }, parts(tokens));
        let is_unused = |&at: &usize| {
            let next = (at + 1..tokens.list.len()).find(|&n| tokens.at(n) == tokens.at(at));
            at > 0
                && parts[at] == Part::Pattern
                && tokens.is_variable(at)
                && next.is_none_or(|next| parts[next] == Part::Pattern)
        };
        let is_operator = |word: &str| {
            matches!(word, "+" | "-" | "*" | "~" | "+=" | "-=" | "++")
                || (word != "=" && COMPARING.contains(&word))
        };
        let is_number = |&at: &usize| {
            is_operator(file.before(at))
                || is_operator(file.at(at + 1))
                || (file.at(at + 1) == "=" && file.number(at + 2).is_some())
        };
        let numbers = (0..file.list.len()).filter(is_number).map(|at| file.at(at)).collect();
        let unused = (0..tokens.list.len()).filter(is_unused).collect();
        Code { tokens, file, phrases: phrases(tokens), parts, unused, numbers }
    }

    /// Whether this variable seems to hold a number.
    pub fn is_number(&self, name: &str) -> bool {
        self.numbers.contains(name)
    }

    /// The variables that have been given a value before this token, and have not been used.
    pub fn unused_at(&self, at: usize) -> Vec<&'a str> {
        self.unused.iter().rev().filter(|&&n| n < at).map(|&n| self.at(n)).take(4).collect()
    }

    /// The tokens of each phrase that has this role.
    pub fn all(&self, role: Role) -> impl Iterator<Item = Range<usize>> {
        self.phrases.iter().filter(move |one| one.role == role).map(|one| one.tokens.clone())
    }

    /// The first parameter, which in the handout's functions is the position.
    pub fn first_parameter(&self) -> Option<&'a str> {
        let head = self.syntax().arguments(self.list, 0).into_iter().next()?;
        let first = head.clone().find(|&at| self.is_variable(at))?;
        let is_pair = self.before(first) == "("
            && (self.at(first + 1), self.at(first + 3)) == (",", ")")
            && (first > head.start + 1 || self.vocabulary.language == Language::OCaml);
        self.on_a_line(if is_pair { first - 1..first + 4 } else { first..first + 1 })
    }
}

fn parts(code: Tokens) -> Vec<Part> {
    let count = code.list.len();
    let mut parts = vec![Part::Expression; count];
    if code.vocabulary.layout == Layout::Expressions {
        let (is_type, mut is_in_head) = (in_annotations(code.list, code.syntax()), true);
        for (at, is_end) in ends_of_heads(code).into_iter().enumerate() {
            if is_end || is_type[at] {
                parts[at] = Part::Fixed;
            } else if is_in_head {
                parts[at] = Part::Pattern;
            }
            is_in_head = starts_head(code.at(at)) || (is_in_head && !is_end);
        }
        return parts;
    }
    let is_perl = code.vocabulary.language == Language::Perl;
    for start in 0..count {
        let is_first_on_line = start > 0 && code.list[start].line > code.list[start - 1].line;
        let ends: &[&str] = match code.at(start) {
            _ if start == 0 && !is_perl && code.vocabulary.layout == Layout::Braces => &["{", "="],
            _ if start == 0 && !is_perl => &[":", "="],
            "my" => &["=", ";", "("],
            "let" | "for" | "lambda" if !is_perl => &["=", "in", ";", "{"],
            "|" if !is_perl && !code.ends_parameters(start) => &["|"],
            _ if is_first_on_line && code.vocabulary.layout == Layout::Indentation => &["="],
            _ => continue,
        };
        // Perl's `my ($a, $b)` starts with its bracket.
        let from = start + 1 + usize::from(code.at(start) == "my" && code.at(start + 1) != "(");
        let ends_it = |&at: &usize| ends.contains(&code.at(at)) && !(is_perl && at == start + 1);
        let Some(end) = code.outermost(from.min(count)..count).find(ends_it) else { continue };
        // Python names something only where nothing but names stands before the `=`.
        let is_name = |at: usize| code.is_variable(at) || matches!(code.at(at), "," | "(" | ")");
        if ends == ["="] && !(start..end).all(is_name) {
            continue;
        }
        let is_type = in_annotations(&code.list[start..end], code.syntax());
        for at in start..end {
            let is_fixed = is_type[at - start] || matches!(code.at(at), "<" | ">" | "&" | "->");
            parts[at] = if is_fixed { Part::Fixed } else { Part::Pattern };
        }
        if ends != ["="] {
            parts[end] = Part::Fixed;
        }
    }
    parts
}
