//! What the page shows of one student, and of one pair that looks copied.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};

use super::graded::Graded;
use super::highlight;
use crate::files::digest;
use crate::grade::intake::{self, Choice, FileStatus};
use crate::grade::report::{pages, words};
use crate::grade::rubric::Criterion;
use crate::grade::score::{Adjusted, FileRemark, Scored};
use crate::grade::source::{SourceFile, Work};
use crate::grade::store::journal::{
    Current, StandingChange, Topic, Topics, criterion_marks, is_conflict,
};

pub fn student(graded: &Graded, n: usize, current: &Current) -> Result<Json> {
    let (marks, choice) = (&graded.marks[n], graded.choice(n));
    let owner = graded.owner(n, current);
    let topics = &current.present[owner];
    let remark = |remark: &FileRemark| json!({ "id": remark.id(), "file": remark.file, "line": remark.line, "text": remark.note.to_string() });
    let alternatives =
        intake::alternatives(&graded.class.submissions[n], &choice, graded.preferred(n));
    let alternative = |one: &intake::Alternative| json!({ "file": source(&one.file), "is_replaced": one.is_replaced, "preferred": one.preferred });
    let pdfs = pdfs(graded, n, &choice).into_iter().enumerate().map(|(number, (name, _))| {
        json!({ "name": name, "address": format!("pdf/{}/{number}", digest(&marks.student.key)) })
    });
    Ok(json!({
        "key": marks.student.key,
        "standing": words::standing(marks),
        "checks": marks.checks.iter().map(check).collect::<Result<Vec<Json>>>()?,
        "other_adjustments": Vec::from_iter(marks.adjustments.iter().filter(|one| !matches!(one.reason, Adjusted::Criterion { .. }))),
        "most": marks.most_with_bonuses(),
        "sheet_comment": marks.comment,
        "criteria": criteria(graded, n, topics),
        "remarks": Vec::from_iter(marks.remarks.iter().map(remark)),
        "topics": said_of(topics, current, &choice),
        "files": Vec::from_iter(choice.works().iter().flat_map(Work::files).map(source)),
        "alternatives": Vec::from_iter(alternatives.iter().map(alternative)),
        "pdfs": Vec::from_iter(pdfs),
        "unclaimed": unclaimed(graded, [n, owner], current),
    }))
}

fn source(file: &SourceFile) -> Json {
    json!({ "name": file.name, "lines": highlight::lines(file), "length": file.text.lines().count() })
}

fn check(
    scored @ Scored { finding, status, score, max_score, hidden, .. }: &Scored,
) -> Result<Json> {
    Ok(json!({
        "name": finding.check,
        "status": status,
        "score": score,
        "max_score": max_score,
        "hidden": hidden,
        "summary": scored.summary_without_bill().unwrap_or_default(),
        "details": pages::details(scored)?,
    }))
}

fn criteria(graded: &Graded, n: usize, topics: &Topics) -> Vec<Json> {
    let mut at_desk = criterion_marks(topics, &graded.marks[n].comments);
    let criterion = |criterion: &Criterion| {
        let mark = at_desk.remove(&criterion.name).unwrap_or_default();
        json!({
            "name": criterion.name,
            "max": criterion.max,
            "bonus": criterion.bonus,
            "mark": graded.review(n).and_then(|review| review.marks.get(&criterion.name)),
            "before_offset": mark.before_offset(criterion),
            "offered": mark.points(criterion),
        })
    };
    graded.rubric().criteria.iter().map(criterion).collect()
}

/// Each topic with its values, which are several if markers disagree. The wording of one of the
/// student's comments is among them if it is in conflict.
fn said_of(topics: &Topics, current: &Current, choice: &Choice) -> Vec<Json> {
    let mut all = topics.clone();
    for (topic, pins) in topics {
        if let Topic::Pin { comment, .. } = topic
            && pins.iter().any(|said| said.change.value.is_some())
            && let wordings @ [first, ..] = current.wordings(comment)
            && is_conflict(wordings)
        {
            all.insert(&first.change.topic, wordings.to_vec());
        }
    }
    let describe = |(topic, all): (&Topic, Vec<StandingChange>)| {
        let version = match topic {
            Topic::Pin { file, .. } => Some(choice.version(file)),
            Topic::Criterion { .. } | Topic::Override { .. } => Some(choice.version("")),
            _ => None,
        };
        let last = all.last()?.change;
        let candidate = |said: &StandingChange| json!({ "value": said.change.value, "by": said.action.by, "at": said.action.at });
        Some(json!({
            "topic": topic,
            "value": last.value,
            "outdated": version.is_some_and(|version| version != last.work),
            "conflict": is_conflict(&all).then(|| Vec::from_iter(all.iter().map(candidate))),
        }))
    };
    all.into_iter().filter_map(describe).collect()
}

/// The marks of those who are gone, if they may belong at one of these places.
fn unclaimed(graded: &Graded, places: [usize; 2], current: &Current) -> Vec<Json> {
    let attendance = &graded.store.attendance;
    let all = current.unclaimed(attendance).into_iter();
    let ours = all.filter_map(|one| {
        let own = places.into_iter().find(|place| one.suspects.contains(place))?;
        let recipients = if one.was_group { one.suspects } else { vec![own] };
        let keys =
            Vec::from_iter(recipients.into_iter().map(|place| &attendance.present[place].keys[0]));
        Some(json!({ "from": one.key, "name": one.name, "to": keys }))
    });
    ours.collect()
}

/// The name of each PDF that the student handed in, and where its copy is.
pub fn pdfs(graded: &Graded, n: usize, choice: &Choice) -> Vec<(String, PathBuf)> {
    let entries = graded.class.submissions[n].entries.iter().zip(&choice.files);
    let pdfs =
        entries.filter(|(_, file)| matches!(file.status, FileStatus::Pdf | FileStatus::Report));
    pdfs.filter_map(|(entry, _)| Some((entry.name.clone(), entry.content.clone().ok()?))).collect()
}

pub fn pair(graded: &Graded, number: usize) -> Result<Json> {
    let similarity = &graded.run.similarity;
    let pair = similarity.pairs.get(number).context("there is no such pair")?;
    let programs = similarity.programs_of(pair).context("there is no such pair")?;
    let sides = programs.iter().zip(&pair.passages).map(|(program, passages)| {
        let files = Vec::from_iter(program.files.iter().map(source));
        json!({ "name": program.name, "key": program.key, "files": files, "passages": passages })
    });
    let sides = Vec::from_iter(sides);
    Ok(
        json!({ "sides": sides, "share": pair.share, "same_wrong_answers": pair.same_wrong_answers }),
    )
}
