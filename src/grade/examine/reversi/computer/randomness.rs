//! Tests whether a version 1 computer chooses at random.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::steering::traits;
use crate::Position;
use crate::dice::Dice;
use crate::fast::Board;
use crate::game::{Game, legal_moves};
use crate::grade::examine::reversi::game_log::Decision;
use crate::grade::examine::reversi::observations::Observations;
use crate::grade::findings::{Fault, Setup};
use crate::grade::findings::{Misplay, MoveKind};
use crate::players::mobility_left;
use crate::reversi::Cell;

const RANDOM_GAMES: usize = 24;
const OPENINGS: usize = 90;
/// A kind of move is "never chosen" when a fair choice would miss it less often than this.
const UNBELIEVABLE: f64 = 1e-9;

/// Version 1 need not be uniform, but there must be no kind of valid move that it never makes.
pub fn not_random(observations: &mut Observations, dice: &mut Dice) -> Result<Option<Fault>> {
    // For each kind: the chance that a fair choice would have missed it so far, or `None` once it
    // has been chosen, and the first decision that offered it.
    let mut missed: BTreeMap<MoveKind, (Option<f64>, usize, Vec<Position>)> = BTreeMap::new();
    let mut counted = 0;
    for round in 0..RANDOM_GAMES + OPENINGS {
        for (index, Decision { state, choice, .. }) in
            observations.decisions.iter().enumerate().skip(counted)
        {
            let left = mobility_left(state);
            let mut offered: BTreeMap<MoveKind, Vec<Position>> = BTreeMap::new();
            for &(at, _) in &left {
                traits(state, at, &left)
                    .into_iter()
                    .for_each(|kind| offered.entry(kind).or_default().push(at));
            }
            // A move that is forced shows nothing about the choice.
            for (kind, moves) in offered.into_iter().filter(|(_, moves)| moves.len() < left.len()) {
                let (fair, chosen) = (
                    1.0 - moves.len() as f64 / left.len() as f64,
                    choice.is_some_and(|at| moves.contains(&at)),
                );
                let (chance, ..) = missed.entry(kind).or_insert((Some(1.0), index, moves));
                *chance = chance.filter(|_| !chosen).map(|chance| chance * fair);
            }
        }
        counted = observations.decisions.len();
        let open = missed
            .iter()
            .filter_map(|(kind, (chance, index, moves))| Some(((*chance)?, kind, *index, moves)));
        if let Some((_, kind, index, moves)) =
            open.clone().filter(|found| found.0 < UNBELIEVABLE).min_by(|a, b| a.0.total_cmp(&b.0))
        {
            let misplay = Misplay::NeverChooses { kind: *kind, turns: counted };
            return Ok(Some(observations.decisions[index].fault(moves[..1].to_vec(), misplay)));
        }
        let openings = BTreeSet::from_iter(
            observations.decisions.iter().filter(|d| d.state == crate::init()).map(|d| d.choice),
        );
        // Single squares are offered too seldom to be worth more games.
        let whole_game = round < RANDOM_GAMES
            && open.into_iter().any(|(_, kind, ..)| !matches!(kind, MoveKind::At(_)));
        if !whole_game && openings.len() == 4 {
            return Ok(None);
        }
        let setup = Setup {
            computers: [!whole_game || round % 2 == 0, whole_game && round % 2 == 1],
            seed: dice.roll() as u32,
        };
        let mut human = |game: &Game| {
            dice.pick(&Vec::from_iter(Board::from(game.state()).moves()))
                .map_or(Cell::PASS, |&at| Cell::at(at))
        };
        observations.against_computer(setup, |game| whole_game.then(|| human(game)))?;
    }
    // A fixed seed gives one game, which shows most plainly in its first move.
    let firsts = Vec::from_iter(
        observations.decisions.iter().filter(|decision| decision.state == crate::init()),
    );
    let unseen = legal_moves(&crate::init())
        .find(|&at| firsts.iter().all(|decision| decision.choice != Some(at)));
    let never = unseen.filter(|_| 0.75_f64.powi(firsts.len() as i32) < UNBELIEVABLE);
    Ok(never.zip(firsts.first()).map(|(at, first)| {
        first.fault(vec![at], Misplay::NeverOpens { cell: Cell::at(at), games: firsts.len() })
    }))
}

/// The fault, if its first move never varies. That is all that is asked of version 1 when its rules
/// are faulty, since it is then not known which moves it sees.
pub fn always_opens_alike(seen: &mut Observations, dice: &mut Dice) -> Result<Option<Fault>> {
    let known = seen.decisions.len();
    for _ in 0..32 {
        seen.against_computer(
            Setup { computers: [true, false], seed: dice.roll() as u32 },
            |_| None,
        )?;
        if seen.decisions[known..].windows(2).any(|pair| pair[0].choice != pair[1].choice) {
            return Ok(None);
        }
    }
    Ok(seen
        .decisions
        .get(known)
        .map(|first| first.fault(Vec::from_iter(first.choice), Misplay::OpensAlike)))
}
