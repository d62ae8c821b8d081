//! Tools that are broken, or older than a student's, cost that student nothing.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::Value;

use crate::support::run::{Run, finish};
use crate::support::solutions::{OCAML, PYTHON, RUST};
use crate::support::work::{Desk, GLOBAL, ML, PERL, edited, verdict};

/// What each broken tool says.
const COMPLAINT: &str = "this tool is out of order";

/// Grades with the programs in this folder before any others.
fn run_with(desk: &Desk, tools: &str, arguments: &str) -> Run {
    let path = format!("{tools}:{}", std::env::var("PATH").unwrap());
    finish(desk.command(&format!("grade {arguments}")).env("PATH", path), "")
}

/// Puts a shell script in the place of a tool, and gives its folder.
fn fake(desk: &Desk, tool: &str, script: &str) -> String {
    let name = format!("fake/bin/{tool}");
    desk.put(&name, format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(desk.path(&name), PermissionsExt::from_mode(0o755)).unwrap();
    desk.path("fake/bin").display().to_string()
}

#[test]
fn a_broken_tool_marks_nobody_and_only_the_teacher_hears_its_words() {
    // Some speak as they would of a student's own slip, and some on standard output.
    let cases = [
        ("python3", "a.py", PYTHON.right, "echo @outflank error 7 WORDS"),
        ("rustc", "a.rs", RUST.right, "echo outflank_student.rs:10:1: error: WORDS >&2; exit 1"),
        ("python3", "a.py", PYTHON.right, "echo WORDS; exit 1"),
        ("rustc", "a.rs", RUST.right, "echo WORDS; exit 1"),
        ("ocaml", "a.ml", OCAML.right, "echo WORDS >&2; exit 2"),
        ("ocaml", "a.ml", OCAML.right, "echo WORDS; exit 2"),
        ("poly", "a.sml", ML, "echo WORDS"),
        ("sml", "a.sml --ml smlnj", ML, "echo WORDS; exit 1"),
        ("perl", "reversi.pl", PERL, "echo WORDS >&2; exit 1"),
        ("perl", "reversi.pl", PERL, "echo WORDS; exit 1"),
        ("perl", "correct.pl", "# HKD", "[ $1 = -Mstrict ] || { echo WORDS >&2; exit 1; }"),
        ("cc", "global.c", GLOBAL, "echo WORDS >&2; exit 1"),
        ("c++", "global.cpp", GLOBAL, "echo WORDS >&2; exit 1"),
        ("c++", "global.cpp", GLOBAL, "echo WORDS; exit 1"),
    ];
    for (tool, arguments, text, script) in cases {
        let desk = Desk::new();
        desk.put(arguments.split(' ').next().unwrap(), text);
        let tools = fake(&desk, tool, &script.replace("WORDS", COMPLAINT));
        let run = run_with(&desk, &tools, &format!("{arguments} --out marks --format json"));
        assert!(run.exit == 2 && run.json()[0]["score"].is_null(), "{tool}: {}", run.all());
        assert!(run.stderr.contains(COMPLAINT), "{tool}: {}", run.all());
        assert!(desk.read("marks/class.html").contains(COMPLAINT), "{tool}");
        let page = std::fs::read_dir(desk.path("marks/students")).unwrap().next().unwrap();
        let page = std::fs::read_to_string(page.unwrap().path()).unwrap();
        assert!(page.contains("could not test it") && !page.contains(COMPLAINT), "{tool}");
    }
}

#[test]
fn a_broken_tool_spoils_only_the_work_that_needs_it_and_only_until_it_is_mended() {
    let desk = Desk::new();
    desk.put("a.sml", edited(ML, &[("0 => 0", "0 => run")]))
        .put("b.sml", edited(ML, &[("0 => 0", "(0 | 2) => 0")]));
    let arguments = "a.sml b.sml --out marks";
    let results =
        run_with(&desk, &fake(&desk, "sml", "exit 1"), &format!("{arguments} --format json"));
    assert_eq!(Vec::from_iter(results.json().iter().map(verdict)), ["flanks: flanks!", "ungraded"]);
    assert_eq!(desk.scores(&format!("grade {arguments}"))[1], Some(100.0));
}

fn with_let_chain(text: &str) -> String {
    let chain =
        "    if let Some(piece) = state.1.first() && piece.0 == position { return piece.1; }\n";
    edited(text, &[("    state.1.iter().find(", &format!("{chain}    state.1.iter().find("))])
}

#[test]
fn a_lone_rust_file_is_built_in_whichever_edition_it_compiles_in() {
    let with_variable = |name: &str| {
        let old_habits = edited(RUST.right, &[("run", name)]);
        format!("use std::iter::FromIterator;\n{}", old_habits.split_once("]\n").unwrap().1)
    };
    let unclosed = ("run += 1;\n    }", "run += 1;");
    let texts = [
        with_let_chain(RUST.right),
        with_variable("gen"),
        with_variable("async"),
        with_let_chain(&edited(RUST.right, &[("let mut run = 0;", "let mut run = 0")])),
        with_let_chain(&edited(RUST.right, &[RUST.unclosed])),
        with_let_chain(&edited(RUST.right, &[unclosed])),
    ];
    let results = Desk::new().grade_each("rs", &texts, "--jobs 2");
    let verdicts = Vec::from_iter(results.iter().map(|result| verdict(result).replace('!', "")));
    assert_eq!(verdicts[..3], ["passed:"; 3]);
    assert_eq!(verdicts[3..5], ["compile: compile", "flanks: flanks"]);
    // The error is the missing brace's, and not the let-chain's that an older edition would find.
    assert!(
        verdicts[5].starts_with("compile") && !results[5].to_string().contains("2024"),
        "{}",
        results[5]
    );
}

#[test]
fn a_cargo_project_is_built_in_the_edition_that_it_names() {
    let desk = Desk::new();
    for edition in ["2021", "2024"] {
        let manifest = format!("\u{feff}[package]\r\nname = 'a'\r\nedition = '{edition}'\r\n");
        desk.put(&format!("{edition}/Cargo.toml"), manifest)
            .put(&format!("{edition}/src/lib.rs"), with_let_chain(RUST.right));
    }
    let results = desk.results("grade 2021 2024 --out marks");
    assert_eq!([&results[0]["cause"], &results[1]["cause"]], [&"compile".into(), &Value::Null]);
}

/// The model, with these lines after its constants.
fn python_with(lines: &str) -> String {
    edited(PYTHON.right, &[("def legalpos", &format!("{lines}\n\ndef legalpos"))])
}

/// Each is right from some version of Python on.
const NEWER_PYTHON: [&str; 10] = [
    "with (open(__import__('os').devnull) as a,\n      open(a.name) as b): pass",
    "TEXT = F'{\"\\n\".join(\"ab\")}'",
    "TEXT = f\"\"\"\n{'\\n'.join('ab')}\n\"\"\"",
    "match 1:\n    case _: pass",
    "type Position = tuple[int, int]",
    "def first[T](items: list[T]) -> T: return items[0]",
    "TEXT = (f\"{{\"a\": 1}[\"a\"]}\"\n    \"b\")",
    "TEXT = f'{\"\\n\".join(\"ab\")}'",
    "try: pass\nexcept* ValueError: pass",
    "try: pass\nexcept ValueError, TypeError: pass",
];

fn is_right_or_left_to_a_person(result: &Value) -> bool {
    let needs_newer = result["error"].as_str().is_some_and(|why| why.contains("needs Python 3."));
    result["score"] == 100.0 || (result["score"].is_null() && needs_newer)
}

#[test]
fn python_that_only_a_newer_interpreter_can_parse_goes_to_a_person() {
    let texts = NEWER_PYTHON.map(python_with);
    for result in Desk::new().grade_each("py", &texts, "--jobs 2") {
        assert!(is_right_or_left_to_a_person(&result), "{result}");
    }
}

#[test]
fn a_typo_is_not_taken_for_newer_python() {
    let lookalikes = "\"\"\"\ntype position = int * int\n\"\"\"\n# type state = int * board\n\
        TEXT = f\"{1}\" + f\"{'a'} {2:>{3}}\\n\"\nROWS = [*zip(*[[n] for n in (1, 2)])]";
    let text = edited(
        &python_with(lookalikes),
        &[("def color(position, state):", "def color(position, state)")],
    );
    assert_eq!(Desk::new().grade_each("py", &[text], "--jobs 1")[0]["score"], 97.0);
}

#[test]
fn a_function_that_our_library_lacks_goes_to_a_person_unless_it_is_a_misspelling() {
    let using = |name: &str| {
        let zero = format!("    run = math.{name}(0.5)\n");
        edited(&python_with("import math"), &[("    run = 0\n", &zero)])
    };
    let texts = ["floor", "flooor", "from_the_future"].map(using);
    let results = Desk::new().grade_each("py", &texts, "--jobs 2");
    assert!(results[0]["score"] == 100.0 && results[1]["score"].is_number(), "{results:?}");
    assert!(
        results[2]["error"].as_str().unwrap().contains("'math' has no attribute 'from_the_future'")
    );
}

#[test]
fn a_failed_import_in_a_call_or_an_option_that_a_decorator_refuses_goes_to_a_person() {
    let import = "    from itertools import future\n";
    let texts = [
        edited(PYTHON.right, &[("    run = 0\n", &format!("{import}    run = 0\n"))]),
        python_with("import dataclasses\n@dataclasses.dataclass(future=True)\nclass Square: pass"),
        python_with(&format!("def never_called():\n{import}")),
    ];
    let results = Desk::new().grade_each("py", &texts, "--jobs 2");
    for result in &results[..2] {
        assert!(result["error"].as_str().is_some_and(|why| why.contains("'future'")), "{result}");
    }
    assert_eq!(results[2]["score"], 100.0);
}

#[test]
fn a_compiler_that_lacks_the_headers_of_cpp_marks_nobody() {
    let desk = Desk::new();
    desk.put("global.cpp", format!("#include <iostream>\n{GLOBAL}"));
    let tools = fake(&desk, "c++", "exec /usr/bin/c++ -nostdinc++ \"$@\"");
    let run = run_with(&desk, &tools, "global.cpp --format json");
    assert!(run.json()[0]["score"].is_null() && run.stderr.contains("iostream"), "{}", run.all());
}

/// The folder that `tests/thorough/run` has put this version of a tool in.
fn oldest(tool: &str, version: &str) -> String {
    let folder = std::env::var("OUTFLANK_OLDEST_TOOLS").expect("OUTFLANK_OLDEST_TOOLS is set");
    let said = finish(Command::new(format!("{folder}/{tool}")).arg("--version"), "").stdout;
    assert!(said.contains(version), "{said}");
    folder
}

#[test]
fn the_oldest_python_grades_as_the_newest_does() {
    let desk = Desk::new();
    desk.put("class/a.py", python_with("Position = tuple[int, int]"))
        .put("class/b.py", edited(PYTHON.right, &[PYTHON.unclosed]));
    for (n, lines) in NEWER_PYTHON.iter().enumerate() {
        desk.put(&format!("class/c{n}.py"), python_with(lines));
    }
    let results = run_with(&desk, &oldest("python3", " 3.8."), "class --format json").json();
    assert_eq!([verdict(&results[0]), verdict(&results[1])], ["passed:", "flanks: flanks!"]);
    assert!(results[1]["mends"][0].is_object(), "{}", results[1]);
    for result in &results[2..] {
        assert!(result["score"].is_null() && is_right_or_left_to_a_person(result), "{result}");
    }
}

#[test]
fn the_oldest_rust_grades_as_the_newest_does() {
    let desk = Desk::new();
    desk.put("a.rs", RUST.right)
        .put("b.rs", edited(RUST.right, &[RUST.unclosed, RUST.narrow]))
        .put("c.rs", with_let_chain(RUST.right))
        .put("d/Cargo.toml", "[package]\nedition = '2024'")
        .put("d/src/lib.rs", RUST.right);
    let results =
        run_with(&desk, &oldest("rustc", " 1.63."), "a.rs b.rs c.rs d --format json").json();
    let verdicts = Vec::from_iter(results.iter().map(|result| verdict(result).replace('!', "")));
    assert_eq!(verdicts, ["passed:", "legalpos: legalpos flanks", "ungraded", "ungraded"]);
}

#[test]
fn ocaml_5_grades_as_ocaml_4_does() {
    let desk = Desk::new();
    desk.put("class/a.ml", format!("let _ = Str.regexp \"a\"\n{}", OCAML.right))
        .put("class/b.ml", edited(OCAML.right, &[("then walk (run + 1)", "then 1 + walk run")]))
        .put("class/c.ml", edited(OCAML.right, &[("run directions in", "run directions")]));
    let folder = std::env::var("OUTFLANK_OCAML_5").expect("OUTFLANK_OCAML_5 is set");
    let mut command = desk.command("grade class --format json");
    command.env("PATH", format!("{folder}/bin:{}", std::env::var("PATH").unwrap()));
    let results = finish(command.env("OCAMLLIB", format!("{folder}/lib/ocaml")), "").json();
    assert!(results[0]["graded_with"].to_string().contains("OCaml 5."), "{}", results[0]);
    let scores = Vec::from_iter(results.iter().map(|result| result["score"].as_f64()));
    assert_eq!(scores, [100.0, 76.0, 97.0].map(Some));
    assert_eq!(scores, desk.scores("grade class"));
}
