//! The public face of the bitboard.

use std::fmt;

use super::bitboard::{Bitboard, Kernel, bits, position, square};
use super::squares::Squares;
use super::symmetry::Symmetry;
use crate::{Color, Piece, Position, State, StateError};

/// What a [`State`] holds, in a few machine words. It never changes, and is copied rather than lent.
///
/// The default is the start of a game.
///
/// ```
/// use outflank::{Color, fast::Board};
///
/// // Each side always plays its first move.
/// let mut board = Board::default();
/// while !board.is_finished() {
///     board = board.moves().next().and_then(|at| board.play(at)).unwrap_or(board.pass());
/// }
/// assert_eq!(board.discs(Color::Black).len(), 19);
/// assert_eq!(board.leader(), Some(Color::White));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) sides: Bitboard,
    /// Nearly every caller wants the legal moves next, and they cost least to find with the flips.
    moves: u64,
    player: Color,
}

impl Board {
    #[inline]
    pub(crate) fn of(player: Color, sides: Bitboard) -> Board {
        with_kernel!(kernel => Board { sides, moves: kernel.moves(sides), player })
    }

    /// A board from Black's discs and White's. The top left square, a1, is bit 0, b1 is bit 1, and h8
    /// is bit 63.
    ///
    /// # Errors
    /// If a square is in both sets.
    ///
    /// ```
    /// use outflank::{Color, fast::Board};
    ///
    /// let (black, white) = (0x0000_0008_1000_0000, 0x0000_0010_0800_0000);
    /// assert_eq!(Board::from_bits(Color::Black, black, white), Ok(Board::default()));
    /// assert_eq!(Board::default().to_bits(), (black, white));
    /// ```
    pub fn from_bits(player: Color, black: u64, white: u64) -> Result<Board, StateError> {
        if let Some(square) = bits(black & white).next() {
            return Err(StateError::Doubled(position(square)));
        }
        let blacks_view = Bitboard { own: black, other: white };
        Ok(Board::of(player, if player == Color::Black { blacks_view } else { blacks_view.pass() }))
    }

    /// Black's discs and White's, as [`from_bits`](Self::from_bits) takes them.
    #[inline]
    pub fn to_bits(self) -> (u64, u64) {
        (self.discs(Color::Black).bits(), self.discs(Color::White).bits())
    }

    /// The player to move.
    #[inline]
    pub fn player(self) -> Color {
        self.player
    }

    /// The colour of the piece at a position: `None` if the square is empty or off the board.
    pub fn color(self, position: Position) -> Option<Color> {
        [Color::Black, Color::White].into_iter().find(|&color| self.discs(color).contains(position))
    }

    /// The squares that hold one colour's pieces.
    #[inline]
    pub fn discs(self, color: Color) -> Squares {
        Squares(if color == self.player { self.sides.own } else { self.sides.other })
    }

    /// The squares that hold no piece.
    #[inline]
    pub fn empty_squares(self) -> Squares {
        Squares(self.sides.empty())
    }

    /// The legal moves of the player to move.
    #[inline]
    pub fn moves(self) -> Squares {
        Squares(self.moves)
    }

    /// The pieces that a move here would flip.
    pub fn flips(self, position: Position) -> Squares {
        let Some(next) = self.play(position) else { return Squares(0) };
        Squares(self.sides.other ^ next.sides.own)
    }

    /// The board after a move, or `None` unless the move is legal.
    #[inline]
    #[must_use]
    pub fn play(self, position: Position) -> Option<Board> {
        let square = square(position).filter(|&square| self.moves >> square & 1 == 1)?;
        Some(self.place(square))
    }

    /// The handout's `move`, to an empty square.
    #[inline]
    pub(crate) fn place(self, square: u32) -> Board {
        let (sides, player) = (self.sides, self.player.opponent());
        with_kernel!(kernel => {
            let (flips, moves) = kernel.flips_and_replies(sides, square);
            Board { sides: sides.after(square, flips), moves, player }
        })
    }

    /// The same board, with the other player to move. As with [`State::pass`], nothing forbids it.
    #[inline]
    #[must_use]
    pub fn pass(self) -> Board {
        Board::of(self.player.opponent(), self.sides.pass())
    }

    /// Has neither player a legal move?
    #[inline]
    pub fn is_finished(self) -> bool {
        self.moves == 0 && self.pass().moves == 0
    }

    /// The side with more discs, or `None` if they have as many. On a finished board, it has won.
    pub fn leader(self) -> Option<Color> {
        let lead = self.sides.own.count_ones() as i32 - self.sides.other.count_ones() as i32;
        Color::try_from(lead.signum() * self.player as i32).ok()
    }

    /// The board turned or mirrored, with the same player to move.
    #[inline]
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Board {
        let [own, other, moves] =
            [self.sides.own, self.sides.other, self.moves].map(|set| symmetry.apply_to_bits(set));
        Board { sides: Bitboard { own, other }, moves, ..self }
    }

    /// The one board that stands for all eight ways to turn or mirror this one, and the symmetry
    /// that leads to it.
    ///
    /// It is the one whose [`to_bits`](Self::to_bits) are least, in every release, so it can be the
    /// key of a stored opening book. If several symmetries lead there, the first is given.
    ///
    /// ```
    /// let start = outflank::fast::Board::default();
    /// let [one, another] = [(3, 5), (6, 4)].map(|at| start.play(at).unwrap());
    /// let (key, symmetry) = one.canonical();
    /// assert_eq!(another.canonical().0, key);
    /// assert_eq!(key.transformed(symmetry.inverse()), one);
    /// ```
    pub fn canonical(self) -> (Board, Symmetry) {
        let images = Symmetry::ALL.map(|symmetry| (self.transformed(symmetry), symmetry));
        let least = images.into_iter().min_by_key(|(board, _)| board.to_bits());
        least.unwrap_or((self, Symmetry::Identity))
    }

    /// The pieces, sorted by position.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Piece> {
        // Turned so, the board has its squares in the order of their positions.
        let turned = |set: u64| Symmetry::TurnRight.apply_to_bits(set);
        let own = turned(self.sides.own);
        bits(own | turned(self.sides.other)).map(move |n| {
            let color = if own >> n & 1 == 1 { self.player } else { self.player.opponent() };
            ((n as i32 / 8 + 1, n as i32 % 8 + 1), color)
        })
    }
}

impl Default for Board {
    fn default() -> Board {
        Board::of(Color::Black, Bitboard { own: 1 << 28 | 1 << 35, other: 1 << 27 | 1 << 36 })
    }
}

impl From<&State> for Board {
    fn from(state: &State) -> Board {
        Board::of(state.player(), Bitboard::of(state))
    }
}

impl From<Board> for State {
    fn from(board: Board) -> State {
        State::of(board.player, board.pieces())
    }
}

/// As [`show`](crate::show()) writes it.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&State::from(*self), f)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board(\n{self})")
    }
}
