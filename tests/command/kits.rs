//! `outflank kit`: each kit untouched, filled in and spoilt, checked by itself and by `grade`.

use crate::support::kit::{handed_out, hold, self_check};
use crate::support::solutions::PYTHON;
use crate::support::work::{Desk, ML, PERL, edited};

#[test]
fn the_ml_kit_works_under_poly() {
    hold("sml", "hw1.sml", "poly --script check.sml", ML, ("x <= 8", "x <= 7"), "FAIL legalpos");
}

#[test]
fn the_perl_kit_plays_games() {
    hold("perl", "reversi.pl", "perl check.pl", PERL, ("[ -1, -1 ], ", ""), "FAIL");
}

#[test]
fn the_python_kit_works() {
    let (right, slip) = (PYTHON.right, PYTHON.unclosed);
    hold("python", "solution.py", "python3 check.py", right, slip, "FAIL flanks");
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
