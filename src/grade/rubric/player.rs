//! The rubric's `[player]`: the games that a student's player is given, and what they can earn.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::misfit::{Misfit, within};
use crate::contest::Machine;
use crate::grade::examine::player::Trial;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerBonus {
    games: usize,
    pub legal: f64,
    /// An opponent is beaten by winning more than this share of the games.
    pub share: f64,
    pub above_maximum: bool,
    beats: BTreeMap<String, f64>,
}

impl Default for PlayerBonus {
    fn default() -> PlayerBonus {
        PlayerBonus {
            games: 20,
            legal: 0.0,
            share: 0.5,
            above_maximum: false,
            beats: BTreeMap::new(),
        }
    }
}

impl PlayerBonus {
    pub fn is_default(&self) -> bool {
        *self == PlayerBonus::default()
    }

    /// Each opponent with the points for beating it, the weakest first.
    pub fn opponents(&self) -> Vec<(Machine, f64)> {
        let mut all = BTreeMap::from([(Machine::Random, 0.0), (Machine::Mobility, 0.0)]);
        all.extend(
            self.beats.iter().filter_map(|(name, &points)| Some((name.parse().ok()?, points))),
        );
        all.into_iter().collect()
    }

    pub fn most(&self) -> f64 {
        self.legal + self.opponents().iter().map(|(_, points)| points).sum::<f64>()
    }

    pub fn trial(&self) -> Trial {
        let opponents = self.opponents().into_iter().map(|(opponent, _)| opponent).collect();
        Trial { opponents, games: self.games, is_for_marks: self.most() > 0.0 }
    }

    pub(super) fn check(&self) -> Result<(), Misfit> {
        within(&["player", "legal"], self.legal, 0.0..=1e6)?;
        within(&["player", "share"], self.share, 0.0..=0.99)?;
        for (name, &points) in &self.beats {
            let place = ["player", "beats", name];
            within(&place, points, 0.0..=1e6)?;
            // One that goes by the clock would give other marks on another machine.
            if !matches!(
                name.parse(),
                Ok(Machine::Random | Machine::Mobility | Machine::Depth(..=8))
            ) {
                let cause =
                    format!("`{name}` is not random, mobility, or one of search:1 to search:8");
                return Err(Misfit::at(&place, cause));
            }
        }
        let fewest = if self.most() > 0.0 { 2.0 } else { 0.0 };
        within(&["player", "games"], self.games as f64, fewest..=200.0)?;
        if !self.games.is_multiple_of(2) {
            let cause = "`games` must be even, since each opening is played with both colours";
            return Err(Misfit::at(&["player", "games"], cause.to_owned()));
        }
        Ok(())
    }
}

#[test]
fn a_bonus_that_could_not_be_given_fairly_is_refused_at_its_line() {
    for (fields, cause) in [
        ("legal = 1\ngames = 0", "line 3: `games` is 0, and must be from 2 to 200"),
        ("games = 5", "line 2: `games` must be even"),
        ("beats = { 'search:1s' = 1 }", "line 2: `search:1s` is not random, mobility"),
        ("beats.random = -1", "line 2: `random` is -1"),
    ] {
        let said = super::Rubric::read(&format!("[player]\n{fields}")).unwrap_err().to_string();
        assert!(said.starts_with(cause), "{said}");
    }
}
