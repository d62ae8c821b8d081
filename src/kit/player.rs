//! The positions on which a self-check tries a student's `choose`.
//!
//! Each is a line like those of [`cases`](super::cases). Its answer is all the legal moves.

use super::cases::pieces;
use crate::call::ml;
use crate::game::{Game, Passing};
use crate::players::random;

/// This game fills the board, and one of its turns is a pass.
const SEED: u64 = 1;

pub fn lines() -> String {
    let line = |game: &Game| {
        let (state, mut legal) = (game.state(), Vec::from_iter(game.board().moves()));
        legal.sort_unstable();
        let legal = Vec::from_iter(legal.into_iter().map(ml::pair));
        let (player, pieces) = (state.player(), pieces(state));
        let legal = legal.join(" ");
        format!(
            "choose 0 0 0 0 {}|{pieces}|{legal}||{player} is to move|Legal here: {legal}.\n",
            player as i32
        )
    };
    positions().iter().map(line).collect()
}

/// Every seventh turn of a game, so that the colours alternate, and all of its last turns. A search goes wrong
/// there first, when it meets a pass or the end.
fn positions() -> Vec<Game> {
    let Ok(whole) = Game::new(Passing::WhenBlocked).play_out(random(SEED), random(SEED)) else {
        return Vec::new();
    };
    let history = whole.history().into_iter().enumerate();
    let wanted = history.filter(|(n, game)| n % 7 == 0 || game.state().pieces().count() > 60);
    wanted.map(|(_, game)| game.clone()).filter(|game| !game.board().moves().is_empty()).collect()
}

#[test]
fn the_positions_have_both_colours_a_pass_ahead_and_the_last_square() {
    let all = positions();
    let forces_a_pass = |game: &Game| {
        let mut next = game.board().moves().filter_map(|at| game.board().play(at));
        next.any(|board| board.moves().is_empty() && !board.pass().moves().is_empty())
    };
    let blacks = all.iter().filter(|game| game.state().player() == crate::Color::Black).count();
    assert!(blacks >= 4 && all.len() - blacks >= 4);
    assert!(all.iter().any(forces_a_pass));
    assert_eq!(all.last().unwrap().state().pieces().count(), 63);
}
