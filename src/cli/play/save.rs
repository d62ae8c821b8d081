//! How a game in progress is kept.

use std::io;

use crate::game::Game;

/// It is called with the game after each turn.
pub type Save<'a> = &'a mut dyn FnMut(&Game) -> io::Result<()>;
