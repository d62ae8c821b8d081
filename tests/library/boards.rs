//! Boards for tests: drawn, played and scattered.

use outflank::game::{Game, Passing, legal_moves};
use outflank::{Color, Position, State};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

pub fn board(drawing: &str) -> State {
    drawing.parse().unwrap()
}

pub fn squares() -> impl Iterator<Item = Position> {
    (1..=8).flat_map(|x| (1..=8).map(move |y| (x, y)))
}

/// A tournament game from squares and passes, a space apart.
pub fn played(turns: &str) -> Game {
    let take = |game: Game, turn: &str| game.take(turn.parse().unwrap()).unwrap();
    turns.split_whitespace().fold(Game::new(Passing::WhenBlocked), take)
}

pub fn check(cases: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 341)).tests(cases).quickcheck(property);
}

pub fn random_game(g: &mut Gen, turns: usize) -> Game {
    (0..turns).fold(Game::new(Passing::WhenBlocked), |game, _| {
        let moves = Vec::from_iter(legal_moves(game.state()));
        g.choose(&moves).map_or_else(|| game.pass(), |&at| game.play(at)).unwrap_or(game)
    })
}

/// Half are reached by play, and half are any scattering of pieces.
#[derive(Clone, Debug)]
pub struct AnyState(pub State);

impl Arbitrary for AnyState {
    fn arbitrary(g: &mut Gen) -> AnyState {
        let roll = |g: &mut Gen| u64::arbitrary(g) as usize % 67;
        if bool::arbitrary(g) {
            let turns = roll(g);
            return AnyState(random_game(g, turns).state().clone());
        }
        let (filled, black) = (roll(g), roll(g));
        let side = |is_black| if is_black { Color::Black } else { Color::White };
        let player = side(bool::arbitrary(g));
        let taken = Vec::from_iter(squares().filter(|_| roll(g) < filled));
        let pieces = taken.into_iter().map(|at| (at, side(roll(g) < black)));
        AnyState(State::new(player, pieces).unwrap())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = AnyState>> {
        let state = self.0.clone();
        let without = move |gone| {
            AnyState(State::new(state.player(), state.pieces().filter(|&p| p != gone)).unwrap())
        };
        Box::new(Vec::from_iter(self.0.pieces()).into_iter().map(without))
    }
}

/// The published move counts, by depth.
pub fn perft_table() -> impl Iterator<Item = (u32, u64)> {
    let rows = include_str!("../data/perft.tsv").lines().filter_map(|line| line.split_once('\t'));
    rows.map(|(depth, count)| (depth.parse().unwrap(), count.parse().unwrap()))
}
