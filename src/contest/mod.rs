//! Refereed games from varied openings, for `match`, a student's player and `tournament`.

mod machine;
mod words;

use std::collections::HashSet;
use std::io;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::game::{Game, Passing, Score, Turn, legal_moves};
use crate::reversi::{Console, Player};
use crate::testing::reply::{Failure, Halt};
use crate::{Color, Position};
pub use machine::Machine;

/// Enough to give `MOST_OPENINGS` different positions.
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

/// One side of one game.
pub trait Contestant {
    /// It is asked only when it has a legal move. An error is our own failure, never the player's.
    fn choose(&mut self, game: &Game) -> Result<Choice>;
}

pub enum Choice {
    /// It need not be legal.
    Turn(Turn),
    Foul(Foul),
}

/// What loses a game on the spot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Foul {
    IllegalMove(Position),
    Passes,
    OutOfTime,
    Fails(Failure),
    Halts(Halt),
    /// It goes back to reading input.
    NoMove,
    /// It fails, and its own words are withheld.
    Crashes,
    /// It keeps a board of its own, which is no longer the game's.
    LosesTrack,
    /// A player that talks to another program could not. This is the error.
    NoAnswer(String),
}

impl Contestant for Box<dyn Player> {
    fn choose(&mut self, game: &Game) -> Result<Choice> {
        let (mut input, mut output) = (io::empty(), io::sink());
        Ok(match self.next_move(game, &mut Console::new(&mut input, &mut output)) {
            Ok(cell) => Choice::Turn(cell.to_turn()),
            Err(error) => Choice::Foul(Foul::NoAnswer(error.to_string())),
        })
    }
}

/// A game that has ended. It keeps no boards, since a tournament has thousands of these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    pub turns: Vec<Turn>,
    /// The discs on the last board.
    pub score: Score,
    /// The side that failed or cheated, and how. It loses.
    pub forfeit: Option<(Color, Foul)>,
}

impl Played {
    /// `None` for a draw.
    pub fn winner(&self) -> Option<Color> {
        self.forfeit.as_ref().map(|(loser, _)| loser.opponent()).or(self.score.winner())
    }

    /// 1 for a win, a half for a draw and 0 for a loss.
    pub fn points(&self, side: Color) -> f64 {
        self.winner().map_or(0.5, |winner| f64::from(u8::from(winner == side)))
    }

    /// How this side forfeited, if it did.
    pub fn foul_of(&self, side: Color) -> Option<&Foul> {
        self.forfeit.as_ref().filter(|(loser, _)| *loser == side).map(|(_, foul)| foul)
    }

    /// Its turns in tournament notation, as in `f5 d6 pass`.
    pub fn moves(&self, separator: &str) -> String {
        Vec::from_iter(self.turns.iter().map(Turn::to_string)).join(separator)
    }

    /// After a forfeit, it is the loser's turn.
    pub fn game(&self) -> Game {
        let take = |game: Game, &turn: &Turn| game.take(turn).unwrap_or(game);
        self.turns.iter().fold(Game::new(Passing::WhenBlocked), take)
    }
}

/// Plays an opening out under the tournament's rules. A blocked player is not asked.
pub fn play_out(
    mut game: Game,
    black: &mut dyn Contestant,
    white: &mut dyn Contestant,
) -> Result<Played> {
    let mut forfeit = None;
    while !game.is_over() && forfeit.is_none() {
        let side = game.state().player();
        let choice = match side {
            _ if game.board().moves().is_empty() => Choice::Turn(Turn::Pass),
            Color::Black => black.choose(&game)?,
            Color::White => white.choose(&game)?,
        };
        let illegal = |turn: Turn| turn.position().map_or(Foul::Passes, Foul::IllegalMove);
        match choice {
            Choice::Turn(turn) => match game.take(turn) {
                Ok(next) => game = next,
                Err(_) => forfeit = Some((side, illegal(turn))),
            },
            Choice::Foul(foul) => forfeit = Some((side, foul)),
        }
    }
    Ok(Played { turns: game.turns(), score: game.score(), forfeit })
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Always(Turn);

    impl Contestant for Always {
        fn choose(&mut self, _: &Game) -> Result<Choice> {
            Ok(Choice::Turn(self.0))
        }
    }

    #[test]
    fn an_illegal_turn_loses_whatever_the_discs_say() {
        let fouls = [(Turn::Pass, Foul::Passes), (Turn::Move((0, 9)), Foul::IllegalMove((0, 9)))];
        for (turn, foul) in fouls {
            let start = Game::new(Passing::WhenBlocked).play((3, 5)).unwrap();
            let mut white = Machine::Random.player(Color::White, 1);
            let played = play_out(start, &mut Always(turn), &mut white).unwrap();
            assert_eq!(played.forfeit, Some((Color::Black, foul)));
            assert_eq!((played.score.winner(), played.winner()), (None, Some(Color::White)));
            assert_eq!(played.game().state().player(), Color::Black);
        }
    }

    #[test]
    fn there_are_as_many_openings_as_are_promised() {
        assert_eq!(openings(MOST_OPENINGS, &mut Dice::new(1)).len(), MOST_OPENINGS);
    }
}
