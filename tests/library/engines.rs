//! The judge of a whole engine: one with a switch for each usual mistake.

use outflank::call::Function;
use outflank::fast::Board;
use outflank::game::{Turn, flips, legal_moves};
use outflank::testing::arbitrary::WholeGame;
use outflank::testing::{Candidate, Report, Rule};
use outflank::{Color, DIRECTIONS, Piece, Position, State, flanks};
use quickcheck::{Arbitrary, Gen};

use crate::boards::squares;
use crate::snapshot::snapshot;

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    /// It is right, but it waits to be told of a pass.
    NoneButWaits,
    NeverPasses,
    EndsAtAPass,
    EndsOnlyWhenFull,
    /// It counts passes, and does not start again after a move.
    EndsAtTheSecondPass,
}

#[derive(Default)]
struct Engine {
    board: Board,
    passes: usize,
}

impl Engine {
    fn play(&mut self, at: Position, bug: Bug) {
        if bug != Bug::NeverPasses && self.board.moves().is_empty() {
            self.board = self.board.pass();
        }
        self.board = self.board.play(at).unwrap_or(self.board);
        self.passes += usize::from(self.board.moves().is_empty());
    }

    fn standing(&self, bug: Bug) -> (Option<Color>, Vec<Piece>) {
        let is_blocked = self.board.moves().is_empty();
        let is_over = match bug {
            Bug::EndsAtAPass => is_blocked,
            Bug::EndsOnlyWhenFull => self.board.empty_squares().is_empty(),
            Bug::EndsAtTheSecondPass => self.passes >= 2 || self.board.is_finished(),
            _ => self.board.is_finished(),
        };
        let next = if is_blocked && bug == Bug::None { self.board.pass() } else { self.board };
        ((!is_over).then_some(next.player()), State::from(self.board).pieces().collect())
    }
}

fn whole_games(bug: Bug) -> Report {
    let replay = |moves: &[Position]| {
        let mut engine = Engine::default();
        moves.iter().for_each(|&at| engine.play(at, bug));
        engine.standing(bug)
    };
    Candidate::new().game(replay).check()
}

fn heading(report: &Report) -> String {
    assert!(!report.passed());
    report.to_string().lines().nth(1).unwrap()[20..].to_owned()
}

#[test]
fn a_right_engine_passes_whether_or_not_it_passes_by_itself() {
    let report = Candidate::new()
        .legal_moves(|state| Vec::from_iter(legal_moves(state)))
        .must_pass(outflank::game::is_blocked)
        .is_over(outflank::game::is_finished)
        .winner(|state| Board::from(state).leader())
        .check();
    assert!(report.passed() && report.rules().len() == 4, "{report}");
    assert!(whole_games(Bug::None).passed() && whole_games(Bug::NoneButWaits).passed());
}

#[test]
fn a_play_must_refuse_an_occupied_square_of_either_colour() {
    for own in [true, false] {
        let report = Candidate::new()
            .play(|at, state| {
                let overwritten = (at, if own { state.player() } else { !state.player() });
                let cleared =
                    State::new(state.player(), state.pieces().filter(|&p| p != overwritten));
                let next = State::from(Board::from(&cleared.unwrap()).play(at)?);
                Some((next.player(), Vec::from_iter(next.pieces())))
            })
            .check();
        assert_eq!(heading(&report), "does not refuse an occupied square");
        let call = report.of(Function::Move).unwrap().smallest_failure().unwrap();
        assert_eq!(call.state().unwrap().pieces().count(), 3);
    }
}

#[test]
fn each_mistake_about_legal_moves_is_named() {
    fn with(yours: impl Fn(&State) -> Vec<Position>) -> String {
        heading(&Candidate::new().legal_moves(yours).check())
    }
    let along = |directions: &[_], state: &State| {
        let lines = squares().flat_map(|at| directions.iter().map(move |&towards| (at, towards)));
        Vec::from_iter(
            lines.filter(|&(at, towards)| flanks(at, state, towards) > 0).map(|(at, _)| at),
        )
    };
    assert_eq!(with(|state| along(&DIRECTIONS, state)), "offers a move more than once");
    assert_eq!(with(|state| along(&DIRECTIONS[1..], state)), "misses a legal move");
    assert_eq!(
        with(|state| Board::from(state).empty_squares().collect()),
        "offers a move that flips nothing"
    );
    assert_eq!(with(|_| squares().collect()), "offers an occupied square");
    assert_eq!(with(|_| vec![(0, 0)]), "offers a position that is off the board");
    assert_eq!(with(|state| flips(legal_moves(state).next().unwrap(), state)), "gives no answer");
}

#[test]
fn mistakes_about_passing_and_the_end_are_shown_on_the_fewest_pieces() {
    let report = Candidate::new()
        .must_pass(|_| false)
        .is_over(outflank::game::is_blocked)
        .winner(|state| Board::from(state).leader().or(Some(Color::White)))
        .check();
    let pieces =
        |rule| report.of_rule(rule).unwrap().smallest_failure().unwrap().state().pieces().count();
    assert_eq!([Rule::MustPass, Rule::IsOver, Rule::Winner].map(pieces), [2, 2, 2]);
    snapshot("testing_rules", &format!("{report}{}", whole_games(Bug::NeverPasses)));
}

#[test]
fn a_whole_game_fails_at_the_very_turn_that_goes_wrong() {
    let wrong = |bug| whole_games(bug).rules()[0].smallest_failure().unwrap().clone();
    let passes = |bug| wrong(bug).turns().iter().filter(|&&turn| turn == Turn::Pass).count();
    assert_eq!(
        [Bug::EndsAtAPass, Bug::NeverPasses, Bug::EndsAtTheSecondPass].map(passes),
        [0, 1, 1]
    );
    assert!(wrong(Bug::EndsAtAPass).board().moves().is_empty());
    assert!(wrong(Bug::EndsOnlyWhenFull).is_over());
}

#[test]
fn a_generated_game_names_the_turn_at_which_an_engine_leaves_it() {
    let whole = WholeGame::arbitrary(&mut Gen::from_size_and_seed(100, 3));
    let follow = |stalls_at: usize| {
        let (mut engine, mut count) = (Engine::default(), 0);
        whole.follow(|turn| {
            count += 1;
            turn.position()
                .filter(|_| count != stalls_at)
                .inspect(|&at| engine.play(at, Bug::None));
            engine.standing(Bug::None)
        })
    };
    assert_eq!(follow(0), Ok(()));
    let wrong = follow(23).unwrap_err();
    assert_eq!(wrong.game(), whole.0.history()[23]);
    assert!(format!("{wrong:?}").starts_with("The engine goes wrong at turn 23.\n"));
}
