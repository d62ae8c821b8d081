//! Each kind of slip is mended on its own line.

use serde_json::Value;

use crate::support::slips::{ML_SOLUTIONS, mended};
use crate::support::work::{Desk, Edits, ML, PERL, edited};

const HELPERS: &str = ML_SOLUTIONS[1].1;

fn lines_of_mends(result: &Value) -> Vec<u64> {
    result["mends"].as_array().unwrap().iter().map(|mend| mend["line"].as_u64().unwrap()).collect()
}

/// Each faulty version must be mended on the lines that were changed, and pass under another seed once it is.
fn hold_to_mends(extension: &str, faulty: &[(&str, Edits)]) {
    let desk = Desk::new();
    let texts = Vec::from_iter(faulty.iter().map(|(solution, edits)| edited(solution, edits)));
    let results = desk.grade_each(extension, &texts, "--seed 1");
    for (((solution, edits), text), result) in faulty.iter().zip(&texts).zip(&results) {
        let changed =
            (1..).zip(solution.lines().zip(text.lines())).filter(|(_, (old, new))| old != new);
        assert_eq!(
            lines_of_mends(result),
            Vec::from_iter(changed.map(|(line, _)| line)),
            "{edits:?}: {}",
            result["mends"]
        );
    }
    let texts =
        Vec::from_iter(texts.iter().zip(&results).map(|(text, result)| mended(text, result)));
    assert!(
        desk.grade_each(extension, &texts, "--seed 77")
            .iter()
            .all(|result| result["passed"] == true)
    );
}

#[test]
fn each_kind_of_slip_in_ml_is_mended_on_its_line() {
    hold_to_mends(
        "sml",
        &[
            (ML, &[("y <= 8", "y < 8")]),
            (ML, &[("walk (pos, 0)", "walk (pos, 1)")]),
            (ML, &[("(~player, (pos", "(player, (pos")]),
            (ML, &[("pos andalso color", "pos orelse color")]),
            (ML, &[("y + dy)", "y + dx)")]),
            (ML, &[("color ((x, y), s)", "color ((y, x), s)")]),
            (ML, &[(", (~1, 1)]", "]")]),
            (ML, &[("(~1, 1)]", "(1, 1)]")]),
            (ML, &[("0 => 0", "0 => run")]),
            (ML, &[("(pos, 0)\n    end;", "(pos, 0\n    end;")]),
            (ML, &[("on the board? *)", "on the board?")]),
            (ML, &[("then run else", "then rnu else")]),
            (ML, &[("x <= 8", "x <= 9"), ("(~player, (pos", "(player, (pos")]),
            (HELPERS, &[("n < 9", "n < 8")]),
            (&format!("Control.Print.printDepth := 9; {HELPERS}"), &[("if x > 8", "if x > 7")]),
        ],
    );
}

#[test]
fn slips_in_perl_are_mended_on_their_lines() {
    hold_to_mends(
        "pl",
        &[
            (PERL, &[("$passes < 2", "$passes <= 2")]),
            (PERL, &[("$passes++;", "$passes++")]),
            (PERL, &[("row $row, col $col\\n", "row $col, col $row\\n")]),
        ],
    );
}
