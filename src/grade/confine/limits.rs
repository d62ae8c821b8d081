//! The time and memory that a program may use. A rubric can change them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// For one call of a function.
    pub seconds: f64,
    pub memory_mb: u32,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { seconds: 0.5, memory_mb: 512 }
    }
}

impl Limits {
    /// For loading a file, or one turn of a game.
    pub fn step_seconds(&self) -> f64 {
        6.0 * self.seconds
    }

    /// For one process, all told.
    pub fn run_seconds(&self) -> f64 {
        120.0 * self.seconds
    }

    pub fn bytes(&self) -> u64 {
        u64::from(self.memory_mb) << 20
    }
}
