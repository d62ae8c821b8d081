//! Each course system: whose the work is, and what goes back.

use std::io::{Cursor, Read};

use crate::support::solutions::COUNTS_TO_EDGE;
use crate::support::work::{Desk, ML, PERL, edited, tarred, workbook, zipped};

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section";

fn wrong() -> String {
    edited(ML, &[COUNTS_TO_EDGE])
}

/// Grades the entries with a roster, for `Homework 1`. Gives what was said on standard error.
fn grade(desk: &Desk, entries: &[(&str, &str)], roster: impl AsRef<[u8]>) -> String {
    let entries = Vec::from_iter(entries.iter().map(|(name, text)| (*name, text.as_bytes())));
    desk.put("class.zip", zipped(&entries)).put("roster.csv", roster);
    // A mark with decimals shows how each system wants them written.
    desk.put("rubric.toml", "title = \"Homework 1\"\nprices.flanks.edge = 10.85");
    let run = desk.run("grade class.zip --roster roster.csv --rubric rubric.toml --out marks");
    assert!(run.exit < 2, "{}", run.all());
    run.stderr
}

fn import(desk: &Desk) -> String {
    desk.read("marks/import.csv").replace("\r\n", "\n")
}

fn unzipped(zip: Vec<u8>) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let count = zip.len();
    let entry = |n| {
        let (mut entry, mut bytes) = (zip.by_index(n).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.name().unwrap().into_owned(), bytes)
    };
    (0..count).map(entry).collect()
}

#[test]
fn a_canvas_import_changes_only_what_was_marked() {
    let desk = Desk::new();
    let roster = "LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Section,Notes,\
        Homework 1 (written) (4),Homework 1 (5),Current Score\n\
        Points Possible,,,,,,,,10,100,(read only)\n\
        Heron,Grey,1,S1,gh,,A,x,3,50,1\nKite,Red,2,S2,rk,,A,,,EX,\nJay,Blue,3,S3,bj,,A,,,77,\n\
        Student,Test,9,,t,,A,,,,\n";
    let said =
        grade(&desk, &[("herongrey_1_11_hw1.sml", ML), ("kitered_2_12_hw1.sml", ML)], roster);
    assert_eq!(
        import(&desk),
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Section,Homework 1 (5)\n\
         Heron,Grey,1,S1,gh,,A,100\n"
    );
    assert!(
        said.contains("a download from Canvas") && said.contains("Red Kite is excused"),
        "{said}"
    );
    assert!(said.contains("Grey Heron from 50 to 100"), "{said}");
    assert!(desk.read("marks/class.html").contains("Red Kite is excused"));
}

#[test]
fn canvas_feedback_opens_under_the_name_of_the_upload_that_it_answers() {
    let desk = Desk::new();
    desk.put("class/owl_1_11_hw1.sml", ML).put("class/jay_2_12_report.pdf", "%PDF");
    desk.put("class/kite_3_13_hw1.zip", zipped(&[("hw1.sml", ML.as_bytes())]));
    desk.put("class/tern_4_14_hw1.tar-1.gz", tarred(&[("hw/hw1.sml", ML.as_bytes())]));
    let run = desk.run("grade class --out marks");
    assert!(
        run.stdout.contains("3 passed") && run.stderr.contains("`students/`: jay"),
        "{}",
        run.all()
    );
    let [(_, zip), (name, text), (_, tar)] =
        &unzipped(std::fs::read(desk.path("marks/feedback.zip")).unwrap())[..]
    else {
        panic!("three go back");
    };
    assert!(name == "owl_1_11_hw1.sml" && text.starts_with(b"Feedback on Othello"));
    assert!(unzipped(zip.clone())[0].1.starts_with(b"<!doctype html>"));
    let mut tar = tar::Archive::new(flate2::read::GzDecoder::new(&tar[..]));
    assert_eq!(&*tar.entries().unwrap().next().unwrap().unwrap().path_bytes(), b"feedback.html");
}

#[test]
fn a_later_upload_is_graded_under_its_own_name_or_not_at_all() {
    let desk = Desk::new();
    let later = "class/owl_1_15_hw1-0a1b2c3d-1111-2222-3333-444455556666.sml";
    desk.put("class/owl_1_11_hw1.sml", wrong()).put(later, ML).put("class/owl_1_16_notes.txt", "a");
    desk.put("class/tern_2_12_hw1.sml", wrong()).put("class/tern_2_17_fixed.sml", ML);
    let page = format!(
        "<title>HW</title><body><h1>HW: Wren</h1><p>{}</p>",
        ML.replace('&', "&amp;").replace('<', "&lt;").replace("\n ", "<br>&nbsp;")
    );
    desk.put("class/wren_3_text.html", page);
    let results = desk.results("grade class");
    assert!(results[0]["path"] == later && results[0]["score"] == 100.0);
    assert!(results[1]["error"].as_str().unwrap().contains("`hw1.sml` and `fixed.sml`"));
    assert_eq!(results[2]["score"], 100.0);
}

#[test]
fn an_attempt_that_lacks_a_file_of_an_earlier_one_goes_to_a_person() {
    let desk = Desk::new();
    desk.put("class/HW_owl_attempt_2026-04-13-10-00-00_reversi.pl", PERL);
    desk.put("class/HW_owl_attempt_2026-04-14-10-00-00_my.c", "int main() {}");
    let error = desk.results("grade class").remove(0)["error"].to_string();
    assert!(error.contains("`reversi.pl` is in an earlier attempt"), "{error}");
}

#[test]
fn a_canvas_group_shares_its_mark_once_the_roster_names_it() {
    let entries = [("team_7_2_11_hw1.sml", ML), ("jayblue_3_12_hw1.sml", &wrong())];
    let rows = ["\"Heron, Grey\",1,,,A", "\"Owl, Barn\",2,,,A", "\"Jay, Blue\",3,,,A"];
    let desk = Desk::new();
    let said = grade(&desk, &entries, format!("{CANVAS}\n{}", rows.join("\n")));
    assert!(said.contains("If that is a group's, add a column `Group`"), "{said}");
    grade(
        &desk,
        &entries,
        format!("{CANVAS},Group\n{},Team_7\n{},Team_7\n{},", rows[0], rows[1], rows[2]),
    );
    assert_eq!(
        import(&desk),
        format!("{CANVAS},Homework 1\n{},89.15\n{},100\n{},100\n", rows[2], rows[0], rows[1])
    );
}

#[test]
fn moodle_groups_are_found_by_name_in_any_language() {
    let header = "Tunniste,Koko nimi,Tila,Ryhm\u{e4},Arviointi,Maksimi,Muokattu";
    let row = |n: u8, name: &str, team: &str, mark: &str| {
        format!("Osallistuja {n},{name},-,{team},{mark},\"100,00\",-\n")
    };
    let rows = |marks: [&str; 3]| {
        row(2, "Barn Owl", "Blue", marks[0])
            + &row(1, "Grey Heron", "Red", marks[1])
            + &row(3, "Blue Jay", "Red", marks[2])
    };
    let entries = [
        ("Red_2_assignsubmission_file/hw1.sml", ML),
        ("Blue_1_assignsubmission_file/hw1.sml", &wrong()),
    ];
    let desk = Desk::new();
    grade(&desk, &entries, format!("{header}\n{}", rows([""; 3])));
    assert_eq!(import(&desk), format!("{header}\n{}", rows(["\"89,15\"", "100", "100"])));
    assert!(
        !desk.path("marks/feedback.zip").exists(),
        "Moodle could take a group's number for a student's"
    );

    let sheet = edited(
        &desk.read("marks/by-hand.csv"),
        &[("group:Red,Red,,", "group:Red,Red,60,"), ("Blue Jay,,", "Blue Jay,5,")],
    );
    grade(desk.put("marks/by-hand.csv", sheet), &entries, format!("{header}\n{}", rows([""; 3])));
    assert_eq!(import(&desk), format!("{header}\n{}", rows(["\"89,15\"", "60", "5"])));
}

#[test]
fn moodles_numbers_are_not_trusted_without_the_right_worksheet() {
    let desk = Desk::new();
    desk.put("teams/Team A_2_assignsubmission_file/hw1.sml", ML);
    assert_eq!(desk.run("grade teams --out alone").exit, 1);
    assert_eq!(desk.read("alone/import.csv").lines().count(), 1);

    let roster = "Identifier,Full name,Grade\nParticipant 1,Barn Owl,\nParticipant 2,Grey Heron,\n";
    grade(&desk, &[("Grey Heron_1_assignsubmission_file/hw1.sml", ML)], roster);
    assert_eq!(import(&desk), "Identifier,Full name,Grade\n");
    assert!(desk.read("marks/class.html").contains("its id is that of Barn Owl (line 2)"));
    let pages = std::fs::read_dir(desk.path("marks/students")).unwrap();
    for page in pages.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()) {
        assert!(!(page.contains("Owl") && page.contains("Heron")), "{page}");
    }
}

#[test]
fn blackboard_gets_back_its_own_language_and_encoding() {
    let utf_16 = |text: &str| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    let header = "Achternaam\tVoornaam\tGebruikersnaam\tHomework 1 [Totaal ptn: 100 Score] |77";
    let roster = format!(
        "{header}\tQuiz [Totaal ptn: 5] |78\nUil\tKerk\ts_1\t\t4\nGaai\tVlaamse\ts_2\t9\t3\n"
    );
    let desk = Desk::new();
    grade(&desk, &[("HW_1_s_1_poging_2026-04-14-10-00-00_hw1.sml", ML)], utf_16(&roster));
    let expected = utf_16(&format!("{header}\r\nUil\tKerk\ts_1\t100\r\n"));
    assert_eq!(std::fs::read(desk.path("marks/import.csv")).unwrap(), expected);
}

#[test]
fn brightspaces_namesakes_wait_until_the_roster_tells_them_apart() {
    let header = "OrgDefinedId,Last Name,First Name,Homework 1 Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator";
    let entries = [
        ("11-5 - Barn Owl - Apr 14, 2026 400 PM - hw1.sml", &wrong()[..]),
        ("11-5 - Barn Owl - May 1, 2026 900 AM - hw1.sml", ML),
        ("12-5 - Barn Owl - Apr 14, 2026 400 PM - hw1.sml", &wrong()),
        ("index.html", "<html>"),
    ];
    let desk = Desk::new();
    grade(&desk, &entries, format!("{header}\n#1,Owl,Barn,,#\n#2,Owl,Barn,,#\n"));
    assert_eq!(import(&desk), format!("{header}\n"));
    grade(&desk, &entries, format!("{header},submission\n#1,Owl,Barn,,#,12\n#2,Owl,Barn,,#,11\n"));
    assert_eq!(import(&desk), format!("{header}\n#2,Owl,Barn,100,#\n#1,Owl,Barn,89.15,#\n"));
}

#[test]
fn classrooms_clones_and_gradescopes_folders_are_matched_through_their_tables() {
    let desk = Desk::new();
    let roster = "identifier,github_username,github_id,name\nS1,b-owl,7,Barn Owl\nS2,OWL,8,\n";
    grade(&desk, &[("hw-1-b-owl/hw1.sml", ML), ("hw-1-owl/src/hw1.sml", &wrong())], roster);
    assert!(import(&desk).ends_with("S1,b-owl,Barn Owl,100\nS2,OWL,,89.15\n"), "{}", import(&desk));

    let desk = Desk::new();
    let roster = "Name,SID,Role,Submission ID\nBarn Owl,1,Student,50\nRed Kite,2,Student,50\nSong Thrush,,TA,\n";
    grade(
        &desk,
        &[("export/submission_50/hw1.sml", ML), ("export/submission_metadata.yml", "-")],
        roster,
    );
    assert_eq!(import(&desk), "\u{feff}Name,SID,Homework 1\nBarn Owl,1,100\nRed Kite,2,100\n");
}

#[test]
fn partners_who_hand_in_different_work_wait_for_the_markers_choice() {
    let rows: [&[&str]; 5] = [
        &["Name", "ID", "Pair"],
        &["H\u{e9}ron", "0041", "A"],
        &["Owl", "0042", "A"],
        &["Kite", "0043", "B"],
        &["Jay", "0044", "B"],
    ];
    let entries = [("He\u{301}ron/hw1.sml", ML), ("42.sml", &wrong()), ("kite_hw1_final.sml", ML)];
    let desk = Desk::new();
    grade(&desk, &entries, workbook(&rows));
    assert!(
        import(&desk).ends_with("Homework 1\nKite,0043,100\nJay,0044,100\n"),
        "{}",
        import(&desk)
    );
    let sheet = edited(&desk.read("marks/by-hand.csv"), &[("group:A,A,,,", "group:A,A,,,42.sml")]);
    grade(desk.put("marks/by-hand.csv", sheet), &entries, workbook(&rows));
    assert!(import(&desk).contains("H\u{e9}ron,0041,89.15\nOwl,0042,89.15\n"), "{}", import(&desk));
}

#[test]
fn a_name_is_matched_only_if_all_of_it_is_one_persons() {
    let desk = Desk::new();
    let roster = "Name,ID\nBarn Owl,2\nSnowy Owl,3\nGrey Heron,4\nJoanna Jay,5\n";
    let said = grade(
        &desk,
        &[
            ("owl.sml", ML),
            ("kite_2.sml", ML),
            ("anna.sml", ML),
            ("heron.sml", ML),
            ("hw_3.sml", ML),
        ],
        roster,
    );
    assert_eq!(import(&desk), "\u{feff}Name,ID,Homework 1\nGrey Heron,4,100\n");
    assert!(said.contains("is taken to be from Grey Heron (line 4)"), "{said}");
}

#[test]
fn an_id_saved_with_a_decimal_point_is_not_ten_times_itself() {
    for decimals in [".0", ".00", ",0"] {
        let desk = Desk::new();
        let roster = format!("Name;ID\nBarn Owl;104{decimals}\nRed Kite;1040{decimals}\n");
        grade(&desk, &[("104.sml", ML), ("1040.sml", &wrong())], roster);
        let marks = format!("Barn Owl,104{decimals},100\nRed Kite,1040{decimals},89.15");
        assert!(import(&desk).replace('"', "").contains(&marks), "{}", import(&desk));
    }

    let desk = Desk::new();
    let roster = format!("{CANVAS}\n\"Owl, Barn\",104.0,,owl,A\n");
    grade(&desk, &[("owlbarn_104_9001_hw1.sml", ML)], roster);
    assert!(import(&desk).ends_with("104.0,,owl,A,100\n"), "{}", import(&desk));
}

#[test]
fn the_handouts_file_name_does_not_make_a_class_one_student() {
    let desk = Desk::new();
    desk.put("class/hw1.sml", ML).put("class/owl_hw1.sml", wrong());
    let run = desk.run("grade class --format json");
    assert!(run.json().len() == 2 && run.stderr.contains("does not say whose it is"));
    assert_eq!(desk.results("grade class --one").len(), 1);
    // These are never run: the rubric sets another task.
    desk.put("rubric.toml", "tasks = [\"functions\"]").put("perl/reversi.pl", "1;");
    for n in 0..30 {
        desk.put(&format!("perl/bird{n}.pl"), "print 1;");
    }
    let run = desk.run("grade perl --rubric rubric.toml --format json");
    assert_eq!(run.json().len(), 31, "{}", run.all());
}

#[test]
fn the_teacher_can_overrule_which_system_it_is() {
    let desk = Desk::new();
    desk.put("class/owl_20481_1_hw1.sml", ML).put("class/jay_20482_1_hw1.sml", ML);
    assert_eq!(desk.results("grade class")[0]["system"], "canvas");
    assert_eq!(desk.results("grade class --system none")[0]["student"], "jay_20482_1_hw1");
    let run = desk.run("grade class --system moodle");
    assert!(run.exit == 2 && run.stderr.contains("nothing here is named as Moodle"));
}

#[test]
fn a_tar_has_the_limits_of_a_zip() {
    let desk = Desk::new();
    let mut header = tar::Header::new_gnu();
    header.set_path("hw1.sml").unwrap();
    header.set_size(300 << 20);
    header.set_cksum();
    desk.put("class/huge.tar", header.as_bytes())
        .put("class/torn.tgz", &tarred(&[("hw1.sml", ML.as_bytes())])[..200]);
    desk.put("class/twice.tgz", tarred(&[("hw1.sml", b"a"), ("hw1.sml", b"b")]));
    desk.put("class/wordy.tgz", tarred(&[(&"a".repeat(1 << 20), b"a")]));
    let errors =
        Vec::from_iter(desk.results("grade class").iter().map(|one| one["error"].to_string()));
    for (error, cause) in
        errors.iter().zip(["over 256 MB", "not a tar", "two entries", "header is too long"])
    {
        assert!(error.contains(cause), "{errors:?}");
    }
}

#[test]
fn nobody_gets_anothers_mark_through_a_column_that_is_not_of_teams() {
    let tutorial = String::from_iter((0..9).map(|n| format!("Bird {n},A,Owl\n")));
    for rows in [
        format!("Group\nOwl,A,Owl\nJay,A,\nKite,A,\n{tutorial}"),
        "Group\nOwl,A,1\nWren,A,1\nRook,B,1\nLark,B,1\nJay,A,\nKite,A,".to_owned(),
        "Pair\nOwl,A,solo\nWren,A,solo\nJay,A,0\nKite,A,0".to_owned(),
        "Group\nOwl,A,Tue\nWren,A,Tue\nJay,A,Mon\nKite,A,Mon\nRook,A,Mon".to_owned(),
    ] {
        let desk = Desk::new();
        grade(
            &desk,
            &[("jay.sml", ML), ("kite.sml", &format!("{ML}\n")), ("owl.sml", ML)],
            format!("Name,Section,{rows}"),
        );
        assert_eq!(import(&desk).lines().count(), 4, "{}", import(&desk));
    }
}
