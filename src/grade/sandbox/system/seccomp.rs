//! The system calls that a confined program is refused: those that Landlock does not cover.
//!
//! The filter is assembled here because SML/NJ is a 32-bit program on a 64-bit kernel, and the
//! Rust crates for seccomp either allow one architecture only or need a C library.

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JA, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_JSET, BPF_K, BPF_LD, BPF_RET,
    BPF_W, sock_filter,
};

const REFUSED: [&str; 6] = [
    // The network, and other ways to talk to the rest of the machine.
    "socket socketcall io_uring_setup ipc shmget shmat shmctl msgget msgsnd msgrcv msgctl semget \
     semop semtimedop semctl mq_open mq_unlink keyctl add_key request_key",
    // Leaving the process group, which is how everything is ended.
    "setsid setpgid",
    // Touching other processes.
    "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_open pidfd_send_signal ptrace \
     process_vm_readv process_vm_writev setpriority ioprio_set sched_setaffinity sched_setparam \
     sched_setscheduler sched_setattr",
    // Changing a file without opening it.
    "chmod fchmod fchmodat fchmodat2 chown chown32 lchown lchown32 fchown fchown32 fchownat utime \
     utimes futimesat utimensat utimensat_time64 truncate truncate64 setxattr lsetxattr fsetxattr \
     setxattrat removexattr lremovexattr fremovexattr removexattrat file_setattr",
    // Memory and disk that the watch cannot see.
    "memfd_create memfd_secret fallocate",
    "unshare setns mount bpf perf_event_open userfaultfd",
];

const ALLOW: u32 = libc::SECCOMP_RET_ALLOW;
const REFUSE: u32 = libc::SECCOMP_RET_ERRNO | libc::EPERM as u32;
const UNKNOWN: u32 = libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32;

// Offsets in the kernel's `seccomp_data`. An argument's low half comes first on these processors.
const NUMBER: u32 = 0;
const ARCHITECTURE: u32 = 4;
const FIRST_ARGUMENT: u32 = 16;
const SECOND_ARGUMENT: u32 = 24;
const THIRD_ARGUMENT: u32 = 32;

/// Gives the number that a system call has on one architecture.
type Numbering = fn(&str) -> Option<i32>;

/// Each architecture that can run here, by its audit code.
fn architectures() -> Vec<(u32, Numbering)> {
    use syscalls::{aarch64, x86, x86_64};
    match std::env::consts::ARCH {
        "x86_64" => vec![
            (0xC000_003E, |name| Some(name.parse::<x86_64::Sysno>().ok()?.id())),
            (0x4000_0003, |name| Some(name.parse::<x86::Sysno>().ok()?.id())),
        ],
        "aarch64" => vec![(0xC000_00B7, |name| Some(name.parse::<aarch64::Sysno>().ok()?.id()))],
        _ => Vec::new(),
    }
}

pub fn filter(forks: bool) -> Option<Vec<sock_filter>> {
    let mut program = Vec::new();
    for (architecture, numbering) in architectures() {
        program.push(load(ARCHITECTURE));
        // The rules are longer than a conditional jump can span, so a plain jump passes over them.
        let rules = rules(numbering, forks);
        program.push(sock_filter {
            code: (BPF_JMP | BPF_JEQ | BPF_K) as u16,
            jt: 1,
            jf: 0,
            k: architecture,
        });
        program.push(sock_filter {
            code: (BPF_JMP | BPF_JA) as u16,
            jt: 0,
            jf: 0,
            k: rules.len() as u32,
        });
        program.extend(rules);
    }
    (!program.is_empty()).then(|| [program, vec![answer(UNKNOWN)]].concat())
}

fn rules(numbering: Numbering, forks: bool) -> Vec<sock_filter> {
    let on = |names: &str, then: Vec<sock_filter>| -> Vec<sock_filter> {
        let numbers = names.split(' ').filter_map(numbering);
        numbers.filter_map(|number| when(BPF_JEQ, number as u32, then.clone())).flatten().collect()
    };
    let by_argument = |argument, test, values: &[u32], matching, otherwise| {
        let tests = values.iter().filter_map(|&value| when(test, value, vec![answer(matching)]));
        [vec![load(argument)], tests.flatten().collect(), vec![answer(otherwise)]].concat()
    };
    let mut rules = vec![load(NUMBER)];
    // x32 calls share x86-64's audit code, under numbers of their own.
    rules.extend(when(BPF_JGE, 0x4000_0000, vec![answer(UNKNOWN)]).into_iter().flatten());
    rules.extend(on(&REFUSED.join(" "), vec![answer(REFUSE)]));
    // Their flags are out of a filter's sight. Callers fall back on `clone` and `openat`.
    rules.extend(on("clone3 openat2", vec![answer(UNKNOWN)]));
    // Before Linux 6.2, Landlock lets a file be emptied by one who opens it without write access.
    let truncating = |flags: u32| {
        let mask = (libc::O_TRUNC | libc::O_ACCMODE) as u32;
        let keep_mask =
            sock_filter { code: (BPF_ALU | BPF_AND | BPF_K) as u16, jt: 0, jf: 0, k: mask };
        let mut test = by_argument(flags, BPF_JEQ, &[libc::O_TRUNC as u32, mask], REFUSE, ALLOW);
        test.insert(1, keep_mask);
        test
    };
    rules.extend(on("open", truncating(SECOND_ARGUMENT)));
    rules.extend(on("openat", truncating(THIRD_ARGUMENT)));
    rules.extend(on("prlimit64", by_argument(FIRST_ARGUMENT, BPF_JEQ, &[0], ALLOW, REFUSE)));
    // F_SETOWN and F_SETOWN_EX aim a signal at any process.
    rules.extend(on(
        "fcntl fcntl64",
        by_argument(SECOND_ARGUMENT, BPF_JEQ, &[8, 15], REFUSE, ALLOW),
    ));
    // So do FIOSETOWN and SIOCSPGRP.
    rules.extend(on(
        "ioctl",
        by_argument(SECOND_ARGUMENT, BPF_JEQ, &[0x8901, 0x8902], REFUSE, ALLOW),
    ));
    // One of a pair of datagram sockets can still send to any address.
    rules.extend(on(
        "socketpair",
        by_argument(SECOND_ARGUMENT, BPF_JSET, &[libc::SOCK_DGRAM as u32], REFUSE, ALLOW),
    ));
    if !forks {
        let thread = libc::CLONE_THREAD as u32;
        rules.extend(on("fork vfork", vec![answer(REFUSE)]));
        rules.extend(on("clone", by_argument(FIRST_ARGUMENT, BPF_JSET, &[thread], ALLOW, REFUSE)));
    }
    rules.push(answer(ALLOW));
    rules
}

fn load(offset: u32) -> sock_filter {
    sock_filter { code: (BPF_LD | BPF_W | BPF_ABS) as u16, jt: 0, jf: 0, k: offset }
}

fn answer(verdict: u32) -> sock_filter {
    sock_filter { code: (BPF_RET | BPF_K) as u16, jt: 0, jf: 0, k: verdict }
}

/// Runs `then` if the loaded word passes the test. A jump spans at most 255 instructions.
fn when(test: u32, value: u32, then: Vec<sock_filter>) -> Option<Vec<sock_filter>> {
    let code = (BPF_JMP | test | BPF_K) as u16;
    let jump = sock_filter { code, jt: 0, jf: then.len().try_into().ok()?, k: value };
    Some([vec![jump], then].concat())
}
