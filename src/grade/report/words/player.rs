//! The words for a student's player.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::contest::Foul;
use crate::grade::findings::{ForfeitedGame, Play, Series, Unplayable};
use crate::grade::score::{Earned, ShownPlayer};
use crate::picture::Axes;
use crate::testing::evidence::{Evidence, Panel, listed};

/// It follows the player's name.
impl Display for Unplayable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Unplayable::DoesNotCompile(said) => write!(f, "does not compile: {said}"),
            Unplayable::Lacks(said) => write!(f, "needs something that the grader lacks: {said}"),
            Unplayable::DoesNotLoad => {
                f.write_str("raises an exception or does not finish as it is loaded")
            }
            Unplayable::OtherType => f.write_str("does not take just a state and give a position"),
            Unplayable::NoGame => f.write_str("shows no board"),
        }
    }
}

impl ShownPlayer {
    /// What a marker can read aloud.
    pub fn summary(&self) -> String {
        let (series, is_cut_short) = match &self.0.play {
            Play::Unplayable(why) => return format!("Not played. It {why}"),
            Play::Games { series, is_cut_short, .. } => (series, *is_cut_short),
        };
        let sum = |count: fn(&Series) -> usize| series.iter().map(count).sum::<usize>();
        let legality = match sum(|one| one.forfeits) {
            0 => "Always legal.".to_owned(),
            forfeits => format!("Forfeited {forfeits} of {} games.", sum(|one| one.games)),
        };
        let wins =
            series.iter().enumerate().map(|(n, Series { opponent, wins, games, .. })| match n {
                0 => format!("Beat `{opponent}` in {wins} of {games} games"),
                _ if n + 1 == series.len() => format!(", and `{opponent}` in {wins}"),
                _ => format!(", `{opponent}` in {wins}"),
            });
        let cut = if is_cut_short { " It is slow, so the other games were left out." } else { "" };
        format!("{legality} {}.{cut}", String::from_iter(wins))
    }

    /// The board of its first forfeit, if it has one.
    pub fn evidence(&self) -> Vec<Evidence> {
        let Play::Games { first_forfeit: Some(first), .. } = &self.0.play else {
            return Vec::new();
        };
        first.evidence()
    }

    /// Its name, and where it is.
    pub fn heading(&self) -> String {
        format!("`{}`, on line {} of {}", self.0.name, self.0.place.line, self.0.place.file)
    }
}

impl ForfeitedGame {
    /// Only a console program has no call, and it counts rows and columns.
    fn axes(&self) -> Axes {
        if self.call.is_some() { Axes::Handout } else { Axes::Console }
    }

    pub fn evidence(&self) -> Vec<Evidence> {
        let Some((side, foul)) = &self.played.forfeit else { return Vec::new() };
        let (game, axes) = (self.played.game(), self.axes());
        let marked = if let Foul::IllegalMove(at) = foul { vec![*at] } else { Vec::new() };
        let legal = BTreeSet::from_iter(game.board().moves().map(|at| axes.name(at)));
        let legal = Vec::from_iter(legal).join(if axes == Axes::Console { "; " } else { " " });
        let words = foul.words(&game, axes);
        let mut evidence = vec![
            Evidence::note(format!("As {side} on this board, it {words}. Legal here: {legal}.")),
            Evidence::Boards { panels: vec![Panel::new("given", game.state(), axes, marked)] },
        ];
        evidence.push(match &self.call {
            Some(call) => Evidence::code("To see it yourself, call", &call.code),
            None => Evidence::code(
                "To replay the game, paste this into the playground",
                &self.played.moves(" "),
            ),
        });
        evidence
    }
}

impl Serialize for ShownPlayer {
    fn serialize<S: Serializer>(&self, field: S) -> Result<S::Ok, S::Error> {
        let player = &self.0;
        json!({
            "name": player.name,
            "file": player.place.file,
            "line": player.place.line,
            "summary": self.summary(),
            "always_legal": player.is_always_legal(),
            "games": player.series(),
            "evidence": self.evidence(),
        })
        .serialize(field)
    }
}

impl Display for Earned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let legal = (self.legal > 0.0).then(|| format!("{} for being always legal", self.legal));
        let beaten =
            self.beaten.iter().map(|(name, points)| format!("{points} for beating {name}"));
        let limit = if self.above_maximum { "" } else { ", up to the maximum mark" };
        write!(f, "the player's bonus of {}{limit}", listed(legal.into_iter().chain(beaten)))
    }
}
