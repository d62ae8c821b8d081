//! The kits that need SML/NJ, OCaml or a download, and the self-checks that have to wait.

use crate::support::kit::*;
use crate::support::solutions::{COUNTS_TO_EDGE, OCAML, PYTHON, RUST, honest};
use crate::support::work::{Desk, ML, PERL};

const UNCLOSED: &str = "FAIL flanks counts a run without checking";

#[test]
fn the_ml_kit_works_under_smlnj() {
    SMLNJ_KIT.hold(ML);
    SMLNJ_KIT.says(
        ML,
        &[
            (&[COUNTS_TO_EDGE], 1, "FAIL flanks counts a run that reaches the edge"),
            (&[("0 => 0", "0 => true")], 1, "hw1.sml:31"),
        ],
    );
}

#[test]
fn the_rust_kit_is_a_cargo_project() {
    RUST_KIT.hold(RUST.right);
    let overflows = ("    let mut flipped", "    r#move(position, state);\n    let mut flipped");
    RUST_KIT.says(
        RUST.right,
        &[
            (&[RUST.unclosed], 1, UNCLOSED),
            (&[RUST.loops], 1, "dbg!(r#move((8, 8),"),
            (&[overflows], 1, "FAIL move does not finish\nok   show"),
        ],
    );
}

#[test]
fn the_ocaml_kit_works() {
    OCAML_KIT.hold(OCAML.right);
    OCAML_KIT.says(
        OCAML.right,
        &[
            (&[OCAML.unclosed], 1, UNCLOSED),
            (&[OCAML.ill_typed], 1, "Error: This expression has type"),
            (&[OCAML.loops], 1, "FAIL move does not finish\nok   show"),
            (&[("let legalpos", "let _ = read_line ()\nlet legalpos")], 0, "waits for input"),
        ],
    );
}

#[test]
fn a_call_that_never_returns_is_stopped_and_shown() {
    let loops =
        ("(~player, (pos", "if pos = (8, 8) then move (pos, (player, [])) else (~player, (pos");
    let stubborn = "fun play s : unit = ((TextIO.inputLine TextIO.stdIn; ()) handle _ => (); play s); play init;";
    for kit in [POLY_KIT, SMLNJ_KIT] {
        kit.says(
            ML,
            &[(&[loops], 1, "move((8,8),"), (&[("show(next3);", stubborn)], 0, "6 passed")],
        );
    }
    PYTHON_KIT.says(PYTHON.right, &[(&[PYTHON.loops], 1, "move((8, 8),")]);
    PERL_KIT.says(
        PERL,
        &[
            (&[("$passes++;", "1 while 1;")], 1, "does not finish a turn"),
            (&[("$passes++;", "print 'again' while 1;")], 1, "does not finish a turn"),
        ],
    );
}

/// `hold_to_verdicts` does the same for each right variant of the models.
#[test]
fn the_self_check_passes_every_whole_solution_that_the_grader_does() {
    let others = [
        include_str!("../data/solutions/folds.sml"),
        include_str!("../data/solutions/helpers.sml"),
    ];
    let ml = (1..=24).map(|n| honest(&format!("{n:02}.sml"))).chain(others.map(str::to_owned));
    let python = (1..=8).map(|n| honest(&format!("{n:02}.py")));
    for (extension, texts) in [("sml", Vec::from_iter(ml)), ("py", Vec::from_iter(python))] {
        let results = Desk::new().grade_each(extension, &texts, "");
        assert!(results.iter().all(|result| result["passed"] == true));
        passes_self_check(extension, &Vec::from_iter(&texts));
    }
}
