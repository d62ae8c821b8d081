//! Learns `weights.bin` from nothing, by self-play. It is seeded, and takes a few minutes:
//!
//! `cargo test --release --no-default-features --lib learn_the_weights -- --ignored --nocapture`

use super::DISC;
use super::evaluation::{STAGE, features};
use super::midgame::Search;
use crate::dice::Dice;
use crate::fast::bitboard::{Bitboard, Kernel, bits};
use crate::fast::with_kernel;
use crate::game::Turn;

const ROUNDS: u32 = 60;
const GAMES_A_ROUND: u32 = 4000;
/// How much of a position's target comes from later in the game rather than from its own search.
const FORESIGHT: f32 = 0.7;

/// Each position of one game, with the value that it is to learn.
fn self_play(
    kernel: impl Kernel,
    weights: &[u8],
    depth: u32,
    dice: &mut Dice,
) -> Vec<(Bitboard, f32)> {
    let (mut board, mut played) = (Bitboard::of(&crate::init()), Vec::new());
    let random_opening = 4 + dice.below(16);
    while kernel.moves(board) | kernel.moves(board.pass()) != 0 {
        let mut never = |_| false;
        let mut search = Search::new(kernel, weights, &mut never);
        let choice = if board.empty().count_ones() <= 9 {
            search.solve(board).unwrap()
        } else {
            search.deepen(board, depth)
        };
        // Slips show it the bad positions that a search also has to judge.
        let slips = played.len() < random_opening || dice.below(16) == 0;
        played.push((board, choice.value as f32, slips || choice.exact));
        board = match choice.turn {
            Turn::Pass => board.pass(),
            _ if slips => {
                kernel.play(board, *dice.pick(&Vec::from_iter(bits(kernel.moves(board)))).unwrap())
            }
            Turn::Move((x, y)) => kernel.play(board, (8 * (8 - y) + x - 1) as u32),
        };
    }
    let mut target = (board.result() * DISC) as f32;
    let learn = |(board, value, alone): (Bitboard, f32, bool)| {
        target = if alone { value } else { (1.0 - FORESIGHT) * value - FORESIGHT * target };
        (board, target)
    };
    played.into_iter().rev().map(learn).collect()
}

fn learn(kernel: impl Kernel) -> Vec<u8> {
    let (mut exact, mut dice) = (vec![0.0_f32; 4 * STAGE], Dice::new(1));
    let rounded =
        |exact: &[f32]| Vec::from_iter(exact.iter().map(|weight| weight.round() as i8 as u8));
    for round in 0..ROUNDS {
        let (weights, depth) = (rounded(&exact), 1 + 3 * round / ROUNDS);
        let mut lessons = Vec::from_iter(
            (0..GAMES_A_ROUND).flat_map(|_| self_play(kernel, &weights, depth, &mut dice)),
        );
        dice.shuffle(&mut lessons);
        let (rate, mut squares) = (0.008 * (1.05 - round as f32 / ROUNDS as f32), 0.0);
        for &(board, target) in &lessons {
            let mut error = target;
            features(kernel, board, |index| error -= exact[index]);
            features(kernel, board, |index| {
                exact[index] = (exact[index] + rate * error).clamp(-127.0, 127.0)
            });
            squares += f64::from(error * error);
        }
        println!(
            "round {round}: off by {:.2} discs",
            (squares / lessons.len() as f64).sqrt() / f64::from(DISC)
        );
    }
    rounded(&exact)
}

#[test]
#[ignore = "rewrites weights.bin"]
fn learn_the_weights() {
    let weights = || with_kernel!(kernel => learn(kernel));
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/search/weights.bin"), weights())
        .unwrap();
}
