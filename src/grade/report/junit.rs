//! Results as JUnit XML.

use anyhow::Result;
use serde_json::json;

use super::templates::render;
use super::text;
use crate::grade::findings::Status;
use crate::grade::score::{Marks, Scored};

/// A suite for each student, named by their key, so that every test's name is unique.
pub fn suites(class: &[Marks]) -> Result<String> {
    let case = |check: &Scored, marks: &Marks| {
        let kind = match check.status {
            Status::Failed => Some("failure"),
            Status::Untested => Some("skipped"),
            Status::Passed | Status::Excused => None,
        };
        json!({
            "name": format!("{}.{}", check.task.name(), check.finding.check),
            "kind": kind,
            "message": check.feedback().headline(),
            "text": text::details(check, marks),
        })
    };
    let suite = |marks: &Marks| {
        let ungraded = marks
            .withheld
            .iter()
            .map(|why| json!({ "name": "graded", "kind": "error", "message": why, "text": "" }));
        let made = &marks.graded_with;
        let properties = json!({
            "student": marks.student.name,
            "score": marks.score.map(|score| score.to_string()).unwrap_or_default(),
            "max_score": marks.max_score.to_string(),
            "outflank": made.outflank,
            "seed": made.seed,
            "interpreters": made.interpreters.join(", "),
            "rubric": marks.graded_with.rubric_name()?,
        });
        Ok(json!({
            "name": marks.student.key,
            "properties": properties,
            "cases": Vec::from_iter(marks.checks.iter().map(|check| case(check, marks)).chain(ungraded)),
        }))
    };
    render("junit.xml", json!({ "suites": class.iter().map(suite).collect::<Result<Vec<_>>>()? }))
}
