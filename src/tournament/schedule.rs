//! Who plays whom. It is pure, and knows the players only by their numbers.

use std::collections::HashSet;

use super::ratings::{self, Encounter};
use crate::dice::Dice;

/// With more players than this, not everyone meets everyone.
const MOST_IN_ROUND_ROBIN: usize = 16;
/// A round robin has enough openings to give each player at least this many games.
const FEWEST_GAMES: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// One round, in which everyone meets everyone.
    RoundRobin,
    /// In each round, everyone meets one other. Even rounds pair players of about the same rating, which
    /// tells their order. Odd rounds are drawn by lot, which tells how far the top is from the bottom.
    Swiss { rounds: usize },
}

impl Format {
    pub fn for_field(players: usize) -> Format {
        if players <= MOST_IN_ROUND_ROBIN {
            return Format::RoundRobin;
        }
        // A knock-out would take half as many, and would find only the winner.
        Format::Swiss { rounds: 2 * players.next_power_of_two().ilog2() as usize }
    }

    pub fn rounds(self) -> usize {
        if let Format::Swiss { rounds } = self { rounds } else { 1 }
    }

    /// How many openings two players play when they meet, unless the teacher says.
    pub fn usual_openings(self, players: usize) -> usize {
        match self {
            Format::RoundRobin => FEWEST_GAMES.div_ceil(2 * players.saturating_sub(1).max(1)),
            Format::Swiss { .. } => 1,
        }
    }

    /// The pairs of a round, counting from 1.
    pub fn pairs(
        self,
        round: usize,
        players: usize,
        so_far: &[Encounter],
        dice: &mut Dice,
    ) -> Vec<(usize, usize)> {
        if self == Format::RoundRobin {
            return (0..players).flat_map(|one| (0..one).map(move |other| (other, one))).collect();
        }
        let mut order = Vec::from_iter(0..players);
        dice.shuffle(&mut order);
        if round.is_multiple_of(2) {
            let ratings = ratings::fit(players, so_far);
            // Rounding keeps the order of equals the same on every machine.
            order.sort_by_key(|&player| ratings[player].value.round() as i64);
        }
        neighbours(order, so_far)
    }
}

/// From the end of the line, each meets the nearest whom they have not met.
fn neighbours(mut waiting: Vec<usize>, so_far: &[Encounter]) -> Vec<(usize, usize)> {
    let players = waiting.len();
    let (mut met, mut games) = (HashSet::new(), vec![0; players]);
    for &Encounter { black, white, .. } in so_far {
        met.extend([(black, white), (white, black)]);
        games[black] += 1;
    }
    if !players.is_multiple_of(2) {
        // The first of those who have played most sits this round out.
        let most = games.iter().max();
        waiting
            .remove(waiting.iter().position(|&player| Some(&games[player]) == most).unwrap_or(0));
    }
    let mut pairs = Vec::new();
    while let Some(top) = waiting.pop() {
        let new = waiting.iter().rposition(|&other| !met.contains(&(top, other)));
        pairs.push((top, waiting.remove(new.unwrap_or(waiting.len() - 1))));
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A whole tournament between players of known ratings, whose games are thrown with dice.
    fn simulated(truth: &[f64], dice: &mut Dice) -> Vec<Encounter> {
        let (players, mut games) = (truth.len(), Vec::new());
        let format = Format::for_field(players);
        for round in 1..=format.rounds() {
            for (one, other) in format.pairs(round, players, &games, dice) {
                for (black, white) in
                    [(one, other), (other, one)].repeat(format.usual_openings(players))
                {
                    let chance = 1.0 / (1.0 + 10_f64.powf((truth[white] - truth[black]) / 400.0));
                    let blacks_points =
                        f64::from(u8::from((dice.below(10_000) as f64) < chance * 1e4));
                    games.push(Encounter { black, white, blacks_points });
                }
            }
        }
        games
    }

    /// Evenly from 1000 to 2000, in no order.
    fn field(players: usize, dice: &mut Dice) -> Vec<f64> {
        let mut truth =
            Vec::from_iter((0..players).map(|n| 1000.0 + 1000.0 * n as f64 / (players - 1) as f64));
        dice.shuffle(&mut truth);
        truth
    }

    #[test]
    fn everyone_gets_as_many_games_but_for_one_bye_and_the_cost_is_n_log_n() {
        let dice = &mut Dice::new(1);
        for (players, each) in
            [(3, 32), (9, 32), (16, 30), (17, 20), (18, 20), (103, 28), (303, 36)]
        {
            let games = simulated(&field(players, dice), dice);
            for player in 0..players {
                let own =
                    games.iter().filter(|game| [game.black, game.white].contains(&player)).count();
                assert!(
                    own == each || (own == each - 2 && players > 16 && players % 2 == 1),
                    "{own} among {players}"
                );
            }
            assert!(games.iter().all(|game| game.black != game.white));
        }
    }

    #[test]
    fn swiss_rounds_seldom_repeat_a_pair() {
        let dice = &mut Dice::new(2);
        let games = simulated(&field(103, dice), dice);
        let distinct = HashSet::<_>::from_iter(games.iter().map(|game| (game.black, game.white)));
        assert!(distinct.len() * 100 >= games.len() * 98, "{} of {}", distinct.len(), games.len());
    }

    #[test]
    fn about_95_in_100_true_ratings_lie_within_their_margins() {
        let dice = &mut Dice::new(3);
        for (players, tournaments) in [(10, 100), (100, 10)] {
            let mut inside = 0;
            for _ in 0..tournaments {
                let truth = field(players, dice);
                let fitted = ratings::fit(players, &simulated(&truth, dice));
                inside += fitted
                    .iter()
                    .zip(truth)
                    .filter(|(one, truth)| (one.value - truth).abs() <= one.margin)
                    .count();
            }
            println!("{inside} of 1000 are inside, among {players} players");
            assert!((900..=985).contains(&inside), "{inside} of 1000, among {players}");
        }
    }
}
