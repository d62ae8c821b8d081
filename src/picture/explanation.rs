//! Why a move flips what it does, and what each move leaves, in words and as a picture.

use super::axes::Axes;
use super::calls;
use super::diagram::{Diagram, heading, side_by_side};
use super::svg::sheet;
use crate::call::{Call, ml};
use crate::game::{flips, legal_moves, mobility, outcomes};
use crate::{DIRECTIONS, Position, State, flanks, r#move};

pub struct Explainer<'a> {
    /// The coordinates that it speaks in.
    pub axes: Axes,
    /// Any others that it also draws each board in.
    pub other_axes: &'a [Axes],
    /// A legal move's value in discs.
    pub value: &'a dyn Fn(&State, Position) -> String,
}

impl Explainer<'_> {
    fn boards(&self, diagram: &Diagram) -> String {
        let panel = |&axes: &Axes| {
            let title = match axes {
                Axes::Handout => "ML: (x,y)",
                Axes::Console => "Perl: row, col",
                Axes::Tournament => "tournament",
            };
            (title, diagram.clone().axes(axes))
        };
        side_by_side(&Vec::from_iter([self.axes].iter().chain(self.other_axes).map(panel)))
    }

    /// Each legal move with the mobility that it leaves, and its value.
    pub fn position(&self, state: &State) -> String {
        let boards = self.boards(&Diagram::new(state).dot(legal_moves(state)));
        let options = Vec::from_iter(outcomes(state).map(|(at, next)| (at, mobility(&next))));
        let least = options.iter().map(|&(_, left)| left).min();
        let row = |&(at, left): &(Position, usize)| {
            let note = if Some(left) == least { "least" } else { "" };
            let (names, flipped) = (self.axes.names(at), flips(at, state).len());
            format!("{names}  {flipped:>5}  {left:>8} {note:<5}  {}\n", (self.value)(state, at))
        };
        let table = match options.len() {
            0 if mobility(&state.pass()) == 0 => {
                "Neither side can move: the game is over.\n".to_owned()
            }
            0 => format!("{} has no legal move, and must pass.\n", state.player()),
            _ => format!(
                "{:<25}  flips  mobility left   value in discs\n{}",
                "move",
                String::from_iter(options.iter().map(row))
            ),
        };
        format!("{}\n\n{boards}\n{table}", calls::standing(state))
    }

    /// The call, its board, its answer and the reason.
    pub fn call(&self, call: &Call) -> String {
        let rest = match call {
            Call::Move(at, state) => match r#move(*at, state) {
                Ok(next) => self.flipping(*at, state, &next),
                Err(_) => calls::answer(call, "It gives"),
            },
            _ => calls::answer(call, "It gives"),
        };
        let boards = self.boards(&calls::before(call));
        format!("{}\n\n{boards}\n{rest}", calls::question(call, self.axes))
    }

    /// What `flanks` gives in each direction and why, then what flips.
    fn flipping(&self, at: Position, state: &State, next: &State) -> String {
        let mut text = format!("{:<31}flanks  because\n", "direction");
        for direction in DIRECTIONS {
            let count = flanks(at, state, direction);
            let why = calls::why_flanks(at, state, direction, self.axes);
            let (pair, words) = (ml::pair(direction), heading(direction));
            text += &format!("{pair:<8}{words:<23}{count:>6}  {why}\n");
        }
        let flipped = flips(at, state);
        if flipped.is_empty() {
            let boards = self.boards(&Diagram::new(next).mark([at]));
            return format!(
                "{text}\nIt flips nothing, so it is illegal in a game. The ML handout's `move` \
                 still\nplaces the piece, and it is then {}'s turn.\n\n{boards}",
                next.player()
            );
        }
        text += "\nIt flips:\n";
        text.extend(flipped.iter().map(|&square| format!("  {}\n", self.axes.names(square))));
        format!(
            "{text}\n{}\n{} then has {} legal moves. The move's value in discs is {}.\n",
            self.boards(&Diagram::new(next).mark(flipped)),
            next.player(),
            mobility(next),
            (self.value)(state, at)
        )
    }
}

/// As in the Perl handout's Figure 3: the board after each legal move, with the replies dotted. The
/// position itself comes first, with the mobility that each move leaves on its square.
pub fn mobilities(state: &State, axes: Axes) -> String {
    let numbers = outcomes(state).map(|(at, next)| (at, mobility(&next))).collect();
    let start = (calls::standing(state), Diagram { numbers, ..Diagram::new(state).axes(axes) });
    let after = |(at, next): (Position, State)| {
        let caption = format!("{}: mobility {}", axes.name(at), mobility(&next));
        (caption, Diagram::new(&next).axes(axes).mark([at]).dot(legal_moves(&next)))
    };
    sheet(&Vec::from_iter([start].into_iter().chain(outcomes(state).map(after))))
}
