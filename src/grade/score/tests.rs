//! What findings are worth, under the default weights of the six functions.

use super::checks::{Examined, weighed};
use crate::grade::assignment::{Check, Task};
use crate::grade::findings::{
    CEILING, Finding, Findings, FormSlip, Games, Seen, SharedSlip, Slip, Topic, TopicTally,
};
use crate::grade::rubric::Rubric;

/// These checks earn these shares of their marks, and the others pass.
fn earning(shares: &[(Check, f64)]) -> Findings {
    let finding = |&check: &Check| {
        let share = shares.iter().find(|(faulty, _)| *faulty == check).map(|&(_, share)| share);
        let right = share.map_or(80, |share| (80.0 * share / CEILING).round() as usize);
        let topics = vec![TopicTally { topic: Topic::Start, tests: 80, right }];
        let games = Games { count: 1, topics, mistake: None, computer: None, example: None };
        Finding::new(check, Seen::Games(Box::new(games)))
    };
    Findings {
        checks: Task::Functions.checks().iter().map(finding).collect(),
        ..Findings::default()
    }
}

fn with_slips(findings: Findings, slips: &[(Check, Slip)]) -> Findings {
    let slip = |(check, slip): &(Check, Slip)| FormSlip { check: *check, slip: slip.clone() };
    Findings { form_slips: slips.iter().map(slip).collect(), ..findings }
}

/// Each check that loses marks, and how many.
fn losses(findings: Findings, rubric: &str) -> Vec<(Check, f64)> {
    let rubric: Rubric = toml::from_str(rubric).unwrap();
    let tasks = [Examined { task: Task::Functions, file: String::new(), findings }];
    let scored = weighed(&tasks, &rubric).into_iter().flatten();
    let lost = scored.map(|check| (check.finding.check, check.max_score - check.score));
    lost.filter(|&(_, marks)| marks != 0.0).collect()
}

#[test]
fn a_faulty_check_earns_its_share_as_far_as_the_rubric_allows() {
    let half_a_move = || earning(&[(Check::Move, 0.5)]);
    assert_eq!(losses(half_a_move(), ""), [(Check::Move, 15.0)]);
    assert_eq!(losses(half_a_move(), "partial_credit = 0.5"), [(Check::Move, 22.5)]);
}

#[test]
fn a_shared_slip_is_charged_only_where_it_costs_most() {
    let shared = |losses| vec![SharedSlip { id: "a helper".to_owned(), losses }];
    let only_the_slip = Findings {
        shared_slips: shared(vec![(Check::LegalPos, 1.0), (Check::Move, 0.5)]),
        ..earning(&[(Check::LegalPos, 0.0), (Check::Move, 0.5)])
    };
    assert_eq!(losses(only_the_slip.clone(), ""), [(Check::Move, 15.0)]);

    // The slip explains only a part of what `legalpos` loses, so the rest is still lost.
    let shared_slips = shared(vec![(Check::LegalPos, 0.6), (Check::Move, 0.5)]);
    let and_a_fault = Findings { shared_slips, ..only_the_slip };
    assert_eq!(losses(and_a_fault, ""), [(Check::LegalPos, 2.0), (Check::Move, 15.0)]);
}

#[test]
fn a_habit_of_form_is_charged_once_and_each_typo_is_charged() {
    let slips = |slips: &[_]| losses(with_slips(earning(&[]), slips), "");
    let names = [
        (Check::Color, Slip::Name("other".to_owned())),
        (Check::Show, Slip::Name("other".to_owned())),
    ];
    assert_eq!(slips(&names), [(Check::Color, 3.0)]);
    assert_eq!(slips(&vec![(Check::Move, Slip::StopsCompiling); 2]), [(Check::Move, 6.0)]);
}

#[test]
fn a_slip_of_form_costs_what_the_rubric_says_and_no_more_than_its_check_earned() {
    let misnamed =
        |shares| with_slips(earning(shares), &[(Check::Show, Slip::Name("other".to_owned()))]);
    assert_eq!(losses(misnamed(&[]), "form_cost = 1.5"), [(Check::Show, 1.5)]);
    assert_eq!(losses(misnamed(&[(Check::Show, 0.1)]), ""), [(Check::Show, 15.0)]);
}
