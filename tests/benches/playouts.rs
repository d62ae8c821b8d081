//! Random games through the public API, beside `magpie`'s. Each side plays the very same games.

use std::hint::black_box;

use magpie::othello::Stone;
use outflank::fast::Board;
use outflank::game::{Game, Passing, legal_moves};
use outflank::{Color, init, r#move};

use crate::race;

/// A number below `bound`. It is far cheaper than a move, so that it hides no difference.
fn roll(seed: &mut u64, bound: usize) -> usize {
    *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    (((*seed >> 32) * bound as u64) >> 32) as usize
}

// Each plays one game, and gives Black's discs at its end.

fn on_magpie(seed: &mut u64) -> usize {
    let (mut board, mut stone, mut passes) = (magpie::othello::Board::standard(), Stone::Black, 0);
    while passes < 2 {
        let mut moves = board.moves_for(stone).hot_bits();
        passes = if moves.len() == 0 { passes + 1 } else { 0 };
        if passes == 0 {
            board.play(stone, moves.nth(roll(seed, moves.len())).expect("a move"));
        }
        stone = stone.flip();
    }
    board.bits_for(Stone::Black).count_set().into()
}

fn on_board(seed: &mut u64) -> usize {
    let (mut board, mut passes) = (Board::default(), 0);
    while passes < 2 {
        let mut moves = board.moves();
        passes = if moves.is_empty() { passes + 1 } else { 0 };
        board = match passes {
            0 => moves.nth(roll(seed, moves.len())).and_then(|at| board.play(at)).expect("a move"),
            _ => board.pass(),
        };
    }
    board.discs(Color::Black).len()
}

fn on_game(seed: &mut u64) -> usize {
    let mut game = Game::new(Passing::WhenBlocked);
    while !game.is_over() {
        let turns = game.legal_turns();
        let choice = if turns[0].position().is_some() { roll(seed, turns.len()) } else { 0 };
        game = game.take(turns[choice]).expect("a legal turn");
    }
    game.score().black
}

fn on_state(seed: &mut u64) -> usize {
    let (mut state, mut passes) = (init(), 0);
    while passes < 2 {
        let moves = Vec::from_iter(legal_moves(&state));
        passes = if moves.is_empty() { passes + 1 } else { 0 };
        state = match passes {
            0 => r#move(moves[roll(seed, moves.len())], &state).expect("a move"),
            _ => state.pass(),
        };
    }
    state.pieces().filter(|piece| piece.1 == Color::Black).count()
}

fn compare(name: &str, games: usize, ours: impl Fn(&mut u64) -> usize) {
    let total = |play: &dyn Fn(&mut u64) -> usize| {
        let mut seed = black_box(1);
        (0..games).map(|_| play(&mut seed)).sum::<usize>()
    };
    let expected = total(&on_magpie);
    let (time, magpie) =
        race(11, || assert_eq!(total(&ours), expected), || assert_eq!(total(&on_magpie), expected));
    println!(
        "{name}: {:.0} games a second, {:.3} times magpie's {:.0}",
        games as f64 / time,
        magpie / time,
        games as f64 / magpie
    );
}

pub fn random_games() {
    compare("fast::Board", 100_000, on_board);
    compare("Game", 10_000, on_game);
    compare("State", 500, on_state);
}
