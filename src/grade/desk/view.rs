//! What the page shows of one student, and of one pair that looks copied.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};

use super::disguise::{Disguise, blank};
use super::graded::Graded;
use super::{highlight, queue};
use crate::files::digest;
use crate::grade::intake::Student;
use crate::grade::report::pages;
use crate::grade::report::words::{self, decisions};
use crate::grade::review::{Conflict, Standing, Topic, Value, agreed, made_by};
use crate::grade::rubric::Criterion;
use crate::grade::score::{Adjusted, FileRemark, Marks, Scored, Withheld};
use crate::grade::source::SourceFile;
use crate::grade::store::Document;

pub fn student(
    graded: &Graded,
    n: usize,
    standing: &Standing,
    disguise: &Disguise,
) -> Result<Json> {
    let (marks, review, examined) =
        (&graded.marks[n], &graded.reviews[n], &graded.class.students[n]);
    let owner = standing.key(standing.owner(n));
    let remark = |remark @ FileRemark { file, line, note }: &FileRemark| {
        let (text, comment) = (disguise.prose(&note.to_string()), note.as_comment());
        json!({ "id": remark.id(), "file": file, "line": line, "text": text, "comment": comment })
    };
    let offers = graded.variant(n).offers.iter().filter_map(|offer| {
        Some(json!({ "file": source(&examined.text(&offer.name)?, disguise), "offer": offer }))
    });
    let document = |(number, Document { name, is_pdf, copy }): (usize, &Document)| {
        let address = format!("document/{}/{number}", digest(&marks.student.key));
        let file =
            examined.text(name).filter(|_| copy.is_none()).map(|file| source(&file, disguise));
        json!({ "label": disguise.prose(name), "is_pdf": is_pdf, "address": address, "file": file })
    };
    let criterion = |Criterion { name, max, bonus }: &Criterion| {
        let topic = Topic::Criterion { name: name.clone() };
        let offered = made_by(&standing.beside(owner, &topic), &topic, graded.rubric());
        let is_open = standing.is_open(n, &topic);
        let mark = review.marks.get(name);
        json!({ "name": name, "max": max, "bonus": bonus, "mark": mark, "offered": offered, "is_open": is_open })
    };
    let is_criterion = |reason: &Adjusted| matches!(reason, Adjusted::Criterion { .. });
    Ok(json!({
        "key": marks.student.key,
        "standing": standing_of(marks, disguise),
        "checks": marks.checks.iter().map(|one| check(one, disguise)).collect::<Result<Vec<Json>>>()?,
        "other_adjustments": Vec::from_iter(marks.adjustments.iter().filter(|one| !is_criterion(&one.reason))),
        "player": marks.player.as_ref().map(|player| disguise.prose(&player.summary())),
        "most": marks.most_with_bonuses(),
        "criteria": Vec::from_iter(graded.rubric().criteria.iter().map(criterion)),
        "remarks": Vec::from_iter(marks.remarks.iter().map(remark)),
        "topics": topics(graded, n, standing, disguise),
        "conflicts": Vec::from_iter(review.conflicts.iter().map(|one| conflict(one, graded, disguise))),
        "files": Vec::from_iter(marks.sources.iter().map(|file| source(file, disguise))),
        "alternatives": Vec::from_iter(offers),
        "documents": Vec::from_iter(examined.documents.iter().enumerate().map(document)),
        "unclaimed": unclaimed(n, standing, disguise),
    }))
}

/// Why they need a person or, if they do not, how they stand.
fn standing_of(marks: &Marks, disguise: &Disguise) -> String {
    match &marks.withheld {
        Some(Withheld::InConflict(_)) => "they have no mark until this is settled.".to_owned(),
        // These name other people, or quote the download and the sheet.
        Some(Withheld::Whose(_) | Withheld::BadReview(_) | Withheld::NoWork(_))
            if disguise.is_on =>
        {
            "there is no mark from the grader. Show names to see why.".to_owned()
        }
        _ => {
            let student = Student { group: None, ..marks.student.clone() };
            let standing = || words::standing(&Marks { student, ..marks.clone() });
            disguise.prose(&words::why_needs_person(marks).unwrap_or_else(standing))
        }
    }
}

/// With names hidden, so is the comment at the top, where students put theirs.
fn source(file: &SourceFile, disguise: &Disguise) -> Json {
    let mut is_opening = disguise.is_on;
    let mut shown = |(class, text): highlight::Piece| {
        let is_prose = [highlight::COMMENT, highlight::STRING].contains(&class);
        is_opening &= is_prose || text.trim().is_empty();
        match (is_opening, is_prose) {
            (true, _) => (class, blank(text)),
            (_, true) => (class, disguise.prose(text)),
            _ => (class, disguise.code(text)),
        }
    };
    let lines = highlight::lines(file).into_iter();
    let lines = Vec::from_iter(lines.map(|line| Vec::from_iter(line.into_iter().map(&mut shown))));
    let (label, length) = (disguise.prose(&file.name), file.text.lines().count());
    json!({ "name": file.name, "label": label, "lines": lines, "length": length })
}

fn check(scored: &Scored, disguise: &Disguise) -> Result<Json> {
    let mut check = json!(scored);
    check["summary"] = scored.summary_without_bill().unwrap_or_default().into();
    disguise.json(&mut check);
    check["details"] = pages::details(&check)?.into();
    Ok(check)
}

/// All that is agreed of the student and of their group.
fn topics(graded: &Graded, n: usize, standing: &Standing, disguise: &Disguise) -> Vec<Json> {
    let shown = &graded.variant(n).shown;
    let all = standing.own_and_group(n).flat_map(|place| &standing.present[place]);
    let describe = |(&topic, all): (&&Topic, &Vec<_>)| {
        let (said, value) = agreed(all)?;
        let (change, by) = (said.change, &said.action.by);
        let says = format!("{topic} is {}, from {by}", decisions::value(value, change.out_of));
        let owner = standing.key(standing.attendance.place(&change.owner)?);
        let mut one = json!({ "owner": owner, "topic": topic, "value": value, "by": by });
        one["says"] = disguise.prose(&says).into();
        if let (Topic::Pin { file, .. }, Value::Pinned { source }) = (topic, value) {
            one["outdated"] = (change.work != shown.version(file)).into();
            one["source"] = disguise.prose(source).into();
        }
        Some(one)
    };
    all.filter_map(describe).collect()
}

/// With each value that would settle it.
fn conflict(conflict: &Conflict, graded: &Graded, disguise: &Disguise) -> Json {
    let Conflict { owner, topic, .. } = conflict;
    let choices = decisions::choices(conflict).into_iter();
    let choices = Vec::from_iter(choices.map(|(label, value)| (disguise.prose(&label), value)));
    let scaled = conflict.in_proportion().map_or(Vec::new(), |_| all_scaled(topic, graded));
    let says = disguise.prose(&conflict.to_string());
    json!({ "owner": owner, "topic": topic, "says": says, "choices": choices, "scaled": scaled })
}

/// An edit for each student or group whose mark for this topic awaits scaling to a new maximum.
fn all_scaled(topic: &Topic, graded: &Graded) -> Vec<Json> {
    let mut edits = BTreeMap::new();
    for (n, review) in graded.reviews.iter().enumerate() {
        for one in review.conflicts.iter().filter(|one| one.topic == *topic) {
            let Some(value) = one.in_proportion() else { continue };
            let (owner, work) = (&one.owner, graded.variant(n).shown.version(""));
            edits.insert(
                owner,
                json!({ "owner": owner, "topic": topic, "value": value, "work": work }),
            );
        }
    }
    edits.into_values().collect()
}

/// The marks of those who are gone, if they may be this student's or their group's.
fn unclaimed(n: usize, standing: &Standing, disguise: &Disguise) -> Vec<Json> {
    let ours = standing.unclaimed().into_iter().filter_map(|one| {
        let own = standing.own_and_group(n).find(|place| one.suspects.contains(place))?;
        let recipients = if one.was_group { one.suspects } else { vec![own] };
        let keys = Vec::from_iter(recipients.into_iter().map(|place| standing.key(place)));
        Some(json!({ "from": one.key, "name": one.name, "to": keys }))
    });
    ours.filter(|_| !disguise.is_on).collect()
}

/// `disguise` is given the keys of the students in the pair, since either's code may name the other.
pub fn pair(
    graded: &Graded,
    number: usize,
    disguise: impl Fn(&[&str]) -> Disguise,
) -> Result<Json> {
    let similarity = &graded.class.similarity;
    let pair = similarity.pairs.get(number).context("there is no such pair")?;
    let programs = similarity.programs_of(pair).context("there is no such pair")?;
    let disguise = disguise(&Vec::from_iter(programs.iter().filter_map(|one| one.key.as_deref())));
    let sides = programs.iter().zip(&pair.passages).map(|(program, passages)| {
        let mut side = queue::side(program);
        side["files"] = program.files.iter().map(|file| source(file, &disguise)).collect();
        side["passages"] = json!(passages);
        side
    });
    let sides = Vec::from_iter(sides);
    Ok(
        json!({ "sides": sides, "share": pair.share, "same_wrong_answers": pair.same_wrong_answers }),
    )
}
