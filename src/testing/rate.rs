//! How much of its job a faulty function does.
//!
//! The rate only ever falls when one more answer goes wrong, and a constant's is 0.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::cases::Case;
use super::reply::{Board, Reply};
use crate::call::Call;
use crate::{Color, Position};

/// The cases that have one kind of right answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Group {
    OnBoard,
    OffBoard,
    Pieces(Color),
    NoPiece,
    Empty,
    Occupied,
    FlankingNothing,
    Flanking,
    FlippingNothing,
    Flipping,
    ToMove(Color),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The groups that are counted.
    pub groups: Vec<Group>,
    pub cases: usize,
    pub right: usize,
    pub partly_right: usize,
}

impl Tally {
    /// The cases are grouped by their right answer. A constant gets one group right for nothing, so
    /// the group that helps the function most is left out. A case without a reply is wrong.
    pub fn of<'c, 'r>(outcomes: impl Iterator<Item = (&'c Case, Option<&'r Reply>)>) -> Tally {
        let mut groups: BTreeMap<Group, Tally> = BTreeMap::new();
        for (case, reply) in outcomes {
            let tally = groups.entry(group(case)).or_default();
            tally.cases += 1;
            if reply == Some(&case.expected) {
                tally.right += 1;
            } else if reply.is_some_and(|reply| is_partly_right(case, reply)) {
                tally.partly_right += 1;
            }
        }
        let without = |left_out: &Group| {
            let mut sum = Tally::default();
            for (&group, tally) in groups.iter().filter(|(group, _)| *group != left_out) {
                sum.groups.push(group);
                sum.cases += tally.cases;
                sum.right += tally.right;
                sum.partly_right += tally.partly_right;
            }
            sum
        };
        groups.keys().map(without).min_by(|a, b| a.rate().total_cmp(&b.rate())).unwrap_or_default()
    }

    /// From 0 to 1. An answer that is partly right counts a third.
    pub fn rate(&self) -> f64 {
        (self.right as f64 + self.partly_right as f64 / 3.0) / self.cases.max(1) as f64
    }
}

fn group(case: &Case) -> Group {
    match (&case.call, &case.expected) {
        (Call::LegalPos(_), Reply::Bool(true)) => Group::OnBoard,
        (Call::LegalPos(_), _) => Group::OffBoard,
        (Call::Color(at, state), _) => {
            crate::color(*at, state).map_or(Group::NoPiece, Group::Pieces)
        }
        (Call::EmptySquare(..), Reply::Bool(true)) => Group::Empty,
        (Call::EmptySquare(..), _) => Group::Occupied,
        (Call::Flanks(..), Reply::Int(0)) => Group::FlankingNothing,
        (Call::Flanks(..), _) => Group::Flanking,
        (Call::Move(at, state), _) if crate::game::is_legal(*at, state) => Group::Flipping,
        (Call::Move(..), _) => Group::FlippingNothing,
        (Call::Show(state), _) => Group::ToMove(state.player()),
    }
}

/// A wrong answer is partly right if just one of its parts is wrong.
fn is_partly_right(case: &Case, reply: &Reply) -> bool {
    match (&case.call, &case.expected, reply) {
        // It sees the run, and miscounts it.
        (Call::Flanks(..), Reply::Int(1..), Reply::Int(1..)) => true,
        (Call::Move(at, _), Reply::Board(expected), Reply::Board(given)) => {
            let (expected, given) = (parts_of_move(expected, *at), parts_of_move(given, *at));
            [expected.0 != given.0, expected.1 != given.1, expected.2 != given.2]
                .into_iter()
                .filter(|&is_wrong| is_wrong)
                .count()
                == 1
        }
        (Call::Show(_), Reply::Board(expected), Reply::Board(given)) => {
            let has_pieces = given.pieces.as_ref().is_some_and(|pieces| !pieces.is_empty());
            expected.pieces == given.pieces || (expected.player == given.player && has_pieces)
        }
        _ => false,
    }
}

type Pieces = Vec<(Position, i32)>;

/// Whose turn it is, the new piece, and all the other pieces.
fn parts_of_move(board: &Board, at: Position) -> (Option<i32>, Pieces, Pieces) {
    let (new, others) = board.pieces.iter().flatten().partition(|piece| piece.0 == at);
    (board.player, new, others)
}
