//! Replaying, explaining, saving and taking up games.

use crate::support::run::{finish, outflank};
use crate::support::snapshot::snapshot;
use crate::support::work::{Desk, ML, edited, verdict};

#[test]
fn one_game_shows_its_boards_and_many_give_a_line_each() {
    let runs = [
        outflank(&["replay", "-e", "e6f4e3f6g5d6e7f5c5"], ""),
        outflank(&["replay", "-e", "f5d6 Perpendicular", "--at", "1"], ""),
        outflank(&["replay", "-e", "f5", "--all"], ""),
        outflank(&["replay", "-"], "f5d6c3 Tiger\nf5d6a1\nf5f6e6"),
        outflank(&["replay", "-", "--game", "2", "--format", "json"], "f5d6c3 Tiger\nf5d6a1"),
        outflank(&["replay", "-e", "d3c3b3b2f5a3a1c1e3", "--to", "pgn"], ""),
        outflank(&["replay", "-e", "f5", "--as", "script"], ""),
        outflank(&["replay", "-"], ""),
    ];
    snapshot("replay_games", &runs.map(|run| run.all()).join("\n"));
}

#[test]
fn a_transcript_is_held_to_the_rules_line_by_line() {
    let transcript = outflank(&["play"], "2\n2\n2 3\n0 0\n5 4\n9 9\n9 9\n").stdout;
    let error = |edits| {
        outflank(&["replay", "-", "--format", "json"], edited(&transcript, edits)).json().remove(0)
            ["error"]
            .clone()
    };
    assert!(error(&[("\n", " \r\n")]).is_null());
    assert_eq!(
        error(&[("2 . . . X", "2 . . X X")]),
        "line 26: the printed board is wrong at row 2, col 2"
    );
    assert_eq!(error(&[("X: 4", "X: 5")]), "line 27: the count for X is `5`, but it has 4");
    assert!(
        error(&[("0 0", "2 2"), ("Row 0, col 0", "Row 2, col 2")])
            .as_str()
            .unwrap()
            .ends_with("is called invalid, but it is valid")
    );
    assert!(
        error(&[("X wins", "O wins")])
            .as_str()
            .unwrap()
            .ends_with("the verdict should be `Player X wins!`")
    );
    let two =
        outflank(&["replay", "-", "--format", "json"], transcript.clone() + &transcript[..200])
            .json();
    assert!(
        two[0]["finished"] == true && two[1]["error"] == "the file is cut short in this game",
        "{two:?}"
    );
}

#[test]
fn a_game_cut_short_is_saved_and_taken_up_again() {
    let desk = Desk::new();
    let play = |options: &str, typed| {
        finish(&mut desk.command(&format!("play --black human --white human {options}")), typed)
    };
    assert_eq!(play("--save game.pgn", "2 3\n0 0\n").exit, 1);
    assert_eq!(desk.read("game.pgn"), "[Result \"*\"]\n[Passing \"at will\"]\n\n1. d3 -- *\n");
    assert_eq!(play("--save game.pgn", "").exit, 2, "another game never overwrites it");
    assert!(play("--from game.pgn --save game.pgn", "0 0\n").stdout.ends_with("Player X wins!\n"));
    assert!(desk.read("game.pgn").ends_with("1. d3 -- 2. -- 63-1\n"));
    desk.put("opening.txt", "f5d6");
    assert_eq!(play("--from opening.txt --save opening.txt", "").exit, 2);
    assert_eq!(play("--friendly --from opening.txt --save more.pgn", "undo\n5 5\nquit\n").exit, 0);
    assert_eq!(desk.run("replay more.pgn --to moves").stdout, "f5f6\n");
}

#[test]
fn a_real_game_becomes_a_key_and_a_script_that_poly_runs() {
    let desk = Desk::new();
    desk.put("game.txt", "d3c3b3b2f5a3a1c1e3").run("replay game.txt --write-key game.snap");
    assert_eq!(desk.read("game.snap").matches("\n- move").count(), 9);
    desk.put("hw1.sml", ML.to_owned() + &desk.run("replay game.txt --to script").stdout);
    assert_eq!(verdict(&desk.results("grade hw1.sml --key game.snap")[0]), "passed:");
}

#[test]
fn explain_gives_the_handouts_figures() {
    let figure_2 = "(~1,[((2,6),~1),((3,5),1),((4,5),1),((5,5),~1),((4,4),1),((5,4),1),((5,3),1),((3,2),~1),((4,2),1),((5,2),1)])";
    let explain =
        |options: &[&str]| outflank(&[&["explain", "-e", figure_2], options].concat(), "").all();
    let pasted = outflank(&["explain", "-e", &format!("move((6,2),{figure_2});")], "").all();
    for square in ["f7", "(6,2)", "r6c5", "row 6, col 5"] {
        assert_eq!(explain(&["--move", square, "--axes", "handout"]), pasted);
    }
    assert!(
        explain(&["--move", "6 5"]).starts_with("exit 2")
            && explain(&["--move", "a1"]).starts_with("exit 1")
    );
    let figure_3 = explain(&["--format", "svg", "--axes", "console"]);
    for caption in [
        "3, col 1: mobility 6",
        "6, col 5: mobility 6",
        "5, col 2: mobility 7",
        "7, col 4: mobility 7",
    ] {
        assert!(figure_3.contains(caption), "{caption}");
    }
    assert_eq!(figure_3.matches("r=\"4\"").count(), 6 + 6 + 7 + 7);
    snapshot(
        "explain",
        &[
            explain(&["--axes", "handout,console,tournament"]),
            pasted,
            explain(&["--move", "b4", "--format", "json"]),
        ]
        .join("\n"),
    );
}

#[test]
fn a_position_is_described_as_it_stands() {
    let printed = |line: &str| outflank(&Vec::from_iter(line.split(' ')), "4 4\nf5\nquit\n").all();
    let told = [
        ("replay -e e6f4e3f6g5d6e7f5c5 --at 1", "4-1 after 1 move, White to move"),
        ("solve -e e6f4e3f6g5d6e7f5c5", "the game is over, -64 for White"),
        ("explain -e d3c3b3b2f5a3a1c1 --move e3", "Black has no move, and passes first"),
        ("replay -e f5 --at 2 --format json", r#""error":"--at 2: the game has only"#),
        ("replay -e fun --format json", r#""output":"","error":"-e:1:1"#),
        ("explain -e init --at 2", "--at is for games"),
        ("replay -e id,moves", "no game was found"),
        ("play --friendly --black human --white human", "Player X places to row 4, col 5"),
    ];
    for (line, part) in told {
        assert!(printed(line).contains(part), "{}", printed(line));
    }
}

#[test]
fn the_examples_run() {
    let example = |name, input| {
        let path = std::path::Path::new(env!("CARGO_BIN_EXE_outflank"))
            .with_file_name("examples")
            .join(name);
        finish(&mut std::process::Command::new(path), input).stdout
    };
    assert!(example("history", "").contains("White is wiped out, 13-0."));
    assert_eq!(example("openings", "f5d6c3d3\nf5d6c3f4\nf5f6e6"), "f5d6c3 2\nf5f6e6 1\n");
}
