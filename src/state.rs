//! The handout's types, and the state that a game starts from.

use std::ops::Not;

use crate::StateError;

/// A square as `(x, y)`, counted from `(1, 1)` at the lower left.
///
/// Any pair is a position; [`legalpos`](crate::legalpos) tells whether it is on the board.
pub type Position = (i32, i32);

/// A step `(dx, dy)` to a neighbouring square: one of [`DIRECTIONS`].
pub type Direction = (i32, i32);

/// A disc, and the square that it lies on.
pub type Piece = (Position, Color);

/// The eight directions, clockwise from straight up.
pub const DIRECTIONS: [Direction; 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// The colour of a piece or a player. The handout's 0, for an empty square, is `None`.
///
/// ```
/// use outflank::Color;
///
/// assert_eq!(Color::Black as i32, -1);
/// assert_eq!(Color::try_from(1), Ok(Color::White));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// Moves first.
    Black = -1,
    /// Moves second.
    White = 1,
}

impl Color {
    /// The other colour.
    ///
    /// ```
    /// # use outflank::Color;
    /// assert_eq!(Color::Black.opponent(), Color::White);
    /// ```
    #[must_use]
    pub fn opponent(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }
}

/// `!color` is the [`opponent`](Color::opponent).
impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        self.opponent()
    }
}

impl TryFrom<i32> for Color {
    type Error = StateError;

    fn try_from(number: i32) -> Result<Color, StateError> {
        match number {
            -1 => Ok(Color::Black),
            1 => Ok(Color::White),
            _ => Err(StateError::NotAColor(number)),
        }
    }
}

/// Whose turn it is, and the list of pieces on the board.
///
/// A state never changes, and cloning one is cheap. Two states are equal when they have the same
/// player and the same pieces, in whatever order those were given.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    player: Color,
    // Sorted, so that the derived `Eq` and `Hash` ignore the order that the pieces came in.
    pieces: im::Vector<Piece>,
    // An index to that list: the `bit` of each square that has a piece.
    occupied: u64,
}

impl State {
    /// A state with any pieces at all, whether or not play could reach it.
    ///
    /// # Errors
    /// If a piece is off the board, or two are on one square.
    ///
    /// ```
    /// use outflank::{Color::*, State, StateError};
    ///
    /// assert!(State::new(White, [((1, 1), White), ((2, 2), Black)]).is_ok());
    /// assert_eq!(State::new(White, [((0, 1), Black)]), Err(StateError::OffBoard((0, 1))));
    /// ```
    pub fn new(
        player: Color,
        pieces: impl IntoIterator<Item = Piece>,
    ) -> Result<State, StateError> {
        let mut checked: Vec<Piece> = Vec::new();
        for (position, color) in pieces {
            if bit(position).is_none() {
                return Err(StateError::OffBoard(position));
            }
            if checked.iter().any(|&(taken, _)| taken == position) {
                return Err(StateError::Doubled(position));
            }
            checked.push((position, color));
        }
        Ok(State::of(player, checked))
    }

    /// A state from pieces that are known to be on the board, one to a square.
    pub(crate) fn of(player: Color, pieces: impl IntoIterator<Item = Piece>) -> State {
        let mut pieces = Vec::from_iter(pieces);
        pieces.sort();
        let occupied = pieces.iter().filter_map(|&(at, _)| bit(at)).fold(0, |all, one| all | one);
        State { player, pieces: pieces.into_iter().collect(), occupied }
    }

    /// The player to move.
    ///
    /// ```
    /// assert_eq!(outflank::init().player(), outflank::Color::Black);
    /// ```
    pub fn player(&self) -> Color {
        self.player
    }

    /// The pieces, sorted by position.
    ///
    /// ```
    /// assert_eq!(outflank::init().pieces().next(), Some(((4, 4), outflank::Color::Black)));
    /// ```
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        // Walking the leaves is twice as fast as the vector's own iterator.
        self.pieces.leaves().flatten().copied()
    }

    /// The piece at a position. Its place in the list is the number of occupied squares before it.
    #[inline]
    pub(crate) fn piece_at(&self, position: Position) -> Option<Piece> {
        let bit = bit(position).filter(|bit| self.occupied & bit != 0)?;
        let earlier = self.occupied & (bit - 1);
        self.pieces.get(earlier.count_ones() as usize).copied()
    }

    /// The same board, with the other player to move.
    ///
    /// ```
    /// assert_eq!(outflank::init().pass().player(), outflank::Color::White);
    /// ```
    #[must_use]
    pub fn pass(&self) -> State {
        State { player: self.player.opponent(), ..self.clone() }
    }
}

/// The start of a game: four pieces in the centre, and Black to move.
///
/// ```
/// assert_eq!(outflank::init().pieces().count(), 4);
/// ```
pub fn init() -> State {
    use Color::{Black, White};
    State::of(Black, [((4, 4), Black), ((4, 5), White), ((5, 4), White), ((5, 5), Black)])
}

/// Every square, in the order that a board is read: from the top left, a row at a time.
pub(crate) fn squares() -> impl Iterator<Item = Position> + Clone {
    (1..=8).rev().flat_map(|y| (1..=8).map(move |x| (x, y)))
}

/// One bit for each square of the board, rising in the order that positions sort in.
fn bit(position: Position) -> Option<u64> {
    match position {
        (x @ 1..=8, y @ 1..=8) => Some(1 << (8 * (x - 1) + (y - 1))),
        _ => None,
    }
}
