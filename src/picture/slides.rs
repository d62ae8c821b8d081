//! A game or a script as a row of boards, each with a caption.

use super::axes::Axes;
use super::calls;
use super::diagram::Diagram;
use crate::call::Call;
use crate::game::{Game, Turn, legal_moves};
use crate::printable::excerpt;
use crate::script::Step;

/// The most boards on one page or in one picture.
pub const MAX_SLIDES: usize = 1000;

pub struct Slide {
    /// What led to this board.
    pub heading: String,
    /// What came of it.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub outcome: String,
    pub diagram: Diagram,
    pub call: Option<Call>,
}

impl Slide {
    pub fn of_call(heading: String, call: &Call, axes: Axes) -> Slide {
        let (outcome, diagram) = (calls::outcome(call, axes), calls::after(call).axes(axes));
        Slide { heading, outcome, diagram, call: Some(call.clone()) }
    }
}

/// The start, and the board after each turn. Only moves are numbered, as for `--at`.
pub fn of_game(game: &Game, axes: Axes) -> Vec<Slide> {
    let history = game.history();
    let slide = |&game: &&Game| {
        let (state, player) = (game.state(), game.state().player());
        let (mover, number) = (player.opponent(), game.moves_made());
        let heading = match game.last_turn() {
            None if *state == crate::init() => "The start".to_owned(),
            None => "A position".to_owned(),
            Some(Turn::Pass) => format!("{mover} passes"),
            Some(Turn::Move(at)) => format!("{number}. {mover} plays {}", axes.name(at)),
        };
        let next = if game.is_over() { "The end".to_owned() } else { format!("{player} to move") };
        let diagram = Diagram::of_game(game).axes(axes).dot(legal_moves(state));
        Slide { heading, outcome: format!("{next}, {}", game.score()), diagram, call: None }
    };
    history.iter().map(slide).collect()
}

/// Adds a board for each of the statement's calls or, if it makes none, for each state that it binds.
pub fn add_step(slides: &mut Vec<Slide>, step: &Step, axes: Axes) {
    let heading = excerpt(&step.source().replace("\r\n", "\n").replace('\n', " "), 200) + ";";
    let of_calls = step.calls().iter().map(|call| Slide::of_call(heading.clone(), call, axes));
    let of_states = step.states.iter().filter(|_| step.calls().is_empty()).map(|state| Slide {
        heading: heading.clone(),
        outcome: calls::standing(state),
        diagram: Diagram::new(state).axes(axes),
        call: None,
    });
    for slide in of_calls.chain(of_states) {
        // To `show` the board that is there already needs no slide of its own.
        let is_there = slides.last().is_some_and(|last| last.diagram.state == slide.diagram.state);
        if !(is_there && matches!(slide.call, Some(Call::Show(_)))) {
            slides.push(slide);
        }
    }
}
