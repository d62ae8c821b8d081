//! Which requirements the games break, check by check.

use std::collections::BTreeSet;

use super::observations::Observations;
use crate::call::Call;
use crate::grade::assignment::Check;
use crate::grade::findings::{Breach, Fault, GameRequirement, Misplay, Topic, usual_cost};
use crate::testing::cases::Case;
use crate::testing::reply::{Board, Failure, Reply};
use crate::testing::requirements::{Asked, broken_by_moves};
use crate::{State, r#move};

/// `is_one_mistake` says that one mistaken rule is known to explain every board.
pub fn broken(seen: &Observations, check: Check, is_one_mistake: bool) -> Vec<Breach> {
    let has_played = seen.steps.iter().any(|step| !step.after.pieces().eq(step.before.pieces()));
    let has_chosen = seen.decisions.iter().any(|decision| decision.choice.is_some());
    match check {
        _ if !seen.has_fault(check) => return Vec::new(),
        Check::Rules if !has_played => return vec![Breach::Game(GameRequirement::PlaysMoves)],
        Check::Computer if !has_chosen => {
            return vec![Breach::Game(GameRequirement::ComputerPlays)];
        }
        _ => {}
    }
    // One that dies on valid moves is not charged again for dying on invalid ones.
    let dies = |fault: &Fault| matches!(fault.misplay, Misplay::Stops(_));
    let dies_anyway = seen.faults(check).any(|(topic, fault)| topic.is_valid_move() && dies(fault));
    let faults = seen
        .faults(check)
        .filter(|(topic, fault)| !(dies_anyway && topic.is_invalid_move() && dies(fault)));
    let named = charged(faults.filter_map(|(topic, fault)| of(topic, fault)).collect());
    let flips = if check == Check::Rules { of_flipping(seen) } else { Vec::new() };
    let mut all = Vec::from_iter(flips.into_iter().chain(named));
    if all.is_empty() {
        all.push(Breach::Game(GameRequirement::SurvivesMoves));
    } else if is_one_mistake {
        let cost = |breach: &Breach| usual_cost(check, std::slice::from_ref(breach));
        all.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
        all.truncate(1);
    }
    all
}

/// Those of the requirements that no other among them sets aside.
fn charged(found: BTreeSet<GameRequirement>) -> Vec<Breach> {
    let is_spoilt = |one: &GameRequirement| found.iter().any(|first| spoils(*first).contains(one));
    found.iter().copied().filter(|one| !is_spoilt(one)).map(Breach::Game).collect()
}

/// The later requirements that are not judged when this one is broken.
fn spoils(requirement: GameRequirement) -> &'static [GameRequirement] {
    use GameRequirement::*;
    match requirement {
        PassHandsOver => &[TwoPassesEnd, PassesApartGoOn],
        TwoPassesEnd => &[PassesApartGoOn],
        PlaysToEnd => &[FullBoardEnds],
        Winner => &[Draw, VerdictWords],
        TrueBoard => &[BoardFormat],
        ComputerMovesValidly => &[EitherVersion, LeastMobility, AnyMove],
        EitherVersion => &[LeastMobility, AnyMove],
        LeastMobility => &[AnyMove],
        _ => &[],
    }
}

/// The requirement that a fault breaks, or `None` if it is a wrong board after a move.
fn of(topic: Topic, fault: &Fault) -> Option<GameRequirement> {
    use GameRequirement::*;
    Some(match (topic, &fault.misplay) {
        _ if wrong_move(topic, fault).is_some() => return None,
        (Topic::Start, _) => FirstBoard,
        (Topic::Straight | Topic::Diagonal | Topic::Several | Topic::Setup, _) => SurvivesMoves,
        (Topic::Occupied, _) => RefusesOccupied,
        (Topic::OffBoard, _) => RefusesOffBoard,
        (Topic::NoFlip, _) => RefusesIdleMove,
        (Topic::Pass, _) => PassHandsOver,
        (Topic::TwoPasses, _) => TwoPassesEnd,
        (Topic::PassesApart, _) => PassesApartGoOn,
        (Topic::GoesOn, _) => PlaysToEnd,
        (Topic::FullBoard, _) => FullBoardEnds,
        (_, Misplay::Verdict { has_right_winner: true, .. }) => VerdictWords,
        (Topic::BlackWins | Topic::WhiteWins, _) => Winner,
        (Topic::Draw, _) => Draw,
        (Topic::Board, Misplay::NoColumnNumbers | Misplay::RowFormat) => BoardFormat,
        (Topic::Board, _) => TrueBoard,
        (Topic::Counts, _) => Counts,
        (Topic::Announcements, _) => Announcements,
        (Topic::ComputerMoves, _) => ComputerMovesValidly,
        (Topic::ComputerPasses, _) => ComputerPassesOnlyIfBlocked,
        (Topic::Strategy, Misplay::NeitherVersion(_)) => EitherVersion,
        (Topic::Strategy, Misplay::NotLeast { .. }) => LeastMobility,
        (Topic::Strategy, _) => AnyMove,
    })
}

/// A fault as a call of `move` and the board that came of it, if it is about what was flipped.
fn wrong_move(topic: Topic, fault: &Fault) -> Option<(Call, &State)> {
    let (at, before) = (fault.typed.last()?.position(), fault.typed_in.as_ref()?);
    let (_, shown) = fault.contrast.as_ref()?;
    let only_places = || r#move(at, before).is_ok_and(|after| after.pieces().eq(shown.pieces()));
    let is_of_flips = topic.is_valid_move() || (topic == Topic::NoFlip && !only_places());
    is_of_flips.then(|| (Call::Move(at, before.clone()), shown))
}

/// The boards that follow its moves are judged as the answers of the ML handout's `move` are.
fn of_flipping(seen: &Observations) -> Vec<Breach> {
    let steps = seen
        .steps
        .iter()
        .map(|step| (Call::Move(step.cell.position(), step.before.clone()), &step.after));
    let reply = |call: &Call, shown: &State| match call.state() {
        Some(before) if !before.pieces().eq(shown.pieces()) => {
            Reply::Board(Board::of(&State::of(before.player().opponent(), shown.pieces())))
        }
        _ => Reply::Failed(Failure::Refuses),
    };
    let right = steps.filter(|(call, shown)| reply(call, shown) == Reply::to(call));
    let wrong = seen.faults(Check::Rules).filter_map(|(topic, fault)| wrong_move(topic, fault));
    let case = |(call, shown): (Call, &State)| {
        let (reply, expected) = (reply(&call, shown), Reply::to(&call));
        (Case { topic: "games", call, expected }, reply)
    };
    let is_move = |(call, _): &(Call, &State)| matches!(Reply::to(call), Reply::Board(_));
    let cases = Vec::from_iter(right.filter(is_move).chain(wrong).map(case));
    if cases.is_empty() {
        return Vec::new();
    }
    let outcomes = cases.iter().map(|(case, reply)| Asked { case, reply: Some(reply) });
    broken_by_moves(&Vec::from_iter(outcomes)).into_iter().map(Breach::Answers).collect()
}

#[test]
fn one_more_broken_requirement_never_costs_less() {
    use GameRequirement::*;
    let checks: [(Check, &[GameRequirement]); 4] = [
        (Check::Passing, &[PassHandsOver, TwoPassesEnd, PassesApartGoOn]),
        (Check::Ending, &[PlaysToEnd, FullBoardEnds, Winner, Draw, VerdictWords]),
        (Check::Printing, &[TrueBoard, BoardFormat, Counts, Announcements]),
        (
            Check::Computer,
            &[
                ComputerMovesValidly,
                ComputerPassesOnlyIfBlocked,
                EitherVersion,
                LeastMobility,
                AnyMove,
            ],
        ),
    ];
    for (check, all) in checks {
        let cost = |subset: usize| {
            let found = (0..all.len()).filter(|n| subset >> n & 1 == 1).map(|n| all[n]);
            usual_cost(check, &charged(found.collect()))
        };
        for (subset, n) in
            (0..1 << all.len()).flat_map(|subset| (0..all.len()).map(move |n| (subset, n)))
        {
            assert!(cost(subset | 1 << n) >= cost(subset), "{check}: {:?}", all[n]);
        }
    }
}
