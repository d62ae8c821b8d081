//! What a lecturer shows: scripts as pictures, calls explained, and each system of coordinates.

use crate::support::run::outflank;
use crate::support::snapshot::snapshot;
use crate::support::work::Desk;

/// What the command prints, given its arguments a space apart.
fn printed(arguments: &str, input: &str) -> String {
    let run = outflank(&Vec::from_iter(arguments.split(' ')), input);
    assert_eq!(run.exit, 0, "{arguments}: {}", run.all());
    run.stdout
}

#[test]
fn a_script_is_a_page_or_a_picture_with_a_board_for_each_step() {
    assert!(printed("replay --to html", "").contains("val next2 = move((3,6),next1);"));
    assert!(printed("replay --to html --at 2", "").contains("data-step=\"2\""));
    for (options, discs) in [("", 7), (" --at 0", 4), (" --at 2", 6), (" --all", 4 + 5 + 6 + 7)] {
        let picture = printed(&format!("replay --to svg{options}"), "");
        assert_eq!(picture.matches("<circle").count(), discs, "{options}");
    }
    assert!(!printed("replay - --to html", "show (* </script><b> *) init").contains("<b> *"));

    let page = |script: &str| outflank(&["replay", "-", "--to", "html"], script);
    let faulty = page("show init; move((4,4),init); flanks((3,5),init,(1,0))");
    assert!(faulty.exit == 1 && faulty.stdout.contains("flanks((3,5),init,(1,0))"));
    let boards = |count| page(&"legalpos(1,1);".repeat(count)).exit;
    assert_eq!([boards(1000), boards(1001), page("val n = 1").exit], [0, 2, 2]);
}

#[test]
fn a_playground_is_written_over_another_but_over_no_other_file() {
    let desk = Desk::new();
    assert_eq!([desk.run("playground").exit, desk.run("playground -e f5d6").exit], [0, 0]);
    assert!(desk.read("playground.html").contains("1. f5 d6"));
    let run = desk.put("notes.html", "mine").run("playground --out notes.html");
    assert_eq!((run.exit, &desk.read("notes.html")[..]), (2, "mine"));
    for unreadable in ["f5a1", "nonsense", "", "show init; fun f x = x"] {
        assert_eq!(desk.put("in.txt", unreadable).run("playground in.txt --out new.html").exit, 2);
        assert!(!desk.path("new.html").exists());
    }
}

#[test]
fn boards_are_labelled_as_the_input_is_unless_told_otherwise() {
    let transcript = printed("play", "2\n2\n2 3\n0 0\n0 0\n");
    let board = outflank::show(&outflank::init());
    let inputs = [("f5", 'a'), (&transcript, '0'), (&board, '1'), ("init", '1')];
    let options = [" --axes tournament", " --axes console", " --axes handout"];
    for (input, own) in inputs {
        for (option, first) in options.into_iter().zip("a01".chars()).chain([("", own)]) {
            let axes = options["a01".find(first).unwrap()].trim_start_matches(" --axes ");
            for command in ["replay - --to html", "playground - --out -"] {
                let page = printed(&format!("{command}{option}"), input);
                assert!(page.contains(&format!("data-axes=\"{axes}\"")), "{command}{option}");
            }
            for command in ["replay - --to svg", "explain - --format svg"] {
                let picture = printed(&format!("{command}{option}"), input);
                assert!(
                    picture.contains(&format!("x=\"35\" y=\"14\">{first}<")),
                    "{command}{option}"
                );
            }
            let replay = (input != "init").then_some("replay -");
            for command in replay.into_iter().chain(["explain -"]) {
                let text = printed(&format!("{command}{option}"), input);
                assert!(
                    text.lines().any(|line| line.starts_with(&format!("  {first} "))),
                    "{text}"
                );
            }
        }
    }
    assert!(printed("replay --axes console", "").contains("3 . . X X X . . ."));
}

#[test]
fn a_pasted_case_is_explained_as_the_call_that_it_is() {
    let calls = [
        "flanks((2,8),(1,[((1,7),~1)]),(~1,~1));",
        "flanks((3,5),init,(1,0))",
        "flanks((4,4),init,(1,0))",
        "flanks((3,5),init,(0,0))",
        "move((1,1),(~1,[((8,8),~1)]));",
        "color((~2147483648,2147483647),init)",
        "emptysquare((4,4),init)",
        "legalpos(8,9)",
        "show(~1,[((1,1),1)]);",
    ];
    snapshot("explain_calls", &calls.map(|call| printed("explain -", call)).join("\n"));
    for call in calls {
        assert!(printed("explain - --format svg --axes tournament", call).starts_with("<svg"));
    }
    assert!(printed("explain - --format svg", calls[0]).contains("rotate(135)"));
    for other_spelling in ["flanks((2,8), (1, [((1,7),-1)]), (-1,-1))", &format!("- {}", calls[0])]
    {
        assert_eq!(printed("explain -", other_spelling), printed("explain -", calls[0]));
    }
    assert_eq!(outflank(&["explain", "-e", "move((4,4),init)"], "").exit, 1);
}

#[test]
fn the_forgiving_games_take_a_square_in_any_system() {
    let friendly = "play --friendly --black human --white human";
    for square in ["(3,5)", "3 2", "c4", "r3c2"] {
        assert!(printed(friendly, &format!("{square}\nquit\n")).contains("places to row 3, col 2"));
    }
    let labelled = printed(&format!("{friendly} --axes handout"), "3 5\nquit\n");
    assert!(labelled.contains("places to (3,5)") && labelled.contains("5 . . X X X . . ."));

    let extra = printed("play --extra-credit --white search:1", "hint\n(3,5)\nundo\nquit\n");
    assert!(extra.contains("Try (") && extra.contains("5 . . * * * . . ."));
    assert_eq!(extra.matches("5 . . . O * . . .").count(), 2);
}
