//! Holds the `magpie` crate, an Othello engine that we did not write, to our rules.
//!
//! `cargo run --example magpie`

use magpie::othello::{Board, Position as Square, Stone};
use outflank::testing::{Candidate, Report};
use outflank::{Color, Piece, Position, State};

const SIDES: [(Color, Stone); 2] = [(Color::Black, Stone::Black), (Color::White, Stone::White)];

fn stone(color: Color) -> Stone {
    if color == Color::Black { Stone::Black } else { Stone::White }
}

/// `magpie` counts ranks and files from 0, at the top left.
fn square((x, y): Position) -> Square {
    Square::try_from((8 - y as u8, x as u8 - 1)).expect("a square of the board")
}

fn position(square: Square) -> Position {
    (i32::from(square.file()) + 1, 8 - i32::from(square.rank()))
}

fn board(state: &State) -> Board {
    let mut board = Board::empty();
    for (at, color) in state.pieces() {
        board.place_stone_unchecked(stone(color), square(at).into());
    }
    board
}

fn pieces(board: &Board) -> Vec<Piece> {
    let of_side =
        |(color, stone)| board.bits_for(stone).hot_bits().map(move |at| (position(at), color));
    SIDES.into_iter().flat_map(of_side).collect()
}

fn check() -> Report {
    Candidate::new()
        .emptysquare(|at, state| board(state).stone_at(square(at)).is_none())
        .play(|at, state| {
            let (mut board, mover) = (board(state), stone(state.player()));
            board.is_legal_move(mover, square(at)).then(|| {
                board.play(mover, square(at));
                (state.player().opponent(), pieces(&board))
            })
        })
        .legal_moves(|state| board(state).moves_for(stone(state.player())).hot_bits().map(position))
        .check()
}

fn main() {
    print!("{}", check());
}

#[test]
fn magpie_follows_the_rules() {
    let report = check();
    assert!(report.passed(), "{report}");
}
