//! How near a function is to right. This tells which of two ways of calling it to believe, such as
//! two orders of its arguments. What it then costs is for `requirements` to say.

use std::collections::BTreeMap;

use super::reply::{Board, Reply};
use super::requirements::Asked;
use crate::Position;
use crate::call::Call;

/// From 0 to 1, and 0 for a constant. The cases are grouped by their right answer. A constant gets
/// one group right for nothing, so the best group does not count. An answer that is partly right counts a third.
pub fn rate<'a>(outcomes: impl Iterator<Item = Asked<'a>>) -> f64 {
    // For each group: its cases, and the thirds that they earn.
    let mut groups: BTreeMap<i32, (usize, usize)> = BTreeMap::new();
    for outcome in outcomes {
        let (cases, thirds) = groups.entry(group(&outcome)).or_default();
        *cases += 1;
        *thirds += if outcome.is_right() { 3 } else { usize::from(is_partly_right(&outcome)) };
    }
    let cases: usize = groups.values().map(|group| group.0).sum();
    let thirds: usize = groups.values().map(|group| group.1).sum();
    let without =
        |group: &(usize, usize)| (thirds - group.1) as f64 / (3 * (cases - group.0).max(1)) as f64;
    groups.values().map(without).min_by(f64::total_cmp).unwrap_or(0.0)
}

fn group(Asked { case, .. }: &Asked) -> i32 {
    match (&case.call, &case.expected) {
        (Call::Move(at, state), _) => crate::game::is_legal(*at, state).into(),
        (Call::Show(state), _) => state.player() as i32,
        (_, Reply::Int(number)) => number.signum() as i32,
        (_, other) => (*other == Reply::Bool(true)).into(),
    }
}

/// A wrong answer is partly right if just one of its parts is wrong.
fn is_partly_right(Asked { case, reply }: &Asked) -> bool {
    match (&case.call, &case.expected, reply) {
        // It sees the run, and miscounts it.
        (Call::Flanks(..), Reply::Int(1..), Some(Reply::Int(1..))) => true,
        (Call::Move(at, _), Reply::Board(expected), Some(Reply::Board(given))) => {
            let (expected, given) = (parts_of_move(expected, *at), parts_of_move(given, *at));
            let wrong = [expected.0 != given.0, expected.1 != given.1, expected.2 != given.2];
            wrong.into_iter().filter(|&is_wrong| is_wrong).count() == 1
        }
        (Call::Show(_), Reply::Board(expected), Some(Reply::Board(given))) => {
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
