//! States, moves and games for `quickcheck`. Each shrinks to another of its own kind.
//!
//! ```
//! use outflank::testing::arbitrary::LegalMove;
//!
//! fn adds_one_piece(LegalMove { position, state }: LegalMove) -> bool {
//!     let next = outflank::r#move(position, &state).unwrap();
//!     next.pieces().count() == state.pieces().count() + 1
//! }
//! quickcheck::quickcheck(adds_one_piece as fn(LegalMove) -> bool);
//! ```

use quickcheck::{Arbitrary, Gen};

use super::engine::{Standing, WrongTurn, finished, follow};
use super::panics;
use crate::dice::Dice;
use crate::fast::Board;
use crate::game::{Game, Passing, Turn};
use crate::state::squares;
use crate::{Color, Piece, Position, State};

/// A state that play reaches, at any stage of a game. It shrinks to earlier ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedState(Game);

/// Any pieces at all, whether or not play could reach them. It shrinks by losing pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScatteredState(pub State);

/// A played or scattered state, and a move there that flips something. It shrinks by losing pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegalMove {
    /// The square that is played.
    pub position: Position,
    /// The state before the move.
    pub state: State,
}

/// A game from the start to the end, under the tournament's rules. It shrinks to the shortest
/// game, or to ones that start the same and then always take the first legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WholeGame(pub Game);

impl WholeGame {
    /// Gives your engine each turn in order, passes too. After each, `take` says who is to move, or
    /// `None` if the game is over, and what the pieces are. If that player must pass, the other will
    /// do as well.
    ///
    /// # Errors
    /// At the first turn after which it is wrong, or panics. A property can return that as it is.
    ///
    /// ```
    /// use outflank::game::{Game, Passing};
    /// use outflank::testing::{WrongTurn, arbitrary::WholeGame};
    ///
    /// fn follows_the_rules(whole: WholeGame) -> Result<(), WrongTurn> {
    ///     let mut mine = Game::new(Passing::WhenBlocked); // your own engine goes here
    ///     whole.follow(|turn| {
    ///         mine = mine.take(turn).unwrap();
    ///         let player = (!mine.is_over()).then(|| mine.state().player());
    ///         (player, Vec::from_iter(mine.state().pieces()))
    ///     })
    /// }
    /// quickcheck::quickcheck(follows_the_rules as fn(_) -> _);
    /// ```
    pub fn follow<P: IntoIterator<Item = Piece>>(
        &self,
        mut take: impl FnMut(Turn) -> (Option<Color>, P),
    ) -> Result<(), WrongTurn> {
        follow(&self.0, |turn| panics::caught(|| Standing::new(take(turn))))
    }
}

impl PlayedState {
    /// The state itself.
    pub fn state(&self) -> &State {
        self.0.state()
    }

    /// The game that reached it.
    pub fn game(&self) -> &Game {
        &self.0
    }
}

/// `Gen`'s own numbers favour 0 and the extremes, so it only seeds our dice.
fn dice(g: &mut Gen) -> Dice {
    let bytes = Vec::from_iter(0..=u8::MAX);
    Dice::new(u64::from_le_bytes(std::array::from_fn(|_| g.choose(&bytes).copied().unwrap_or(0))))
}

/// The state with all its pieces gone, then with half, a quarter, and so on down to one.
fn with_fewer_pieces(state: &State) -> Vec<State> {
    let pieces = Vec::from_iter(state.pieces());
    let widths = std::iter::successors(Some(pieces.len()), |width| Some(width / 2));
    let gaps = widths
        .take_while(|&width| width > 0)
        .flat_map(|width| (0..pieces.len()).step_by(width).map(move |from| from..from + width));
    let without = |gap: std::ops::Range<usize>| {
        let kept = (0..pieces.len()).filter(|n| !gap.contains(n));
        State::of(state.player(), kept.map(|n| pieces[n]))
    };
    gaps.map(without).collect()
}

impl Arbitrary for WholeGame {
    fn arbitrary(g: &mut Gen) -> WholeGame {
        let mut dice = dice(g);
        WholeGame(finished(Game::new(Passing::WhenBlocked), |count| dice.below(count)))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = WholeGame>> {
        const SHORTEST: [Position; 9] =
            [(5, 3), (6, 5), (5, 6), (6, 3), (7, 4), (4, 3), (5, 2), (6, 4), (3, 4)];
        if self.0.turns() == SHORTEST.map(Turn::Move) {
            return quickcheck::empty_shrinker();
        }
        let shortest = SHORTEST
            .into_iter()
            .try_fold(Game::new(Passing::WhenBlocked), |game, at| game.play(at));
        // Each of these leaves the game where it did not take the first move, so shrinking ends.
        let steps = self.0.history().into_iter().zip(self.0.turns());
        let forks = steps.filter(|(before, turn)| before.legal_turns().first() != Some(turn));
        let forks = Vec::from_iter(forks.map(|(before, _)| before.clone()));
        let plainer = forks.into_iter().map(|game| finished(game, |_| 0));
        Box::new(shortest.into_iter().chain(plainer).map(WholeGame))
    }
}

impl Arbitrary for PlayedState {
    fn arbitrary(g: &mut Gen) -> PlayedState {
        let WholeGame(whole) = WholeGame::arbitrary(g);
        PlayedState(dice(g).pick(&whole.history()).copied().unwrap_or(&whole).clone())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = PlayedState>> {
        let earlier = self.0.undo().map(Game::history).unwrap_or_default();
        Box::new(Vec::from_iter(earlier.into_iter().cloned().map(PlayedState)).into_iter())
    }
}

impl Arbitrary for ScatteredState {
    fn arbitrary(g: &mut Gen) -> ScatteredState {
        let (mut dice, mut order) = (dice(g), Vec::from_iter(squares()));
        dice.shuffle(&mut order);
        // Long runs need boards that are mostly of one colour.
        let (count, blackness) = (dice.below(65), 1 + dice.below(9));
        let mut side =
            |tenths: usize| if dice.below(10) < tenths { Color::Black } else { Color::White };
        let player = side(5);
        ScatteredState(State::of(player, order[..count].iter().map(|&at| (at, side(blackness)))))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = ScatteredState>> {
        Box::new(with_fewer_pieces(&self.0).into_iter().map(ScatteredState))
    }
}

impl Arbitrary for LegalMove {
    fn arbitrary(g: &mut Gen) -> LegalMove {
        let mut dice = dice(g);
        loop {
            let is_played = dice.below(2) == 0;
            let state = if is_played {
                PlayedState::arbitrary(g).state().clone()
            } else {
                ScatteredState::arbitrary(g).0
            };
            if let Some(&position) = dice.pick(&Vec::from_iter(Board::from(&state).moves())) {
                return LegalMove { position, state };
            }
        }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = LegalMove>> {
        let position = self.position;
        let smaller = with_fewer_pieces(&self.state).into_iter();
        let legal = smaller.filter(move |state| Board::from(state).moves().contains(position));
        Box::new(legal.map(move |state| LegalMove { position, state }))
    }
}
