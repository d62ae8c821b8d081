//! One student's page.

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::templates::render;
use super::words::{self, MAX_LINES, cut_listing};
use super::{text, view};
use crate::files::digest;
use crate::grade::findings::Pointer;
use crate::grade::intake::Form;
use crate::grade::review::Comment;
use crate::grade::score::{Marks, Scored};
use crate::grade::source::SourceFile;

pub const FOLDERS: [&str; 2] = ["students", "staff"];

/// Readable, safe on any file system, and this student's alone.
fn file_name(marks: &Marks) -> String {
    let key = marks.student.key.rsplit('/').next().unwrap_or_default();
    let safe = key
        .chars()
        .take(60)
        .map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' });
    format!("{}-{:.8}.html", String::from_iter(safe), digest(&marks.student.key))
}

/// Could [`file_name`] have given this?
pub fn is_page_name(name: &str) -> bool {
    let digest = name
        .strip_suffix(".html")
        .or(name.strip_suffix(".txt"))
        .and_then(|stem| stem.rsplit_once('-'));
    digest.is_some_and(|(_, digest)| {
        digest.len() == 8 && digest.chars().all(|c| c.is_ascii_hexdigit())
    })
}

/// Where the page that the student gets is, in the `--out` folder.
pub fn students_path(marks: &Marks) -> String {
    format!("students/{}", file_name(marks))
}

/// Where that page is as plain text, if the student's course system takes no other kind.
pub fn text_path(marks: &Marks) -> Option<String> {
    let is_text =
        marks.student.returned.as_ref().is_some_and(|returned| matches!(returned.form, Form::Text));
    is_text.then(|| students_path(marks).replace(".html", ".txt"))
}

/// Where the page with everything on it is. It is the student's own, unless that conceals something.
pub fn staff_path(marks: &Marks) -> String {
    if view::conceals_something(marks) {
        format!("staff/{}", file_name(marks))
    } else {
        students_path(marks)
    }
}

/// Each page about this student, with its path.
pub fn about(marks: &Marks) -> Result<Vec<(String, String)>> {
    let mut pages =
        vec![(students_path(marks), page(&view::to_hand_back(marks), Reader::Student)?)];
    pages.extend(text_path(marks).map(|path| (path, text::to_hand_back(marks))));
    if view::conceals_something(marks) {
        pages.push((staff_path(marks), page(marks, Reader::Staff)?));
    }
    Ok(pages)
}

/// The bill and the evidence of a check as JSON has it, as a piece of a page.
pub fn details(check: &Value) -> Result<String> {
    let context = json!({ "check": check });
    Ok(render("bill.html", context.clone())? + &render("evidence.html", context)?)
}

#[derive(PartialEq)]
enum Reader {
    Student,
    Staff,
}

fn page(marks: &Marks, reader: Reader) -> Result<String> {
    let sources = marks.sources.iter().map(|file| source(marks, file));
    let loose =
        marks.remarks.iter().filter(|remark| remark.line.is_none_or(|line| line > MAX_LINES));
    let general = marks.comments.iter().filter(|comment| shown_line(comment).is_none());
    let context = json!({
        "is_staffs": reader == Reader::Staff,
        "listed": listed(marks),
        "out_of": marks.marked_out_of(),
        "hidden": words::hidden_checks(marks),
        "general": Vec::from_iter(general),
        "title": marks.graded_with.rubric.title,
        "marks": marks,
        "sources": Vec::from_iter(sources),
        "loose": Vec::from_iter(loose),
        "rubric": marks.graded_with.rubric_name()?,
    });
    render("student.html", context)
}

/// What a line's number needs in order to be a link: the number of each file's listing and how long that
/// is, and the file that each check's bill speaks of.
fn listed(marks: &Marks) -> Value {
    let files = marks.sources.iter().zip(1..).map(|(file, number)| {
        let lines = file.text.lines().count().min(MAX_LINES);
        (file.name.clone(), json!({ "number": number, "lines": lines }))
    });
    let homes = marks.checks.iter().filter_map(|Scored { finding, .. }| {
        let place = finding.pointers.iter().find_map(Pointer::place)?;
        Some((finding.check.to_string(), json!(place.file)))
    });
    json!({ "files": Map::from_iter(files), "homes": Map::from_iter(homes) })
}

/// A comment on a file that has changed would land on the wrong line, so it goes at the top.
fn shown_line(comment: &Comment) -> Option<usize> {
    comment.line.filter(|_| !comment.outdated)
}

/// A file's lines, each with the comments, the remarks and the mends that belong to it.
fn source(marks: &Marks, file: &SourceFile) -> Value {
    let evidence =
        Vec::from_iter(marks.checks.iter().flat_map(|scored| scored.feedback().evidence));
    let in_file = evidence.iter().filter_map(|one| Some((one.place()?, one)));
    let in_file = in_file.filter(|(place, _)| place.file == file.name);
    let mut pointers = Vec::from_iter(in_file.map(|(place, one)| (place.line, one)));
    pointers.dedup();
    let line = |(number, text): (usize, &str)| {
        let remarks = marks
            .remarks
            .iter()
            .filter(|remark| remark.file == file.name && remark.line == Some(number));
        let pointers =
            pointers.iter().filter(|(line, _)| *line == number).map(|(_, evidence)| evidence);
        let is_here =
            |comment: &&Comment| comment.file == file.name && shown_line(comment) == Some(number);
        json!({
            "text": text,
            "comments": Vec::from_iter(marks.comments.iter().filter(is_here)),
            "remarks": Vec::from_iter(remarks.map(|remark| remark.note.to_string())),
            "pointers": Vec::from_iter(pointers),
        })
    };
    json!({ "name": file.name, "cut": cut_listing(file), "lines": Vec::from_iter((1..=MAX_LINES).zip(file.text.lines()).map(line)) })
}
