//! `class.html`: the teacher's view of a whole class.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::templates::render;
use super::words::standing;
use super::{pages, text};
use crate::grade::assignment::Check;
use crate::grade::examine::findings::Finding;
use crate::grade::intake::{FileStatus, ListedFile, NoWork};
use crate::grade::notice::Notice;
use crate::grade::score::{Marks, Withheld};
use crate::testing::Status;
use crate::testing::evidence::Evidence;

/// `changes` says whose marks this run changed.
pub fn page(
    class: &[Marks],
    title: &str,
    system_files: &[ListedFile],
    changes: &[String],
    notices: &[Notice],
) -> Result<String> {
    let mut percents = Vec::from_iter(
        class.iter().filter_map(|marks| Some(100.0 * marks.score? / marks.max_score.max(0.01))),
    );
    percents.sort_by(f64::total_cmp);
    let median = percents
        .get(percents.len() / 2)
        .map(|upper| upper.midpoint(percents[(percents.len() - 1) / 2]));
    let unused = class
        .iter()
        .flat_map(|marks| &marks.files)
        .filter(|file| file.status != FileStatus::Graded);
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
        "distribution": Vec::from_iter((0..=10).rev().map(|tens| band(&percents, tens))),
        "failures": failures(class),
        "mistakes": mistakes(class),
        "students": Vec::from_iter(class.iter().map(person)),
        "unused": Vec::from_iter(unused.chain(system_files)),
    });
    render("class.html", context)
}

fn person(marks: &Marks) -> Value {
    json!({
        "name": marks.student.name,
        "id": marks.student.id,
        "page": pages::staff_path(marks),
        "score": marks.score,
        "max_score": marks.max_score,
        "status": standing(marks),
        "remarks": marks.remarks,
    })
}

/// Those without a mark, then those whose mark is in doubt. An override settles either.
fn needing_a_person(class: &[Marks]) -> Vec<Value> {
    let without_mark = class.iter().filter(|marks| marks.score.is_none()).filter_map(|marks| {
        match marks.withheld.as_ref()? {
            Withheld::NoWork(NoWork::NothingHandedIn) => None,
            Withheld::NeedsPerson(why) => Some((marks, why.clone())),
            other => Some((marks, other.to_string())),
        }
    });
    let in_doubt = class
        .iter()
        .filter(|marks| marks.score.is_some() && !marks.doubts.is_empty() && !marks.overridden);
    let all = without_mark.chain(in_doubt.map(|marks| (marks, marks.doubts.join("; "))));
    all.map(|(marks, why)| json!({ "who": person(marks), "why": why })).collect()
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

fn findings(class: &[Marks]) -> impl Iterator<Item = (&Marks, &Finding)> {
    class.iter().flat_map(|marks| marks.checks.iter().map(move |scored| (marks, &scored.finding)))
}

/// How many students failed each check.
fn failures(class: &[Marks]) -> Vec<Value> {
    let mut counts: BTreeMap<Check, usize> = BTreeMap::new();
    for (_, finding) in findings(class) {
        *counts.entry(finding.subject).or_default() +=
            usize::from(finding.status == Status::Failed);
    }
    counts.into_iter().map(|(label, count)| json!({ "label": label, "count": count })).collect()
}

/// The edit that mends a finding, without the line that it is on, so that two students' can be alike.
fn mend_of(finding: &Finding) -> Option<String> {
    finding.evidence.iter().find_map(|evidence| match evidence {
        Evidence::Mend { place, columns: (from, to), text, .. } => {
            let old = String::from_iter(place.source.chars().take(*to).skip(*from));
            Some(if old.trim().is_empty() { text.clone() } else { format!("At `{old}`: {text}") })
        }
        _ => None,
    })
}

/// Students grouped by their mistake or, where that has no name, by its mend. Within a group they
/// are grouped by mend.
fn mistakes(class: &[Marks]) -> Vec<Value> {
    type ByMend<'a> = BTreeMap<Option<String>, Vec<&'a Marks>>;
    let mut groups: BTreeMap<(Check, String), (&Finding, ByMend)> = BTreeMap::new();
    for (marks, finding) in findings(class).filter(|(_, finding)| finding.status == Status::Failed)
    {
        let kind = finding
            .mistake
            .clone()
            .or_else(|| mend_of(finding))
            .unwrap_or_else(|| finding.summary.clone());
        let (_, by_mend) =
            groups.entry((finding.subject, kind)).or_insert((finding, ByMend::new()));
        by_mend.entry(mend_of(finding)).or_default().push(marks);
    }
    let count = |by_mend: &ByMend| by_mend.values().map(Vec::len).sum::<usize>();
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort_by_key(|(_, by_mend)| std::cmp::Reverse(count(by_mend)));
    let group = |(finding, by_mend): (&Finding, ByMend)| {
        let mends = by_mend.iter().map(|(mend, students)| json!({ "mend": mend, "students": Vec::from_iter(students.iter().map(|marks| person(marks))) }));
        json!({ "check": finding, "count": count(&by_mend), "mends": Vec::from_iter(mends) })
    };
    groups.into_iter().map(group).collect()
}
