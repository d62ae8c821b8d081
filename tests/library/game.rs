use outflank::game::*;
use outflank::{Color, State, init};

use crate::boards::{board, played, squares};

const WIPE_OUT: &str = "e6 f4 e3 f6 g5 d6 e7 f5 c5";
const BLACK_IS_BLOCKED: &str = "d3 c3 b3 b2 f5 a3 a1 c1";

#[test]
fn the_checked_move_says_why_it_refuses() {
    let game = played("");
    let reasons = [(0, 4), (4, 4), (1, 1)].map(|at| game.play(at).unwrap_err());
    use IllegalTurn::*;
    assert_eq!(reasons, [OffBoard((0, 4)), Occupied((4, 4)), FlanksNothing((1, 1))]);
    assert_eq!(reasons[1].to_string(), "the square is occupied");
}

#[test]
fn a_tournament_player_passes_only_when_blocked() {
    assert_eq!(played("f5").pass(), Err(IllegalTurn::MustMove));
    let blocked = played(BLACK_IS_BLOCKED);
    assert!(is_blocked(blocked.state()) && !blocked.is_over());
    assert_eq!(mobility(blocked.state()), 0);
    assert_eq!(blocked.pass().unwrap().state(), &blocked.state().pass());
}

#[test]
fn a_tournament_game_ends_when_neither_side_can_move() {
    let game = played(WIPE_OUT);
    assert!(game.is_over());
    assert_eq!(game.play((1, 1)), Err(IllegalTurn::GameOver));
    assert_eq!(game.pass(), Err(IllegalTurn::GameOver));
    assert_eq!(game.score(), Score { black: 13, white: 0 });
}

#[test]
fn at_will_only_two_passes_in_a_row_end_a_game() {
    let once = Game::new(Passing::AtWill).pass().unwrap();
    assert!(!once.is_over());
    assert!(!once.play((5, 6)).unwrap().pass().unwrap().is_over());
    let twice = once.pass().unwrap();
    assert!(twice.is_over());
    assert_eq!(twice.play((3, 5)), Err(IllegalTurn::GameOver));
    assert!(!Game::starting_at(played(WIPE_OUT).state().clone(), Passing::AtWill).is_over());
}

#[test]
fn a_full_board_ends_a_game_under_either_rule() {
    let full = State::new(Color::Black, squares().map(|at| (at, Color::White))).unwrap();
    for passing in [Passing::AtWill, Passing::WhenBlocked] {
        let game = Game::starting_at(full.clone(), passing);
        assert!(game.is_over());
        assert_eq!(game.passing(), passing);
    }
}

#[test]
fn empty_squares_go_to_the_winner_or_are_shared() {
    let official = |black, white| Score { black, white }.official().to_string();
    assert_eq!([official(13, 2), official(16, 47), official(31, 31)], ["62-2", "16-48", "32-32"]);
    let state = board(
        "O to move; board:
        O . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        O . . . . . . *",
    );
    assert_eq!(Score::of(&state), Score { black: 1, white: 2 });
}

#[test]
fn any_earlier_position_can_be_taken_up_again() {
    let game = played("f5 d6 c3");
    let history = game.history();
    assert_eq!((history.len(), history[0].state(), history[3]), (4, &init(), &game));
    assert_eq!(history[1].take("f6".parse().unwrap()), Ok(played("f5 f6")));
    assert_eq!(game.undo(), Some(&played("f5 d6")));
    assert_eq!(Vec::from_iter(game.turns().iter().map(Turn::to_string)), ["f5", "d6", "c3"]);
}

#[test]
fn tournament_notation_counts_ranks_from_the_top() {
    assert_eq!("a1".parse(), Ok(Turn::Move((1, 8))));
    assert_eq!("H8".parse(), Ok(Turn::Move((8, 1))));
    assert!(squares().all(|at| Turn::Move(at).to_string().parse() == Ok(Turn::Move(at))));
    assert_eq!(Turn::Move((0, 3)).to_string(), "(0,3)");
    assert_eq!("PA".parse::<Turn>().unwrap().to_string(), "pass");
    let refusal = "i1".parse::<Turn>().unwrap_err();
    assert_eq!(refusal.to_string(), "expected a square from a1 to h8, or `pass`");
}
