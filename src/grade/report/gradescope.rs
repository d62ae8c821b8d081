//! Gradescope's `results.json`.

use serde_json::{Value, json};

use super::{text, view};
use crate::grade::findings::Status;
use crate::grade::intake::gradescope::NO_MARK;
use crate::grade::rubric::ShowMends;
use crate::grade::score::{InDoubt, Marks, Scored, Withheld};
use crate::printable::printable;

pub fn results(marks: &Marks) -> Value {
    // Students can hand in again here, so by default they are told only the line.
    let marks = &view::once_published(marks, ShowMends::Line);
    let Some(score) = marks.score else {
        return not_graded(marks.withheld.as_ref().unwrap_or(&Withheld::Unsettled));
    };
    let test = |(n, check @ Scored { score, max_score, hidden, .. }): (usize, &Scored)| {
        json!({
            "name": check.finding.check,
            "number": (n + 1).to_string(),
            "score": score,
            "max_score": max_score,
            "status": if matches!(check.status, Status::Passed | Status::Excused) { "passed" } else { "failed" },
            "output": printable(&match check.summary_without_bill() {
                Some(summary) => format!("{summary}\n{}", text::details(check, marks)),
                None => text::details(check, marks),
            }),
            "output_format": "text",
            // `hidden` would keep the total from the student for good.
            "visibility": if *hidden { "after_published" } else { "visible" },
        })
    };
    // This is shown at once, and its points would give away the total.
    let has_hidden = marks.checks.iter().any(|check| check.hidden);
    let adjustments = marks.adjustments.iter().map(|one| match has_hidden {
        true => one.reason.to_string(),
        false => format!("{:+}: {}", one.points, one.reason),
    });
    let notes = marks
        .doubts
        .iter()
        .map(|InDoubt(doubt)| format!("Worth a look by a person: {doubt}"))
        .chain(marks.player.iter().map(text::player))
        .chain(adjustments)
        .chain(marks.remarks.iter().map(text::remark));
    json!({
        "score": score,
        "output": printable(&Vec::from_iter(notes).join("\n")),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": Vec::from_iter(marks.checks.iter().enumerate().map(test)),
        "extra_data": { "cause": marks.cause, "graded_with": marks.graded_with },
    })
}

/// Gradescope demands a score, so work that has none gets one that nobody can earn.
pub fn not_graded(why: &Withheld) -> Value {
    let output = format!(
        "Not graded: {why}\n\nThe score of {NO_MARK} is not your mark. It tells the staff that a \
         person must look at this work. If you can put the cause right, hand in again."
    );
    json!({
        "score": NO_MARK,
        "output": printable(&output),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": [{ "name": "Needs a person", "status": "failed", "visibility": "visible" }],
        "extra_data": { "needs_person": true },
    })
}
