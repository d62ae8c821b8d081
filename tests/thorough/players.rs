//! Players in every language, and a class that is too large for a round robin.

use crate::support::players::{FIRSTS_SUMMARY, careful, choosing, first};
use crate::support::work::{Desk, edited};

#[test]
fn the_same_player_gets_the_same_games_in_every_language() {
    for (extension, options) in
        [("sml", "--ml smlnj"), ("py", "-j 2"), ("ml", "-j 2"), ("rs", "-j 2")]
    {
        let renamed = edited(&first(extension), &[("choose", "pick")]);
        for result in Desk::new().grade_each(extension, &[first(extension), renamed], options) {
            assert_eq!(result["player"]["summary"], FIRSTS_SUMMARY, "{extension}");
        }
    }
}

#[test]
fn a_broken_player_costs_nothing_in_any_language() {
    let languages = [
        (
            "py",
            "return moves(state)[0]",
            ["return 4, 4", "return moves(state)[99]", "while True: print(1)", "return (1,"],
        ),
        (
            "ml",
            "List.hd (moves s)",
            ["(4, 4)", "List.hd []", "while true do print_int 1 done; (1, 1)", "1 + true"],
        ),
        (
            "rs",
            "moves(state)[0]",
            ["(4, 4)", "moves(state)[99]", "loop { eprintln!(\"1\") }", "1 + true"],
        ),
    ];
    for (extension, body, faults) in languages {
        let desk = Desk::new();
        desk.put("rubric.toml", "[limits]\nseconds = 0.2\n[player]\ngames = 2");
        let texts = faults.map(|fault| edited(&first(extension), &[(body, fault)]));
        let fails = if extension == "rs" { "it panics" } else { "it raises" };
        let all_words =
            ["the square is occupied", fails, "it runs out of time", "It does not compile"];
        for (result, words) in
            desk.grade_each(extension, &texts, "--rubric rubric.toml").iter().zip(all_words)
        {
            assert!(
                result["score"] == 100.0 && result["player"].to_string().contains(words),
                "{result}"
            );
        }
    }
}

#[test]
fn a_crate_that_only_the_player_uses_does_not_keep_the_rest_from_its_mark() {
    let text = edited(
        &first("rs"),
        &[("fn moves", "use rand::seq::SliceRandom;\nuse rand::Rng;\nfn moves")],
    );
    let result = &Desk::new().grade_each("rs", &[text], "-j 1")[0];
    assert!(result["score"] == 100.0 && result["player"].to_string().contains("rand"), "{result}");
}

#[test]
fn a_large_class_plays_swiss_rounds_in_all_its_languages() {
    let desk = Desk::new();
    for (n, extension) in ["sml", "py", "ml", "rs"].into_iter().cycle().take(12).enumerate() {
        desk.put(
            &format!("class/first{}/hw1.{extension}", char::from(b'a' + n as u8)),
            first(extension),
        );
    }
    desk.put("class/careful/hw1.sml", careful()).put("class/illegal/hw1.sml", choosing("(4, 4)"));
    let rows = desk.results("tournament class");
    let names = Vec::from_iter(rows.iter().map(|row| row["student"].as_str().unwrap()));
    assert!(
        names.len() == 17 && names[..3].contains(&"careful") && names[16] == "illegal",
        "{names:?}"
    );
    assert!(rows[..16].iter().all(|row| row["forfeits"] == 0));
    // Ten rounds of eight pairs, and each game is counted for both its players.
    assert_eq!(rows.iter().map(|row| row["games"].as_u64().unwrap()).sum::<u64>(), 320);
}
