//! The handout's `Player`, `Human` and `Computer`.

use std::io;

use super::cell::{Cell, symbol};
use super::console::Console;
use super::text;
use crate::dice::Dice;
use crate::game::{Game, legal_moves};
use crate::players::least_mobility;
use crate::{Color, Position, State};

/// Anything that chooses moves.
///
/// ```
/// use outflank::reversi::{Cell, Computer, Console, Player, Reversi};
/// use outflank::{Color, game, game::Game};
///
/// struct Greedy;
///
/// impl Player for Greedy {
///     fn symbol(&self) -> char {
///         'X'
///     }
///
///     fn next_move(&mut self, game: &Game, _: &mut Console) -> std::io::Result<Cell> {
///         let state = game.state();
///         let most = game::legal_moves(state).max_by_key(|&at| game::flips(at, state).len());
///         Ok(most.map_or(Cell::PASS, Cell::at))
///     }
/// }
///
/// let mut reversi = Reversi::new(Greedy, Computer::random(Color::White, 1));
/// reversi.start_game(&mut Console::new(&mut std::io::empty(), &mut std::io::sink()))?;
/// assert!(reversi.game().is_over());
/// # Ok::<(), std::io::Error>(())
/// ```
pub trait Player {
    /// `X` or `O`.
    fn symbol(&self) -> char;

    /// The cell to play. It need not be valid: an invalid one is a pass.
    ///
    /// # Errors
    /// If no move can be had, which ends the game.
    fn next_move(&mut self, game: &Game, console: &mut Console) -> io::Result<Cell>;
}

impl<P: Player + ?Sized> Player for Box<P> {
    fn symbol(&self) -> char {
        P::symbol(self)
    }

    fn next_move(&mut self, game: &Game, console: &mut Console) -> io::Result<Cell> {
        P::next_move(self, game, console)
    }
}

/// A player who types a row and a column.
#[derive(Clone, Debug)]
pub struct Human(Color);

impl Human {
    /// A human who plays this colour.
    pub fn new(color: Color) -> Human {
        Human(color)
    }
}

impl Player for Human {
    fn symbol(&self) -> char {
        symbol(self.0)
    }

    fn next_move(&mut self, _: &Game, console: &mut Console) -> io::Result<Cell> {
        loop {
            match text::two_integers(&console.ask(&text::prompt(self.symbol()))?) {
                Some((row, column)) => return Ok(Cell::new(row, column)),
                None => console.say("Please type two integers: a row, then a column.")?,
            }
        }
    }
}

/// The handout's computer player, in either version.
///
/// One seed gives the same moves on every platform.
#[derive(Clone, Debug)]
pub struct Computer {
    color: Color,
    candidates: fn(&State) -> Vec<Position>,
    dice: Dice,
}

impl Computer {
    /// Version 1: any valid move, at random.
    pub fn random(color: Color, seed: u64) -> Computer {
        Computer { color, candidates: |state| legal_moves(state).collect(), dice: Dice::new(seed) }
    }

    /// Version 2: a move that leaves the opponent the fewest moves, with ties broken at random.
    pub fn mobility(color: Color, seed: u64) -> Computer {
        Computer { color, candidates: least_mobility, dice: Dice::new(seed) }
    }
}

impl Player for Computer {
    fn symbol(&self) -> char {
        symbol(self.color)
    }

    fn next_move(&mut self, game: &Game, _: &mut Console) -> io::Result<Cell> {
        Ok(self.dice.pick(&(self.candidates)(game.state())).copied().map_or(Cell::PASS, Cell::at))
    }
}
