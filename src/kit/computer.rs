//! The games that the Perl self-check plays against the student's computer.
//!
//! A version 2 computer may choose any of its best moves, so a game is a tree. The human's moves are
//! chosen to leave few ties, which keeps the tree small.
//!
//! | a line starts | the other fields |
//! |---|---|
//! | `against` | the answers to the two opening questions; the first position's name |
//! | `position` | its name; what the human types to reach it, if anything; its board |
//! | `reply` | a valid move there; its board; the mobility that it leaves; the next position, if any |

use crate::game::{Turn, mobility, outcomes};
use crate::players::least_mobility;
use crate::reversi::{Cell, symbol};
use crate::state::squares;
use crate::{Position, State, color, init};

/// How many times the computer chooses in one game.
const CHOICES: usize = 16;

/// The 64 squares from the top left.
pub fn board(state: &State) -> String {
    squares().map(|at| color(at, state).map_or('.', symbol)).collect()
}

pub fn lines() -> String {
    let mut text = String::new();
    for (at, state) in outcomes(&init()).step_by(3) {
        text += &format!("against|2 1|{}\n", Turn::Move(at));
        text += &position(&Turn::Move(at).to_string(), Some(at), &state, CHOICES);
    }
    text + "against|1 2|start\n" + &position("start", None, &init(), CHOICES)
}

fn typed(at: Position) -> String {
    let Cell { row, column } = Cell::at(at);
    format!("{row} {column}")
}

/// A position's name is the moves that reach it. They can be pasted into the playground.
fn position(name: &str, human: Option<Position>, state: &State, choices: usize) -> String {
    let mut text =
        format!("position|{name}|{}|{}\n", human.map(typed).unwrap_or_default(), board(state));
    let (best, mut later) = (least_mobility(state), String::new());
    for (at, after) in outcomes(state) {
        let mut next_name = String::new();
        if choices > 1
            && best.contains(&at)
            && let Some((reply, next)) = humans_move(&after)
        {
            let so_far = if human.is_some() { name } else { "" };
            next_name = format!("{so_far}{}{}", Turn::Move(at), Turn::Move(reply));
            later += &position(&next_name, Some(reply), &next, choices - 1);
        }
        text +=
            &format!("reply|{}|{}|{}|{next_name}\n", typed(at), board(&after), mobility(&after));
    }
    text + &later
}

/// It leaves the computer the fewest best moves, and then the most moves to choose them from.
fn humans_move(state: &State) -> Option<(Position, State)> {
    let with_a_choice = outcomes(state).filter(|(_, next)| mobility(next) > 1);
    with_a_choice
        .min_by_key(|(_, next)| (least_mobility(next).len(), std::cmp::Reverse(mobility(next))))
}
