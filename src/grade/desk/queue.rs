//! What the page shows of the class as a whole: a row for each student, and the comments in use.

use std::collections::{HashMap, HashSet};

use serde_json::{Value as Json, json};

use super::graded::Graded;
use crate::grade::findings::Status;
use crate::grade::report::words::why_needs_person;
use crate::grade::score::{Scored, Trouble};
use crate::grade::source::Work;
use crate::grade::store::journal::{Current, Topic, agreed};
use crate::testing::evidence::Evidence;

pub fn has_conflict(graded: &Graded, n: usize) -> bool {
    let trouble = graded.review(n).and_then(|review| review.trouble.as_ref());
    matches!(trouble, Some(Trouble::Conflict | Trouble::GivenInBoth { .. }))
}

/// `owner` is a place in the list of students and groups, and `seats` has a number for each place.
pub fn row(graded: &Graded, n: usize, owner: usize, seats: &[usize]) -> Json {
    let (marks, known) = (&graded.marks[n], &graded.store.attendance.present[owner]);
    let enrolled = graded.class.roster.as_ref().zip(marks.student.enrolled);
    let choice = graded.choice(n);
    let failed = marks.checks.iter().filter(|scored| scored.status == Status::Failed);
    json!({
        "key": marks.student.key,
        "owner": known.keys[0],
        "name": known.name,
        "member": marks.student.name,
        "id": marks.student.id,
        "seat": seats[owner],
        "section": enrolled.map_or("", |(roster, person)| roster.section(person)),
        "work": graded.versions[n],
        "score": marks.score,
        "out_of": marks.marked_out_of(),
        "needs_person": why_needs_person(marks),
        "awaiting": marks.awaiting,
        "reviewed": marks.reviewed,
        "mistakes": Vec::from_iter(failed.map(|scored| mistake(scored, choice.works()))),
    })
}

/// Its label is the same for everyone who made it. Its file and line are this student's.
fn mistake(scored: &Scored, works: &[Work]) -> Json {
    let (finding, evidence) = (&scored.finding, scored.feedback().evidence);
    let pointed_at =
        evidence.iter().find_map(Evidence::place).map(|place| (&place.file, place.line));
    let work = works.iter().find(|work| work.task.checks().contains(&finding.check));
    let place = pointed_at.or(work.map(|work| &work.main.name).zip(finding.line)).filter(
        |&(name, line)| {
            let mut files = works.iter().flat_map(Work::files);
            files.any(|file| file.name == *name && (1..=file.text.lines().count()).contains(&line))
        },
    );
    json!({
        "check": finding.check,
        "label": format!("{}: {}", finding.check, scored.kind_of_mistake()),
        "file": place.map_or("", |(file, _)| file),
        "line": place.map(|(_, line)| line),
    })
}

/// Every comment, the oldest first, with how many students or groups have it.
pub fn comments(graded: &Graded, current: &Current) -> Vec<Json> {
    let mut uses: HashMap<&String, usize> = HashMap::new();
    for topics in &current.present {
        let pinned = topics.iter().filter_map(|(topic, all)| match topic {
            Topic::Pin { comment, .. } if agreed(all).is_some() => Some(comment),
            _ => None,
        });
        let mut pinned = Vec::from_iter(pinned);
        pinned.sort();
        pinned.dedup();
        pinned.into_iter().for_each(|comment| *uses.entry(comment).or_default() += 1);
    }
    let mut listed = HashSet::new();
    let changes = graded.store.journal.actions.iter().flat_map(|action| &action.changes);
    let ids = changes.filter_map(|change| match &change.topic {
        Topic::Comment { id } if listed.insert(id) => Some(id),
        _ => None,
    });
    let comment = |id: &String| {
        let wording = current.wordings(id).last()?.change.value.as_ref()?;
        Some(json!({ "id": id, "wording": wording, "uses": uses.get(id).unwrap_or(&0) }))
    };
    ids.filter_map(comment).collect()
}

/// The pairs that look copied, each as two names and keys.
pub fn pairs(graded: &Graded) -> Vec<Json> {
    let similarity = &graded.run.similarity;
    let numbered = similarity.pairs.iter().enumerate();
    let listed = numbered.filter_map(|(number, pair)| {
        let sides =
            similarity.programs_of(pair)?.map(|one| json!({ "name": one.name, "key": one.key }));
        Some(json!({ "number": number, "sides": sides, "share": pair.share }))
    });
    listed.collect()
}
