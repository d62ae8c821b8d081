//! Whole games on the pure rules: legal moves, passing, the end, the score and a history.
//!
//! ```
//! use outflank::game::{Game, Passing};
//!
//! let mut game = Game::new(Passing::WhenBlocked);
//! for square in "e6 f4 e3 f6 g5 d6 e7 f5 c5".split(' ') {
//!     game = game.take(square.parse()?)?;
//! }
//! assert!(game.is_over());
//! assert_eq!((game.score().black, game.score().white), (13, 0));
//! assert_eq!(game.score().official().black, 64);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod score;
mod turn;

use std::iter::successors;
use std::sync::Arc;

pub use crate::rules::flips;
use crate::state::squares;
use crate::{DIRECTIONS, Position, State, emptysquare, flanks, init, r#move};
pub use score::Score;
pub use turn::{IllegalTurn, NotATurn, Turn};

/// Would a piece placed here outflank anything?
///
/// ```
/// # use outflank::{game::is_legal, init};
/// assert!(is_legal((3, 5), &init()));
/// assert!(!is_legal((1, 1), &init()));
/// ```
pub fn is_legal(position: Position, state: &State) -> bool {
    emptysquare(position, state)
        && DIRECTIONS.into_iter().any(|direction| flanks(position, state, direction) > 0)
}

/// The legal moves of the player to move, from the top left, a row at a time.
///
/// ```
/// # use outflank::{game::legal_moves, init};
/// assert_eq!(Vec::from_iter(legal_moves(&init())), [(4, 6), (3, 5), (6, 4), (5, 3)]);
/// ```
pub fn legal_moves(state: &State) -> impl Iterator<Item = Position> {
    squares().filter(|&position| is_legal(position, state))
}

/// Each legal move, with the state that it leads to.
///
/// ```
/// # use outflank::{game::outcomes, init};
/// assert!(outcomes(&init()).all(|(_, next)| next.pieces().count() == 5));
/// ```
pub fn outcomes(state: &State) -> impl Iterator<Item = (Position, State)> {
    legal_moves(state).filter_map(|position| Some((position, r#move(position, state).ok()?)))
}

/// How many legal moves the player to move has.
///
/// ```
/// assert_eq!(outflank::game::mobility(&outflank::init()), 4);
/// ```
pub fn mobility(state: &State) -> usize {
    legal_moves(state).count()
}

/// Is the player to move without a legal move?
///
/// ```
/// assert!(!outflank::game::is_blocked(&outflank::init()));
/// ```
pub fn is_blocked(state: &State) -> bool {
    legal_moves(state).next().is_none()
}

/// Has neither player a legal move?
///
/// ```
/// assert!(!outflank::game::is_finished(&outflank::init()));
/// ```
pub fn is_finished(state: &State) -> bool {
    is_blocked(state) && is_blocked(&state.pass())
}

/// When a player may pass, and so when a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Passing {
    /// The tournament's rule: only without a legal move. The game ends when neither side has one.
    WhenBlocked,
    /// The Perl handout's rule: at any time. Two passes in a row, or a full board, end the game.
    AtWill,
}

/// A state, with the turns that led to it.
///
/// Taking a turn gives a new game that shares its past with the old one. Every earlier position
/// is itself a `Game`, and can be played on from.
///
/// ```
/// use outflank::game::{Game, Passing};
///
/// let start = Game::new(Passing::WhenBlocked);
/// let one = start.play((3, 5))?;
/// let another = one.undo().unwrap().play((4, 6))?;
/// assert_ne!(one, another);
/// assert_eq!(one.history(), [&start, &one]);
/// # Ok::<(), outflank::game::IllegalTurn>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    state: State,
    passing: Passing,
    past: Option<Arc<(Game, Turn)>>,
}

impl Game {
    /// A game that starts from [`init`].
    pub fn new(passing: Passing) -> Game {
        Game::starting_at(init(), passing)
    }

    /// A game that starts from any state.
    pub fn starting_at(state: State, passing: Passing) -> Game {
        Game { state, passing, past: None }
    }

    /// The board, and whose turn it is.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The rule of passing that this game follows.
    pub fn passing(&self) -> Passing {
        self.passing
    }

    /// The checked move: like [`move`](../fn.move.html), but the piece must outflank something.
    ///
    /// # Errors
    /// If the move is not legal, or the game is over.
    ///
    /// ```
    /// # use outflank::game::{Game, IllegalTurn, Passing};
    /// let game = Game::new(Passing::WhenBlocked);
    /// assert_eq!(game.play((1, 1)), Err(IllegalTurn::FlanksNothing((1, 1))));
    /// ```
    pub fn play(&self, position: Position) -> Result<Game, IllegalTurn> {
        let legal = is_legal(position, &self.state);
        // A legal move shows that the game goes on, which spares a search of the whole board.
        if self.both_passed() || (!legal && self.is_over()) {
            return Err(IllegalTurn::GameOver);
        }
        let next = r#move(position, &self.state)?;
        if !legal {
            return Err(IllegalTurn::FlanksNothing(position));
        }
        Ok(self.then(Turn::Move(position), next))
    }

    /// Hands over the turn.
    ///
    /// # Errors
    /// If the rule of passing forbids it, or the game is over.
    ///
    /// ```
    /// # use outflank::game::{Game, IllegalTurn, Passing};
    /// assert!(Game::new(Passing::AtWill).pass().is_ok());
    /// assert_eq!(Game::new(Passing::WhenBlocked).pass(), Err(IllegalTurn::MustMove));
    /// ```
    pub fn pass(&self) -> Result<Game, IllegalTurn> {
        if self.is_over() {
            return Err(IllegalTurn::GameOver);
        }
        if self.passing == Passing::WhenBlocked && !is_blocked(&self.state) {
            return Err(IllegalTurn::MustMove);
        }
        Ok(self.then(Turn::Pass, self.state.pass()))
    }

    /// [`play`](Self::play) or [`pass`](Self::pass), as the turn says.
    ///
    /// # Errors
    /// As those two.
    pub fn take(&self, turn: Turn) -> Result<Game, IllegalTurn> {
        match turn {
            Turn::Move(position) => self.play(position),
            Turn::Pass => self.pass(),
        }
    }

    /// Has the game ended, under its rule of [`Passing`]?
    pub fn is_over(&self) -> bool {
        match self.passing {
            Passing::WhenBlocked => is_finished(&self.state),
            Passing::AtWill => self.both_passed() || self.state.pieces().count() == 64,
        }
    }

    /// The discs on the board.
    pub fn score(&self) -> Score {
        Score::of(&self.state)
    }

    /// The game as it was before the last turn, if there was one.
    pub fn undo(&self) -> Option<&Game> {
        self.past.as_deref().map(|(game, _)| game)
    }

    /// The last turn taken, if there was one.
    pub fn last_turn(&self) -> Option<Turn> {
        self.past.as_deref().map(|&(_, turn)| turn)
    }

    /// The game at its start and after each turn: entry `n` is the game after `n` turns.
    pub fn history(&self) -> Vec<&Game> {
        let newest_first: Vec<&Game> = successors(Some(self), |game| game.undo()).collect();
        newest_first.into_iter().rev().collect()
    }

    /// Every turn so far, passes included.
    pub fn turns(&self) -> Vec<Turn> {
        self.history().into_iter().filter_map(Game::last_turn).collect()
    }

    fn then(&self, turn: Turn, state: State) -> Game {
        Game { state, passing: self.passing, past: Some(Arc::new((self.clone(), turn))) }
    }

    fn both_passed(&self) -> bool {
        let passed = |game: &Game| game.last_turn() == Some(Turn::Pass);
        passed(self) && self.undo().is_some_and(passed)
    }
}
