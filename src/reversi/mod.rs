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

mod console;
mod player;
pub(crate) mod text;

use std::io;

use crate::game::{Game, Passing};
use crate::{Color, Position};
pub use console::Console;
pub use player::{Computer, Human, Player};

/// A square as `(row, column)`, counted from `(0, 0)` at the top left.
pub type Cell = (i32, i32);

/// What a computer answers when it has no move. Any other invalid cell passes too.
pub const PASS: Cell = (-1, -1);

/// The ML handout's position for a cell. Cells off the board stay off it.
///
/// ```
/// assert_eq!(outflank::reversi::to_position((3, 2)), (3, 5));
/// ```
pub fn to_position((row, column): Cell) -> Position {
    (column.wrapping_add(1), 8_i32.wrapping_sub(row))
}

/// The inverse of [`to_position`].
///
/// ```
/// assert_eq!(outflank::reversi::to_cell((3, 5)), (3, 2));
/// ```
pub fn to_cell((x, y): Position) -> Cell {
    (8_i32.wrapping_sub(y), x.wrapping_sub(1))
}

/// `X` for Black and `O` for White.
pub fn symbol(color: Color) -> char {
    match color {
        Color::Black => 'X',
        Color::White => 'O',
    }
}

/// One turn, as a pure transition: the move if it is valid, and otherwise a pass.
///
/// A game that allows neither, because it is over or has the tournament's rule of passing, comes
/// back as it was.
///
/// ```
/// use outflank::game::{Game, Passing, Turn};
/// use outflank::reversi::turn;
///
/// let start = Game::new(Passing::AtWill);
/// assert_eq!(turn(&start, (3, 2)).last_turn(), Some(Turn::Move((3, 5))));
/// assert_eq!(turn(&start, (1, 9)).last_turn(), Some(Turn::Pass));
/// ```
pub fn turn(game: &Game, cell: Cell) -> Game {
    game.play(to_position(cell)).or_else(|_| game.pass()).unwrap_or_else(|_| game.clone())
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
            let cell = player.next_move(self.game.state(), console)?;
            self.game = turn(&self.game, cell);
            watch(&self.game)?;
            console.say(&text::announcement(&self.game, cell))?;
            self.print_board(console)?;
        }
        console.say(text::verdict(self.game.score()))
    }
}
