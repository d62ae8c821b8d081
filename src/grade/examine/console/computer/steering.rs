//! Steers games to the positions that tell a right computer from a careless one.

use std::collections::BTreeSet;

use crate::dice::Dice;
use crate::game::{Game, Turn, flips, is_blocked, mobility, outcomes};
use crate::picture::heading;
use crate::players::mobility_left;
use crate::reversi::Cell;
use crate::{DIRECTIONS, Position, State, flanks};

/// The human's move that sets the computer the most kinds of choice that it has not yet had.
/// Failing that it is random, or if `pressing`, the one that comes nearest to blocking it.
pub fn steer(
    game: &Game,
    seen: &mut BTreeSet<String>,
    may_pass: bool,
    pressing: bool,
    dice: &mut Dice,
) -> Cell {
    let mut options = Vec::from_iter(outcomes(game.state()).map(|(at, next)| (Cell::at(at), next)));
    dice.shuffle(&mut options);
    options.truncate(6);
    if may_pass && game.last_turn() != Some(Turn::Pass) && !is_blocked(&game.state().pass()) {
        options.insert(0, (Cell::PASS, game.state().pass()));
    }
    let rated = options.into_iter().map(|(cell, state)| (cell, dilemmas(&state), mobility(&state)));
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
fn dilemmas(state: &State) -> Vec<String> {
    let left = mobility_left(state);
    let least = left.iter().map(|&(_, count)| count).min();
    let mut kinds = vec![format!("{} {least:?} of {}", state.player(), left.len().min(2))];
    let best =
        Vec::from_iter(left.iter().filter(|&&(_, count)| Some(count) == least).map(|&(at, _)| at));
    if let [only] = best[..] {
        kinds.extend(traits(state, only, &left));
    }
    kinds
}

/// The kinds of move that this one is, among the valid moves and the mobility that each leaves.
pub fn traits(state: &State, at: Position, left: &[(Position, usize)]) -> Vec<String> {
    let cell = Cell::at(at);
    let directions = Vec::from_iter(DIRECTIONS.into_iter().filter(|&d| flanks(at, state, d) > 0));
    let (moves, counts) =
        (|| left.iter().map(|&(at, _)| at), || left.iter().map(|&(_, count)| count));
    let own = left.iter().find(|(other, _)| *other == at).map(|&(_, count)| count);
    let kinds = [
        (true, format!("a move in row {}", cell.row)),
        (true, format!("a move in column {}", cell.column)),
        (moves().next() == Some(at), "the first valid move, reading by rows".into()),
        (moves().next_back() == Some(at), "the last valid move, reading by rows".into()),
        (
            moves().map(|(x, y)| (x, -y)).min() == Some((at.0, -at.1)),
            "the first valid move, reading by columns".into(),
        ),
        (
            moves().map(|(x, y)| (x, -y)).max() == Some((at.0, -at.1)),
            "the last valid move, reading by columns".into(),
        ),
        (own != counts().min(), "a move that leaves more than the least mobility".into()),
        (own != counts().max(), "a move that leaves less than the most mobility".into()),
        (
            moves().any(|other| flips(other, state).len() > flips(at, state).len()),
            "a move that flips fewer pieces than another".into(),
        ),
        (
            directions.len() == 1,
            format!(
                "a move that flips only {}",
                heading(directions.first().copied().unwrap_or_default())
            ),
        ),
        (cell.row % 7 == 0 && cell.column % 7 == 0, "a corner".into()),
        (true, cell.to_string()),
    ];
    kinds.into_iter().filter(|(holds, _)| *holds).map(|(_, kind)| kind).collect()
}
