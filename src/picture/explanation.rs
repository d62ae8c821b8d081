//! Why a move flips what it does, and what each move leaves, in words.

use super::diagram::{Axes, Diagram, heading, names, side_by_side};
use crate::call::ml;
use crate::game::{Game, Passing, Score, flips, legal_moves, mobility, outcomes};
use crate::rules::ray;
use crate::{DIRECTIONS, Direction, Position, State, color, flanks, r#move};

/// The board in all three systems of coordinates.
fn in_all_systems(diagram: &Diagram) -> String {
    let systems = [
        ("ML: (x,y)", Axes::Handout),
        ("Perl: row, col", Axes::Console),
        ("tournament", Axes::Tournament),
    ];
    side_by_side(&systems.map(|(title, axes)| (title, diagram.clone().axes(axes))))
}

/// Each legal move with the mobility that it leaves, and its value.
pub fn of_position(state: &State, value: &dyn Fn(Position) -> String) -> String {
    let player = state.player();
    let boards = in_all_systems(&Diagram::new(state).dot(legal_moves(state)));
    let options = Vec::from_iter(outcomes(state).map(|(at, next)| (at, mobility(&next))));
    let least = options.iter().map(|&(_, left)| left).min();
    let row = |&(at, left): &(Position, usize)| {
        let note = if Some(left) == least { "least" } else { "" };
        format!(
            "{}  {:>5}  {left:>8} {note:<5}  {}\n",
            names(at),
            flips(at, state).len(),
            value(at)
        )
    };
    let table = match options.len() {
        0 if mobility(&state.pass()) == 0 => {
            "Neither side can move: the game is over.\n".to_owned()
        }
        0 => format!("{player} has no legal move, and must pass.\n"),
        _ => format!(
            "{:<25}  flips  mobility left   value in discs\n{}",
            "move",
            String::from_iter(options.iter().map(row))
        ),
    };
    format!("{player} to move, {}\n\n{boards}\n{table}", Score::of(state))
}

/// What `flanks` gives in each direction and why, then what flips.
pub fn of_move(state: &State, at: Position, value: &dyn Fn(Position) -> String) -> String {
    let mut text = format!(
        "{} plays {}\n\n{}\n",
        state.player(),
        names(at),
        in_all_systems(&Diagram::new(state).mark([at]))
    );
    let next = match r#move(at, state) {
        Ok(next) => next,
        Err(why) => return text + &format!("The move is illegal: {why}.\n"),
    };
    text += &format!("{:<31}flanks  because\n", "direction");
    for direction in DIRECTIONS {
        let (count, why) = (flanks(at, state, direction), reason(at, state, direction));
        text += &format!("{:<8}{:<23}{count:>6}  {why}\n", ml::pair(direction), heading(direction));
    }
    let flipped = flips(at, state);
    if let Err(why) = Game::starting_at(state.clone(), Passing::WhenBlocked).play(at) {
        return text
            + &format!(
                "\nThe move is illegal in a game: {why}. The handout's `move` still places the \
                 piece.\n"
            );
    }
    text += &String::from_iter(
        ["\nIt flips:\n".to_owned()]
            .into_iter()
            .chain(flipped.iter().map(|&square| format!("  {}\n", names(square)))),
    );
    let boards = in_all_systems(&Diagram::new(&next).mark(flipped));
    text + &format!(
        "\n{boards}\n{} then has {} legal moves. The move's value in discs is {}.\n",
        next.player(),
        mobility(&next),
        value(at)
    )
}

fn reason(at: Position, state: &State, direction: Direction) -> String {
    let (player, opponent) = (state.player(), state.player().opponent());
    let run =
        ray(at, direction).take_while(|&square| color(square, state) == Some(opponent)).count();
    match (run, ray(at, direction).nth(run).map(|end| (end, color(end, state)))) {
        (0, None) => "the edge is next".to_owned(),
        (0, Some((_, None))) => "an empty square is next".to_owned(),
        (0, Some(_)) => format!("{player}'s own piece is next"),
        (_, None) => format!("{opponent}'s run of {run} reaches the edge"),
        (_, Some((_, None))) => format!("{opponent}'s run of {run} ends at an empty square"),
        (_, Some((end, _))) => format!("{opponent}'s run of {run} is closed at {}", ml::pair(end)),
    }
}
