//! The games of the Perl self-check.
//!
//! A `game` line has the answers to the two opening questions. A `turn` line has what is typed, or
//! `-` for a computer's move, and then each board that may follow. An `end` line has the verdict.
//! A `free` line names a check that the rubric hides.

use super::order::Order;
use crate::color;
use crate::game::{Game, Passing, Turn, outcomes};
use crate::grade::assignment::Check;
use crate::grade::examine::reversi::games::{after, fixed};
use crate::reversi::{Cell, symbol, text::verdict, turn};
use crate::state::squares;

pub fn lines(order: &Order) -> String {
    let hides = |check: Check| order.rubric.hides(check);
    let mut games = fixed();
    games.sort_by_key(Vec::len);
    if order.only_required {
        games = vec![
            [(4, 5), (5, 3), (-1, -1), (-1, -1)].map(|(row, column)| Cell::new(row, column)).into(),
        ];
    }
    let mut text = String::new();
    for cells in games.iter().filter(|_| !hides(Check::Rules)) {
        text += &between_humans(cells, hides(Check::Passing), hides(Check::Ending));
    }
    if !hides(Check::Computer) && !order.only_required {
        text.extend([(2, 3), (5, 4)].map(|(row, column)| against_computer(Cell::new(row, column))));
    }
    let free = (hides(Check::Printing) && !text.is_empty()).then_some("free printing\n");
    free.unwrap_or_default().to_owned() + &text
}

fn board(state: &crate::State) -> String {
    squares().map(|at| color(at, state).map_or('.', symbol)).collect()
}

/// If passing is hidden, the game is followed only as far as its first pass.
fn between_humans(cells: &[Cell], hides_passing: bool, hides_ending: bool) -> String {
    let (mut game, mut turns) = (Game::new(Passing::AtWill), String::new());
    for &cell in cells {
        let Ok(next) = turn(&game, cell) else { break };
        if hides_passing && next.last_turn() == Some(Turn::Pass) {
            break;
        }
        turns += &format!("turn {},{} {}\n", cell.row, cell.column, board(next.state()));
        game = next;
    }
    let end = (game.is_over() && !hides_ending).then(|| format!("end {}\n", verdict(game.score())));
    if turns.is_empty() { turns } else { format!("game 2 2\n{turns}{}", end.unwrap_or_default()) }
}

/// Either version of the computer must answer with some valid move.
fn against_computer(cell: Cell) -> String {
    let game = after(&[cell]);
    let replies = Vec::from_iter(outcomes(game.state()).map(|(_, next)| board(&next)));
    format!(
        "game 2 1\nturn {},{} {}\nturn - {}\n",
        cell.row,
        cell.column,
        board(game.state()),
        replies.join(" ")
    )
}
