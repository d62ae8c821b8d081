//! Handing out a kit, and checking work with it as a student does.

use std::process::Command;

use super::run::{Run, finish};
use super::work::{Desk, edited};

pub fn handed_out(options: &str) -> Desk {
    let desk = Desk::new();
    let run = desk.run(&format!("kit --out kit --language {options}"));
    assert_eq!(run.exit, 0, "{}", run.all());
    desk
}

pub fn self_check(desk: &Desk, line: &str) -> Run {
    let words = Vec::from_iter(line.split(' '));
    let mut command = Command::new(words[0]);
    // What steers this project's own tests must not steer the kit's.
    command.env_remove("CARGO_TARGET_DIR").env_remove("INSTA_SNAPSHOT_REFERENCES_FILE");
    finish(command.args(&words[1..]).current_dir(desk.path("kit")), "")
}

/// `slip` makes `right` fail, and the check must then print `says`.
pub fn hold(language: &str, own: &str, check: &str, right: &str, slip: (&str, &str), says: &str) {
    let desk = handed_out(language);
    let path = format!("kit/{own}");
    let starter = desk.read(&path);
    let faulty = edited(right, &[slip]);
    for (text, expected) in [(&starter[..], "FAIL"), (&faulty, says)] {
        let run = self_check(desk.put(&path, text), check);
        assert!(run.exit != 0 && run.stdout.contains(expected), "{}", run.all());
    }
    let run = self_check(desk.put(&path, right), check);
    assert!(run.exit == 0 && run.stdout.contains(" 0 failed"), "{}", run.all());
    // A student may hand in the whole folder.
    std::fs::create_dir(desk.path("class")).unwrap();
    std::fs::rename(desk.path("kit"), desk.path("class/owl")).unwrap();
    assert_eq!(desk.scores("grade class"), [Some(100.0)]);
    let untouched = desk.put(&format!("class/owl/{own}"), starter).scores("grade class");
    assert!(untouched[0].is_none_or(|score| score <= 5.0), "{untouched:?}");
}
