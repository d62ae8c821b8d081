//! The requirements, and the ways in which one can be broken.

use serde::{Deserialize, Serialize};

use crate::{Color, Direction};

/// One thing that a function must do. Each is documented by the way to break it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Requirement {
    /// Any function gives no answer, or one answer for everything; or `move` does no part of a move.
    DoesSomeWork,
    /// `legalpos` or `emptysquare` is wrong on some squares.
    EverySquare,
    /// `color` is wrong on pieces.
    Pieces,
    /// `color` is wrong on empty squares.
    EmptySquares,
    /// `color` is wrong off the board.
    OffBoard,
    /// `flanks` or `move` misses all the closed runs, or nearly all.
    FindsRuns,
    /// `flanks` or `move` is wrong on closed runs in one direction only.
    OneDirection,
    /// `flanks` or `move` is wrong on closed runs for one player only.
    BothPlayers,
    /// `flanks` or `move` is wrong on closed runs in several directions, and right in the others.
    SeveralDirections,
    /// `flanks` miscounts closed runs, or `move` flips only some of them.
    WholeRuns,
    /// `flanks` goes on past a gap, or past the player's own piece.
    StopsAtEnd,
    /// `flanks` counts a run that reaches the edge.
    OpenAtEdge,
    /// `flanks` counts a run that ends at an empty square.
    OpenAtGap,
    /// `move` does not hand over the turn.
    Turn,
    /// `move` does not place the piece.
    NewPiece,
    /// `move` doubles a square, or changes one that it should leave.
    OtherSquares,
    /// `show` gives nothing that can be read as a board.
    Grid,
    /// `show` mirrors or turns the board.
    Orientation,
    /// `show` exchanges the colours.
    Colors,
    /// `show` leaves out squares, or draws some wrongly.
    DrawsEachSquare,
    /// `show` does not name the player who is to move.
    NamesPlayer,
    /// Any function is wrong in a way that has no name.
    Other,
}

/// A requirement that a function breaks. `Display` says how, in words that follow the function's
/// name. A later release may word them better.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Broken {
    pub(crate) requirement: Requirement,
    pub(crate) how: How,
}

/// What was seen of a broken requirement, where there is more than one way to break it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum How {
    /// In the way that the requirement's own description says.
    AsNamed,
    /// With wrong answers that the description would not be true of.
    Otherwise,
    /// It raises, or does not finish.
    NoAnswer,
    /// `show` always draws one board.
    Unchanged,
    /// It does not see the runs in these directions at all.
    Misses(Vec<Direction>),
    WrongTowards(Vec<Direction>),
    /// It is wrong only when this player moves.
    For(Color),
    FlipsNothing,
    /// Where it is wrong about a closed run, it sees none.
    MissesSome,
    Miscounts,
    PastGap,
    PastOwnPiece,
    /// It puts two pieces on one square.
    Doubles,
    /// A `play` does not refuse an occupied square.
    PlaysOnOccupied,
    /// A `play` makes a move that flips nothing.
    PlaysIdly,
    /// In this many of that many cases.
    Often(usize, usize),
    /// It gives no answer in this many of that many.
    OftenSilent(usize, usize),
}

impl Broken {
    /// Which requirement it is.
    pub fn requirement(&self) -> Requirement {
        self.requirement
    }
}

impl Requirement {
    pub(crate) fn broken(self, how: How) -> Broken {
        Broken { requirement: self, how }
    }
}
