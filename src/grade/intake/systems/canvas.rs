//! Canvas: `lastfirst[_LATE]_<user id>_<file id>_<name>`, or `[LATE_]anon_<id>_...` while grading is
//! anonymous. A group's work is there once, under the group's name and one member's id.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::columns::{Columns, mark_columns};
use super::label::{Form, IsAccount, Label, Owner, Part, Returned};
use crate::grade::intake::names::{archive_kind, is_generic};
use crate::grade::sheet::{Row, Sheet, number};

/// What Canvas names the page for the text box and for a link. Neither has a file id.
const PAGES: [&str; 2] = ["text.html", "link.html"];
const WHO: [&str; 9] = [
    "student",
    "lastname",
    "firstname",
    "id",
    "sis user id",
    "sis login id",
    "integration id",
    "root account",
    "section",
];

fn is_id(word: &str) -> bool {
    word.parse::<u64>().is_ok_and(|number| number.to_string() == word)
}

pub fn label(part: Part, is_account: IsAccount) -> Option<Label> {
    let words = Vec::from_iter(part.name.split('_'));
    // A name may itself hold numbers between underscores, and so may the file's.
    let readings = (1..words.len().min(20)).filter_map(|at| reading(&words, at));
    let readings = Vec::from_iter(readings.filter(|_| part.is_upload));
    let enrolled = readings.iter().find(|label| is_account(&label.owner.id));
    enrolled.or(readings.first()).cloned()
}

/// The label, if the word `at` is the user's id.
fn reading(words: &[&str], at: usize) -> Option<Label> {
    let is_late = |word: &&str| word.eq_ignore_ascii_case("late");
    let (before, id) = (&words[..at], words[at]);
    let is_anonymous = matches!(before, ["anon"] | ["LATE", "anon"]) && id.len() == 5;
    let (name, late) = match before.split_last()? {
        _ if is_anonymous => (format!("anon_{id}"), before.len() == 2),
        (last, name) if is_late(last) && !name.is_empty() => (name.join("_"), true),
        _ => (before.join("_"), false),
    };
    let (file_id, original) = match &words[at + 1..] {
        [page] if PAGES.contains(page) => (None, page.to_string()),
        [file_id, name @ ..] if is_id(file_id) && !name.is_empty() => {
            (Some(*file_id), name.join("_"))
        }
        _ => return None,
    };
    let returned = file_id.and(form_of(&original));
    ((is_anonymous || is_id(id)) && !is_generic(&name)).then(|| Label {
        owner: Owner { name, id: id.to_owned(), is_anonymous, is_id_guessed: false },
        late,
        series: first_name(&original).to_lowercase(),
        order: file_id.and_then(|digits| digits.parse().ok()).unwrap_or(0),
        file_id: file_id.map(str::to_owned),
        returned: returned.map(|form| Returned { name: words.join("_"), form }),
        original: Some(original),
        ..Label::default()
    })
}

/// Canvas gives feedback the name of the upload that it answers, whatever it was called. So it
/// must be of a kind that opens under that name.
fn form_of(upload: &str) -> Option<Form> {
    let not_text = "pdf doc docx odt rtf pages rar 7z gz bz2 xz png jpg jpeg heic";
    let extension = upload.rsplit('.').next().unwrap_or_default().to_lowercase();
    match archive_kind(upload) {
        Some(kind) => Some(Form::Packed(kind)),
        None if extension == "html" => Some(Form::Page),
        None if not_text.split(' ').any(|known| known == extension) => None,
        None => Some(Form::Text),
    }
}

/// The name that a file had before it was uploaded again, and gained a number or a UUID.
pub fn first_name(name: &str) -> Cow<'_, str> {
    static ADDED: LazyLock<Regex> = LazyLock::new(|| {
        let uuid = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
        Regex::new(&format!(r"(?:-(?:{uuid}|[0-9]+))+((?:\.[A-Za-z]+)*)$"))
            .expect("a fixed pattern")
    });
    ADDED.replace(name, "$1")
}

pub fn columns(sheet: &Sheet, usual: &Columns) -> Option<Columns> {
    let starts = Vec::from_iter(sheet.headings.iter().take(3).map(String::as_str));
    let is_canvas = sheet.column("sis login id").is_some()
        || matches!(starts[..], ["student", "id", "section"] | ["lastname", "firstname", "id"]);
    let account = sheet.column("id").filter(|_| is_canvas)?;
    let points = sheet.rows.iter().take(3).find(|row| row.cell(0) == "Points Possible");
    let marks = mark_columns(sheet, |at, heading| {
        let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
        is_id(id).then(|| (title.to_owned(), points.and_then(|row| number(row.cell(at)))))
    });
    // Canvas finds these by their places, and takes any other column for an assignment.
    let carried = WHO.iter().filter_map(|heading| sheet.column(heading)).collect();
    Some(Columns { account: Some(account), carried, marks, ..usual.clone() })
}

/// Canvas puts the points possible under the header, and a test student at the end.
pub fn is_student(sheet: &Sheet, row: &Row) -> bool {
    let cell = |heading: &str| row.cell(sheet.column(heading));
    let is_test = cell("student") == "Student, Test"
        || (cell("lastname"), cell("firstname")) == ("Student", "Test");
    !cell("id").is_empty() && !is_test
}

pub fn import_cells(name: &str, id: &str) -> Vec<(&'static str, String)> {
    let cells =
        [("Student", name), ("ID", id), ("SIS User ID", ""), ("SIS Login ID", ""), ("Section", "")];
    cells.map(|(heading, cell)| (heading, cell.to_owned())).into()
}
