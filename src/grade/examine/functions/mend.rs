//! Searches for the edit that makes one function right.

use std::ops::Range;

use anyhow::Result;

use super::asking::Variation;
use super::cases::{Cases, spread};
use super::solution::{Assembly, Solution};
use crate::call::Function;
use crate::grade::examine::mend::{Budget, Found, LONGEST_TEXT, Screened, Tester, Tokens};
use crate::grade::examine::mend::{logic, search, traps, typos};
use crate::grade::findings::{Lead, Split};
use crate::grade::source::{Definition, Edit, Outline};
use crate::testing::cases::Case;
use crate::testing::reply::{Failure, Reply};
use crate::testing::trial::Trial;

/// An edit that gets the smallest failing case right is then tried on this many failing cases, and
/// this many that pass.
const SAMPLE: (usize, usize) = (12, 24);
/// So few edits go straight to that sample.
const FEW: usize = 4;
/// No more definitions than this are searched for one function.
const MOST_DEFINITIONS: usize = 40;
/// No more edits of one token than this are tried after a longer mend.
const MOST_RIVALS: usize = 70;
/// No more branches than this are traced.
const MOST_TRAPS: usize = 60;

/// The first of its failures that a compiler would have found.
pub fn type_error<'t>(trial: &'t Trial) -> Option<&'t Failure> {
    trial.wrong().find_map(|(_, reply)| match reply {
        Reply::Failed(failure @ (Failure::IllTyped(_) | Failure::Mistyped(_))) => Some(failure),
        _ => None,
    })
}

/// The place at which its first call to raise does so, if the language can tell.
pub fn where_it_raises(solution: &Solution, trial: &Trial) -> Result<Vec<(usize, Lead)>> {
    let raises = |(_, reply): &(&Case, &Reply)| {
        matches!(
            reply,
            Reply::Failed(Failure::Raises(_) | Failure::IllTyped(_) | Failure::Panics(_))
        )
    };
    // Nothing is shown of a run that holds code of ours.
    let found = trial.wrong().find(raises).filter(|_| trial.stand_ins.is_empty());
    let Some((case, _)) = found else { return Ok(Vec::new()) };
    let line = solution.line_of_raise(&case.call)?;
    let first = solution.outline.tokens.iter().find(|token| Some(token.line) == line);
    Ok(Vec::from_iter(first.map(|token| (token.start, Lead::Raises))))
}

/// The values outside a function that it uses, and that can be changed. Unless the
/// `order_matters`, only those count that are made to be changed.
pub fn what_it_keeps(
    solution: &Solution,
    function: Function,
    order_matters: bool,
) -> Vec<(usize, Lead)> {
    let tokens = &solution.outline.tokens;
    let can_change = |value: &&Definition| {
        let words = Vec::from_iter(tokens[value.tokens.clone()].iter().map(|token| token.text));
        let is_global =
            || tokens.windows(2).any(|two| (two[0].text, two[1].text) == ("global", value.name));
        let starts_empty =
            words.windows(2).any(|two| matches!(two, ["[", "]"] | ["{", "}"] | ["(", ")"]));
        let is_generator = words.get(2) == Some(&"(") && words.contains(&"for");
        let is_store = words.iter().any(|word| ["ref", "Buffer", "Hashtbl"].contains(word));
        !value.is_function()
            && (is_store || (order_matters && (starts_empty || is_generator || is_global())))
    };
    let kept = solution.reached_by(function).into_iter().filter(can_change).take(2);
    kept.map(|value| (tokens[value.at].start, Lead::Keeps(value.name.to_owned()))).collect()
}

/// The likeliest edit that makes the function right. `standing` says of each of the six whether it is
/// known to be right, and those that are must stay so.
pub fn find(
    solution: &Solution,
    function: Function,
    trial: &Trial,
    standing: &[Option<bool>; 6],
    cases: &Cases,
) -> Result<Found> {
    let (outline, text) = (&solution.outline, solution.outline.text);
    let Some(facts) = solution.facts().filter(|_| text.len() <= LONGEST_TEXT) else {
        return Ok(Found::default());
    };
    let that_are = |is_right| {
        Function::ALL.into_iter().filter(move |&one| standing[one as usize] == Some(is_right))
    };
    let replaced = Vec::from_iter(
        trial.stand_ins.functions.iter().filter_map(|&one| solution.definition(one)),
    );
    let cleared = Vec::from_iter(that_are(true).flat_map(|one| solution.reached_by(one)));
    let others = that_are(false).filter(|&other| other != function);
    let shared = Vec::from_iter(others.flat_map(|other| solution.helpers_of(other)));
    // A slip in a helper that other failing functions use would explain the most.
    let cost = |one: &Definition| match (cleared.contains(&one), shared.contains(&one)) {
        (true, _) if solution.function_of(one).is_some() => 9,
        (true, _) => 3,
        (_, true) => 0,
        _ => 1,
    };

    let own = Vec::from_iter(solution.definition(function));
    let (mut edits, mut suspects) = (Vec::new(), Vec::new());
    let reached = outline.reached_from(&own, &replaced).into_iter().rev();
    let reached =
        Vec::from_iter(reached.filter(|one| !replaced.contains(one)).take(MOST_DEFINITIONS));
    for definition in reached.into_iter().rev() {
        let code = facts.vocabulary.tokens(outline, definition.tokens.clone());
        let mut found = logic::edits(code, &outline.tokens);
        if type_error(trial).is_some() {
            found.extend(typos::spellings(code, &outline.tokens));
            found.extend(typos::punctuation(code).into_iter().map(|edit| edit.dearer(2)));
        }
        edits.extend(found.into_iter().map(|edit| edit.dearer(cost(definition))));
        suspects.extend((!cleared.contains(&definition)).then_some(code));
    }
    // An edit may add a call of `legalpos`.
    let legalpos = solution
        .definition(Function::LegalPos)
        .filter(|_| standing[Function::LegalPos as usize] == Some(true));
    let kept = outline.needed_by(own.iter().copied().chain(legalpos).map(|one| one.statement));
    let (passing, failing): (Vec<_>, Vec<_>) = trial
        .outcomes()
        .filter(|outcome| outcome.reply.is_some() || trial.answered().next().is_none())
        .partition(|outcome| outcome.is_right());
    let mut tester = LogicTester {
        solution,
        function,
        trial,
        right: that_are(true).collect(),
        assembly: solution.assembly(&kept, &trial.stand_ins),
        suspects,
        failing: spread(failing.iter().map(|outcome| outcome.case), SAMPLE.0),
        passing: spread(passing.iter().map(|outcome| outcome.case), SAMPLE.1),
        cases,
    };
    // A file's first vain search may spend the whole budget, and each later one less.
    let (budget, misses) = (facts.vocabulary.budget.for_text(text), &solution.profile.misses);
    let budget = Budget { candidates: budget.candidates / (1 + 3 * misses.get()), ..budget };
    let mut found = search(text, edits.clone(), budget, &mut tester)?;
    misses.set(misses.get() + usize::from(found.mend.is_none()));
    if let Some(mend) = &found.mend {
        // Where the fault is has been settled, so nothing more is traced.
        tester.suspects.clear();
        let smaller = one_token_rivals(outline, mend, edits);
        found.mend = search(text, smaller, budget, &mut tester)?.mend.or(found.mend);
    }
    Ok(found)
}

/// The likeliest edits of one token beside a longer mend. A slip of one token has a lower price, which
/// must not depend on which of two mends was tried first.
fn one_token_rivals(outline: &Outline, mend: &Edit, mut edits: Vec<Edit>) -> Vec<Edit> {
    let is_one_token = |edit: &Edit| edit.is_one_token(outline.text, outline.language);
    // Where code is too much, one token could only switch it off.
    let takes_away = mend.apply(outline.text).len() < outline.text.len();
    if is_one_token(mend) || takes_away {
        return Vec::new();
    }
    let line = outline.line_at(mend.start());
    edits.retain(|edit| outline.line_at(edit.start()).abs_diff(line) <= 1);
    edits.sort_by_key(|edit| edit.cost);
    edits.into_iter().filter(is_one_token).take(MOST_RIVALS).collect()
}

struct LogicTester<'a> {
    solution: &'a Solution<'a>,
    function: Function,
    trial: &'a Trial<'a>,
    /// The functions that must stay right.
    right: Vec<Function>,
    /// Makes a program of only what the function needs.
    assembly: Assembly,
    /// The definitions that it uses, and that no right function does.
    suspects: Vec<Tokens<'a>>,
    /// Some cases of each kind, the smallest first.
    failing: Vec<&'a Case>,
    passing: Vec<&'a Case>,
    cases: &'a Cases,
}

impl LogicTester<'_> {
    /// The replies of the function with each edit, as far as its first halt.
    fn replies(&self, edits: &[&Edit], cases: &[&Case]) -> Result<Vec<Vec<Reply>>> {
        let (text, caller) = (self.solution.outline.text, self.solution.caller(self.function));
        let variation = |edit: &&Edit| Variation {
            text: self.assembly.apply(text, Some(edit)),
            caller: caller.clone(),
            cases,
        };
        let variations = Vec::from_iter(edits.iter().map(variation));
        let results = self.solution.try_out(&self.assembly.apply(text, None), &variations)?;
        Ok(results.into_iter().map(Option::unwrap_or_default).collect())
    }

    /// The sample. The passing cases come first, since a failing one may halt.
    fn sample(&self) -> Vec<&Case> {
        [&self.passing[..], &self.failing].concat()
    }

    fn on_sample<'e>(&self, edits: Vec<&'e Edit>) -> Result<Screened<'e>> {
        let sample = self.sample();
        let split = |replies: Vec<Reply>| {
            let is_right = |n: usize| replies.get(n) == Some(&sample[n].expected);
            self.split(is_right, |n| !is_right(n))
        };
        let splits = self.replies(&edits, &sample)?.into_iter().map(split);
        Ok(edits.into_iter().zip(splits).collect())
    }

    /// Of how many failing cases of the sample a thing is true, and of how many passing ones.
    fn split(
        &self,
        of_failing: impl Fn(usize) -> bool,
        of_passing: impl Fn(usize) -> bool,
    ) -> Split {
        let (failing, passing) = (self.failing.len(), self.passing.len());
        Split {
            failing: ((passing..passing + failing).filter(|&n| of_failing(n)).count(), failing),
            passing: ((0..passing).filter(|&n| of_passing(n)).count(), passing),
        }
    }
}

impl Tester for LogicTester<'_> {
    fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Screened<'e>> {
        let mut left = edits.to_vec();
        if let [smallest, ..] = self.failing[..]
            && edits.len() > FEW
        {
            // It is asked twice, in case the function remembers its earlier calls.
            let mut replies = self.replies(edits, &[smallest; 2])?.into_iter();
            let twice = [smallest.expected.clone(), smallest.expected.clone()];
            left.retain(|_| replies.next().is_some_and(|replies| replies == twice));
        }
        self.on_sample(left)
    }

    fn screen_again<'e>(&mut self, screened: Screened<'e>) -> Result<Screened<'e>> {
        let (clean, others): (Vec<_>, _) =
            screened.into_iter().partition(|(_, split)| split.is_clean());
        Ok([self.on_sample(clean.into_iter().map(|(edit, _)| edit).collect())?, others].concat())
    }

    fn prove(&mut self, edit: &Edit) -> Result<bool> {
        let text = edit.apply(self.solution.outline.text);
        let edited = self.solution.profile.of(&text);
        let statements =
            edit.changes.iter().map(|(bytes, _)| self.solution.outline.statement_at(bytes.start));
        let statements = Vec::from_iter(statements);
        let is_affected = |&other: &Function| {
            self.solution
                .reached_by(other)
                .iter()
                .any(|one| statements.contains(&Some(one.statement)))
        };
        // Its steps are counted, since an edit that passed the sample may still loop.
        let suites = [self.cases.own(), self.cases.second()];
        let all = Vec::from_iter(suites.iter().flat_map(|suite| suite.cases(self.function)));
        let replies = self.replies(&[edit], &all)?.pop().unwrap_or_default();
        if let Some(n) = (0..all.len()).find(|&n| replies.get(n) != Some(&all[n].expected)) {
            // The case joins the sample, so that no other edit gets this far by the same error.
            let is_failing = self.trial.wrong().any(|(case, _)| case.call == all[n].call);
            if is_failing { &mut self.failing } else { &mut self.passing }.push(all[n]);
            return Ok(false);
        }
        let others = self.right.iter().copied().filter(is_affected);
        let others = Vec::from_iter(others.flat_map(|other| self.cases.own().cases(other)));
        edited.gets_right(&others, &self.trial.stand_ins)
    }

    /// An edit of right code can help a faulty caller by accident.
    fn suspects(&self, byte: usize) -> bool {
        self.suspects.iter().any(|code| code.span(0..code.list.len()).contains(&byte))
    }

    /// A case runs a branch if its reply changes when the branch raises.
    fn reach(&mut self) -> Result<Vec<(Range<usize>, Split)>> {
        let traps =
            Vec::from_iter(self.suspects.iter().flat_map(|&code| traps(code)).take(MOST_TRAPS));
        if traps.is_empty() {
            return Ok(Vec::new());
        }
        let unchanged = Edit::many(Vec::new(), 0);
        let edits =
            Vec::from_iter([&unchanged].into_iter().chain(traps.iter().map(|(_, trap)| trap)));
        let mut replies = self.replies(&edits, &self.sample())?.into_iter();
        let usual = replies.next().unwrap_or_default();
        let reach = |((bytes, _), trapped): (&(Range<usize>, Edit), Vec<Reply>)| {
            let is_run = |n: usize| match (usual.get(n), trapped.get(n)) {
                (Some(Reply::Failed(one)), Some(Reply::Failed(other))) => one != other,
                (Some(one), Some(other)) => one != other,
                _ => false,
            };
            (!trapped.is_empty()).then(|| (bytes.clone(), self.split(is_run, is_run)))
        };
        let is_whole = usual.len() == self.sample().len();
        Ok(traps.iter().zip(replies).filter(|_| is_whole).filter_map(reach).collect())
    }
}
