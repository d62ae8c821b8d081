//! Plain functions in Python, Rust and OCaml. Every language is held to the same tests.

use crate::work::{Desk, Edits, edited, verdict};

type Edit = (&'static str, &'static str);

/// A right solution, and how to spoil it in each way that the tests need.
pub struct Language {
    pub extension: &'static str,
    pub right: &'static str,
    /// `legalpos` stops at column 7.
    pub narrow: Edit,
    /// `flanks` counts a run that nothing closes.
    pub unclosed: Edit,
    /// `color` gives the other side, which every later function relies on.
    swapped: Edit,
    /// `show` cannot be compiled, or run.
    ill_typed: Edit,
    /// `color` prints something that looks like an answer.
    prints: Edit,
    /// `move` never ends on one square.
    pub loops: Edit,
}

pub const PYTHON: Language = Language {
    extension: "py",
    right: include_str!("../../docs/solutions/solution.py"),
    narrow: ("x <= 8", "x <= 7"),
    unclosed: ("== state[0] else 0", "== state[0] else run"),
    swapped: ("return side", "return -side"),
    ill_typed: ("return marks[state[0]] +", "return state[0] +"),
    prints: (
        "    for at, side in state[1]:",
        "    print('{\"ok\":1}')\n    for at, side in state[1]:",
    ),
    loops: ("    flipped = []", "    flipped = []\n    while position == (8, 8):\n        pass"),
};

pub const RUST: Language = Language {
    extension: "rs",
    right: include_str!("../../docs/solutions/solution.rs"),
    narrow: ("x <= 8", "x <= 7"),
    unclosed: ("{ run } else { 0 }", "{ run } else { run }"),
    swapped: ("|piece| piece.1)", "|piece| -piece.1)"),
    ill_typed: ("mark(state.0).to_owned() +", "state.0 +"),
    prints: (
        "    state.1.iter().find",
        "    println!(\"{{\\\"ok\\\":1}}\");\n    state.1.iter().find",
    ),
    loops: ("    let mut flipped", "    while position == (8, 8) {}\n    let mut flipped"),
};

pub const OCAML: Language = Language {
    extension: "ml",
    right: include_str!("../../docs/solutions/solution.ml"),
    narrow: ("x <= 8", "x <= 7"),
    unclosed: ("then run else 0", "then run else run"),
    swapped: ("Some side -> side", "Some side -> - side"),
    ill_typed: ("mark (fst state) ^", "fst state ^"),
    prints: (
        "  match List.assoc_opt",
        "  print_endline \"{\\\"ok\\\":1}\";\n  match List.assoc_opt",
    ),
    loops: ("  let run direction", "  while position = (8, 8) do () done;\n  let run direction"),
};

fn each_fault_costs_its_own_function_alone(language: &Language) {
    let variants: [(Edits, &str); 8] = [
        (&[], "passed:"),
        (&[language.prints], "passed:"),
        (&[language.narrow], "legalpos: legalpos"),
        (&[language.swapped], "color: color"),
        (&[language.unclosed], "flanks: flanks"),
        (&[language.loops], "move: move"),
        (&[language.ill_typed], "show"),
        (&[language.swapped, language.unclosed], "color: color flanks"),
    ];
    let texts = Vec::from_iter(variants.iter().map(|(edits, _)| edited(language.right, edits)));
    let results = Desk::new().grade_each(language.extension, &texts, "--jobs 2");
    let score = |n: usize| results[n]["score"].as_f64().unwrap();
    for (n, ((edits, expected), result)) in variants.iter().zip(&results).enumerate() {
        let verdict = verdict(result).replace('!', "");
        if *expected == "show" {
            assert!(verdict.ends_with(" show") && score(n) >= 80.0, "{verdict}");
        } else {
            assert_eq!(verdict, *expected, "{edits:?}");
        }
    }
    assert!(score(7) < score(3).min(score(4)), "two faults cost more than either");
}

#[test]
fn python_is_graded_as_ml_is() {
    each_fault_costs_its_own_function_alone(&PYTHON);
}

#[test]
fn rust_is_graded_as_ml_is() {
    each_fault_costs_its_own_function_alone(&RUST);
}

#[test]
#[ignore = "needs ocaml"]
fn ocaml_is_graded_as_ml_is() {
    each_fault_costs_its_own_function_alone(&OCAML);
}

#[test]
fn a_slip_in_python_is_mended_on_its_line() {
    let faulty = edited(PYTHON.right, &[PYTHON.narrow]);
    let results = Desk::new().grade_each("py", std::slice::from_ref(&faulty), "--jobs 1");
    assert_eq!(results[0]["mends"][0]["line"], 8);
    assert_eq!(crate::slips::mended(&faulty, &results[0]), PYTHON.right);
}

#[test]
fn a_cargo_project_is_one_submission_with_its_modules() {
    let (rules, show) = RUST.right.split_at(RUST.right.find("pub fn show").unwrap());
    let desk = Desk::new();
    desk.put("work/Cargo.toml", "[package]\nname = \"work\"\nedition = \"2021\"\n")
        .put("work/src/lib.rs", format!("{rules}mod draw;\npub use draw::show;\n"))
        .put("work/src/draw.rs", format!("use crate::*;\n{show}"))
        .put("work/target/debug/build/stale.rs", RUST.right);
    assert_eq!(desk.scores("grade work"), [Some(100.0)]);
}

#[test]
#[ignore = "needs node"]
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

#[test]
fn python_as_students_write_it_keeps_its_marks() {
    let desk = Desk::new();
    let imported = edited(PYTHON.right, &[("<= x <= 8", "<= x <= helper.SIZE")]);
    desk.put("class/a/solution.py", format!("{}for move in [1, 2]: print(move)", PYTHON.right))
        .put("class/b/solution.py", format!("import copy, helper\n{imported}"))
        .put("class/b/helper.py", "SIZE = 8")
        .put("class/c/mine.sml", crate::work::ML)
        .put("class/c/othello.py", edited(PYTHON.right, &[PYTHON.unclosed]))
        .put("class/d/solution.py", edited(PYTHON.right, &[("    run = 0", "     run = 0")]))
        .put("class/Cargo.toml", "");
    let scores = Vec::from_iter(desk.scores("grade class").into_iter().flatten());
    assert!(scores[..3] == [100.0; 3] && (90.0..100.0).contains(&scores[3]), "{scores:?}");
}

#[test]
#[ignore = "needs ocaml"]
fn ocaml_as_students_write_it_keeps_its_marks() {
    let named_like_a_test =
        "let marks = List.map (fun color -> color) [\"*\"; \".\"; \"O\"]\nlet show";
    let variants: [Edits; 4] = [
        &[("let next1", "let typed = read_line ();;\nlet next1")],
        &[("\n", "\n  ")],
        &[("let color position state =", "let color position = fun state ->")],
        &[("[\"*\"; \".\"; \"O\"]", "marks"), ("let show", named_like_a_test)],
    ];
    let texts = variants.map(|edits| edited(OCAML.right, edits));
    let results = Desk::new().grade_each("ml", &texts, "--jobs 2");
    assert_eq!(Vec::from_iter(results.iter().map(verdict)), ["passed:"; 4]);
}

#[test]
fn a_fault_in_a_helper_file_is_brought_to_a_person() {
    let (rules, rest) = PYTHON.right.split_at(PYTHON.right.find("def color").unwrap());
    let desk = Desk::new();
    for (name, slip) in [("a", ("(position):", "(position)")), ("b", PYTHON.narrow)] {
        desk.put(&format!("class/{name}/solution.py"), format!("from helpers import *\n{rest}"))
            .put(&format!("class/{name}/helpers.py"), edited(rules, &[slip]));
    }
    let results = desk.results("grade class");
    assert!(results[0]["score"].is_null(), "{}", results[0]);
    assert!(results[1].to_string().contains("charged to its callers too"), "{}", results[1]);
}

#[test]
fn a_word_that_rust_wants_costs_only_a_slip() {
    let slips = [("let mut run", "let run"), ("fn r#move", "fn move")];
    let texts = slips.map(|slip| edited(RUST.right, &[slip]));
    for result in Desk::new().grade_each("rs", &texts, "--jobs 2") {
        assert_eq!(result["score"], 97.0, "{result}");
    }
}
