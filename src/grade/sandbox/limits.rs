//! What a program may use and touch. A rubric can change the time and the memory.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::readable::Grants;

/// The most that a scratch folder may hold.
pub const MAX_DISK: u64 = 64 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// For one call of a function.
    pub seconds: f64,
    pub memory_mb: u32,
    /// A player may use a whole step for each of its moves.
    #[serde(skip)]
    pub is_for_game: bool,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { seconds: 0.5, memory_mb: 512, is_for_game: false }
    }
}

impl Limits {
    pub const CALLS_IN_A_STEP: f64 = 6.0;

    /// For loading a file, or one turn of a game.
    pub fn step_seconds(&self) -> f64 {
        Limits::CALLS_IN_A_STEP * self.seconds
    }

    /// For one process, all told.
    pub fn run_seconds(&self) -> f64 {
        if self.is_for_game { 64.0 * self.step_seconds() } else { 120.0 * self.seconds }
    }

    pub fn bytes(&self) -> u64 {
        u64::from(self.memory_mb) << 20
    }
}

/// What one program may touch.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Guard<'a> {
    pub files: FileGuard,
    pub scratch: &'a Path,
    pub forks: bool,
}

/// What keeps a program from other people's files.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum FileGuard {
    Landlock(Arc<Grants>),
    /// It runs as the user with this id, so each file's own permissions decide.
    User(u32),
}

/// What a program and its children are using at one moment.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub seconds: f64,
    pub bytes: u64,
    pub processes: usize,
    /// Whether any of them is running, or waiting only for a processor or the disk.
    pub busy: bool,
}

#[test]
fn a_player_that_takes_all_its_time_over_every_move_can_finish_its_game() {
    let limits = Limits { is_for_game: true, ..Limits::default() };
    assert!(limits.run_seconds() > 61.0 * limits.step_seconds());
}
