//! A whole run in Perl, Python and Rust. `tests/thorough` has the tables of faults.

use crate::support::solutions::{CLAIM_1, PYTHON, RANDOM, RUST};
use crate::support::work::{Desk, PERL, edited, verdict};

#[test]
fn version_1_scales_the_mark_and_modules_are_found_beside_the_program() {
    let desk = Desk::new();
    let program = edited(PERL, &[CLAIM_1, RANDOM]);
    let (rules, rest) = program.split_at(program.find("package Player;").unwrap());
    desk.put("Rules.pm", format!("{rules}1;"))
        .put("Reversi.pl", format!("use strict; use Rules;\n{rest}"));
    let result = desk.results("grade Reversi.pl").remove(0);
    assert_eq!((verdict(&result).as_str(), &result["score"]), ("passed:", &95.0.into()));
    assert_eq!(desk.put("empty.pl", "# to do\n").results("grade empty.pl")[0]["score"], 0.0);
}

#[test]
fn an_invisible_character_is_shown_and_the_line_to_paste_has_the_students_own_file() {
    let desk = Desk::new();
    let told = desk
        .put("mine.pl", edited(PERL, &[("Draw game", "Draw\u{200b} game")]))
        .run("grade mine.pl")
        .stdout;
    assert!(told.contains("Draw<U+200B>") && told.contains("perl -I. mine.pl"), "{told}");
}

#[test]
fn a_slip_in_python_is_mended_on_its_line() {
    let faulty = edited(PYTHON.right, &[PYTHON.narrow]);
    let results = Desk::new().grade_each("py", std::slice::from_ref(&faulty), "--jobs 1");
    assert_eq!(results[0]["mends"][0]["line"], 8);
    assert_eq!(crate::support::slips::mended(&faulty, &results[0]), PYTHON.right);
}

#[test]
fn a_fault_in_a_helper_file_is_mended_as_one_in_the_main_file_is() {
    let (rules, rest) = PYTHON.right.split_at(PYTHON.right.find("def color").unwrap());
    let desk = Desk::new();
    for (name, slip) in [("a", ("(position):", "(position)")), ("b", PYTHON.narrow)] {
        desk.put(&format!("class/{name}/solution.py"), format!("from helpers import *\n{rest}"))
            .put(&format!("class/{name}/helpers.py"), edited(rules, &[slip]));
    }
    let results = desk.results("grade class");
    assert_eq!(results[0]["score"], 97.0);
    assert_eq!(results[1]["cause"], "legalpos");
    for result in results {
        assert_eq!(result["mends"][0]["file"], "helpers.py", "{result}");
    }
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
fn a_word_that_rust_wants_costs_only_a_slip() {
    let slips = [("let mut run", "let run"), ("fn r#move", "fn move")];
    let texts = slips.map(|slip| edited(RUST.right, &[slip]));
    for result in Desk::new().grade_each("rs", &texts, "--jobs 2") {
        assert_eq!(result["score"], 97.0, "{result}");
    }
}
