//! The built command, run as its users run it. What is slow, or needs more programs than Poly/ML,
//! Perl, Python and a C compiler, belongs in `tests/thorough`.

mod calling;
#[cfg(target_os = "linux")]
mod confinement;
mod games;
#[cfg(unix)]
mod installing;
mod keys;
mod kits;
mod languages;
mod lecture;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod our_answers;
mod play;
#[cfg(target_os = "linux")]
mod prompt;
mod replay;
mod scoping;
mod search;
mod usage;
mod with_poly;

#[allow(dead_code, reason = "each target uses a part of it")]
#[path = "../support/mod.rs"]
mod support;
