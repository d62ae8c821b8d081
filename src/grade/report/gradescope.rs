//! Gradescope's `results.json`.

use serde_json::{Value, json};

use super::{text, view};
use crate::grade::rubric::ShowMends;
use crate::grade::score::{Marks, Scored};
use crate::printable::printable;
use crate::testing::Status;

/// A file that cannot be graded scores 0 here, with the reason, since the student can send another.
pub fn results(marks: &Marks) -> Value {
    // Students can hand in again here, so by default they are told only the line.
    let marks = &view::for_student(marks, ShowMends::Line);
    let test = |(n, Scored { finding: check, score, max_score, hidden, .. }): (usize, &Scored)| {
        json!({
            "name": check.subject,
            "number": (n + 1).to_string(),
            "score": score,
            "max_score": max_score,
            "status": if matches!(check.status, Status::Passed | Status::Excused) { "passed" } else { "failed" },
            "output": printable(&format!("{}\n{}", text::headline(check), text::feedback(check))),
            "output_format": "text",
            // `hidden` would keep the total from the student for good.
            "visibility": if *hidden { "after_published" } else { "visible" },
        })
    };
    let adjustments =
        marks.adjustments.iter().map(|one| format!("{:+}: {}", one.points, one.reason));
    let notes = marks
        .withheld
        .iter()
        .map(|why| format!("Not graded: {why}"))
        .chain(marks.doubts.iter().map(|doubt| format!("Worth a look by a person: {doubt}")))
        .chain(adjustments)
        .chain(marks.remarks.iter().map(text::remark));
    json!({
        "score": marks.score.unwrap_or(0.0),
        "output": printable(&Vec::from_iter(notes).join("\n")),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": Vec::from_iter(marks.checks.iter().enumerate().map(test)),
        "extra_data": { "cause": marks.cause, "graded_with": marks.graded_with },
    })
}
