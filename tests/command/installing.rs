//! `tests/run` on other machines. Stand-ins for `sudo`, `apt-get` and `cargo` say what it asks of them.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::support::pages::ROOT;
use crate::support::run::{Run, finish};
use crate::support::work::Desk;

/// It knows the packages in `OFFERED`. Installing `polyml` makes a `poly`.
const APT_GET: &str = r#"case "$*" in
    indextargets) echo lists ;;
    --simulate*) [[ " $OFFERED " == *" $3 "* ]] ;;
    *install*polyml*) ln -s cargo "$PATH/poly" ;;
esac"#;

/// The machine of a user who is not root, with only these programs besides the stand-ins.
fn machine(programs: &[&str]) -> Desk {
    let desk = Desk::new();
    let stand_ins = [
        ("id", "echo 1000"),
        ("sudo", r#"echo "sudo $*" >&2; "$@""#),
        ("apt-get", APT_GET),
        ("cargo", r#"echo "cargo $*"; exit "${STATUS:-0}""#),
    ];
    for (name, script) in stand_ins.into_iter().chain(programs.iter().map(|&name| (name, ""))) {
        let name = format!("bin/{name}");
        desk.put(&name, format!("#!/bin/bash\n{script}\n"));
        std::fs::set_permissions(desk.path(&name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    for name in ["bash", "dirname", "env", "ln"] {
        symlink(which::which(name).unwrap(), desk.path("bin").join(name)).unwrap();
    }
    desk
}

fn run(machine: &Desk, variables: &[(&str, &str)], arguments: &[&str]) -> Run {
    let mut command = Command::new(format!("{ROOT}/tests/run"));
    command.env_clear().env("PATH", machine.path("bin")).envs(variables.iter().copied());
    finish(command.args(arguments), "")
}

const ALL_BUT_ML: [&str; 3] = ["perl", "python3", "cc"];

#[test]
fn with_every_program_there_it_asks_for_nothing() {
    let run = run(&machine(&["poly", "perl", "python3", "cc"]), &[], &["--lib"]);
    assert_eq!((run.exit, &*run.stdout, &*run.stderr), (0, "cargo test --lib\n", ""));
}

#[test]
fn it_says_what_it_installs_before_it_asks_for_root() {
    let run = run(&machine(&ALL_BUT_ML), &[("OFFERED", "polyml perl")], &[]);
    assert!(run.stderr.starts_with("Installing, as root: polyml\nsudo "), "{}", run.all());
    assert_eq!(run.stdout, "cargo test\n");
}

#[test]
fn where_there_is_no_ml_it_skips_those_tests_and_says_so_without_asking_for_root() {
    let machine = machine(&ALL_BUT_ML);
    let passed = run(&machine, &[], &[]);
    assert_eq!((passed.exit, &*passed.stdout), (0, "cargo test -- --skip poly\n"));
    let last_line = passed.stderr.lines().last().unwrap();
    assert!(last_line.starts_with("SKIPPED") && !passed.stderr.contains("sudo"), "{last_line}");

    let failed = run(&machine, &[("STATUS", "101")], &["play", "--", "--nocapture"]);
    assert_eq!(
        (failed.exit, &*failed.stdout),
        (101, "cargo test play -- --nocapture --skip poly\n")
    );
}

#[test]
fn one_package_that_the_system_lacks_does_not_keep_the_others_out() {
    let run = run(&machine(&["perl", "cc"]), &[("OFFERED", "python3")], &[]);
    assert!(run.stderr.contains("--no-install-recommends python3\n"), "{}", run.all());
}

#[test]
fn ci_refuses_to_skip() {
    let run = run(&machine(&ALL_BUT_ML), &[("CI", "true")], &[]);
    assert_eq!((run.exit, &*run.stdout), (2, ""));
}
