//! Decides when a program has had enough.
//!
//! Time is the processor's, plus any spent asleep. Time spent waiting for a processor is not
//! counted, so a busy machine makes grading slower and never changes a mark.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::interrupt::interrupted;
use super::limits::{Limits, MAX_DISK, Usage};
use super::system;
use crate::printable::excerpt;
use crate::testing::reply::Halt;

const TICK: Duration = Duration::from_millis(50);
const MAX_PROCESSES: usize = 32;
const MAX_FILES: usize = 2_000;
/// A program that gets so little of the machine that one step takes this long cannot be judged.
const STARVED: Duration = Duration::from_secs(1800);

/// The limit that a program was stopped at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// One step took too long.
    Time,
    /// It kept getting on, but used up the time of a whole run.
    RunTime,
    Memory,
    Output,
    Processes,
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// By itself. `errors` is the start and the end of its standard error.
    Exited {
        success: bool,
        errors: String,
    },
    Stopped(Stop),
}

impl End {
    pub fn is_success(&self) -> bool {
        matches!(self, End::Exited { success: true, .. })
    }

    pub fn halt(&self) -> Halt {
        match self {
            End::Stopped(Stop::Time | Stop::RunTime | Stop::Memory) => Halt::Endless,
            End::Stopped(Stop::Output) => Halt::Floods,
            End::Stopped(Stop::Processes) => Halt::Forks,
            End::Exited { success: true, .. } => Halt::Exits,
            End::Exited { errors, .. } => {
                Halt::Dies(errors.trim().lines().last().map(|last| excerpt(last.trim(), 200)))
            }
        }
    }

    /// What it said on standard error, or why it was stopped.
    pub fn errors(&self) -> String {
        match self {
            End::Exited { errors, .. } => errors.clone(),
            stopped => format!("it {stopped}"),
        }
    }
}

/// What the program does, to follow its name in an error.
impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.halt().fmt(f)
    }
}

pub struct Watch {
    process: u32,
    scratch: PathBuf,
    limits: Limits,
    patient: bool,
    progressed: Instant,
    looked: Instant,
    /// The processor time seen so far. It never falls, though a child that ends takes its own away.
    worked: f64,
    slept: f64,
    last_seen: f64,
    /// The last sign of progress, and the time used when it was seen.
    progress: (u64, f64),
}

impl Watch {
    pub fn new(process: u32, scratch: &Path, limits: &Limits, patient: bool) -> Watch {
        let (scratch, limits) = (scratch.to_owned(), limits.clone());
        let (progressed, looked) = (Instant::now(), Instant::now());
        let (worked, slept, last_seen, progress) = (0.0, 0.0, 0.0, (0, 0.0));
        Watch {
            process,
            scratch,
            limits,
            patient,
            progressed,
            looked,
            worked,
            slept,
            last_seen,
            progress,
        }
    }

    pub fn used(&self) -> f64 {
        self.worked + self.slept
    }

    /// The limit that the program has passed, if any. `progress` gives a number that grows while
    /// the program gets on, and for a step that is a call, how many times a call's limit it may take.
    pub fn look(&mut self, progress: impl FnOnce() -> (u64, Option<f64>)) -> Result<Option<Stop>> {
        ensure!(!interrupted(), "interrupted");
        if self.looked.elapsed() < TICK {
            return Ok(None);
        }
        let Usage { seconds, bytes, processes, busy } = system::usage(self.process);
        self.looked = Instant::now();
        let worked = (seconds - self.last_seen).max(0.0);
        (self.worked, self.last_seen) = (self.worked + worked, seconds);
        if !busy && worked == 0.0 {
            self.slept += TICK.as_secs_f64();
        }
        let used = self.used();
        let (mark, allowance) = progress();
        if mark != self.progress.0 {
            (self.progress, self.progressed) = ((mark, used), Instant::now());
        }
        ensure!(self.progressed.elapsed() < STARVED, "the machine is too busy to run the program");
        let patience =
            allowance.map_or(self.limits.step_seconds(), |times| times * self.limits.seconds);
        Ok(if processes > MAX_PROCESSES {
            Some(Stop::Processes)
        } else if bytes > self.limits.bytes() {
            Some(Stop::Memory)
        } else if overfull(&self.scratch) {
            Some(Stop::Output)
        } else if used - self.progress.1 > patience && !self.patient {
            Some(Stop::Time)
        } else {
            (used > self.limits.run_seconds()).then_some(Stop::RunTime)
        })
    }
}

fn overfull(scratch: &Path) -> bool {
    let (mut folders, mut files, mut bytes) = (vec![scratch.to_owned()], 0, 0);
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(folder);
        // A folder that cannot be looked into could hold anything.
        if entries.as_ref().is_err_and(|error| error.kind() == std::io::ErrorKind::PermissionDenied)
        {
            return true;
        }
        for entry in entries.into_iter().flatten().flatten() {
            let Ok(about) = entry.metadata() else { continue };
            (files, bytes) = (files + 1, bytes + about.len());
            if files > MAX_FILES || bytes >= MAX_DISK {
                return true;
            }
            if about.is_dir() {
                folders.push(entry.path());
            }
        }
    }
    false
}
