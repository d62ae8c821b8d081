//! `outflank tournament`

use std::time::Duration;

use serde_json::Value;

use crate::support::players::{careful, choosing, first, reckless};
use crate::support::snapshot::snapshot;
use crate::support::work::{Desk, ML, PERL, edited};

fn row<'a>(rows: &'a [Value], student: &str) -> &'a Value {
    rows.iter()
        .find(|row| row["student"] == student)
        .unwrap_or_else(|| panic!("{student}: {rows:?}"))
}

#[test]
fn a_mixed_class_is_ranked_as_a_teacher_would_expect() {
    let desk = Desk::new();
    desk.put("class/careful.sml", careful()).put("class/reckless.sml", reckless());
    desk.put("class/illegal.sml", choosing("(4, 4)"))
        .put("class/endless.sml", choosing("choose s"));
    desk.put("class/perl/reversi.pl", PERL).put("class/none.sml", ML);
    let run = desk.run("tournament class --move-time 0.6 --format json");
    assert_eq!(run.exit, 1, "{}", run.all());
    let rows = run.json();
    let rating = |student| row(&rows, student)["rating"].as_f64();
    for order in
        [["careful", "perl", "reckless", "illegal"], ["search:2", "mobility", "random", "endless"]]
    {
        assert!(order.map(rating).is_sorted_by(|a, b| a > b && b.is_some()), "{}", run.stdout);
    }
    assert_eq!((rating("none"), rows.len()), (None, 9));
    // Each of the two loses all but the games in which the other has to move first.
    let forfeits = ["careful", "perl", "reckless", "none", "illegal", "endless"]
        .map(|student| row(&rows, student)["forfeits"].as_u64().unwrap());
    assert_eq!(forfeits, [0, 0, 0, 0, 39, 39]);
}

fn small_class() -> Desk {
    let desk = Desk::new();
    let late = "if length (#2 s) > 50 andalso #1 s = 1 then (4, 4) else hd (moves s)";
    desk.put("class/owl.py", first("py"))
        .put("class/wren.sml", choosing(late))
        .put("class/lark.sml", ML);
    desk.put("class/kite.sml", choosing("true"));
    desk
}

#[test]
fn the_games_are_written_in_each_form_and_one_seed_gives_the_same_again() {
    let desk = small_class();
    let printed = desk.run("tournament class --openings 1 --out cup").all();
    snapshot(
        "tournament",
        &(printed + &desk.read("cup/standings.csv").replace(['\u{feff}', '\r'], "")),
    );
    desk.run("tournament class --openings 1 --out again -j 1");
    desk.run("tournament class --openings 1 --out other --seed 2");
    for file in ["games.pgn", "games.csv", "standings.csv", "standings.html"] {
        assert_eq!(desk.read(&format!("cup/{file}")), desk.read(&format!("again/{file}")));
    }
    assert_ne!(desk.read("cup/games.pgn"), desk.read("other/games.pgn"));

    let games = desk.run("replay cup/games.pgn --format json").json();
    assert!(games.len() == 20 && games.iter().all(|game| game["legal"] == true), "{games:?}");
    assert_eq!(games.iter().filter(|game| game["finished"] == false).count(), 4);
    let table = desk.read("cup/games.csv");
    let rows = Vec::from_iter(table.lines().skip(1).map(|line| Vec::from_iter(line.split(','))));
    for [one, other] in rows.as_chunks().0 {
        assert_eq!((one[1], one[2]), (other[2], other[1]));
        assert_eq!(one.last().unwrap()[..17], other.last().unwrap()[..17]);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_goes_on_and_a_new_file_replays_only_its_own_games() {
    let desk = small_class();
    let whole = desk.run("tournament class --openings 2").stdout;
    let mut child = desk
        .command("tournament class --openings 2 --out cup -j 1")
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let journal = || std::fs::read_to_string(desk.path("cup/.games.jsonl")).unwrap_or_default();
    while journal().lines().count() < 4 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(said.contains("the same command goes on from here"), "{said}");
    desk.put("cup/.games.jsonl", journal() + "\n[\"a line cut sh");

    let resumed = desk.run("tournament class --openings 2 --out cup");
    assert!(
        resumed.stderr.contains("of 40 games were played by an earlier run"),
        "{}",
        resumed.stderr
    );
    assert_eq!(resumed.stdout, whole);
    let changed =
        desk.put("class/wren.sml", first("sml")).run("tournament class --openings 2 --out cup");
    assert!(changed.stderr.contains("24 of 40 games"), "{}", changed.stderr);
}

#[test]
fn under_aliases_nothing_that_is_shown_names_a_student() {
    let desk = small_class();
    desk.put("class/rook.sml", choosing("raise Fail \"rook\""));
    desk.put("aliases.csv", "student,alias\nowl,<b>Ace</b>\nwren,=Bee\n");
    let run =
        desk.run("tournament class --openings 1 --out cup --aliases aliases.csv --format json");
    assert_eq!(row(&run.json(), "=Bee")["forfeits"], 4);
    assert!(run.stderr.contains("kite: not played: `choose` does not compile"), "{}", run.stderr);
    assert_eq!(desk.run("tournament class --out cup --aliases ./cup/key.csv").exit, 2);
    let files = ["games.pgn", "games.csv", "standings.csv", "standings.html"];
    let shown =
        run.stdout + &String::from_iter(files.map(|file| desk.read(&format!("cup/{file}"))));
    for name in ["owl", "wren", "lark", "kite", "rook"] {
        assert!(!shown.contains(name) && desk.read("aliases.csv").contains(name), "{name}");
    }
    assert!(
        !desk.read("cup/standings.html").contains("<b>Ace")
            && desk.read("cup/games.csv").contains(",'=Bee,")
    );
}

#[test]
fn a_console_program_plays_whatever_it_announces_and_forfeits_for_what_it_does_wrong() {
    let desk = Desk::new();
    let programs = [
        ("plain", PERL.to_owned()),
        ("silent", edited(PERL, &[("places to row", "")])),
        ("strict", edited(PERL, &[("split ' ', $line", "split ' ', $line =~ /-/ ? die : $line")])),
        (
            "swapped",
            edited(PERL, &[("places to row $row, col $col", "places to row $col, col $row")]),
        ),
        (
            "hasty",
            edited(
                PERL,
                &[
                    ("places to row", ""),
                    (
                        "        $self->printBoard;\n",
                        "$self->printBoard if grep { $_ eq '.' } map {@$_} @{ $self->{board} };\n",
                    ),
                ],
            ),
        ),
        ("renamed", edited(PERL, &[("nextMove", "pick")])),
        ("astray", edited(PERL, &[("[ -1, -1 ], ", "")])),
        ("dead", edited(PERL, &[("my ( $least", "die 'oops'; my ( $least")])),
        ("unwritten", "package Reversi; sub startGame {}".to_owned()),
    ];
    for (name, text) in &programs {
        desk.put(&format!("class/{name}/reversi.pl"), text);
    }
    let rows = desk.results("tournament class --openings 1");
    for name in ["plain", "silent", "strict", "swapped", "hasty", "renamed"] {
        assert!(
            row(&rows, name)["forfeits"] == 0 && row(&rows, name)["games"] == 20,
            "{}",
            row(&rows, name)
        );
    }
    let notes = [
        ("astray", "a board that is not the game's"),
        ("dead", "dies with `oops"),
        ("unwritten", "shows no board"),
    ];
    for (name, words) in notes {
        assert!(row(&rows, name)["note"].to_string().contains(words), "{}", row(&rows, name));
    }
}
