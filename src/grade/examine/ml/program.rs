//! One version of a student's file, loaded and called under an interpreter.

use std::collections::BTreeMap;

use anyhow::Result;

use super::compile::{self, end_of};
use super::interpreter::{Driver, Runner};
use super::outline::{Binding, Outline};
use super::plan::{CompileError, Plan};
use super::shape::{Part, Shape};
use super::uses::Uses;
use crate::call::{Call, Function, ml};
use crate::grade::examine::mend::Edit;
use crate::testing::cases::{Suite, shuffled};
use crate::testing::evidence::pasteable;
use crate::testing::reply::{Failure, Reply};
use crate::testing::trial::Trial;
use crate::testing::{Absence, Implementation, Notation, Spelling, StandIns};

/// How much of a file is run before its functions are called.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Loading {
    /// All up to the last of the six functions, but for the test cases.
    #[default]
    WithoutTests,
    /// Only what the six functions use, because something else raises or does not finish.
    OnlyNeeded,
    /// All of it, because a test case settles a type in the code above it.
    Whole,
}

/// What has been found out about a file. It holds for the file's edited versions too.
#[derive(Clone)]
pub struct Profile<'a> {
    pub runner: Runner<'a>,
    pub loading: Loading,
    /// The shape of each function whose type is known to fit one.
    pub shapes: BTreeMap<Function, Shape>,
    /// The functions that were taken out of the text, and why.
    pub removed: BTreeMap<Function, Absence>,
    /// A helper that a right function takes the place of: its name, that function, and its shape.
    pub right_helper: Option<(String, Function, Shape)>,
}

pub struct Program<'a> {
    pub outline: Outline<'a>,
    pub profile: Profile<'a>,
    /// Declarations that are loaded although none of the six functions uses them.
    also_loaded: Vec<usize>,
}

/// What a first run made of a file.
#[derive(Default)]
pub struct Loaded {
    pub error: Option<CompileError>,
    /// Whether the functions could be called. They can in spite of an error in the test cases.
    pub is_callable: bool,
    /// Whether the compiler accepted the whole file. It gives no error if it is stopped on the way.
    pub is_compiled: bool,
    pub shapes: BTreeMap<Function, Shape>,
    pub replies: Vec<Reply>,
}

impl<'a> Program<'a> {
    pub fn new(text: &'a str, profile: &Profile<'a>) -> Program<'a> {
        Program { outline: Outline::of(text), profile: profile.clone(), also_loaded: Vec::new() }
    }

    /// The same program, in which this binding can be called too.
    pub fn with_access_to(&self, binding: &Binding<'a>) -> Program<'a> {
        let reached = Uses::of(&self.outline).reached_from(binding, &[]);
        let also_loaded = reached.iter().map(|binding| binding.declaration).collect();
        Program { also_loaded, ..Program::new(self.outline.source, &self.profile) }
    }

    /// The functions that there is a definition of to test.
    pub fn defined(&self) -> Vec<Function> {
        Function::ALL.into_iter().filter(|&function| self.absence(function).is_none()).collect()
    }

    /// The name by which the end of the file calls a function.
    pub fn name(&self, function: Function) -> String {
        let path = self.outline.definition(function).map_or("", |binding| &binding.scope.path);
        format!("{path}{function}")
    }

    pub fn shape(&self, function: Function) -> Shape {
        let apparent = |binding: &Binding| {
            let count = self.outline.arguments(binding).len();
            Shape::free(function).into_iter().find(|shape| shape.arguments.len() == count)
        };
        let known = self.profile.shapes.get(&function).cloned();
        known
            .or_else(|| apparent(self.outline.definition(function)?))
            .unwrap_or_else(|| compile::usual_shape(&self.outline, function))
    }

    /// Code that hands the driver the student's function `name`, if its type fits the shape.
    pub fn binder(&self, function: Function, name: &str, shape: &Shape) -> String {
        let names = self.profile.runner.names;
        let caller = shape.caller(function, name, names);
        format!("val () = {}.bind ({}, {caller});", names.driver(), function as usize)
    }

    /// How many top-level declarations are run.
    fn head(&self) -> usize {
        let definitions =
            Function::ALL.into_iter().filter_map(|function| self.outline.definition(function));
        let needed =
            definitions.map(|binding| binding.declaration).chain(self.also_loaded.iter().copied());
        let ends = needed.map(|n| self.outline.declarations[n].top + 1);
        match self.profile.loading {
            Loading::Whole => self.outline.top_level.len(),
            _ => ends.fold(compile::modules_end(&self.outline), usize::max),
        }
    }

    /// The declarations among those that are left out.
    fn left_out(&self) -> Vec<usize> {
        let (uses, head) = (Uses::of(&self.outline), self.head());
        let in_head = (0..self.outline.declarations.len())
            .take_while(|&n| self.outline.declarations[n].top < head)
            .filter(|n| !self.also_loaded.contains(n));
        match self.profile.loading {
            Loading::Whole => Vec::new(),
            Loading::WithoutTests => {
                let tests = uses.tests();
                in_head.filter(|n| tests.contains(n)).collect()
            }
            Loading::OnlyNeeded => {
                let needed = uses.needed();
                in_head.filter(|n| self.outline.has_code(*n) && !needed.contains(n)).collect()
            }
        }
    }

    /// Definitions of the missing functions, and an edit that puts in the other stand-ins.
    pub fn splices(&self, stand_ins: &StandIns) -> (String, Edit) {
        let names = self.profile.runner.names;
        let (mut prelude, mut changes) = (compile::placeholders(&self.outline), Vec::new());
        let functions = stand_ins.functions.iter().map(|&f| (f.to_string(), f, self.shape(f)));
        for (name, function, shape) in functions.chain(self.profile.right_helper.clone()) {
            match self.outline.definitions(&name).pop() {
                Some(binding) if binding.in_pattern => {}
                Some(binding) => {
                    let deferring = shape.deferring(&name, function, binding.is_fun, names);
                    changes.push((self.outline.span(&binding.tokens), deferring));
                }
                None => {
                    prelude += &format!("fun {};", shape.deferring(&name, function, true, names))
                }
            }
        }
        (prelude, Edit::many(changes, 0))
    }

    /// A plan whose first instruction loads the functions.
    pub fn plan(&self, stand_ins: &StandIns) -> Plan {
        let (prelude, mut edit) = self.splices(stand_ins);
        edit.changes.extend(compile::without(&self.outline, self.left_out()).changes);
        let head = edit.apply_within(self.outline.source, 0..end_of(&self.outline, self.head()));
        let mut plan = Plan::default();
        plan.require(&(prelude + &head));
        plan
    }

    /// Compiles the whole file, finds the shape of each function, and makes as many of the calls as
    /// it quickly can.
    pub fn load(&self, driver: Driver, calls: &[&Call]) -> Result<Loaded> {
        if let Some(error) = compile::unclosed_comment(&self.outline) {
            return Ok(Loaded { error: Some(error), ..Loaded::default() });
        }
        let mut plan = self.plan(&StandIns::default());
        let mut attempts = Vec::new();
        for function in self.defined() {
            for shape in
                self.profile.shapes.get(&function).cloned().into_iter().chain(Shape::free(function))
            {
                let instruction =
                    plan.bind(function, &self.binder(function, &self.name(function), &shape));
                attempts.push((instruction, function, shape));
            }
        }
        let from = if self.left_out().is_empty() {
            self.head()
        } else {
            compile::modules_end(&self.outline)
        };
        let rest = plan.load(&compile::as_functor(&self.outline, from, self.profile.runner.names));
        for call in calls {
            plan.call(call, call.function() != Function::Show);
        }

        let transcript = driver.run(&plan)?;
        attempts.retain(|(instruction, ..)| transcript.succeeded(*instruction));
        Ok(Loaded {
            error: transcript.error(0).or(transcript.error(rest)),
            is_callable: transcript.succeeded(0),
            is_compiled: transcript.succeeded(rest),
            shapes: attempts.into_iter().map(|(_, function, shape)| (function, shape)).collect(),
            replies: transcript.replies(rest + 1, calls.len()),
        })
    }

    /// A trial of each function, with as many replies as one run gives.
    pub fn trials<'s>(&self, suite: &'s Suite) -> Result<[Trial<'s>; 6]> {
        Ok(Trial::of_all(suite, self.ask(&Vec::from_iter(suite.calls()), &StandIns::default())?))
    }

    pub fn load_afresh(&self, calls: &[&Call]) -> Result<Loaded> {
        self.load(self.profile.runner.start(&StandIns::default())?, calls)
    }
}

impl Implementation for Program<'_> {
    fn ask(&self, calls: &[&Call], stand_ins: &StandIns) -> Result<Vec<Reply>> {
        let mut plan = self.plan(stand_ins);
        for function in
            self.defined().into_iter().filter(|&f| calls.iter().any(|call| call.function() == f))
        {
            plan.bind(
                function,
                &self.binder(function, &self.name(function), &self.shape(function)),
            );
        }
        let first = plan.is_call.len();
        for call in calls {
            plan.call(call, false);
        }
        let mut compiled = stand_ins.clone();
        compiled
            .functions
            .extend(self.profile.right_helper.iter().map(|(_, function, _)| *function));

        let transcript = self.profile.runner.run(&plan, &compiled)?;
        if !transcript.succeeded(0) {
            // A stand-in can upset a declaration that relied on the fault.
            return Ok(vec![Reply::Failed(Failure::DoesNotLoad); calls.len()]);
        }
        let mut replies = transcript.replies(first, calls.len());
        if replies.len() < calls.len() {
            replies.extend(transcript.cut_short.map(|end| Reply::Halted(end.halt())));
        }
        Ok(replies)
    }

    fn absence(&self, function: Function) -> Option<Absence> {
        let undefined = self.outline.definition(function).is_none().then_some(Absence::Undefined);
        self.profile.removed.get(&function).cloned().or(undefined)
    }

    fn calls_of(&self, function: Function) -> Vec<Function> {
        Uses::of(&self.outline).callees(function)
    }

    fn takes_stand_ins(&self) -> bool {
        true
    }

    fn spell(&self, call: &Call) -> Spelling {
        let (x, y) = call.position().unwrap_or_default();
        let player = call.state().map_or(0, |state| state.player() as i32);
        let pieces = call.state().map(shuffled).unwrap_or_default();
        let arguments = self.shape(call.function()).spelt(|part| match part {
            Part::Position => ml::pair((x, y)),
            Part::X => ml::int(x),
            Part::Y => ml::int(y),
            Part::State => ml::listing(player, pieces.iter().copied()),
            Part::Player => ml::int(player),
            Part::Pieces => ml::pieces(pieces.iter().copied()),
            Part::Direction => ml::pair(call.direction().unwrap_or_default()),
        });
        let line = format!("{} {arguments};", self.name(call.function()));
        Spelling { notation: Notation::Ml, code: pasteable(&line, "),", "\n  ") }
    }
}
