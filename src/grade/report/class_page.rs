//! `class.html`: the teacher's view of a whole class.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::templates::render;
use super::words::{standing, why_needs_person};
use super::{pages, price_list, text};
use crate::grade::assignment::Check;
use crate::grade::findings::Status;
use crate::grade::intake::{FileStatus, ListedFile};
use crate::grade::notice::Notice;
use crate::grade::score::{Fate, Marks, Scored};

/// `changes` says whose marks this run changed.
pub fn page(
    class: &[Marks],
    title: &str,
    system_files: &[ListedFile],
    changes: &[String],
    notices: &[Notice],
) -> Result<String> {
    let percent = |marks: &Marks| Some(100.0 * marks.score? / marks.marked_out_of().max(0.01));
    let mut percents = Vec::from_iter(class.iter().filter_map(percent));
    percents.sort_by(f64::total_cmp);
    let median = percents
        .get(percents.len() / 2)
        .map(|upper| upper.midpoint(percents[(percents.len() - 1) / 2]));
    let unused = class
        .iter()
        .flat_map(|marks| &marks.files)
        .filter(|file| file.0.status != FileStatus::Graded);
    let said = |are_doubts: bool| {
        let chosen = notices.iter().filter(|notice| notice.is_doubt() == are_doubts);
        Vec::from_iter(chosen.map(Notice::to_string))
    };
    let context = json!({
        "doubts": said(true),
        "notes": said(false),
        "title": title,
        "summary": text::summary(class).trim_end(),
        "needs_person": needing_a_person(class),
        "changes": changes,
        "median": median,
        "awaiting": class.iter().filter(|marks| !marks.awaiting.is_empty()).count(),
        "distribution": Vec::from_iter((0..=10).rev().map(|tens| band(&percents, tens))),
        "failures": failures(class),
        "prices": price_list::of(class),
        "mistakes": mistakes(class),
        "students": Vec::from_iter(class.iter().map(person)),
        "unused": Vec::from_iter(unused.cloned().chain(system_files.iter().cloned().map(Fate))),
    });
    render("class.html", context)
}

fn person(marks: &Marks) -> Value {
    json!({
        "name": marks.student.name,
        "id": marks.student.id,
        "page": pages::staff_path(marks),
        "score": marks.score,
        "max_score": marks.marked_out_of(),
        "status": standing(marks),
        "remarks": marks.remarks,
    })
}

/// Those without a mark, then those whose mark is in doubt.
fn needing_a_person(class: &[Marks]) -> Vec<Value> {
    let mut all =
        Vec::from_iter(class.iter().filter_map(|marks| Some((marks, why_needs_person(marks)?))));
    all.sort_by_key(|(marks, _)| marks.score.is_some());
    all.into_iter().map(|(marks, why)| json!({ "who": person(marks), "why": why })).collect()
}

fn band(percents: &[f64], tens: usize) -> Value {
    let label = if tens == 10 {
        "100%".to_owned()
    } else {
        format!("{}\u{2013}{}%", tens * 10, tens * 10 + 9)
    };
    let count =
        percents.iter().filter(|&&percent| ((percent / 10.0) as usize).min(10) == tens).count();
    json!({ "label": label, "count": count })
}

fn checks(class: &[Marks]) -> impl Iterator<Item = (&Marks, &Scored)> {
    class.iter().flat_map(|marks| marks.checks.iter().map(move |scored| (marks, scored)))
}

/// How many students failed each check.
fn failures(class: &[Marks]) -> Vec<Value> {
    let mut counts: BTreeMap<Check, usize> = BTreeMap::new();
    for (_, scored) in checks(class) {
        *counts.entry(scored.finding.check).or_default() +=
            usize::from(scored.status == Status::Failed);
    }
    counts.into_iter().map(|(label, count)| json!({ "label": label, "count": count })).collect()
}

/// Students grouped by their mistake, and within a group by its mend.
fn mistakes(class: &[Marks]) -> Vec<Value> {
    type ByMend<'a> = BTreeMap<Option<String>, Vec<&'a Marks>>;
    let mut groups: BTreeMap<(Check, String), (&Scored, ByMend)> = BTreeMap::new();
    for (marks, scored) in checks(class).filter(|(_, scored)| scored.status == Status::Failed) {
        let (_, by_mend) = groups
            .entry((scored.finding.check, scored.kind_of_mistake()))
            .or_insert((scored, ByMend::new()));
        by_mend.entry(scored.mend()).or_default().push(marks);
    }
    let count = |by_mend: &ByMend| by_mend.values().map(Vec::len).sum::<usize>();
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort_by_key(|(_, by_mend)| Reverse(count(by_mend)));
    let group = |(scored, by_mend): (&Scored, ByMend)| {
        let mends = by_mend.iter().map(|(mend, students)| json!({ "mend": mend, "students": Vec::from_iter(students.iter().map(|marks| person(marks))) }));
        json!({ "check": scored, "mistake": scored.kind_of_mistake(), "count": count(&by_mend), "mends": Vec::from_iter(mends) })
    };
    groups.into_iter().map(group).collect()
}
