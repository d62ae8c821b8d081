//! `outflank review --merge`: two markers' copies become one, and neither's marks move unasked.

use std::process::Command;

use super::marking_desk::{
    GRADE, MarkingDesk, class, done, graded, pin, stored_scores, style, wording,
};
use crate::support::work::{Desk, ML};

const MERGE: &str = "review marks --merge copy";

fn copy_folder(desk: &Desk) {
    let copied =
        Command::new("cp").arg("-r").args([desk.path("marks"), desk.path("copy")]).status();
    assert!(copied.unwrap().success());
}

/// Copies the folder. Ada marks in `marks`, and Ben in `copy`.
fn ada_and_ben(desk: &Desk) -> (MarkingDesk, MarkingDesk) {
    copy_folder(desk);
    (MarkingDesk::open(desk, "marks --as Ada"), MarkingDesk::open(desk, "copy --as Ben"))
}

#[test]
fn copies_of_the_folder_merge_and_a_conflict_is_shown() {
    let desk = graded();
    let (ada, ben) = ada_and_ben(&desk);
    ada.set("Rook", &[style(9.0)]);
    ben.set("Wren", &[style(8.0)]);
    for added in [1, 0] {
        let run = desk.run(MERGE);
        assert_eq!((run.exit, run.stdout), (0, format!("actions added: {added}\n")));
        assert_eq!(stored_scores(&desk), [Some(109.0), Some(108.0)]);
    }
    ben.set("Rook", &[style(7.0)]);
    let run = desk.run(MERGE);
    assert!(run.exit == 1 && run.stderr.contains("warning: Rook"), "{}", run.all());
    assert_eq!(stored_scores(&desk), [None, Some(108.0)]);

    desk.put("two.toml", "title = \"Two\"").run("grade class --rubric two.toml --out other");
    ben.set("Wren", &[style(5.0)]);
    let journal = desk.read("marks/desk.jsonl");
    assert_eq!(desk.run("review marks --merge copy --merge other").exit, 2);
    assert_eq!(desk.read("marks/desk.jsonl"), journal);
}

#[test]
fn two_markers_who_each_took_points_off_do_not_add_up_unasked() {
    let desk = graded();
    let (ada, ben) = ada_and_ben(&desk);
    for (open, id) in [(&ada, "Too long"), (&ben, "Split this")] {
        open.set("Rook", &[wording(id, id, -2.0), pin(id, "hw1.sml", 9)]);
        open.set("Rook", &[done()]);
        open.set("Wren", &[style(9.0)]);
    }
    assert_eq!(desk.run(MERGE).exit, 1);
    assert_eq!(stored_scores(&desk), [None, Some(109.0)]);
    let (says, _) = ada.conflict("Rook");
    assert!(says.contains("Ada") && says.contains("Ben"), "{says}");
    ada.settle("Rook", "Take 8");
    assert_eq!(ada.score("Rook"), Some(108.0));
}

#[test]
fn a_typed_mark_and_another_markers_comment_are_a_conflict() {
    let desk = graded();
    let (ada, ben) = ada_and_ben(&desk);
    ada.set("Rook", &[style(10.0)]);
    ben.set("Rook", &[wording("c", "Unreadable", -4.0), pin("c", "hw1.sml", 9)]);
    assert_eq!(desk.run(MERGE).exit, 1);
    let (says, _) = ada.conflict("Rook");
    assert!(says.contains("10 of 10 from Ada") && says.contains("points from Ben"), "{says}");
    ada.settle("Rook", "Give 6");
    assert_eq!(ada.score("Rook"), Some(106.0));
    assert_eq!(desk.run("review copy --merge marks").exit, 0);
    assert_eq!(ben.score("Rook"), Some(106.0));
}

#[test]
fn the_other_copys_sheet_is_taken_in_and_this_one_is_left_as_it_is() {
    let desk = graded();
    let (ada, _ben) = ada_and_ben(&desk);
    let ours = "key,style\nname:Rook,9\nname:Wren,";
    desk.put("marks/by-hand.csv", ours);
    desk.put("copy/by-hand.csv", "key,style,comment\nname:Rook,4\nname:Wren,6,Good names");
    assert_eq!(desk.run(MERGE).exit, 1);
    assert_eq!(desk.run(MERGE).stdout, "actions added: 0\n");
    assert!(ada.conflict("Rook").0.contains("4 of 10 from copy/by-hand.csv line 2"));
    assert_eq!(desk.scores(GRADE), [None, Some(106.0)]);
    assert!(desk.read("marks/results.jsonl").contains("Good names"));
    assert!(desk.read("marks/by-hand.csv").contains("name:Rook,9"));
}

#[test]
fn a_copy_that_was_graded_from_another_download_is_warned_of() {
    let desk = graded();
    let (ada, ben) = ada_and_ben(&desk);
    desk.put("class/Wren/hw1.sml", format!("(* Wren, again *)\n{ML}"));
    desk.results("grade class --rubric rubric.toml --out copy");
    ben.set("Rook", &[style(8.0)]);
    let run = desk.run(MERGE);
    assert!(run.exit == 1 && run.stderr.contains("The work differs for: Wren"), "{}", run.all());

    ben.set("Wren", &[style(7.0)]);
    desk.run(MERGE);
    assert_eq!([ada.score("Rook"), ada.score("Wren")], [Some(108.0), None]);
    assert_eq!(desk.scores(GRADE), [Some(108.0), Some(107.0)]);
}

#[test]
fn a_file_that_loads_its_sibling_keeps_its_mark_at_the_desk_and_through_a_merge() {
    let desk = class();
    let (helpers, rest) = ML.split_at(ML.find("fun color").unwrap());
    desk.put("class/Lark/helpers.sml", helpers)
        .put("class/Lark/hw1.sml", format!("use \"helpers.sml\";\n{rest}"));
    assert_eq!(desk.scores(GRADE)[0], Some(100.0));
    let (ada, ben) = ada_and_ben(&desk);
    assert_eq!(ada.score("Lark"), Some(100.0));
    ben.set("Lark", &[wording("c", "Why here?", 0.0), pin("c", "helpers.sml", 1), style(9.0)]);
    assert_eq!(desk.run(MERGE).exit, 0);
    assert_eq!(stored_scores(&desk)[0], Some(109.0));
}

/// Gives Rook this `style` in a folder's sheet, and grades there.
fn type_in_sheet(desk: &Desk, folder: &str, cell: &str) -> Option<f64> {
    desk.put(&format!("{folder}/by-hand.csv"), format!("key,style\nname:Rook,{cell}"));
    desk.scores(&format!("grade class --rubric rubric.toml --out {folder}"))[0]
}

#[test]
fn a_cell_that_is_changed_or_cleared_is_so_in_every_copy_and_never_comes_back() {
    let desk = graded();
    copy_folder(&desk);
    for cell in ["5", "9", "", "5", ""] {
        let score = type_in_sheet(&desk, "copy", cell);
        let run = desk.run(MERGE);
        assert!(run.exit == 0 && run.stderr.contains("changed: Rook"), "{}", run.all());
        assert_eq!(stored_scores(&desk)[0], score, "{cell}");
        assert_eq!(desk.run("review copy --merge marks").stdout, "actions added: 0\n");
    }
}

#[test]
fn a_row_that_is_deleted_is_withdrawn_once_a_run_has_put_a_blank_one_in_its_place() {
    let desk = graded();
    copy_folder(&desk);
    type_in_sheet(&desk, "copy", "5");
    desk.run(MERGE);
    std::fs::remove_file(desk.path("copy/by-hand.csv")).unwrap();
    assert_eq!((desk.run(MERGE).exit, stored_scores(&desk)[0]), (1, Some(105.0)));
    desk.results("grade class --rubric rubric.toml --out copy");
    assert_eq!((desk.run(MERGE).exit, stored_scores(&desk)[0]), (0, Some(100.0)));
}

#[test]
fn a_conflict_that_is_settled_in_the_sheet_stays_settled() {
    let desk = graded();
    copy_folder(&desk);
    let both_ways = || [MERGE, "review copy --merge marks"].map(|merge| desk.run(merge).exit);
    type_in_sheet(&desk, "marks", "5");
    type_in_sheet(&desk, "copy", "9");
    assert_eq!(both_ways(), [1, 1]);
    assert_eq!(type_in_sheet(&desk, "marks", "9"), Some(109.0));
    assert_eq!(both_ways(), [0, 0]);
}

#[test]
fn an_old_copy_does_not_bring_back_a_cell_that_was_cleared() {
    let desk = graded();
    type_in_sheet(&desk, "marks", "5");
    copy_folder(&desk);
    type_in_sheet(&desk, "marks", "");
    desk.run(MERGE);
    assert_eq!(stored_scores(&desk)[0], Some(100.0));
}

#[test]
fn a_cell_that_is_cleared_with_no_run_to_see_it_is_warned_of() {
    let desk = graded();
    copy_folder(&desk);
    assert_eq!(desk.put("copy/by-hand.csv", "key,style\nname:Rook,5").run(MERGE).exit, 0);
    let run = desk.put("copy/by-hand.csv", "key,style\nname:Rook,").run(MERGE);
    assert!(run.exit == 1 && run.stderr.contains("`style` for Rook"), "{}", run.all());
}

#[test]
fn a_cell_counts_once_this_folder_has_the_work_and_the_file_that_it_was_typed_for() {
    let desk = graded();
    copy_folder(&desk);
    desk.put("class/Rook/hw1.sml", format!("{ML}\n"))
        .put("class/Rook/other.sml", format!("{ML}\n\n"));
    type_in_sheet(&desk, "copy", "");
    desk.put("copy/by-hand.csv", "key,style,file\nname:Rook,5,other.sml").run(MERGE);
    assert_eq!(stored_scores(&desk)[0], None);
    assert_eq!(desk.scores(GRADE)[0], Some(105.0));
}

#[test]
fn two_comments_in_the_sheets_can_both_be_kept() {
    let desk = graded();
    let (ada, _ben) = ada_and_ben(&desk);
    desk.put("marks/by-hand.csv", "key,comment\nname:Rook,Neat");
    desk.put("copy/by-hand.csv", "key,comment\nname:Rook,Terse").run(MERGE);
    ada.settle("Rook", "Keep both");
    let comment = desk.results(GRADE)[0]["comment"].to_string();
    assert!(comment.contains("Neat") && comment.contains("Terse"), "{comment}");
}
