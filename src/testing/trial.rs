//! One function put through its cases, and the share of its marks that it earns.

use anyhow::Result;

use super::cases::Case;
use super::implementation::{Implementation, Repairs};
use crate::testing::reply::Reply;

/// A topic of `move` and `show` that every one of their cases tests.
const TURN: &str = "whose turn it is";

pub struct Trial<'a> {
    pub cases: &'a [Case],
    /// `None` for a case that was not reached: after a halt, the rest of its topic is skipped.
    pub replies: Vec<Option<Reply>>,
    pub repairs: Repairs,
}

impl<'a> Trial<'a> {
    pub fn new(
        cases: &'a [Case],
        repairs: Repairs,
        replies: impl IntoIterator<Item = Reply>,
    ) -> Trial<'a> {
        Trial { cases, replies: replies.into_iter().map(Some).collect(), repairs }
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
                let replies = student.ask(&left, &self.repairs)?;
                anyhow::ensure!(!replies.is_empty(), "the program gave no reply and no reason");
                self.replies.extend(replies.into_iter().map(Some));
            }
        }
        Ok(())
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

    /// Every topic, with the share of its cases that were right.
    pub fn topics(&self) -> Vec<(&'static str, f64)> {
        let (mut outcomes, mut turns) = (Vec::new(), Vec::new());
        for (n, case) in self.cases.iter().enumerate() {
            let right = match (&case.expected, self.replies.get(n).and_then(Option::as_ref)) {
                (Reply::Board(expected), Some(Reply::Board(given))) => {
                    turns.push((TURN, expected.player == given.player));
                    expected.pieces == given.pieces
                }
                (expected, given) => Some(expected) == given,
            };
            outcomes.push((case.topic, right));
        }
        outcomes.extend(turns);
        let share = |topic: &[(&str, bool)]| {
            topic.iter().filter(|(_, right)| *right).count() as f64 / topic.len() as f64
        };
        outcomes.chunk_by(|a, b| a.0 == b.0).map(|topic| (topic[0].0, share(topic))).collect()
    }

    /// Topics count equally. One with any fault earns half the share of its cases that are right.
    /// A function that gives one answer to everything earns nothing.
    pub fn share(&self) -> f64 {
        let first = self.answered().next().map(|(_, reply)| reply);
        if self.answered().all(|(_, reply)| Some(reply) == first) {
            return 0.0;
        }
        let topics = self.topics();
        topics.iter().map(|&(_, right)| if right < 1.0 { right / 2.0 } else { 1.0 }).sum::<f64>()
            / topics.len() as f64
    }
}
