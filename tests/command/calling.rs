//! The JSON protocol, in both directions.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::run::{command, finish, outflank};
use crate::support::snapshot::snapshot;
use crate::support::starters::{PYTHON, RUST, STEPS, filled, graded_with, python_solution};
use crate::support::work::{Desk, edited};

#[test]
fn every_line_is_answered_whatever_came_before() {
    let state = r#""state":[-1,[[[5,5],-1],[[4,5],1]]]"#;
    let requests = [
        "\u{feff}{\"fn\":\"init\",\"id\":7}\r".to_owned(),
        format!(r#"{{"fn":"flanks","position":[3,5],{state},"direction":[1,0]}}"#),
        format!(r#"{{"fn":"move","position":[3,5],{state}}}"#),
        format!(r#"{{"fn":"move","position":[4,5],{state}}}"#),
        format!(r#"{{"fn":"pass",{state}}}"#),
        format!(r#"{{"fn":"legal_moves",{state}}}"#),
        format!(r#"{{"fn":"result",{state}}}"#),
        r#"{"fn":"result","state":[1,[[[1,1],1]]]}"#.to_owned(),
        r#"{"fn":"show","state":[0,[]]}"#.to_owned(),
        r#"{"fn":"color","position":[1,1]}"#.to_owned(),
        r#"{"fn":"flank"}"#.to_owned(),
        "[".repeat(9999),
        " ".repeat(2 << 20) + "1",
        r#"{"fn":"legalpos","position":[1,1]}"#.to_owned(),
    ];
    snapshot("call", &outflank(&["call"], requests.join("\n\n")).all());
}

#[test]
fn each_reply_comes_before_the_next_request() {
    let mut child =
        command().arg("call").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for (x, reply) in [(1, r#"{"ok":true}"#), (9, r#"{"ok":false}"#)] {
        writeln!(child.stdin.as_ref().unwrap(), r#"{{"fn":"legalpos","position":[{x},1]}}"#)
            .unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), reply);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_rust_starter_filled_in_gets_full_marks_and_so_does_outflank_itself() {
    let right = filled(RUST, "unimplemented!", [
        "(1..=8).contains(&position.0) && (1..=8).contains(&position.1)",
        "state.1.iter().find(|piece| piece.0 == position).map_or(0, |piece| piece.1)",
        "color(position, state) == 0",
        "let at = |n| color((position.0 + n * direction.0, position.1 + n * direction.1), state);
         let end = (1..).find(|&n| at(n) != -state.0).unwrap(); if at(end) == state.0 { end - 1 } else { 0 }",
        "let flipped = |(x, y): Position| { let (dx, dy) = (x - position.0, y - position.1);
             (dx * dy == 0 || dx.abs() == dy.abs()) && dx.abs().max(dy.abs()) <= flanks(position, state, (dx.signum(), dy.signum())) };
         (-state.0, state.1.iter().map(|&(at, c)| (at, if flipped(at) { state.0 } else { c })).chain([(position, state.0)]).collect())",
        "let mark = |c: i32| [\"*\", \".\", \"O\"][(c + 1) as usize];
         (1..=8).rev().fold(format!(\"{} to move\", mark(state.0)), |text, y| (1..=8).fold(text + \"\\n\", |text, x| text + mark(color((x, y), state))))",
    ]);
    let desk = Desk::new();
    desk.put("solution.rs", right);
    let own = format!("{} call", env!("CARGO_BIN_EXE_outflank"));
    for options in [
        &["--build", "rustc --edition 2021 solution.rs", "--command", "./solution"][..],
        &["--command", &own],
    ] {
        let run = finish(desk.command("grade").args(options), "");
        assert!(run.stdout.contains(": 100/100, passed"), "{}", run.all());
    }
}

#[test]
fn pieces_come_in_no_order() {
    let relies_on_order =
        "return next((c * (p == position) for p, c in state[1] if p >= position), 0)";
    let desk = Desk::new();
    desk.put(
        "solution.py",
        edited(&python_solution(), &[("return dict(state[1]).get(position, 0)", relies_on_order)]),
    );
    let run = graded_with(desk.put("steps.py", STEPS), "solution.py", "python3 solution.py");
    assert_eq!(run.json()[0]["cause"], "color");
}

#[test]
fn the_teachers_driver_is_not_taken_for_the_students_file() {
    let desk = Desk::new();
    desk.put("driver.py", "import runpy, sys\nrunpy.run_path(sys.argv[1], run_name='__main__')");
    desk.put("class/owl/solution.py", python_solution()).put("class/owl/steps.py", STEPS);
    desk.put("class/wren/solution.py", PYTHON).put("class/wren/driver.py", "print('not this one')");
    let results = graded_with(&desk, "class", "python3 driver.py solution.py").json();
    assert_eq!([&results[0]["score"], &results[1]["score"]], [100.0, 0.0]);
    assert!(results[1]["checks"][1]["summary"].as_str().unwrap().contains("legalpos"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interpreter_that_the_sandbox_breaks_marks_nobody_and_says_what_to_allow() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    let settings = desk.put("elsewhere/settings", "").path("elsewhere/settings");
    desk.put(
        "tool/bin/snake",
        format!("#!/bin/sh\ncat {} && exec /usr/bin/python3 \"$@\"", settings.display()),
    );
    std::fs::set_permissions(desk.path("tool/bin/snake"), PermissionsExt::from_mode(0o755))
        .unwrap();
    desk.put("solution.py", python_solution()).put("steps.py", STEPS);
    let command = format!("{} solution.py", desk.path("tool/bin/snake").display());
    let refused = graded_with(&desk, "solution.py", &command);
    assert!(refused.exit == 2 && refused.stdout.is_empty(), "{}", refused.all());
    assert!(
        refused.stderr.contains(&format!("pass --allow-read {}", settings.display())),
        "{}",
        refused.stderr
    );
    assert_eq!(
        graded_with(&desk, "solution.py --allow-read elsewhere", &command).json()[0]["score"],
        100.0
    );
}
