//! The requirements of `show`.

use super::asked::{Asked, without_a_board};
use super::broken::{Broken, How, Requirement};
use crate::State;
use crate::fast::Symmetry;
use crate::testing::printed::rough_rows;
use crate::testing::reply::Board;

/// The two full boards alone give twice this, if even half of each is drawn.
const CLEARLY: i32 = 64 * 32;

pub fn broken(outcomes: &[Asked]) -> Vec<Broken> {
    let shown: Vec<(&State, &Board)> =
        outcomes.iter().filter_map(|one| one.case.call.state().zip(one.board())).collect();

    // The colours are judged by which of them fills more of the board, so that no other fault of the
    // grid hides them. The grid is then judged in the way of turning it that explains the most boards.
    let agreement = |(state, board): &(&State, &Board)| {
        let lead: i32 = state.pieces().map(|(_, color)| color as i32).sum();
        lead * drawn_lead(board)
    };
    let sign = if shown.iter().map(agreement).sum::<i32>() < -CLEARLY { -1 } else { 1 };
    let explained = |symmetry: &Symmetry| {
        let is_explained = |(state, board): &&(&State, &Board)| {
            let drawn = state.pieces().map(|(at, color)| (symmetry.apply(at), sign * color as i32));
            Board::new(0, drawn).pieces == board.pieces
        };
        shown.iter().filter(is_explained).count()
    };
    let symmetry =
        Symmetry::ALL.into_iter().rev().max_by_key(explained).unwrap_or(Symmetry::Identity);
    let is_one_grid =
        shown.iter().all(|(_, board)| board.pieces.is_some() && board.pieces == shown[0].1.pieces);
    let has_grid = !is_one_grid && shown.iter().any(|(_, board)| looks_like_a_grid(board));

    // One that exchanges the two symbols does so in its heading too.
    let names = |sign: i32| {
        shown.iter().all(|(state, board)| board.player == Some(sign * state.player() as i32))
    };
    let names_nobody = shown.iter().all(|(_, board)| board.player.is_none());
    let judged = [
        (!has_grid, Requirement::Grid, if is_one_grid { How::Unchanged } else { How::AsNamed }),
        (has_grid && symmetry != Symmetry::Identity, Requirement::Orientation, How::AsNamed),
        (has_grid && sign != 1, Requirement::Colors, How::AsNamed),
        (
            has_grid && explained(&symmetry) < shown.len(),
            Requirement::DrawsEachSquare,
            How::AsNamed,
        ),
        (
            !names(1) && !names(sign),
            Requirement::NamesPlayer,
            if names_nobody { How::NoAnswer } else { How::AsNamed },
        ),
    ];
    let found = judged.into_iter().filter(|(is_broken, ..)| *is_broken);
    let found = found.map(|(_, requirement, how)| requirement.broken(how));
    let left = Vec::from_iter(outcomes.iter().filter(|one| one.board().is_none()));
    found.chain(without_a_board(&left, outcomes.len())).collect()
}

/// How many more white pieces it has than black ones.
fn drawn_lead(board: &Board) -> i32 {
    match (&board.pieces, &board.printed) {
        (Some(pieces), _) => pieces.iter().map(|piece| piece.1).sum(),
        (_, Some(text)) => rough_rows(text).iter().take(16).flatten().sum(),
        _ => 0,
    }
}

/// It may lack a row, or have all its squares on one line.
fn looks_like_a_grid(board: &Board) -> bool {
    let is_rough_grid =
        |text: &String| rough_rows(text).len() >= 4 || text.matches(['.', '*', 'O']).count() >= 48;
    board.pieces.is_some() || board.printed.as_ref().is_some_and(is_rough_grid)
}
