//! What findings are worth, under the weights of the six functions.

use super::laws::marks_of;
use crate::contest::Played;
use crate::game::Score;
use crate::grade::assignment::{Check, Task};
use crate::grade::findings::{Breach, Finding, Findings, FormSlip, Games, Outcome, Seen, Slip};
use crate::grade::findings::{ForfeitedGame, Play, PlayerFinding, Series};
use crate::grade::findings::{SlipEffect, TracedSlip};
use crate::testing::Requirement::{self, *};
use crate::testing::requirements::{Broken, How};

fn breaches(requirements: &[Requirement]) -> Vec<Breach> {
    let breach = |&requirement| Breach::Answers(Broken { requirement, how: How::AsNamed });
    requirements.iter().map(breach).collect()
}

/// These checks break these requirements, and the others pass.
fn breaking(broken: &[(Check, &[Requirement])]) -> Findings {
    let finding = |&check: &Check| {
        let own = broken.iter().filter(|(faulty, _)| *faulty == check);
        let broken = own.flat_map(|(_, requirements)| breaches(requirements)).collect();
        let games = Games {
            count: 1,
            broken,
            topics: 1,
            topics_seen: 1,
            mistake: None,
            computer: None,
            example: None,
        };
        Finding::new(check, Seen::Games(Box::new(games)))
    };
    Findings {
        checks: Task::Functions.checks().iter().map(finding).collect(),
        ..Findings::default()
    }
}

/// One slip accounts for the first requirement that each of these checks breaks.
fn with_one_slip(broken: &[(Check, &[Requirement])], is_one_token: bool) -> Findings {
    let effect = |&(check, all): &(Check, &[Requirement])| SlipEffect {
        check,
        with: breaches(all),
        without: breaches(&all[1..]),
    };
    let slip = TracedSlip {
        id: String::new(),
        is_one_token,
        effects: broken.iter().map(effect).collect(),
    };
    Findings { traced_slips: vec![slip], ..breaking(broken) }
}

/// Each check that loses marks, and how many.
fn losses(findings: Findings, rubric: &str) -> Vec<(Check, f64)> {
    let checks = marks_of(Outcome::found(findings), rubric).checks.into_iter();
    let lost =
        checks.map(|check| (check.finding.check, super::rounded(check.max_score - check.score)));
    lost.filter(|&(_, marks)| marks != 0.0).collect()
}

#[test]
fn prices_add_up_and_follow_the_weight_unless_the_rubric_sets_them() {
    let lost = |rubric| losses(breaking(&[(Check::Move, &[Turn, OneDirection])]), rubric)[0].1;
    assert_eq!(lost(""), 14.0);
    assert_eq!(lost("weights.functions.move = 40"), 19.0);
    assert_eq!(lost("weights.functions.move = 40\nprices.move.turn = 2.5"), 10.5);
    assert_eq!(lost("prices.move.turn = 100"), 29.0);
    assert_eq!(lost("partial_credit = 0.5"), 22.0);
    let out_of_ten = "[weights.functions]\ncompile = 1\nlegalpos = 1\ncolor = 1\nemptysquare = 1\nflanks = 2\nmove = 3\nshow = 1";
    assert_eq!(lost(out_of_ten), 1.4);
}

#[test]
fn a_shared_slip_is_charged_only_where_it_costs_most() {
    let only_the_slip =
        with_one_slip(&[(Check::LegalPos, &[EverySquare]), (Check::Move, &[FindsRuns])], false);
    assert_eq!(losses(only_the_slip, ""), [(Check::Move, 24.0)]);
    let and_a_fault = with_one_slip(
        &[(Check::Flanks, &[WholeRuns]), (Check::Move, &[OtherSquares, Turn])],
        false,
    );
    assert_eq!(losses(and_a_fault, ""), [(Check::Flanks, 12.0), (Check::Move, 8.0)]);
}

#[test]
fn a_slip_that_one_token_mends_costs_no_more_than_the_cap() {
    let lost = |broken, rubric| losses(with_one_slip(&[(Check::Move, broken)], true), rubric)[0].1;
    assert_eq!(lost(&[DoesSomeWork], ""), 12.0);
    assert_eq!(lost(&[Turn], ""), 8.0);
    assert_eq!(lost(&[FindsRuns], "one_token_cap = 5"), 5.0);
    assert_eq!(lost(&[FindsRuns], "one_token_cap = 100"), 24.0);
}

#[test]
fn each_compile_error_is_charged_and_the_rest_falls_on_its_function() {
    let slip = Slip::StopsCompiling;
    let error = FormSlip { check: Check::Compile, slip, line: None, holder: Some(Check::Show) };
    let errors = || Findings { form_slips: vec![error.clone(); 3], ..breaking(&[]) };
    assert_eq!(losses(errors(), ""), [(Check::Compile, 5.0), (Check::Show, 4.0)]);
    assert_eq!(losses(errors(), "form_cost = 1.5"), [(Check::Compile, 4.5)]);
}

#[test]
fn right_work_gets_the_whole_of_any_weights() {
    for (weight, total) in [(7.143, 50.0), (0.357, 2.5), (0.1, 0.7)] {
        let lines = Task::Functions.checks().iter().map(|check| format!("{check} = {weight}\n"));
        let rubric = format!("[weights.functions]\n{}", String::from_iter(lines));
        let marks = marks_of(Outcome::found(breaking(&[])), &rubric);
        assert_eq!((marks.score, marks.max_score), (Some(total), total));
    }
}

/// Work that has lost 6 marks under `move`, with a player that won so many of 20 games against each of ours.
fn with_player(wins: [usize; 2], is_legal: bool) -> Outcome {
    let series = ["random", "mobility"].into_iter().zip(wins);
    let series = series.map(|(name, wins)| Series {
        opponent: name.into(),
        games: 20,
        wins,
        ..Series::default()
    });
    let played = Played { turns: Vec::new(), score: Score { black: 2, white: 2 }, forfeit: None };
    let first_forfeit = (!is_legal).then(|| Box::new(ForfeitedGame { played, call: None }));
    let play = Play::Games { series: series.collect(), is_cut_short: false, first_forfeit };
    let player = Some(PlayerFinding { name: "choose".into(), place: Default::default(), play });
    Outcome::found(Findings { player, ..breaking(&[(Check::Move, &[OneDirection])]) })
}

#[test]
fn a_player_earns_only_what_the_rubric_gives_and_passes_the_maximum_only_if_it_says_so() {
    let score = |wins, is_legal, rubric: &str| marks_of(with_player(wins, is_legal), rubric).score;
    let bonus = "[player]\nlegal = 1\nbeats = { random = 2, Mobility = 4 }\n";
    assert_eq!(score([20, 20], true, ""), Some(94.0));
    assert_eq!(score([10, 10], false, bonus), Some(94.0));
    assert_eq!(score([11, 10], true, bonus), Some(97.0));
    assert_eq!(score([0, 11], false, bonus), Some(98.0));
    assert_eq!(score([20, 20], true, bonus), Some(100.0));
    assert_eq!(score([20, 20], true, &format!("{bonus}above_maximum = true")), Some(101.0));
    assert_eq!(score([15, 14], true, &format!("{bonus}share = 0.7")), Some(97.0));
}

#[test]
fn a_bonus_that_is_cut_at_the_maximum_does_not_tell_what_a_hidden_check_lost() {
    let marks = marks_of(with_player([20, 20], true), "hidden = ['move']\n[player]\nlegal = 10");
    assert_eq!(marks.adjustments[0].points, 6.0);
    let shown = super::without_hidden(marks);
    assert_eq!((shown.adjustments[0].points, shown.score), (0.0, Some(70.0)));
}
