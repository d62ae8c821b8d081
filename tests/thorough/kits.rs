//! The kits that need SML/NJ, OCaml or a download, and the self-checks that have to wait.

use crate::support::kit::*;
use crate::support::solutions::{COUNTS_TO_EDGE, OCAML, PYTHON, RUST, honest};
use crate::support::work::{Desk, ML, PERL};

const UNCLOSED: &str = "FAIL flanks counts a run without checking";

#[test]
fn the_ml_kit_works_under_smlnj() {
    SMLNJ_KIT.hold(ML);
    SMLNJ_KIT.hold_at_prompt("sml");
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
    let overflows = (
        "    let mut flipped",
        "    if position.0 > 0 { r#move(position, state); }\n    let mut flipped",
    );
    RUST_KIT.says(
        RUST.right,
        &[
            (&[RUST.unclosed], 1, UNCLOSED),
            (
                &[("pub fn legalpos", "#[test] fn mine() { panic!() }\npub fn legalpos")],
                0,
                "6 passed",
            ),
            (&[RUST.loops], 1, "r#move((8, 8),"),
            (&[overflows], 1, "FAIL move does not finish\nok   show"),
        ],
    );
}

#[test]
fn a_player_is_tried_and_can_be_played_in_the_other_kits() {
    SMLNJ_KIT.hold_with_player("hd (moves s)", "sml play.sml");
    OCAML_KIT.hold_with_player("List.hd (moves s)", "ocaml play.ml");
    RUST_KIT.hold_with_player("moves(state)[0]", "cargo test --test play");
    let misfit = ("pub fn legalpos", "pub fn choose(n: u8) -> u8 { n }\npub fn legalpos");
    RUST_KIT.says(RUST.right, &[(&[misfit], 0, "note choose is not tried")]);
}

#[test]
fn the_ocaml_kit_works() {
    OCAML_KIT.hold(OCAML.right);
    OCAML_KIT.says(
        OCAML.right,
        &[
            (&[OCAML.unclosed], 1, UNCLOSED),
            (&[OCAML.ill_typed], 1, "Error: This expression has type"),
            (
                &[("let legalpos", "let a = 1 / 0\nlet b = a\nlet c = 1 + true\nlet legalpos")],
                1,
                "1 + true",
            ),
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

/// `hold_to_verdicts` tries it on each right variant of the models.
#[test]
fn the_self_check_agrees_with_the_grader_on_every_whole_solution() {
    let others = [
        include_str!("../data/solutions/folds.sml"),
        include_str!("../data/solutions/helpers.sml"),
    ];
    let ml = (1..=24).map(|n| honest(&format!("{n:02}.sml"))).chain(others.map(str::to_owned));
    // These print their boards, which is a slip of form. So each is also given a `show` that returns.
    let returning = "\ndef show(state, printing=show):\n    import contextlib, io\n    \
        with contextlib.redirect_stdout(io.StringIO()) as text:\n        printing(state)\n    \
        return text.getvalue()\n";
    let python = (1..=8).map(|n| honest(&format!("{n:02}.py")));
    let python = python.flat_map(|text| [text.clone() + returning, text]);
    for (kit, extension, texts) in
        [(POLY_KIT, "sml", Vec::from_iter(ml)), (PYTHON_KIT, "py", Vec::from_iter(python))]
    {
        let results = Desk::new().grade_each(extension, &texts, "--seed 1");
        let graded = |passed: bool| {
            let alike = texts.iter().zip(&results).filter(|(_, result)| result["passed"] == passed);
            Vec::from_iter(alike.map(|(text, _)| text))
        };
        assert!(!graded(true).is_empty() && !graded(false).is_empty());
        passes_self_check(extension, &graded(true));
        let desk = handed_out(kit.language);
        assert!(graded(false).into_iter().all(|text| kit.run(&desk, text).exit == 1));
    }
}

#[test]
fn a_file_passes_however_an_editor_has_saved_it() {
    for (kit, right) in [(POLY_KIT, ML), (PYTHON_KIT, PYTHON.right), (OCAML_KIT, OCAML.right)] {
        let marked = format!("\u{feff}{}", right.replace('\n', "\r\n"));
        let utf16 = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
        let desk = handed_out(kit.language);
        for saved in [marked.as_bytes(), &utf16] {
            let run = kit.run(&desk, saved);
            assert_eq!(run.exit, 0, "{}", run.all());
        }
    }
}
