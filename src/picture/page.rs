//! Boards as one HTML page, to step through.

use super::axes::Axes;
use super::diagram::arrow;
use super::slides::{self, Slide};
use super::svg::escaped;
use crate::call::ml;
use crate::game::{Game, Passing};
use crate::state::squares;
use crate::{DIRECTIONS, State, emptysquare, flanks};

/// A self-contained page on which the arrow keys step through the game. Pointing at a square
/// shows what it flanks.
///
/// ```
/// use outflank::game::{Game, Passing};
///
/// let page = outflank::picture::page(&Game::new(Passing::WhenBlocked), "Owl <b> Wren");
/// assert!(page.contains("<title>Owl &lt;b> Wren</title>"));
/// ```
pub fn page(game: &Game, title: &str) -> String {
    let axes = if game.passing() == Passing::AtWill { Axes::Console } else { Axes::Tournament };
    of_slides(&slides::of_game(game, axes), title, axes)
}

pub(crate) fn of_slides(slides: &[Slide], title: &str, axes: Axes) -> String {
    let figure = |Slide { heading, outcome, diagram }: &Slide| {
        format!(
            "<figure data-flanks=\"{}\">{}<figcaption>{}<br>{}</figcaption></figure>\n",
            flanks_of_each_square(&diagram.state),
            diagram.svg(),
            escaped(heading),
            escaped(outcome)
        )
    };
    // Each direction stands where it points to, in a grid of three by three.
    let direction = |direction @ (dx, dy)| {
        format!(
            "<div style=\"grid-area:{}/{}\" data-dx=\"{dx}\" data-dy=\"{dy}\">{}&#xfe0e; {} <b></b></div>",
            2 - dy,
            2 + dx,
            arrow(direction),
            ml::pair(direction)
        )
    };
    format!(
        include_str!("page.html"),
        title = escaped(title),
        figures = String::from_iter(slides.iter().map(figure)),
        names = Vec::from_iter(squares().map(|at| axes.names(at))).join(";"),
        directions = String::from_iter(DIRECTIONS.map(direction)),
        style = include_str!("page.css"),
        script = include_str!("page.js")
    )
}

/// A word for each square, from the top left: a digit for each direction, or `-` if it is occupied.
/// So the page's script needs no rule of Othello.
fn flanks_of_each_square(state: &State) -> String {
    let word = |at| {
        if emptysquare(at, state) {
            DIRECTIONS.map(|direction| flanks(at, state, direction).to_string()).concat()
        } else {
            "-".to_owned()
        }
    };
    Vec::from_iter(squares().map(word)).join(" ")
}
