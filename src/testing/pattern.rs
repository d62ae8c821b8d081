//! Works out what the failing cases have in common, such as "only when White moves".

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::cases::{Case, shuffled};
use super::requirements::{End, Line};
use super::trial::Trial;
use crate::call::Call;
use crate::{Color, DIRECTIONS, Direction, Position, State, color, flanks};

/// A trait is named only if failures that fell at random would all have it less often than this.
const COINCIDENCE: f64 = 1e-3;
/// Nor is it worth naming if more than this part of the cases have it.
const COMMON: f64 = 0.7;

/// Something that can be said of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Trait {
    Moves(Color),
    /// The position's coordinate is this.
    At(Axis, i32),
    /// One of its coordinates is this.
    AtEither(i32),
    Below(Axis),
    Above(Axis),
    OnBoard(bool),
    HasPiece(bool),
    PieceOf(Color),
    FirstInList(bool),
    LastInList,
    /// The direction of a call of `flanks`.
    Looks(Way),
    /// The line that a call of `flanks` asks about.
    TheRun(Run),
    ShouldFlip(bool),
    ShouldFlipSeveralWays,
    ShouldFlipOneWay(Way),
    /// One of the lines from a move.
    SomeRun(Run),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Axis {
    X,
    Y,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Way {
    Towards(Direction),
    Diagonal(bool),
    /// Any direction with this step in one coordinate.
    Step(Axis, i32),
}

/// What the opponent's pieces next to a square are like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Run {
    ClosedAtOnce,
    ReachesEdge,
    EndsAtEmptySquare,
    Closed(bool),
    ClosedAt(Axis, i32),
    Length(usize),
    LongerThan(usize),
}

/// Up to three traits that every failing case has, the more telling first.
pub fn in_common(trial: &Trial) -> Option<Vec<Trait>> {
    let mut cases = Vec::from_iter(
        trial.answered().map(|(case, reply)| (traits(case), case.expected != *reply)),
    );
    let failures = cases.iter().filter(|(_, failed)| *failed).count();
    let mut named = Vec::new();
    while named.len() < 3 && cases.len() > failures {
        // For each trait: the cases that have it, and the failing cases that do.
        let mut counts: BTreeMap<&Trait, (usize, usize)> = BTreeMap::new();
        for (traits, failed) in &cases {
            for name in traits {
                let (all, failing) = counts.entry(name).or_default();
                *all += 1;
                *failing += usize::from(*failed);
            }
        }
        let shared = counts.into_iter().filter(|(_, (_, failing))| *failing == failures);
        let Some((name, (all, _))) = shared.min_by_key(|(_, (all, _))| *all) else { break };
        let part = all as f64 / cases.len() as f64;
        if part > COMMON || part.powi(failures as i32) > COINCIDENCE {
            break;
        }
        let name = *name;
        cases.retain(|(traits, _)| traits.contains(&name));
        named.push(name);
    }
    (!named.is_empty()).then_some(named)
}

fn traits(case: &Case) -> BTreeSet<Trait> {
    let mut traits =
        BTreeSet::from_iter(case.call.state().map(|state| Trait::Moves(state.player())));
    traits.extend(case.call.position().into_iter().flat_map(of_position));
    match &case.call {
        Call::Color(at, state) | Call::EmptySquare(at, state) => {
            traits.extend(of_square(*at, state))
        }
        Call::Flanks(at, state, direction) => {
            traits.extend(ways(*direction).map(Trait::Looks));
            traits.extend(of_line(*at, state, *direction).into_iter().map(Trait::TheRun));
        }
        Call::Move(at, state) => {
            let flipping =
                Vec::from_iter(DIRECTIONS.into_iter().filter(|&d| flanks(*at, state, d) > 0));
            traits.insert(Trait::ShouldFlip(!flipping.is_empty()));
            traits.extend((flipping.len() > 1).then_some(Trait::ShouldFlipSeveralWays));
            traits.extend(flipping.into_iter().flat_map(ways).map(Trait::ShouldFlipOneWay));
            let lines = DIRECTIONS.into_iter().flat_map(|d| of_line(*at, state, d));
            traits.extend(lines.map(Trait::SomeRun));
        }
        Call::LegalPos(_) | Call::Show(_) => {}
    }
    traits
}

fn of_position((x, y): Position) -> Vec<Trait> {
    let mut traits = vec![Trait::OnBoard(crate::legalpos((x, y)))];
    for (axis, n) in [(Axis::X, x), (Axis::Y, y)] {
        traits.extend((0..=9).contains(&n).then_some(Trait::At(axis, n)));
        traits.extend((n < 1).then_some(Trait::Below(axis)));
        traits.extend((n > 8).then_some(Trait::Above(axis)));
        traits.extend(matches!(n, 0 | 1 | 8 | 9).then_some(Trait::AtEither(n)));
    }
    traits
}

fn of_square(at: Position, state: &State) -> Vec<Trait> {
    let Some(found) = color(at, state) else { return vec![Trait::HasPiece(false)] };
    let list = shuffled(state);
    let is_first = list.first().is_some_and(|piece| piece.0 == at);
    let mut traits =
        vec![Trait::HasPiece(true), Trait::PieceOf(found), Trait::FirstInList(is_first)];
    traits.extend(list.last().is_some_and(|piece| piece.0 == at).then_some(Trait::LastInList));
    traits
}

/// A direction by itself, and by the groups that it belongs to.
fn ways(direction @ (dx, dy): Direction) -> [Way; 4] {
    let is_diagonal = dx != 0 && dy != 0;
    [
        Way::Towards(direction),
        Way::Diagonal(is_diagonal),
        Way::Step(Axis::X, dx),
        Way::Step(Axis::Y, dy),
    ]
}

fn of_line(at: Position, state: &State, direction: Direction) -> Vec<Run> {
    let line = Line::new(at, state, direction);
    let run = line.run.len();
    match (line.end, line.run.last()) {
        (End::OwnPiece, None) => vec![Run::ClosedAtOnce],
        (_, None) => Vec::new(),
        (End::Edge, _) => vec![Run::ReachesEdge, Run::Closed(false)],
        (End::Gap, _) => vec![Run::EndsAtEmptySquare, Run::Closed(false)],
        (End::OwnPiece, Some(last)) => {
            let (x, y) = (last.0 + direction.0, last.1 + direction.1);
            let closing = [Run::Closed(true), Run::ClosedAt(Axis::X, x), Run::ClosedAt(Axis::Y, y)];
            closing
                .into_iter()
                .chain([Run::Length(run)])
                .chain((1..run).map(Run::LongerThan))
                .collect()
        }
    }
}
