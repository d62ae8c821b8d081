//! The kits that need SML/NJ, OCaml or a download.

use crate::support::kit::{handed_out, hold, self_check};
use crate::support::solutions::{OCAML, PYTHON, RUST};
use crate::support::work::{ML, edited};

#[test]
fn the_ml_kit_works_under_smlnj() {
    hold("sml", "hw1.sml", "sml check.sml", ML, ("x <= 8", "x <= 7"), "FAIL legalpos");
}

#[test]
fn the_rust_kit_is_a_cargo_project() {
    hold("rust", "src/lib.rs", "cargo test", RUST.right, RUST.unclosed, "FAIL flanks");
}

#[test]
fn the_ocaml_kit_works() {
    hold("ocaml", "solution.ml", "ocaml check.ml", OCAML.right, OCAML.unclosed, "FAIL flanks");
}

/// Ending the process with no clean-up leaves on the screen just what an endless loop would.
#[test]
fn a_call_that_never_returns_is_the_last_thing_on_the_screen() {
    let stops_ml = (
        "(~player, (pos",
        "if pos = (8, 8) then OS.Process.terminate OS.Process.failure else (~player, (pos",
    );
    let stops_python = (
        "    flipped = []",
        "    flipped = []\n    if position == (8, 8):\n        __import__('os')._exit(1)",
    );
    let (ml, python) = (edited(ML, &[stops_ml]), edited(PYTHON.right, &[stops_python]));
    for (language, own, text, check, call) in [
        ("sml", "kit/hw1.sml", &ml, "poly --script check.sml", "move((8,8),"),
        ("sml", "kit/hw1.sml", &ml, "sml check.sml", "move((8,8),"),
        ("python", "kit/solution.py", &python, "python3 check.py", "move((8, 8),"),
    ] {
        let run = self_check(handed_out(language).put(own, text), check);
        let last = run.stdout.trim_end().rsplit(['\r', '\n']).next().unwrap();
        assert!(last.starts_with(call), "{}", run.all());
    }
}
