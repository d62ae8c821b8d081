//! The one function that turns all that stands into a student's review.

use std::collections::BTreeSet;

use super::action::{Change, Points, Topic, Value};
use super::decided::{Cause, Comment, Conflict, Override, Review, Side};
use super::rows::Typed;
use super::shown::Shown;
use super::standing::{Said, Standing, agreed, is_disputed, latest};
use crate::grade::notice::Notice;
use crate::grade::rubric::{Rubric, rounded};

/// The review of the student at place `n`. What is said of them overrules what is said of their group.
pub fn fold(standing: &Standing, n: usize, shown: &Shown, rubric: &Rubric) -> Review {
    let mut review = Review { file: standing.chosen_file(n).to_owned(), ..Review::default() };
    for place in standing.own_and_group(n).rev() {
        review.trouble = standing.troubles[place].clone().or(review.trouble);
        let upload = standing.attendance.upload(place);
        for (&topic, all) in &standing.present[place] {
            if matches!(topic, Topic::Criterion { name } if rubric.criterion(name).is_none()) {
                continue;
            }
            let is_for_other_work = |said: &Said| {
                said.change.value.is_none() || shown.is_other_work(said.change, &upload)
            };
            review.is_outdated |=
                topic.judges_work() && latest(all).is_some() && all.iter().all(is_for_other_work);
            let owner = standing.key(place);
            match cause_of_conflict(all, standing, |mark| shown.differs(mark, &upload), rubric) {
                Some(cause) => {
                    let comments_make = made_by(&standing.beside(owner, topic), topic, rubric);
                    review
                        .conflicts
                        .push(Conflict { comments_make, ..conflict(owner, all, cause) });
                }
                None => add(&mut review, all, standing, shown),
            }
        }
    }
    review
}

/// What stands on a topic counts if it all agrees, and one of its makers saw things as they are now.
fn cause_of_conflict(
    all: &[Said],
    standing: &Standing,
    differs: impl Fn(&Change) -> Option<Cause>,
    rubric: &Rubric,
) -> Option<Cause> {
    if is_disputed(all) {
        return Some(Cause::Disagreement);
    }
    let Change { owner, topic, .. } = all[0].change;
    if !topic.judges_work() {
        return None;
    }
    let beside = standing.beside(owner, topic);
    let what_changed = |said: &Said| {
        let is_allowed_for = allows_for(said, &beside, standing, rubric);
        differs(said.change).or_else(|| (!is_allowed_for).then(|| unseen(said, standing)))
    };
    let given = all.iter().filter(|said| said.change.value.is_some());
    let causes = given.map(what_changed).collect::<Option<Vec<Cause>>>();
    causes?.pop()
}

/// What a criterion's comments make its mark. It starts at its maximum, and a bonus at 0.
pub fn made_by(comments: &[Points], mark: &Topic, rubric: &Rubric) -> Option<f64> {
    let Topic::Criterion { name } = mark else { return None };
    let criterion = rubric.criterion(name)?;
    let start = if criterion.bonus { 0.0 } else { criterion.max };
    let sum = start + comments.iter().map(|(_, points)| points).sum::<f64>();
    Some(rounded(sum).min(criterion.max).max(0.0))
}

/// Do these points make the very mark that was given or, if it was typed, has anyone seen them beside it?
pub fn allows_for(mark: &Said, points: &[Points], standing: &Standing, rubric: &Rubric) -> bool {
    let Change { topic, value, beside, .. } = mark.change;
    if made_by(points, topic, rubric) == value.as_ref().and_then(Value::mark) {
        return true;
    }
    !mark.change.follows_comments()
        && (beside.is_none() || standing.seen_beside(mark).contains(&points))
}

fn unseen(mark: &Said, standing: &Standing) -> Cause {
    let Change { owner, topic, .. } = mark.change;
    let (now, seen) = (standing.beside(owner, topic), standing.seen_beside(mark));
    let count = |all: &[Points], one: &Points| all.iter().filter(|other| *other == one).count();
    let is_new =
        |points: &Points| seen.iter().all(|then| count(&now, points) > count(then, points));
    // If the marker had seen the comment, then it is its wording that has changed.
    let author = |((id, _), by): (Points, &str)| {
        let is_known = seen.iter().any(|then| then.iter().any(|(own, _)| *own == id));
        let worded = latest(standing.wordings(&id)).filter(|_| is_known);
        worded.map_or(by, |(said, _)| &said.action.by).to_owned()
    };
    let all = standing.beside_with_authors(owner, topic).into_iter();
    Cause::UnseenPoints { by: all.filter(|(points, _)| is_new(points)).map(author).collect() }
}

fn conflict(owner: &str, all: &[Said], cause: Cause) -> Conflict {
    let side = |&Said { action, change, is_in_sheet, .. }: &Said| Side {
        by: action.by.clone(),
        is_in_sheet,
        value: change.value.clone(),
        out_of: change.out_of,
    };
    let (owner, topic) = (owner.to_owned(), all[0].change.topic.clone());
    Conflict { owner, topic, sides: all.iter().map(side).collect(), cause, comments_make: None }
}

/// Adds what is agreed on one topic.
fn add(review: &mut Review, all: &[Said], standing: &Standing, shown: &Shown) {
    let Some((said, value)) = latest(all) else { return };
    let is_for = |file: &str| all.iter().any(|said| said.change.work == shown.version(file));
    match (&said.change.topic, value.clone()) {
        (Topic::Criterion { name }, Value::Mark { points, .. }) => {
            review.marks.insert(name.clone(), points);
        }
        (Topic::Override { check }, Value::Override { points, reason }) => {
            let reason = Some(reason).filter(|reason| !reason.is_empty());
            review.overrides.insert(*check, Override { points, reason });
        }
        (Topic::Pin { file, line, comment }, Value::Pinned { source }) => {
            let wordings = standing.wordings(comment);
            if is_disputed(wordings) {
                let disputed = conflict("", wordings, Cause::Disagreement);
                review.conflicts.retain(|other| *other != disputed);
                review.conflicts.push(disputed);
            }
            let Some((_, Value::Wording { text, points, criterion })) = agreed(wordings) else {
                return;
            };
            let comment = Comment {
                text: text.clone(),
                points: *points,
                criterion: criterion.clone(),
                file: file.clone(),
                line: *line,
                source,
                outdated: !is_for(file),
                by: said.action.by.clone(),
            };
            // A member may have a copy of a comment that their group has too.
            let place = |one: &Comment| (one.text.clone(), one.file.clone(), one.line);
            let is_members = standing.attendance.place(&said.change.owner);
            if is_members.is_some_and(|n| standing.attendance.groups[n].is_some()) {
                review.comments.retain(|other| place(other) != place(&comment));
            }
            review.is_outdated |= comment.outdated;
            review.comments.push(comment);
        }
        (Topic::Dismissed { remark }, _) => drop(review.dismissed.insert(remark.clone())),
        (Topic::Read, _) => review.is_read = is_for(""),
        (_, Value::Late { late }) => review.late = Some(late),
        (_, Value::Due { due }) => review.due = Some(due),
        (_, Value::Note { text }) => review.notes.push(text),
        _ => {}
    }
}

/// What people have said that does not count, and is in nobody's conflict.
pub fn notices(standing: &Standing, sheet: &Typed, rubric: &Rubric) -> Vec<Notice> {
    let mut notices = sheet.notices.clone();
    let criterion = |(&topic, all): (&&Topic, &Vec<Said>)| match (topic, latest(all)?.1) {
        (Topic::Criterion { name }, _) => Some(name.clone()),
        (Topic::Pin { comment, .. }, _) => match latest(standing.wordings(comment))?.1 {
            Value::Wording { criterion, points, .. } if *points != 0.0 => criterion.clone(),
            _ => None,
        },
        _ => None,
    };
    let used = BTreeSet::from_iter(standing.present.iter().flatten().filter_map(criterion));
    let gone = used.into_iter().filter(|name| rubric.criterion(name).is_none());
    notices.extend(gone.map(|criterion| Notice::DeskCriterionGone { criterion }));
    let absent = standing.unclaimed().into_iter().map(|one| one.name.to_owned());
    notices.extend(absent.map(|name| Notice::DeskMarksOfAbsent { name }));

    let is_overruled = |cell: &Change| {
        let values = standing.on(&cell.owner, &cell.topic).iter().flat_map(|one| &one.change.value);
        !values.into_iter().any(|value| cell.value.iter().any(|own| own.agrees_with(value)))
    };
    let overruled = sheet.cells().filter(|cell| cell.changes.iter().any(is_overruled));
    let mut places = Vec::from_iter(overruled.map(|cell| cell.by.clone()));
    places.dedup();
    notices.extend((!places.is_empty()).then_some(Notice::Overruled { places }));
    notices
}
