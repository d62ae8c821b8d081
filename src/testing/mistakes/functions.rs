//! Classic mistakes in the six functions.

use super::walks::{Walk, placed};
use crate::call::{Call, Function};
use crate::testing::reply::{Board, Reply};
use crate::{Color, DIRECTIONS, Direction, Position, State, color, emptysquare, legalpos};

pub struct Mistake {
    pub says: String,
    pub replies: Box<Replies>,
}

/// The replies that someone who made a mistake might give.
type Replies = dyn Fn(&Call) -> Vec<Reply>;

/// What the mistake says, if one explains all these answers.
pub fn explaining(function: Function, answers: &[(&Call, &Reply)]) -> Option<String> {
    let explains = |mistake: &Mistake| {
        answers.iter().all(|(call, reply)| (mistake.replies)(call).contains(reply))
    };
    catalogue(function).into_iter().find(explains).map(|mistake| mistake.says)
}

pub fn catalogue(function: Function) -> Vec<Mistake> {
    match function {
        Function::LegalPos => of_legalpos(),
        Function::Color => of_color(),
        Function::EmptySquare => of_emptysquare(),
        Function::Flanks => of_flanks(),
        Function::Move => of_move(),
        Function::Show => of_show(),
    }
}

/// A mistake with one reply, from whichever of these arguments the function has.
fn mistake(
    says: impl Into<String>,
    reply: impl Fn(Position, &State, Direction) -> Reply + 'static,
) -> Mistake {
    let bare = State::of(Color::Black, []);
    let replies = move |call: &Call| {
        let (at, direction) =
            (call.position().unwrap_or_default(), call.direction().unwrap_or_default());
        vec![reply(at, call.state().unwrap_or(&bare), direction)]
    };
    Mistake { says: says.into(), replies: Box::new(replies) }
}

fn of_legalpos() -> Vec<Mistake> {
    let test = |says, test: fn(i32, i32) -> bool| {
        mistake(says, move |(x, y), _, _| Reply::Bool(test(x, y)))
    };
    let range = |says, low: i32, high: i32| {
        mistake(says, move |(x, y), _, _| Reply::Bool(x.min(y) >= low && x.max(y) <= high))
    };
    vec![
        range("accepts 0 as a coordinate", 0, 8),
        range("accepts 9 as a coordinate", 1, 9),
        range("counts from 0 to 7 instead of from 1 to 8", 0, 7),
        range("refuses 8 as a coordinate", 1, 7),
        range("refuses 1 as a coordinate", 2, 8),
        range("refuses the squares on the edge", 2, 7),
        range("has no lower bound", i32::MIN, 8),
        range("has no upper bound", 1, i32::MAX),
        test("checks only x", |x, _| legalpos((x, 1))),
        test("checks only y", |_, y| legalpos((1, y))),
        test("is content when just one coordinate is on the board", |x, y| {
            legalpos((x, 1)) || legalpos((1, y))
        }),
    ]
}

fn of_color() -> Vec<Mistake> {
    fn number(at: Position, state: &State) -> i64 {
        color(at, state).map_or(0, |color| color as i64)
    }
    let answers = |says, answer: fn(Position, &State) -> Option<i64>| {
        mistake(says, move |at, state, _| answer(at, state).map_or(Reply::refusal(), Reply::Int))
    };
    vec![
        answers("raises an exception off the board instead of giving 0", |at, s| {
            legalpos(at).then(|| number(at, s))
        }),
        answers("has no case for a square without a piece", |at, s| color(at, s).map(|c| c as i64)),
        answers("swaps x and y", |(x, y), s| Some(number((y, x), s))),
        answers("swaps Black and White", |at, s| Some(-number(at, s))),
        answers("gives the colour of the player instead of the piece", |at, s| {
            Some(number(at, s).abs() * s.player() as i64)
        }),
    ]
}

fn of_emptysquare() -> Vec<Mistake> {
    let test = |says, test: fn(Position, &State) -> bool| {
        mistake(says, move |at, s, _| Reply::Bool(test(at, s)))
    };
    vec![
        test("answers the opposite", |at, s| !emptysquare(at, s)),
        test("takes a black piece for an empty square", |at, s| color(at, s) != Some(Color::White)),
        test("takes a white piece for an empty square", |at, s| color(at, s) != Some(Color::Black)),
        test("sees only the player's own pieces", |at, s| color(at, s) != Some(s.player())),
        test("swaps x and y", |(x, y), s| emptysquare((y, x), s)),
    ]
}

fn of_flanks() -> Vec<Mistake> {
    let count = |says, count: fn(i64) -> i64| {
        mistake(says, move |at, s, d| Reply::Int(count(Walk::Right.run(at, s, d).len() as i64)))
    };
    let turned = |says, turn: fn(Direction) -> Direction| {
        mistake(says, move |at, s, d| Reply::Int(Walk::Right.run(at, s, turn(d)).len() as i64))
    };
    let walks = Walk::mistaken().into_iter();
    let walks = walks.map(|walk| {
        mistake(walk.says(), move |at, s, d| Reply::Int(walk.run(at, s, d).len() as i64))
    });
    let others = [
        count("always answers 0", |_| 0),
        count("counts the closing piece too", |run| if run > 0 { run + 1 } else { 0 }),
        count("counts one piece too few", |run| (run - 1).max(0)),
        count("answers 1 however long the run is", |run| run.min(1)),
        turned("walks the opposite way", |(dx, dy)| (-dx, -dy)),
        turned("swaps dx and dy", |(dx, dy)| (dy, dx)),
        turned("has y growing downwards", |(dx, dy)| (dx, -dy)),
    ];
    others.into_iter().chain(walks).collect()
}

fn of_move() -> Vec<Mistake> {
    fn after(at: Position, state: &State, flipped: &[Position]) -> Reply {
        Reply::Board(Board::of(&placed(at, state, flipped)))
    }
    type Pieces = Vec<(Position, i32)>;
    // Spoils a right move, given the square, the mover, the flipped squares and the right pieces.
    let spoilt = |says, spoil: fn(Position, i32, &[Position], &mut Pieces) -> i32| {
        mistake(says, move |at, state, _| {
            let flipped = Walk::Right.flips(at, state);
            let mut pieces = Board::of(&placed(at, state, &flipped)).pieces.unwrap_or_default();
            let player = spoil(at, state.player() as i32, &flipped, &mut pieces);
            Reply::Board(Board::new(player, pieces))
        })
    };
    let runs = |says, keep: fn(Vec<Position>) -> Vec<Position>| {
        mistake(says, move |at, s, _| {
            after(at, s, &DIRECTIONS.map(|d| keep(Walk::Right.run(at, s, d))).concat())
        })
    };
    let idle = |says, instead: fn(&State) -> Reply| {
        mistake(says, move |at, s, _| match Walk::Right.flips(at, s) {
            none if none.is_empty() => instead(s),
            flipped => after(at, s, &flipped),
        })
    };
    let one_direction = |call: &Call| {
        let Call::Move(at, ref state) = *call else { return Vec::new() };
        let mut runs = Vec::from_iter(DIRECTIONS.map(|d| Walk::Right.run(at, state, d)));
        if runs.iter().any(|run| !run.is_empty()) {
            runs.retain(|run| !run.is_empty());
        }
        runs.iter().map(|run| after(at, state, run)).collect()
    };
    let others = [
        spoilt("does not hand over the turn", |_, mover, _, _| mover),
        spoilt("always gives the turn to White", |_, _, _, _| 1),
        spoilt("always gives the turn to Black", |_, _, _, _| -1),
        spoilt("keeps the turn when nothing flips", |_, mover, flipped, _| {
            if flipped.is_empty() { mover } else { -mover }
        }),
        spoilt("does not add the new piece", |at, mover, _, pieces| {
            pieces.retain(|piece| piece.0 != at);
            -mover
        }),
        spoilt("gives the new piece the opponent's colour", |at, mover, _, pieces| {
            pieces.iter_mut().filter(|piece| piece.0 == at).for_each(|piece| piece.1 = -mover);
            -mover
        }),
        spoilt(
            "adds the flipped pieces without removing the old ones",
            |_, mover, flipped, pieces| {
                pieces.extend(flipped.iter().map(|&at| (at, -mover)));
                -mover
            },
        ),
        spoilt(
            "removes the outflanked pieces instead of flipping them",
            |_, mover, flipped, pieces| {
                pieces.retain(|piece| !flipped.contains(&piece.0));
                -mover
            },
        ),
        runs("flips nothing", |_| Vec::new()),
        runs("flips only the first piece of a run", |run| run.into_iter().take(1).collect()),
        runs("flips all but the last piece of a run", |run| {
            run.into_iter().rev().skip(1).collect()
        }),
        idle("refuses a move that flips nothing, which the handout still asks it to make", |_| {
            Reply::refusal()
        }),
        idle("ignores a move that flips nothing, which the handout still asks it to make", |s| {
            Reply::Board(Board::of(s))
        }),
        Mistake {
            says: "flips in only one direction at a time".into(),
            replies: Box::new(one_direction),
        },
    ];
    // Flipping one's own pieces to one's own colour is the same as flipping nothing.
    let walks = Walk::mistaken().into_iter().filter(|&walk| walk != Walk::ForOpponent);
    let walks =
        walks.map(|walk| mistake(walk.says(), move |at, s, _| after(at, s, &walk.flips(at, s))));
    others.into_iter().chain(walks).collect()
}

fn of_show() -> Vec<Mistake> {
    let drawn = |says, player: fn(i32) -> i32, square: fn(Position) -> Position, sign: i32| {
        mistake(says, move |_, state, _| {
            let pieces = state.pieces().map(|(at, color)| (square(at), sign * color as i32));
            Reply::Board(Board::new(player(state.player() as i32), pieces))
        })
    };
    vec![
        drawn(
            "prints the board upside down: y = 8 belongs at the top",
            |p| p,
            |(x, y)| (x, 9 - y),
            1,
        ),
        drawn("prints each row from right to left", |p| p, |(x, y)| (9 - x, y), 1),
        drawn("prints the board turned half way round", |p| p, |(x, y)| (9 - x, 9 - y), 1),
        drawn("swaps x and y", |p| p, |(x, y)| (y, x), 1),
        drawn("takes x for the row, counted from the top", |p| p, |(x, y)| (y, 9 - x), 1),
        drawn("swaps `*` and `O`", |p| -p, |at| at, -1),
        drawn("swaps `*` and `O` on the board", |p| p, |at| at, -1),
        drawn("names the player who has just moved", |p| -p, |at| at, 1),
        drawn("always says that Black is to move", |_| -1, |at| at, 1),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cases::Suite;

    #[test]
    fn the_generated_cases_catch_every_mistake_under_any_seed() {
        for seed in 0..20 {
            let suite = Suite::new(seed, &[]);
            for function in Function::ALL {
                for Mistake { says, replies } in catalogue(function) {
                    let caught = suite
                        .cases(function)
                        .iter()
                        .any(|case| !replies(&case.call).contains(&case.expected));
                    assert!(caught, "seed {seed} misses: {function} {says}");
                }
            }
        }
    }

    #[test]
    fn each_mistake_is_told_from_the_others_and_from_a_right_function() {
        let suite = Suite::new(1, &[]);
        for function in Function::ALL {
            let calls = || suite.cases(function).iter().map(|case| &case.call);
            let name =
                |replies: Vec<Reply>| explaining(function, &Vec::from_iter(calls().zip(&replies)));
            assert_eq!(name(calls().map(Reply::to).collect()), None);
            for Mistake { says, replies } in catalogue(function) {
                assert_eq!(name(calls().map(|call| replies(call).remove(0)).collect()), Some(says));
            }
        }
    }

    #[test]
    fn the_walk_that_the_mistakes_depart_from_is_right() {
        for case in Suite::new(1, &[]).cases(Function::Move) {
            let Call::Move(at, ref state) = case.call else { unreachable!() };
            assert_eq!(
                Ok(placed(at, state, &Walk::Right.flips(at, state))),
                crate::r#move(at, state)
            );
        }
    }
}
