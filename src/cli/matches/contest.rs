//! Matches between two players: each opening twice, once with each colour.

use std::collections::HashSet;
use std::io;

use crate::Color;
use crate::dice::Dice;
use crate::game::{Game, Passing, legal_moves};
use crate::reversi::{Console, Player};

/// Six random moves can lead to more positions than `MOST_OPENINGS`.
const OPENING_MOVES: usize = 6;
pub const MOST_OPENINGS: usize = 5000;

/// Openings that all end in different positions.
pub fn openings(count: usize, dice: &mut Dice) -> Vec<Game> {
    let mut random = || {
        let step = |game: Game, _| {
            dice.pick(&Vec::from_iter(legal_moves(game.state()))).and_then(|&at| game.play(at).ok())
        };
        (0..OPENING_MOVES).try_fold(Game::new(Passing::WhenBlocked), step)
    };
    let mut seen = HashSet::new();
    std::iter::repeat_with(&mut random)
        .flatten()
        .filter(|game| seen.insert(game.state().clone()))
        .take(count.min(MOST_OPENINGS))
        .collect()
}

pub struct Outcome {
    pub game: Game,
    /// The side that failed or cheated, and how. It loses.
    pub forfeit: Option<(Color, String)>,
}

impl Outcome {
    /// 1 for a win, a half for a draw and 0 for a loss.
    pub fn points(&self, side: Color) -> f64 {
        let winner =
            self.forfeit.as_ref().map(|(loser, _)| loser.opponent()).or(self.game.score().winner());
        winner.map_or(0.5, |winner| f64::from(u8::from(winner == side)))
    }
}

/// Plays an opening out under the tournament's rules. A blocked player is not asked.
pub fn play_out(mut game: Game, black: &mut dyn Player, white: &mut dyn Player) -> Outcome {
    while !game.is_over() {
        let side = game.state().player();
        let next = game.pass().or_else(|_| {
            let (mut input, mut output) = (io::empty(), io::sink());
            let console = &mut Console::new(&mut input, &mut output);
            let cell = if side == Color::Black {
                black.next_move(&game, console)
            } else {
                white.next_move(&game, console)
            };
            let turn = cell.map_err(|error| error.to_string())?.to_turn();
            game.take(turn).map_err(|why| format!("it played {turn}, but {why}"))
        });
        match next {
            Ok(next) => game = next,
            Err(why) => return Outcome { game, forfeit: Some((side, why)) },
        }
    }
    Outcome { game, forfeit: None }
}

/// Wilson's 95% interval for a share of the points. The two games of an opening are not
/// independent, so each pair counts as one trial, which errs on the wide side.
pub fn interval(share: f64, pairs: usize) -> (f64, f64) {
    let spread = 1.96_f64.powi(2) / pairs as f64;
    let reach = (spread * (share * (1.0 - share) + spread / 4.0)).sqrt();
    let bound =
        |sign: f64| ((share + spread / 2.0 + sign * reach) / (1.0 + spread)).clamp(0.0, 1.0);
    (bound(-1.0), bound(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_the_textbook_one() {
        let (low, high) = interval(0.5, 100);
        assert_eq!(
            [low, high, interval(1.0, 10).0].map(|bound| (bound * 1e4).round()),
            [4038.0, 5962.0, 7225.0]
        );
    }

    #[test]
    fn there_are_as_many_openings_as_are_promised() {
        assert_eq!(openings(MOST_OPENINGS, &mut Dice::new(1)).len(), MOST_OPENINGS);
    }
}
