//! `serde` for the library's values, in the handout's spelling: a colour is -1 or 1, and a state is
//! `[player, [[[x, y], colour], ...]]`. Reading checks all that the constructors check.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::{Game, Passing, Turn};
use crate::{Color, Piece, State};

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (*self as i32).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Color, D::Error> {
        Color::try_from(i32::deserialize(deserializer)?).map_err(Error::custom)
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.player(), Vec::from_iter(self.pieces())).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<State, D::Error> {
        let (player, pieces) = <(Color, Vec<Piece>)>::deserialize(deserializer)?;
        State::new(player, pieces).map_err(Error::custom)
    }
}

impl Serialize for Turn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Turn {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Turn, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct Played {
    passing: Passing,
    start: State,
    turns: Vec<Turn>,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let start = self.history()[0].state().clone();
        Played { passing: self.passing(), start, turns: self.turns() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        let Played { passing, start, turns } = Played::deserialize(deserializer)?;
        let take = |game: Game, turn| {
            game.take(turn).map_err(|why| Error::custom(format!("{turn}: {why}")))
        };
        turns.into_iter().try_fold(Game::starting_at(start, passing), take)
    }
}
