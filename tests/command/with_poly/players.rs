//! A student's player, in `grade`.

use serde_json::{Value, json};

use crate::support::pages::blocks;
use crate::support::players::{FIRSTS_SUMMARY, choosing, first};
use crate::support::snapshot::snapshot;
use crate::support::solutions::{COUNTS_TO_EDGE, PYTHON, SKIPS_A_DIAGONAL};
use crate::support::work::{Desk, ML, PERL, edited};

/// With few games and little time, so that a loop is given up on soon.
fn graded(extension: &str, texts: &[String]) -> Vec<Value> {
    let desk = Desk::new();
    desk.put("rubric.toml", "[limits]\nseconds = 0.2\n[player]\ngames = 2");
    desk.grade_each(extension, texts, "--rubric rubric.toml")
}

#[test]
fn the_lessons_first_player_is_always_legal_and_earns_nothing_by_default() {
    let code = blocks("docs/student/player.md").into_iter().filter(|(fence, _)| fence == "sml");
    let text = ML.to_owned() + &String::from_iter(code.map(|(_, body)| body + "\n"));
    let result = &Desk::new().grade_each("sml", &[text], "-j 1")[0];
    assert_eq!(result["player"]["summary"], FIRSTS_SUMMARY);
    assert_eq!((&result["score"], &result["adjustments"]), (&json!(100.0), &json!([])));
}

#[test]
fn a_broken_player_costs_no_mark_and_its_fault_is_told() {
    let players = [
        ("(4, 4)", "it plays (4,4), but the square is occupied"),
        ("(0, ~1)", "it plays (0,~1), but the square is off the board"),
        ("hd []", "it raises `Empty`"),
        ("choose s", "it runs out of time"),
        ("(print \"thinking\"; choose s)", "it runs out of time"),
        ("hd [choose s, choose s]", "it runs out of memory or of stack"),
        ("OS.Process.exit OS.Process.success", "it exits"),
        ("1 + true", "It does not compile: 7.sml line 81"),
        ("hd (moves s", "It does not compile"),
        ("raise Fail \"open", "It does not compile"),
    ];
    let results = graded("sml", &players.map(|(body, _)| choosing(body)));
    for ((body, words), result) in players.iter().zip(&results) {
        assert!(result["score"] == 100.0 && result["passed"] == true, "{body}: {result}");
        assert!(result["player"].to_string().contains(words), "{body}: {}", result["player"]);
        assert_eq!(result["player"]["always_legal"], false);
    }
}

#[test]
fn a_player_that_does_not_compile_changes_neither_the_mark_nor_the_mends_of_faulty_work() {
    let broken =
        "\nfun worth (s : state) = s + 1;\nfun choose s = (worth s, 1);\nval test = choose init;";
    for fault in [COUNTS_TO_EDGE, ("x <= 8 andalso", "x <= 8 andalos")] {
        let faulty = edited(ML, &[fault]);
        let results = graded("sml", &[faulty.clone(), faulty + broken]);
        let gist = |result: &Value| (result["score"].as_f64(), result["mends"][0]["after"].clone());
        assert!(gist(&results[0]).0 < Some(100.0) && !gist(&results[0]).1.is_null());
        assert_eq!(gist(&results[0]), gist(&results[1]));
    }
}

#[test]
fn an_unfinished_player_costs_nothing_but_a_broken_test_of_the_six_functions_still_does() {
    let with = |extension: &str, more: &str| first(extension) + more;
    let ml = [
        with("sml", "fun evaluate (s : state) = s + 1;"),
        with("sml", "(* a comment that is never closed"),
        with("sml", "datatype tree = Leaf of nothing;\nshow next3;"),
        ML.to_owned() + "fun ai (s : state) = 1 + true;",
        edited(&first("sml"), &[("show(next3);", "show(next3, 1);")]),
    ];
    let python = [
        edited(&first("py"), &[("    return moves(state)[0]", "return moves(state)[0]")]),
        with("py", "def worth(state:\n"),
        PYTHON.right.to_owned() + "class Bot:\n    def choose(self, state)\n        pass\n",
        edited(
            &with("py", "def worth(state:\n"),
            &[
                (
                    "def legalpos",
                    "SIZE = [0]\ndef set_up():\n    SIZE[0] = 8\nset_up()\ndef legalpos",
                ),
                ("x <= 8", "x <= SIZE[0]"),
            ],
        ),
    ];
    let results = [graded("sml", &ml), graded("py", &python)].concat();
    let scores = Vec::from_iter(results.iter().map(|result| result["score"].as_f64().unwrap()));
    assert_eq!(scores, [100.0, 100.0, 100.0, 100.0, 97.0, 100.0, 100.0, 100.0, 100.0]);
    assert!(
        results[0]["remarks"]
            .to_string()
            .contains("so it was left out as extra credit: 0.sml line 82")
    );
    assert_ne!(results[0]["checks"][0]["summary"], "the file compiles");
    assert!(results[7]["remarks"].to_string().contains("looks like extra credit"));
}

#[test]
fn a_python_player_is_not_said_to_forfeit_what_it_could_not_be_given() {
    let texts = [
        "import no_such_module\n".to_owned()
            + &edited(&first("py"), &[("moves(state)[0]", "no_such_module.pick(state)")]),
        edited(&first("py"), &[("choose(state)", "choose(state, depth)")]),
        edited(
            &first("py"),
            &[("choose(state):", "choose(player, pieces):\n    state = player, pieces")],
        ),
    ];
    let desk = Desk::new();
    desk.put("rubric.toml", "[player]\ngames = 2\nlegal = 1");
    let results = desk.grade_each("py", &texts, "--rubric rubric.toml");
    for (result, words) in
        results.iter().zip(["the grader lacks", "does not take just a state", "Always legal"])
    {
        assert!(
            result["score"] == 100.0 && result["player"]["summary"].to_string().contains(words),
            "{result}"
        );
    }
    assert!(results[0]["doubts"].to_string().contains("so it has no bonus"));
}

#[test]
fn a_player_in_a_module_of_its_own_is_played_or_left_out() {
    let desk = Desk::new();
    desk.put("rubric.toml", "[player]\ngames = 2");
    for (student, head) in [("owl", "def choose(state):"), ("wren", "def choose(state)")] {
        desk.put(
            &format!("class/{student}/solution.py"),
            PYTHON.right.to_owned() + "from player import choose\n",
        );
        desk.put(&format!("class/{student}/player.py"), format!("{head}\n    return 1, 1\n"));
    }
    let results = desk.results("grade class --rubric rubric.toml");
    for (result, words) in results.iter().zip(["Forfeited 4 of 4", "does not compile"]) {
        assert!(
            result["score"] == 100.0 && result["player"]["summary"].to_string().contains(words),
            "{result}"
        );
        assert_eq!(result["player"]["file"], "player.py");
    }
}

#[test]
fn a_player_is_found_by_its_type_and_other_functions_of_that_type_are_not_taken_for_one() {
    let count = "\nfun count ((_, board) : state) = (length board, length board);";
    let named = |name: &str| edited(&first("sml"), &[("fun choose", &format!("fun {name}"))]);
    let optional =
        edited(&named("reply"), &[(": position = hd (moves s)", "= SOME (hd (moves s))")]);
    let helper = "\nfun choose (a, _ : int) = a : position;\nfun ai s = choose (hd (moves s), 0);";
    let texts = [
        named("bestMove") + count,
        optional,
        named("unused") + helper,
        ML.to_owned() + count,
        ML.to_owned() + "\nfun choose (s : state, depth : int) = (depth, depth);",
        edited(
            ML,
            &[
                ("fun legalpos", "fun choose (x : int) = x;\nfun legalpos"),
                ("x <= 8", "choose x <= 8"),
            ],
        ),
    ];
    let results = graded("sml", &texts);
    let names = Vec::from_iter(results.iter().map(|result| result["player"]["name"].as_str()));
    assert_eq!(names, [Some("bestMove"), Some("reply"), Some("ai"), None, Some("choose"), None]);
    assert!(results[..3].iter().all(|result| result["player"]["always_legal"] == true));
    assert!(results[4]["player"].to_string().contains("does not take just a state"));
    assert!(!results[0]["remarks"].to_string().contains("extra credit"));
}

#[test]
fn a_player_needs_only_its_own_part_of_the_file_to_work() {
    let texts = [
        edited(&first("sml"), &[("fun mark ~1 = \"*\"", "fun mark ~1 = 3 + ()")]),
        edited(&first("sml"), &[("show(next3);", "fun go () : unit = go (); val _ = go ();")]),
        edited(&first("sml"), &[SKIPS_A_DIAGONAL]),
    ];
    for result in graded("sml", &texts) {
        assert_eq!(result["player"]["always_legal"], true, "{}", result["player"]);
    }
}

#[test]
fn an_interactive_loop_is_pointed_out_with_its_lines_and_never_run() {
    let ml = "\nfun ask (_ : state) : position =\n  (TextIO.inputLine TextIO.stdIn;\n   (3, 5));";
    let python = "\ndef play(state):\n    while True:\n        input()\n\nplay(None)\n";
    for (extension, game, lines) in
        [("sml", ml, "(lines 83 to 85)"), ("py", python, "(lines 61 to 63)")]
    {
        let result = &graded(extension, &[first(extension) + game])[0];
        assert!(result["remarks"].to_string().contains(lines), "{}", result["remarks"]);
        assert!(result["score"] == 100.0 && result["player"]["always_legal"] == true, "{result}");
    }
}

#[test]
fn a_python_player_that_moves_at_random_gets_the_same_games_every_time() {
    let text = edited(
        &first("py"),
        &[(
            "return moves(state)[0]",
            "import random\n    return random.choice(moves(state) + [None])",
        )],
    );
    let results = graded("py", &[text.clone(), text]);
    assert!(
        results[0]["player"].to_string().contains("answers `None`, which is of the wrong type")
    );
    for field in ["games", "evidence"] {
        assert_eq!(results[0]["player"][field], results[1]["player"][field]);
    }
}

#[test]
fn the_rubric_gives_a_bonus_and_the_student_sees_why() {
    let desk = Desk::new();
    let rubric =
        "[player]\ngames = 4\nlegal = 2\nshare = 0.2\nbeats = { random = 1.5, 'search:3' = 9 }\n";
    desk.put("rubric.toml", rubric).put("above.toml", format!("{rubric}above_maximum = true"));
    desk.put("class/full.sml", first("sml")).put("class/perl.pl", PERL);
    desk.put("class/slip.sml", edited(&first("sml"), &[SKIPS_A_DIAGONAL]));
    desk.put("class/stuck.sml", choosing("(4, 4)"));
    assert_eq!(
        desk.scores("grade class --rubric rubric.toml"),
        [100.0, 100.0, 97.5, 100.0].map(Some)
    );
    assert_eq!(
        desk.scores("grade class --rubric above.toml --out marks"),
        [103.5, 103.5, 97.5, 100.0].map(Some)
    );
    snapshot(
        "grade_player",
        &desk.run("grade class/full.sml class/stuck.sml --rubric rubric.toml").all(),
    );
    let pages =
        std::fs::read_dir(desk.path("marks/students")).unwrap().map(|page| page.unwrap().path());
    let page = std::fs::read_to_string(pages.max().unwrap()).unwrap();
    assert!(page.contains("Forfeited 12 of 12 games") && page.contains("<svg"), "{page}");
}
