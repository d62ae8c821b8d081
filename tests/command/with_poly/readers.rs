//! Each reader's view is built from only what they may see.

use serde_json::{Value, json};

use super::marking_desk::{GRADE, MarkingDesk, class, page};
use crate::support::work::{Desk, ML, edited};

/// All the text in this value, but for the names by which the page asks for things.
fn text_in(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text_in).collect(),
        Value::Object(fields) => {
            let is_handle = |(name, field): &(&String, &Value)| {
                field.is_string()
                    && ["key", "owner", "name", "file", "student"].contains(&name.as_str())
            };
            fields.iter().filter(|one| !is_handle(one)).map(|(_, field)| text_in(field)).collect()
        }
        _ => String::new(),
    }
}

#[test]
fn with_names_hidden_a_name_is_blanked_in_every_spelling_and_ordinary_words_are_not() {
    let desk = Desk::new();
    let wrong = edited(ML, &[("x <= 8", "x <= 9")]);
    let signed = "val li_wu_limit = 8; (* Wu wrote this, as li_wu *)\nval by = \"Li Wu, 4417\";";
    desk.put("class/Li Wu/LiWu.sml", format!("(* By L. W. *)\n{wrong}\n{signed}"));
    desk.put("class/Mark Board/hw1.sml", format!("{ML}\nfun mark board = board; (* Mark Board *)"));
    desk.put("roster.csv", "Name,ID\nLi Wu,4417\nMark Board,4418");
    desk.results("grade class --roster roster.csv --out marks");
    let open = MarkingDesk::open(&desk, "marks");
    let hidden = |name: &str| {
        let key = open.tab(name).row["key"].take();
        let question = json!({ "ask": "view", "since": 0, "student": key, "hides_names": true });
        text_in(&open.ask(question).unwrap())
    };
    let (li, mark) = (hidden("Li Wu"), hidden("Mark Board"));
    for name in ["Wu", "wu", "L. W.", "4417", "Mark Board"] {
        assert!(!li.contains(name), "{name} is in {li}");
    }
    assert!(li.contains("file1.sml") && li.contains("wrote this"), "{li}");
    assert!(!mark.contains("Mark") && mark.contains("mark board = board"), "{mark}");
}

#[test]
fn a_student_who_is_shown_only_the_line_sees_it_as_they_wrote_it() {
    let desk = class();
    desk.put("rubric.toml", "show_mends = 'line'");
    let line = "1 <= x andalso x <= 8 andalso 1 <= y andalso y <= 8";
    let written = "1 <= x && x <= 8 && 1 <= y && y <= 9";
    desk.put("class/Lark/hw1.sml", edited(ML, &[(line, written)])).results(GRADE);
    let text = desk.run("grade class/Lark/hw1.sml --rubric rubric.toml").stdout;
    assert!(text.contains(written), "{text}");
    for shown in [text, page(&desk, "Lark")] {
        assert!(!shown.contains("x andalso x") && !shown.contains("8 andalso 1"), "{shown}");
    }
}

#[test]
fn nothing_on_a_students_page_changes_with_the_mark_for_a_hidden_check() {
    let desk = Desk::new();
    desk.put("rubric.toml", "hidden = ['show']\n[late]\npenalty_per_day = 10");
    let pages = [ML.to_owned(), edited(ML, &[("\"*\"", "\".\"")])].map(|work| {
        desk.put("class/Rook.sml", work).put("class/Wren.sml", ML).results(GRADE);
        desk.put("marks/by-hand.csv", "key,late\nname:Rook.sml,1");
        let (score, page) = (desk.scores(GRADE)[0].unwrap(), page(&desk, "Rook"));
        std::fs::remove_dir_all(desk.path("marks")).unwrap();
        (score, page.split_once("</table>").unwrap().0.to_owned())
    });
    let [(full, right), (less, wrong)] = pages;
    assert!(full == 90.0 && less < full, "{full} and {less}");
    assert_eq!(right, wrong);
    assert!(right.contains("76.5 / 85") && right.contains("Another 15 marks"), "{right}");
}
