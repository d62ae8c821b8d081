//! One version of a student's text: its six functions, and the program that is made of it.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use super::habits::Habits;
use super::language::{Body, Facts, Head, Language};
use super::protocol::{Caller, Transcript};
use super::shape::{Arguments, Shape, free_arguments, parts_of};
use crate::call::Function;
use crate::grade::findings::Output;
use crate::grade::source::{Definition, Edit, Form, Joined, Outline, Role, bare};
use crate::testing::{Absence, StandIns};

/// How much of a text is run before its functions are called.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    WithoutTests,
    /// Only what the six functions use, because something else raises or does not finish.
    OnlyNeeded,
    /// All of it, because a test settles a type in the code above it, or because nothing runs.
    Whole,
}

/// What has been found out about a student's text. It holds for the edited versions too.
#[derive(Clone)]
pub struct Profile<'a> {
    pub language: &'a dyn Language,
    pub joined: &'a Joined,
    pub extent: Extent,
    /// The functions that have another name, or a shape that their heads do not show.
    pub names: BTreeMap<Function, String>,
    pub shapes: BTreeMap<Function, Shape>,
    pub habits: Habits,
    /// The functions that can be called although no definition is seen, as when a functor makes them.
    pub unseen: Vec<Function>,
    /// The functions that are not tested, and why.
    pub set_aside: BTreeMap<Function, Absence>,
    /// Each version of the text that has an endless call, with the function that was called.
    pub endless: RefCell<BTreeSet<(String, Function)>>,
    /// What each run gave, by a hash of its orders. A new process would only give the same again.
    pub runs: Rc<RefCell<HashMap<u64, Transcript>>>,
    /// How many searches for a mend have found none.
    pub misses: Rc<Cell<usize>>,
    /// A helper that a right function stands in for: its name, that function, and its shape.
    pub right_helper: Option<(String, Function, Shape)>,
}

/// The code that a function needs, how it is called, and why it is not.
pub type Basis = (String, Caller, Option<Absence>);

pub struct Solution<'a> {
    pub outline: Outline<'a>,
    pub profile: &'a Profile<'a>,
}

impl<'a> Profile<'a> {
    pub fn new(language: &'a dyn Language, joined: &'a Joined) -> Profile<'a> {
        let (names, shapes, unseen, set_aside, endless, runs, misses, right_helper) =
            Default::default();
        Profile {
            language,
            joined,
            extent: Extent::Whole,
            names,
            shapes,
            habits: Habits::default(),
            unseen,
            set_aside,
            endless,
            runs,
            misses,
            right_helper,
        }
    }

    pub fn of(&'a self, text: &'a str) -> Solution<'a> {
        Solution { outline: Outline::of(text, self.joined.language), profile: self }
    }
}

impl<'a> Solution<'a> {
    pub fn facts(&self) -> Option<&'static Facts> {
        self.profile.language.facts()
    }

    pub fn definition(&self, function: Function) -> Option<&Definition<'a>> {
        let name = self.profile.names.get(&function).map_or(function.name(), String::as_str);
        self.outline.named(name).filter(|_| self.facts().is_some())
    }

    /// Which of the six functions this definition is, if any.
    pub fn function_of(&self, definition: &Definition) -> Option<Function> {
        Function::ALL
            .into_iter()
            .find(|&one| self.definition(one).is_some_and(|own| own.at == definition.at))
    }

    pub fn absent(&self, function: Function) -> Option<Absence> {
        let is_undefined = self.facts().is_some()
            && self.definition(function).is_none()
            && !self.profile.unseen.contains(&function);
        self.profile
            .set_aside
            .get(&function)
            .cloned()
            .or(is_undefined.then_some(Absence::Undefined))
    }

    /// The functions that there is a definition of to test.
    pub fn defined(&self) -> Vec<Function> {
        Function::ALL.into_iter().filter(|&function| self.absent(function).is_none()).collect()
    }

    /// A function's definition, and all that it uses.
    pub fn reached_by(&self, function: Function) -> Vec<&Definition<'a>> {
        self.outline.reached_from(&Vec::from_iter(self.definition(function)), &[])
    }

    /// The helpers and constants that a function uses, other than through one of the six.
    pub fn helpers_of(&self, function: Function) -> Vec<&Definition<'a>> {
        let others = Function::ALL.into_iter().filter(|&other| other != function);
        let others = Vec::from_iter(others.filter_map(|other| self.definition(other)));
        let mut reached =
            self.outline.reached_from(&Vec::from_iter(self.definition(function)), &others);
        reached.retain(|definition| self.function_of(definition).is_none());
        reached
    }

    /// The other functions that this one calls, and that a right one can stand in for. Of two that
    /// call each other, the handout's earlier one is taken to be called.
    pub fn callees(&self, function: Function) -> Vec<Function> {
        let (own, reached) = (self.definition(function), self.reached_by(function));
        let is_called = |&other: &Function| match self.definition(other) {
            Some(callee) => {
                let calls_back = || own.is_some_and(|own| self.reached_by(other).contains(&own));
                reached.contains(&callee) && (other < function || !calls_back())
            }
            None => {
                reached.iter().any(|one| self.outline.names_in(&one.tokens).contains(&other.name()))
            }
        };
        Function::ALL
            .into_iter()
            .filter(|&other| other != Function::Move)
            .filter(is_called)
            .collect()
    }

    /// Whether a function makes no use of its arguments, as a stub does not.
    pub fn ignores_its_arguments(&self, function: Function) -> bool {
        self.definition(function).is_some_and(|own| self.outline.ignores_its_arguments(own))
    }

    /// The shape that it is known to have, or else the free one that its head suggests.
    pub fn shape(&self, function: Function) -> Shape {
        let Some(facts) = self.facts() else {
            return Shape { arguments: vec![parts_of(function).to_vec()], output: Output::Returns };
        };
        if let Some(known) = self.profile.shapes.get(&function) {
            return known.clone();
        }
        // One that is missing is taken to be like `flanks` or `move`.
        let models = [function, Function::Move, Function::Flanks, Function::Color].into_iter();
        let model =
            models.filter_map(|one| self.definition(one)).find(|one| one.form == Form::Function);
        let is_curried = model.map(|one| self.outline.arguments(one.at).len() > 1);
        let is_own = model.is_some_and(|model| Some(model) == self.definition(function));
        let mut ways = free_arguments(function, facts.arguments);
        let may_differ =
            facts.arguments != Arguments::Bracketed && (is_own || function != Function::LegalPos);
        let apparent = ways.iter().position(|way| may_differ && Some(way.len() > 1) == is_curried);
        facts.shape(function, ways.swap_remove(apparent.unwrap_or(0)))
    }

    pub fn caller(&self, function: Function) -> Caller {
        self.caller_of(self.definition(function), function, self.shape(function))
    }

    /// How to call any definition as if it were this function.
    pub fn caller_of(
        &self,
        definition: Option<&Definition>,
        function: Function,
        shape: Shape,
    ) -> Caller {
        let encoder = shape.encoder(function);
        let Some(own) = definition else {
            return Caller {
                function,
                name: function.name().to_owned(),
                file: None,
                shape,
                encoder,
            };
        };
        let name = format!("{}{}", self.outline.path_of(own), self.outline.tokens[own.at].text);
        Caller { function, name, file: self.profile.joined.module_at(own.line), shape, encoder }
    }

    /// The statements that the six functions are made of.
    pub fn needed(&self) -> BTreeSet<usize> {
        let definitions =
            Function::ALL.into_iter().filter_map(|function| self.definition(function));
        // One that is not seen comes from a statement that brings names into scope.
        let scopes = (0..self.outline.statements.len())
            .filter(|&n| self.outline.statements[n].role == Role::Scope);
        let sources = scopes.filter(|_| !self.profile.unseen.is_empty());
        self.outline.needed_by(definitions.map(|definition| definition.statement).chain(sources))
    }

    pub fn needs_mutable_value(&self) -> bool {
        let (words, needed) = (self.facts().map_or(&[][..], |facts| facts.mutable), self.needed());
        let mut values = self
            .outline
            .definitions
            .iter()
            .filter(|one| !one.is_function() && needed.contains(&one.statement));
        values.any(|value| {
            self.outline.tokens[value.tokens.clone()]
                .iter()
                .any(|token| words.contains(&token.text))
        })
    }

    /// The statements that are run.
    pub fn loaded(&self) -> BTreeSet<usize> {
        self.loaded_with(self.needed(), self.profile.extent)
    }

    /// The statements that are run, where those that are `kept` must be.
    pub fn loaded_with(&self, mut kept: BTreeSet<usize>, extent: Extent) -> BTreeSet<usize> {
        let outline = &self.outline;
        let end = match extent {
            Extent::Whole => return (0..outline.statements.len()).collect(),
            Extent::OnlyNeeded => return kept,
            Extent::WithoutTests if outline.syntax.is_ordered => kept.last().copied().unwrap_or(0),
            Extent::WithoutTests => outline.statements.len(),
        };
        // A test is what uses the six functions, or another test, and is not used by them.
        let mut tested = HashSet::<&str>::from_iter(Function::ALL.map(Function::name));
        tested.extend(self.profile.names.values().map(String::as_str));
        for (n, statement) in outline.statements[..end].iter().enumerate() {
            let is_test = statement.role != Role::Scope
                && !kept.contains(&n)
                && outline.names_in(&statement.tokens).iter().any(|name| tested.contains(name));
            if is_test {
                tested.extend(statement.names.iter().map(|name| outline.tokens[name.at].text));
            } else {
                kept.insert(n);
            }
        }
        kept
    }

    /// What turns this text, or an edit of it, into a program of only the `kept` statements, with
    /// stand-ins. A function that is missing gets a definition, so that its callers compile.
    pub fn assembly(&self, kept: &BTreeSet<usize>, stand_ins: &StandIns) -> Assembly {
        let outline = &self.outline;
        let mut assembly = Assembly {
            edit: outline.without((0..outline.statements.len()).filter(|n| !kept.contains(n))),
            above: String::new(),
            below: String::new(),
        };
        let right = Body::Right { outside_is_empty: stand_ins.outside_is_empty };
        for function in Function::ALL {
            let own = self.definition(function);
            let is_wanted =
                || outline.tokens.iter().any(|token| bare(token.text) == function.name());
            if stand_ins.functions.contains(&function) {
                self.define(&mut assembly, own, function, &self.shape(function), right);
            } else if own.is_none() && !self.profile.unseen.contains(&function) && is_wanted() {
                self.define(&mut assembly, None, function, &self.shape(function), Body::Unwritten);
            }
        }
        if let Some((name, function, shape)) = &self.profile.right_helper {
            self.define(&mut assembly, outline.named(name), *function, shape, right);
        }
        assembly
    }

    /// Puts a definition in the place of the student's `own`, or adds one if they have none.
    fn define(
        &self,
        assembly: &mut Assembly,
        own: Option<&Definition>,
        function: Function,
        shape: &Shape,
        body: Body,
    ) {
        let Some(facts) = self.facts() else { return };
        let outline = &self.outline;
        let name = own.map_or((facts.name)(function), |own| outline.tokens[own.at].text);
        let own = own.filter(|own| own.form != Form::Part);
        let text = (facts.define)(
            &Head { name, function, shape, own: own.map(|own| (outline, own)) },
            body,
        );
        let whole = format!("{} {text}{}", outline.syntax.defining, facts.terminator);
        match own {
            Some(own) => assembly.edit.changes.push((outline.span(&own.tokens), text)),
            None if outline.syntax.is_ordered => assembly.above += &whole,
            None => assembly.below.extend(["\n", &whole]),
        }
    }

    /// The text that is run.
    pub fn program(&self, stand_ins: &StandIns) -> String {
        self.assembly(&self.loaded(), stand_ins).apply(self.outline.text, None)
    }

    /// The whole text, as it is compiled.
    pub fn whole(&self) -> String {
        let all = (0..self.outline.statements.len()).collect();
        self.assembly(&all, &StandIns::default()).apply(self.outline.text, None)
    }
}

pub struct Assembly {
    edit: Edit,
    /// What goes on the first line, and what goes after the last.
    above: String,
    below: String,
}

impl Assembly {
    pub fn apply(&self, text: &str, edit: Option<&Edit>) -> String {
        let own = edit.map_or(&[][..], |edit| &edit.changes);
        let body = Edit::many([own, &self.edit.changes].concat(), 0).apply(text);
        format!("{}{body}{}", self.above, self.below)
    }
}
