use crate::support::run::outflank;
use crate::support::snapshot::snapshot;
use crate::support::work::Desk;

#[test]
fn perft_gives_the_published_counts() {
    for (depth, count) in
        include_str!("../data/perft.tsv").lines().filter_map(|line| line.split_once('\t')).take(10)
    {
        assert_eq!(outflank(&["perft", depth], "").stdout.trim(), count);
    }
}

#[test]
fn solve_answers_each_position_in_order_and_names_those_that_it_cannot() {
    let lines = [
        // Black's one move takes White's last disc, and with it the empty squares.
        format!("XO-X{}{} X;", "X".repeat(52), "-".repeat(8)),
        format!("{}{} O;", "X".repeat(56), "-".repeat(8)),
        format!("{}{} O;", "X".repeat(40), "O".repeat(24)),
        format!("XO{} X;", "-".repeat(62)),
        format!("{} X;", "X".repeat(63)),
    ];
    let run = outflank(&["solve", "-", "--format", "json", "--jobs", "3"], lines.join("\n"));
    let answers =
        Vec::from_iter(run.json().iter().map(|line| format!("{} {}", line["move"], line["score"])));
    assert_eq!(answers, ["\"c1\" 64", "\"pass\" -64", "\"pass\" -16", "null null", "null null"]);
    assert_eq!(
        (run.exit, &run.json()[3]["error"]),
        (1, &"it has 62 empty squares, and --max-empties is 36".into())
    );
    assert!(
        outflank(&["solve", "-e", "e6f4e3f6g5d6e7f5c5", "--format", "json"], "")
            .stdout
            .contains(r#""move":"pass","score":-64"#)
    );
}

#[test]
fn gtp_takes_a_forced_pass_written_or_not() {
    let moves = "d3 c3 b3 b2 f5 a3 a1 c1".split(' ').zip(["b", "w"].iter().cycle());
    let blocked = String::from_iter(moves.map(|(square, side)| format!("play {side} {square}\n")));
    let script = format!(
        "1 protocol_version\nlist_games\nset_game Othello\nboardsize 10\nboardsize 8\n# a comment\n\nplay white e3\nplay black z9\nfly\nundo\n\
         {blocked}play white E3\nundo\ngenmove black\nplay white e3\nshowboard\nfinal_score\nquit\nname\n"
    );
    snapshot("gtp", &outflank(&["gtp", "search:2"], script).stdout.replace("\n\n", "\n"));
}

#[test]
fn a_match_plays_each_opening_with_both_colours_and_repeats() {
    let play = |a, jobs| {
        outflank(&["match", a, "mobility", "--games", "6", "--format", "json", "--jobs", jobs], "")
            .json()
    };
    let games = play("search:2", "1");
    assert_eq!(games, play("search:2", "3"));
    let opening = |n: usize| &games[n]["turns"].as_array().unwrap()[..6];
    assert!(
        opening(0) == opening(1)
            && opening(0) != opening(2)
            && games[0]["black_player"] == games[1]["white_player"]
    );
    assert!(
        games[6]["wins"].as_u64() >= Some(5)
            && games[6]["interval"][0].as_f64() < games[6]["share"].as_f64()
    );

    let own = format!("gtp:{} gtp search:2", env!("CARGO_BIN_EXE_outflank"));
    let moves = |games: &[serde_json::Value]| {
        Vec::from_iter(games.iter().map(|game| game["turns"].clone()))
    };
    assert_eq!(moves(&play(&own, "2")), moves(&games), "through GTP it plays the same games");
    assert_eq!(play("search:5ms", "1")[6]["games"], 6);
}

#[test]
fn an_engine_that_crashes_stalls_or_cheats_loses_with_the_reason() {
    let desk = Desk::new();
    let engines = [
        ("exit 1", "it ended before answering"),
        ("echo oops >&2; exit 1", "saying `oops`"),
        ("read never", "did not answer `genmove"),
        ("echo '= d4'", "it plays d4, but the square is occupied"),
        ("echo '= pass'", "may not pass"),
    ];
    for (answer, reason) in engines {
        desk.put("engine", format!("while read -r line; do case $line in genmove*) {answer};; *) echo '=';; esac; echo; done"));
        let run = outflank(
            &[
                "match",
                "random",
                &format!("gtp:sh {}", desk.path("engine").display()),
                "--games",
                "2",
                "--timeout",
                "2",
            ],
            "",
        );
        assert!(
            run.exit == 1 && run.stdout.contains("won 2") && run.stderr.contains(reason),
            "{}",
            run.all()
        );
    }
    assert_eq!(outflank(&["match", "random", "gtp:no-such-engine"], "").exit, 2);
}

#[test]
fn the_extra_credit_checks_blacks_moves_and_sees_the_end() {
    let run = outflank(&["play", "--extra-credit", "--white", "search:1"], "pass\n1 1\nc4\n3 5\n");
    snapshot("extra_credit", &run.all());
    assert_eq!(outflank(&["play", "--extra-credit"], "quit\n").exit, 0);
    let every_square =
        String::from_iter((0..64).map(|n| format!("{} {}\n", n / 8 + 1, n % 8 + 1))) + "pass\n";
    let run = outflank(&["play", "--extra-credit"], every_square.repeat(64));
    assert!(
        run.exit == 0
            && run.stdout.lines().last().unwrap().starts_with("The game is over: White wins")
    );
}
