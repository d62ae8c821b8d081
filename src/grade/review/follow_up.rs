//! What an action means for the marks that stand beside the points that it changes.
//!
//! A mark that follows its comments moves with them. A typed one stays, and is confirmed if the marker
//! was looking at it. A mark that was in conflict before is left so.

use std::collections::HashSet;

use super::action::{Action, Change, ChangeId, Points, Topic, Value};
use super::fold::{allows_for, made_by};
use super::rows::Typed;
use super::shown::Shown;
use super::standing::{Said, Standing, is_disputed, latest};
use crate::grade::attendance::Attendance;
use crate::grade::rubric::Rubric;
use crate::grade::source::Work;

/// The class as a marker saw it. What was said since is left out, so that they replace none of it.
pub struct Seen<'a> {
    pub journal: &'a [Action],
    pub sheet: &'a Typed,
    pub attendance: &'a Attendance,
    pub rubric: &'a Rubric,
    /// The place of the student whom the page showed.
    pub on_show: Option<usize>,
    /// The work of the student or group at a place.
    pub work: &'a dyn Fn(usize) -> Option<(&'a Shown, &'a [Work])>,
}

struct Effect<'a, 'b> {
    before: &'a Standing<'a>,
    after: &'a Standing<'a>,
    /// The ids of the comments whose words or points change.
    reworded: HashSet<&'a String>,
    seen: &'a Seen<'b>,
}

/// The action with all that follows from it.
pub fn completed(asked: &Action, before: &Standing, seen: &Seen) -> Action {
    let after = &Standing::of(seen.journal.iter().chain([asked]), seen.sheet, seen.attendance);
    let mut action = asked.clone();
    for mark in &mut action.changes {
        if mark.out_of.is_some() && mark.beside.is_none() {
            set_beside(mark, after.beside(&mark.owner, &mark.topic), seen.rubric);
        }
    }

    let (mut reworded, mut addressed) = (HashSet::new(), HashSet::new());
    for change in &asked.changes {
        match &change.topic {
            Topic::Comment { id } => reworded.extend([id]),
            _ => addressed.extend(seen.attendance.place(&change.owner)),
        }
    }
    let effect = Effect { before, after, reworded, seen };
    let on_show = Vec::from_iter(seen.on_show.into_iter().flat_map(|n| after.own_and_group(n)));
    for place in 0..after.present.len() {
        if !addressed.contains(&place) && !effect.rewords_for(place) {
            continue;
        }
        // Whoever words a comment decides its points for everyone who has it.
        let is_looked_at = on_show.contains(&place) || !addressed.contains(&place);
        for topic in effect.marks_touched(place, &asked.id) {
            let all = after.on(after.key(place), &topic);
            if !all.iter().any(is_typed) {
                action.changes.extend(effect.moved(place, &topic));
            } else if is_looked_at {
                action.confirms.extend(all.iter().filter_map(|mark| effect.confirmed(mark)));
            }
        }
    }
    action
}

fn is_typed(mark: &Said) -> bool {
    mark.change.value.is_some() && !mark.change.follows_comments()
}

fn set_beside(mark: &mut Change, beside: Vec<Points>, rubric: &Rubric) {
    if let Some(Value::Mark { points, follows_comments: true }) = &mut mark.value {
        *points = made_by(&beside, &mark.topic, rubric).unwrap_or(*points);
    }
    mark.beside = Some(beside);
}

impl Effect<'_, '_> {
    fn rewords_for(&self, place: usize) -> bool {
        self.after.present[place].keys().any(|topic| match topic {
            Topic::Pin { comment, .. } => self.reworded.contains(comment),
            _ => false,
        })
    }

    fn rewords(&self, points: &[Points]) -> bool {
        points.iter().any(|(id, _)| self.reworded.contains(id))
    }

    /// The marks that the action does not give, but whose points it changes.
    fn marks_touched(&self, place: usize, action: &str) -> Vec<Topic> {
        let owner = self.after.key(place);
        let is_touched = |topic: &Topic| {
            let is_given = self.after.on(owner, topic).iter().any(|said| said.action.id == action);
            let now = self.after.beside(owner, topic);
            !is_given && (now != self.before.beside(owner, topic) || self.rewords(&now))
        };
        let criteria = self.seen.rubric.criteria.iter();
        let criteria = criteria.map(|one| Topic::Criterion { name: one.name.clone() });
        criteria.chain([Topic::Override { check: None }]).filter(is_touched).collect()
    }

    /// Did the mark allow for all that stood beside it, but for the points of a reworded comment?
    fn was_right(&self, mark: &Said) -> bool {
        let Change { owner, topic, .. } = mark.change;
        let then = self.before.beside(owner, topic);
        let is_same = |((id, a), (other, b)): (&Points, &Points)| {
            id == other && (a == b || self.reworded.contains(id))
        };
        let is_like_then =
            |seen: &[Points]| seen.len() == then.len() && seen.iter().zip(&then).all(is_same);
        allows_for(mark, &then, self.before, self.seen.rubric)
            || (self.rewords(&then) && self.before.seen_beside(mark).into_iter().any(is_like_then))
    }

    fn is_behind(&self, mark: &Said) -> bool {
        let now = self.after.beside(&mark.change.owner, &mark.change.topic);
        !allows_for(mark, &now, self.after, self.seen.rubric)
    }

    fn confirmed(&self, mark: &Said) -> Option<(ChangeId, Vec<Points>)> {
        let is_due = is_typed(mark) && self.is_behind(mark) && self.was_right(mark);
        is_due.then(|| (mark.id(), self.after.beside(&mark.change.owner, &mark.change.topic)))
    }

    /// The mark that its comments now make, for a criterion that nobody has typed a mark for.
    fn moved(&self, place: usize, topic: &Topic) -> Option<Change> {
        let Topic::Criterion { name } = topic else { return None };
        let (owner, is_bonus) = (self.after.key(place), self.seen.rubric.criterion(name)?.bonus);
        let (all, now) = (self.after.on(owner, topic), self.after.beside(owner, topic));
        let ((shown, _), upload) = ((self.seen.work)(place)?, self.seen.attendance.upload(place));
        let is_sound =
            |mark: &Said| shown.differs(mark.change, &upload).is_none() && self.was_right(mark);
        let is_due = match latest(all) {
            // A bonus may be left unmarked, so its comments mark it at once.
            None => is_bonus && !now.is_empty() && now != self.before.beside(owner, topic),
            Some(_) => {
                // Marks that differ only by a comment's wording agree once that is settled.
                let earlier = self.before.on(owner, topic);
                let was_agreed = !is_disputed(earlier) || earlier.iter().all(is_sound);
                was_agreed
                    && all.iter().all(|mark| mark.change.follows_comments())
                    && all.iter().any(is_sound)
                    && all.iter().any(|mark| self.is_behind(mark))
            }
        };
        let value = Value::Mark { points: 0.0, follows_comments: true };
        let value = (!is_bonus || !now.is_empty()).then_some(value);
        let mut mark = Change {
            work: shown.version("").to_owned(),
            out_of: shown.out_of(topic),
            replaces: all.iter().map(Said::id).collect(),
            is_follow_up: true,
            ..Change::new(owner, topic.clone(), value)
        };
        set_beside(&mut mark, now, self.seen.rubric);
        is_due.then_some(mark)
    }
}
