//! An Othello with a bug that whole games can miss, and the check that finds it.
//!
//! `cargo run --example planted_bug`

use outflank::testing::{Candidate, Report};
use outflank::{Color, Direction, Position, State};

/// The squares from the lower left, a row at a time: 1 is the player's, and -1 the opponent's.
type Cells = [i8; 64];

fn cells(state: &State) -> Cells {
    let mut cells = [0; 64];
    for ((x, y), color) in state.pieces() {
        cells[(8 * (y - 1) + x - 1) as usize] = if color == state.player() { 1 } else { -1 };
    }
    cells
}

fn flanks((x, y): Position, cells: &Cells, (dx, dy): Direction) -> usize {
    let mut index = 8 * (y - 1) + x - 1;
    for run in 0.. {
        index += 8 * dy + dx;
        // The bug: this stops at the top and the bottom, but not at the sides.
        match usize::try_from(index).ok().and_then(|index| cells.get(index)) {
            Some(-1) => {}
            Some(1) => return run,
            _ => break,
        }
    }
    0
}

fn color(at: Position, state: &State) -> Option<Color> {
    state.pieces().find(|piece| piece.0 == at).map(|piece| piece.1)
}

fn check() -> Report {
    Candidate::new()
        .color(color)
        .flanks(|at, state, towards| flanks(at, &cells(state), towards))
        .check()
}

fn main() {
    print!("{}", check());
}

#[test]
fn the_bug_is_found_on_a_board_of_two_pieces() {
    let report = check();
    assert!(include_str!("../programmer/testing.md").contains(&report.to_string()), "{report}");
    let flanks = report.of(outflank::call::Function::Flanks).unwrap();
    assert_eq!(flanks.smallest_failure().unwrap().state().unwrap().pieces().count(), 2, "{report}");
}
