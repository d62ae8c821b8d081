//! The built command, run as its users run it.

mod browser;
mod calling;
mod class;
#[cfg(target_os = "linux")]
mod confinement;
mod copies;
mod feedback_ml;
mod games;
mod grade_ml;
mod grade_perl;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod gradescope;
mod journal;
mod keys;
mod kits;
mod languages;
mod late;
mod laws;
mod lecture;
#[cfg(unix)]
mod manual;
mod marking;
mod marking_desk;
mod mends;
#[cfg(target_os = "linux")]
mod our_answers;
mod own_files;
mod play;
#[cfg(target_os = "linux")]
mod prompt;
mod regrading;
mod releases;
mod replay;
mod review;
mod run;
mod scoping;
mod search;
#[allow(dead_code, reason = "the benchmarks use the rest of it")]
#[path = "../support/slips.rs"]
mod slips;
#[path = "../support/snapshot.rs"]
mod snapshot;
mod stand_ins;
mod systems;
#[cfg(target_os = "linux")]
mod tools;
mod usage;
mod work;
