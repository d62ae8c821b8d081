//! Whole programs, graded through `--command`.

use crate::support::run::finish;
use crate::support::starters::{PYTHON, STEPS, graded_with, python_solution};
use crate::support::work::{Desk, edited, verdict};

#[test]
fn a_class_in_python_is_graded_like_one_in_ml() {
    let right = python_solution();
    let desk = Desk::new();
    let class = [
        ("a", right.clone(), "passed:"),
        ("b", edited(&right, &[(" if at(end) == state[0] else 0", "")]), "flanks: flanks!"),
        (
            "c",
            edited(&right, &[(".get(position, 0)", "[position]")]),
            "color: color! emptysquare move show",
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
        ("d2", edited(&right, &[("state[0] else 0", "state[0] else None")]), "flanks: move"),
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
            "flanks: move",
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

/// Each program answers `true` to every call, so it has run if `legalpos` is right on the board.
#[test]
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

#[test]
fn a_rubric_names_the_command_and_the_driver_that_goes_beside_each_submission() {
    let right = include_str!("../data/solutions/solution.js");
    let desk = Desk::new();
    desk.put("hw/rubric.toml", include_str!("../../docs/javascript/rubric.toml"))
        .put("hw/driver.js", include_str!("../../docs/javascript/driver.js"))
        .put("class/owl/solution.js", right)
        .put("class/wren/solution.js", edited(right, &[("x <= 8", "x <= 7")]))
        .put("class/wren/driver.js", "throw 'not this one'");
    let results = desk.results("grade class --rubric hw/rubric.toml --out marks");
    assert_eq!(
        [&results[0]["cause"], &results[1]["cause"]],
        [&serde_json::Value::Null, &"legalpos".into()]
    );
    assert_eq!(results[0]["score"], 100.0);

    std::fs::remove_dir_all(desk.path("hw")).unwrap();
    let kept =
        std::fs::read_dir(desk.path("marks")).unwrap().map(|entry| entry.unwrap().file_name());
    let kept =
        kept.flat_map(|name| name.into_string()).find(|name| name.starts_with("rubric-")).unwrap();
    assert_eq!(desk.scores(&format!("grade class/owl --rubric marks/{kept}")), [Some(100.0)]);
}
