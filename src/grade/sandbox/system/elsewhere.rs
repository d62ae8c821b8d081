//! Systems without confinement: only `--unconfined` runs, and only the clock limits it.

use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

use anyhow::{Result, bail, ensure};

use crate::grade::sandbox::limits::{Guard, Limits, Usage};

pub fn has_landlock() -> bool {
    false
}

pub fn can_guard(_: bool) -> Result<()> {
    bail!("this system is not Linux")
}

pub fn give(_: &Path, _: u32) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn spawn(mut command: Command, guard: Option<Guard>, _: &Limits) -> Result<Child> {
    ensure!(guard.is_none(), "this system cannot confine a program");
    Ok(command.spawn()?)
}

/// Nothing is known, so the program counts as asleep and all its time is the clock's.
pub fn usage(_: u32) -> Usage {
    Usage::default()
}

pub fn has_exited(child: &mut Child) -> bool {
    !matches!(child.try_wait(), Ok(None))
}

pub fn kill_all(child: &mut Child) {
    let _ = child.kill();
}

pub fn was_killed(_: ExitStatus) -> bool {
    false
}
