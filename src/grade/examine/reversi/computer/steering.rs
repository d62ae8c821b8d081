//! Steers games to the positions that tell a right computer from a careless one.

use std::collections::BTreeSet;

use crate::dice::Dice;
use crate::fast::Board;
use crate::game::{Game, Turn};
use crate::grade::findings::MoveKind;
use crate::players::mobility_left;
use crate::reversi::Cell;
use crate::{Color, DIRECTIONS, Direction, Position, State};

/// A kind of choice that the computer may be set.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Dilemma {
    /// Its side, the least mobility that it can leave, and whether it has several moves.
    Least(Color, Option<usize>, bool),
    /// Its one best move is of this kind.
    OnlyBest(MoveKind),
}

/// The human's move that sets the computer the most kinds of choice that it has not yet had.
/// Failing that it is random, or if `pressing`, the one that comes nearest to blocking it.
pub fn steer(
    game: &Game,
    seen: &mut BTreeSet<Dilemma>,
    may_pass: bool,
    pressing: bool,
    dice: &mut Dice,
) -> Cell {
    let board = Board::from(game.state());
    let mut options =
        Vec::from_iter(board.moves().filter_map(|at| Some((Cell::at(at), board.play(at)?))));
    dice.shuffle(&mut options);
    options.truncate(6);
    if may_pass && game.last_turn() != Some(Turn::Pass) && !board.pass().moves().is_empty() {
        options.insert(0, (Cell::PASS, board.pass()));
    }
    let rated =
        options.into_iter().map(|(cell, next)| (cell, dilemmas(&next.into()), next.moves().len()));
    let best = rated.max_by_key(|(cell, kinds, moves)| {
        let fresh = kinds.iter().filter(|kind| !seen.contains(*kind)).count();
        (fresh, *cell != Cell::PASS, std::cmp::Reverse(if pressing { *moves } else { 0 }))
    });
    best.map_or(Cell::PASS, |(cell, kinds, _)| {
        seen.extend(kinds);
        cell
    })
}

/// What is special about the best moves here, such that a careless version 2 would miss them all.
fn dilemmas(state: &State) -> Vec<Dilemma> {
    let left = mobility_left(state);
    let least = left.iter().map(|&(_, count)| count).min();
    let mut kinds = vec![Dilemma::Least(state.player(), least, left.len() > 1)];
    let best =
        Vec::from_iter(left.iter().filter(|&&(_, count)| Some(count) == least).map(|&(at, _)| at));
    if let [only] = best[..] {
        kinds.extend(traits(state, only, &left).into_iter().map(Dilemma::OnlyBest));
    }
    kinds
}

/// The kinds of move that this one is, among the valid moves and the mobility that each leaves.
pub fn traits(state: &State, at: Position, left: &[(Position, usize)]) -> Vec<MoveKind> {
    let (cell, board) = (Cell::at(at), Board::from(state));
    let is_flipped = |(dx, dy): &Direction| board.flips(at).contains((at.0 + dx, at.1 + dy));
    let directions = Vec::from_iter(DIRECTIONS.into_iter().filter(is_flipped));
    let (moves, counts) =
        (|| left.iter().map(|&(at, _)| at), || left.iter().map(|&(_, count)| count));
    let own = left.iter().find(|(other, _)| *other == at).map(|&(_, count)| count);
    let by_columns = || moves().map(|(x, y)| (x, -y));
    let flips_fewer = moves().any(|other| board.flips(other).len() > board.flips(at).len());
    let kinds = [
        (true, MoveKind::InRow(cell.row)),
        (true, MoveKind::InColumn(cell.column)),
        (moves().next() == Some(at), MoveKind::FirstByRows),
        (moves().next_back() == Some(at), MoveKind::LastByRows),
        (by_columns().min() == Some((at.0, -at.1)), MoveKind::FirstByColumns),
        (by_columns().max() == Some((at.0, -at.1)), MoveKind::LastByColumns),
        (own != counts().min(), MoveKind::AboveLeastMobility),
        (own != counts().max(), MoveKind::BelowMostMobility),
        (flips_fewer, MoveKind::FlipsFewer),
        (
            directions.len() == 1,
            MoveKind::FlipsOnly(directions.first().copied().unwrap_or_default()),
        ),
        (cell.row % 7 == 0 && cell.column % 7 == 0, MoveKind::Corner),
        (true, MoveKind::At(cell)),
    ];
    kinds.into_iter().filter(|(holds, _)| *holds).map(|(_, kind)| kind).collect()
}
