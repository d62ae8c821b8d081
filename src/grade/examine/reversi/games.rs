//! The games that two humans type.
//!
//! `games.txt` is fixed, so that the rare situations are certain; the tests beside it say which
//! those are. A few more games come from the seed, so that no program can be fitted to the file.

#[cfg(test)]
mod coverage;

use crate::Color;
use crate::dice::Dice;
use crate::game::{Game, Passing, Turn, legal_moves};
use crate::reversi::{Cell, turn};

const SEEDED_GAMES: usize = 3;

pub fn fixed() -> Vec<Vec<Cell>> {
    let cell = |word: &str| {
        let (row, column) = word.split_once(',').or(word.split_at_checked(1))?;
        Some(Cell::new(row.parse().ok()?, column.parse().ok()?))
    };
    let games =
        include_str!("games.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    games.map(|line| line.split(' ').filter_map(cell).collect()).collect()
}

pub fn games(seed: u64) -> Vec<Vec<Cell>> {
    [passing(), fixed(), seeded(seed)].concat()
}

pub fn seeded(seed: u64) -> Vec<Vec<Cell>> {
    let mut dice = Dice::new(seed);
    (0..SEEDED_GAMES).map(|_| careless(&mut dice)).collect()
}

/// Short games that show whose turn it is after each kind of invalid move. The last move of each is
/// valid only for the player who has just passed.
fn passing() -> Vec<Vec<Cell>> {
    let (for_x, for_o) = (Cell::new(2, 3), Cell::new(2, 2));
    let invalid = [Cell::PASS, Cell::new(3, 3), Cell::new(0, 0)];
    invalid.into_iter().flat_map(|pass| [vec![pass, for_x], vec![for_x, pass, for_o]]).collect()
}

/// The next move in a game that has left the real rules, so that its script no longer fits. Each
/// `number` aims at another end: a full board, a win for X, a win for O, a draw.
pub fn improvised(game: &Game, number: usize, dice: &mut Dice) -> Cell {
    let (state, has_passed) = (game.state(), game.last_turn() == Some(Turn::Pass));
    let aim = [None, Some(Some(Color::Black)), Some(Some(Color::White)), Some(None)][number % 4];
    let is_reached =
        aim == Some(game.score().winner()) && (aim == Some(None) || state.pieces().count() > 20);
    let valid = dice.pick(&Vec::from_iter(legal_moves(state))).copied().filter(|_| !is_reached);
    let wild = Cell::new(dice.below(10) as i32 - 1, dice.below(10) as i32 - 1);
    match valid {
        Some(_) if aim.is_some() && !has_passed && dice.below(6) == 0 => wild,
        Some(at) => Cell::at(at),
        None => Cell::PASS,
    }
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
