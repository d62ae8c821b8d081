//! The three systems of coordinates.

use crate::game::{Game, Passing};
use crate::reversi::{Cell, symbol};
use crate::show::mark;
use crate::{Color, Position};

/// The coordinates written around a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axes {
    /// The ML handout's `x` and `y`, 1 to 8 from the lower left. Black is `*`.
    #[default]
    Handout,
    /// The Perl handout's rows and columns, 0 to 7 from the top left. Black is `X`.
    Console,
    /// Files `a` to `h` and ranks 1 to 8 from the top left. Black is `X`.
    Tournament,
}

impl Axes {
    #[cfg(feature = "playground")]
    pub(crate) const ALL: [Axes; 3] = [Axes::Handout, Axes::Console, Axes::Tournament];

    /// The coordinates that go with a game's rule of passing.
    pub(crate) fn of_game(game: &Game) -> Axes {
        if game.passing() == Passing::AtWill { Axes::Console } else { Axes::Tournament }
    }

    /// The coordinates that a game was written in.
    #[cfg(feature = "playground")]
    pub(crate) fn of_record(format: crate::record::Format, game: &Game) -> Axes {
        if format == crate::record::Format::Board { Axes::Handout } else { Axes::of_game(game) }
    }

    /// What `--axes` and the playground's links call it.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Axes::Handout => "handout",
            Axes::Console => "console",
            Axes::Tournament => "tournament",
        }
    }

    /// The labels of a position's column and row.
    pub(crate) fn labels(self, (x, y): Position) -> (String, String) {
        let Cell { row, column } = Cell::at((x, y));
        match self {
            Axes::Handout => (x.to_string(), y.to_string()),
            Axes::Console => (column.to_string(), row.to_string()),
            Axes::Tournament => (char::from(b'a' + column as u8).into(), (row + 1).to_string()),
        }
    }

    /// What stands on a square.
    pub(crate) fn mark(self, color: Option<Color>) -> String {
        match color {
            Some(color) if self != Axes::Handout => symbol(color).to_string(),
            other => mark(other).to_owned(),
        }
    }

    /// A square's name: `(3,5)`, `row 3, col 2` or `c4`.
    #[cfg(feature = "playground")]
    pub(crate) fn name(self, at: Position) -> String {
        match self {
            Axes::Handout => crate::call::ml::pair(at),
            Axes::Console => Cell::at(at).to_string(),
            Axes::Tournament => crate::game::Turn::Move(at).to_string(),
        }
    }

    /// A square's name in this system, and then in the other two.
    #[cfg(feature = "playground")]
    pub(crate) fn names(self, at: Position) -> String {
        let mut systems = Axes::ALL;
        systems.sort_by_key(|&system| system != self);
        systems.map(|system| system.name(at)).join(" = ")
    }
}
