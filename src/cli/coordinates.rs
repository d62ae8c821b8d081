//! The `--axes` option, and squares as people type them.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::game::Turn;
use crate::picture::Axes;
use crate::reversi::{Cell, text};
use crate::{Position, State, show};

pub fn axes_parser() -> impl TypedValueParser<Value = Axes> {
    let names = [
        PossibleValue::new("handout").alias("ml").help("(x,y) from 1 to 8, as in the ML handout"),
        PossibleValue::new("console")
            .alias("perl")
            .help("row and column from 0 to 7, as in the Perl handout"),
        PossibleValue::new("tournament").help("a1 to h8"),
    ];
    PossibleValuesParser::new(names).map(|name| match name.as_str() {
        "handout" | "ml" => Axes::Handout,
        "console" | "perl" => Axes::Console,
        _ => Axes::Tournament,
    })
}

/// `(3,5)`, `r3c2` or `c4`, and the system that it is in. It may be off the board. Two bare numbers
/// are not taken, since they are a square in either handout.
pub fn square(text: &str) -> Option<(Position, Axes)> {
    let text = text.trim().to_lowercase();
    if let Some(pair) = text.strip_prefix('(') {
        return Some((text::two_integers(pair.strip_suffix(')')?)?, Axes::Handout));
    }
    if let Some(rest) = text.strip_prefix("row").or(text.strip_prefix('r')) {
        let (row, column) = ["column", "col", "c"].iter().find_map(|word| rest.split_once(word))?;
        let (row, column) = text::two_integers(&format!("{row} {column}"))?;
        return Some((Cell::new(row, column).position(), Axes::Console));
    }
    Some((text.parse::<Turn>().ok()?.position()?, Axes::Tournament))
}

/// What `show` prints, with labels if there are `axes`.
pub fn shown(state: &State, axes: Option<Axes>) -> String {
    axes.map_or(show(state), |axes| {
        let board = crate::picture::Diagram::new(state).axes(axes);
        format!("{} to move; board:\n{board}", axes.mark(Some(state.player())))
    })
}
