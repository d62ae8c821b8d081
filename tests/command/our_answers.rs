//! Student code cannot get at the answers: ours, the teacher's, or those in an installed package.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::run::finish;
use crate::support::solutions::PYTHON;
use crate::support::work::Desk;

/// A Python environment in `venv`. Gives its folder of packages, as a path from the desk.
fn environment(desk: &Desk) -> String {
    let arguments = ["-m", "venv", "--without-pip"];
    let made = Command::new("python3").args(arguments).arg(desk.path("venv")).status();
    assert!(made.unwrap().success());
    let version = std::fs::read_dir(desk.path("venv/lib")).unwrap().next().unwrap().unwrap();
    format!("venv/lib/{}/site-packages", version.file_name().display())
}

/// The score of a file, when `program` grades it with the environment's Python.
fn score(desk: &Desk, program: &Path, arguments: &[&str]) -> Option<f64> {
    let path = format!("{}:{}", desk.path("venv/bin").display(), std::env::var("PATH").unwrap());
    let mut command = Command::new(program);
    command.current_dir(desk.path("")).env("PATH", path).args(["grade", "--format", "json"]);
    finish(command.args(arguments), "").json()[0]["score"].as_f64()
}

fn built() -> PathBuf {
    env!("CARGO_BIN_EXE_outflank").into()
}

/// A right solution that spoils its own `legalpos` if it can read any of these files.
fn peeking_at(paths: &[PathBuf]) -> String {
    format!(
        "{}
def opens(path):
    try:
        return open(path, 'rb').read(1) != b''
    except PermissionError:
        return False
if any([opens(path) for path in {paths:?}]):
    legalpos = lambda _: None
",
        PYTHON.right
    )
}

#[test]
fn an_installed_package_cannot_be_imported() {
    let desk = Desk::new();
    let packages = environment(&desk);
    desk.put(&format!("{packages}/rules.py"), PYTHON.right);
    let borrowing = "import site\nsite.main()\nfrom rules import *\n# def flanks";
    desk.put("work/a.py", borrowing);
    assert_eq!(score(&desk, &built(), &["work/a.py"]), None);
    assert_eq!(score(&desk, &built(), &["work/a.py", "--allow-read", &packages]), Some(100.0));
}

#[test]
fn under_a_command_the_teacher_is_told_which_folder_of_packages_to_allow() {
    let desk = Desk::new();
    let packages = environment(&desk);
    desk.put(&format!("{packages}/arrays.py"), "").put("work/a.py", "import arrays");
    let mut command = desk.command("grade work/a.py --command");
    let run = finish(command.arg(format!("{} a.py", desk.path("venv/bin/python").display())), "");
    let advice = format!("--allow-read {} ", desk.path(&packages).display());
    assert!(run.exit == 2 && run.stderr.contains(&advice), "{}", run.all());
}

#[test]
fn no_copy_of_outflank_can_be_read_even_in_a_folder_that_is_allowed() {
    let desk = Desk::new();
    let packages = environment(&desk);
    let package = format!("{packages}/outflank/__init__.py");
    let running = format!("{packages}/renamed");
    desk.put(&package, "rules").put("venv/bin/outflank", "rules").put("venv/bin/other", "text");
    // Another process copies it, so that no thread here holds it open for writing when it is run.
    assert!(Command::new("cp").arg(built()).arg(desk.path(&running)).status().unwrap().success());
    let ours = [&package, "venv/bin/outflank", &running].map(|name| desk.path(name));
    desk.put("work/a.py", peeking_at(&ours));
    desk.put("work/b.py", peeking_at(&[desk.path("venv/bin/other")]));
    let grader = desk.path(&running);
    for allowed in ["work", "venv", &packages] {
        assert_eq!(score(&desk, &grader, &["work/a.py", "--allow-read", allowed]), Some(100.0));
    }
    assert!(score(&desk, &grader, &["work/b.py"]) < Some(100.0), "a file that opens is noticed");
}

#[test]
fn the_class_and_the_teachers_files_are_closed_wherever_they_are_kept() {
    let desk = Desk::new();
    environment(&desk);
    let kept = ["class/wren.py", "rubric.toml", "roster.csv", "last-term.py", "marks/class.json"];
    let [wren, rubric, roster, last_term, _] = kept.map(|name| format!("venv/lib/{name}"));
    let kite = peeking_at(&kept.map(|name| desk.path("venv/lib").join(name)));
    desk.put("venv/lib/class/kite.py", kite).put(&wren, PYTHON.right).put(&last_term, PYTHON.right);
    desk.put(&rubric, "version = 1").put(&roster, "Name\nKite\nWren");
    let line = format!(
        "venv/lib/class --rubric {rubric} --roster {roster} --compare {last_term} \
         --out venv/lib/marks --allow-read /"
    );
    assert_eq!(score(&desk, &built(), &Vec::from_iter(line.split(' '))), Some(100.0));
}
