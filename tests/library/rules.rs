use outflank::Color::{Black, White};
use outflank::*;

use crate::boards::board;

#[test]
fn the_board_runs_from_one_to_eight() {
    for (at, on_board) in [((1, 1), true), ((8, 8), true), ((0, 1), false), ((1, 0), false)] {
        assert_eq!(legalpos(at), on_board);
        assert_eq!(emptysquare(at, &init()), on_board);
    }
    assert!(!legalpos((9, 8)) && !legalpos((8, 9)));
}

#[test]
fn only_a_run_closed_by_the_players_own_piece_is_flanked() {
    let state = board(
        "* to move; board:
        . . . . . . . .
        . . . . * . . .
        . . . . * . . .
        * O * O . O O O
        . . . O O . . .
        . . O . . . . .
        . O . . * . . .
        * . . . . . . .",
    );
    assert_eq!(flanks((5, 5), &state, (1, 0)), 0, "reaches the edge");
    assert_eq!(flanks((5, 5), &state, (0, -1)), 0, "has a gap");
    assert_eq!(flanks((5, 5), &state, (0, 1)), 0, "starts with an own piece");
    assert_eq!(flanks((5, 5), &state, (-1, 0)), 1, "stops at the first own piece");
    assert_eq!(flanks((5, 5), &state, (-1, -1)), 3);
    let after = board(
        "O to move; board:
        . . . . . . . .
        . . . . * . . .
        . . . . * . . .
        * O * * * O O O
        . . . * O . . .
        . . * . . . . .
        . * . . * . . .
        * . . . . . . .",
    );
    assert_eq!(r#move((5, 5), &state), Ok(after));
}

#[test]
fn flanks_is_zero_where_the_handout_is_silent() {
    let state =
        State::new(Black, [((1, 1), White), ((2, 1), Black), ((3, 1), White), ((4, 1), Black)]);
    let state = state.unwrap();
    assert_eq!(flanks((0, 1), &state, (1, 0)), 0, "off the board");
    assert_eq!(flanks((2, 1), &state, (1, 0)), 0, "occupied");
    assert_eq!(flanks((1, 1), &state, (0, 0)), 0, "no direction");
    let leap = State::new(Black, [((3, 1), White), ((5, 1), Black)]).unwrap();
    assert_eq!(flanks((1, 1), &leap, (2, 0)), 0, "two squares at a time");
}

#[test]
fn a_move_that_flanks_nothing_is_still_made() {
    let next = r#move((1, 1), &init()).unwrap();
    assert_eq!((color((1, 1), &next), next.player()), (Some(Black), White));
}

#[test]
fn a_refusal_says_which_square_and_why() {
    assert_eq!(r#move((4, 5), &init()).unwrap_err().to_string(), "(4,5) is occupied");
    assert_eq!(r#move((0, 5), &init()).unwrap_err().to_string(), "(0,5) is off the board");
    let refusal = |pieces: &[Piece]| State::new(Black, pieces.to_vec()).unwrap_err().to_string();
    assert_eq!(refusal(&[((9, 1), Black)]), "the piece at (9,1) is off the board");
    assert_eq!(refusal(&[((2, 1), Black), ((2, 1), White)]), "there are two pieces at (2,1)");
}

#[test]
fn an_endless_list_of_pieces_is_refused() {
    let endless = std::iter::repeat(((1, 1), Black));
    assert_eq!(State::new(Black, endless), Err(StateError::Doubled((1, 1))));
}

#[test]
fn colours_are_the_handouts_numbers() {
    assert_eq!([-1, 1].map(Color::try_from), [Ok(Black), Ok(White)]);
    assert_eq!(Color::try_from(0), Err(StateError::NotAColor(0)));
    assert_eq!((Black as i32, White.to_string()), (-1, "White".to_owned()));
}

#[test]
fn a_text_that_is_no_board_is_refused_at_its_row() {
    let text = init().to_string();
    assert_eq!(text.replace(' ', "").to_uppercase().parse(), Ok(init()));
    assert_eq!(text.replace("to move", "wins").parse::<State>(), Err(BoardError::Heading));
    assert_eq!(text.replace("O *", "O ?").parse::<State>(), Err(BoardError::Row(5)));
    assert_eq!(text.replace("* O", "*").parse::<State>(), Err(BoardError::Row(4)));
    assert_eq!((text + "more").parse::<State>(), Err(BoardError::Trailing));
}

#[test]
fn states_and_games_cross_threads() {
    let game = crate::boards::played("f5");
    let score = std::thread::scope(|scope| scope.spawn(|| game.score()).join().unwrap());
    assert_eq!(std::thread::spawn(move || game.score()).join().unwrap(), score);
}
