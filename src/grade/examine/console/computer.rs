//! Plays against the computer, to find out which version it is and whether it is that rightly.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::game_log::{Decision, Fault, Setup};
use super::observations::Observations;
use super::topic::Topic;
use crate::dice::Dice;
use crate::game::{Game, Turn, flips, is_blocked, legal_moves, mobility, outcomes};
use crate::grade::assignment::Check;
use crate::grade::examine::console::mistakes::OF_COMPUTERS;
use crate::picture::heading;
use crate::reversi::{Cell, least_mobility, symbol};
use crate::testing::evidence::listed;
use crate::{DIRECTIONS, Position, State, flanks};

/// Version 2 thinks slowly, so it plays few games, and the human steers them to telling positions.
const STEERED_GAMES: usize = 6;
const RANDOM_GAMES: usize = 24;
const OPENINGS: usize = 90;
/// A kind of move is "never chosen" when a fair choice would miss it less often than this.
const UNBELIEVABLE: f64 = 1e-9;

pub struct Verdict {
    /// `None` if it claims neither version, and plays neither.
    pub version: Option<u8>,
    pub mistake: Option<String>,
    /// Whether it went wrong only about as often as its faulty rules would make it.
    pub excused: bool,
}

pub fn examine(observations: &mut Observations, claim: Option<u8>, seed: u64) -> Result<Verdict> {
    let mut dice = Dice::new(seed);
    let mut seen = BTreeSet::new();
    for round in 0..STEERED_GAMES {
        let setup = Setup { computers: [round % 2 == 0, round % 2 == 1], seed: dice.roll() as u32 };
        observations.against_computer(setup, &mut |game| {
            Some(steer(game, &mut seen, round >= 4, &mut dice))
        })?;
    }
    observations
        .against_computer(Setup { computers: [true; 2], seed: dice.roll() as u32 }, &mut |_| {
            None
        })?;

    let with_choice = Vec::from_iter(
        observations.decisions.iter().filter(|decision| mobility(&decision.state) > 1),
    );
    let slips = Vec::from_iter(
        with_choice
            .iter()
            .filter(|d| d.choice.is_some_and(|at| !least_mobility(&d.state).contains(&at))),
    );
    let mostly_least = slips.len() * 10 <= with_choice.len() * 3;
    // Faulty rules spoil its idea of mobility, so then it is enough that it aims low.
    let mostly_least = mostly_least
        || (observations.has_fault(Check::Rules)
            && with_choice.iter().filter(|decision| aims_low(decision)).count() * 4
                >= with_choice.len() * 3);
    let version = if claim == Some(2)
        || (mostly_least && (claim.is_none() || (slips.is_empty() && with_choice.len() >= 30)))
    {
        2
    } else {
        1
    };
    let earliest = slips.iter().min_by_key(|decision| decision.state.pieces().count());
    let slip = earliest.map(|decision| not_least(decision));
    let mut fault = slip.clone().filter(|_| version == 2);
    let mut neither = false;

    // Right rules cannot be spliced into a Perl program, so the computer gets the benefit of the doubt.
    if observations.has_fault(Check::Rules) {
        let moves =
            observations.decisions.iter().filter(|decision| decision.choice.is_some()).count();
        let excused =
            moves * 4 >= observations.decisions.len() * 3 && (version == 1 || mostly_least);
        if excused {
            observations.faults.retain(|fault| fault.topic.check() != Check::Computer);
            return Ok(Verdict { version: Some(version), mistake: None, excused: fault.is_some() });
        }
    } else if version == 1 {
        fault = not_random(observations, &mut dice)?;
        if let Some((unrandom, slip)) = fault.as_ref().zip(slip).filter(|_| claim.is_none()) {
            let unrandom = unrandom.says.replace(", such as the one marked", "");
            (fault, neither) = (
                Some(Fault {
                    says: format!("it is neither version: {}; and {unrandom}", slip.says),
                    ..slip
                }),
                true,
            );
        }
    }
    observations.tested.extend(
        observations
            .decisions
            .iter()
            .any(|decision| decision.choice.is_some())
            .then_some(Topic::Strategy),
    );
    let explains = |choices: fn(&State) -> Vec<Position>| {
        observations.decisions.len() >= 20
            && observations
                .decisions
                .iter()
                .all(|d| d.choice.is_none_or(|at| choices(&d.state).contains(&at)))
    };
    let mistake =
        fault.as_ref().and_then(|_| OF_COMPUTERS.iter().find(|(_, choices)| explains(*choices)));
    observations.faults.extend(fault);
    Ok(Verdict {
        version: (!neither).then_some(version),
        mistake: mistake.map(|(says, _)| (*says).to_owned()),
        excused: false,
    })
}

/// Does its move leave the opponent no more moves than the average move would?
fn aims_low(Decision { state, choice, .. }: &Decision) -> bool {
    let left = Vec::from_iter(outcomes(state).map(|(at, next)| (at, mobility(&next))));
    let total: usize = left.iter().map(|&(_, count)| count).sum();
    left.iter().any(|&(at, count)| Some(at) == *choice && count * left.len() <= total)
}

fn fault(decision: &Decision, marked: Vec<Position>, says: String) -> Fault {
    let Decision { state, setup, typed, .. } = decision;
    let before = Some((state.clone(), marked));
    Fault {
        topic: Topic::Strategy,
        says,
        setup: *setup,
        typed: typed.clone(),
        after_pass: false,
        before,
        contrast: None,
        printed: String::new(),
    }
}

fn not_least(decision: &Decision) -> Fault {
    let left = Vec::from_iter(outcomes(&decision.state).map(|(at, next)| (at, mobility(&next))));
    let describe =
        |&(at, count): &(Position, usize)| format!("{}, which leaves {count}", Cell::at(at));
    let chosen = listed(left.iter().filter(|(at, _)| Some(*at) == decision.choice).map(describe));
    let best = listed(left.iter().min_by_key(|(_, count)| count).map(describe));
    let who = symbol(decision.state.player());
    let says = format!(
        "version 2 leaves the opponent the fewest moves, but as {who} the computer plays \
         {chosen}, instead of {best}"
    );
    fault(decision, decision.choice.into_iter().collect(), says)
}

/// The human's move that sets the computer the most kinds of choice that it has not yet had.
/// Failing that it is random, or if `pressing`, the one that comes nearest to blocking it.
fn steer(game: &Game, seen: &mut BTreeSet<String>, pressing: bool, dice: &mut Dice) -> Cell {
    let mut options = Vec::from_iter(outcomes(game.state()).map(|(at, next)| (Cell::at(at), next)));
    dice.shuffle(&mut options);
    options.truncate(6);
    if game.last_turn() != Some(Turn::Pass) && !is_blocked(&game.state().pass()) {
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
    let left = Vec::from_iter(outcomes(state).map(|(at, next)| (at, mobility(&next))));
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
fn traits(state: &State, at: Position, left: &[(Position, usize)]) -> Vec<String> {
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

/// Version 1 need not be uniform, but there must be no kind of valid move that it never makes.
fn not_random(observations: &mut Observations, dice: &mut Dice) -> Result<Option<Fault>> {
    // For each kind: the chance that a fair choice would have missed it so far, or `None` once it
    // has been chosen, and the first decision that offered it.
    let mut missed: BTreeMap<String, (Option<f64>, usize, Vec<Position>)> = BTreeMap::new();
    let mut counted = 0;
    for round in 0..RANDOM_GAMES + OPENINGS {
        for (index, Decision { state, choice, .. }) in
            observations.decisions.iter().enumerate().skip(counted)
        {
            let left = Vec::from_iter(outcomes(state).map(|(at, next)| (at, mobility(&next))));
            let mut offered: BTreeMap<String, Vec<Position>> = BTreeMap::new();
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
            let says = format!(
                "version 1 picks any valid move at random, but in {counted} turns the computer \
                 never chose {kind}, such as the one marked"
            );
            return Ok(Some(fault(&observations.decisions[index], moves[..1].to_vec(), says)));
        }
        let openings = BTreeSet::from_iter(
            observations.decisions.iter().filter(|d| d.state == crate::init()).map(|d| d.choice),
        );
        let whole_game =
            round < RANDOM_GAMES && open.into_iter().any(|(_, kind, ..)| !kind.starts_with("row"));
        if !whole_game && openings.len() == 4 {
            return Ok(None);
        }
        let setup = Setup {
            computers: [!whole_game || round % 2 == 0, whole_game && round % 2 == 1],
            seed: dice.roll() as u32,
        };
        let mut human = |game: &Game| {
            dice.pick(&Vec::from_iter(legal_moves(game.state())))
                .map_or(Cell::PASS, |&at| Cell::at(at))
        };
        observations.against_computer(setup, &mut |game| whole_game.then(|| human(game)))?;
    }
    // A fixed seed gives one game, which shows most plainly in its first move.
    let firsts = Vec::from_iter(
        observations.decisions.iter().filter(|decision| decision.state == crate::init()),
    );
    let unseen = legal_moves(&crate::init())
        .find(|&at| firsts.iter().all(|decision| decision.choice != Some(at)));
    let never = unseen.filter(|_| 0.75_f64.powi(firsts.len() as i32) < UNBELIEVABLE);
    Ok(never.zip(firsts.first()).map(|(at, first)| {
        let says = format!(
            "version 1 picks any valid move at random, but in {} games the computer never opened \
             at {}",
            firsts.len(),
            Cell::at(at)
        );
        fault(first, vec![at], says)
    }))
}
