//! The console game of the Perl handout: a thin adapter, with no rule of flipping of its own.
//!
//! Here a square is a [`Cell`], Black is `X`, and an invalid move is a pass.
//!
//! ```
//! use outflank::Color;
//! use outflank::reversi::{Computer, Console, Human, Reversi};
//!
//! let (mut typed, mut printed) = ("2 3\n-1 -1\n".as_bytes(), Vec::new());
//! let mut console = Console::new(&mut typed, &mut printed);
//! let mut reversi = Reversi::new(Human::new(Color::Black), Computer::mobility(Color::White, 7));
//!
//! assert!(reversi.start_game(&mut console).is_err()); // the input ends in mid-game
//! assert_eq!(reversi.game().turns().len(), 4);
//! ```

mod cell;
mod console;
mod player;
mod searcher;
pub(crate) mod text;

use std::io;

use crate::Color;
use crate::game::{Game, IllegalTurn, Passing};
pub use cell::{Cell, symbol};
pub use console::Console;
pub use player::{Computer, Human, Player};
pub use searcher::Searcher;

/// One turn, as a pure transition: the move if it is valid, and otherwise a pass.
///
/// # Errors
/// If the game allows neither: it is over, or it has the tournament's rule of passing.
///
/// ```
/// use outflank::game::{Game, Passing, Turn};
/// use outflank::reversi::{Cell, turn};
///
/// let start = Game::new(Passing::AtWill);
/// assert_eq!(turn(&start, Cell::new(3, 2))?.last_turn(), Some(Turn::Move((3, 5))));
/// assert_eq!(turn(&start, Cell::new(1, 9))?.last_turn(), Some(Turn::Pass));
/// # Ok::<(), outflank::game::IllegalTurn>(())
/// ```
pub fn turn(game: &Game, cell: Cell) -> Result<Game, IllegalTurn> {
    game.play(cell.position()).or_else(|_| game.pass())
}

/// A game and its two players.
pub struct Reversi<'a> {
    game: Game,
    black: Box<dyn Player + 'a>,
    white: Box<dyn Player + 'a>,
}

impl<'a> Reversi<'a> {
    /// A game at its start, with `black` as Player X and `white` as Player O.
    pub fn new(black: impl Player + 'a, white: impl Player + 'a) -> Reversi<'a> {
        Reversi { game: Game::new(Passing::AtWill), black: Box::new(black), white: Box::new(white) }
    }

    /// The same players, taking up another game where it stands, with passing at will.
    #[must_use]
    pub fn resume(self, game: &Game) -> Reversi<'a> {
        let start = Game::starting_at(game.history()[0].state().clone(), Passing::AtWill);
        let again = |so_far: Game, turn| so_far.take(turn).unwrap_or(so_far);
        Reversi { game: game.turns().into_iter().fold(start, again), ..self }
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Prints the board and both counts, as in the handout's Figure 1.
    ///
    /// # Errors
    /// If the console cannot be written to.
    pub fn print_board(&self, console: &mut Console) -> io::Result<()> {
        console.say(&text::board(self.game.state()))
    }

    /// Plays until the board is full or both players pass, and says who won.
    ///
    /// # Errors
    /// If the console or a player fails, or a player has the other side's symbol. Input that ends
    /// in mid-game is [`io::ErrorKind::UnexpectedEof`]. [`game`](Self::game) keeps what was played.
    pub fn start_game(&mut self, console: &mut Console) -> io::Result<()> {
        self.start_watched(console, &mut |_| Ok(()))
    }

    /// [`start_game`](Self::start_game), showing `watch` the game after each turn.
    pub(crate) fn start_watched(
        &mut self,
        console: &mut Console,
        watch: &mut dyn FnMut(&Game) -> io::Result<()>,
    ) -> io::Result<()> {
        if (self.black.symbol(), self.white.symbol()) != ('X', 'O') {
            let cause = "the first player's symbol must be X, and the second's O";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        self.print_board(console)?;
        while !self.game.is_over() {
            let player = match self.game.state().player() {
                Color::Black => &mut self.black,
                Color::White => &mut self.white,
            };
            let cell = player.next_move(&self.game, console)?;
            self.game = turn(&self.game, cell).map_err(io::Error::other)?;
            watch(&self.game)?;
            console.say(&text::announcement(&self.game, cell))?;
            self.print_board(console)?;
        }
        console.say(text::verdict(self.game.score()))
    }
}

impl std::fmt::Debug for Reversi<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reversi").field("game", &self.game).finish_non_exhaustive()
    }
}
