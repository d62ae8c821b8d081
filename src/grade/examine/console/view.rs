//! Ways of printing a right board wrongly. Seeing through one lets the rules still be judged.

use crate::{Piece, State};

#[derive(Clone, Copy)]
pub struct View {
    /// `None` for the plain view.
    pub says: Option<&'static str>,
    /// Each is its own inverse.
    map: fn(Piece) -> Piece,
}

impl View {
    pub const PLAIN: View = View { says: None, map: |piece| piece };

    pub const DISTORTED: [View; 4] = [
        View {
            says: Some("prints the board with `X` and `O` swapped"),
            map: |(at, color)| (at, color.opponent()),
        },
        View {
            says: Some("prints the board upside down"),
            map: |((x, y), color)| ((x, 9 - y), color),
        },
        View {
            says: Some("prints each row from right to left"),
            map: |((x, y), color)| ((9 - x, y), color),
        },
        View {
            says: Some("prints the board with rows and columns swapped"),
            map: |((x, y), color)| ((9 - y, 9 - x), color),
        },
    ];

    pub fn undo(self, state: &State) -> State {
        State::of(state.player(), state.pieces().map(self.map))
    }
}
