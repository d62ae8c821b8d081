//! Says what the wrong answers have in common.

use crate::picture::heading;
use crate::testing::evidence::listed;
use crate::testing::grid::Misplaced;
use crate::testing::pattern::{Axis, Run, Trait, Way};
use crate::testing::verdict::Clue;

pub fn sentence(clue: &Clue) -> String {
    match clue {
        Clue::Shifted(direction) => {
            format!("Every answer is that of the next square {}.", heading(*direction))
        }
        Clue::Layout(faults) => {
            format!("On every board, {}.", listed(faults.iter().map(misplaced)))
        }
        Clue::Only(traits) => {
            let traits = Vec::from_iter(traits.iter().copied().map(when));
            format!("Among our cases, it goes wrong only {}.", traits.join(", and only "))
        }
    }
}

fn letter(axis: Axis) -> &'static str {
    if axis == Axis::X { "x" } else { "y" }
}

fn line(axis: Axis) -> &'static str {
    if axis == Axis::X { "column" } else { "row" }
}

fn misplaced(fault: &Misplaced) -> String {
    match *fault {
        Misplaced::Missing(axis, n) => {
            format!("the {} {} = {n} is missing", line(axis), letter(axis))
        }
        Misplaced::Repeated(axis, n) => {
            format!("the {} {} = {n} is repeated", line(axis), letter(axis))
        }
        Misplaced::Shifted(axis, by) => format!("the other {}s are shifted by {by}", line(axis)),
        Misplaced::TooMany(axis, count) => {
            format!("there are {count} {}s, with an empty one from off the board", line(axis))
        }
        Misplaced::OutOfOrder(axis) => format!("the {}s are out of order", line(axis)),
    }
}

/// It ends the sentence "It goes wrong only ...".
fn when(known: Trait) -> String {
    match known {
        Trait::Moves(player) => format!("when {player} moves"),
        Trait::At(axis, n @ 1..=8) => format!("in {} {n}", line(axis)),
        Trait::At(axis, n) => format!("when {} is {n}", letter(axis)),
        Trait::AtEither(n @ 1..=8) => format!("in row {n} or column {n}"),
        Trait::AtEither(n) => format!("when x or y is {n}"),
        Trait::Below(axis) => format!("when {} is below 1", letter(axis)),
        Trait::Above(axis) => format!("when {} is above 8", letter(axis)),
        Trait::OnBoard(true) => "on the board".into(),
        Trait::OnBoard(false) => "off the board".into(),
        Trait::HasPiece(true) => "where there is a piece".into(),
        Trait::HasPiece(false) => "where there is no piece".into(),
        Trait::PieceOf(side) => format!("for {side}'s pieces"),
        Trait::FirstInList(true) => "for a piece that is first in the list".into(),
        Trait::FirstInList(false) => "for a piece that is not first in the list".into(),
        Trait::LastInList => "for the last piece in the list".into(),
        Trait::Looks(direction) => way(direction),
        Trait::TheRun(kind) => format!("when the run {}", run(kind)),
        Trait::ShouldFlip(true) => "when something should flip".into(),
        Trait::ShouldFlip(false) => "when nothing should flip".into(),
        Trait::ShouldFlipSeveralWays => "when pieces should flip in several directions".into(),
        Trait::ShouldFlipOneWay(direction) => format!("when pieces should flip {}", way(direction)),
        Trait::SomeRun(kind) => format!("when a run {}", run(kind)),
    }
}

fn way(way: Way) -> String {
    match way {
        Way::Towards(direction) => heading(direction).into(),
        Way::Diagonal(true) => "along a diagonal".into(),
        Way::Diagonal(false) => "along a row or a column".into(),
        Way::Step(axis, ..0) => format!("in a direction in which {} falls", letter(axis)),
        Way::Step(axis, 0) => format!("in a direction in which {} stays the same", letter(axis)),
        Way::Step(axis, _) => format!("in a direction in which {} grows", letter(axis)),
    }
}

fn run(run: Run) -> String {
    match run {
        Run::ClosedAtOnce => "is closed at once by the player's own piece".into(),
        Run::ReachesEdge => "reaches the edge".into(),
        Run::EndsAtEmptySquare => "ends at an empty square".into(),
        Run::Closed(true) => "is closed by the player's own piece".into(),
        Run::Closed(false) => "is not closed".into(),
        Run::ClosedAt(axis, n) => format!("is closed in {} {n}", line(axis)),
        Run::Length(length) => format!("has length {length}"),
        Run::LongerThan(length) => format!("is longer than {length}"),
    }
}
