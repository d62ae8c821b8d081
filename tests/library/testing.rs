//! The judge, as a programmer with their own Othello calls it.

use std::fmt::Debug;

use outflank::call::{Call, Function};
use outflank::game::{Game, Passing, is_legal};
use outflank::testing::arbitrary::{LegalMove, PlayedState, ScatteredState, WholeGame};
use outflank::testing::{Candidate, Key};
use outflank::{Color, DIRECTIONS, Direction, Piece, Position, State};
use quickcheck::{Arbitrary, Gen};

use crate::snapshot::snapshot;

/// A `move` that looks only in some directions.
fn placed(at: Position, state: &State, directions: &[Direction]) -> (Color, Vec<Piece>) {
    let run = |&(dx, dy): &Direction| {
        (1..=outflank::flanks(at, state, (dx, dy)) as i32)
            .map(move |n| (at.0 + n * dx, at.1 + n * dy))
    };
    let taken = Vec::from_iter(directions.iter().flat_map(run).chain([at]));
    let kept = state.pieces().filter(|piece| !taken.contains(&piece.0));
    (state.player().opponent(), kept.chain(taken.iter().map(|&at| (at, state.player()))).collect())
}

fn checked(at: Position, state: &State, directions: &[Direction]) -> Option<(Color, Vec<Piece>)> {
    directions
        .iter()
        .any(|&d| outflank::flanks(at, state, d) > 0)
        .then(|| placed(at, state, directions))
}

#[test]
fn the_librarys_own_functions_pass_and_no_functions_do_not() {
    let ours = Candidate::new()
        .legalpos(outflank::legalpos)
        .color(outflank::color)
        .emptysquare(outflank::emptysquare);
    let ours = ours
        .flanks(outflank::flanks)
        .r#move(|at, state| placed(at, state, &DIRECTIONS))
        .show(outflank::show);
    assert!(ours.check().passed() && ours.check().functions().len() == 6);
    assert!(ours.play(|at, state| checked(at, state, &DIRECTIONS)).seed(7).check().passed());
    assert!(!Candidate::new().check().passed());
}

#[test]
fn a_report_names_the_mistake_and_a_panic_is_only_a_failure() {
    let report = Candidate::new()
        .legalpos(outflank::legalpos)
        .color(
            |(x, y), state| {
                if x > 8 { panic!("no column {x}") } else { outflank::color((x, y), state) }
            },
        )
        .r#move(|at, state| placed(at, state, &DIRECTIONS[..7]))
        .show(|_| todo!())
        .check();
    let failing = report.of(Function::Move).unwrap().smallest_failure().unwrap();
    assert_eq!(failing.state().unwrap().pieces().count(), 2);
    assert!(report.of(Function::Flanks).is_none() && !report.of(Function::Show).unwrap().passed());
    snapshot("testing_report", &report.to_string());
}

#[test]
fn a_checked_move_must_allow_what_is_legal_and_nothing_else() {
    let refuses = Candidate::new().play(|at, state| checked(at, state, &DIRECTIONS[..7])).check();
    let allows = Candidate::new().play(|at, state| Some(placed(at, state, &DIRECTIONS))).check();
    assert_eq!(
        refuses.functions()[0].mistake(),
        Some("refuses a legal move, as if it never looks up and to the left")
    );
    snapshot("testing_play", &format!("{refuses}{allows}"));
}

#[test]
fn a_key_finds_what_the_generated_cases_do_not() {
    let candidate = Candidate::new().legalpos(|at| at == (341, 1) || outflank::legalpos(at));
    assert!(candidate.check().passed());
    let key: Key =
        Key::from_calls([Call::LegalPos((341, 1))]).unwrap().to_string().parse().unwrap();
    assert_eq!(candidate.key(&key).check().functions()[0].smallest_failure(), key.calls().first());
    assert!(
        Key::from_script("legalpos(1,1);\nshow(nothing)")
            .unwrap_err()
            .to_string()
            .starts_with("line 2")
    );
    assert_eq!(Key::from_script("move((4,4),init)").unwrap().skipped().count(), 1);
}

/// Shrinks generated values that are `failing` as far as they go. All on the way must be `valid`.
fn smallest<T: Arbitrary + Debug>(
    valid: impl Fn(&T) -> bool,
    failing: impl Fn(&T) -> bool,
) -> Vec<T> {
    let mut g = Gen::from_size_and_seed(100, 5);
    let shrunk = |mut value: T| {
        while let Some(next) =
            value.shrink().inspect(|next| assert!(valid(next), "{next:?}")).find(&failing)
        {
            value = next;
        }
        value
    };
    let values = (0..40).map(|_| T::arbitrary(&mut g)).inspect(|value| assert!(valid(value)));
    let found = Vec::from_iter(values.filter(&failing).map(shrunk));
    assert!(found.len() > 5);
    found
}

#[test]
fn generated_values_shrink_to_the_smallest_of_their_own_kind() {
    let count = |state: &State| state.pieces().count();
    let scattered = smallest(|_| true, |ScatteredState(state)| count(state) >= 3);
    assert!(scattered.iter().all(|one| count(&one.0) == 3));

    let start = Game::new(Passing::WhenBlocked);
    let played = smallest(
        |one: &PlayedState| *one.game().history()[0] == start,
        |one| count(one.state()) >= 30,
    );
    assert!(played.iter().all(|one| count(one.state()) == 30));

    let moves = smallest(|one: &LegalMove| is_legal(one.position, &one.state), |_| true);
    assert!(
        moves
            .iter()
            .all(|one| count(&one.state)
                == 1 + outflank::game::flips(one.position, &one.state).len())
    );

    assert!(
        smallest(|WholeGame(game)| game.is_over(), |_| true)
            .iter()
            .all(|one| one.0.turns().len() == 9)
    );
    smallest(|WholeGame(game)| game.is_over(), |one| one.0.turns().len() > 50);
}
