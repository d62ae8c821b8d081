//! `outflank review`: what is marked at the desk reaches the reports, and is never lost.

use std::process::Command;

use serde_json::{Value, json};

use super::marking_desk::{GRADE, MarkingDesk, class, graded, pin, style, wording};
use crate::support::work::{Desk, ML, edited};

fn page(desk: &Desk, name: &str) -> String {
    let pages = std::fs::read_dir(desk.path("marks/students")).unwrap();
    let mut pages = pages.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    pages.find(|page| page.contains(&format!("<h1>{name}"))).unwrap()
}

fn stored_scores(desk: &Desk) -> Vec<Option<f64>> {
    let score = |line| serde_json::from_str::<Value>(line).unwrap()["score"].as_f64();
    desk.read("marks/results.jsonl").lines().map(score).collect()
}

fn copy_folder(desk: &Desk, from: &str, to: &str) {
    let copied = Command::new("cp").arg("-r").args([desk.path(from), desk.path(to)]).status();
    assert!(copied.unwrap().success());
}

#[test]
fn a_comment_reaches_every_report_and_changes_for_all_who_have_it() {
    let desk = graded();
    std::fs::remove_dir_all(desk.path("class")).unwrap();
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Rook", &[wording("c", "Too <long>", -2.0), pin("c", "hw1.sml", 9), style(0.0)]);
    open.set("Wren", &[pin("c", "hw1.sml", 3), style(-1.0)]);
    let change = open.set("Wren", &[wording("c", "Shorter, <please>", -3.0)]);
    open.wait_for_reports();
    assert_eq!(stored_scores(&desk), [Some(107.0), Some(106.0)]);
    assert!(page(&desk, "Rook").contains("Shorter, &lt;please&gt;"));
    assert!(desk.read("marks/gradebook.csv").contains(",107,"));
    assert!(desk.read("marks/import.csv").contains("106"));

    open.ask(json!({ "ask": "save", "request": { "kind": "undo", "action": change } })).unwrap();
    assert_eq!([open.score("Rook"), open.score("Wren")], [Some(108.0), Some(107.0)]);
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
fn two_tabs_that_disagree_leave_no_mark_until_a_person_chooses() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    let (first, second) = (open.tab("Rook"), open.tab("Rook"));
    open.save(&first, &[style(-1.0)]).unwrap();
    open.save(&second, &[style(-5.0)]).unwrap();
    assert_eq!(open.score("Rook"), None);
    assert_eq!(open.tab("Rook").student["topics"][0]["conflict"].as_array().unwrap().len(), 2);
    open.set("Rook", &[style(-5.0)]);
    assert_eq!(open.score("Rook"), Some(105.0));
}

#[test]
fn a_regrade_at_the_same_time_loses_nothing_and_a_changed_file_is_flagged() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Wren", &[wording("c", "Why?", -1.0), pin("c", "hw1.sml", 9), style(0.0)]);
    let stale = open.tab("Wren");
    desk.put("class/Wren/hw1.sml", format!("(* Wren, again *)\n\n{ML}"));
    std::thread::scope(|scope| {
        scope.spawn(|| desk.results(GRADE));
        for line in 1..=20 {
            let id = format!("line {line}");
            open.set("Rook", &[wording(&id, &id, -0.25), pin(&id, "hw1.sml", line), style(0.0)]);
        }
    });
    assert!(open.save(&stale, &[style(-2.0)]).unwrap_err().contains("has changed"));
    open.wait_for_reports();
    assert_eq!(stored_scores(&desk), [Some(105.0), Some(109.0)]);
    assert!(open.tab("Wren").row["needs_person"].is_string());
    assert_eq!(desk.results(GRADE)[1]["comments"][0]["outdated"], true);
}

#[test]
fn copies_of_the_folder_merge_and_a_conflict_is_shown() {
    let desk = graded();
    copy_folder(&desk, "marks", "copy");
    let (ours, theirs) = (MarkingDesk::open(&desk, "marks"), MarkingDesk::open(&desk, "copy"));
    ours.set("Rook", &[style(-1.0)]);
    theirs.set("Wren", &[style(-2.0)]);
    for added in [1, 0] {
        let run = desk.run("review marks --merge copy");
        assert_eq!((run.exit, run.stdout), (0, format!("actions added: {added}\n")));
        assert_eq!(stored_scores(&desk), [Some(109.0), Some(108.0)]);
    }
    theirs.set("Rook", &[style(-3.0)]);
    let run = desk.run("review marks --merge copy");
    assert!(run.exit == 1 && run.stderr.contains("warning: Rook"), "{}", run.all());
    assert_eq!(stored_scores(&desk), [None, Some(108.0)]);

    desk.put("two.toml", "title = \"Two\"").run("grade class --rubric two.toml --out other");
    theirs.set("Wren", &[style(-5.0)]);
    let journal = desk.read("marks/desk.jsonl");
    assert_eq!(desk.run("review marks --merge copy --merge other").exit, 2);
    assert_eq!(desk.read("marks/desk.jsonl"), journal);
}

#[test]
fn a_mark_in_both_the_sheet_and_the_desk_counts_only_if_they_agree() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    desk.put("marks/by-hand.csv", "key,style\nname:Rook,7\nname:Wren,6");
    open.set("Rook", &[style(-3.0)]);
    open.set("Wren", &[style(-3.0)]);
    assert_eq!([open.score("Rook"), open.score("Wren")], [Some(107.0), None]);
    assert!(open.tab("Wren").row["needs_person"].as_str().unwrap().contains("by-hand"));
}

#[test]
fn an_override_needs_a_reason_which_the_student_reads() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    let give = |points: f64, reason: &str| {
        let value = json!({ "kind": "override", "points": points, "reason": reason });
        open.save(&open.tab("Rook"), &[(json!({ "kind": "override", "check": "show" }), value)])
    };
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
    assert!(tab.row["score"].is_null() && tab.row["needs_person"].is_string());
    let address = tab.student["pdfs"][0]["address"].as_str().unwrap();
    assert_eq!(open.get(address), (200, "%PDF-1.4 Lark's report".to_owned()));
    let file = json!({ "kind": "file", "name": tab.student["alternatives"][0]["preferred"] });
    open.set("Lark", &[(json!({ "kind": "file" }), file)]);
    assert_eq!(open.score("Lark"), Some(100.0));

    open.set("Lark", &[style(0.0)]);
    assert_eq!(desk.results(GRADE)[0]["outdated"], false);
    desk.put("class/Lark/report.pdf", "%PDF-1.4 Lark's second report");
    assert_eq!(desk.results(GRADE)[0]["outdated"], true);
}

#[test]
fn a_group_is_marked_once_and_the_marks_follow_onto_a_roster() {
    let desk = graded();
    MarkingDesk::open(&desk, "marks").set("Wren", &[style(-1.0)]);
    desk.put("roster.csv", "Name,ID,Group\nRook,1,Crows\nJay,2,Crows\nWren,3,");
    let grade = format!("{GRADE} --roster roster.csv");
    desk.results(&grade);
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Jay", &[style(-4.0)]);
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
    for path in ["gradebook.csv", "../rubric.toml", "%2e%2e/rubric.toml", "pdf/../0", "pdf/x/9"] {
        assert!(open.get(path).0 >= 400, "{path}");
    }
    assert!(open.ask(json!({ "ask": "pair", "number": 99 })).is_err());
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
fn two_markers_who_each_took_points_off_do_not_add_up_unasked() {
    let desk = graded();
    copy_folder(&desk, "marks", "copy");
    for folder in ["marks", "copy"] {
        let open = MarkingDesk::open(&desk, folder);
        open.set("Rook", &[wording(folder, folder, -2.0), pin(folder, "hw1.sml", 9)]);
        open.set("Rook", &[style(0.0)]);
        open.set("Wren", &[style(-1.0)]);
    }
    assert_eq!(desk.run("review marks --merge copy").exit, 1);
    assert_eq!(stored_scores(&desk), [None, Some(109.0)]);
}

#[test]
fn undo_takes_back_only_its_own_tabs_change() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    let undo = |action| {
        open.ask(json!({ "ask": "save", "request": { "kind": "undo", "action": action } }))
    };
    for second_offset in [-1.0, -2.0] {
        let (first, second) = (open.tab("Rook"), open.tab("Rook"));
        let actions =
            [open.save(&first, &[style(-1.0)]), open.save(&second, &[style(second_offset)])];
        for (action, score) in actions.into_iter().rev().zip([109.0, 100.0]) {
            undo(action.unwrap()).unwrap();
            assert_eq!(open.score("Rook"), Some(score));
        }
    }
}

#[test]
fn a_mark_is_not_guessed_when_the_rubric_changes_its_maximum() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Rook", &[style(-7.0)]);
    desk.put("rubric.toml", desk.read("rubric.toml").replace("10", "20"));
    assert_eq!(desk.scores(GRADE), [None, Some(100.0)]);
    open.set("Rook", &[style(-14.0)]);
    assert_eq!(open.score("Rook"), Some(106.0));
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
