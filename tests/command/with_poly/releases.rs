//! What an earlier release stored still opens. Each wrote the files under its number in `tests/data`.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use super::marking_desk::{MarkingDesk, files_under, style};
use crate::support::work::{Desk, ML};

/// A scratch copy of what the release wrote.
fn stored(release: &str) -> Desk {
    fn copy(desk: &Desk, root: &Path, folder: &Path) {
        for entry in std::fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                copy(desk, root, &path);
            } else {
                let name = path.strip_prefix(root).unwrap().to_str().unwrap();
                desk.put(name, std::fs::read(&path).unwrap());
            }
        }
    }
    let (desk, root) =
        (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(release));
    copy(&desk, &root, &root);
    desk
}

/// Fields in the grader's own words, or about the machine. Only their types must stay the same.
const FREE_TO_CHANGE: [&str; 7] =
    ["summary", "reason", "evidence", "error", "remarks", "outflank", "interpreters"];

/// All that a program could rely on in a value: that each field is there, and what it holds.
fn facts(value: &Value, path: &str, is_free: bool) -> BTreeSet<String> {
    let mut all = BTreeSet::from([format!("{path} is there")]);
    match value {
        Value::Null => {}
        Value::Object(fields) => all.extend(fields.iter().flat_map(|(name, field)| {
            facts(field, &format!("{path}.{name}"), is_free || FREE_TO_CHANGE.contains(&&**name))
        })),
        Value::Array(items) => all.extend(items.iter().enumerate().flat_map(|(n, item)| {
            let place = if is_free { "any".to_owned() } else { n.to_string() };
            facts(item, &format!("{path}[{place}]"), is_free)
        })),
        Value::String(_) if is_free => all.extend([format!("{path} is text")]),
        Value::Number(_) if is_free => all.extend([format!("{path} is a number")]),
        _ => all.extend([format!("{path} is {value}")]),
    }
    all
}

/// What was true of the old result, and is not of the new one.
fn lost(old: &Value, new: &Value) -> Vec<String> {
    facts(old, "", false).difference(&facts(new, "", false)).cloned().collect()
}

/// The same, for each line of an old `results.jsonl`, after the student's name.
fn lost_from_class(old_results: &str, results: &[Value]) -> Vec<String> {
    assert_eq!(results.len(), old_results.lines().count());
    let of_student = |(old, new): (&str, &Value)| {
        let student = new["student"].as_str().unwrap().to_owned();
        let facts = lost(&serde_json::from_str(old).unwrap(), new);
        facts.into_iter().map(move |fact| format!("{student}: {fact}"))
    };
    old_results.lines().zip(results).flat_map(of_student).collect()
}

#[test]
fn a_result_may_gain_fields_and_change_its_words_but_lose_nothing() {
    let old = json!({ "cause": null, "checks": [{ "score": 3, "summary": "a" }] });
    let new = json!({ "cause": "move", "checks": [{ "score": 3, "summary": "b", "line": 7 }] });
    assert!(lost(&old, &new).is_empty());
    for worse in [
        json!({ "checks": [{ "score": 3, "summary": "a" }] }),
        json!({ "cause": null, "checks": [] }),
        json!({ "cause": null, "checks": [{ "score": 2, "summary": "a" }] }),
        json!({ "cause": null, "checks": [{ "score": 3, "summary": null }] }),
    ] {
        assert!(!lost(&old, &worse).is_empty(), "{worse}");
    }
}

#[test]
fn a_key_and_a_rubric_give_the_same_mark() {
    let result = stored("0.1.0").results("grade caught-by-key.sml --rubric rubric.toml").remove(0);
    assert_eq!([&result["score"], &result["max_score"]], [95.0, 105.0]);
}

#[test]
fn a_saved_game_replays_to_the_same_end() {
    let game = stored("0.1.0").results("replay game.pgn").remove(0);
    assert_eq!([&game["black"], &game["white"]], [40, 24]);
    assert!(game["legal"] == true && game["finished"] == true);
}

#[test]
fn a_folder_of_marks_regrades_to_the_same_marks_with_all_that_a_person_typed() {
    let desk = stored("0.1.0");
    // 0.1.0 gave other partial credit, so these facts differ. A marker's override keeps both totals.
    let owl = [
        "Owl, Barn: .adjustments[1].points is -9.09",
        "Owl, Barn: .checks[5].score is 20.09",
        "Owl, Barn: .checks[5].share is 0.6697848534702995",
    ];
    let rook = [
        "rook: .adjustments[0].points is -99.46",
        "rook: .checks[1].score is 4.46",
        "rook: .checks[1].share is 0.8916666666666668",
    ];
    let classes = [("canvas", "download --roster roster.csv", owl), ("loose", "class", rook)];
    for (folder, class, expected_to_differ) in classes {
        let read = |name: &str| desk.read(&format!("{folder}/marks/{name}"));
        let (old_results, sheet, import) =
            (read("results.jsonl"), read("by-hand.csv"), read("import.csv"));
        let names = std::fs::read_dir(desk.path(folder).join("marks")).unwrap();
        let mut names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let kept_rubric = names.find(|name| name.starts_with("rubric-")).unwrap();

        let arguments =
            format!("grade {class} --rubric marks/{kept_rubric} --out marks --format json");
        let run = crate::support::run::finish(
            desk.command(&arguments).current_dir(desk.path(folder)),
            "",
        );
        assert_eq!(lost_from_class(&old_results, &run.json()), expected_to_differ);
        assert_eq!(read("by-hand.csv"), sheet);
        // That release also wrote blank marks, which erase what the course's system has.
        let marked = |table: &str| {
            let rows = table.trim_start_matches('\u{feff}').lines();
            Vec::from_iter(rows.filter(|row| !row.ends_with(',')).map(str::to_owned))
        };
        assert_eq!(marked(&read("import.csv")), marked(&import));
    }
}

#[test]
fn its_marks_follow_the_students_onto_a_roster_and_not_into_another_assignment() {
    let desk = stored("0.1.0");
    desk.put("roster.csv", "Name,ID\nSky Lark,1\nRook,2\nWren,3");
    let grade = "grade loose/class --roster roster.csv --out loose/marks --rubric";
    assert_eq!(desk.put("two.toml", "title = \"Two\"").run(&format!("{grade} two.toml")).exit, 2);
    let scores = desk.scores(&format!("{grade} loose/rubric.toml"));
    assert_eq!(scores, [104.0, 0.0, 99.0].map(Some));
}

#[test]
fn a_cargo_project_opens_at_the_desk_with_its_mark() {
    let desk = stored("0.2.0");
    let open = MarkingDesk::open(&desk, "cargo/marks");
    open.set("Rook", &[style(9.0)]);
    assert_eq!(open.score("Rook"), Some(109.0));
}

/// It has a journal with every kind of decision, an undo among them, and a row of `by-hand.csv`.
const MARKED: &str = "0.2.0/marked";

#[test]
fn a_marked_class_opens_at_the_desk_as_it_was_left_and_can_be_marked_further() {
    let desk = stored(MARKED);
    let (old_results, journal) = (desk.read("marks/results.jsonl"), desk.read("marks/desk.jsonl"));
    std::fs::remove_dir_all(desk.path("download")).unwrap();
    let open = MarkingDesk::open(&desk, "marks");
    for old in old_results.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        assert_eq!(open.score(old["student"].as_str().unwrap()), old["score"].as_f64(), "{old}");
    }
    open.set("Martin, Sand", &[style(9.0)]);
    assert_eq!(open.score("Martin, Sand"), Some(109.0));
    assert!(desk.read("marks/desk.jsonl").starts_with(&journal));
}

#[test]
fn a_marked_class_regrades_with_every_decision_and_no_decision_is_rewritten() {
    let desk = stored(MARKED);
    let kept = || {
        ["desk.jsonl", "by-hand.csv", "import.csv"].map(|name| desk.read(&format!("marks/{name}")))
    };
    let (old_results, before) = (desk.read("marks/results.jsonl"), kept());
    let results =
        desk.results("grade download --roster roster.csv --rubric rubric.toml --out marks");
    // Prices move these. A marker's override keeps the first student's mark as it was.
    let repriced = [
        "Tern, Arctic: .checks[1].share is 0.6909090909090909",
        "Owl, Barn: .checks[4].score is 14.15",
        "Owl, Barn: .checks[4].share is 0.5660490736104157",
        "Owl, Barn: .score is 97.65",
    ];
    assert_eq!(lost_from_class(&old_results, &results), repriced);
    for reason in ["One column only", "Marked from the PDF"] {
        assert!(desk.read("marks/results.jsonl").contains(reason), "{reason}");
    }
    let [journal, sheet, import] = before;
    assert_eq!(kept(), [journal, sheet, import.replace("97.65", "101.5")]);

    // The dismissed remark stays dismissed.
    let remarks = |result: &Value| result["remarks"].as_array().unwrap().len();
    let old_counts = old_results.lines().map(|line| remarks(&serde_json::from_str(line).unwrap()));
    assert!(results.iter().map(remarks).eq(old_counts));
}

/// It has a hidden check, a package that 0.2.0 did not load, and rows with every kind of cell.
const ROWS: &str = "0.2.0/rows";

#[test]
fn findings_in_words_keep_their_marks_and_their_hidden_checks() {
    let desk = stored(ROWS);
    let old_results = desk.read("marks/results.jsonl");
    let open = MarkingDesk::open(&desk, "marks");
    for old in old_results.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        assert_eq!(open.score(old["student"].as_str().unwrap()), old["score"].as_f64(), "{old}");
    }
    open.set("wren", &[style(9.0)]);
    open.wait_for_reports();
    let page = |folder| desk.read(&format!("marks/{folder}/name-wren-a017cdc1.html"));
    let has_case = |folder| page(folder).contains("Smallest failing case");
    assert!(has_case("staff") && !has_case("students"));
}

#[test]
fn a_row_is_still_known_to_be_for_the_work_that_it_was_typed_for() {
    let desk = stored(ROWS);
    let marked = || {
        let class: Value = serde_json::from_str(&desk.read("marks/class.json")).unwrap();
        let marked = class["people"].as_array().unwrap().iter().map(|one| &one["marked"]);
        Vec::from_iter(marked.flat_map(|one| [one["row"].clone(), one["work"].clone()]))
    };
    let before = marked();
    desk.results("grade class --rubric rubric.toml --out marks");
    assert!(before.iter().all(Value::is_string));
    assert_eq!(marked(), before);
}

/// One student was marked at the desk and one in the sheet, and then both uploaded again.
const REUPLOADED: &str = "0.2.0/reuploaded";

#[test]
fn marks_for_older_work_are_held_back_at_the_first_regrade() {
    let desk = stored(REUPLOADED);
    assert_eq!(MarkingDesk::open(&desk, "marks").tab("rook").row["needs_person"], true);
    assert_eq!(desk.scores("grade class --rubric rubric.toml --out marks"), [None; 2]);

    let desk = stored("0.1.0/canvas");
    desk.put("download/barnowl_102_9999_hw1-1.sml", ML);
    let results =
        desk.results("grade download --roster roster.csv --rubric rubric.toml --out marks");
    let outdated = results.iter().filter(|one| one["outdated"] == true && one["score"].is_null());
    assert_eq!(Vec::from_iter(outdated.map(|one| &one["student"])), ["Owl, Barn"]);
}

#[test]
fn opening_a_folder_changes_no_file_and_no_mark_even_without_its_cache() {
    for release in [MARKED, ROWS, "0.2.0/cargo", REUPLOADED] {
        let desk = stored(release);
        std::fs::remove_dir_all(desk.path("marks/.findings")).unwrap();
        let before = files_under(&desk.path("marks"));
        let open = MarkingDesk::open(&desk, "marks");
        open.wait_for_reports();
        for line in desk.read("marks/results.jsonl").lines() {
            let old: Value = serde_json::from_str(line).unwrap();
            assert_eq!(
                open.score(old["student"].as_str().unwrap()),
                old["score"].as_f64(),
                "{old}"
            );
        }
        assert!(files_under(&desk.path("marks")) == before, "{release}");
    }
}

#[test]
fn what_was_marked_with_either_release_merges_into_a_new_folder() {
    for (release, class) in [("0.1.0/loose", "class"), (MARKED, "download --roster roster.csv")] {
        let desk = stored(release);
        let grade =
            |out: &str| desk.scores(&format!("grade {class} --rubric rubric.toml --out {out}"));
        let unmarked = grade("new");
        let run = desk.run("review new --merge marks");
        assert_eq!(run.exit, 0, "{}", run.all());
        assert!(grade("new") == grade("marks") && grade("new") != unmarked, "{release}");
    }
}

#[test]
fn marks_follow_students_whose_system_the_first_release_did_not_know() {
    assert_eq!(
        stored("0.1.0/brightspace").scores("grade download --out marks"),
        [Some(7.0), Some(8.0)]
    );
}
