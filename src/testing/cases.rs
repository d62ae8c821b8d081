//! The cases that every student faces.
//!
//! Every square, direction and run length is enumerated, so that rare situations are certain. The
//! seed only varies colours, lengths of decoys and the crowded boards. No board is bare, because
//! no game's is.

use std::collections::HashMap;
use std::iter::repeat_n;

use crate::call::{Call, Function};
use crate::dice::Dice;
use crate::game::legal_moves;
use crate::rules::ray;
use crate::state::squares;
use crate::testing::reply::Reply;
use crate::{Color, DIRECTIONS, Direction, Position, State};
use crate::{color, emptysquare, init, r#move};

#[derive(Clone)]
pub struct Case {
    /// The kind of situation. After a call that does not finish, the rest of its topic is skipped.
    pub topic: &'static str,
    pub call: Call,
    pub expected: Reply,
}

/// Each function's cases, by topic, and within a topic with the smallest boards first.
#[derive(Clone)]
pub struct Suite([Vec<Case>; 6]);

impl Suite {
    pub fn new(seed: u64, keyed: &[Call]) -> Suite {
        let mut maker = Maker { dice: Dice::new(seed), made: Vec::new() };
        maker.positions();
        for at in squares() {
            maker.lookups(at);
            DIRECTIONS.into_iter().for_each(|direction| maker.lines(at, direction));
            maker.stars(at);
        }
        maker.crowds();
        maker.made.extend(keyed.iter().map(|call| ("the set test cases", call.clone())));

        let mut rank = HashMap::new();
        for (topic, call) in &maker.made {
            let next = rank.len();
            rank.entry((call.function(), *topic)).or_insert(next);
        }
        maker
            .made
            .sort_by_cached_key(|(topic, call)| (rank[&(call.function(), *topic)], size(call)));
        let mut suite = Suite(Default::default());
        for (topic, call) in maker.made {
            suite.0[call.function() as usize].push(Case {
                topic,
                expected: Reply::to(&call),
                call,
            });
        }
        suite
    }

    pub fn cases(&self, function: Function) -> &[Case] {
        &self.0[function as usize]
    }

    pub fn all(&self) -> Vec<&Case> {
        self.0.iter().flatten().collect()
    }

    /// The suite with only those cases that are wanted. They are offered in order.
    pub fn only(mut self, mut is_wanted: impl FnMut(&Case) -> bool) -> Suite {
        self.0.iter_mut().for_each(|cases| cases.retain(&mut is_wanted));
        self
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.0.iter().flatten().map(|case| &case.call)
    }
}

/// The pieces on a call's board, then how far its position is from the board.
pub fn size(call: &Call) -> (usize, u32) {
    let outside = |n: i32| n.abs_diff(n.clamp(1, 8));
    let away = call.position().map_or(0, |(x, y)| outside(x) + outside(y));
    (call.state().map_or(0, |state| state.pieces().count()), away)
}

/// The pieces in the order that a student gets them. The handout promises none, so they are
/// shuffled, in a way that depends on the board alone and can be pasted.
pub fn shuffled(state: &State) -> Vec<(Position, i32)> {
    let mut pieces = Vec::from_iter(state.pieces().map(|(at, color)| (at, color as i32)));
    let seed = pieces.iter().fold(0_u64, |seed, &((x, y), color)| {
        seed.wrapping_mul(1009).wrapping_add((x * 90 + y * 3 + color) as u64)
    });
    Dice::new(seed).shuffle(&mut pieces);
    pieces
}

/// What a square holds, as the player to move sees it.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Own,
    Other,
    Nothing,
}
use Holds::{Nothing, Other, Own};

type Layout = Vec<(Position, Holds)>;

/// From `at`, a run of the opponent's pieces and then `beyond`, as far as the board goes.
fn line(at: Position, direction: Direction, run: usize, beyond: &[Holds]) -> Layout {
    ray(at, direction).zip(repeat_n(Other, run).chain(beyond.iter().copied())).collect()
}

struct Maker {
    dice: Dice,
    made: Vec<(&'static str, Call)>,
}

impl Maker {
    fn side(&mut self) -> Color {
        [Color::Black, Color::White][self.dice.below(2)]
    }

    /// The layout for this player, with `free` left empty and at least one piece.
    fn state(player: Color, layout: &[(Position, Holds)], free: Position) -> State {
        let mut pieces = Vec::from_iter(
            layout
                .iter()
                .filter(|&&(at, holds)| at != free && holds != Nothing)
                .map(|&(at, holds)| (at, if holds == Own { player } else { player.opponent() })),
        );
        pieces.sort_by_key(|&(at, _)| at);
        pieces.dedup_by_key(|&mut (at, _)| at);
        if pieces.is_empty() {
            // Off every line through the free square.
            pieces.push((((free.0 + 1).rem_euclid(8) + 1, (free.1 + 2).rem_euclid(8) + 1), player));
        }
        State::of(player, pieces)
    }

    fn positions(&mut self) {
        let numbers = || (-2..=11).chain([-100, -8, 18, 64, 100]);
        for (x, y) in numbers().flat_map(|x| numbers().map(move |y| (x, y))) {
            let topic = match (x, y) {
                (1..=8, 1..=8) => "squares on the board",
                (..=0, 1..=8) | (1..=8, ..=0) => "positions below 1",
                (_, 1..=8) | (1..=8, _) => "positions above 8",
                _ => "positions off the board both ways",
            };
            self.made.push((topic, Call::LegalPos((x, y))));
            if topic != "squares on the board" && (x.abs() + y.abs() < 20 || x == y) {
                let layout = Vec::from_iter(aliases((x, y)).map(|at| (at, Own)));
                let state = Maker::state(self.side(), &layout, (x, y));
                self.made.push(("positions off the board", Call::Color((x, y), state)));
            }
        }
    }

    fn look_up(&mut self, at: Position, state: &State) {
        let topic = match color(at, state) {
            Some(Color::Black) => "black pieces",
            Some(Color::White) => "white pieces",
            None => "empty squares",
        };
        self.made.push((topic, Call::Color(at, state.clone())));
        self.made.push((topic, Call::EmptySquare(at, state.clone())));
    }

    fn lookups(&mut self, at @ (x, y): Position) {
        let player = self.side();
        for color in [Color::Black, Color::White] {
            self.look_up(at, &State::of(player, [(at, color)]));
        }
        let decoys = [(y, x), (x, 9 - y), (9 - x, y)].map(|decoy| (decoy, Other));
        self.look_up(at, &Maker::state(player, &decoys, at));
    }

    fn lines(&mut self, at: Position, direction @ (dx, dy): Direction) {
        let room = ray(at, direction).count();
        let topic =
            if dx == 0 || dy == 0 { "runs along rows and columns" } else { "diagonal runs" };
        for run in 1..room {
            // The longest runs fit in so few places that each is tried for both players.
            let first = self.side();
            for player in [first, first.opponent()].into_iter().take(if run >= 5 { 2 } else { 1 }) {
                let state = Maker::state(player, &line(at, direction, run, &[Own]), at);
                self.made.push((topic, Call::Flanks(at, state.clone(), direction)));
                self.made.push((topic, Call::Move(at, state)));
            }
        }
        let past = (at.0 + dx * (room as i32 + 1), at.1 + dy * (room as i32 + 1));
        let open = line(at, direction, room, &[]);
        let wrapped = [open.clone(), aliases(past).map(|at| (at, Own)).collect()].concat();
        let some = 1 + self.dice.below(room.saturating_sub(3));
        let decoys = [
            (
                "runs that reach the edge",
                0,
                if room == 1 || self.dice.below(2) == 0 { open } else { wrapped.clone() },
            ),
            ("runs that end at an empty square", 2, line(at, direction, some, &[Nothing, Own])),
            ("runs that end at an empty square", 3, line(at, direction, 0, &[Nothing, Other, Own])),
            ("stopping at the player's first piece", 1, line(at, direction, 0, &[Own, Other, Own])),
            (
                "stopping at the player's first piece",
                4,
                line(at, direction, some, &[Own, Other, Own]),
            ),
        ];
        let short = (room <= 1).then_some(("runs that reach the edge", 0, wrapped));
        for (topic, _, layout) in
            decoys.into_iter().chain(short).filter(|&(_, needs, _)| room >= needs)
        {
            let state = Maker::state(self.side(), &layout, at);
            self.made.push((topic, Call::Flanks(at, state.clone(), direction)));
            // `stars` has each of these for `move` too, in company.
            if at.0 == at.1 || at.0 + at.1 == 9 {
                self.made.push((topic, Call::Move(at, state)));
            }
        }
        // Lines that differ only in what lies beyond their end tell a walk that goes on past the end
        // from one that miscounts.
        let player = [Color::Black, Color::White][(at.0 + at.1) as usize % 2];
        let gap = "runs that end at an empty square";
        let twins: [(_, _, &[Holds]); 4] = [
            (gap, 0, &[Nothing]),
            (gap, 1, &[Nothing]),
            (gap, 1, &[Nothing, Other, Own]),
            ("stopping at the player's first piece", 0, &[Own]),
        ];
        // With no run at all, a few squares are enough.
        let is_wanted = |run: usize| run > 0 || at.0 == at.1;
        for (topic, run, beyond) in twins {
            if is_wanted(run) && room >= run + beyond.len() {
                let state = Maker::state(player, &line(at, direction, run, beyond), at);
                self.made.push((topic, Call::Flanks(at, state, direction)));
            }
        }
    }

    /// Moves that act in many directions at once.
    fn stars(&mut self, at: Position) {
        const ENDINGS: [&[Holds]; 5] =
            [&[Own], &[Own, Other, Own], &[Own, Own], &[Nothing, Own], &[Other; 7]];
        let longest =
            |direction| line(at, direction, ray(at, direction).count().saturating_sub(1), &[Own]);
        let mut layouts = vec![
            DIRECTIONS.map(|d| line(at, d, 1, &[Own])).concat(),
            DIRECTIONS.map(longest).concat(),
        ];
        for _ in 0..2 {
            let arm = |d| line(at, d, self.dice.below(3), ENDINGS[self.dice.below(ENDINGS.len())]);
            layouts.push(DIRECTIONS.map(arm).concat());
        }
        // Every pair of directions, from the centre.
        if at == (4, 4) {
            for (n, &one) in DIRECTIONS.iter().enumerate() {
                layouts.extend(
                    DIRECTIONS[..n]
                        .iter()
                        .map(|&two| [one, two].map(|d| line(at, d, 1, &[Own])).concat()),
                );
            }
        }
        for layout in layouts {
            let state = Maker::state(self.side(), &layout, at);
            self.made.push(("several directions at once", Call::Move(at, state)));
        }
    }

    /// A game's boards, and scattered ones up to the last empty square.
    fn crowds(&mut self) {
        let mut state = init();
        for turn in 0..60 {
            let moves = Vec::from_iter(legal_moves(&state));
            let Some(&at) = self.dice.pick(&moves) else {
                state = state.pass();
                continue;
            };
            self.crowded(at, &state, turn % 10 < 2);
            state = r#move(at, &state).unwrap_or(state);
        }
        for pieces in (20..=63).chain([63; 4]) {
            let mut order = Vec::from_iter(squares());
            self.dice.shuffle(&mut order);
            let layout =
                order[..pieces].iter().map(|&at| (at, [Own, Other, Other][self.dice.below(3)]));
            let layout = Vec::from_iter(layout);
            let state = Maker::state([Color::Black, Color::White][pieces % 2], &layout, order[63]);
            self.crowded(order[63], &state, pieces % 10 == 3);
        }
        for (player, color) in [(Color::Black, Color::White), (Color::White, Color::Black)] {
            self.made.push((
                "crowded boards",
                Call::Show(State::of(player, squares().map(|at| (at, color)))),
            ));
            for at in [(1, 1), (2, 1), (1, 7), (8, 7), (7, 8)] {
                self.made.push(("single pieces", Call::Show(State::of(player, [(at, color)]))));
            }
        }
    }

    fn crowded(&mut self, at: Position, state: &State, thorough: bool) {
        let topic = "crowded boards";
        self.made.push((topic, Call::Move(at, state.clone())));
        let open = DIRECTIONS
            .into_iter()
            .filter(|&d| ray(at, d).next().is_some_and(|next| !emptysquare(next, state)));
        self.made.extend(open.map(|direction| (topic, Call::Flanks(at, state.clone(), direction))));
        if thorough {
            self.made.push((topic, Call::Show(state.clone())));
            let ends = [
                state.pieces().next(),
                state.pieces().last(),
                state.pieces().nth(self.dice.below(4)),
            ];
            for square in ends.into_iter().flatten().map(|(square, _)| square).chain([at]) {
                self.look_up(square, state);
            }
        }
    }
}

/// The squares that a position off the board is mistaken for when an index wraps around.
fn aliases((x, y): Position) -> impl Iterator<Item = Position> {
    let wrap = |n: i32| (n - 1).rem_euclid(8) + 1;
    let carry = |n: i32| (n - 1).div_euclid(8);
    [
        (wrap(x), wrap(y)),
        (wrap(x), wrap(y + carry(x))),
        (wrap(x), wrap(y - carry(x))),
        (wrap(x + carry(y)), wrap(y)),
    ]
    .into_iter()
}
