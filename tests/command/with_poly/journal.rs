//! The desk's journal keeps what was saved through kills, and says when it is damaged.

use std::time::Duration;

use super::marking_desk::{GRADE, MarkingDesk, graded, pin, style, wording};

#[test]
fn what_was_saved_survives_a_kill_in_the_middle_of_the_next_save() {
    let desk = graded();
    MarkingDesk::open(&desk, "marks").set("Rook", &[style(6.0)]);
    let journal = desk.read("marks/desk.jsonl");
    for cut in [1, journal.len() / 2, journal.len() - 2] {
        desk.put("marks/desk.jsonl", format!("{journal}{}", &journal[..cut]));
        MarkingDesk::open(&desk, "marks").set("Wren", &[style(9.0)]);
        assert_eq!(desk.scores(GRADE), [Some(106.0), Some(109.0)]);
    }
}

#[test]
fn a_damaged_or_newer_journal_is_refused_by_line_and_left_as_it_is() {
    let desk = graded();
    for (line, cause) in [("oops\n", "damaged"), ("{\"version\":3}\n", "upgrade outflank")] {
        desk.put("marks/desk.jsonl", format!("\n{line}"));
        for run in [desk.run(GRADE), desk.run("review marks")] {
            assert_eq!(run.exit, 2);
            assert!(run.stderr.contains("desk.jsonl line 2") && run.stderr.contains(cause));
        }
        assert_eq!(desk.read("marks/desk.jsonl"), format!("\n{line}"));
    }
}

#[test]
fn a_journal_of_version_1_opens_in_any_order_of_lines_and_as_an_editor_saves_it() {
    let (desk, journal) = (graded(), include_str!("../../data/desk-1.jsonl"));
    let reversed = Vec::from_iter(journal.lines().rev()).join("\r\n\r\n");
    for text in [journal.to_owned(), journal.replace('\n', "\r"), format!("\u{feff}{reversed}")] {
        assert_eq!(desk.put("marks/desk.jsonl", text).scores(GRADE), [Some(107.0), Some(90.0)]);
    }
}

#[test]
fn every_save_that_was_confirmed_outlives_a_kill_at_any_moment() {
    let (desk, mut confirmed) = (graded(), Vec::new());
    for round in 0..8 {
        let open = MarkingDesk::open(&desk, "marks");
        let tab = open.tab("Rook");
        std::thread::scope(|scope| {
            scope.spawn(|| {
                // The later rounds last long enough for the reports to be under way.
                std::thread::sleep(Duration::from_millis(round * round * 11));
                open.kill();
            });
            let save =
                |id: &String| open.save(&tab, &[wording(id, id, 0.0), pin(id, "hw1.sml", 1)]);
            confirmed
                .extend((0..).map(|n| format!("{round} {n}")).take_while(|id| save(id).is_ok()));
        });
    }
    let comments = desk.results(GRADE).remove(0)["comments"].take();
    let is_kept = |id: &String| comments.as_array().unwrap().iter().any(|one| one["text"] == *id);
    assert!(!confirmed.is_empty() && confirmed.iter().all(is_kept));
}

#[test]
fn no_value_in_the_journal_makes_the_desk_fall_over() {
    let (desk, journal) = (graded(), include_str!("../../data/desk-1.jsonl"));
    let open = MarkingDesk::open(&desk, "marks");
    let parts = Vec::from_iter(journal.split_inclusive([':', ',']));
    let odd_values = ["null", "0", "-1e308", "18446744073709551615", "\"\"", "\"c\"", "[]"];
    let mut opened = 0;
    for at in (1..parts.len()).filter(|&at| parts[at - 1].ends_with(':')) {
        for value in odd_values {
            let end = parts[at].find([',', '}']).map_or("", |end| &parts[at][end..]);
            desk.put(
                "marks/desk.jsonl",
                parts[..at].concat() + value + end + &parts[at + 1..].concat(),
            );
            match open.ask(serde_json::json!({ "ask": "view", "since": 0, "student": "name:Rook", "hides_names": false }))
            {
                Ok(_) => opened += 1,
                Err(why) => assert!(why.contains("desk.jsonl line"), "{why}"),
            }
        }
    }
    assert!(opened > 50);
}

#[test]
fn a_comment_may_be_as_long_as_the_manual_says_and_no_longer() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    let save =
        |length| open.save(&open.tab("Rook"), &[wording("c", &"\u{e9}".repeat(length), 0.0)]);
    assert!(save(10_000).is_ok());
    assert!(save(1_000_000).unwrap_err().contains("at most 10000 characters"));
}
