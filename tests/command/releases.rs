//! What an earlier release stored still opens. Each wrote the files under its number in `tests/data`.

use std::path::Path;

use serde_json::Value;

use crate::marking_desk::{MarkingDesk, style};
use crate::work::Desk;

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

/// Does `new` have every field that `old` has, at every depth? A field may have become null.
fn keeps_fields(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| keeps_fields(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            let mut pairs = old.iter().zip(new).filter(|(old, new)| old["kind"] == new["kind"]);
            pairs.all(|(old, new)| keeps_fields(old, new))
        }
        _ => {
            new.is_null()
                || old.is_null()
                || std::mem::discriminant(old) == std::mem::discriminant(new)
        }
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
    for (folder, class) in [("canvas", "download --roster roster.csv"), ("loose", "class")] {
        let read = |name: &str| desk.read(&format!("{folder}/marks/{name}"));
        let (old_results, sheet, import) =
            (read("results.jsonl"), read("by-hand.csv"), read("import.csv"));
        let names = std::fs::read_dir(desk.path(folder).join("marks")).unwrap();
        let mut names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let kept_rubric = names.find(|name| name.starts_with("rubric-")).unwrap();

        let arguments =
            format!("grade {class} --rubric marks/{kept_rubric} --out marks --format json");
        let run = crate::run::finish(desk.command(&arguments).current_dir(desk.path(folder)), "");
        assert_eq!(run.json().len(), old_results.lines().count(), "{}", run.all());
        for (old, new) in old_results.lines().zip(run.json()) {
            let old: Value = serde_json::from_str(old).unwrap();
            for field in ["key", "student", "path", "late", "score", "max_score", "comment"] {
                assert_eq!(old[field], new[field], "{field} of {}", old["student"]);
            }
            assert!(keeps_fields(&old, &new), "{old}\n{new}");
        }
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
    open.set("Rook", &[style(-1.0)]);
    assert_eq!(open.score("Rook"), Some(109.0));
}
