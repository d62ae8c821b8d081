//! Properties of the rules, on played and on scattered boards.

use std::hash::{BuildHasher, RandomState};

use outflank::game::{Score, flips, outcomes};
use outflank::reversi::Cell;
use outflank::*;

use crate::boards::{AnyState, check, perft_table, squares};

fn moves(state: &State) -> impl Iterator<Item = (Position, State)> {
    squares().filter_map(|at| Some((at, r#move(at, state).ok()?)))
}

#[test]
fn a_move_adds_one_disc_and_hands_over_the_turn() {
    check(
        200,
        (|AnyState(state)| {
            let discs = state.pieces().count();
            moves(&state).count() == 64 - discs
                && moves(&state).all(|(at, next)| {
                    next.pieces().count() == discs + 1
                        && color(at, &next) == Some(state.player())
                        && next.player() == state.player().opponent()
                })
        }) as fn(_) -> _,
    );
}

#[test]
fn flips_equal_the_sum_of_flanks() {
    check(
        200,
        (|AnyState(state)| {
            moves(&state).all(|(at, next)| {
                let changed =
                    Vec::from_iter(state.pieces().filter(|&(p, c)| color(p, &next) != Some(c)));
                let sum: usize = DIRECTIONS.iter().map(|&d| flanks(at, &state, d)).sum();
                changed.len() == sum
                    && changed
                        .iter()
                        .all(|&(p, c)| c != state.player() && flips(at, &state).contains(&p))
            })
        }) as fn(_) -> _,
    );
}

#[test]
fn the_rules_commute_with_the_eight_symmetries() {
    check(
        40,
        (|AnyState(state)| {
            outflank::fast::Symmetry::ALL.into_iter().all(|symmetry| {
                let map = |at| symmetry.apply(at);
                let image = |s: &State| {
                    State::new(s.player(), s.pieces().map(|(p, c)| (map(p), c))).unwrap()
                };
                moves(&state).all(|(at, next)| r#move(map(at), &image(&state)) == Ok(image(&next)))
            })
        }) as fn(_) -> _,
    );
}

#[test]
fn the_rules_commute_with_swapping_colours() {
    check(
        100,
        (|AnyState(state)| {
            let swap = |s: &State| {
                State::new(s.player().opponent(), s.pieces().map(|(p, c)| (p, c.opponent())))
                    .unwrap()
            };
            moves(&state).all(|(at, next)| r#move(at, &swap(&state)) == Ok(swap(&next)))
        }) as fn(_) -> _,
    );
}

#[test]
fn the_order_of_pieces_has_no_meaning() {
    check(
        200,
        (|AnyState(state)| {
            let reversed = Vec::from_iter(state.pieces()).into_iter().rev();
            let (same, hasher) =
                (State::new(state.player(), reversed).unwrap(), RandomState::new());
            same == state && hasher.hash_one(&same) == hasher.hash_one(&state)
        }) as fn(_) -> _,
    );
}

#[test]
fn show_reads_back() {
    check(200, (|AnyState(state)| show(&state).parse() == Ok(state)) as fn(_) -> _);
}

#[test]
fn the_official_score_is_out_of_64_and_keeps_the_winner() {
    check(
        200,
        (|AnyState(state)| {
            let official = Score::of(&state).official();
            official.black + official.white == 64 && official.winner() == Score::of(&state).winner()
        }) as fn(_) -> _,
    );
}

#[test]
fn the_adapters_conversion_round_trips() {
    check(1000, (|at: Position| Cell::at(at).position() == at) as fn(_) -> _);
    for cell in (-2..10).flat_map(|row| (-2..10).map(move |column| (row, column))) {
        let inside = (0..8).contains(&cell.0) && (0..8).contains(&cell.1);
        assert_eq!(legalpos(Cell::new(cell.0, cell.1).position()), inside);
    }
}

#[test]
fn extreme_arguments_are_merely_off_the_board() {
    let state = init();
    for far in [(i32::MAX, 4), (4, i32::MIN), (i32::MAX, i32::MAX), (i32::MIN, i32::MIN)] {
        assert_eq!((color(far, &state), emptysquare(far, &state)), (None, false));
        assert!(DIRECTIONS.iter().all(|&d| flanks(far, &state, d) == 0));
        assert_eq!(flanks((3, 5), &state, far), 0);
        assert_eq!(r#move(far, &state), Err(MoveError::OffBoard(far)));
        assert!(!legalpos(Cell::new(far.0, far.1).position()));
    }
}

#[test]
fn move_counts_from_the_start_are_the_published_ones() {
    fn sequences(state: &State, depth: u32) -> u64 {
        if depth == 0 { 1 } else { outcomes(state).map(|(_, s)| sequences(&s, depth - 1)).sum() }
    }
    let counted = (1..=6).map(|depth| (depth, sequences(&init(), depth)));
    assert_eq!(Vec::from_iter(counted), Vec::from_iter(perft_table().take(6)));
}
