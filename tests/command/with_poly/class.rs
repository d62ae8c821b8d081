//! Downloads as they come: who is who, and what became of every entry.

use serde_json::Value;

use crate::support::run::finish;
use crate::support::snapshot::snapshot;
use crate::support::solutions::{COUNTS_TO_EDGE, SKIPS_A_DIAGONAL};
use crate::support::work::{Desk, ML, PERL, edited, zipped};

/// A line for each student, and one for each of their files.
fn account(results: &[Value]) -> String {
    let student = |result: &Value| {
        let files = result["files"]
            .as_array()
            .unwrap()
            .iter()
            .map(|file| format!("    {} {}\n", file["path"], file["fate"]));
        let [name, key, id, late, score, error] =
            ["student", "key", "id", "late", "score", "error"].map(|field| &result[field]);
        format!(
            "{name} key={key} id={id} late={late} score={score} error={error}\n{}",
            String::from_iter(files)
        )
    };
    results.iter().map(student).collect()
}

fn names_in(desk: &Desk, zip: &str) -> Vec<String> {
    let archive = zip::ZipArchive::new(std::fs::File::open(desk.path(zip)).unwrap()).unwrap();
    archive.file_names().map(|name| name.unwrap().into_owned()).collect()
}

#[test]
fn a_canvas_download_is_wholly_accounted_for() {
    let (desk, right, wrong) = (Desk::new(), ML.as_bytes(), edited(ML, &[COUNTS_TO_EDGE]));
    let inner = zipped(&[
        ("hw/HW1.SML", right),
        ("__MACOSX/hw/._HW1.SML", b"\0"),
        ("hw/tests.sml", b"show init;"),
    ]);
    let download = zipped(&[
        ("wren_1_900_hw1.sml", wrong.as_bytes()),
        ("wren_1_1000_hw1-1.sml", right),
        ("wren_2_901_hw1.sml.txt", wrong.as_bytes()),
        ("kite_LATE_3_902_hw1.zip", &inner),
        ("owl_4_903_hw1.sml", b" \r\n"),
        ("jay_5_904_hw1.sml", b"%PDF-1.7"),
        ("tern_6_905_one.sml", right),
        ("tern_6_906_two.sml", wrong.as_bytes()),
        ("rook_7_link.html", b"<a>"),
        ("lark_8_907_hw1.zip", b"not a zip"),
    ]);
    let results =
        desk.put("submissions.zip", download).results("grade submissions.zip --out marks");
    snapshot("class_canvas", &account(&results));
    assert!(names_in(&desk, "marks/feedback.zip").contains(&"wren_1_1000_hw1-1.sml".to_owned()));
    assert!(desk.read("marks/import.csv").contains("\r\nwren,1,,,,100\r\n"));
}

#[test]
fn moodle_folders_and_its_worksheet_give_names_ids_and_lateness() {
    let (desk, right) = (Desk::new(), ML.as_bytes());
    let download = zipped(&[
        ("Zo\u{eb} O'Wren_11_assignsubmission_file_/hw1.sml", right),
        ("\u{9dfa} \u{9db4}_12_assignsubmission_file/my hw.sml", right),
        ("Zo\u{eb} O'Wren_13_assignsubmission_file_hw1.sml", right),
    ]);
    let worksheet = "Identifier;Full name;Status;Grade\nParticipant 11;Zo\u{eb} O'Wren;Submitted for grading - 2 hours late;\n\
        Participant 13;Zo\u{eb} O'Wren;Submitted for grading;\nParticipant 14;=SUM(A1);No submission;\n";
    desk.put("moodle.zip", download)
        .put("worksheet.csv", Vec::from_iter(worksheet.chars().map(|c| c as u8)));
    let results = desk.results("grade moodle.zip --roster worksheet.csv --out marks");
    snapshot(
        "class_moodle",
        &(account(&results)
            + &desk.read("marks/import.csv")
            + &names_in(&desk, "marks/feedback.zip").join("\n")),
    );
    assert!(
        desk.read("marks/gradebook.csv").starts_with('\u{feff}')
            && desk.read("marks/gradebook.csv").contains(",'=SUM(A1),")
    );
}

#[test]
fn blackboards_latest_attempt_counts_and_its_time_tells_lateness() {
    let (desk, wrong) = (Desk::new(), edited(ML, &[COUNTS_TO_EDGE]));
    desk.put("bb/HW_1_b_owl_attempt_2026-04-14-16-00-00_hw1.sml", &wrong)
        .put("bb/HW_1_b_owl_attempt_2026-04-14-17-00-01_othello.sml", ML);
    desk.put(
        "bb/HW_1_b_owl_attempt_2026-04-14-17-00-01.txt",
        "Name: Barn Owl (b_owl)\nAssignment: HW_1",
    );
    desk.put("bb/HW_1_t_owl_attempt_2026-04-14-17-00-00_hw1.sml", &wrong);
    desk.put("rubric.toml", "[late]\npenalty = 10\ndue = 2026-04-14T17:00:00");
    snapshot("class_blackboard", &account(&desk.results("grade bb --rubric rubric.toml")));
}

#[test]
fn a_folder_by_hand_has_a_student_in_each_entry() {
    let (desk, wrong) = (Desk::new(), edited(ML, &[SKIPS_A_DIAGONAL]));
    desk.put("class/hw/wren/src/hw1.sml", ML)
        .put("class/hw/wren.sml", &wrong)
        .put("class/hw/.DS_Store", "");
    desk.put("class/hw/owl_2026_04_hw1.sml", ML).put("class/hw/jay_2026_04_hw1.sml", &wrong);
    desk.put(
        "class/hw/kite.zip",
        zipped(&[("assg3.zip", &zipped(&[("Reversi.PL", &PERL.as_bytes()[..99])]))]),
    );
    std::fs::create_dir(desk.path("class/hw/rook")).unwrap();
    snapshot("class_by_hand", &account(&desk.results("grade class")));
    assert_eq!(desk.results("grade class/hw/wren")[0]["student"], "wren");
}

#[test]
fn an_entry_past_a_limit_is_refused_by_name_and_the_others_are_graded() {
    let desk = Desk::new();
    let nested = |depth| {
        (0..depth)
            .fold(zipped(&[("hw1.sml", ML.as_bytes())]), |inner, _| zipped(&[("in.zip", &inner)]))
    };
    let mut bomb = zipped(&[("hw1.sml", b"x")]);
    let directory = bomb.windows(4).position(|at| at == b"PK\x01\x02").unwrap();
    bomb[directory + 24..directory + 28].copy_from_slice(&(300_u32 << 20).to_le_bytes());
    let twice = zipped(&[("hw1.sml", b"a"), ("hwX.sml", b"b")])
        .into_iter()
        .map(|byte| if byte == b'X' { b'1' } else { byte });
    let mut download = zipped(&[
        ("../escape.sml", ML.as_bytes()),
        ("jay/../../escape.sml", ML.as_bytes()),
        ("deep.zip", &nested(2)),
        ("deeper.zip", &nested(3)),
        ("bomb.zip", &bomb),
        ("twice.zip", &Vec::from_iter(twice)),
        ("long.sml", &vec![b' '; 2 << 20]),
        ("Zo~~\\hw1.sml", ML.as_bytes()),
    ]);
    while let Some(at) = download.windows(4).position(|at| at == b"Zo~~") {
        download[at + 2..at + 4].copy_from_slice(b"\x89y");
    }
    // Zips are unpacked in a folder below TMPDIR, so an entry that left it would land in TMPDIR.
    std::fs::create_dir(desk.path("scratch")).unwrap();
    let mut grade = desk.put("in/class.zip", download).command("grade in/class.zip --format json");
    let run = finish(grade.env("TMPDIR", desk.path("scratch")), "");
    snapshot("class_limits", &account(&run.json()));
    assert_eq!(std::fs::read_dir(desk.path("scratch")).unwrap().count(), 0);
    assert_eq!(desk.put("broken.zip", "no").run("grade broken.zip absent.sml").exit, 2);
}

#[test]
fn students_in_sections_or_with_dates_in_their_file_names_stay_apart() {
    let desk = Desk::new();
    desk.put("class/a/owl/mine_2026_04_14.sml", ML).put("class/a/jay/mine_2026_04_13.sml", ML);
    desk.put("class/b/wren/hw1.sml", ML)
        .put("class/b/wren/hw1-old.sml", edited(ML, &[COUNTS_TO_EDGE]))
        .put("class/b/kite/hw1.sml", ML);
    let results = desk.results("grade class");
    assert_eq!(
        Vec::from_iter(results.iter().map(|result| result["student"].as_str().unwrap())),
        ["jay", "owl", "kite", "wren"]
    );
    assert!(results.iter().all(|result| result["score"] == 100.0));
}

#[test]
fn thousands_of_namesakes_on_a_roster_stay_apart() {
    let desk = Desk::new();
    desk.put("hw1.sml", ML).put("roster.csv", "Name\n".to_owned() + &"Barn Owl\n".repeat(3000));
    let results = desk.results("grade hw1.sml --roster roster.csv");
    let keys = results.iter().map(|result| result["key"].as_str().unwrap());
    let keys = std::collections::HashSet::<&str>::from_iter(keys.filter(|key| key.len() < 40));
    assert_eq!(keys.len(), 3001);
}
