//! A person's marks, from one run to the next.

use std::io::BufRead;
use std::process::Stdio;

use crate::support::solutions::COUNTS_TO_EDGE;
use crate::support::work::{Desk, ML, edited, workbook};

const GRADE: &str = "grade class --out marks";

/// Three students who have been graded once. The marker has given the second, `owl`, 0.
fn marked() -> Desk {
    let desk = Desk::new();
    for name in ["kite", "owl", "wren"] {
        desk.put(&format!("class/{name}.sml"), ML);
    }
    desk.results(GRADE);
    retype(&desk, "owl,,", "owl,0,");
    desk
}

fn retype(desk: &Desk, old: &str, new: &str) {
    desk.put("marks/by-hand.csv", edited(&desk.read("marks/by-hand.csv"), &[(old, new)]));
}

#[test]
fn a_row_that_cannot_be_placed_withholds_the_marks_that_it_might_belong_to() {
    let desk = marked();
    std::fs::rename(desk.path("class/owl.sml"), desk.path("class/s1234.sml")).unwrap();
    for _ in 0..2 {
        assert_eq!(desk.scores(GRADE), [Some(100.0), None, Some(100.0)]);
    }
    let page = desk.read("marks/class.html");
    assert!(page.contains("change its key to <code>name:s1234.sml</code>"), "{page}");
    assert_eq!(
        std::fs::read_dir(desk.path("marks/students")).unwrap().count(),
        3,
        "owl's page is gone"
    );
    retype(&desk, "name:owl.sml", "name:s1234.sml");
    assert_eq!(desk.scores(GRADE), [Some(100.0), Some(0.0), Some(100.0)]);
}

#[test]
fn marks_follow_a_student_out_of_anonymous_grading() {
    let desk = Desk::new();
    desk.put("hidden/anon_aB3xZ_11_hw1.sml", ML).put("hidden/LATE_anon_12345_12_hw1.sml", ML);
    let run = desk.run("grade hidden --out marks");
    assert!(run.exit == 1 && desk.read("marks/import.csv").lines().count() == 1, "{}", run.all());
    retype(&desk, "anon_aB3xZ,,", "anon_aB3xZ,7,");
    desk.put("class/owl_1_11_hw1.sml", ML).put("class/jay_LATE_2_12_hw1.sml", ML);
    assert_eq!(desk.scores(GRADE), [Some(100.0), Some(7.0)]);
}

#[test]
fn a_folder_refuses_another_assignment_or_class_and_is_left_as_it_was() {
    let desk = marked();
    desk.put("one.toml", "title = \"One\"").put("two.toml", "title = \"Two\"");
    desk.put("perl.toml", "title = \"One\"\ntasks = [\"reversi\"]");
    assert_eq!(desk.scores("grade class --rubric one.toml --out marks")[1], Some(0.0));
    for (name, other) in [("kite", "jay"), ("owl", "rook"), ("wren", "wren")] {
        desk.put(&format!("next/{name}.sml"), format!("{ML}\n"))
            .put(&format!("others/{other}.sml"), ML);
    }
    let kept = || {
        ["by-hand.csv", "class.json", "results.jsonl"]
            .map(|name| desk.read(&format!("marks/{name}")))
    };
    let before = kept();
    for (arguments, why) in [
        ("class --rubric two.toml", "the rubric's title is `Two`"),
        ("class", "no rubric gives that title"),
        ("class --rubric perl.toml", "another handout's tasks"),
        ("others --rubric one.toml", "only 1 of its 3 students"),
        ("next --rubric one.toml", "3 of 3 students have handed in other work"),
    ] {
        let run = desk.run(&format!("grade {arguments} --out marks"));
        assert!(run.exit == 2 && run.stderr.contains(why), "{}", run.all());
        assert_eq!(kept(), before);
    }
    let run = desk.run("grade next --rubric two.toml --out marks --same-class");
    assert!(run.stdout.contains("owl.sml: not graded: the override"), "{}", run.all());
}

#[test]
fn every_byte_that_a_person_saved_stays_whatever_the_encoding() {
    let desk = marked();
    // Mac Roman, which is taken for another encoding.
    let typed = b"key,student,override,late,file,comment\rname:owl.sml,owl,0,,,Tr\x8fs bien\r";
    desk.put("marks/by-hand.csv", typed).put("class/\u{9dfa}.sml", ML);
    let run = desk.run(GRADE);
    assert!(run.stderr.contains("is not in UTF-8"), "{}", run.all());
    let saved = std::fs::read(desk.path("marks/by-hand.csv")).unwrap();
    assert!(
        saved.starts_with(typed) && String::from_utf8_lossy(&saved).contains("name:%E9%B7%BA.sml")
    );
}

#[test]
fn the_sheet_may_be_a_workbook_and_one_check_may_be_overridden() {
    let desk = marked();
    desk.put("class/kite.sml", edited(ML, &[COUNTS_TO_EDGE])).results(GRADE);
    let rows: [&[&str]; 4] = [
        &["key", "student", "override", "Override flanks"],
        &["name:kite.sml", "kite", "", "20"],
        &["name:owl.sml", "owl", "1", ""],
        &["name:wren.sml", "wren", "+5", ""],
    ];
    let book = workbook(&rows);
    let results = desk.put("marks/by-hand.xlsx", &book).results(GRADE);
    assert!(results[0]["score"] == 95.0 && results[0]["cause"] == "flanks");
    let places = ["0 of 100 from by-hand.csv line 3", "1 of 100 from by-hand.xlsx line 3"];
    assert!(places.iter().all(|place| results[1]["error"].to_string().contains(place)));
    assert!(results[2]["error"].to_string().contains("as a plain number, found `+5`"));
    std::fs::remove_file(desk.path("marks/by-hand.csv")).unwrap();
    assert_eq!(desk.scores(GRADE)[1], Some(1.0));
    assert_eq!(std::fs::read(desk.path("marks/by-hand.xlsx")).unwrap(), book);
}

#[test]
fn a_sheet_that_is_saved_during_a_run_is_taken_in() {
    let desk = marked();
    // Each has a mend to be searched for, so the run goes on well after its first line.
    for n in 0..3 {
        desk.put(
            &format!("class/slow{n}.sml"),
            format!("(* {n} *)") + &edited(ML, &[COUNTS_TO_EDGE]),
        );
    }
    let mut command = desk.command("grade class --out marks --jobs 1");
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = std::io::BufReader::new(run.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    retype(&desk, "kite,,", "kite,42,");
    assert_eq!(run.wait().unwrap().code(), Some(1));
    assert!(desk.read("marks/import.csv").contains("kite,42"));
    assert!(desk.read("marks/class.html").contains("saved during the run"));
}

#[test]
fn a_kept_rubric_has_its_keys_with_it_wherever_the_folder_goes() {
    let desk = Desk::new();
    desk.put("hw1.sml", edited(ML, &[("1 <= x andalso", "x = 341 orelse 1 <= x andalso")]));
    desk.put("my.snap", "outflank key 1\n- legalpos(341,1)\nfalse");
    let scores = desk.scores("grade hw1.sml --key my.snap --out marks");
    std::fs::remove_file(desk.path("my.snap")).unwrap();
    std::fs::rename(desk.path("marks"), desk.path("moved")).unwrap();
    let kept = || {
        let names =
            std::fs::read_dir(desk.path("moved")).unwrap().map(|entry| entry.unwrap().file_name());
        Vec::from_iter(
            names
                .map(|name| name.into_string().unwrap())
                .filter(|name| name.starts_with("rubric-")),
        )
    };
    assert_eq!(
        desk.scores(&format!("grade hw1.sml --rubric moved/{} --out moved", kept()[0])),
        scores
    );
    assert!(scores[0] < Some(100.0) && kept().len() == 1);
}

#[test]
fn a_groups_marks_follow_its_members_and_not_its_name() {
    let desk = Desk::new();
    desk.put("class/jay.sml", ML).put("class/owl.sml", ML);
    let grade = |pairs: [&str; 4]| {
        let rows = ["Jay", "Kite", "Owl", "Wren"]
            .iter()
            .zip(pairs)
            .map(|(name, pair)| format!("{name},{pair}\n"));
        desk.put("roster.csv", "Name,Pair\n".to_owned() + &String::from_iter(rows));
        desk.scores("grade class --roster roster.csv --out marks")
    };
    grade(["1", "1", "2", "2"]);
    retype(&desk, "group:1,1,,", "group:1,1,11,");
    for pairs in [["2", "2", "1", "1"], ["Kite", "Jay", "Wren", "Owl"]] {
        assert_eq!(grade(pairs), [11.0, 11.0, 100.0, 100.0].map(Some));
    }
    assert_eq!(grade(["solo"; 4]), [None, Some(100.0), None, None]);
    assert!(
        desk.read("marks/class.html").contains("has marks for a group that this student was in")
    );
}

#[test]
fn marks_wait_when_the_work_that_they_were_given_for_changes_hands() {
    let desk = marked();
    let grade = "grade class --roster roster.csv --out marks";
    desk.put("roster.csv", "Name,ID\nKite,1\nBarn Owl,2\nWren,3\nSnowy Bird,4");
    assert_eq!(desk.scores(grade)[1], Some(0.0));
    desk.put("roster.csv", "Name,ID,submission\nKite,1\nBarn Owl,2\nWren,3\nSnowy Bird,4,owl.sml");
    assert_eq!(desk.scores(grade), [Some(100.0), None, Some(100.0), None]);

    let desk = marked();
    desk.put("class/owl (2).sml", ML).put("class/owl.sml", format!("{ML}\n"));
    assert_eq!(desk.scores(GRADE), [Some(100.0), None, None, Some(100.0)]);
}

#[test]
fn new_work_under_old_marks_has_no_score_until_the_row_is_changed() {
    let desk = marked();
    desk.put("class/owl.sml", format!("{ML}\n"));
    assert_eq!([desk.scores(GRADE)[1], desk.scores(GRADE)[1]], [None; 2]);
    retype(&desk, "owl,0,,,", "owl,0,,,seen");
    assert_eq!((desk.run(GRADE).exit, desk.scores(GRADE)[1]), (0, Some(0.0)));
}

#[test]
fn marks_follow_a_new_upload_to_gradescope_and_wait_there_for_a_second_look() {
    let desk = Desk::new();
    for id in [11, 21] {
        desk.put(&format!("{id}/submission_{id}/hw1.sml"), ML)
            .put("roster.csv", format!("Name,SID,Submission ID\nOwl,1,{id}"));
        let result = desk.results(&format!("grade {id} --roster roster.csv --out marks")).remove(0);
        let waits = result["error"].to_string().contains("7 of 100 from by-hand.csv line 2");
        assert_eq!((result["score"].is_null(), waits), (id == 21, id == 21), "{result}");
        desk.put("marks/by-hand.csv", desk.read("marks/by-hand.csv").replace(",Owl,,", ",Owl,7,"));
    }
}
