//! The JSON protocol, in both directions.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::run::{command, finish, outflank};
use crate::snapshot::snapshot;
use crate::work::{Desk, edited, verdict};

const PYTHON: &str = include_str!("../../docs/starters/solution.py");
const RUST: &str = include_str!("../../docs/starters/solution.rs");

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

fn filled(starter: &str, gap: &str, bodies: [&str; 6]) -> String {
    let names = ["legalpos", "color", "emptysquare", "flanks", "move", "show"];
    names.iter().zip(bodies).fold(starter.to_owned(), |text, (name, body)| {
        edited(&text, &[(&format!("{gap}(\"{name}\")"), body)])
    })
}

pub const STEPS: &str = "STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]";

/// The starter, filled in. It needs [`STEPS`] beside it, as `steps.py`.
pub fn python_solution() -> String {
    filled(
        PYTHON,
        "raise NotImplementedError",
        [
            "return all(1 <= n <= 8 for n in position)",
            "return dict(state[1]).get(position, 0)",
            "return color(position, state) == 0",
            "at = lambda n: color((position[0] + n * direction[0], position[1] + n * direction[1]), state)\n    \
         end = next(n for n in range(1, 10) if at(n) != -state[0])\n    return end - 1 if at(end) == state[0] else 0",
            "from steps import STEPS\n    x, y = position\n    \
         taken = {(x + n * dx, y + n * dy): state[0] for dx, dy in STEPS for n in range(1 + flanks(position, state, (dx, dy)))}\n    \
         return (-state[0], list((dict(state[1]) | taken).items()))",
            "print('debugging')\n    rows = [' '.join('.O*'[color((x, y), state)] for x in range(1, 9)) for y in range(8, 0, -1)]\n    \
         return '\\n'.join(['.O*'[state[0]] + ' to move; board:', *rows])",
        ],
    )
}

#[test]
fn a_class_in_python_is_graded_like_one_in_ml() {
    let right = python_solution();
    let desk = Desk::new();
    let class = [
        ("a", right.clone(), "passed:"),
        ("b", edited(&right, &[(" if at(end) == state[0] else 0", "")]), "flanks: flanks! move!"),
        (
            "c",
            edited(&right, &[(".get(position, 0)", "[position]")]),
            "color: color! emptysquare flanks move show",
        ),
        (
            "d",
            edited(&right, &[("from steps", "while position == (8, 8): pass\n    from steps")]),
            "move: move",
        ),
        (
            "d1",
            edited(&right, &[("return all(", "print('{x', end=' ')\n    return all(")]),
            "passed:",
        ),
        ("d2", edited(&right, &[("state[0] else 0", "state[0] else None")]), "flanks: flanks move"),
        (
            "d3",
            edited(
                &right,
                &[("return color(", "position == (2, 2) and input()\n    return color(")],
            ),
            "emptysquare: emptysquare",
        ),
        (
            "d4",
            edited(
                &right,
                &[(
                    "return all(",
                    "print('at', json.dumps({'p': 1, 'ok': True}))\n    return all(",
                )],
            ),
            "passed:",
        ),
        (
            "d5",
            edited(
                &right,
                &[
                    ("return all(", "position == (0, 0) and print('{\"ok\":1}')\n    return all("),
                    ("print('debugging')", "sys.exit(3)"),
                ],
            ),
            "legalpos: legalpos show",
        ),
        (
            "d6",
            edited(
                &right,
                &[
                    (".get(position, 0)", ".get(position) and 'disc' or 0"),
                    ("print('debugging')", "raise NotImplementedError"),
                ],
            ),
            "color: color flanks! move! show",
        ),
        (
            "d7",
            edited(&right, &[("at = lambda", "while position == (8, 8): pass\n    at = lambda")]),
            "flanks: flanks move",
        ),
        ("e", PYTHON.to_owned(), "legalpos: compile legalpos color emptysquare flanks move show"),
        ("f", right.clone() + "oops(", "ungraded"),
    ];
    for (name, source, _) in &class {
        desk.put(&format!("class/{name}/solution.py"), source);
        desk.put(&format!("class/{name}/steps.py"), STEPS);
    }
    let results =
        finish(desk.command("grade class --format json --command").arg("python3 solution.py"), "")
            .json();
    assert_eq!(Vec::from_iter(results.iter().map(verdict)), class.map(|(.., verdict)| verdict));
    assert!(results[1].to_string().contains("along (-1,") && !results[1].to_string().contains('~'));
    let alone = finish(desk.command("grade --command").arg("python3 class/a/solution.py"), "");
    assert!(alone.stdout.starts_with("class/a/solution.py: 100/100, passed"), "{}", alone.all());
    assert_eq!(
        finish(desk.command("grade class --command").arg("no-such-python solution.py"), "").exit,
        2
    );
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

fn graded_with(desk: &Desk, arguments: &str, command: &str) -> crate::run::Run {
    finish(desk.command(&format!("grade {arguments} --format json --command")).arg(command), "")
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

/// Each program answers `true` to every call, so it has run if `legalpos` is right on the board.
#[test]
#[ignore = "needs node, java, racket and ghc"]
fn common_interpreters_work_in_the_sandbox() {
    let programs = [
        (
            "node a.js",
            "require('readline').createInterface({input:process.stdin}).on('line',_=>console.log('{\"ok\":true}'))",
        ),
        (
            "java A.java",
            "class A { public static void main(String[] a) { new java.util.Scanner(System.in).useDelimiter(\"\\n\").forEachRemaining(l -> System.out.println(\"{\\\"ok\\\":true}\")); } }",
        ),
        (
            "racket a.rkt",
            "#lang racket/base\n(for ([l (in-lines)]) (displayln \"{\\\"ok\\\":true}\"))",
        ),
        ("runghc a.hs", "main = interact (unlines . map (const \"{\\\"ok\\\":true}\") . lines)"),
        ("./copy/bin/python a.py", "import sys\nfor _ in sys.stdin: print('{\"ok\":true}')"),
    ];
    let desk = Desk::new();
    let made = std::process::Command::new("python3")
        .args(["-m", "venv", "--copies", "--without-pip"])
        .arg(desk.path("copy"))
        .status();
    assert!(made.unwrap().success());
    for (command, source) in programs {
        let file = command.rsplit(' ').next().unwrap();
        let command = command.replace("./", &desk.path("").display().to_string());
        let run = graded_with(desk.put(file, source), file, &command);
        assert!(run.stdout.contains("is wrong in 299 of 365 cases"), "{command}: {}", run.all());
    }
}
