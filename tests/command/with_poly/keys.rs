//! A teacher's key, used in grading.

use crate::support::snapshot::snapshot;
use crate::support::work::{Desk, ML, edited, verdict};

#[test]
fn a_teachers_key_finds_what_the_generated_cases_do_not() {
    let desk = Desk::new();
    desk.put("hw1.sml", edited(ML, &[("1 <= x andalso", "x = 341 orelse 1 <= x andalso")]));
    desk.put(
        "mine.sml",
        "legalpos(341,1);\nmove((4,4),init);\nemptysquare((0,0),init);\nshow(move((3,5),init))",
    );
    let written = desk.run("replay mine.sml --write-key mine.snap");
    snapshot("write_key", &(written.all() + "--- the key\n" + &desk.read("mine.snap")));
    assert_eq!(verdict(&desk.results("grade hw1.sml")[0]), "passed:");
    desk.put(
        "saved.snap",
        format!(
            "\u{feff}---\nsource: a header\n---\n{}",
            desk.read("mine.snap").replace('\n', "\r\n\r\n")
        ),
    );
    for key in ["mine.snap", "saved.snap"] {
        assert_eq!(
            verdict(&desk.results(&format!("grade hw1.sml --key {key}"))[0]),
            "legalpos: legalpos"
        );
    }
}

#[test]
fn a_right_solution_passes_the_largest_key_and_a_larger_one_is_refused() {
    let desk = Desk::new();
    let cases = |count| String::from_iter((0..count).map(|n| format!("legalpos({n},1);\n")));
    desk.put("hw1.sml", ML).put("most.sml", cases(10_000)).put("more.sml", cases(10_001));
    assert_eq!(desk.run("replay most.sml --write-key most.snap").exit, 0);
    assert_eq!(verdict(&desk.results("grade hw1.sml --key most.snap")[0]), "passed:");
    for command in
        ["replay more.sml --write-key more.snap", "grade hw1.sml --key most.snap --key most.snap"]
    {
        let run = desk.run(command);
        assert!(run.exit == 2 && run.stderr.contains("over 10000 cases"), "{}", run.all());
    }
}
