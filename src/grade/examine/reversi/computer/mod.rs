//! Plays against the computer, to find out which version it is and whether it is that rightly.

mod claim;
mod randomness;
mod steering;

use std::collections::BTreeSet;

use anyhow::Result;

use super::game_log::{Decision, Test, faults};
use super::mistakes::{OF_COMPUTERS, WrongRule};
use super::observations::Observations;
use crate::dice::Dice;
use crate::fast::Board;
use crate::grade::assignment::Check;
use crate::grade::findings::Misplay;
use crate::grade::findings::{Fault, Setup, Topic};
use crate::players::{least_mobility, mobility_left};
use crate::reversi::Cell;
use crate::{Position, State};
pub use claim::claimed;
use randomness::{always_opens_alike, not_random};
use steering::steer;

/// Version 2 thinks slowly, so it plays few games, and the human steers them to telling positions.
const STEERED_GAMES: usize = 6;
/// In fewer choices than this, a random player may aim low by chance.
const MANY_CHOICES: usize = 100;

/// What the computer's play shows.
#[derive(Default)]
pub struct Strategy {
    /// `None` if it plays neither version, or hardly plays.
    pub version: Option<u8>,
    pub mistake: Option<String>,
}

/// `rule` is the program's own mistaken rule of flipping, if that is known.
pub fn examine(seen: &mut Observations, rule: Option<&WrongRule>, seed: u64) -> Result<Strategy> {
    let mut dice = Dice::new(seed);
    let (mut dilemmas, may_pass) = (BTreeSet::new(), !seen.has_fault(Check::Passing));
    for round in 0..STEERED_GAMES {
        let setup = Setup { computers: [round % 2 == 0, round % 2 == 1], seed: dice.roll() as u32 };
        seen.against_computer(setup, |game| {
            Some(steer(game, &mut dilemmas, may_pass, round >= 4, &mut dice))
        })?;
    }
    if !seen.prints_extra_boards {
        seen.against_computer(Setup { computers: [true; 2], seed: dice.roll() as u32 }, |_| None)?;
    }
    seen.set_aside_unreliable();

    let choices = Vec::from_iter(seen.decisions.iter().filter(|decision| is_a_choice(decision)));
    if choices.len() < Topic::Strategy.enough() {
        return Ok(Strategy::default());
    }
    let as_version_2 = Vec::from_iter(choices.iter().map(|decision| Test {
        topic: Topic::Strategy,
        after_pass: decision.after_pass,
        fault: (!leaves_least(decision, rule)).then(|| Box::new(not_least(decision))),
    }));
    let slips = faults(&as_version_2).count();
    // Faulty rules spoil its idea of mobility, so then it is enough that it aims low.
    let has_wrong_rules = seen.has_fault(Check::Rules);
    let aims_low = (has_wrong_rules || choices.len() >= MANY_CHOICES)
        && choices.iter().filter(|decision| aims_low(decision)).count() * 4 >= choices.len() * 3;
    let (mut version, mut tests) = (Some(2), as_version_2);
    if slips * 10 <= choices.len() * 3 || aims_low {
        tests.retain(|test| test.fault.is_none() || !has_wrong_rules);
    } else {
        let count = choices.len();
        let mut fault = match has_wrong_rules {
            true => always_opens_alike(seen, &mut dice)?,
            false => not_random(seen, &mut dice)?,
        };
        version = Some(1);
        // One that leaves nothing to chance is no version 1, not even a faulty one.
        if let Some((unrandom, (_, slip))) = fault.as_ref().zip(faults(&tests).next())
            && always_opens_alike(seen, &mut dice)?.is_some()
        {
            let both = Box::new([slip.misplay.clone(), unrandom.misplay.clone()]);
            (fault, version) =
                (Some(Fault { misplay: Misplay::NeitherVersion(both), ..slip.clone() }), None);
        }
        // Whether it chooses at random shows only in all its choices together.
        let test = Test { topic: Topic::Strategy, after_pass: false, fault: fault.map(Box::new) };
        tests = vec![test; count];
    }
    let explains = |choices: fn(&State) -> Vec<Position>| {
        seen.decisions
            .iter()
            .all(|decision| decision.choice.is_none_or(|at| choices(&decision.state).contains(&at)))
    };
    let mistake = faults(&tests)
        .next()
        .and_then(|_| OF_COMPUTERS.iter().find(|(_, choices)| explains(*choices)));
    seen.tests.extend(tests);
    Ok(Strategy { version, mistake: mistake.map(|(says, _)| (*says).to_owned()) })
}

/// Did it make a valid move, when it had several to choose from?
pub fn is_a_choice(decision: &Decision) -> bool {
    let moves = Board::from(&decision.state).moves();
    decision.choice.is_some_and(|at| moves.contains(at)) && moves.len() > 1
}

/// Is its move version 2's, by the real rules or by the program's own mistaken one?
pub fn leaves_least(Decision { state, choice, .. }: &Decision, rule: Option<&WrongRule>) -> bool {
    let by_own_rule = |rule: &WrongRule| {
        let left = Vec::from_iter(
            rule.outcomes(state).into_iter().map(|(at, next)| (at, rule.outcomes(&next).len())),
        );
        let least = left.iter().map(|&(_, count)| count).min();
        left.iter().any(|&(at, count)| Some(at) == *choice && Some(count) == least)
    };
    choice.is_some_and(|at| least_mobility(state).contains(&at)) || rule.is_some_and(by_own_rule)
}

/// Does its move leave the opponent no more moves than the average move would?
fn aims_low(Decision { state, choice, .. }: &Decision) -> bool {
    let left = mobility_left(state);
    let total: usize = left.iter().map(|&(_, count)| count).sum();
    left.iter().any(|&(at, count)| Some(at) == *choice && count * left.len() <= total)
}

fn not_least(decision: &Decision) -> Fault {
    let left = mobility_left(&decision.state);
    let as_cell = |found: Option<&(Position, usize)>| {
        found.map_or((Cell::PASS, 0), |&(at, count)| (Cell::at(at), count))
    };
    let chosen = as_cell(left.iter().find(|(at, _)| Some(*at) == decision.choice));
    let best = as_cell(left.iter().min_by_key(|(_, count)| count));
    let side = decision.state.player();
    decision.fault(decision.choice.into_iter().collect(), Misplay::NotLeast { side, chosen, best })
}
