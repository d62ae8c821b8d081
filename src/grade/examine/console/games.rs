//! The games that two humans type.
//!
//! `games.txt` is fixed, so that the rare situations are certain; the tests beside it say which
//! those are. A few more games come from the seed, so that no program can be fitted to the file.

#[cfg(test)]
mod coverage;

use crate::dice::Dice;
use crate::game::{Game, Passing, legal_moves};
use crate::reversi::{Cell, turn};

const SEEDED_GAMES: usize = 3;

fn fixed() -> Vec<Vec<Cell>> {
    let cell = |word: &str| {
        let (row, column) = word.split_once(',').or(word.split_at_checked(1))?;
        Some(Cell::new(row.parse().ok()?, column.parse().ok()?))
    };
    let games =
        include_str!("games.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    games.map(|line| line.split(' ').filter_map(cell).collect()).collect()
}

pub fn games(seed: u64) -> Vec<Vec<Cell>> {
    let mut dice = Dice::new(seed);
    fixed().into_iter().chain((0..SEEDED_GAMES).map(|_| careless(&mut dice))).collect()
}

/// A game of random moves, with a wild one now and then.
fn careless(dice: &mut Dice) -> Vec<Cell> {
    let (mut game, mut cells) = (Game::new(Passing::AtWill), Vec::new());
    loop {
        let wild = Cell::new(dice.below(12) as i32 - 2, dice.below(12) as i32 - 2);
        let valid = dice.pick(&Vec::from_iter(legal_moves(game.state()))).copied();
        let cell = valid.filter(|_| dice.below(12) > 0).map_or(wild, Cell::at);
        let Ok(next) = turn(&game, cell) else { return cells };
        game = next;
        cells.push(cell);
    }
}

/// The game that these cells make, as far as it goes.
pub fn after(cells: &[Cell]) -> Game {
    cells.iter().fold(Game::new(Passing::AtWill), |game, &cell| turn(&game, cell).unwrap_or(game))
}
