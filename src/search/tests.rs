//! The bitboard is held to `rules`, and the fast searches to plain minimax.

use quickcheck::{Gen, QuickCheck, Testable};

use super::*;
use crate::dice::Dice;
use crate::fast::bitboard::position;
use crate::fast::portable::Portable;
use crate::fast::{Board, Symmetry};
use crate::game::Turn;
use crate::game::{flips, legal_moves, outcomes};
use crate::state::squares;
use crate::{Color, r#move};

fn check(cases: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 6)).tests(cases).quickcheck(property);
}

/// A board with this many empty squares: reached by play if the seed is even, else scattered.
fn board(seed: u64, empties: usize) -> State {
    let mut dice = Dice::new(seed);
    if seed.is_multiple_of(2) {
        let step = |state: State, _| {
            dice.pick(&Vec::from_iter(outcomes(&state)))
                .map_or(state.pass(), |(_, next)| next.clone())
        };
        return (empties..60).fold(crate::init(), step);
    }
    let (mut order, bias) = (Vec::from_iter(squares()), 1 + dice.below(9));
    dice.shuffle(&mut order);
    let pieces = order[empties..]
        .iter()
        .map(|&at| (at, if dice.below(10) < bias { Color::Black } else { Color::White }));
    State::of(Color::Black, pieces)
}

fn agrees(kernel: impl Kernel, state: &State) -> bool {
    let board = Bitboard::of(state);
    bits(kernel.moves(board)).map(position).eq(legal_moves(state))
        && (0..=65).all(|n| kernel.nth(board.own, n) == bits(board.own).nth(n))
        && bits(board.empty()).all(|square| {
            kernel.flips(board, square).count_ones() as usize
                == flips(position(square), state).len()
                && kernel.play(board, square)
                    == Bitboard::of(&r#move(position(square), state).unwrap())
        })
}

#[test]
fn every_kernel_moves_and_flips_as_the_rules_do() {
    fn property(seed: u64, empties: u8) -> bool {
        let state = board(seed, usize::from(empties) % 61);
        let fastest = || with_kernel!(kernel => agrees(kernel, &state));
        agrees(Portable, &state) && fastest()
    }
    check(2000, property as fn(_, _) -> _);
}

/// The value that the chosen move really has.
fn worth(state: &State, choice: Choice, depth: u32) -> i32 {
    match choice.turn {
        Turn::Move(at) => -alphabeta(&r#move(at, state).unwrap(), depth - 1, &evaluate),
        Turn::Pass => {
            legal_moves(state).next().map_or(alphabeta(state, depth, &evaluate), |_| i32::MIN)
        }
    }
}

#[test]
fn every_search_finds_the_value_that_minimax_does() {
    fn property(seed: u64, empties: u8, depth: u8) -> bool {
        let (state, depth) = (board(seed, usize::from(empties) % 61), u32::from(depth) % 3 + 1);
        let (value, choice) = (minimax(&state, depth, &evaluate), best(&state, depth));
        let deeper = best(&state, depth + 2);
        [alphabeta(&state, depth, &evaluate), choice.value, worth(&state, choice, depth)]
            == [value; 3]
            && deeper.value == alphabeta(&state, depth + 2, &evaluate)
    }
    check(60, property as fn(_, _, _) -> _);
}

#[test]
fn the_solver_finds_the_value_at_the_end_of_the_game() {
    fn property(seed: u64, empties: u8) -> bool {
        let state = board(seed, usize::from(empties) % 10);
        let (value, solved) = (alphabeta(&state, 99, &|_| 0), solve(&state, |_| false).unwrap());
        let portable =
            Search::new(Portable, evaluation::WEIGHTS, &mut |_| false).solve(Bitboard::of(&state));
        [solved.value, worth(&state, solved, 99), best_until(&state, |_| false).value] == [value; 3]
            && portable == Some(solved)
    }
    check(150, property as fn(_, _) -> _);
}

#[test]
fn deep_endgames_agree_with_the_search_that_has_no_shortcuts() {
    for seed in [2, 4] {
        let state = board(seed, 17);
        assert_eq!(solve(&state, |_| false).unwrap().value, best(&state, 17).value);
    }
}

#[test]
fn a_finished_game_has_an_exact_value_however_many_squares_are_empty() {
    let finished = State::of(Color::White, [((4, 4), Color::Black)]);
    assert_eq!(best(&finished, 1).value, solve(&finished, |_| false).unwrap().value);
    assert!(best(&finished, 1).exact && !best(&crate::init(), 1).exact);
}

#[test]
fn a_search_that_is_stopped_at_once_still_has_a_legal_move() {
    let state = board(2, 30);
    assert!(
        matches!(best_until(&state, |_| true).turn, Turn::Move(at) if legal_moves(&state).any(|legal| legal == at))
    );
    assert_eq!(solve(&state, |_| true), None);
    assert_eq!(evaluation::WEIGHTS.len(), 4 * evaluation::STAGE);
}

#[test]
fn a_board_and_its_mirror_image_have_one_value() {
    fn property(seed: u64, empties: u8) -> bool {
        let state = board(seed, usize::from(empties) % 61);
        Symmetry::ALL.into_iter().all(|symmetry| {
            let image = State::from(Board::from(&state).transformed(symmetry));
            (evaluate(&image), best(&image, 4).value) == (evaluate(&state), best(&state, 4).value)
        })
    }
    check(200, property as fn(_, _) -> _);
}
