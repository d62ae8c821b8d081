//! `outflank kit`: each kit untouched, filled in and spoilt, checked by itself and by `grade`.

use std::process::Command;

use crate::languages::{OCAML, PYTHON, RUST};
use crate::run::{Run, finish};
use crate::work::{Desk, ML, PERL, edited};

fn handed_out(options: &str) -> Desk {
    let desk = Desk::new();
    let run = desk.run(&format!("kit --out kit --language {options}"));
    assert_eq!(run.exit, 0, "{}", run.all());
    desk
}

fn self_check(desk: &Desk, line: &str) -> Run {
    let words = Vec::from_iter(line.split(' '));
    let mut command = Command::new(words[0]);
    // What steers this project's own tests must not steer the kit's.
    command.env_remove("CARGO_TARGET_DIR").env_remove("INSTA_SNAPSHOT_REFERENCES_FILE");
    finish(command.args(&words[1..]).current_dir(desk.path("kit")), "")
}

/// `slip` makes `right` fail, and the check must then print `says`.
fn hold(language: &str, own: &str, checks: &[&str], right: &str, slip: (&str, &str), says: &str) {
    let desk = handed_out(language);
    let path = format!("kit/{own}");
    let starter = desk.read(&path);
    let faulty = edited(right, &[slip]);
    for check in checks {
        for (text, expected) in [(&starter[..], "FAIL"), (&faulty, says)] {
            let run = self_check(desk.put(&path, text), check);
            assert!(run.exit != 0 && run.stdout.contains(expected), "{}", run.all());
        }
        let run = self_check(desk.put(&path, right), check);
        assert!(run.exit == 0 && run.stdout.contains(" 0 failed"), "{}", run.all());
    }
    // A student may hand in the whole folder.
    std::fs::create_dir(desk.path("class")).unwrap();
    std::fs::rename(desk.path("kit"), desk.path("class/owl")).unwrap();
    assert_eq!(desk.scores("grade class"), [Some(100.0)]);
    let untouched = desk.put(&format!("class/owl/{own}"), starter).scores("grade class");
    assert!(untouched[0].is_none_or(|score| score <= 5.0), "{untouched:?}");
}

#[test]
fn the_ml_kit_works_under_both_compilers() {
    let checks = ["poly --script check.sml", "sml check.sml"];
    hold("sml", "hw1.sml", &checks, ML, ("x <= 8", "x <= 7"), "FAIL legalpos");
}

#[test]
fn the_perl_kit_plays_games() {
    hold("perl", "reversi.pl", &["perl check.pl"], PERL, ("[ -1, -1 ], ", ""), "FAIL");
}

#[test]
fn the_python_kit_works() {
    let (right, slip) = (PYTHON.right, PYTHON.unclosed);
    hold("python", "solution.py", &["python3 check.py"], right, slip, "FAIL flanks");
}

#[test]
#[ignore = "fetches insta"]
fn the_rust_kit_is_a_cargo_project() {
    hold("rust", "src/lib.rs", &["cargo test"], RUST.right, RUST.unclosed, "FAIL flanks");
}

#[test]
#[ignore = "needs ocaml"]
fn the_ocaml_kit_works() {
    hold("ocaml", "solution.ml", &["ocaml check.ml"], OCAML.right, OCAML.unclosed, "FAIL flanks");
}

#[test]
fn what_the_rubric_hides_is_not_in_the_kit() {
    let desk = Desk::new();
    desk.put("rubric.toml", "version = 1\nhidden = [\"flanks\"]\n");
    assert_eq!(desk.run("kit --language python --out kit --rubric rubric.toml").exit, 0);
    let run = self_check(desk.put("kit/solution.py", PYTHON.right), "python3 check.py");
    assert!(run.stdout.contains("5 passed") && !run.stdout.contains("flanks"), "{}", run.all());
}

#[test]
fn a_kit_of_the_required_cases_alone_lets_other_slips_through() {
    let faulty = edited(PYTHON.right, &[("x <= 8", "x <= 7")]);
    let exit = |options| {
        self_check(handed_out(options).put("kit/solution.py", &faulty), "python3 check.py").exit
    };
    assert_eq!([exit("python --required-only"), exit("python")], [0, 1]);
}

#[test]
fn a_kit_is_not_written_over_someones_work() {
    let desk = handed_out("sml");
    let run = desk.put("kit/hw1.sml", ML).run("kit --out kit --language sml");
    assert!(run.exit == 2 && run.stderr.contains("hw1.sml is there already"), "{}", run.all());
    assert_eq!(desk.read("kit/hw1.sml"), ML);
}

#[test]
fn a_teachers_key_adds_its_cases_to_the_kit() {
    let desk = Desk::new();
    desk.put("mine.sml", "legalpos(341,1);").run("replay mine.sml --write-key mine.snap");
    assert_eq!(desk.run("kit --language python --out kit --key mine.snap").exit, 0);
    let faulty = edited(PYTHON.right, &[("1 <= x <= 8", "x == 341 or 1 <= x <= 8")]);
    let run = self_check(desk.put("kit/solution.py", &faulty), "python3 check.py");
    assert!(run.stdout.contains("FAIL legalpos\n    legalpos((341, 1))"), "{}", run.all());
}

/// Ending the process with no clean-up leaves on the screen just what an endless loop would.
#[test]
fn a_call_that_never_returns_is_the_last_thing_on_the_screen() {
    let stops_ml = (
        "(~player, (pos",
        "if pos = (8, 8) then OS.Process.terminate OS.Process.failure else (~player, (pos",
    );
    let stops_python = (
        "    flipped = []",
        "    flipped = []\n    if position == (8, 8):\n        __import__('os')._exit(1)",
    );
    let (ml, python) = (edited(ML, &[stops_ml]), edited(PYTHON.right, &[stops_python]));
    for (language, own, text, check, call) in [
        ("sml", "kit/hw1.sml", &ml, "poly --script check.sml", "move((8,8),"),
        ("sml", "kit/hw1.sml", &ml, "sml check.sml", "move((8,8),"),
        ("python", "kit/solution.py", &python, "python3 check.py", "move((8, 8),"),
    ] {
        let run = self_check(handed_out(language).put(own, text), check);
        let last = run.stdout.trim_end().rsplit(['\r', '\n']).next().unwrap();
        assert!(last.starts_with(call), "{}", run.all());
    }
}
