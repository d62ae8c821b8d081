//! Asks a solution its cases: in full for a mark, or a few at a time for many variations of it.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::RangeInclusive;

use anyhow::{Result, bail};

use super::cases::{Cases, spread};
use super::protocol::{Caller, Order, Pace, Transcript};
use super::solution::{Basis, Solution};
use crate::call::{Call, Function};
use crate::grade::examine::mend::compiling::Score;
use crate::grade::sandbox::{End, Stop};
use crate::grade::source::Edit;
use crate::testing::cases::Case;
use crate::testing::reply::{Failure, Halt, Reply};
use crate::testing::trial::Trial;
use crate::testing::{Absence, Implementation, Spelling, StandIns, usual_calls};

/// A program that is still answering after this many runs is too slow to be given a mark.
const MOST_RUNS: usize = 8;
/// A variation that escapes the count of steps costs a time limit. After this many, the rest fail.
const MOST_HALTS: usize = 3;
/// How many of each function's cases make a short trial.
const SAMPLE: usize = 40;

impl Implementation for Solution<'_> {
    /// A slow answer is not a wrong one. So a run that stops goes on in a new process, from the first
    /// call that has no answer, and a call is endless only if it is then far past its limit. A
    /// function that has been seen to be endless, or that calls one, is not given that long again.
    fn ask(&self, calls: &[&Call], stand_ins: &StandIns) -> Result<Vec<Reply>> {
        let mut callers = self.callers();
        callers.retain(|caller| calls.iter().any(|call| call.function() == caller.function));
        let text = self.program(stand_ins);
        let key = |function: Function| (self.outline.text.to_owned(), function);
        let is_of_one = |first: &Call| calls.iter().all(|call| call.function() == first.function());
        let is_known = calls.first().is_some_and(|first| {
            let callees = self
                .callees(first.function())
                .into_iter()
                .filter(|one| !stand_ins.functions.contains(one));
            let mut involved = callees.chain([first.function()]);
            is_of_one(first)
                && involved.any(|one| self.profile.endless.borrow().contains(&key(one)))
        });
        let mut replies: Vec<Reply> = Vec::new();
        for run in 0..MOST_RUNS {
            let pace = match run {
                0 if is_known => Pace::Strict,
                0 => Pace::Quick,
                _ => Pace::Patient,
            };
            let transcript = self.run(&text, &callers, &calls[replies.len()..], pace)?;
            let first = 1 + callers.len();
            if !transcript.is_done(0) && (pace == Pace::Patient || !transcript.answers.is_empty()) {
                // A stand-in can upset a statement that relied on the fault.
                replies.resize(calls.len(), Reply::Failed(Failure::DoesNotLoad));
                return Ok(replies);
            }
            let left = calls[replies.len()..].iter().copied();
            let answered = self.profile.habits.read(left, transcript.replies(first));
            let is_stuck = answered.is_empty() || transcript.end == Some(End::Stopped(Stop::Time));
            replies.extend(answered);
            if replies.len() == calls.len() || replies.last().is_some_and(Reply::is_halt) {
                return Ok(replies);
            }
            if pace != Pace::Quick && is_stuck {
                self.profile.endless.borrow_mut().insert(key(calls[replies.len()].function()));
                replies.push(Reply::Halted(transcript.end.as_ref().map_or(Halt::Exits, End::halt)));
                return Ok(replies);
            }
        }
        bail!(
            "it keeps answering, but runs out of time or memory before it is through its cases. To \
             test it, raise the rubric's `limits`"
        )
    }

    fn absence(&self, function: Function) -> Option<Absence> {
        self.absent(function)
    }

    fn calls_of(&self, function: Function) -> Vec<Function> {
        if self.takes_stand_ins() { self.callees(function) } else { usual_calls(function) }
    }

    fn takes_stand_ins(&self) -> bool {
        self.facts().is_some()
    }

    fn spell(&self, call: &Call) -> Spelling {
        self.profile.language.spell(call, &self.caller(call.function()))
    }
}

/// A program that differs a little from another, and some cases to ask it.
pub struct Variation<'c> {
    pub text: String,
    pub caller: Caller,
    pub cases: &'c [&'c Case],
}

impl Variation<'_> {
    pub fn right_among(&self, replies: &[Reply]) -> usize {
        self.cases.iter().zip(replies).filter(|(case, reply)| case.expected == **reply).count()
    }
}

impl Solution<'_> {
    pub fn callers(&self) -> Vec<Caller> {
        self.defined().into_iter().map(|function| self.caller(function)).collect()
    }

    /// Loads a program and makes some calls, unless just that has been done before.
    fn run(
        &self,
        text: &str,
        callers: &[Caller],
        calls: &[&Call],
        pace: Pace,
    ) -> Result<Transcript> {
        let mut orders = vec![Order::Load(text)];
        orders.extend(callers.iter().map(Order::Bind));
        orders.extend(calls.iter().map(|call| Order::Call(call)));
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((&orders, pace));
        if let Some(known) = self.profile.runs.borrow().get(&key) {
            return Ok(known.clone());
        }
        let transcript = self.profile.language.obey(&orders, pace)?;
        self.profile.runs.borrow_mut().insert(key, transcript.clone());
        Ok(transcript)
    }

    /// The line of the joined text at which this call raises, if the language can tell.
    pub fn line_of_raise(&self, call: &Call) -> Result<Option<usize>> {
        let callers = [self.caller(call.function())];
        let place = self
            .run(&self.program(&StandIns::default()), &callers, &[call], Pace::Quick)?
            .raised_at;
        Ok(place.and_then(|(line, file)| self.profile.joined.joined_line(file.as_deref(), line)))
    }

    /// A function's trial, as far as its first halt.
    pub fn trial<'c>(
        &self,
        function: Function,
        cases: &'c Cases,
        stand_ins: StandIns,
    ) -> Result<Trial<'c>> {
        let mut trial = Trial::new(cases.own().cases(function), stand_ins, []);
        trial.finish(self, false)?;
        Ok(trial)
    }

    /// Does it get all these cases right?
    pub fn gets_right(&self, cases: &[&Case], stand_ins: &StandIns) -> Result<bool> {
        let calls = Vec::from_iter(cases.iter().map(|case| &case.call));
        let replies = if calls.is_empty() { Vec::new() } else { self.ask(&calls, stand_ins)? };
        Ok(replies.iter().eq(cases.iter().map(|case| &case.expected)))
    }

    /// All that a function's answers depend on. If this is the same, so are they.
    pub fn basis(&self, function: Function) -> Basis {
        let needed = self
            .definition(function)
            .map_or(self.loaded(), |own| self.outline.needed_by([own.statement]));
        (self.outline.only(&needed), self.caller(function), self.absent(function))
    }

    /// The replies of each variation of `base`, or `None` if it does not compile. They are limited by
    /// a count of steps and not by a time, so they are the same on any machine.
    pub fn try_out(&self, base: &str, variations: &[Variation]) -> Result<Vec<Option<Vec<Reply>>>> {
        if variations.is_empty() {
            return Ok(Vec::new());
        }
        let base = self.counting(base);
        let mut texts: Vec<String> = Vec::new();
        for (n, variation) in variations.iter().enumerate() {
            let same = texts.last().filter(|_| variation.text == variations[n - 1].text).cloned();
            texts.push(same.unwrap_or_else(|| self.counting(&variation.text)));
        }
        let mut results = Vec::new();
        for _ in 0..MOST_HALTS {
            let done = results.len();
            if done == variations.len() {
                break;
            }
            let (mut orders, mut places, mut load) = (vec![Order::Load(&base)], Vec::new(), 0);
            for n in done..variations.len() {
                if n == done || texts[n] != texts[n - 1] {
                    load = orders.len();
                    orders.push(Order::Vary(&texts[n]));
                }
                places.push((load, orders.len()));
                orders.push(Order::Bind(&variations[n].caller));
                orders.extend(variations[n].cases.iter().map(|case| Order::Call(&case.call)));
            }
            let transcript = self.profile.language.obey(&orders, Pace::Quick)?;
            for ((load, bind), variation) in places.into_iter().zip(&variations[done..]) {
                let compiles = transcript.is_done(load) && transcript.is_done(bind);
                let calls = variation.cases.iter().map(|case| &case.call);
                let replies = || self.profile.habits.read(calls, transcript.replies(bind + 1));
                results.push(compiles.then(replies));
                if transcript.answers.len() <= bind + variation.cases.len() {
                    break;
                }
            }
        }
        results.resize(variations.len(), None);
        Ok(results)
    }

    /// The text, made to count its steps.
    fn counting(&self, text: &str) -> String {
        let tokens = self.outline.language.tokens(text);
        let places = self.facts().map(|facts| (facts.count_steps)(&tokens)).unwrap_or_default();
        Edit::many(places.into_iter().map(|(at, code)| (at..at, code.to_owned())).collect(), 0)
            .apply(text)
    }

    /// Gives each function a short trial, with only what it needs. So one that does not compile
    /// spoils no other. The code on `lines` is vouched for by the smallest function that needs it.
    pub fn score(&self, cases: &Cases, lines: &RangeInclusive<usize>) -> Result<Score> {
        let (defined, samples) = (self.defined(), samples(cases));
        let variations = self.short_trials(&samples);
        let rights = self.rights(&variations)?;
        let size = |function: Function| {
            let kept = self.needed_for(function);
            let overlaps = |own: RangeInclusive<usize>| {
                own.start() <= lines.end() && lines.start() <= own.end()
            };
            kept.iter().any(|&n| overlaps(self.outline.lines(n))).then_some(kept.len())
        };
        let is_right = |n: usize| rights[n] == variations[n].cases.len();
        let voucher = (0..defined.len()).filter_map(|n| Some((size(defined[n])?, n))).min();
        Ok(Score {
            right: rights.iter().sum(),
            is_perfect: defined.len() == Function::ALL.len() && (0..defined.len()).all(is_right),
            is_vouched_for: voucher.map(|(_, n)| is_right(n)),
        })
    }

    /// How many answers each of some versions of this work gets right in those short trials. A trial
    /// that two of them share is run once.
    pub fn compare(&self, versions: &[Solution], cases: &Cases) -> Result<Vec<usize>> {
        let (samples, mut distinct, mut indices) =
            (samples(cases), Vec::<Variation>::new(), Vec::new());
        for (version, trial) in versions.iter().enumerate().flat_map(|(n, one)| {
            one.short_trials(&samples).into_iter().map(move |trial| (n, trial))
        }) {
            let known = distinct
                .iter()
                .position(|other| (&other.text, &other.caller) == (&trial.text, &trial.caller));
            indices.push((version, known.unwrap_or(distinct.len())));
            distinct.extend(known.is_none().then_some(trial));
        }
        let (rights, mut totals) = (self.rights(&distinct)?, vec![0; versions.len()]);
        indices.into_iter().for_each(|(version, index)| totals[version] += rights[index]);
        Ok(totals)
    }

    fn needed_for(&self, function: Function) -> BTreeSet<usize> {
        self.outline.needed_by(self.definition(function).map(|own| own.statement))
    }

    /// One for each function that is defined. A right function stands in for any that is not.
    fn short_trials<'c>(&self, samples: &'c [Vec<&'c Case>; 6]) -> Vec<Variation<'c>> {
        let defined = self.defined();
        let is_absent = |one: &Function| !defined.contains(one) && *one != Function::Move;
        let stand_ins = StandIns::of(Function::ALL.into_iter().filter(is_absent));
        let trial = |&function: &Function| Variation {
            text: self
                .assembly(&self.needed_for(function), &stand_ins)
                .apply(self.outline.text, None),
            caller: self.caller(function),
            cases: &samples[function as usize],
        };
        defined.iter().map(trial).collect()
    }

    fn rights(&self, variations: &[Variation]) -> Result<Vec<usize>> {
        let results = variations.iter().zip(self.try_out("", variations)?);
        Ok(results.map(|(one, replies)| one.right_among(&replies.unwrap_or_default())).collect())
    }
}

fn samples(cases: &Cases) -> [Vec<&Case>; 6] {
    Function::ALL.map(|function| spread(cases.own().cases(function), SAMPLE))
}
