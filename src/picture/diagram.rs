//! One board with its labels and marks, as text.

use std::fmt;

use super::axes::Axes;
use crate::game::{Game, Turn};
use crate::{DIRECTIONS, Direction, Position, State, color};

/// A board with its coordinates, and some squares picked out. `Display` draws it as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    pub(crate) state: State,
    pub(super) axes: Axes,
    pub(crate) marked: Vec<Position>,
    pub(super) dotted: Vec<Position>,
    /// Where it starts, and which way it points.
    pub(super) arrow: Option<(Position, Direction)>,
    /// Numbers to write on empty squares. Only the SVG has room for them.
    pub(super) numbers: Vec<(Position, usize)>,
}

impl Diagram {
    /// The plain board, in the ML handout's coordinates.
    pub fn new(state: &State) -> Diagram {
        let (axes, marked, dotted, arrow, numbers) = Default::default();
        Diagram { state: state.clone(), axes, marked, dotted, arrow, numbers }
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
        let square = |x| match (color((x, y), &self.state), self.arrow) {
            (None, Some((from, direction))) if from == (x, y) => arrow(direction).to_string(),
            (None, _) if self.dotted.contains(&(x, y)) => "+".to_owned(),
            (color, _) => self.axes.mark(color),
        };
        let squares: String = (1..=8).map(|x| format!("{}{}", gap_before(x), square(x))).collect();
        format!("{}{squares}{}", self.axes.labels((1, y)).1, gap_before(9))
    }
}

pub(crate) fn arrow(direction: Direction) -> char {
    let mut arrows = DIRECTIONS.into_iter().zip("↑↗→↘↓↙←↖".chars());
    arrows.find(|&(own, _)| own == direction).map_or('?', |(_, arrow)| arrow)
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  {}", Vec::from_iter((1..=8).map(|x| self.axes.labels((x, 1)).0)).join(" "))?;
        (1..=8).rev().try_for_each(|y| writeln!(f, "{}", self.row(y).trim_end()))
    }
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
#[cfg(any(feature = "testing", feature = "playground"))]
pub(crate) fn heading((dx, dy): Direction) -> &'static str {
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
