//! Which definitions use which, going by the names in them.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::outline::{Binding, Outline, closer, closes};
use crate::call::Function;
use crate::script::token::{Kind, Token};

/// For each token, whether it is part of a type annotation. `color` names a type too.
pub fn in_annotations(tokens: &[Token]) -> Vec<bool> {
    // How many brackets are open since the colon, while in an annotation.
    let mut depth: Option<usize> = None;
    let mut step = |token: &Token| {
        let continues = match token.kind {
            Kind::Word => !super::vocabulary::KEYWORDS.contains(&token.text),
            _ => matches!(token.text, "*" | "->" | "("),
        };
        depth = match depth {
            None => (token.text == ":").then_some(0),
            Some(open) if closes(token.text) => open.checked_sub(1),
            Some(0) if !continues => None,
            Some(open) => Some(open + usize::from(closer(token.text).is_some())),
        };
        depth.is_some()
    };
    tokens.iter().map(&mut step).collect()
}

/// The names of values among some tokens, without the structures in front of them.
pub fn names_in<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    let values = tokens
        .iter()
        .zip(in_annotations(tokens))
        .filter(|(token, is_type)| token.kind == Kind::Word && !is_type);
    values.filter_map(|(token, _)| token.text.rsplit('.').next())
}

pub struct Uses<'o, 'a> {
    outline: &'o Outline<'a>,
    /// The indices of the bindings of each name, in order.
    by_name: HashMap<&'a str, Vec<usize>>,
}

impl<'o, 'a> Uses<'o, 'a> {
    pub fn of(outline: &'o Outline<'a>) -> Uses<'o, 'a> {
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for (n, binding) in outline.bindings.iter().enumerate() {
            by_name.entry(binding.name.text).or_default().push(n);
        }
        Uses { outline, by_name }
    }

    /// The binding that a name means inside another.
    fn resolve(&self, name: &str, user: &Binding) -> Option<&'o Binding<'a>> {
        let candidates = self.by_name.get(name)?;
        // Only a `fun` sees the names of its own declaration.
        let limit = user.declaration + usize::from(user.is_fun);
        let visible = candidates.partition_point(|&n| self.outline.bindings[n].declaration < limit);
        Some(&self.outline.bindings[candidates[visible.checked_sub(1)?]])
    }

    /// A binding and all that it uses, directly or not, in the order of the file. The bodies of the
    /// functions in `replaced` do not count.
    pub fn reached_from(
        &self,
        start: &'o Binding<'a>,
        replaced: &[Function],
    ) -> Vec<&'o Binding<'a>> {
        let replaced = Vec::from_iter(
            replaced.iter().filter_map(|&function| self.outline.definition(function)),
        );
        let (mut reached, mut seen, mut next) = (vec![start], HashSet::from([start.name.start]), 0);
        while let Some(&user) = reached.get(next) {
            next += 1;
            if replaced.iter().any(|other| other.name == user.name) {
                continue;
            }
            let names = names_in(&self.outline.tokens[user.tokens.clone()]);
            let used = names.filter_map(|name| self.resolve(name, user));
            reached.extend(used.filter(|binding| seen.insert(binding.name.start)));
        }
        reached.sort_by_key(|binding| binding.name.start);
        reached
    }

    pub fn reached_by(&self, function: Function) -> Vec<&'o Binding<'a>> {
        self.outline
            .definition(function)
            .map(|start| self.reached_from(start, &[]))
            .unwrap_or_default()
    }

    /// The helpers and constants that a function uses other than through one of the six.
    pub fn helpers_of(&self, function: Function) -> Vec<&'o Binding<'a>> {
        let Some(start) = self.outline.definition(function) else { return Vec::new() };
        let others = Vec::from_iter(Function::ALL.into_iter().filter(|&other| other != function));
        let mut reached = self.reached_from(start, &others);
        reached.retain(|binding| Function::named(binding.name.text).is_none());
        reached
    }

    /// The other functions that this one calls, and that come before it. For one that is missing or
    /// is joined to it by `and`, the handout's order decides.
    pub fn callees(&self, function: Function) -> Vec<Function> {
        let Some(own) = self.outline.definition(function) else { return Vec::new() };
        let reached = self.reached_from(own, &[]);
        let is_callee = |&other: &Function| match self.outline.definition(other) {
            Some(callee) => {
                (callee.declaration, other) < (own.declaration, function)
                    && reached.iter().any(|binding| binding.name == callee.name)
            }
            None => {
                let mut names = reached
                    .iter()
                    .flat_map(|binding| names_in(&self.outline.tokens[binding.tokens.clone()]));
                other < function && names.any(|name| name == other.name())
            }
        };
        Function::ALL.into_iter().filter(is_callee).collect()
    }

    /// The declarations that the six functions are made of.
    pub fn needed(&self) -> BTreeSet<usize> {
        let reached = Function::ALL.into_iter().flat_map(|function| self.reached_by(function));
        reached.map(|binding| binding.declaration).collect()
    }

    /// The declarations that use the six functions and are not used by them, such as test cases.
    pub fn tests(&self) -> BTreeSet<usize> {
        let (needed, mut tests) = (self.needed(), BTreeSet::new());
        let mut test_names: HashSet<&str> = HashSet::from(Function::ALL.map(Function::name));
        let mut bindings = self.outline.bindings.iter().peekable();
        for n in 0..self.outline.declarations.len() {
            let is_test = self.outline.has_code(n)
                && !needed.contains(&n)
                && names_in(self.outline.tokens_of(n)).any(|name| test_names.contains(name));
            while let Some(binding) = bindings.next_if(|binding| binding.declaration == n) {
                test_names.extend(is_test.then_some(binding.name.text));
            }
            tests.extend(is_test.then_some(n));
        }
        tests
    }
}
