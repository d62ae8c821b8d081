//! Results as HTML and XML. The templates escape all that they are given.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Environment, HtmlEscape, Value};
use serde_json::json;

use super::text;
use super::words::standing;
use crate::files::digest;
use crate::grade::assignment::Check;
use crate::grade::examine::findings::Finding;
use crate::grade::intake::{FileStatus, ListedFile, SourceFile, Work};
use crate::grade::score::{Marks, Scored};
use crate::printable::printable;
use crate::testing::Status;
use crate::testing::evidence::Panel;

/// The most lines of one file that a page shows.
const MAX_LINES: usize = 5000;

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    let sources = [
        ("base.html", include_str!("templates/base.html")),
        ("evidence.html", include_str!("templates/evidence.html")),
        ("student.html", include_str!("templates/student.html")),
        ("class.html", include_str!("templates/class.html")),
        ("junit.xml", include_str!("templates/junit.xml")),
    ];
    sources
        .into_iter()
        .for_each(|(name, source)| templates.add_template(name, source).expect("a fixed template"));
    templates.add_filter("points", |points: f64| ((points * 100.0).round() / 100.0).to_string());
    // What stands between backticks is code.
    templates.add_filter("prose", |text: &str| {
        let part = |(n, part)| {
            if n % 2 == 1 {
                format!("<code>{}</code>", HtmlEscape(part))
            } else {
                HtmlEscape(part).to_string()
            }
        };
        Value::from_safe_string(text.split('`').enumerate().map(part).collect())
    });
    templates.add_function("svg", |board: String, console: bool, marked: Vec<Vec<i32>>| {
        let marked = marked.iter().filter_map(|at| Some((*at.first()?, *at.get(1)?))).collect();
        let panel = Panel { title: String::new(), board, console, marked };
        Value::from_safe_string(panel.diagram().map(|diagram| diagram.svg()).unwrap_or_default())
    });
    templates
});

/// Control characters are not allowed in XML even when escaped, so they are spelt out.
fn render(template: &str, context: serde_json::Value) -> Result<String> {
    let page = TEMPLATES.get_template(template)?.render(Serde(context))?;
    Ok(printable(&page).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}") + "\n")
}

/// The name of a student's page: readable, safe on any file system, and theirs alone.
pub fn page_name(marks: &Marks) -> String {
    let key = marks.student.key.rsplit('/').next().unwrap_or_default();
    let safe = key
        .chars()
        .take(60)
        .map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' });
    format!("students/{}-{:.8}.html", String::from_iter(safe), digest(&marks.student.key))
}

pub fn student(marks: &Marks, works: &[Work]) -> Result<String> {
    let source = |file: &SourceFile| {
        let line = |(number, text): (usize, &str)| {
            let remarks = marks
                .remarks
                .iter()
                .filter(|remark| remark.file == file.name && remark.line == Some(number));
            json!({ "text": text, "remarks": Vec::from_iter(remarks.map(|remark| &remark.text)) })
        };
        json!({
            "name": file.name,
            "lines": Vec::from_iter((1..=MAX_LINES).zip(file.text.lines()).map(line)),
        })
    };
    let files = works.iter().flat_map(Work::files);
    let loose =
        marks.remarks.iter().filter(|remark| remark.line.is_none_or(|line| line > MAX_LINES));
    let context = json!({
        "title": marks.graded_with.rubric.title,
        "marks": marks,
        "sources": Vec::from_iter(files.map(source)),
        "loose": Vec::from_iter(loose),
        "rubric": marks.graded_with.rubric.name()?,
    });
    render("student.html", context)
}

pub fn class(class: &[Marks], title: &str, system_files: &[ListedFile]) -> Result<String> {
    let person = |marks: &Marks| {
        let (student, page, status) = (&marks.student, page_name(marks), standing(marks));
        json!({
            "name": student.name,
            "id": student.id,
            "page": page,
            "score": marks.score,
            "max_score": marks.max_score,
            "status": status,
            "remarks": marks.remarks,
        })
    };
    let mut percents = Vec::from_iter(
        class.iter().filter_map(|marks| Some(100.0 * marks.score? / marks.max_score.max(0.01))),
    );
    percents.sort_by(f64::total_cmp);
    let median = percents
        .get(percents.len() / 2)
        .map(|upper| (upper + percents[(percents.len() - 1) / 2]) / 2.0);
    let band = |tens: usize| {
        let label = if tens == 10 {
            "100%".to_owned()
        } else {
            format!("{}\u{2013}{}%", tens * 10, tens * 10 + 9)
        };
        json!({
            "label": label,
            "count": percents.iter().filter(|&&percent| ((percent / 10.0) as usize).min(10) == tens).count(),
        })
    };

    let mut failures: Vec<(Check, usize)> = Vec::new();
    let mut mistakes: BTreeMap<(Check, &str), (&Finding, Vec<&Marks>)> = BTreeMap::new();
    for (marks, check) in class
        .iter()
        .flat_map(|marks| marks.checks.iter().map(move |scored| (marks, &scored.finding)))
    {
        let failed = check.status == Status::Failed;
        match failures.iter_mut().find(|(name, _)| *name == check.subject) {
            Some((_, count)) => *count += usize::from(failed),
            None => failures.push((check.subject, usize::from(failed))),
        }
        // An error that is charged to a function is counted under `compile` alone.
        if failed
            && (check.subject == Check::Compile
                || marks.cause != Some(Check::Compile)
                || !check.evidence.is_empty())
        {
            let kind = if check.subject == Check::Compile {
                ""
            } else {
                check.mistake.as_ref().unwrap_or(&check.summary)
            };
            mistakes.entry((check.subject, kind)).or_insert((check, Vec::new())).1.push(marks);
        }
    }
    let mut mistakes = Vec::from_iter(mistakes.into_values());
    mistakes.sort_by_key(|(_, students)| std::cmp::Reverse(students.len()));
    let group = |(check, students): (&Finding, Vec<&Marks>)| {
        let summary = if check.subject == Check::Compile { "fails" } else { &check.summary };
        json!({
            "check": Finding { summary: summary.to_owned(), ..check.clone() },
            "students": Vec::from_iter(students.into_iter().map(person)),
        })
    };
    let unused = class
        .iter()
        .flat_map(|marks| &marks.files)
        .filter(|file| file.status != FileStatus::Graded)
        .chain(system_files);
    let context = json!({
        "title": title,
        "summary": text::summary(class).trim_end(),
        "median": median,
        "distribution": Vec::from_iter((0..=10).rev().map(band)),
        "failures": Vec::from_iter(failures.iter().map(|(label, count)| json!({ "label": label, "count": count }))),
        "mistakes": Vec::from_iter(mistakes.into_iter().map(group)),
        "students": Vec::from_iter(class.iter().map(person)),
        "unused": Vec::from_iter(unused),
    });
    render("class.html", context)
}

/// A suite for each student, named by their key, so that every test's name is unique.
pub fn junit(class: &[Marks]) -> Result<String> {
    let case = |Scored { task, finding: check, .. }: &Scored| {
        let kind = match check.status {
            Status::Failed => Some("failure"),
            Status::Untested => Some("skipped"),
            Status::Passed | Status::Excused => None,
        };
        json!({
            "name": format!("{task:?}.{}", check.subject).to_lowercase(),
            "kind": kind,
            "message": check.summary,
            "text": text::feedback(check),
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
            "rubric": marks.graded_with.rubric.name()?,
        });
        Ok(json!({
            "name": marks.student.key,
            "properties": properties,
            "cases": Vec::from_iter(marks.checks.iter().map(case).chain(ungraded)),
        }))
    };
    render("junit.xml", json!({ "suites": class.iter().map(suite).collect::<Result<Vec<_>>>()? }))
}
