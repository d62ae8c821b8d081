//! A game as one HTML page.

use super::diagram::{Axes, Diagram, names};
use crate::game::{Game, Turn, legal_moves};
use crate::printable::printable;

/// A self-contained page on which the arrow keys step through the game.
///
/// ```
/// use outflank::game::{Game, Passing};
///
/// let page = outflank::picture::page(&Game::new(Passing::WhenBlocked), "Owl <b> Wren");
/// assert!(page.contains("<title>Owl &lt;b> Wren</title>"));
/// ```
pub fn page(game: &Game, title: &str) -> String {
    let figure = |(n, game): (usize, &&Game)| {
        let (state, mover) = (game.state(), game.state().player().opponent());
        let what = match game.last_turn() {
            None => "The start".to_owned(),
            Some(Turn::Pass) => format!("{n}. {mover} passes"),
            Some(Turn::Move(at)) => format!("{n}. {mover} plays {}", names(at)),
        };
        let board = Diagram::of_game(game).axes(Axes::Tournament).dot(legal_moves(state)).svg();
        let next = if game.is_over() {
            "The end".to_owned()
        } else {
            format!("{} to move", state.player())
        };
        format!(
            "<figure>{board}<figcaption>{what}<br>{next}, {}</figcaption></figure>\n",
            game.score()
        )
    };
    let title = printable(title).replace('&', "&amp;").replace('<', "&lt;");
    let figures = String::from_iter(game.history().iter().enumerate().map(figure));
    format!(
        include_str!("page.html"),
        title = title,
        figures = figures,
        style = include_str!("page.css"),
        script = include_str!("page.js")
    )
}
