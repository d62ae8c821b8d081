//! What the fixed games must show, and the search that found them.

use std::collections::BTreeSet;

use super::*;
use crate::game::{is_blocked, is_finished, is_legal};
use crate::grade::examine::reversi::mistakes::of_rules;
use crate::rules::ray;
use crate::state::squares;
use crate::{DIRECTIONS, color, emptysquare, flanks, legalpos};

/// A kind of situation, and up to three numbers that tell those of its kind apart.
type Situation = (&'static str, [i32; 3]);

/// How many different situations of each kind there are.
const WANTED: [(&str, usize); 14] = [
    ("run by direction, length and colour", 96),
    ("run by square and direction", 304),
    ("move by square and colour", 120),
    ("directions at once", 6),
    ("decoy beside a valid move", 40),
    ("decoy alone", 32),
    ("occupied but flanking", 16),
    ("off the board but flanking", 8),
    ("alias of a valid move", 9),
    ("pass by colour and force", 4),
    ("both blocked", 3),
    ("ending by kind and winner", 6),
    ("won by one or two", 4),
    ("won by a count that sorts first as a string", 2),
];

fn situations(game: &Game, cell: Cell) -> Vec<Situation> {
    let (state, at) = (game.state(), cell.position());
    let (player, valid) = (state.player(), is_legal(at, state));
    let (side, square) = (player as i32, at.0 * 10 + at.1);
    let mut found = Vec::new();
    let mut runs = 0;
    for (d, (dx, dy)) in (0..).zip(DIRECTIONS) {
        let look = |n: i32| color((at.0 + n * dx, at.1 + n * dy), state);
        let run = (1..).take_while(|&n| look(n) == Some(player.opponent())).count() as i32;
        let closed = run > 0 && look(run + 1) == Some(player);
        let end = (at.0 + (run + 1) * dx, at.1 + (run + 1) * dy);
        let wrapped = ((end.0 - 1).rem_euclid(8) + 1, (end.1 - 1).rem_euclid(8) + 1);
        let again = |n| look(n) == Some(player.opponent()) && look(n + 1) == Some(player);
        let decoys = [
            run > 0 && !legalpos(end) && color(wrapped, state) == Some(player),
            run > 0 && emptysquare(end, state) && look(run + 2) == Some(player),
            look(1).is_none() && again(2),
            look(1) == Some(player) && again(2),
            closed && again(run + 2),
        ];
        if emptysquare(at, state) {
            let kind = if valid { "decoy beside a valid move" } else { "decoy alone" };
            found.extend((0..).zip(decoys).filter(|decoy| decoy.1).map(|(n, _)| (kind, [d, n, 0])));
        }
        match (closed, color(at, state)) {
            (true, None) if valid => {
                assert_eq!(flanks(at, state, (dx, dy)), run as usize);
                runs += 1;
                found.extend([(WANTED[0].0, [d, run, side]), (WANTED[1].0, [square, d, 0])]);
            }
            (true, None) => found.push(("off the board but flanking", [d, 0, 0])),
            (true, Some(there)) => {
                found.push(("occupied but flanking", [d, there as i32 * side, 0]))
            }
            _ => {}
        }
    }
    if valid {
        found.extend([
            (WANTED[2].0, [square, side, 0]),
            ("directions at once", [runs.min(6), 0, 0]),
        ]);
    } else {
        found.push(("pass by colour and force", [side, is_blocked(state).into(), 0]));
        let aliased = (0..)
            .zip(aliases(cell))
            .filter(|(_, alias)| !legalpos(at) && is_legal(alias.position(), state));
        found.extend(aliased.map(|(n, _)| ("alias of a valid move", [n, 0, 0])));
    }
    found
}

/// The cells that a careless program might take this one for, each in a way of its own.
fn aliases(Cell { row, column }: Cell) -> [Cell; 9] {
    let only = |holds: bool, row, column| if holds { Cell::new(row, column) } else { Cell::PASS };
    [
        only(row < 0, row + 8, column),
        only(column < 0, row, column + 8),
        only(row == -1 && column == -1, 7, 7),
        only(row > 7, row - 8, column),
        only(column > 7, row + 1, column - 8),
        only(row > 9, row % 10, column),
        only(column > 9, row, column / 10),
        only(row < 0, -row, column),
        only(column < 0, row, -column),
    ]
}

fn endings(game: &Game) -> Vec<Situation> {
    let (score, full) = (game.score(), game.state().pieces().count() == 64);
    let winner = score.winner().map_or(0, |side| side as i32);
    let wiped_out = if score.black.min(score.white) == 0 { winner } else { 0 };
    let by_strings = score.black.to_string().cmp(&score.white.to_string());
    let found = [
        (by_strings != score.black.cmp(&score.white), (WANTED[13].0, [winner, 0, 0])),
        (true, ("ending by kind and winner", [full.into(), winner, 0])),
        (!full && is_finished(game.state()), ("both blocked", [wiped_out, 0, 0])),
        (
            score.black.abs_diff(score.white) == 1 + usize::from(full),
            ("won by one or two", [full.into(), winner, 0]),
        ),
    ];
    found
        .into_iter()
        .filter(|(holds, _)| *holds && game.is_over())
        .map(|(_, situation)| situation)
        .collect()
}

fn covered(cells: &[Cell]) -> BTreeSet<Situation> {
    let game = after(cells);
    assert_eq!(game.turns().len(), cells.len(), "a game goes on after its end");
    game.history()
        .into_iter()
        .zip(cells)
        .flat_map(|(game, &cell)| situations(game, cell))
        .chain(endings(&game))
        .collect()
}

fn tally(seen: &BTreeSet<Situation>) -> [(&'static str, usize); 14] {
    WANTED.map(|(kind, _)| (kind, seen.iter().filter(|situation| situation.0 == kind).count()))
}

#[test]
fn the_fixed_games_show_every_situation() {
    assert_eq!(tally(&fixed().iter().flat_map(|cells| covered(cells)).collect()), WANTED);
    let starts = squares().filter(|&at| emptysquare(at, &crate::init()));
    assert_eq!(
        starts
            .flat_map(|at| DIRECTIONS.map(|d| ray(at, d).count()))
            .filter(|&room| room > 1)
            .count(),
        WANTED[1].1
    );
}

#[test]
fn the_file_holds_nothing_but_games_and_comments() {
    let mut games = include_str!("../games.txt").lines().filter(|line| !line.starts_with('#'));
    assert_eq!(games.find(|line| line.contains(|c| !"0123456789-, ".contains(c))), None);
}

#[test]
fn the_fixed_games_catch_every_mistake_in_the_catalogue() {
    let games = Vec::from_iter(fixed().into_iter().map(|cells| (after(&cells), cells)));
    for mistake in of_rules() {
        let caught = games.iter().any(|(game, cells)| {
            game.history().windows(2).zip(cells).any(|(pair, &cell)| {
                !(mistake.after)(pair[0].state(), cell).pieces().eq(pair[1].state().pieces())
            })
        });
        assert!(caught, "{}", mistake.says);
    }
}

/// A game that takes the most new situations that each turn offers.
fn greedy(seen: &BTreeSet<Situation>, passes: bool, dice: &mut Dice) -> Vec<Cell> {
    let (mut game, mut cells, mut seen) = (Game::new(Passing::AtWill), Vec::new(), seen.clone());
    let (length, idler) = (if passes { 2 + dice.below(200) } else { 200 }, dice.below(12));
    while !game.is_over() {
        let mut options = Vec::from_iter(legal_moves(game.state()).map(Cell::at));
        dice.shuffle(&mut options);
        let idles =
            idler == usize::from(game.state().player() == Color::White) || dice.below(8) == 0;
        let may_pass = game.last_turn() != Some(Turn::Pass) && !is_blocked(&game.state().pass());
        if options.is_empty() && !passes {
            break;
        } else if options.is_empty() || cells.len() > length {
            options = vec![Cell::PASS];
        } else if passes && may_pass {
            options.splice(0..0, idles.then_some(Cell::PASS));
            options.extend(
                (-7..16)
                    .flat_map(|row| (-7..16).chain([25]).map(move |column| Cell::new(row, column)))
                    .filter(|cell| {
                        (-1..9).contains(&cell.row) && (-1..9).contains(&cell.column)
                            || cells.len() < 3
                    }),
            );
        }
        let fresh = |cell: &&Cell| {
            situations(&game, **cell).iter().filter(|found| !seen.contains(found)).count()
        };
        let cell = *options.iter().rev().max_by_key(fresh).unwrap();
        seen.extend(situations(&game, cell));
        game = turn(&game, cell).unwrap();
        cells.push(cell);
    }
    cells
}

#[test]
#[ignore = "prints games for games.txt; it is needed only when the situations change"]
fn search_for_games() {
    let (mut seen, mut dice) = (BTreeSet::new(), Dice::new(1));
    for round in 0..2000 {
        let tries = (0..40).map(|_| greedy(&seen, round >= 8, &mut dice));
        let mut best = tries.max_by_key(|cells| covered(cells).difference(&seen).count()).unwrap();
        let gain = |cells: &[Cell]| covered(cells).difference(&seen).count();
        while best.len() > 1 && gain(&best[..best.len() - 1]) == gain(&best) {
            best.pop();
        }
        if gain(&best) > 0 {
            seen.extend(covered(&best));
            let spelt = |cell: &Cell| {
                format!(
                    "{}{}{}",
                    cell.row,
                    if legalpos(cell.position()) { "" } else { "," },
                    cell.column
                )
            };
            println!("{}", Vec::from_iter(best.iter().map(spelt)).join(" "));
        }
        if tally(&seen) == WANTED {
            return;
        }
    }
    panic!("not every situation was found: {:?}", tally(&seen));
}
