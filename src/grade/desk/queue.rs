//! What the page shows of the class as a whole: a row for each student, and the comments in use.

use std::collections::{HashMap, HashSet};

use serde_json::{Value as Json, json};

use super::disguise::Disguise;
use super::graded::Graded;
use crate::grade::findings::Status;
use crate::grade::report::words::why_needs_person;
use crate::grade::review::{Standing, Topic, agreed, latest};
use crate::grade::score::{Marks, Scored};
use crate::grade::similar::Program;
use crate::grade::source::Work;
use crate::testing::evidence::Evidence;

/// `owner` is a place in the list of students and groups, and `seats` has a number for each place.
pub fn row(graded: &Graded, n: usize, owner: usize, seats: &[usize], disguise: &Disguise) -> Json {
    let (marks, known) = (&graded.marks[n], &graded.store.attendance.present[owner]);
    let Marks { student, checks, .. } = marks;
    let variant = graded.variant(n);
    let enrolled = graded.class.course.roster.as_ref().zip(student.enrolled);
    let failed = checks.iter().filter(|scored| scored.status == Status::Failed);
    let name = |real: &str, place: usize| match disguise.is_on {
        true => format!("Student {}", seats[place]),
        false => real.to_owned(),
    };
    json!({
        "key": student.key,
        "owner": known.keys[0],
        "name": name(&known.name, owner),
        "member": name(&student.name, n),
        "id": student.id.as_ref().filter(|_| !disguise.is_on),
        "seat": seats[owner],
        "section": enrolled.map_or("", |(roster, person)| roster.section(person)),
        "work": variant.shown.version(""),
        "score": marks.score,
        "out_of": marks.marked_out_of(),
        "needs_person": why_needs_person(marks).is_some(),
        "awaiting": marks.awaiting,
        "reviewed": marks.reviewed,
        "mistakes": Vec::from_iter(failed.map(|one| mistake(one, variant.choice.works(), disguise))),
    })
}

/// Its label is the same for everyone who made it. Its file and line are this student's.
fn mistake(scored: &Scored, works: &[Work], disguise: &Disguise) -> Json {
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
        "label": format!("{}: {}", finding.check, disguise.prose(&scored.kind_of_mistake())),
        "file": place.map_or("", |(file, _)| file),
        "line": place.map(|(_, line)| line),
    })
}

/// Every comment, the oldest first, with how many students or groups have it.
pub fn comments(graded: &Graded, standing: &Standing) -> Vec<Json> {
    let mut uses: HashMap<&String, usize> = HashMap::new();
    for topics in &standing.present {
        let pinned = topics.iter().filter_map(|(topic, all)| match topic {
            Topic::Pin { comment, .. } => agreed(all).and(Some(comment)),
            _ => None,
        });
        HashSet::<_>::from_iter(pinned)
            .into_iter()
            .for_each(|id| *uses.entry(id).or_default() += 1);
    }
    let mut listed = HashSet::new();
    let changes = graded.store.journal.actions.iter().flat_map(|action| &action.changes);
    let ids = changes.filter_map(|change| match &change.topic {
        Topic::Comment { id } if listed.insert(id) => Some(id),
        _ => None,
    });
    let comment = |id: &String| {
        let ((said, wording), uses) = (latest(standing.wordings(id))?, uses.get(id).unwrap_or(&0));
        Some(json!({ "id": id, "wording": wording, "by": said.action.by, "uses": uses }))
    };
    ids.filter_map(comment).collect()
}

/// The pairs that look copied. A side has a student's key, or else the path that the teacher gave.
pub fn pairs(graded: &Graded) -> Vec<Json> {
    let similarity = &graded.class.similarity;
    let numbered = similarity.pairs.iter().enumerate();
    let listed = numbered.filter_map(|(number, pair)| {
        let sides = similarity.programs_of(pair)?.map(side);
        Some(json!({ "number": number, "sides": sides, "share": pair.share }))
    });
    listed.collect()
}

pub fn side(Program { key, name, .. }: &Program) -> Json {
    json!({ "key": key, "path": key.is_none().then_some(name) })
}
