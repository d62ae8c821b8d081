//! A game or a script as a row of boards, each with a caption.

use super::axes::Axes;
use super::diagram::Diagram;
use crate::game::{Game, Turn, legal_moves};

pub(crate) struct Slide {
    /// What led to this board.
    pub heading: String,
    /// What came of it.
    pub outcome: String,
    pub diagram: Diagram,
}

/// The start, and the board after each turn.
pub(crate) fn of_game(game: &Game, axes: Axes) -> Vec<Slide> {
    let slide = |(n, game): (usize, &Game)| {
        let (state, player) = (game.state(), game.state().player());
        let heading = match game.last_turn() {
            None => "The start".to_owned(),
            Some(Turn::Pass) => format!("{n}. {} passes", player.opponent()),
            Some(Turn::Move(at)) => format!("{n}. {} plays {}", player.opponent(), axes.name(at)),
        };
        let next = if game.is_over() { "The end".to_owned() } else { format!("{player} to move") };
        let diagram = Diagram::of_game(game).axes(axes).dot(legal_moves(state));
        Slide { heading, outcome: format!("{next}, {}", game.score()), diagram }
    };
    game.history().into_iter().enumerate().map(slide).collect()
}

/// Adds a board for each of the statement's calls or, if it makes none, for each state that it binds.
#[cfg(feature = "cli")]
pub(crate) fn add_step(slides: &mut Vec<Slide>, step: &crate::script::Step, axes: Axes) {
    use super::calls;
    use crate::call::Call;

    let heading = crate::printable::excerpt(&step.source().replace('\n', " "), 200) + ";";
    let of_calls = step.calls().iter().map(|call| {
        (calls::outcome(call, axes), calls::after(call), matches!(call, Call::Show(_)))
    });
    let of_states = step.states.iter().filter(|_| step.calls().is_empty());
    let of_states = of_states.map(|state| (calls::standing(state), Diagram::new(state), false));
    for (outcome, diagram, is_shown) in of_calls.chain(of_states) {
        // To `show` the board that is there already needs no slide of its own.
        let is_there = slides.last().is_some_and(|last| last.diagram.state == diagram.state);
        if !(is_shown && is_there) {
            slides.push(Slide { heading: heading.clone(), outcome, diagram: diagram.axes(axes) });
        }
    }
}
