//! Gradescope: a folder `submission_<id>` for each student or group. Its table of grades says whose
//! each is. Its roster does not, and lists the staff too.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use serde_json::Value;

use super::columns::Columns;
use super::label::{Label, Owner, Part, Timing};
use crate::grade::moment::Moment;
use crate::grade::sheet::{Row, Sheet, folded};

/// The score that our autograder gives to work that it leaves to a person.
pub const NO_MARK: f64 = -1.0;
/// The file in an export that has each submission's score and results.
pub const EXPORTED_RESULTS: &str = "submission_metadata.yml";

pub fn label(part: Part) -> Option<Label> {
    let id = part.name.strip_prefix("submission_").filter(|id| id.parse::<u64>().is_ok())?;
    let owner = Owner {
        name: part.name.to_owned(),
        id: id.to_owned(),
        is_anonymous: true,
        is_id_guessed: false,
    };
    Some(Label { owner, ..Label::default() })
}

pub fn columns(sheet: &Sheet, usual: &Columns) -> Option<Columns> {
    sheet.column("sid")?;
    Some(Columns {
        submission: usual.submission.or(sheet.column("submission id")),
        status: sheet.column("lateness (h:m:s)"),
        ..usual.clone()
    })
}

pub fn is_student(sheet: &Sheet, row: &Row) -> bool {
    !["instructor", "ta", "reader"].contains(&folded(row.cell(sheet.column("role"))).as_str())
}

/// From hours, minutes and seconds, such as `49:00:05`.
pub fn timing(lateness: &str) -> Timing {
    let mut parts = lateness.splitn(3, ':').map(|part| part.parse::<u32>().ok().map(i64::from));
    let seconds_late = parts.try_fold(0, |total, part| Some(60 * total + part?));
    Timing { late: seconds_late.map(|seconds| seconds > 0), seconds_late, ..Timing::default() }
}

/// From the `submission_metadata.json` that an autograder is given. A student's own deadline, which
/// has any extension in it, counts before the assignment's. A group has its members' latest.
pub fn timing_of_submission(metadata: &str) -> Result<Timing> {
    let metadata: Value = serde_json::from_str(metadata)?;
    let moment = |field: &Value| Moment::read(field.as_str()?).ok();
    let time = moment(&metadata["created_at"]).context("it has no time `created_at`")?;
    let users = metadata["users"].as_array().into_iter().flatten();
    let own = users.filter_map(|user| moment(&user["assignment"]["due_date"])).max();
    let due = own.or(moment(&metadata["assignment"]["due_date"]));
    Ok(Timing { time: Some(Ok(time)), due, ..Timing::default() })
}

/// The ids of the submissions that our autograder left to a person, from [`EXPORTED_RESULTS`].
/// Each starts at the margin with `submission_<id>:`. Its own `:score:` and `:results:` are indented
/// by two, and those of its earlier attempts by more.
pub fn left_to_a_person(exported: &str) -> BTreeSet<String> {
    let (mut ids, mut current, mut field) = (BTreeSet::new(), None, "");
    for line in exported.lines() {
        if let Some(id) = line.strip_prefix("submission_") {
            current = id.trim_end().strip_suffix(':');
        }
        let mut value = line;
        if let Some(start) = line.strip_prefix("  :").and_then(|rest| rest.split_once(':')) {
            (field, value) = start;
        }
        let has_no_mark = match field {
            "score" => value.trim().trim_matches(['\'', '"']).parse() == Ok(NO_MARK),
            // This stays even if Gradescope raises a score that is below 0.
            "results" => value.trim_end() == "      needs_person: true",
            _ => false,
        };
        ids.extend(current.filter(|_| has_no_mark).map(str::to_owned));
    }
    ids
}

#[test]
fn only_the_latest_results_say_that_a_person_is_needed() {
    let results = "  :results:\n    extra_data:\n      needs_person: true\n";
    let history = "  :history:\n  - :results:\n      needs_person: true\n";
    let exported =
        format!("submission_1:\n  :score: 0.0\n{results}submission_2:\n  :results:\n{history}");
    assert_eq!(left_to_a_person(&exported), BTreeSet::from(["1".to_owned()]));
}
