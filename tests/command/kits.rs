//! `outflank kit`: each kit untouched, filled in and spoilt, checked by itself and by `grade`.

use crate::support::kit::{PERL_KIT, POLY_KIT, PYTHON_KIT, handed_out};
use crate::support::pages::blocks;
use crate::support::run::outflank;
use crate::support::snapshot::snapshot;
use crate::support::solutions::{COUNTS_TO_EDGE, PYTHON, RANDOM, SKIPS_A_DIAGONAL};
use crate::support::work::{Desk, ML, PERL, edited};

#[test]
fn the_ml_kit_works_under_poly() {
    POLY_KIT.hold(ML);
    let plays = "fun play s : unit = (TextIO.inputLine TextIO.stdIn; play s); play init;";
    let printed = POLY_KIT.says(
        ML,
        &[
            (&[COUNTS_TO_EDGE], 1, "FAIL flanks counts a run that reaches the edge"),
            (&[SKIPS_A_DIAGONAL], 1, "FAIL move never looks up and to the left"),
            (&[("0 => 0", "0 => ~1")], 1, "FAIL flanks is wrong for a run that reaches the edge"),
            (&[("x <= 8", "x <= 7")], 1, "FAIL legalpos"),
            (&[("0 => 0", "0 => true")], 1, "Can't unify"),
            (&[("0 => 0", "0 => true")], 1, "--   move is not checked until the file compiles"),
            (&[("show(next3);", plays)], 0, "waits for input"),
            (&[("show(next3);", "val a : int = hd []; val b = a + 1; b;")], 0, "raises Empty"),
            (
                &[("show(next3);", "val a : int = hd []; val b = 1 + true;")],
                1,
                "6 passed, 1 failed",
            ),
        ],
    );
    snapshot("self_check_ml", &printed[..3].join("\n"));
}

#[test]
fn under_poly_the_student_is_left_at_a_prompt_whose_memory_hides_no_error() {
    POLY_KIT.hold_at_prompt("poly");
}

#[test]
fn with_poly_and_python_a_player_is_tried_and_can_be_played() {
    POLY_KIT.hold_with_player("hd (moves s)", "poly --script play.sml");
    PYTHON_KIT.hold_with_player("moves(state)[0]", "python3 play.py");
}

#[test]
fn the_perl_kit_plays_games() {
    PERL_KIT.hold(PERL);
    let no_board_after_a_pass = ("        $self->printBoard;\n", "$self->printBoard if !$passes;");
    let printed = PERL_KIT.says(
        PERL,
        &[
            (&[("[ -1, -1 ], ", "")], 1, "never looks up and to the left"),
            (&[("$passes < 2", "$passes < 3")], 1, "does not end the game after two passes"),
            (&[("$mobility < $least", "$least == 64")], 1, "chooses neither at random nor"),
            (&[RANDOM, ("my $game", "srand(42); my $game")], 1, "chooses neither at random nor"),
            (&[("split ' ', $line", "( $line, scalar <STDIN> )")], 1, "all on one line"),
            (&[no_board_after_a_pass], 0, "plays as version 2"),
            (&[RANDOM], 0, "plays as version 1"),
        ],
    );
    snapshot("self_check_perl", &printed[..3].join("\n"));
}

#[test]
fn the_python_kit_works() {
    PYTHON_KIT.hold(PYTHON.right);
    let prompts = "print(__file__)\nwhile True:\n try: input()\n except: pass\ndef legalpos";
    PYTHON_KIT.says(
        PYTHON.right,
        &[
            (&[PYTHON.unclosed], 1, "Black, then the edge, so nothing closes the run"),
            (&[PYTHON.ill_typed], 1, "FAIL show raises TypeError"),
            (&[("def legalpos", prompts)], 0, "waits for input"),
            (&[("def legalpos(", "def legalpos((")], 1, "SyntaxError"),
        ],
    );
}

#[test]
fn the_instructions_say_what_the_rubric_says() {
    let desk = Desk::new();
    let rubric = "title = 'Homework <1>'\nhidden = ['show']\n[weights.functions]\nmove = 42.5\n\
                  [late]\ndue = 2026-04-14T17:00:00\ngrace_minutes = 10\npenalty_per_day = 10\n\
                  max_penalty = 50\n[[criteria]]\nname = 'style | layout'\nmax = 10\n\
                  [player]\nlegal = 1\nbeats = { mobility = 2 }";
    desk.put("rubric.toml", rubric).run("kit --language sml --out kit --rubric rubric.toml");
    snapshot("kit_instructions", &desk.read("kit/README.md"));
    assert!(desk.read("kit/playground.html").contains("<h1>Homework &lt;1></h1>"));

    let unchecked = |options| handed_out(options).read("kit/README.md").matches("| no |").count();
    assert_eq!(["sml", "sml --required-only", "perl --required-only"].map(unchecked), [0, 4, 2]);

    let desk = handed_out("perl --no-playground");
    assert!(!desk.path("kit/playground.html").exists());
    assert!(desk.read("kit/README.md").contains("gets 95% of its mark"));
    assert!(desk.read("kit/TUTORIAL.md").starts_with("# Reversi in Perl"));
}

/// A block's fence says what is typed to reach it.
#[test]
fn the_perl_tutorial_shows_the_boards_that_the_game_prints() {
    let boards = blocks("docs/student/tutorial-perl.md");
    assert_eq!(boards.len(), 3);
    for (fence, board) in boards {
        let typed = fence.replace("game 2 2", "2,2").replace(',', "\n") + "\n";
        let printed = outflank(&["play"], typed).stdout;
        assert!(printed[printed.rfind("  0 1 2").unwrap()..].contains(&board), "{printed}");
    }
}

#[test]
fn what_the_rubric_hides_is_not_in_the_kit() {
    let desk = Desk::new();
    desk.put("rubric.toml", "version = 1\nhidden = [\"flanks\"]\n");
    assert_eq!(desk.run("kit --language python --out kit --rubric rubric.toml").exit, 0);
    let run = PYTHON_KIT.run(&desk, PYTHON.right);
    assert!(run.stdout.contains("5 passed") && !run.stdout.contains("flanks"), "{}", run.all());
}

#[test]
fn a_kit_of_the_required_cases_alone_lets_other_slips_through() {
    let faulty = edited(PYTHON.right, &[("x <= 8", "x <= 7")]);
    let exit = |options| PYTHON_KIT.run(&handed_out(options), &faulty).exit;
    assert_eq!([exit("python --required-only"), exit("python")], [0, 1]);
}

#[test]
fn a_kit_is_not_written_over_someones_work() {
    let desk = handed_out("sml");
    let run = desk.put("kit/hw1.sml", ML).run("kit --out kit --language sml");
    assert!(run.exit == 2 && run.stderr.contains("hw1.sml is there already"), "{}", run.all());
    assert_eq!(desk.read("kit/hw1.sml"), ML);
}

#[test]
fn a_teachers_key_adds_its_cases_to_the_kit() {
    let desk = Desk::new();
    desk.put("mine.sml", "legalpos(341,1);").run("replay mine.sml --write-key mine.snap");
    assert_eq!(desk.run("kit --language python --out kit --key mine.snap").exit, 0);
    let faulty = edited(PYTHON.right, &[("1 <= x <= 8", "x == 341 or 1 <= x <= 8")]);
    let run = PYTHON_KIT.run(&desk, &faulty);
    assert!(run.stdout.contains("\n    legalpos((341, 1))\n5 passed"), "{}", run.all());
}
