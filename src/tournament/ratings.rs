//! Ratings on Elo's scale, fitted to all the games at once. So the order of the games does not matter.
//!
//! It is Bradley and Terry's model: a lead of 400 points makes a win ten times as likely as a loss.

use std::f64::consts::LN_10;

const AVERAGE: f64 = 1500.0;
/// Rating points to one unit of the logarithm of the odds.
const SCALE: f64 = 400.0 / LN_10;
/// How far players are thought to lie from the average before any game, in those units, and how many
/// players' worth of weight that guess has.
const USUAL_SPREAD: f64 = 400.0 / SCALE;
const WEIGHT_OF_USUAL: f64 = 2.0;
const MOST_SWEEPS: usize = 2000;

/// One game. The players are numbered from 0.
pub struct Encounter {
    pub black: usize,
    pub white: usize,
    /// 1, a half or 0.
    pub blacks_points: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
}

/// The ratings under which these results are likeliest, given that a player is probably no further from
/// the average than the others are. Without that, one who wins every game would have no finite rating.
pub fn fit(players: usize, games: &[Encounter]) -> Vec<Rating> {
    // Each player's opponent and points in each of their games.
    let mut records = vec![Vec::new(); players];
    for game in games {
        records[game.black].push((game.white, game.blacks_points));
        records[game.white].push((game.black, 1.0 - game.blacks_points));
    }
    let (mut strengths, mut variances) = (vec![0.0; players], vec![0.0; players]);
    let mut spread = USUAL_SPREAD;
    for _ in 0..MOST_SWEEPS {
        let mut largest_step: f64 = 0.0;
        for (player, record) in records.iter().enumerate() {
            let (surplus, information) = evidence(strengths[player], record, &strengths, spread);
            // Newton's step, kept short so that it cannot overshoot.
            let step = (surplus / information).clamp(-1.0, 1.0);
            strengths[player] += step;
            variances[player] = 1.0 / information;
            largest_step = largest_step.max(step.abs());
        }
        let mean = strengths.iter().sum::<f64>() / players as f64;
        strengths.iter_mut().for_each(|strength| *strength -= mean);
        let squares = strengths
            .iter()
            .zip(&variances)
            .map(|(strength, variance)| strength * strength + variance);
        let all_squares = squares.sum::<f64>() + WEIGHT_OF_USUAL * USUAL_SPREAD.powi(2);
        let earlier = std::mem::replace(
            &mut spread,
            (all_squares / (players as f64 + WEIGHT_OF_USUAL)).sqrt(),
        );
        if largest_step.max((spread - earlier).abs()) < 1e-6 {
            break;
        }
    }
    let rating = |(strength, variance): (f64, f64)| Rating {
        value: AVERAGE + SCALE * strength,
        margin: 1.96 * SCALE * variance.sqrt(),
    };
    strengths.into_iter().zip(variances).map(rating).collect()
}

/// How many more points a player has than their `own` strength predicts, and how much the games tell of
/// that strength. A game between equals tells most.
fn evidence(own: f64, record: &[(usize, f64)], strengths: &[f64], spread: f64) -> (f64, f64) {
    let pull = spread.powi(-2);
    let (mut surplus, mut information) = (-own * pull, pull);
    for &(opponent, points) in record {
        let expected = 1.0 / (1.0 + (strengths[opponent] - own).exp());
        surplus += points - expected;
        information += expected * (1.0 - expected);
    }
    (surplus, information)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn series(wins: usize, losses: usize) -> Vec<Encounter> {
        let points = [vec![1.0; wins], vec![0.0; losses]].concat().into_iter();
        points.map(|blacks_points| Encounter { black: 0, white: 1, blacks_points }).collect()
    }

    #[test]
    fn ten_wins_to_each_loss_are_a_lead_of_400() {
        let ratings = fit(2, &series(10_000, 1000));
        assert_eq!(Vec::from_iter(ratings.iter().map(|one| one.value.round())), [1700.0, 1300.0]);
    }

    #[test]
    fn four_times_the_games_halve_the_margin() {
        let [few, many] = [100, 400].map(|half| fit(2, &series(half, half))[0].margin);
        assert_eq!([few, many].map(f64::round), [48.0, 24.0]);
    }

    #[test]
    fn winning_every_game_or_playing_none_gives_a_finite_rating() {
        let ratings = fit(3, &series(50, 0));
        assert!(ratings[0].value < 2100.0 && ratings[0].value > ratings[2].value);
        assert!(ratings[2].value.round() == 1500.0 && ratings[2].margin > 700.0);
    }
}
