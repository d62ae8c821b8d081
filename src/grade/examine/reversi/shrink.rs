//! Finds the shortest input on which a program still fails, by running it again.

use std::collections::VecDeque;

use anyhow::Result;

use super::games::after;
use super::observations::Observations;
use crate::game::{Game, Passing, Turn, flips, legal_moves};
use crate::grade::assignment::Check;
use crate::grade::examine::reversi::mistakes::WrongRule;
use crate::grade::findings::{Fault, Setup, Topic};
use crate::reversi::{Cell, turn};

const MOST_RUNS: usize = 30;
const MOST_POSITIONS: usize = 4000;

/// A fault in `check` with as few moves typed before it as can be found.
pub fn shortest(
    seen: &Observations,
    check: Check,
    mut fault: Fault,
    mistake: Option<&WrongRule>,
) -> Result<Fault> {
    // A computer does not repeat itself on other input.
    if fault.setup != Setup::default() {
        return Ok(fault);
    }
    let mut candidates = shorter(&fault.typed);
    candidates
        .extend(mistake.and_then(first_divergence).filter(|cells| cells.len() < fault.typed.len()));
    let mut runs = 0;
    while let Some(cells) = candidates.pop().filter(|_| runs < MOST_RUNS) {
        let log = seen.replay(&cells)?;
        runs += if log.stalled() { MOST_RUNS / 2 } else { 1 };
        let is_shorter = |(topic, found): &(Topic, &Fault)| {
            topic.check() == check && found.typed.len() < fault.typed.len()
        };
        if let Some((_, found)) = log.faults().find(is_shorter) {
            fault = found.clone();
            candidates = shorter(&fault.typed);
        }
    }
    Ok(fault)
}

/// The shortest game in which the mistake shows, if it does early on.
fn first_divergence(mistake: &WrongRule) -> Option<Vec<Cell>> {
    let mut queue = VecDeque::from([(Game::new(Passing::AtWill), Vec::new())]);
    for _ in 0..MOST_POSITIONS {
        let (game, cells) = queue.pop_front()?;
        let then = |cell| [&cells[..], &[cell]].concat();
        let differs = |&cell: &Cell| {
            turn(&game, cell).is_ok_and(|right| {
                !(mistake.after)(game.state(), cell).pieces().eq(right.state().pieces())
            })
        };
        if let Some(cell) =
            (-1..9).flat_map(|row| (-1..9).map(move |column| Cell::new(row, column))).find(differs)
        {
            return Some(then(cell));
        }
        let next = legal_moves(game.state()).map(Cell::at).chain([Cell::PASS]);
        queue.extend(next.filter_map(|cell| {
            Some((turn(&game, cell).ok().filter(|next| !next.is_over())?, then(cell)))
        }));
    }
    None
}

/// The input with one or two moves cut out, along with those that then become invalid, where the
/// last move still does what it did. The shortest comes last.
fn shorter(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let Some((&last, earlier)) = cells.split_last() else { return Vec::new() };
    let effect = |game: &Game| {
        (
            Topic::of_move(game.state(), last),
            flips(last.position(), game.state()).len().min(2),
            game.is_over(),
        )
    };
    let original = after(earlier);
    let was_pass = Vec::from_iter(original.turns().into_iter().map(|turn| turn == Turn::Pass));
    let without = |one: usize, two: usize| {
        let (mut game, mut kept) = (Game::new(Passing::AtWill), Vec::new());
        for (n, (&cell, &was_pass)) in
            earlier.iter().zip(&was_pass).enumerate().filter(|&(n, _)| n != one && n != two)
        {
            let next =
                if was_pass || n < one { turn(&game, cell) } else { game.play(cell.position()) };
            if let Some(next) = next.ok().filter(|next| !next.is_over()) {
                game = next;
                kept.push(cell);
            }
        }
        (effect(&game) == effect(&original)).then(|| [kept, vec![last]].concat())
    };
    let pairs =
        (0..earlier.len()).flat_map(|one| (one..earlier.len()).take(6).map(move |two| (one, two)));
    let mut found = Vec::from_iter(pairs.filter_map(|(one, two)| without(one, two)));
    found.sort_by_key(|cells| (std::cmp::Reverse(cells.len()), cells.clone()));
    found.dedup();
    found
}
