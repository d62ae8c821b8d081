//! One board with its labels and marks, as text.

use std::fmt;

use crate::game::{Game, Turn};
use crate::reversi::{Cell, symbol};
use crate::show::mark;
use crate::{Position, State, color};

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
    /// The labels of a position's column and row.
    pub(super) fn labels(self, (x, y): Position) -> (String, String) {
        let Cell { row, column } = Cell::at((x, y));
        match self {
            Axes::Handout => (x.to_string(), y.to_string()),
            Axes::Console => (column.to_string(), row.to_string()),
            Axes::Tournament => (char::from(b'a' + column as u8).into(), (row + 1).to_string()),
        }
    }
}

/// A board with its coordinates, and some squares picked out. `Display` draws it as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    pub(super) state: State,
    pub(super) axes: Axes,
    pub(super) marked: Vec<Position>,
    pub(super) dotted: Vec<Position>,
}

impl Diagram {
    /// The plain board, in the ML handout's coordinates.
    pub fn new(state: &State) -> Diagram {
        let (marked, dotted) = (Vec::new(), Vec::new());
        Diagram { state: state.clone(), axes: Axes::default(), marked, dotted }
    }

    /// A game's board, with the last move framed.
    pub fn of_game(game: &Game) -> Diagram {
        let last = game.last_turn().and_then(Turn::position);
        Diagram::new(game.state()).mark(last)
    }

    /// Labels it in other coordinates.
    #[must_use]
    pub fn axes(self, axes: Axes) -> Diagram {
        Diagram { axes, ..self }
    }

    /// Frames these squares: in text, with brackets.
    #[must_use]
    pub fn mark(self, squares: impl IntoIterator<Item = Position>) -> Diagram {
        Diagram { marked: squares.into_iter().collect(), ..self }
    }

    /// Puts a dot on those of these squares that are empty: in text, a `+`.
    #[must_use]
    pub fn dot(self, squares: impl IntoIterator<Item = Position>) -> Diagram {
        Diagram { dotted: squares.into_iter().collect(), ..self }
    }

    pub(super) fn row(&self, y: i32) -> String {
        let marked = |x| self.marked.contains(&(x, y)) && (1..=8).contains(&x);
        let gap_before = |x| match (marked(x - 1), marked(x)) {
            (true, true) => '|',
            (true, false) => ']',
            (false, true) => '[',
            (false, false) => ' ',
        };
        let square = |x| match color((x, y), &self.state) {
            None if self.dotted.contains(&(x, y)) => "+".to_owned(),
            Some(color) if self.axes != Axes::Handout => symbol(color).to_string(),
            other => mark(other).to_owned(),
        };
        let squares: String = (1..=8).map(|x| format!("{}{}", gap_before(x), square(x))).collect();
        format!("{}{squares}{}", self.axes.labels((1, y)).1, gap_before(9))
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  {}", Vec::from_iter((1..=8).map(|x| self.axes.labels((x, 1)).0)).join(" "))?;
        (1..=8).rev().try_for_each(|y| writeln!(f, "{}", self.row(y).trim_end()))
    }
}

/// A square in all three systems of coordinates.
pub(crate) fn names(at @ (x, y): Position) -> String {
    format!("{} = ({x},{y}) = {}", Turn::Move(at), Cell::at(at))
}

/// Diagrams as text in a row, each under its title.
#[cfg(feature = "testing")]
pub(crate) fn side_by_side(panels: &[(&str, Diagram)]) -> String {
    let drawn =
        Vec::from_iter(panels.iter().map(|(title, diagram)| format!("  {title}\n{diagram}")));
    let row = |n| {
        String::from_iter(
            drawn.iter().map(|panel| format!("{:<22}", panel.lines().nth(n).unwrap_or_default())),
        )
    };
    (0..10).map(|n| row(n).trim_end().to_owned() + "\n").collect()
}

/// A direction in words, which mean the same in both handouts' coordinates.
#[cfg(feature = "testing")]
pub(crate) fn heading((dx, dy): crate::Direction) -> &'static str {
    match (dx.signum(), dy.signum()) {
        (0, 1) => "upwards",
        (0, _) => "downwards",
        (1, 0) => "to the right",
        (1, 1) => "up and to the right",
        (1, _) => "down and to the right",
        (_, 0) => "to the left",
        (_, 1) => "up and to the left",
        _ => "down and to the left",
    }
}
