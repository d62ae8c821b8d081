//! Handing out a kit, and checking work with it as a student does.

use std::process::Command;

use super::players::first;
use super::run::{Run, finish};
use super::work::{Desk, Edits, ML, edited};

/// A language's kit: the file that the student writes, and how the self-check is run.
#[derive(Clone, Copy)]
pub struct Kit {
    pub language: &'static str,
    pub own: &'static str,
    pub check: &'static str,
}

pub const POLY_KIT: Kit = Kit { language: "sml", own: "hw1.sml", check: "poly --script check.sml" };
pub const SMLNJ_KIT: Kit = Kit { check: "sml check.sml", ..POLY_KIT };
pub const PERL_KIT: Kit = Kit { language: "perl", own: "reversi.pl", check: "perl check.pl" };
pub const PYTHON_KIT: Kit =
    Kit { language: "python", own: "solution.py", check: "python3 check.py" };
pub const OCAML_KIT: Kit = Kit { language: "ocaml", own: "solution.ml", check: "ocaml check.ml" };
pub const RUST_KIT: Kit = Kit { language: "rust", own: "src/lib.rs", check: "cargo test" };

pub fn handed_out(options: &str) -> Desk {
    let desk = Desk::new();
    let run = desk.run(&format!("kit --out kit --language {options}"));
    assert_eq!(run.exit, 0, "{}", run.all());
    desk
}

/// Runs a command in the kit's folder, with `typed` as its input.
fn in_kit(desk: &Desk, line: &str, typed: &str) -> Run {
    let words = Vec::from_iter(line.split(' '));
    let mut command = Command::new(words[0]);
    // What steers this project's own tests must not steer the kit's.
    command.env_remove("CARGO_TARGET_DIR").env_remove("INSTA_SNAPSHOT_REFERENCES_FILE");
    finish(command.args(&words[1..]).current_dir(desk.path("kit")), typed)
}

impl Kit {
    pub fn run(self, desk: &Desk, text: impl AsRef<[u8]>) -> Run {
        in_kit(desk.put(&format!("kit/{}", self.own), text), self.check, "")
    }

    /// Each variant of `right` must give the exit status, and print the words. It gives what they print.
    pub fn says(self, right: &str, variants: &[(Edits, i32, &str)]) -> Vec<String> {
        let desk = Desk::new();
        // So that a loop is given up on soon.
        desk.put("rubric.toml", "[limits]\nseconds = 0.3");
        desk.run(&format!("kit --out kit --rubric rubric.toml --language {}", self.language));
        let says = |&(edits, exit, words): &(Edits, i32, &str)| {
            let run = self.run(&desk, edited(right, edits));
            let is_as_expected = run.exit.min(1) == exit && run.stdout.contains(words);
            assert!(is_as_expected && run.stdout.len() < 4000, "{edits:?}\n{}", run.all());
            run.stdout
        };
        variants.iter().map(says).collect()
    }

    /// The file that is checked has lost a helper that the prompt still remembers, and ends in a loop.
    pub fn hold_at_prompt(self, ml: &str) {
        let desk = Desk::new();
        desk.put("rubric.toml", "[limits]\nseconds = 0.3");
        desk.run("kit --out kit --rubric rubric.toml --language sml");
        let last = "fun mine () = helper 1; fun go () : unit = go (); go ();";
        desk.put(&format!("kit/{}", self.own), edited(ML, &[("show(next3);", last)]));
        let typed = "fun helper n = n; use \"check.sml\";\n100 + flanks((3,5),init,(1,0));\n";
        let printed = in_kit(&desk, ml, typed).all();
        let (report, after) = printed.split_once("6 passed, 1 failed\n").expect(&printed);
        assert!(report.contains("FAIL hw1.sml does not compile"), "{printed}");
        assert!(after.contains("val it = 101") && !after.contains("rror"), "{printed}");
    }

    /// The self-check tries the player that takes its `first_move`, and counts it neither way. The student can
    /// `play` it.
    pub fn hold_with_player(self, first_move: &str, play: &str) {
        let right = first(self.own.rsplit('.').next().unwrap()).replace("#![deny(warnings)]", "");
        let printed = self.says(
            &right,
            &[
                (&[], 0, "ok   choose is legal on 12 of 12 positions\n"),
                (&[(first_move, "(3, 5)")], 0, "Yours gives (3,5).\n    Legal here: ("),
                (
                    &[(first_move, "(3, 5)"), ("x <= 8", "x <= 7")],
                    1,
                    "On one, it plays (3,5)\n\nFix this next",
                ),
                (&[("choose", "other")], 0, "ok   show\n"),
            ],
        );
        assert!(printed[..2].iter().all(|text| text.ends_with("6 passed, 0 failed\n")));
        assert!(!printed[3].contains("choose"));

        let desk = handed_out(self.language);
        desk.put(&format!("kit/{}", self.own), right);
        let every_square =
            String::from_iter((0..64).map(|n| format!("{} {}\n", n / 8 + 1, n % 8 + 1)));
        let game = in_kit(&desk, play, &every_square.repeat(60)).all();
        assert!(
            game.contains("The game is over: you have 41, and choose has 23."),
            "{}",
            &game[game.len().saturating_sub(2000)..]
        );
        let stopped = in_kit(&desk, play, "(3,5)\nq\n").stdout;
        assert_eq!(stopped.matches("choose plays").count(), 1, "{stopped}");
    }

    /// The starter fails and `right` passes, in the self-check and in `grade` alike.
    pub fn hold(self, right: &str) {
        let desk = handed_out(self.language);
        let starter = desk.read(&format!("kit/{}", self.own));
        let run = self.run(&desk, &starter);
        assert!(run.exit != 0 && run.stdout.contains("Fix this next"), "{}", run.all());
        let run = self.run(&desk, right);
        assert!(run.exit == 0 && run.stdout.contains(" 0 failed"), "{}", run.all());
        // A student may hand in the whole folder.
        std::fs::create_dir(desk.path("class")).unwrap();
        std::fs::rename(desk.path("kit"), desk.path("class/owl")).unwrap();
        assert_eq!(desk.scores("grade class"), [Some(100.0)]);
        let untouched = desk.put(&format!("class/owl/{}", self.own), starter).scores("grade class");
        assert!(untouched[0].is_none_or(|score| score <= 5.0), "{untouched:?}");
    }
}

/// Holds the self-check to pass all of these texts, which the grader has passed. ML need pass under
/// only one compiler, as for the grader.
pub fn passes_self_check(extension: &str, texts: &[&String]) {
    let kits: &[Kit] = match extension {
        "sml" => &[POLY_KIT, SMLNJ_KIT],
        "pl" => &[PERL_KIT],
        "py" => &[PYTHON_KIT],
        "ml" => &[OCAML_KIT],
        _ => &[RUST_KIT],
    };
    let desk = handed_out(kits[0].language);
    for text in texts {
        let passes = kits.iter().any(|kit| kit.run(&desk, text).exit == 0);
        assert!(passes, "{text}\n{}", kits[0].run(&desk, text).all());
    }
}
