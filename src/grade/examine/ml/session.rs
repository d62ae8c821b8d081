//! One way of loading a student's file, and runs of it under an interpreter.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::Range;

use anyhow::Result;

use super::interpreter::{Driver, Interpreter};
use super::outline::Outline;
use super::splice::{self, Shape};
use super::wire::{self, Load};
use crate::call::{Call, Function, ml};
use crate::grade::sandbox::Confinement;
use crate::testing::evidence::Evidence;
use crate::testing::reply::{Absence, Reply};
use crate::testing::{Implementation, Repairs};

/// Each part costs a start of the compiler, so more test cases than this share parts.
const MAX_TEST_PARTS: usize = 500;

/// Where a file is cut into the parts that are loaded one by one.
#[derive(Clone, Copy, PartialEq)]
pub enum Cuts {
    /// After the six functions, so that the test cases can do no harm.
    AfterFunctions,
    /// Nowhere: Poly/ML lets later code settle the types in earlier code.
    None,
    /// After each declaration, so that a broken one takes no other with it.
    Everywhere,
}

#[derive(Clone)]
pub struct Session<'a> {
    pub outline: &'a Outline<'a>,
    pub interpreter: &'a Interpreter,
    pub confinement: &'a Confinement,
    pub cuts: Cuts,
    /// Functions that the file never defines. Right ones stand in, and are not tested.
    pub missing: Vec<Function>,
    /// Parts that never finish loading, by their first declaration.
    pub skipped: BTreeSet<usize>,
    /// Whether the handout's types are defined first, in case the student's are what is broken.
    pub lends_types: bool,
    pub shapes: BTreeMap<Function, Shape>,
    pub wrong_type: Vec<Function>,
}

/// What one process made of the file.
pub struct Run {
    /// Each part that was reached, as a range of declarations, and how loading it went.
    pub loads: Vec<(Range<usize>, Load)>,
    /// Whether the parts before the calls all ran to an end.
    pub reached_calls: bool,
    pub bound: BTreeMap<Function, Result<Shape, Absence>>,
    pub replies: Vec<Reply>,
}

impl Run {
    pub fn errors(&self) -> impl Iterator<Item = &str> {
        self.loads.iter().filter_map(|(_, load)| load.error())
    }
}

enum Instruction {
    Prelude,
    Load(Range<usize>),
    Bind(Function, Shape),
    Call(Function),
}

impl Session<'_> {
    /// How many declarations are loaded before the calls are made.
    pub fn head(&self) -> usize {
        let Outline { declarations, tokens, .. } = self.outline;
        let definitions = Function::ALL.map(|function| self.outline.definition(function));
        if self.cuts == Cuts::None {
            return declarations.len();
        }
        let last =
            definitions.iter().flatten().map(|binding| binding.declaration + 1).max().unwrap_or(0);
        // A function that is defined in some way that the outline cannot see may come later.
        let unseen = |name: &str| {
            Function::named(name)
                .is_some_and(|f| definitions[f as usize].is_none() && !self.missing.contains(&f))
        };
        let mentions = declarations
            .iter()
            .rposition(|range| tokens[range.clone()].iter().any(|token| unseen(token.text)));
        last.max(mentions.map_or(0, |index| index + 1))
    }

    /// Loads the file and makes the calls. If `whole`, what follows the functions is loaded last.
    pub fn run(&self, calls: &[&Call], repairs: &Repairs, whole: bool) -> Result<Run> {
        self.run_on(self.interpreter.start(self.confinement)?, calls, repairs, whole)
    }

    /// [`run`](Self::run), on a driver that was started ahead of time.
    pub fn run_on(
        &self,
        driver: Driver,
        calls: &[&Call],
        repairs: &Repairs,
        whole: bool,
    ) -> Result<Run> {
        let (mut plan, mut instructions) = (String::new(), Vec::new());
        let mut add = |instruction, verb: &str, code: &str| {
            let _ = write!(plan, "{verb} {}\n{code}", code.len());
            instructions.push(instruction);
        };
        if let Some(prelude) = self.prelude(repairs) {
            add(Instruction::Prelude, "M", &prelude);
        }
        let (edits, head, all) =
            (self.edits(repairs), self.head(), self.outline.declarations.len());
        let verb = if self.cuts == Cuts::Everywhere { "L" } else { "M" };
        for part in self.parts(0..head) {
            add(Instruction::Load(part.clone()), verb, &self.text(&part, &edits));
        }
        for function in
            Function::ALL.into_iter().filter(|function| !self.missing.contains(function))
        {
            for &shape in splice::shapes(function) {
                add(
                    Instruction::Bind(function, shape),
                    &format!("B {}", function as usize),
                    &splice::probe(function, &self.name(function), shape),
                );
            }
        }
        let first_call = instructions.len();
        // The first run holds its replies back. If it halts, a later one finds the call that did.
        let held = |call: &Call| whole && call.function() != Function::Show;
        for call in calls {
            wire::write_call(&mut plan, if held(call) { 'Q' } else { 'C' }, call);
            instructions.push(Instruction::Call(call.function()));
        }
        for part in self.parts(head..if whole { all } else { head }) {
            let code = self.text(&part, &[]);
            let _ = write!(plan, "L {}\n{code}", code.len());
            instructions.push(Instruction::Load(part));
        }

        let transcript = driver.run(&plan, first_call..first_call + calls.len())?;
        let reached_calls = transcript.lines.len() >= first_call;
        let mut run =
            Run { loads: Vec::new(), reached_calls, bound: BTreeMap::new(), replies: Vec::new() };
        for &function in &self.missing {
            run.bound.insert(function, Err(Absence::Undefined(self.near_name(function))));
        }
        let unknown =
            whole && (first_call..first_call + calls.len()).contains(&transcript.lines.len());
        let halt = transcript.cut_short.filter(|_| !unknown).map(|end| Err(end.to_string()));
        for (instruction, line) in
            instructions.into_iter().zip(transcript.lines.iter().map(Ok).chain(halt))
        {
            self.record(&mut run, instruction, line.map(String::as_str))?;
        }
        Ok(run)
    }

    /// Notes the driver's line for an instruction, or how the process ended instead.
    fn record(
        &self,
        run: &mut Run,
        instruction: Instruction,
        line: Result<&str, String>,
    ) -> Result<()> {
        match (instruction, line) {
            (Instruction::Prelude, line) => {
                anyhow::ensure!(line == Ok("ok"), "the model solution does not load: {line:?}")
            }
            (Instruction::Load(part), Ok(line)) => {
                run.loads.push((part.clone(), self.load(&part, line)))
            }
            (Instruction::Load(part), Err(end)) => run.loads.push((part, Load::Halted(end))),
            (Instruction::Bind(function, shape), Ok("ok")) => {
                drop(run.bound.insert(function, Ok(shape)))
            }
            (Instruction::Bind(function, _), line) => {
                let message = line.map(|line| Load::read(line, 1).error().map(wire::without_place));
                let absence =
                    self.absence(function, run, &message.ok().flatten().unwrap_or_default());
                run.bound.entry(function).or_insert(Err(absence));
            }
            (Instruction::Call(function), line) => {
                run.replies.push(match (run.bound.get(&function), line) {
                    (_, Err(end)) => Reply::Halted(end),
                    (Some(Err(absence)), _) => Reply::Absent(absence.clone()),
                    (_, Ok(line)) => wire::read_reply(line),
                })
            }
        }
        Ok(())
    }

    fn load(&self, part: &Range<usize>, line: &str) -> Load {
        // Poly/ML takes the rest of the file for the comment, and says nothing.
        match self.outline.unclosed_comment(self.tokens(part)) {
            Some(line) => Load::Error(format!("line {line}: this comment is never closed")),
            None => Load::read(line, self.first_line(part)),
        }
    }

    fn absence(&self, function: Function, run: &Run, message: &str) -> Absence {
        let definition = self.outline.definition(function).map(|binding| binding.declaration);
        let load = run
            .loads
            .iter()
            .find(|(part, _)| definition.is_some_and(|index| part.contains(&index)));
        match load.and_then(|(_, load)| load.error()) {
            Some(error) => Absence::Uncompiled(error.to_owned()),
            None if message.contains("has not been declared") || message.contains("unbound") => {
                Absence::Undefined(None)
            }
            None => Absence::WrongType(message.to_owned()),
        }
    }

    fn prelude(&self, repairs: &Repairs) -> Option<String> {
        let all =
            Repairs { functions: [&repairs.functions[..], &self.missing].concat(), ..*repairs };
        let stand_in = |&function: &Function| {
            format!("fun {};", splice::deferring(function, self.usual_shape(function), true))
        };
        let types = if self.lends_types { splice::types() } else { String::new() };
        (!all.functions.is_empty() || self.lends_types).then(|| {
            splice::right_definitions(&all)
                + &types
                + &String::from_iter(self.missing.iter().map(stand_in))
        })
    }

    /// The shape that the student would have given a missing function: curried, if theirs all are.
    fn usual_shape(&self, function: Function) -> Shape {
        let others = [Function::Color, Function::EmptySquare, Function::Flanks, Function::Move];
        let arities = Vec::from_iter(
            others
                .iter()
                .filter_map(|&f| Some(self.outline.arguments(self.outline.definition(f)?).len())),
        );
        let curried = others.contains(&function)
            && !arities.is_empty()
            && arities.iter().all(|&count| count > 1);
        splice::shapes(function)[usize::from(curried)]
    }

    fn edits(&self, repairs: &Repairs) -> Vec<(Range<usize>, String)> {
        let mut edits = Vec::from_iter(repairs.functions.iter().filter_map(|&function| {
            let binding = self.outline.definition(function)?;
            let shape = self.shapes.get(&function).copied();
            let shape =
                shape.unwrap_or_else(|| splice::apparent_shape(self.outline, function, binding));
            Some((
                self.outline.span(&binding.tokens),
                splice::deferring(function, shape, binding.is_fun),
            ))
        }));
        edits.sort_by_key(|(range, _)| range.start);
        edits
    }

    fn parts(&self, declarations: Range<usize>) -> Vec<Range<usize>> {
        match self.cuts {
            Cuts::Everywhere => {
                let (tests, end) = (declarations.start >= self.head(), declarations.end);
                let size =
                    if tests { declarations.len().div_ceil(MAX_TEST_PARTS).max(1) } else { 1 };
                let starts = declarations.step_by(size).filter(|n| !self.skipped.contains(n));
                starts.map(|n| n..end.min(n + size)).collect()
            }
            _ => Some(declarations).filter(|all| !all.is_empty()).into_iter().collect(),
        }
    }

    fn tokens(&self, part: &Range<usize>) -> Range<usize> {
        self.outline.declarations[part.start].start..self.outline.declarations[part.end - 1].end
    }

    fn text(&self, part: &Range<usize>, edits: &[(Range<usize>, String)]) -> String {
        splice::edited(self.outline.source, self.outline.span(&self.tokens(part)), edits)
    }

    pub fn first_line(&self, part: &Range<usize>) -> usize {
        self.outline.tokens[self.outline.declarations[part.start].start].line
    }

    fn name(&self, function: Function) -> String {
        let structure = self.outline.definition(function).and_then(|binding| binding.structure);
        structure.map_or(function.to_string(), |structure| format!("{structure}.{function}"))
    }

    fn near_name(&self, function: Function) -> Option<String> {
        let mut names = self.outline.bindings.iter().map(|binding| binding.name.text);
        let near = |name: &&str| {
            *name != function.name()
                && name.to_lowercase().replace('_', "").starts_with(function.name())
        };
        names.find(near).map(str::to_owned)
    }
}

impl Implementation for Session<'_> {
    fn ask(&self, calls: &[&Call], repairs: &Repairs) -> Result<Vec<Reply>> {
        let run = self.run(calls, repairs, false)?;
        if run.reached_calls {
            return Ok(run.replies);
        }
        if self.cuts != Cuts::Everywhere {
            // A repair can upset a declaration that relied on the fault.
            return Session { cuts: Cuts::Everywhere, ..self.clone() }.ask(calls, repairs);
        }
        let absence = Absence::Uncompiled("the file does not finish loading".to_owned());
        Ok(vec![Reply::Absent(absence); calls.len()])
    }

    fn order(&self) -> Vec<Function> {
        let mut order = Function::ALL.to_vec();
        // Those joined by `and` keep the handout's order, and so does one that is missing.
        let place = |function: Function| {
            self.outline.definition(function).map(|binding| binding.declaration)
        };
        order.sort_by_key(|&function| {
            Function::ALL[..=function as usize].iter().rev().find_map(|&earlier| place(earlier))
        });
        order
    }

    fn can_repair(&self, function: Function) -> bool {
        !self.wrong_type.contains(&function) && !self.missing.contains(&function)
    }

    fn minus(&self) -> &'static str {
        "~"
    }

    fn paste(&self, call: &Call) -> Evidence {
        let function = call.function();
        let shape = self.shapes.get(&function).copied().unwrap_or(splice::shapes(function)[0]);
        let state = call
            .state()
            .map(|state| ml::listing(state.player() as i32, wire::listed(state).into_iter()));
        let (x, y) = call.position().unwrap_or_default();
        let values = [
            ("x'", ml::int(x)),
            ("y'", ml::int(y)),
            ("p'", ml::pair((x, y))),
            ("s'", state.unwrap_or_default()),
            ("d'", ml::pair(call.direction().unwrap_or_default())),
        ];
        let arguments =
            values.iter().fold(shape.join(" "), |text, (name, value)| text.replace(name, value));
        let gap = if shape.len() > 1 { " " } else { "" };
        Evidence::code("Paste this into ML", &format!("{}{gap}{arguments};", self.name(function)))
    }
}
