//! Puts the page, its scripts, the module and what it opens with into one file.

use super::language::Language;
use crate::game::Game;
use crate::picture::Axes;
use crate::printable::printable;
use crate::record::to_pgn;

/// Empty when the module itself is being built, which would otherwise contain its previous build.
const MODULE: &str = if cfg!(all(feature = "playground", target_arch = "wasm32")) {
    ""
} else {
    include_str!("module.base64")
};

/// They share one scope, in this order.
const SCRIPTS: [&str; 8] = [
    include_str!("page/engine.js"),
    include_str!("page/elements.js"),
    include_str!("page/board.js"),
    include_str!("page/panels.js"),
    include_str!("page/tree.js"),
    include_str!("page/scene.js"),
    include_str!("page/actions.js"),
    include_str!("page/main.js"),
];

/// Every playground has this line, so that one can be told from other files.
pub const SIGNATURE: &str = r#"<meta name="generator" content="Outflank playground">"#;

/// What a playground opens with.
pub struct Opening<'a> {
    pub title: &'a str,
    /// A script or a game, as it might be pasted. If it is empty, a new game.
    pub text: &'a str,
    /// Which of its boards is shown, from 0.
    pub step: usize,
    pub axes: Axes,
    /// The language of the test cases that it writes.
    pub language: Language,
}

/// A playground that opens at the start of this game. It is one HTML file, and needs no network.
///
/// ```
/// use outflank::game::{Game, Passing};
///
/// let page = outflank::picture::page(&Game::new(Passing::WhenBlocked), "Owl <b> Wren");
/// assert!(page.contains("<title>Owl &lt;b> Wren</title>"));
/// ```
pub fn of_game(game: &Game, title: &str) -> String {
    of_text(title, &to_pgn(game, &[]), 0, Axes::of_game(game))
}

/// A playground that holds all of `text`, and opens at one of its boards. Its test cases are in the
/// language of the handout that has these coordinates.
pub fn of_text(title: &str, text: &str, step: usize, axes: Axes) -> String {
    Opening { title, text, step, axes, language: Language::of_axes(axes) }.page()
}

impl Opening<'_> {
    pub fn page(&self) -> String {
        format!(
            include_str!("page/page.html"),
            signature = SIGNATURE,
            title = escaped(&printable(self.title)),
            text = escaped(self.text),
            step = self.step,
            axes = self.axes.word(),
            language = self.language.word(),
            required = escaped(crate::script::REQUIRED),
            style = include_str!("page/page.css"),
            module = MODULE,
            script = SCRIPTS.concat(),
        )
    }
}

/// Other people's text, made safe to stand between tags or in an attribute's quotes.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
