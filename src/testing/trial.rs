//! One function put through its cases.

use anyhow::Result;

use super::cases::{Case, Suite};
use super::implementation::{Implementation, StandIns};
use super::requirements::Asked;
use crate::call::Function;
use crate::testing::reply::Reply;

/// So many cases show whether a trial is worth finishing.
const FIRST_CASES: usize = 200;

#[derive(Clone)]
pub struct Trial<'a> {
    pub cases: &'a [Case],
    /// `None` for a case that was not reached: after a halt, the rest of its topic is skipped.
    pub replies: Vec<Option<Reply>>,
    pub stand_ins: StandIns,
}

impl<'a> Trial<'a> {
    pub fn new(
        cases: &'a [Case],
        stand_ins: StandIns,
        replies: impl IntoIterator<Item = Reply>,
    ) -> Trial<'a> {
        Trial { cases, replies: replies.into_iter().map(Some).collect(), stand_ins }
    }

    /// A trial for each function, from the `replies` to the first of the suite's calls.
    pub fn of_all(suite: &'a Suite, replies: Vec<Reply>) -> [Trial<'a>; 6] {
        let mut replies = replies.into_iter();
        Function::ALL.map(|function| {
            let cases = suite.cases(function);
            Trial::new(cases, StandIns::default(), replies.by_ref().take(cases.len()))
        })
    }

    /// Asks the cases that are left. Each halt costs a time limit, so unless `thorough`, the first
    /// one ends the trial.
    pub fn finish(&mut self, student: &dyn Implementation, thorough: bool) -> Result<()> {
        while self.replies.len() < self.cases.len() {
            let done = self.replies.len();
            if let Some(Some(Reply::Halted(_))) = self.replies.last() {
                if !thorough {
                    break;
                }
                let topic = self.cases[done - 1].topic;
                let skipped =
                    self.cases[done..].iter().take_while(|case| case.topic == topic).count();
                self.replies.resize(done + skipped, None);
            }
            let left =
                Vec::from_iter(self.cases[self.replies.len()..].iter().map(|case| &case.call));
            if !left.is_empty() {
                let replies = student.ask(&left, &self.stand_ins)?;
                anyhow::ensure!(!replies.is_empty(), "the program gave no reply and no reason");
                self.replies.extend(replies.into_iter().map(Some));
            }
        }
        Ok(())
    }

    /// The same, but it keeps only its first cases if more than this `share` of those are wrong. A function
    /// that calls a faulty one is judged beside a right one, and can be very slow without it.
    pub fn finish_unless_wrong(&mut self, student: &dyn Implementation, share: f64) -> Result<()> {
        let count = self.cases.len().min(FIRST_CASES);
        let mut first = Trial { cases: &self.cases[..count], ..self.clone() };
        first.replies.truncate(count);
        first.finish(student, false)?;
        let is_enough = first.wrong().count() as f64 > share * count as f64;
        if is_enough || self.replies.len() < count {
            self.replies = first.replies;
        }
        if is_enough { Ok(()) } else { self.finish(student, false) }
    }

    pub fn answered(&self) -> impl Iterator<Item = (&'a Case, &Reply)> {
        self.cases
            .iter()
            .zip(&self.replies)
            .filter_map(|(case, reply)| Some((case, reply.as_ref()?)))
    }

    pub fn wrong(&self) -> impl Iterator<Item = (&'a Case, &Reply)> {
        self.answered().filter(|(case, reply)| case.expected != **reply)
    }

    pub fn is_right(&self) -> bool {
        self.replies.len() == self.cases.len() && self.wrong().next().is_none()
    }

    pub fn rate(&self) -> f64 {
        super::rate::rate(self.outcomes())
    }

    /// Every case, whether or not it was reached.
    pub fn outcomes(&self) -> impl Iterator<Item = Asked<'_>> {
        let replies = self.replies.iter().map(Option::as_ref).chain(std::iter::repeat(None));
        self.cases.iter().zip(replies).map(|(case, reply)| Asked { case, reply })
    }
}
