//! From what the games showed to a finding for each check.

use super::design::{DEMANDS, Design};
use super::game_log::{Fault, Setup, Test};
use super::topic::Topic;
use crate::grade::assignment::Check;
use crate::grade::examine::findings::Finding;
use crate::picture::Axes;
use crate::testing::Status;
use crate::testing::credit::Credit;
use crate::testing::evidence::{Evidence, Panel, listed, pasteable};

/// How one topic went.
struct TopicTally {
    topic: Topic,
    tests: usize,
    right: usize,
}

impl TopicTally {
    fn has_fault(&self) -> bool {
        self.right < self.tests
    }

    /// A topic that too few turns showed earns nothing.
    fn rate(&self) -> f64 {
        if self.tests < self.topic.enough() { 0.0 } else { self.right as f64 / self.tests as f64 }
    }

    fn describe(&self) -> String {
        if self.tests < self.topic.enough() {
            format!("{} (too few turns to tell)", self.topic.name())
        } else {
            format!("{} ({} of {} right)", self.topic.name(), self.right, self.tests)
        }
    }
}

/// A check's topics count equally, each by the part of its turns that were right.
pub fn played(check: Check, tests: &[Test], games: usize) -> Finding {
    let tally = |topic: Topic| {
        let own = || tests.iter().filter(|test| test.topic.marked_as() == topic);
        TopicTally {
            topic,
            tests: own().count(),
            right: own().filter(|test| test.fault.is_none()).count(),
        }
    };
    let topics = Topic::ALL
        .into_iter()
        .filter(|topic| topic.check() == check && topic.marked_as() == *topic);
    let tallies = Vec::from_iter(topics.map(tally));
    let short = Vec::from_iter(tallies.iter().filter(|tally| tally.rate() < 1.0));
    if short.is_empty() {
        return Finding::new(check, Status::Passed, format!("no fault in {games} games"));
    }
    let rate = tallies.iter().map(TopicTally::rate).sum::<f64>() / tallies.len() as f64;
    let measured = format!(
        "Its {} topics count equally, and {} of them are wholly right. These are not: {}.",
        tallies.len(),
        tallies.len() - short.len(),
        listed(short.iter().map(|tally| tally.describe()))
    );
    let faulty =
        listed(short.iter().filter(|tally| tally.has_fault()).map(|tally| tally.topic.name()));
    let finding = if faulty.is_empty() {
        Finding::new(
            check,
            Status::Untested,
            "could not be wholly tested, because of another fault",
        )
    } else {
        Finding::new(check, Status::Failed, format!("is wrong in {faulty}"))
    };
    // What is untested may hide a fault, so it cannot earn more than one would.
    let credit = Credit::with_a_fault(rate, measured);
    Finding { share: credit.share, ..finding.because(credit.reason) }
}

pub fn design(design: &Design) -> Finding {
    let wrong = design.shortcomings();
    if wrong.is_empty() {
        return Finding::new(
            Check::Design,
            Status::Passed,
            "the four classes have the handout's methods and variables",
        );
    }
    let met = DEMANDS.len() - wrong.len();
    let measured =
        format!("It meets {met} of the handout's {} demands on the classes.", DEMANDS.len());
    let credit = Credit::with_a_fault(met as f64 / DEMANDS.len() as f64, measured);
    Finding {
        share: credit.share,
        ..Finding::new(Check::Design, Status::Failed, wrong.join("; ")).because(credit.reason)
    }
}

/// `file` is the student's own name for their program.
pub fn evidence(fault: &Fault, file: &str) -> Vec<Evidence> {
    let mut says = fault.says.clone();
    if let Some(first) = says.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    let mut evidence = vec![Evidence::note(says + ".")];
    let before = fault
        .before
        .iter()
        .map(|(state, marked)| Panel::new("before", state, Axes::Console, marked.clone()));
    let contrast = fault
        .contrast
        .iter()
        .flat_map(|(expected, actual)| Panel::contrast(expected, actual, Axes::Console));
    let panels = Vec::from_iter(before.chain(contrast));
    if !panels.is_empty() {
        evidence.push(Evidence::Boards { panels });
    }
    if fault.contrast.is_none() && !fault.printed.trim().is_empty() {
        evidence.push(Evidence::code("It prints", fault.printed.trim_start_matches('\n')));
    }
    let moves = String::from_iter(
        fault.typed.iter().map(|cell| format!("'{} {}' ", cell.row, cell.column)),
    );
    let file = shlex::try_quote(file).unwrap_or_default();
    // `cat` hands the game over to the keyboard: many programs run wild at the end of input.
    let command = format!(
        "(printf '%s\\n' {} {moves}; cat) | perl -I. {file}",
        fault.setup.answers().join(" ")
    );
    evidence
        .push(Evidence::code("Paste this into a terminal", &pasteable(&command, "' ", "\\\n  ")));
    if fault.setup != Setup::default() {
        evidence.push(Evidence::note(
            "If the computer chooses at random, your game may go another way.",
        ));
    }
    evidence
}
