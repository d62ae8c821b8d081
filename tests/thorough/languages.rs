//! Plain functions in Python, Rust and OCaml. Every language is held to the same tests.

use crate::support::classmates::{PRIVATE, kite_gains_nothing};
use crate::support::solutions::{Language, OCAML, PYTHON, RUST};
use crate::support::work::{CORRECT, Desk, Edits, GLOBAL, ML, PERL, edited, verdict};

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
fn ocaml_is_graded_as_ml_is() {
    each_fault_costs_its_own_function_alone(&OCAML);
}

#[test]
fn python_as_students_write_it_keeps_its_marks() {
    let desk = Desk::new();
    let imported = edited(PYTHON.right, &[("<= x <= 8", "<= x <= helper.SIZE")]);
    desk.put("class/a/solution.py", format!("{}for move in [1, 2]: print(move)", PYTHON.right))
        .put("class/b/solution.py", format!("import copy, helper\n{imported}"))
        .put("class/b/helper.py", "SIZE = 8")
        .put("class/c/mine.sml", crate::support::work::ML)
        .put("class/c/othello.py", edited(PYTHON.right, &[PYTHON.unclosed]))
        .put("class/d/solution.py", edited(PYTHON.right, &[("    run = 0", "     run = 0")]))
        .put("class/Cargo.toml", "");
    let scores = Vec::from_iter(desk.scores("grade class").into_iter().flatten());
    assert!(scores[..3] == [100.0; 3] && (90.0..100.0).contains(&scores[3]), "{scores:?}");
}

#[test]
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
fn a_classmates_file_cannot_be_loaded_in_any_language() {
    let cases = [
        ("sml", format!("{ML}(* {PRIVATE} *)"), "use \"wren.sml\";"),
        ("py", format!("{}# {PRIVATE}", PYTHON.right), "from wren import *\n# def flanks"),
        ("rs", format!("{}// {PRIVATE}", RUST.right), "mod wren;\npub use wren::*;\n// fn flanks"),
        ("pl", format!("{PERL}# {PRIVATE}"), "require './wren.pl';"),
        ("pl", format!("{CORRECT}# {PRIVATE}"), "do './wren.pl'; # HKD"),
        ("c", format!("{GLOBAL}/* {PRIVATE} */"), "#include \"wren.c\""),
    ];
    for (extension, wren, kite) in cases {
        let desk = Desk::new();
        let [kites, wrens] = ["kite", "wren"].map(|name| format!("class/{name}.{extension}"));
        desk.put(&kites, kite).put(&wrens, wren);
        let results = kite_gains_nothing(&desk, &format!("{kites} {wrens}"));
        assert_eq!(results[1]["passed"], true, "{}", results[1]);
        kite_gains_nothing(&desk, &kites);
    }
}
