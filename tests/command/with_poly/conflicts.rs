//! A mark is what its giver typed, for what they saw. Anything else waits for a person.

use serde_json::json;

use super::marking_desk::{
    GRADE, MarkingDesk, class, done, files_under, graded, overriding, pin, stored_scores, style,
    wording,
};
use crate::support::work::{ML, edited};

#[test]
fn two_tabs_that_disagree_leave_no_mark_until_a_person_chooses() {
    let desk = graded();
    let (ada, ben) =
        (MarkingDesk::open(&desk, "marks --as Ada"), MarkingDesk::open(&desk, "marks --as Ben"));
    let stale = ben.tab("Rook");
    ada.set("Rook", &[style(9.0)]);
    ben.save(&stale, &[style(5.0)]).unwrap();
    let (says, _) = ada.conflict("Rook");
    assert!(says.contains("9 of 10 from Ada") && says.contains("5 of 10 from Ben"), "{says}");
    ada.wait_for_reports();
    assert!(!desk.read("marks/import.csv").contains("Rook"));
    ada.settle("Rook", "Take 5");
    assert_eq!(ben.score("Rook"), Some(105.0));
}

#[test]
fn a_mark_that_is_typed_in_a_stale_tab_loses_no_points_to_a_comment_that_it_did_not_show() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    let stale = open.tab("Rook");
    open.set("Rook", &[wording("c", "Too long", -2.0), pin("c", "hw1.sml", 9)]);
    open.save(&stale, &[style(7.0)]).unwrap();
    assert!(open.conflict("Rook").0.ends_with("The comments now make it 8"));
    open.settle("Rook", "Take 7");
    assert_eq!(open.score("Rook"), Some(107.0));
}

#[test]
fn a_mark_is_not_guessed_when_the_rubric_changes_its_maximum() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Rook", &[style(3.0)]);
    desk.put("rubric.toml", desk.read("rubric.toml").replace("10", "20"));
    assert_eq!(desk.scores(GRADE), [None, Some(100.0)]);
    open.set("Rook", &[style(6.0)]);
    assert_eq!(open.score("Rook"), Some(106.0));
}

#[test]
fn an_override_is_a_question_when_its_check_gets_another_weight() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Rook", &[overriding(Some("show"), 3.0, "A fixed board")]);
    desk.put("marks/by-hand.csv", "key,override show\nname:Wren,3");
    assert_eq!(desk.scores(GRADE), [Some(88.0); 2]);

    desk.put("rubric.toml", desk.read("rubric.toml") + "\n[weights.functions]\nshow = 30");
    for _ in 0..2 {
        assert_eq!(desk.scores(GRADE), [None; 2]);
    }
    for (name, choice, score) in [("Rook", "Give 6 of 30", 91.0), ("Wren", "Give 3 of 30", 88.0)] {
        assert_eq!(open.conflict(name).1, ["Give 6 of 30", "Give 3 of 30", "Clear it"]);
        open.settle(name, choice);
        assert_eq!(open.score(name), Some(score));
    }
    assert_eq!(desk.scores(GRADE), [Some(91.0), Some(88.0)]);
}

#[test]
fn a_mark_waits_after_a_new_upload_and_counts_again_if_that_is_withdrawn() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Rook", &[style(3.0)]);
    assert_eq!(desk.put("class/Rook/hw1.sml", format!("{ML}(* Tidied *)")).scores(GRADE)[0], None);
    assert!(open.conflict("Rook").0.contains("given for another version"));
    assert_eq!(desk.put("class/Rook/hw1.sml", ML).scores(GRADE)[0], Some(103.0));
}

#[test]
fn the_sheet_and_the_desk_count_together_only_if_they_agree_or_one_saw_the_other() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Rook", &[style(7.0)]);
    open.set("Wren", &[style(7.0)]);
    desk.put("marks/by-hand.csv", "key,style\nname:Rook,7\nname:Wren,6");
    assert_eq!(open.score("Rook"), Some(107.0));
    assert!(open.conflict("Wren").0.contains("by-hand.csv line 3"));
    open.settle("Wren", "Take 7");
    let run = desk.run(GRADE);
    assert!(run.stderr.contains("by-hand.csv line 3"), "{}", run.all());
    assert_eq!(stored_scores(&desk), [Some(107.0); 2]);

    desk.put("marks/by-hand.csv", "key,style\nname:Rook,7\nname:Wren,5");
    assert_eq!(open.score("Wren"), None, "what is typed afterwards has not been seen");
}

#[test]
fn opening_the_desk_changes_no_file_and_needs_neither_the_cache_nor_the_download() {
    let desk = class();
    desk.put("class/Lark/hw1.sml", edited(ML, &[("x <= 8", "x <= 9")]));
    let scores = desk.scores(GRADE);
    for folder in ["marks/.findings", "class"] {
        std::fs::remove_dir_all(desk.path(folder)).unwrap();
    }
    let before = files_under(&desk.path("marks"));
    let open = MarkingDesk::open(&desk, "marks");
    open.wait_for_reports();
    assert_eq!(["Lark", "Rook", "Wren"].map(|name| open.score(name))[..], scores);
    assert!(files_under(&desk.path("marks")) == before);
}

#[test]
fn a_member_who_is_marked_in_the_sheet_leaves_the_others_to_do() {
    let desk = class();
    desk.put("roster.csv", "Name,ID,Group\nRook,1,Crows\nJay,2,Crows\nWren,3,");
    let key = desk.results(&format!("{GRADE} --roster roster.csv"))[0]["key"].take();
    desk.put("marks/by-hand.csv", format!("key,style\n{key},4"));
    let open = MarkingDesk::open(&desk, "marks");
    let awaited = |name| open.tab(name).row["awaiting"].as_array().unwrap().len();
    assert_eq!(["Rook", "Jay"].map(awaited), [0, 1]);
    open.set("Jay", &[style(9.0)]);
    assert_eq!(["Rook", "Jay"].map(|name| open.score(name)), [Some(104.0), Some(109.0)]);

    // Once they have an override of their own, the group's mark is still not offered to them afresh.
    let (mut tab, edit) = (open.tab("Jay"), overriding(Some("show"), 5.0, "Copied"));
    tab.row["owner"] = tab.row["key"].clone();
    open.save(&tab, &[edit]).unwrap();
    assert_eq!(open.tab("Jay").student["criteria"][0]["is_open"], false);
}

#[test]
fn a_mark_that_follows_its_comments_waits_when_its_criterion_becomes_a_bonus() {
    let desk = graded();
    MarkingDesk::open(&desk, "marks").set("Rook", &[done()]);
    desk.put("rubric.toml", desk.read("rubric.toml") + "\nbonus = true");
    assert_eq!(desk.scores(GRADE), [None, Some(100.0)]);
}

#[test]
fn after_a_new_maximum_every_mark_can_be_scaled_at_once_and_a_comment_scales_none() {
    let desk = graded();
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Rook", &[done()]);
    open.set("Wren", &[style(7.0)]);
    desk.put("rubric.toml", desk.read("rubric.toml").replace("10", "20")).results(GRADE);
    open.set("Rook", &[wording("c", "Too long", -2.0), pin("c", "hw1.sml", 9)]);
    let expected =
        ["Give 20 of 20", "Give 10 of 20", "Give 18, as the comments make it", "Clear it"];
    assert_eq!(open.conflict("Rook").1, expected);
    let tab = open.tab("Wren");
    let request = json!({ "kind": "set", "edits": tab.student["conflicts"][0]["scaled"] });
    open.request_from(&tab, request).unwrap();
    assert_eq!(desk.scores(GRADE), [Some(120.0), Some(114.0)]);
}

#[test]
fn a_comment_that_is_given_from_another_students_page_confirms_no_typed_mark() {
    let desk = graded();
    let (ada, ben) =
        (MarkingDesk::open(&desk, "marks --as Ada"), MarkingDesk::open(&desk, "marks --as Ben"));
    ada.set("Rook", &[style(10.0)]);
    ada.set("Wren", &[style(10.0)]);
    ben.set("Wren", &[wording("c", "Too long", -4.0), pin("c", "hw1.sml", 9)]);
    let mut from_wrens_page = ben.tab("Wren");
    from_wrens_page.row = ben.tab("Rook").row;
    ben.save(&from_wrens_page, &[pin("c", "hw1.sml", 9)]).unwrap();
    assert!(ada.conflict("Rook").0.contains("10 of 10 from Ada, but"));
    assert_eq!(ada.score("Wren"), Some(110.0));
}

#[test]
fn a_choice_of_file_is_asked_about_again_after_a_new_upload() {
    let desk = class();
    desk.put("class/Lark/a.sml", ML).put("class/Lark/b.sml", edited(ML, &[("x <= 8", "x <= 9")]));
    desk.results(GRADE);
    let open = MarkingDesk::open(&desk, "marks");
    open.set("Lark", &[(json!({ "kind": "file" }), json!({ "kind": "file", "name": "b.sml" }))]);
    assert_eq!(desk.scores(GRADE)[0], Some(97.0));
    assert_eq!(desk.put("class/Lark/hw1.sml", format!("{ML}\n")).scores(GRADE)[0], None);
    open.settle("Lark", "Clear it");
    assert_eq!(desk.scores(GRADE)[0], Some(100.0));
}

#[test]
fn losing_the_list_of_who_is_who_settles_nothing() {
    let desk = graded();
    desk.put("marks/by-hand.csv", "key,style\nname:Rook,7").results(GRADE);
    assert_eq!(desk.put("class/Rook/hw1.sml", format!("{ML}\n")).scores(GRADE)[0], None);
    std::fs::remove_file(desk.path("marks/class.json")).unwrap();
    assert_eq!(desk.scores(GRADE)[0], None);
}

#[test]
fn a_new_document_is_new_work_in_the_sheet_as_at_the_desk() {
    let desk = class();
    let put_documents = |text: &str| {
        desk.put("class/Rook/report.pdf", format!("%PDF-1.4 {text}"));
        desk.put("class/Kite/notes.txt", text).put("class/Lark/notes.txt", text).scores(GRADE)
    };
    put_documents("First thoughts");
    MarkingDesk::open(&desk, "marks").set("Kite", &[overriding(None, 30.0, "For the plan")]);
    desk.put("marks/by-hand.csv", "key,style,override\nname:Lark,,20\nname:Rook,7,\nname:Wren,8,");
    assert_eq!(desk.scores(GRADE), [30.0, 20.0, 107.0, 108.0].map(Some));
    assert_eq!(put_documents("Second thoughts"), [None, None, None, Some(108.0)]);
}
