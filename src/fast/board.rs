//! The public face of the bitboard.

use std::fmt;

use super::bitboard::{Bitboard, Kernel, bits, square, transposed};
use super::squares::Squares;
use crate::{Color, Piece, Position, State};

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
            kernel.run(#[inline(always)] move || {
                let sides = kernel.play(sides, square);
                Board { sides, moves: kernel.moves(sides), player }
            })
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

    /// The pieces, sorted by position.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Piece> {
        // Turned so, the board has its squares in the order of their positions.
        let turned = |set: u64| transposed(set.swap_bytes());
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
