//! Tables of many submissions, and the tests that need more programs. `tests/thorough/run` runs them.

mod browser;
mod commands;
#[cfg(target_os = "linux")]
mod confinement;
mod copies;
mod feedback;
mod forms;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod gradescope;
mod kits;
mod languages;
mod laws;
mod mends;
mod parity;
mod players;
mod scoping;
mod stand_ins;
#[cfg(target_os = "linux")]
mod tools;
mod verdicts_ml;
mod verdicts_perl;

#[allow(dead_code, reason = "each target uses a part of it")]
#[path = "../support/mod.rs"]
mod support;
