//! The bonus for a player.

use crate::grade::findings::PlayerFinding;
use crate::grade::rubric::{PlayerBonus, rounded};

/// What a player has earned, before the maximum is thought of.
#[derive(Clone, Debug)]
pub struct Earned {
    pub legal: f64,
    /// Each opponent that is worth points, and was beaten.
    pub beaten: Vec<(String, f64)>,
    pub above_maximum: bool,
}

impl Earned {
    /// `None` if it has earned nothing.
    pub fn by(player: &PlayerFinding, bonus: &PlayerBonus) -> Option<Earned> {
        let mut beaten = Vec::new();
        for (opponent, points) in bonus.opponents() {
            let name = opponent.to_string();
            let series = player.series().iter().find(|series| series.opponent == name);
            // Without the rounding, 0.58 of 50 games would be a little under 29.
            if points > 0.0
                && series
                    .is_some_and(|one| one.wins as f64 > rounded(bonus.share * one.games as f64))
            {
                beaten.push((name, points));
            }
        }
        let legal = if player.is_always_legal() { bonus.legal } else { 0.0 };
        let earned = Earned { legal, beaten, above_maximum: bonus.above_maximum };
        (earned.total() > 0.0).then_some(earned)
    }

    fn total(&self) -> f64 {
        self.legal + self.beaten.iter().map(|(_, points)| points).sum::<f64>()
    }

    /// What it adds to a mark that is this far below its maximum.
    pub fn points(&self, room: f64) -> f64 {
        if self.above_maximum { self.total() } else { self.total().min(room.max(0.0)) }
    }
}
