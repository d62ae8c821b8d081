//! How Standard ML is read. OCaml is read by some of the same functions.

use std::collections::HashSet;
use std::ops::Range;

use super::nesting::{self, Module, Rules};
use super::syntax::{Form, Name, Role, Statement, Syntax, bare};
use crate::script::token::{Kind, Token, tokens};

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "abstype", "and", "andalso", "as", "case", "datatype", "do", "else", "end", "exception", "fn",
    "fun", "functor", "handle", "if", "in", "infix", "let", "local", "of", "op", "open", "orelse",
    "raise", "rec", "sig", "signature", "struct", "structure", "then", "type", "val", "while",
];

pub static SYNTAX: Syntax = Syntax {
    lex: tokens,
    keywords: KEYWORDS,
    built_in: &["true", "false", "nil", "not", "div", "mod"],
    defining: "fun",
    blocks: &["let", "local", "struct", "sig", "abstype"],
    is_ordered: true,
    cut,
    uses: |tokens| values(tokens, &SYNTAX),
};

#[rustfmt::skip]
const SETTING_SCOPE: [&str; 12] = [
    "type", "datatype", "exception", "structure", "signature", "functor", "local", "open", "infix",
    "infixr", "nonfix", "abstype",
];

/// In `fun p at board = ...`, the name is `at` if that has been made infix.
fn cut(tokens: &[Token]) -> Vec<Statement> {
    let rules = Rules { syntax: &SYNTAX, starts, separator: ";", module, describe };
    let (mut statements, mut infixes) = (nesting::cut(tokens, &rules), HashSet::new());
    for statement in &mut statements {
        let (first, own) = (statement.tokens.start, &tokens[statement.tokens.clone()]);
        if matches!(own[0].text, "infix" | "infixr") {
            infixes.extend(own[1..].iter().map(|token| token.text).filter(|&text| text != ";"));
        } else if own[0].text == "fun" && !infixes.is_empty() {
            let head = SYNTAX.outermost(own).into_iter().take_while(|&at| own[at].text != "=");
            let mut operators = head.skip(2).filter(|&at| own[at].kind != Kind::Number);
            if let Some(at) = operators.find(|&at| infixes.contains(own[at].text)) {
                // Any others that it defines follow an `and`.
                let end = SYNTAX.outermost(own).into_iter().find(|&n| own[n].text == "and");
                let tokens = first + 1..first + end.unwrap_or(own.len());
                statement.names.retain(|name| name.at >= tokens.end);
                statement.names.insert(0, Name { at: first + at, tokens, form: Form::Part });
                // An operator may be all symbols, and is then not seen where it is used.
                statement.role = if own[at].kind == Kind::Word { Role::Code } else { Role::Scope };
            }
        }
    }
    statements
}

fn starts(before: &[Token], rest: &[Token]) -> bool {
    let Token { text, kind, column, .. } = rest[0];
    let goes_on = before.last().is_some_and(|last| matches!(last.text, "=" | "where"));
    let is_declaration = matches!(text, "fun" | "val") || SETTING_SCOPE.contains(&text);
    (is_declaration && (!goes_on || column <= before[0].column))
        || (kind == Kind::Broken && (column == 1 || text.starts_with("(*")))
}

fn module(tokens: &[Token]) -> Option<Module> {
    match tokens[0].text {
        "structure" => structure(tokens, &SYNTAX),
        "local" => {
            let end = tokens.iter().rposition(|token| token.text == "end")?;
            let outermost = SYNTAX.outermost(&tokens[1..end]).into_iter().map(|at| at + 1);
            // If something in it is not closed, its own `in` is known by standing below it.
            let below = (1..end).filter(|&at| tokens[at].column == tokens[0].column);
            let middle = outermost.chain(below).find(|&at| tokens[at].text == "in")?;
            let parts = vec![(1..middle, true), (middle + 1..end, false)];
            Some(Module { prefix: String::new(), parts })
        }
        _ => None,
    }
}

/// What lies between `struct` and the last `end`, unless it is a functor's.
pub(super) fn structure(tokens: &[Token], syntax: &Syntax) -> Option<Module> {
    let opener = syntax.outermost(tokens).into_iter().find(|&at| tokens[at].text == "struct")?;
    let end = tokens.iter().rposition(|token| token.text == "end").filter(|&end| end > opener)?;
    let is_functor = tokens[..opener].iter().any(|token| matches!(token.text, "(" | "functor"));
    let prefix = format!("{}.", tokens[1].text);
    (!is_functor).then(|| Module { prefix, parts: vec![(opener + 1..end, false)] })
}

fn describe(tokens: &[Token]) -> (Role, Vec<Name>) {
    let form_of = |binding: &[Token]| match tokens[0].text {
        "fun" => Form::Function,
        _ if binding.iter().any(|token| token.text == "fn") => Form::Lambda,
        _ => Form::Value,
    };
    match tokens[0].text {
        "fun" | "val" => (Role::Code, bindings(tokens, &SYNTAX, form_of)),
        first if SETTING_SCOPE.contains(&first) => (Role::Scope, Vec::new()),
        _ => (Role::Expression, Vec::new()),
    }
}

/// The names that a declaration gives. Its first token is its keyword, and `and` separates them.
pub(super) fn bindings(
    tokens: &[Token],
    syntax: &Syntax,
    form_of: impl Fn(&[Token]) -> Form,
) -> Vec<Name> {
    // OCaml's inner `let` has no `end`, so an `and` is its own until its `in`.
    let (mut bounds, mut inner_lets) = (vec![0], 0_usize);
    for at in syntax.outermost(tokens).into_iter().skip(1) {
        match tokens[at].text {
            "let" if syntax.closer("let").is_none() => inner_lets += 1,
            "in" => inner_lets = inner_lets.saturating_sub(1),
            "and" if inner_lets == 0 || tokens[at].column <= tokens[0].column => bounds.push(at),
            _ => {}
        }
    }
    bounds.push(tokens.len());
    let mut names = Vec::new();
    for pair in bounds.windows(2) {
        let is_prefix = |at: usize| {
            matches!(tokens[at].text, "rec" | "op") || tokens[at].text.starts_with('\'')
        };
        if let Some(start) = (pair[0] + 1..pair[1]).find(|&at| !is_prefix(at)) {
            names.extend(names_of(tokens, start..pair[1], form_of(&tokens[start..pair[1]])));
        }
    }
    names
}

/// The one name of a binding, or each name of its pattern.
fn names_of(tokens: &[Token], binding: Range<usize>, form: Form) -> Vec<Name> {
    let is_pattern = tokens[binding.start].kind != Kind::Word
        || tokens.get(binding.start + 1).is_some_and(|next| next.text == ",");
    let (form, most) = if is_pattern { (Form::Part, 50) } else { (form, 1) };
    let head = binding.clone().take_while(|&at| tokens[at].text != "=").take(most);
    head.filter(|&at| tokens[at].kind == Kind::Word && tokens[at].text != "_")
        .map(|at| Name { at, tokens: binding.clone(), form })
        .collect()
}

/// For each token, whether it is part of a type annotation. `color` names a type too.
pub fn in_annotations(tokens: &[Token], syntax: &Syntax) -> Vec<bool> {
    // How many brackets are open since the colon, while in an annotation.
    let mut depth: Option<usize> = None;
    let mut step = |token: &Token| {
        let continues = || match token.kind {
            Kind::Word => !syntax.is_keyword(token.text),
            _ => matches!(token.text, "*" | "->" | "(" | "&"),
        };
        depth = match depth {
            None => (token.text == ":").then_some(0),
            Some(open) if syntax.closes(token.text) => open.checked_sub(1),
            Some(0) if !continues() => None,
            Some(open) => Some(open + usize::from(syntax.closer(token.text).is_some())),
        };
        depth.is_some()
    };
    tokens.iter().map(&mut step).collect()
}

/// The names of values among some tokens.
pub(super) fn values<'a>(tokens: &[Token<'a>], syntax: &Syntax) -> Vec<&'a str> {
    if tokens.first().is_some_and(|first| declares_type(first)) {
        return Vec::new();
    }
    let typed = tokens.iter().zip(in_annotations(tokens, syntax));
    let values = typed.filter(|(token, is_type)| token.kind == Kind::Word && !is_type);
    values.map(|(token, _)| bare(token.text)).collect()
}

pub fn declares_type(token: &Token) -> bool {
    matches!(token.text, "type" | "datatype" | "abstype")
}
