//! A player's games against ours, when it is graded.

use anyhow::Result;

use super::ready::{Candidate, Player};
use crate::Color;
use crate::contest::{Foul, Machine, Played, openings, play_out};
use crate::dice::Dice;
use crate::grade::findings::{Play, PlayerFinding, Series};
use crate::grade::sandbox::Confinement;

/// When no marks depend on the games, a player gets this many times the limit of one move for them all.
const PATIENCE: f64 = 10.0;

/// The games that each player is given.
#[derive(Default)]
pub struct Trial {
    pub opponents: Vec<Machine>,
    /// Against each opponent. It is even.
    pub games: usize,
    /// Whether a bonus depends on the games. If so, a slow player gets them all.
    pub is_for_marks: bool,
}

impl Trial {
    pub fn run(
        &self,
        found: Candidate,
        confinement: &Confinement,
        seed: u64,
    ) -> Result<PlayerFinding> {
        let play = match found.player {
            Ok(player) => self.play(&player, confinement, seed)?,
            Err(why) => Play::Unplayable(why),
        };
        Ok(PlayerFinding { name: found.name, place: found.place, play })
    }

    fn play(&self, player: &Player, confinement: &Confinement, seed: u64) -> Result<Play> {
        let none_yet = |ours: &Machine| Series { opponent: ours.to_string(), ..Series::default() };
        let mut series = Vec::from_iter(self.opponents.iter().map(none_yet));
        let (mut dice, mut first_forfeit, mut seconds) = (Dice::new(seed), None, 0.0);
        for opening in openings(self.games / 2, &mut dice) {
            let opening = Player::start([player], &opening);
            let mut is_endless = true;
            for (ours, series) in self.opponents.iter().zip(&mut series) {
                for side in [Color::Black, Color::White] {
                    let mut seat = player.sit(confinement, side, &opening, dice.roll())?;
                    let mut other = ours.player(side.opponent(), dice.roll());
                    let played = match side {
                        Color::Black => play_out(opening.clone(), &mut *seat, &mut other)?,
                        Color::White => play_out(opening.clone(), &mut other, &mut *seat)?,
                    };
                    seconds += seat.seconds();
                    is_endless &= played.foul_of(side) == Some(&Foul::OutOfTime);
                    count(series, &played, side);
                    if first_forfeit.is_none() && played.foul_of(side).is_some() {
                        first_forfeit = Some(Box::new(player.forfeit(played)));
                    }
                }
            }
            let is_slow = seconds > PATIENCE * confinement.limits.step_seconds();
            if is_endless || (is_slow && !self.is_for_marks) {
                break;
            }
        }
        let is_cut_short = series.iter().any(|one| one.games < self.games);
        Ok(Play::Games { series, is_cut_short, first_forfeit })
    }
}

fn count(series: &mut Series, played: &Played, side: Color) {
    series.games += 1;
    series.wins += usize::from(played.winner() == Some(side));
    series.draws += usize::from(played.winner().is_none());
    series.forfeits += usize::from(played.foul_of(side).is_some());
}
