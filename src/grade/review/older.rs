//! Turns the actions of a journal of version 1 into today's, with the marks that it gave.
//!
//! That version kept a criterion's mark as an offset from its comments, let the comments under a bonus
//! count with no mark at all, and did not record what an override was out of.

use std::collections::HashMap;

use super::action::{Action, Change, Topic, VERSION, Value};
use super::fold::made_by;
use super::rows::Typed;
use super::standing::{Said, Standing, Topics, is_disputed, latest};
use crate::grade::attendance::Attendance;
use crate::grade::rubric::{Rubric, rounded};

pub fn is_older(action: &Action) -> bool {
    action.version < VERSION
}

/// Later actions play no part, so the same lines always give the same marks.
pub fn upgrade(journal: &mut [Action], attendance: &Attendance, rubric: &Rubric) {
    if !journal.iter().any(is_older) {
        return;
    }
    let no_sheet = Typed::default();
    let standing = Standing::of(journal.iter().filter(|one| is_older(one)), &no_sheet, attendance);
    let (mut rewritten, mut added) = (HashMap::new(), HashMap::<String, Vec<Change>>::new());
    for topics in standing.present.iter().chain(standing.absent.values()) {
        for all in topics.values() {
            rewritten
                .extend(all.iter().map(|one| (one.id(), upgraded(one, all, &standing, rubric))));
        }
        for (id, mark) in bonus_marks(topics, &standing, rubric) {
            added.entry(id).or_default().push(mark);
        }
    }
    for action in journal.iter_mut().filter(|one| is_older(one)) {
        for (index, change) in action.changes.iter_mut().enumerate() {
            if let Some(new) = rewritten.get(&(action.id.clone(), index)) {
                *change = new.clone();
            }
        }
        action.changes.extend(added.get(&action.id).cloned().unwrap_or_default());
        action.version = VERSION;
    }
}

/// `all` is what stands on its topic.
fn upgraded(said: &Said, all: &[Said], standing: &Standing, rubric: &Rubric) -> Change {
    let mut change = said.change.clone();
    match (&change.topic, &change.value) {
        (Topic::Criterion { name }, &Some(Value::Offset { points: offset, mark, scale, .. })) => {
            let in_rubric = rubric.criterion(name).map(|one| (one.max, one.bonus));
            let (most, is_bonus) = scale.or(in_rubric).unwrap_or_default();
            let mut comments = standing.beside(&change.owner, &change.topic);
            let start = if is_bonus { 0.0 } else { most };
            let sum = start + offset + comments.iter().map(|(_, points)| points).sum::<f64>();
            let mut points = rounded(sum).min(most).max(0.0);
            // Markers who disagree did not see each other's comments.
            if is_disputed(all) {
                (points, comments) = (mark.unwrap_or(points), Vec::new());
            }
            change.value = Some(Value::Mark { points, follows_comments: offset == 0.0 });
            (change.out_of, change.beside) = (Some(most), Some(comments));
        }
        (Topic::File, _) => change.work.clear(),
        (topic @ Topic::Override { .. }, _) => {
            let known = standing.attendance.place(&change.owner);
            let known = known.map(|n| &standing.attendance.present[n]).zip(topic.heading());
            change.out_of =
                known.and_then(|(one, heading)| one.older_maxima.get(&heading).copied());
        }
        _ => {}
    }
    change
}

/// A mark for each bonus that has only comments, with the id of the last action to pin one.
fn bonus_marks(topics: &Topics, standing: &Standing, rubric: &Rubric) -> Vec<(String, Change)> {
    let pins = topics.iter().filter(|(topic, _)| matches!(topic, Topic::Pin { .. }));
    let last = pins.filter_map(|(_, all)| latest(all)).max_by_key(|(pin, _)| &pin.action.at);
    let Some((Said { action, change: pin, .. }, _)) = last else { return Vec::new() };
    let mut marks = Vec::new();
    for criterion in rubric.criteria.iter().filter(|criterion| criterion.bonus) {
        let topic = Topic::Criterion { name: criterion.name.clone() };
        let comments = standing.beside(&pin.owner, &topic);
        if comments.is_empty() || latest(standing.on(&pin.owner, &topic)).is_some() {
            continue;
        }
        let points = made_by(&comments, &topic, rubric).unwrap_or_default();
        let value = Some(Value::Mark { points, follows_comments: true });
        let replaces = standing.ids_on(&pin.owner, &topic);
        let mark =
            Change { beside: Some(comments), replaces, ..Change::new(&pin.owner, topic, value) };
        marks.push((action.id.clone(), mark));
    }
    marks
}
