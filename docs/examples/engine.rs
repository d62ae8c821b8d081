//! A small engine of the kind that you might write, and the glue that holds it to our rules.
//!
//! `cargo run --example engine`

use outflank::game::Turn;
use outflank::testing::{Candidate, Report};
use outflank::{Color, DIRECTIONS, Piece, Position, State};

#[derive(Clone)]
struct Engine {
    player: Color,
    cells: [[Option<Color>; 8]; 8],
}

impl Engine {
    fn at(&self, (x, y): Position) -> Option<Color> {
        let index = |n: i32| usize::try_from(n - 1).ok();
        *self.cells.get(index(x)?)?.get(index(y)?)?
    }

    fn set(&mut self, (x, y): Position, color: Color) {
        self.cells[x as usize - 1][y as usize - 1] = Some(color);
    }

    fn flips(&self, (x, y): Position) -> Vec<Position> {
        let mut flips = Vec::new();
        for (dx, dy) in DIRECTIONS {
            let step = |n: i32| (x + n * dx, y + n * dy);
            let run = (1..).take_while(|&n| self.at(step(n)) == Some(!self.player)).count() as i32;
            if self.at((x, y)).is_none() && self.at(step(run + 1)) == Some(self.player) {
                flips.extend((1..=run).map(step));
            }
        }
        flips
    }

    fn moves(&self) -> Vec<Position> {
        squares().filter(|&at| !self.flips(at).is_empty()).collect()
    }

    fn is_over(&self) -> bool {
        let passed = Engine { player: !self.player, ..self.clone() };
        self.moves().is_empty() && passed.moves().is_empty()
    }

    /// Makes a legal move, and then passes for an opponent who has none.
    fn play(&mut self, at: Position) {
        for square in self.flips(at).into_iter().chain([at]) {
            self.set(square, self.player);
        }
        self.player = !self.player;
        if self.moves().is_empty() {
            self.player = !self.player;
        }
    }
}

fn squares() -> impl Iterator<Item = Position> {
    (1..=8).flat_map(|x| (1..=8).map(move |y| (x, y)))
}

// The glue.

impl Engine {
    fn of(state: &State) -> Engine {
        let mut engine = Engine { player: state.player(), cells: Default::default() };
        state.pieces().for_each(|(at, color)| engine.set(at, color));
        engine
    }

    /// Who is to move, if anyone, and the pieces.
    fn standing(&self) -> (Option<Color>, Vec<Piece>) {
        let pieces = squares().filter_map(|at| Some((at, self.at(at)?)));
        ((!self.is_over()).then_some(self.player), pieces.collect())
    }

    /// This engine passes by itself, so it has nothing to do for a pass.
    fn take(&mut self, turn: Turn) -> (Option<Color>, Vec<Piece>) {
        if let Turn::Move(at) = turn {
            self.play(at);
        }
        self.standing()
    }
}

fn replay(moves: &[Position]) -> (Option<Color>, Vec<Piece>) {
    let mut engine = Engine::of(&outflank::init());
    let after_each = moves.iter().map(|&at| engine.take(Turn::Move(at)));
    after_each.last().unwrap_or_else(|| engine.standing())
}

fn check() -> Report {
    Candidate::new()
        .legal_moves(|state| Engine::of(state).moves())
        .is_over(|state| Engine::of(state).is_over())
        .game(replay)
        .check()
}

fn main() {
    print!("{}", check());
}

#[test]
fn it_follows_the_rules() {
    let report = check();
    assert!(report.passed(), "{report}");
}
