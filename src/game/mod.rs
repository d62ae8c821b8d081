//! Whole games: legal moves, passing, the end, the score and a history.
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

mod history;
mod score;
mod turn;

pub use crate::rules::flips;
use crate::state::squares;
use crate::{DIRECTIONS, Position, State, emptysquare, flanks, r#move};
pub use history::{Forfeit, Game, Passing};
pub use score::{NotAScore, Outcome, Score};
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
