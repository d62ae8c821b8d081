//! Confinement on Linux: Landlock for files, seccomp for the rest, and a process group to end.
#![allow(unsafe_code)]

use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, path_beneath_rules,
};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use rustix::thread::{self, CapabilitySet, CapabilitySets};

use super::seccomp;
use crate::grade::sandbox::limits::{FileGuard, Guard, Limits, MAX_DISK, Usage};
use crate::grade::sandbox::readable::Grants;

/// An older kernel enforces the part of this that it knows.
const NEWEST: ABI = ABI::V5;

pub fn has_landlock() -> bool {
    file_rules(&Grants::default(), &std::env::temp_dir(), NEWEST).is_ok()
}

/// Says why programs cannot be guarded, `with_landlock` or else as another user.
pub fn can_guard(with_landlock: bool) -> Result<()> {
    ensure!(seccomp::filter(false).is_some(), "this processor is neither x86-64 nor AArch64");
    if with_landlock {
        ensure!(has_landlock(), "the kernel has no Landlock");
    } else {
        ensure!(process::geteuid().is_root(), "only root can run a program as another user");
    }
    Ok(())
}

/// Makes a file this user's. A link is not followed.
pub fn give(path: &Path, user: u32) -> io::Result<()> {
    std::os::unix::fs::lchown(path, Some(user), Some(user))
}

fn file_rules(grants: &Grants, scratch: &Path, abi: ABI) -> Result<OwnedFd> {
    let (all, read) = (AccessFs::from_all(abi), AccessFs::from_read(abi));
    let special =
        AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock | AccessFs::MakeFifo;
    let rules = (Ruleset::default().handle_access(all)?.create()?)
        .add_rules(path_beneath_rules(&grants.readable, read))?
        .add_rules(path_beneath_rules(&grants.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(["/dev/null"], all))?
        .add_rules(path_beneath_rules([scratch], all & !special))?;
    Option::from(rules).context("the kernel has no Landlock")
}

pub fn spawn(command: Command, guard: Option<Guard>, limits: &Limits) -> Result<Child> {
    spawn_under(NEWEST, command, guard, limits)
}

fn spawn_under(
    abi: ABI,
    mut command: Command,
    guard: Option<Guard>,
    limits: &Limits,
) -> Result<Child> {
    let (mut rules, mut filter) = (None, None);
    if let Some(Guard { files, scratch, forks }) = guard {
        filter = Some(seccomp::filter(forks).context("no seccomp filter")?);
        match files {
            FileGuard::Landlock(grants) => rules = Some(file_rules(&grants, scratch, abi)?),
            FileGuard::User(user) => {
                command.uid(user).gid(user);
            }
        }
    }
    // The watch enforces the limits. These hold between its looks, and if the grader is killed.
    let backstops = [
        (Resource::Cpu, limits.run_seconds() as u64 + 5),
        (Resource::Data, 2 * limits.bytes() + (512 << 20)),
        (Resource::Fsize, MAX_DISK),
        (Resource::Nofile, 256),
        (Resource::Core, 0),
    ];
    let prepare = move || {
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        for (resource, most) in backstops {
            let most =
                Some(process::getrlimit(resource).maximum.map_or(most, |hard| hard.min(most)));
            process::setrlimit(resource, Rlimit { current: most, maximum: most })?;
        }
        filter.as_ref().map_or(Ok(()), |filter| enter(rules.as_ref(), filter))
    };
    // SAFETY: between fork and exec, `prepare` only makes system calls on values built before the
    // fork. It takes no lock and allocates nothing.
    unsafe { command.process_group(0).pre_exec(prepare) };
    Ok(command.spawn()?)
}

/// Confines the calling process, for good.
fn enter(rules: Option<&OwnedFd>, filter: &[libc::sock_filter]) -> io::Result<()> {
    let none = CapabilitySet::empty();
    thread::set_no_new_privs(true)?;
    thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?;
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut() };
    // SAFETY: the first two calls take only numbers. The third reads `program` and the
    // instructions that it points to, which both outlive it, and writes to neither.
    let failed = unsafe {
        // Descriptors that the grader itself inherited must not reach the program.
        libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
        let restrict =
            |rules: &OwnedFd| libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0);
        rules.map_or(0, restrict) != 0
            || libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &raw const program) != 0
    };
    if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// What the processes of one group are using.
pub fn usage(group: u32) -> Usage {
    let mut usage = Usage::default();
    for process in procfs::process::all_processes().into_iter().flatten().flatten() {
        let Ok(stat) = process.stat() else { continue };
        if stat.pgrp != group as i32 {
            continue;
        }
        // Its own time, and that of the children that it has waited for.
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime).unsigned_abs();
        usage.seconds += ticks as f64 / procfs::ticks_per_second() as f64;
        usage.bytes += stat.rss * procfs::page_size() + deleted_but_open(stat.pid);
        usage.processes += (stat.num_threads as usize).div_ceil(16);
        let mut threads = process.tasks().into_iter().flatten().flatten();
        usage.busy |=
            threads.any(|thread| thread.stat().is_ok_and(|stat| matches!(stat.state, 'R' | 'D')));
    }
    usage
}

/// The bytes in such files, which are in no folder that the watch could measure.
fn deleted_but_open(process: i32) -> u64 {
    let links = fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
    let files = links.filter_map(|link| link.path().metadata().ok());
    files.filter(|file| file.is_file() && file.nlink() == 0).map(|file| file.len()).sum()
}

/// The child is left unreaped, so that its id names its group and no other until `kill_all`.
pub fn has_exited(child: &mut Child) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    !matches!(process::waitid(WaitId::Pid(Pid::from_child(child)), options), Ok(None))
}

pub fn kill_all(child: &mut Child) {
    let _ = process::kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
}

/// Was it ended from outside, as when the machine runs out of memory? It cannot signal itself.
pub fn was_killed(status: ExitStatus) -> bool {
    matches!(status.signal(), Some(libc::SIGKILL | libc::SIGTERM))
}

/// Landlock before ABI 3, as in kernels before 6.2, does not govern truncation.
#[test]
fn no_file_can_be_emptied_under_the_oldest_landlock() {
    let (scratch, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let file = outside.path().join("marks");
    fs::write(&file, "42").unwrap();
    let perl = crate::grade::sandbox::program::Program::find("perl").expect("perl is installed");
    let mut command = Command::new(&perl.path);
    let attempts = "use Fcntl; sysopen F, $ARGV[0], $_ | O_TRUNC for O_RDONLY, O_WRONLY, O_RDWR, 3; \
        truncate $ARGV[0], 0; open F, '>', 'own' and open G, '<', $ARGV[0] or die";
    command.args(["-e", attempts]).arg(&file).current_dir(scratch.path());
    let readable = crate::grade::sandbox::Readable::new(vec![file.clone()], Vec::new());
    let files = FileGuard::Landlock(readable.by(&perl));
    let guard = Guard { files, scratch: scratch.path(), forks: false };
    let status = spawn_under(ABI::V1, command, Some(guard), &Limits::default()).unwrap().wait();
    assert!(status.unwrap().success());
    assert_eq!(fs::read_to_string(&file).unwrap(), "42");
}
