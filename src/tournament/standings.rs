//! The table that the games add up to.

use super::ratings::{self, Rating};
use super::rounds::Fixture;
use crate::Color;
use crate::game::Score;

pub struct Standing<'a> {
    /// The entrant's number.
    pub entrant: usize,
    /// From 1. Those with the same rating share one.
    pub rank: usize,
    /// In whole points.
    pub rating: Rating,
    /// Each of their games, and their side in it.
    pub games: Vec<(&'a Fixture, Color)>,
}

/// The best first.
pub fn of(entrants: usize, fixtures: &[Fixture]) -> Vec<Standing<'_>> {
    let ratings = ratings::fit(entrants, &Vec::from_iter(fixtures.iter().map(Fixture::encounter)));
    let standing = |(entrant, Rating { value, margin })| {
        let rating = Rating { value: f64::round(value), margin: f64::round(margin) };
        Standing { entrant, rank: 0, rating, games: Vec::new() }
    };
    let mut table = Vec::from_iter(ratings.into_iter().enumerate().map(standing));
    for fixture in fixtures {
        for side in [Color::Black, Color::White] {
            table[fixture.player(side)].games.push((fixture, side));
        }
    }
    table.sort_by(|a, b| b.rating.value.total_cmp(&a.rating.value).then(b.discs().cmp(&a.discs())));
    for n in 0..table.len() {
        let is_tied = n > 0 && table[n - 1].rating.value == table[n].rating.value;
        table[n].rank = if is_tied { table[n - 1].rank } else { n + 1 };
    }
    table
}

impl Standing<'_> {
    /// Its wins, draws and losses. A forfeit is a loss.
    pub fn record(&self) -> [usize; 3] {
        [1.0, 0.5, 0.0].map(|points| {
            self.games.iter().filter(|(game, side)| game.played.points(*side) == points).count()
        })
    }

    pub fn forfeits(&self) -> impl Iterator<Item = &Fixture> {
        self.games
            .iter()
            .filter(|(game, side)| game.played.foul_of(*side).is_some())
            .map(|&(game, _)| game)
    }

    pub fn discs(&self) -> usize {
        self.games.iter().map(|(game, side)| game.discs(*side)).sum()
    }
}

impl Fixture {
    /// As tournaments count them: the winner gets the empty squares, and after a forfeit all 64.
    pub fn discs(&self, side: Color) -> usize {
        if let Some((loser, _)) = self.played.forfeit {
            return if loser == side { 0 } else { 64 };
        }
        let Score { black, white } = self.played.score.official();
        if side == Color::Black { black } else { white }
    }
}
