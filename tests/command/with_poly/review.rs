//! `outflank review`: what is marked at the desk reaches the reports, and is never lost.

use serde_json::{Value, json};

use super::marking_desk::{
    GRADE, MarkingDesk, class, done, graded, overriding, page, pin, stored_scores, style, wording,
};
use crate::support::work::{ML, edited};

#[test]
fn a_comment_reaches_every_report_and_changes_for_all_who_have_it() {
    let desk = graded();
    std::fs::remove_dir_all(desk.path("class")).unwrap();
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Rook", &[wording("c", "Too <long>", -2.0), pin("c", "hw1.sml", 9), done()]);
    open.set("Wren", &[pin("c", "hw1.sml", 3), style(9.0)]);
    let change = open.set("Wren", &[wording("c", "Shorter, <please>", -3.0)]);
    open.wait_for_reports();
    assert_eq!(stored_scores(&desk), [Some(107.0), Some(109.0)], "a typed mark stays");
    assert!(page(&desk, "Rook").contains("Shorter, &lt;please&gt;"));
    assert!(desk.read("marks/gradebook.csv").contains(",107,"));
    assert!(desk.read("marks/import.csv").contains("109"));

    open.undo(&change);
    assert_eq!([open.score("Rook"), open.score("Wren")], [Some(108.0), Some(109.0)]);
}

#[test]
fn the_desk_writes_the_very_reports_that_grading_does() {
    let desk = class();
    desk.put("class/Lark/hw1.sml", edited(ML, &[("x <= 8", "x <= 9")])).results(GRADE);
    let reports = || {
        let tables = ["results.jsonl", "gradebook.csv", "import.csv", "similar.csv", "class.html"];
        (tables.map(|name| desk.read(&format!("marks/{name}"))), page(&desk, "Lark"))
    };
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Lark", &[wording("c", "Look here", 0.0), pin("c", "hw1.sml", 9)]);
    open.wait_for_reports();
    let from_desk = reports();
    drop(open);
    desk.results(GRADE);
    assert_eq!(from_desk, reports());
}

#[test]
fn a_regrade_at_the_same_time_loses_nothing_and_a_changed_file_is_flagged() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Wren", &[wording("c", "Why?", -1.0), pin("c", "hw1.sml", 9), done()]);
    let stale = open.tab("Wren");
    desk.put("class/Wren/hw1.sml", format!("(* Wren, again *)\n\n{ML}"));
    std::thread::scope(|scope| {
        scope.spawn(|| desk.results(GRADE));
        for line in 1..=20 {
            let id = format!("line {line}");
            open.set("Rook", &[wording(&id, &id, -0.25), pin(&id, "hw1.sml", line), done()]);
        }
    });
    assert!(open.save(&stale, &[style(8.0)]).unwrap_err().contains("has changed"));
    open.wait_for_reports();
    assert_eq!(stored_scores(&desk), [Some(105.0), None]);
    assert_eq!(open.tab("Wren").row["needs_person"], true);
    assert_eq!(desk.results(GRADE)[1]["comments"][0]["outdated"], true);
}

#[test]
fn an_override_needs_a_reason_which_the_student_reads() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    let give =
        |points, reason| open.save(&open.tab("Rook"), &[overriding(Some("show"), points, reason)]);
    assert!(give(5.0, " ").is_err() && give(16.0, "Too kind").is_err());
    give(5.0, "It prints a fixed board").unwrap();
    open.wait_for_reports();
    assert_eq!(stored_scores(&desk)[0], Some(90.0));
    assert!(page(&desk, "Rook").contains("It prints a fixed board"));
}

#[test]
fn a_marker_reads_the_report_and_chooses_between_files() {
    let desk = class();
    desk.put("class/Lark/a.sml", ML).put("class/Lark/report.pdf", "%PDF-1.4 Lark's report");
    desk.put("class/Lark/b.sml", edited(ML, &[("x <= 8", "x <= 9")])).results(GRADE);
    let open = MarkingDesk::open(&desk, "marks");
    let tab = open.tab("Lark");
    assert!(tab.row["score"].is_null() && tab.row["needs_person"] == true);
    let address = tab.student["documents"][0]["address"].as_str().unwrap();
    assert_eq!(open.get(address), (200, "%PDF-1.4 Lark's report".to_owned()));
    let file =
        json!({ "kind": "file", "name": tab.student["alternatives"][0]["offer"]["preferred"] });
    open.set("Lark", &[(json!({ "kind": "file" }), file)]);
    assert_eq!(open.score("Lark"), Some(100.0));

    open.set("Lark", &[done()]);
    assert_eq!(desk.results(GRADE)[0]["outdated"], false);
    desk.put("class/Lark/report.pdf", "%PDF-1.4 Lark's second report");
    assert_eq!(desk.results(GRADE)[0]["outdated"], true);
}

#[test]
fn a_group_is_marked_once_and_the_marks_follow_onto_a_roster() {
    let desk = graded();
    MarkingDesk::open(&desk, "marks").set("Wren", &[style(9.0)]);
    desk.put("roster.csv", "Name,ID,Group\nRook,1,Crows\nJay,2,Crows\nWren,3,");
    let grade = format!("{GRADE} --roster roster.csv");
    desk.results(&grade);
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Jay", &[style(6.0)]);
    assert_eq!(
        ["Rook", "Jay", "Wren"].map(|name| open.score(name)),
        [106.0, 106.0, 109.0].map(Some)
    );
}

#[test]
fn only_its_own_page_is_answered() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    let (host, secret) = (&open.host, &open.secret);
    assert!(host.starts_with("127.0.0.1:") && secret.len() == 32);
    assert_eq!(open.get("").0, 200);
    for head in [
        format!("GET / HTTP/1.1\r\nHost: {host}"),
        format!("GET /{}/ HTTP/1.1\r\nHost: {host}", &secret[1..]),
        format!("GET /{secret}/ HTTP/1.1\r\nHost: other.example"),
        format!("POST /{secret}/ask HTTP/1.1\r\nHost: {host}\r\nOrigin: http://other.example"),
        format!("POST /{secret}/ask HTTP/1.1\r\nHost: {host}\r\nOrigin: null"),
    ] {
        assert_eq!(open.request(&head, "").0, 403, "{head}");
    }
    for path in
        ["gradebook.csv", "../rubric.toml", "%2e%2e/rubric.toml", "document/../0", "document/x/9"]
    {
        assert!(open.get(path).0 >= 400, "{path}");
    }
    assert!(open.ask(json!({ "ask": "pair", "number": 99, "hides_names": false })).is_err());
    assert!(open.save(&open.tab("Rook"), &[pin("none", "hw1.sml", 0)]).is_err());
}

#[test]
fn code_without_patterns_draws_remarks_which_a_marker_can_dismiss() {
    let desk = class();
    desk.put("class/Lark/hw1.sml", include_str!("../../data/honest/02.sml"));
    let remarks = |result: &Value| {
        let all = result["remarks"].as_array().unwrap().iter();
        Vec::from_iter(all.map(|one| format!("{} {}", one["line"], one["text"].as_str().unwrap())))
    };
    let results = desk.results(GRADE);
    for expected in ["9 uses `#1`", "16 uses `if`", "17 uses `hd`", "1 has no opening comment"] {
        assert!(remarks(&results[0]).iter().any(|one| one.starts_with(expected)), "{expected}");
    }
    assert!(remarks(&results[1]).is_empty());

    let open = MarkingDesk::open(&desk, "marks");
    let id = open.tab("Lark").student["remarks"][0]["id"].clone();
    open.set("Lark", &[(json!({ "kind": "dismissed", "remark": id }), json!({ "kind": "yes" }))]);
    assert_eq!(remarks(&desk.results(GRADE)[0]).len(), remarks(&results[0]).len() - 1);
}

#[test]
fn undo_takes_back_only_its_own_tabs_change() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    for second_mark in [9.0, 8.0] {
        let (first, second) = (open.tab("Rook"), open.tab("Rook"));
        let actions = [open.save(&first, &[style(9.0)]), open.save(&second, &[style(second_mark)])];
        for (action, score) in actions.into_iter().rev().zip([109.0, 100.0]) {
            open.undo(&action.unwrap());
            assert_eq!(open.score("Rook"), Some(score));
        }
    }
}

#[test]
fn other_programs_cookies_do_not_shut_the_marker_out() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    let cookies = String::from_iter((0..180).map(|n| format!("c{n}={}; ", "x".repeat(4000))));
    let head =
        format!("GET /{}/ HTTP/1.1\r\nHost: {}\r\nCookie: {cookies}", open.secret, open.host);
    assert_eq!(open.request(&head, "").0, 200);
}

/// util-linux's `script` gives it a terminal, and a script of ours stands as the browser.
#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_given_a_file_that_only_the_marker_can_read_and_never_the_secret() {
    use std::os::unix::fs::PermissionsExt;
    let desk = graded();
    let browser = "#!/bin/sh
        echo \"$@\" >arguments; stat -c %a \"$1\" >mode; cp \"$1\" page; kill -INT $(cat desk-id)";
    desk.put("bin/xdg-open", browser);
    std::fs::set_permissions(desk.path("bin/xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    let review =
        format!("echo $$ >desk-id; exec '{}' review marks", env!("CARGO_BIN_EXE_outflank"));
    let mut terminal = std::process::Command::new("timeout");
    terminal.args(["60", "script", "-qefc", &review, "/dev/null"]).current_dir(desk.path(""));
    terminal
        .env("HOME", desk.path(""))
        .env("PATH", format!("{}:/usr/bin:/bin", desk.path("bin").display()));
    let printed = crate::support::run::finish(&mut terminal, "").stdout;

    let address = printed.split_whitespace().find(|word| word.starts_with("http:")).unwrap();
    let (secret, arguments) = (address.split('/').nth(3).unwrap(), desk.read("arguments"));
    assert!(!arguments.contains(secret) && desk.read("page").contains(address), "{arguments}");
    assert_eq!(desk.read("mode"), "600\n");
    assert!(!std::path::Path::new(arguments.trim()).exists(), "the file goes with the desk");
}

#[test]
fn every_candidate_is_tried_however_many_there_are() {
    let desk = class();
    for n in 1..=7 {
        let limit = format!("x <= {}", 15 - n);
        desk.put(
            &format!("class/Lark/try-{}.sml", "a".repeat(n)),
            edited(ML, &[("x <= 8", &limit)]),
        );
    }
    desk.results("grade class/Lark --one --out marks");
    let open = MarkingDesk::open(&desk, "marks");
    let offers = open.tab("Lark").student["alternatives"].take();
    let score_with = |one: &Value| {
        let file = json!({ "kind": "file", "name": one["offer"]["preferred"] });
        open.set("Lark", &[(json!({ "kind": "file" }), file)]);
        open.score("Lark").unwrap()
    };
    let scores = Vec::from_iter(offers.as_array().unwrap().iter().map(score_with));
    assert_eq!((scores.len(), scores.iter().filter(|&&score| score == 100.0).count()), (7, 1));
}

#[test]
fn work_with_no_code_can_be_read_and_given_a_mark() {
    let desk = class();
    desk.put("class/Lark/answer.txt", "I ran out of time.")
        .put("class/Lark/scan.jpg", b"\xff\xd8\0");
    desk.results(GRADE);
    let open = MarkingDesk::open(&desk, "marks");
    let documents = open.tab("Lark").student["documents"].take();
    assert!(
        documents[0]["file"]["lines"].to_string().contains("I ran out of time."),
        "{documents}"
    );
    assert_eq!(documents[1]["label"], "scan.jpg");
    open.set("Lark", &[overriding(None, 20.0, "For the plan")]);
    assert_eq!(open.score("Lark"), Some(20.0));
}
