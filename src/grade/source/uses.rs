//! Which definitions use which, going by the names in them.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::outline::Outline;
use super::sml::in_annotations;
use super::syntax::{Definition, Form, Role};
use crate::script::token::{Kind, Token};

impl<'a> Outline<'a> {
    /// The names from outside that some tokens may use.
    pub fn names_in(&self, tokens: &Range<usize>) -> Vec<&'a str> {
        (self.syntax.uses)(&self.tokens[tokens.clone()])
    }

    /// The definitions that a name may mean in this statement.
    fn meanings(&self, name: &str, statement: usize) -> Vec<&Definition<'a>> {
        let all = self.all_named(name);
        if !self.syntax.is_ordered {
            // A test's `for move in moves` is not what a function means by `move`.
            let has_function = self.all_named(name).any(Definition::is_function);
            let may_be_meant = |one: &&Definition| {
                !has_function || one.is_function() || self.statements[one.statement].is_hidden
            };
            return all.filter(may_be_meant).collect();
        }
        // Only a recursive statement sees its own names.
        let is_recursive = self
            .tokens_of(statement)
            .iter()
            .take(2)
            .any(|token| matches!(token.text, "fun" | "rec"));
        let mut visible = all.filter(|one| one.statement < statement + usize::from(is_recursive));
        let Some(last) = visible.next_back() else { return Vec::new() };
        // One in a module that may not be open does not hide one outside it.
        let is_apart = |one: &&Definition| self.path_of(one) != self.path_of(last);
        [last].into_iter().chain(visible.rev().take(20).find(is_apart)).collect()
    }

    /// These definitions and all that they use, directly or not, in the order of the text. What
    /// those in `closed` use does not count.
    pub fn reached_from<'o>(
        &'o self,
        start: &[&'o Definition<'a>],
        closed: &[&Definition],
    ) -> Vec<&'o Definition<'a>> {
        let mut seen = HashSet::<usize>::from_iter(start.iter().map(|one| one.at));
        let (mut reached, mut next) = (start.to_vec(), 0);
        while let Some(&user) = reached.get(next) {
            next += 1;
            if closed.iter().any(|other| other.at == user.at) {
                continue;
            }
            let names = BTreeSet::from_iter(self.names_in(&user.tokens));
            let used = names.into_iter().flat_map(|name| self.meanings(name, user.statement));
            reached.extend(used.filter(|one| seen.insert(one.at)));
        }
        reached.sort_by_key(|one| one.at);
        reached
    }

    /// Whether a function's body names none of its parameters.
    pub fn ignores_its_arguments(&self, function: &Definition) -> bool {
        let arguments = self.arguments(function.at);
        let Some(last) = arguments.last().filter(|_| function.form == Form::Function) else {
            return false;
        };
        let (head, body) =
            (function.at..last.end, last.end.min(function.tokens.end)..function.tokens.end);
        // A type in the head may stand in the body too, as the result's.
        let is_type = in_annotations(&self.tokens[head.clone()], self.syntax);
        let is_parameter = |token: &&Token| token.kind == Kind::Word && token.text != "_";
        let named = self.tokens[head].iter().zip(is_type).filter(|(_, is_type)| !is_type);
        let parameters = Vec::from_iter(named.map(|(token, _)| token).filter(is_parameter));
        // It starts with the type of the result, which may be `color` too.
        let is_result_type = self.tokens.get(body.start).is_some_and(|token| token.text == ":")
            && self.syntax.is_ordered;
        let mut body =
            self.tokens[body].iter().skip_while(|token| is_result_type && token.text != "=");
        !body.any(|token| parameters.iter().any(|one| one.text == token.text))
    }

    /// These statements, and all others that they need in order to compile.
    pub fn needed_by(&self, wanted: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let mut left = Vec::from_iter(wanted);
        let end = match self.syntax.is_ordered {
            true => left.iter().max().copied().unwrap_or(0),
            false => self.statements.len(),
        };
        left.extend((0..end).filter(|&n| self.statements[n].role == Role::Scope));
        let mut needed = BTreeSet::new();
        while let Some(n) = left.pop() {
            if !needed.insert(n) {
                continue;
            }
            let statement = &self.statements[n];
            let mut names = BTreeSet::from_iter(self.names_in(&statement.tokens));
            // Its definition knows a function's parameters from the names outside it.
            if let [only] = &statement.names[..] {
                names = BTreeSet::from_iter(self.names_in(&only.tokens));
                names.extend(self.names_in(&(statement.tokens.start..only.tokens.start)));
            }
            let used = names.into_iter().flat_map(|name| self.meanings(name, n));
            left.extend(used.map(|one| one.statement));
        }
        needed
    }

    /// The text with only these statements in it. Every line keeps its number.
    pub fn only(&self, kept: &BTreeSet<usize>) -> String {
        self.without((0..self.statements.len()).filter(|n| !kept.contains(n))).apply(self.text)
    }
}

#[test]
fn a_definition_needs_what_it_names_and_nothing_else() {
    use super::language::Language;
    let needed = |text: &str, language| {
        let outline = Outline::of(text, language);
        Vec::from_iter(outline.needed_by([outline.statements.len() - 1]))
    };
    let table =
        "BLACK = -1\nstate = 0\ndef mark(state):\n    return {\n        BLACK: '*',\n    }[state]";
    assert_eq!(needed(table, Language::Python), [0, 2]);
    assert_eq!(needed("val a = 1 val b = 2 fun celltype x = a", Language::Sml), [0, 2]);
}
