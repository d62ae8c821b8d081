//! The ten laws of marks, on generated submissions. They go through the real judge and the real scorer.

mod faults;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};

use super::{Entry, Marks, Provenance, Scored, score};
use crate::call::Function;
use crate::dice::Dice;
use crate::grade::assignment::{Check, Task};
use crate::grade::findings::{Finding, Findings, FormSlip, Obstacle, Outcome, Seen, Slip, Status};
use crate::grade::intake::{Choice, Student};
use crate::grade::source::{SourceFile, Work};
use crate::testing::cases::{Case, Suite};
use crate::testing::reply::Reply;
use crate::testing::trial::Trial;
use crate::testing::{Implementation, StandIns, Verdict, judge};
use faults::{FAULTS, Fault, Submission};

type Cases = [Vec<Case>; 6];

static SUITE: LazyLock<Cases> = LazyLock::new(|| cases(1));

/// A fifth of the cases of `flanks` and `move` is enough here, and keeps these tests quick.
fn cases(seed: u64) -> Cases {
    let suite = Suite::new(seed, &[]);
    Function::ALL.map(|function| {
        let step = if matches!(function, Function::Flanks | Function::Move) { 5 } else { 1 };
        suite.cases(function).iter().step_by(step).cloned().collect()
    })
}

/// Sets of up to five faults, the same in every run.
fn generated(count: usize) -> Vec<Vec<Fault>> {
    let stubs =
        Function::ALL.into_iter().flat_map(|one| [Fault::Constant(one), Fault::Unwritten(one)]);
    // To exchange the colours in both `color` and `show` is no fault in the answers of `show`.
    let logic = FAULTS.into_iter().map(|row| row.0).filter(|&fault| fault != Fault::MarksSwapped);
    let (mut all, mut dice) = (Vec::from_iter(stubs.step_by(3).chain(logic)), Dice::new(1));
    let set = |n: usize| {
        dice.shuffle(&mut all);
        all[..2 + n % 4].to_vec()
    };
    (0..count).map(set).collect()
}

fn holder(fault: Fault) -> Function {
    match fault {
        Fault::Constant(function) | Fault::Unwritten(function) => function,
        _ => FAULTS.into_iter().find(|row| row.0 == fault).unwrap().1,
    }
}

fn examine(submission: &Submission, cases: &Cases) -> anyhow::Result<Findings> {
    let mut trials = cases.each_ref().map(|own| Trial::new(own, StandIns::default(), []));
    let verdicts = judge(submission, &mut trials)?;
    let finding = |(function, verdict)| Finding::new(function, Seen::Answers(verdict));
    let mut checks = vec![Finding::new(Check::Compile, Seen::Compiles)];
    checks.extend(Function::ALL.into_iter().zip(verdicts).map(finding));
    Ok(Findings { checks, ..Findings::default() })
}

/// The laws share many submissions, so each is judged once.
fn findings(faults: &[Fault]) -> Findings {
    static KNOWN: Mutex<BTreeMap<Vec<Fault>, Findings>> = Mutex::new(BTreeMap::new());
    let mut faults = faults.to_vec();
    faults.sort();
    if let Some(known) = KNOWN.lock().unwrap().get(&faults) {
        return known.clone();
    }
    let found =
        examine(&Submission { faults: faults.clone(), ..Submission::default() }, &SUITE).unwrap();
    KNOWN.lock().unwrap().insert(faults, found.clone());
    found
}

pub fn marks_of(outcome: Outcome, rubric: &str) -> Marks {
    let (main, task) =
        (SourceFile { name: "hw1.sml".into(), text: String::new() }, Task::Functions);
    let work = Work { task, main, others: vec![], refused: vec![], edition: None };
    let (path, files, report, timing, doubts, pdf_versions) = Default::default();
    let choice = Choice {
        path,
        tasks: vec![task],
        works: Ok(vec![work]),
        files,
        report,
        timing,
        doubts,
        pdf_versions,
    };
    let rubric = Arc::new(crate::grade::rubric::Rubric::read(rubric).unwrap());
    let (outflank, seed, interpreters, keys) = Default::default();
    let provenance = Provenance { outflank, seed, interpreters, rubric, keys };
    score(&Student::default(), &choice, vec![outcome], &provenance, None)
}

fn marks(faults: &[Fault]) -> Marks {
    marks_of(Outcome::found(findings(faults)), "")
}

fn total(faults: &[Fault]) -> f64 {
    marks(faults).score.unwrap()
}

fn check(marks: &Marks, function: Function) -> &Scored {
    &marks.checks[function as usize + 1]
}

fn prices_paid(scored: &Scored) -> Vec<&'static str> {
    let price = |item: &super::Item| match &item.entry {
        Entry::Breach(breach) => Some(breach.price(scored.finding.check)?.name),
        _ => None,
    };
    scored.bill.iter().filter_map(price).collect()
}

#[test]
fn earned_a_stub_gets_nothing_and_no_fault_hides_behind_it() {
    for function in Function::ALL {
        for stub in [Fault::Constant(function), Fault::Unwritten(function)] {
            assert_eq!(check(&marks(&[stub]), function).score, 0.0, "{stub:?}");
        }
    }
    let stubs = [Fault::Unwritten(Function::Color), Fault::Constant(Function::Flanks)];
    for (fault, function, _) in FAULTS.into_iter().filter(|row| row.1 >= Function::Move) {
        let behind = marks(&[&stubs[..], &[fault]].concat());
        assert_eq!(
            check(&behind, function).score,
            check(&marks(&[fault]), function).score,
            "{fault:?}"
        );
    }
}

#[test]
fn monotone_putting_a_fault_right_never_lowers_the_mark() {
    // Faults in one function are the likeliest to hide each other, so every set of them is tried.
    let mut sets = generated(24);
    for function in Function::ALL {
        let own = Vec::from_iter(FAULTS.iter().filter(|row| row.1 == function).map(|row| row.0));
        let set =
            |bits: usize| (0..own.len()).filter(|n| bits >> n & 1 == 1).map(|n| own[n]).collect();
        sets.extend((0..1 << own.len()).map(set));
    }
    for faults in sets {
        for fault in &faults {
            let fewer = Vec::from_iter(faults.iter().copied().filter(|other| other != fault));
            assert!(total(&faults) <= total(&fewer), "{faults:?} gains by {fault:?}");
        }
    }
}

#[test]
fn once_a_fault_pays_its_own_price_under_its_own_function() {
    for (fault, function, price) in FAULTS {
        let marks = marks(&[fault]);
        let paid = marks.checks.iter().filter(|scored| scored.score < scored.max_score);
        let paid = Vec::from_iter(paid.map(|scored| (scored.finding.check, prices_paid(scored))));
        assert_eq!(paid, [(function.into(), vec![price])], "{fault:?}");
    }
}

#[test]
fn in_proportion_any_attempt_beats_a_stub_and_doing_less_costs_more() {
    for function in Function::ALL {
        let all = Vec::from_iter(FAULTS.iter().filter(|row| row.1 == function).map(|row| row.0));
        // A `move` with every fault does nothing at all, and so is no attempt.
        let all = Vec::from_iter(all.into_iter().filter(|&fault| fault != Fault::KeepsTurn));
        assert!(total(&all) > total(&[Fault::Constant(function)]), "{function}");
    }
    let ladder = [Fault::FlipsNothing, Fault::FlipsFirstOnly, Fault::SkipsDirection];
    assert!(ladder.map(|fault| total(&[fault])).is_sorted_by(|a, b| a < b));
}

#[test]
fn form_is_cheap_and_the_logic_is_marked_all_the_same() {
    for faults in generated(24) {
        let named = |function: Function| FormSlip {
            check: function.into(),
            slip: Slip::Name("other".into()),
            line: None,
            holder: None,
        };
        let misnamed =
            Findings { form_slips: Function::ALL.map(named).into(), ..findings(&faults) };
        let (with, without) = (marks_of(Outcome::found(misnamed), ""), marks(&faults));
        let cost = without.score.unwrap() - with.score.unwrap();
        assert_eq!(cost, 3.0, "{faults:?}");
        assert!(with.checks.iter().map(prices_paid).eq(without.checks.iter().map(prices_paid)));
    }
}

#[test]
fn only_the_handout_what_it_leaves_free_costs_nothing() {
    for faults in generated(6).into_iter().chain([vec![]]) {
        let styled =
            Submission { faults: faults.clone(), has_own_style: true, ..Submission::default() };
        let marks = marks_of(Outcome::found(examine(&styled, &SUITE).unwrap()), "");
        assert_eq!(marks.score, Some(total(&faults)), "{faults:?}");
    }
    assert_eq!(total(&[]), 100.0);
}

#[test]
fn our_failure_is_not_a_zero() {
    for (runs, faults) in generated(8).into_iter().enumerate() {
        let failing = Submission { faults, runs_left: Some(runs).into(), ..Submission::default() };
        let error = examine(&failing, &SUITE).unwrap_err().to_string();
        for outcome in [Outcome::GraderFailed(error), Outcome::NeedsPerson(Obstacle::DoesNotLoad)] {
            let marks = marks_of(outcome, "");
            assert!(marks.score.is_none() && marks.withheld.is_some());
        }
    }
}

/// A language reaches the judge only through its answers, its notation and its words for a failure.
/// `tests/thorough/parity.rs` holds the real compilers to this law.
#[test]
fn the_same_in_every_language_and_under_every_seed() {
    let suite = cases(2);
    for (fault, ..) in FAULTS {
        let other =
            Submission { faults: vec![fault], has_own_style: true, ..Submission::default() };
        let marks = marks_of(Outcome::found(examine(&other, &suite).unwrap()), "");
        assert_eq!(marks.score, Some(total(&[fault])), "{fault:?}");
    }
}

#[test]
fn priced_a_mark_is_its_weight_less_whole_prices_that_a_teacher_can_change() {
    for faults in generated(24) {
        let weights = "[weights.functions]\nflanks = 33\nmove = 40\nshow = 8";
        for scored in marks_of(Outcome::found(findings(&faults)), weights).checks {
            assert!(scored.bill.iter().all(|item| item.points.fract() == 0.0), "{faults:?}");
            let sum: f64 = scored.bill.iter().map(|item| item.points).sum();
            assert_eq!(scored.score, scored.max_score + sum, "{faults:?}");
        }
    }
    for (fault, function, price) in FAULTS {
        let new = Check::from(function).usual_weight() - 1.0;
        let rubric = format!("prices.{function}.{price} = {new}");
        assert_eq!(marks_of(Outcome::found(findings(&[fault])), &rubric).score, Some(100.0 - new));
    }
}

#[test]
fn true_what_is_said_of_a_function_is_what_it_does() {
    // These name one part of an answer, which no other fault of ours touches.
    let exact = ["turn", "new_piece", "other_squares", "edge", "gap", "turned", "colors", "player"];
    for faults in generated(24) {
        let (marks, submission) =
            (marks(&faults), Submission { faults: faults.clone(), ..Submission::default() });
        for function in Function::ALL {
            let scored = check(&marks, function);
            let has_own_fault = faults.iter().any(|&fault| holder(fault) == function);
            assert_eq!(scored.status == Status::Failed, has_own_fault, "{function} in {faults:?}");
            for price in prices_paid(scored).into_iter().filter(|price| exact.contains(price)) {
                let is_planted = FAULTS.iter().any(|row| row.2 == price && faults.contains(&row.0));
                assert!(is_planted, "{price} is charged for {faults:?}");
            }
            let Seen::Answers(Verdict::Wrong(fault)) = &scored.finding.seen else { continue };
            assert!(!scored.finding.breaches().is_empty());
            if let Some(example) = &fault.smallest
                && let Some(shown) = &example.reply
            {
                let given = submission.ask(&[&example.call], &StandIns::default()).unwrap();
                assert!(
                    given == [shown.clone()] && *shown != Reply::to(&example.call),
                    "{faults:?}"
                );
            }
        }
    }
}
