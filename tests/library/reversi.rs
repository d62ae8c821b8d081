use std::collections::BTreeSet;
use std::io;

use outflank::Color::{Black, White};
use outflank::game::{Game, Passing, mobility, outcomes};
use outflank::reversi::*;
use outflank::{State, init};

use crate::boards::{board, played};
use crate::snapshot::snapshot;

fn figure_2() -> State {
    board(
        "* to move; board:
        . . . . . . . .
        . . . . . . . .
        . * . . . . . .
        . . O O * . . .
        . . . O O . . .
        . . . . O . . .
        . . * O O . . .
        . . . . . . . .",
    )
}

fn printed(state: &State) -> String {
    let game = Game::starting_at(state.clone(), Passing::AtWill);
    let reversi = Reversi::new(Human::new(Black), Human::new(White)).resume(&game);
    let mut output = Vec::new();
    reversi.print_board(&mut Console::new(&mut io::empty(), &mut output)).unwrap();
    String::from_utf8(output).unwrap()
}

fn choices(computer: fn(outflank::Color, u64) -> Computer, state: &State) -> Vec<(i32, i32)> {
    let game = Game::starting_at(state.clone(), Passing::AtWill);
    let choose = |seed| {
        computer(Black, seed).next_move(&game, &mut Console::new(&mut io::empty(), &mut io::sink()))
    };
    BTreeSet::from_iter((0..60).map(|seed| choose(seed).unwrap()))
        .into_iter()
        .map(|cell| (cell.row, cell.column))
        .collect()
}

#[test]
fn the_three_figures_are_the_handouts() {
    snapshot("figure_1", &printed(&init()));
    let after = turn(&Game::starting_at(figure_2(), Passing::AtWill), Cell::new(6, 5)).unwrap();
    snapshot("figure_2", &(printed(&figure_2()) + "\n" + &printed(after.state())));
    let options = Vec::from_iter(outcomes(&figure_2()).map(|(at, next)| (Cell::at(at), next)));
    let left = Vec::from_iter(
        options.iter().map(|(cell, next)| ((cell.row, cell.column), mobility(next))),
    );
    assert_eq!(left, [((3, 1), 6), ((5, 2), 7), ((6, 5), 6), ((7, 4), 7)]);
    let panel = |(cell, next): &(Cell, State)| {
        format!("{cell} leaves mobility {}\n{}\n", mobility(next), printed(next))
    };
    snapshot("figure_3", &String::from_iter(options.iter().map(panel)));
}

#[test]
fn version_1_plays_any_valid_move_and_version_2_the_least_mobile() {
    assert_eq!(choices(Computer::random, &figure_2()), [(3, 1), (5, 2), (6, 5), (7, 4)]);
    assert_eq!(choices(Computer::mobility, &figure_2()), [(3, 1), (6, 5)]);
}

#[test]
fn a_computer_without_a_move_passes() {
    let blocked = played("d3 c3 b3 b2 f5 a3 a1 c1");
    assert_eq!(choices(Computer::random, blocked.state()), [(-1, -1)]);
    assert_eq!(choices(Computer::mobility, blocked.state()), [(-1, -1)]);
}

#[test]
fn players_in_each_others_seats_are_refused() {
    let mut reversi = Reversi::new(Computer::random(White, 1), Computer::random(Black, 1));
    let outcome = reversi.start_game(&mut Console::new(&mut io::empty(), &mut io::sink()));
    assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::InvalidInput);
}

#[test]
fn an_endless_line_is_refused() {
    let mut endless = io::BufReader::new(io::repeat(b'1'));
    let outcome = Console::new(&mut endless, &mut io::sink()).ask("? ");
    assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::InvalidData);
}
