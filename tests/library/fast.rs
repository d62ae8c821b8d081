//! The bitboard is held to the list-based rules, and games and players to both.

use outflank::fast::{Board, Squares, Symmetry};
use outflank::game::{self, Game, IllegalTurn, Outcome, Passing, Score, Turn};
use outflank::record::{from_line, to_line};
use outflank::{Color, Position, State, StateError, color, init, r#move, players};

use crate::boards::{AnyState, check, played, squares};

fn and_beyond() -> impl Iterator<Item = Position> {
    squares().chain([
        (0, 4),
        (9, 4),
        (4, 0),
        (4, 9),
        (i32::MIN, i32::MIN),
        (i32::MAX, 1),
        (1, i32::MIN),
    ])
}

#[test]
fn a_board_answers_as_the_rules_do() {
    fn property(AnyState(state): AnyState) -> bool {
        let board = Board::from(&state);
        State::from(board) == state
            && board.pass() == Board::from(&state.pass())
            && board.moves().eq(game::legal_moves(&state))
            && board.is_finished() == game::is_finished(&state)
            && board.leader() == Score::of(&state).winner()
            && and_beyond().all(|at| {
                let next = r#move(at, &state).ok().filter(|_| game::is_legal(at, &state));
                let flips = game::flips(at, &state);
                board.play(at) == next.as_ref().map(Board::from)
                    && board.color(at) == color(at, &state)
                    && board.flips(at).len() == flips.len()
                    && flips.iter().all(|&flipped| board.flips(at).contains(flipped))
            })
    }
    check(1000, property as fn(_) -> _);
    assert_eq!(Board::default(), Board::from(&init()));
}

#[test]
fn skipping_to_a_square_is_the_same_as_stepping_to_it() {
    fn property(AnyState(state): AnyState) -> bool {
        let discs = Board::from(&state).discs(Color::Black);
        let all = Vec::from_iter(discs);
        (0..=65).chain([usize::MAX]).all(|n| {
            let mut rest = discs;
            rest.nth(n) == all.get(n).copied()
                && rest.eq(all.iter().copied().skip(n.saturating_add(1)))
        })
    }
    check(1000, property as fn(_) -> _);
}

#[test]
fn the_legal_turns_are_those_that_a_game_takes() {
    fn property(AnyState(state): AnyState, at_will: bool) -> bool {
        let game =
            Game::starting_at(state, if at_will { Passing::AtWill } else { Passing::WhenBlocked });
        let turns = game.legal_turns();
        let mut all = and_beyond().map(Turn::Move).chain([Turn::Pass]);
        all.all(|turn| turns.contains(&turn) == game.take(turn).is_ok())
            && turns.is_empty() == game.outcome().is_some()
    }
    check(500, property as fn(_, _) -> _);
}

#[test]
fn a_state_on_one_line_reads_back() {
    fn property(AnyState(state): AnyState) -> bool {
        from_line(&to_line(&state)) == Ok(state)
    }
    check(200, property as fn(_) -> _);
    assert!(from_line("XO-").unwrap_err().to_string().contains("found 3 marks"));
}

#[test]
fn players_are_pure_and_their_seeds_matter() {
    let play = |seed| {
        Game::new(Passing::WhenBlocked)
            .play_out(players::random(seed), players::mobility(seed))
            .unwrap()
    };
    assert!(play(1).is_over() && play(1) == play(1) && play(1) != play(2));
    let first_moves = std::collections::HashSet::<Turn>::from_iter(
        (0..40).map(|seed| players::random(seed)(&init())),
    );
    assert_eq!(first_moves.len(), 4);
}

#[test]
fn a_player_who_breaks_the_rules_forfeits_and_the_game_so_far_is_kept() {
    let forfeit = Game::new(Passing::WhenBlocked)
        .play_out(players::search(1), |_| Turn::Move((1, 1)))
        .unwrap_err();
    assert_eq!((forfeit.game.turns().len(), forfeit.why), (1, IllegalTurn::FlanksNothing((1, 1))));
    assert_eq!(forfeit.to_string(), "White chose (1,1), but a piece there would flip nothing");
}

#[test]
fn a_game_is_debugged_as_its_turns_and_one_board() {
    let game = played("e6 f4 e3 f6 g5 d6 e7 f5 c5");
    assert_eq!(game.outcome(), Some(Outcome::Win(Color::Black)));
    let text = format!("{game:#?}");
    assert!(
        text.contains("e6 f4 e3") && text.contains(". . * * * * * .") && text.lines().count() < 20,
        "{text}"
    );
}

#[test]
fn a_symmetry_moves_each_piece_and_each_legal_move_and_its_inverse_undoes_it() {
    fn property(AnyState(state): AnyState) -> bool {
        let board = Board::from(&state);
        Symmetry::ALL.into_iter().all(|symmetry| {
            let moved = state.pieces().map(|(at, color)| (symmetry.apply(at), color));
            let image = board.transformed(symmetry);
            image == Board::from(&State::new(state.player(), moved).unwrap())
                && image.transformed(symmetry.inverse()) == board
                && and_beyond().all(|at| symmetry.inverse().apply(symmetry.apply(at)) == at)
        })
    }
    check(200, property as fn(_) -> _);
    let images = [(1, 2), (2, 8), (8, 7), (7, 1), (8, 2), (1, 7), (2, 1), (7, 8)];
    assert_eq!(Symmetry::ALL.map(|symmetry| symmetry.apply((1, 2))), images);
}

#[test]
fn the_canonical_form_is_the_least_image_and_all_eight_share_it() {
    fn property(AnyState(state): AnyState) -> bool {
        let board = Board::from(&state);
        let (key, symmetry) = board.canonical();
        let images = Symmetry::ALL.map(|symmetry| board.transformed(symmetry));
        board.transformed(symmetry) == key
            && images.iter().all(|one| one.canonical().0 == key && key.to_bits() <= one.to_bits())
    }
    check(200, property as fn(_) -> _);
}

#[test]
fn a_board_is_made_from_its_bits_unless_they_overlap() {
    fn property(AnyState(state): AnyState) -> bool {
        let board = Board::from(&state);
        let (black, white) = board.to_bits();
        Board::from_bits(board.player(), black, white) == Ok(board)
    }
    check(200, property as fn(_) -> _);
    assert_eq!(Board::from_bits(Color::White, 1, 2).unwrap().color((2, 8)), Some(Color::White));
    assert_eq!(Board::from_bits(Color::White, 3, 2), Err(StateError::Doubled((2, 8))));
}

#[test]
fn squares_are_sets() {
    fn property(a: u64, b: u64) -> bool {
        let (a, b) = (Squares::from_bits(a), Squares::from_bits(b));
        let those = |wanted: fn(bool, bool) -> bool| {
            Squares::from_iter(squares().filter(|&at| wanted(a.contains(at), b.contains(at))))
        };
        let mut rest = a;
        rest -= b;
        [a & b, a | b, a ^ b] == [those(|a, b| a && b), those(|a, b| a || b), those(|a, b| a != b)]
            && [a - b, !a] == [those(|a, b| a && !b), those(|a, _| !a)]
            && rest == a - b
    }
    check(200, property as fn(_, _) -> _);
    assert_eq!(Squares::from_iter(and_beyond()), !Squares::default());
}
