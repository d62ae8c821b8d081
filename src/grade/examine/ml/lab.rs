//! Tries edits of one function's logic, many to a process.
//!
//! Only the declarations that the function uses are loaded, and for each edit only those from the
//! edited one on are compiled again.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use anyhow::Result;

use super::interpreter::Runner;
use super::outline::{Binding, Outline, closer, closes};
use super::plan::Plan;
use super::program::Program;
use super::slips::{self, Head, heads};
use super::uses::Uses;
use super::vocabulary::ML;
use crate::call::Function;
use crate::grade::examine::mend::{Edit, Tokens};
use crate::script::token::{Kind, Token, tokens};
use crate::testing::StandIns;
use crate::testing::cases::{Case, size};
use crate::testing::trial::Trial;

/// An edit that escapes the count of steps costs a time limit. After this many, a batch is given up.
const MOST_HALTS: usize = 3;

pub struct FunctionRunner<'p, 'a> {
    program: &'p Program<'a>,
    runner: Runner<'a>,
    function: Function,
    stand_ins: StandIns,
    /// The declarations that the function needs, in order.
    declarations: Vec<usize>,
    /// The definitions that may be edited.
    bindings: Vec<&'p Binding<'a>>,
    prelude: String,
    /// The stand-ins, and the removal of the names of the file's own structures.
    fixed: Edit,
}

/// Some of these cases, evenly spread from the smallest to the largest.
fn spread(mut cases: Vec<&Case>, count: usize) -> Vec<&Case> {
    cases.sort_by_key(|case| size(&case.call));
    cases.iter().copied().step_by(cases.len().div_ceil(count).max(1)).collect()
}

/// Up to `count` of the cases that a trial failed, and as many of the others.
pub fn sample<'c>(trial: &Trial<'c>, count: usize) -> [Vec<&'c Case>; 2] {
    let (right, wrong): (Vec<_>, Vec<_>) =
        trial.outcomes().partition(|(case, reply)| *reply == Some(&case.expected));
    [wrong, right]
        .map(|outcomes| spread(outcomes.into_iter().map(|(case, _)| case).collect(), count))
}

impl<'p, 'a> FunctionRunner<'p, 'a> {
    pub fn new(
        program: &'p Program<'a>,
        runner: Runner<'a>,
        function: Function,
        stand_ins: StandIns,
    ) -> FunctionRunner<'p, 'a> {
        let outline = &program.outline;
        let reached = outline
            .definition(function)
            .map(|start| Uses::of(outline).reached_from(start, &stand_ins.functions));
        let mut bindings = reached.unwrap_or_default();
        let needed = BTreeSet::from_iter(bindings.iter().map(|binding| binding.declaration));
        bindings.retain(|binding| {
            stand_ins.functions.iter().all(|other| other.name() != binding.name.text)
        });

        // The declarations are loaded outside their structures.
        let is_own = |name: &str| {
            outline
                .bindings
                .iter()
                .any(|binding| binding.scope.path.split('.').any(|part| part == name))
        };
        let sets_scope = |n: usize| match outline.tokens_of(n) {
            [open, name, ..] if open.text == "open" => !is_own(name.text),
            _ => {
                !outline.has_code(n)
                    && !matches!(outline.tokens_of(n)[0].text, "signature" | "functor")
            }
        };
        let last = needed.last().copied().unwrap_or(0);
        let declarations = Vec::from_iter(
            (0..outline.declarations.len().min(last + 1))
                .filter(|&n| needed.contains(&n) || sets_scope(n)),
        );
        let (prelude, mut fixed) = program.splices(&stand_ins);
        for token in declarations
            .iter()
            .flat_map(|&n| outline.tokens_of(n))
            .filter(|token| token.kind == Kind::Word)
        {
            if let Some((path, _)) =
                token.text.rsplit_once('.').filter(|(path, _)| path.split('.').all(is_own))
            {
                fixed.changes.push((token.start..token.start + path.len() + 1, String::new()));
            }
        }
        FunctionRunner {
            program,
            runner,
            function,
            stand_ins,
            declarations,
            bindings,
            prelude,
            fixed,
        }
    }

    /// The edits to try, each with a cost that says how well its place fits the evidence. There are
    /// none if the function cannot be run here. `passing` are the functions that pass all their cases.
    pub fn edits(&self, trial: &Trial, passing: &[Function]) -> Result<Option<Vec<Edit>>> {
        let outline = &self.program.outline;
        let Some(suspicion) = self.suspicion(trial)? else { return Ok(None) };
        let uses = Uses::of(outline);
        let cleared =
            Vec::from_iter(passing.iter().flat_map(|&function| uses.reached_by(function)));
        let mut edits = Vec::new();
        for binding in &self.bindings {
            let is_cleared = cleared.iter().any(|other| other.name == binding.name);
            for mut edit in slips::edits(outline, binding.tokens.clone()) {
                let token = outline.tokens.partition_point(|token| token.end() <= edit.start());
                edit.cost +=
                    suspicion.get(&token).copied().unwrap_or(1) + if is_cleared { 4 } else { 0 };
                edits.push(edit);
            }
        }
        Ok(Some(edits))
    }

    /// For the tokens of each branch, by index: 0 if the failing cases take the branch and few of
    /// the others do, up to 3 if no failing case takes it.
    fn suspicion(&self, trial: &Trial) -> Result<Option<HashMap<usize, u32>>> {
        let outline = &self.program.outline;
        let lab = self.runner.names.lab();
        let (mut branch_of, mut traced) = (HashMap::new(), self.fixed.clone());
        for binding in self.bindings.iter().filter(|binding| binding.is_fun) {
            for (token, branch) in branches(outline, binding.tokens.clone()) {
                if token == branch {
                    let at = outline.tokens[token].start;
                    traced.changes.push((
                        at..at,
                        format!(" if {lab}.branch {branch} then raise {lab}.Spent else "),
                    ));
                }
                branch_of.insert(token, branch);
            }
        }
        let [failing, passing] = sample(trial, 12);
        let mut plan = self.plan();
        let text = String::from_iter(
            self.declarations
                .iter()
                .map(|&n| traced.apply_within(outline.source, outline.bytes(n)) + "\n"),
        );
        let loaded = plan.load(&text);
        let bound = plan.rebind(self.function, &self.binder("", "traced"));
        for case in failing.iter().chain(&passing) {
            plan.call(&case.call, true);
        }
        let transcript = self.runner.run(&plan, &self.stand_ins)?;
        if !transcript.succeeded(loaded) {
            return Ok(None);
        }
        let taken = transcript.lines.get(bound + 1..).unwrap_or_default();
        let (by_failing, by_passing) = taken.split_at(failing.len().min(taken.len()));
        let suspicion = |branch: usize| {
            let branch = branch.to_string();
            let count = |lines: &[String]| {
                lines.iter().filter(|line| line.split(' ').any(|n| n == branch)).count()
            };
            match count(by_failing) {
                0 => 3,
                all if all == by_failing.len() && 2 * count(by_passing) <= by_passing.len() => 0,
                all if all == by_failing.len() => 1,
                _ => 2,
            }
        };
        Ok(Some(branch_of.into_iter().map(|(token, branch)| (token, suspicion(branch))).collect()))
    }

    /// The edits with which the function gets all these cases right.
    pub fn survivors<'e>(&self, mut edits: &[&'e Edit], cases: &[&Case]) -> Result<Vec<&'e Edit>> {
        let mut survivors = Vec::new();
        for _ in 0..MOST_HALTS {
            if edits.is_empty() {
                break;
            }
            let mut plan = self.plan();
            plan.require(&self.code(&Edit::many(Vec::new(), 0), 0));
            let first = plan.is_call.len();
            for edit in edits {
                let edited = self.program.outline.declaration_at(edit.start()).unwrap_or(0);
                plan.rebind(self.function, &self.binder(&self.code(edit, edited), "limited"));
                for case in cases {
                    plan.call(&case.call, true);
                }
            }
            let transcript = self.runner.run(&plan, &self.stand_ins)?;
            let stride = cases.len() + 1;
            let done = transcript.lines.len().saturating_sub(first) / stride;
            for (n, &edit) in edits.iter().enumerate().take(done) {
                let replies = || transcript.replies(first + n * stride + 1, cases.len());
                if transcript.succeeded(first + n * stride)
                    && replies().iter().eq(cases.iter().map(|case| &case.expected))
                {
                    survivors.push(edit);
                }
            }
            edits = edits.get(done + 1..).unwrap_or_default();
        }
        Ok(survivors)
    }

    fn plan(&self) -> Plan {
        let mut plan = Plan::default();
        plan.load(self.runner.interpreter.dialect.compile_quickly());
        plan.require(
            &(include_str!("lab.sml").replace("GRADER", self.runner.names.driver())
                + &self.prelude),
        );
        plan
    }

    /// The declarations from number `from` on, edited, and made to count their steps.
    fn code(&self, edit: &Edit, from: usize) -> String {
        let outline = &self.program.outline;
        let both = Edit::many([&edit.changes[..], &self.fixed.changes].concat(), 0);
        let lab = self.runner.names.lab();
        let one = |&n: &usize| {
            let text = both.apply_within(outline.source, outline.bytes(n));
            let count_step =
                |at: usize| (at..at, format!(" if {lab}.step () then raise {lab}.Spent else "));
            Edit::many(loop_bodies(&tokens(&text)).into_iter().map(count_step).collect(), 0)
                .apply(&text)
                + "\n"
        };
        self.declarations.iter().filter(|&&n| n >= from).map(one).collect()
    }

    /// Code that hands the driver the function as `declarations` define it, run by `lab.sml`'s `wrapper`.
    fn binder(&self, declarations: &str, wrapper: &str) -> String {
        let (names, function) = (self.runner.names, self.function);
        let caller = self.program.shape(function).caller(function, function.name(), names);
        format!(
            "local {declarations} in val () = {}.bind ({}, {}.{wrapper} {caller}) end;",
            names.driver(),
            function as usize,
            names.lab()
        )
    }
}

/// The byte at which the body of each `fun` clause or `while` starts. Only these can loop.
fn loop_bodies(tokens: &[Token]) -> Vec<usize> {
    let is_recursive_value = tokens.iter().any(|token| token.text == "rec");
    let (mut found, mut in_fun_head) = (Vec::new(), false);
    for token in tokens.iter().filter(|token| token.kind != Kind::Comment) {
        if token.text == "do"
            || (token.text == "=" && in_fun_head)
            || (token.text == "=>" && is_recursive_value)
        {
            found.push(token.end());
        }
        in_fun_head = match token.text {
            "fun" | "|" => true,
            "and" => tokens[0].text == "fun" && !is_recursive_value,
            "=" | "=>" | "val" | "type" | "datatype" => false,
            _ => in_fun_head,
        };
    }
    found
}

/// Each token of a definition that lies in a branch, with the first token of the innermost such branch.
fn branches(outline: &Outline, within: Range<usize>) -> Vec<(usize, usize)> {
    let code =
        Tokens { text: outline.source, list: &outline.tokens[within.clone()], language: &ML };
    let heads = heads(code);
    let (mut found, mut outer, mut current, mut in_value) = (Vec::new(), Vec::new(), None, false);
    for at in 0..code.list.len() {
        let text = code.at(at);
        let follows_head = at > 0 && heads[at - 1] == Some(Head::End);
        // What a `val` binds stays as it is, or it could lose its polymorphism.
        if matches!(code.before(at), "then" | "else" | "in") || (follows_head && !in_value) {
            current = Some(at);
        } else if closes(text) {
            current = outer.pop().flatten();
        } else if matches!(text, "val" | "fun") {
            current = outer.last().copied().flatten();
        }
        in_value = text == "val" || (in_value && !follows_head);
        outer.extend(closer(text).map(|_| current));
        if heads[at].is_none() {
            found.extend(current.map(|branch| (within.start + at, within.start + branch)));
        }
    }
    found
}
