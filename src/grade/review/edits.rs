//! Turns what a marker asks for into changes for the journal, or says why it cannot be done.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::action::{Action, Change, Points, Topic, Value};
use super::fold::{allows_for, made_by};
use super::rows::Typed;
use super::shown::Shown;
use super::standing::{Said, Standing, agreed, is_disputed, latest};
use crate::grade::attendance::Attendance;
use crate::grade::rubric::Rubric;
use crate::grade::source::Work;

const LONGEST_TEXT: usize = 10_000;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Request {
    Set {
        edits: Vec<Edit>,
    },
    Undo {
        action: String,
    },
    /// Gives the marks of someone who is gone to these students, who may be none.
    Claim {
        from: String,
        to: Vec<String>,
    },
}

#[derive(Deserialize)]
pub struct Edit {
    #[serde(default)]
    pub owner: String,
    pub topic: Topic,
    pub value: Option<Value>,
    /// The version of the owner's work that the page shows.
    #[serde(default)]
    pub work: String,
    /// A pin with this is left out if its owner has that comment already, on any line.
    #[serde(default)]
    pub unless_given: bool,
}

/// The class as a marker saw it. What was said since is left out, so that they replace none of it.
pub struct Seen<'a> {
    pub journal: &'a [Action],
    pub sheet: &'a Typed,
    pub attendance: &'a Attendance,
    pub rubric: &'a Rubric,
    /// The work of the student or group at a place.
    pub work: &'a dyn Fn(usize) -> Option<(&'a Shown, &'a [Work])>,
}

/// Gives `action`, which has no changes yet, those that the request asks for.
pub fn action(mut action: Action, request: Request, seen: &Seen) -> Result<Action> {
    let before = Standing::of(seen.journal.iter(), seen.sheet, seen.attendance);
    action.changes = match request {
        Request::Set { edits } => {
            let mut changes = Vec::new();
            for edit in edits.into_iter().filter(|edit| !is_needless(edit, &before)) {
                changes.push(set(edit, &changes, &before, seen)?);
            }
            changes
        }
        Request::Undo { action } => undo(&action, &before, seen)?,
        Request::Claim { from, to } => claim(&from, &to, &before)?,
    };

    let after = Standing::of(seen.journal.iter().chain([&action]), seen.sheet, seen.attendance);
    let mut changes = action.changes.clone();
    for change in changes.iter_mut().filter(|one| one.out_of.is_some() && one.beside.is_none()) {
        set_beside(change, after.beside(&change.owner, &change.topic), seen.rubric);
    }
    changes.extend(restated(&action, &before, &after, seen));
    Ok(Action { changes, ..action })
}

fn set_beside(mark: &mut Change, beside: Vec<Points>, rubric: &Rubric) {
    if let Some(Value::Mark { points, follows_comments: true }) = &mut mark.value {
        *points = made_by(&beside, &mark.topic, rubric).unwrap_or(*points);
    }
    mark.beside = Some(beside);
}

/// A marker who changes the points beside a mark has seen both. So the action says that mark again:
/// as it was if it was typed, or else as its comments now make it.
fn restated(action: &Action, before: &Standing, after: &Standing, seen: &Seen) -> Vec<Change> {
    let is_reworded = |comment: &str| {
        action
            .changes
            .iter()
            .any(|one| matches!(&one.topic, Topic::Comment { id } if id == comment))
    };
    // Whoever words a comment decides its points, whatever each student's marker took them to be.
    let without_reworded = |all: &[Points]| {
        Vec::from_iter(all.iter().map(|(id, one)| (id.clone(), (!is_reworded(id)).then_some(*one))))
    };
    let restate = |place: usize, topic: &Topic| {
        let owner = after.key(place);
        let (then, now) = (before.beside(owner, topic), after.beside(owner, topic));
        let all = after.on(owner, topic);
        let is_bonus = matches!(topic, Topic::Criterion { name }
            if seen.rubric.criterion(name).is_some_and(|criterion| criterion.bonus));
        let mut mark = if latest(all).is_some() {
            let had_seen = |mark: &Change| {
                allows_for(mark, &then, seen.rubric)
                    || mark.beside.as_deref().map(without_reworded) == Some(without_reworded(&then))
            };
            let follows = |said: &Said| said.change.value.iter().any(Value::follows_comments);
            let is_left_alone = |said: &Said| said.action.is_cell || said.action.id == action.id;
            if (is_disputed(all) && !all.iter().all(follows)) || all.iter().all(is_left_alone) {
                return None;
            }
            let given = all.iter().filter(|said| said.change.value.is_some());
            let said =
                given.filter(|said| had_seen(said.change)).max_by_key(|one| !follows(one))?;
            let is_current = said.change.beside.as_ref().is_none_or(|beside| *beside == now);
            (!is_current || is_disputed(all)).then(|| said.change.clone())?
        } else if is_bonus && now != then {
            // A bonus may be left unmarked, so its comments mark it at once.
            let (shown, _) = (seen.work)(place)?;
            let value = Value::Mark { points: 0.0, follows_comments: true };
            let (work, out_of) = (shown.version("").to_owned(), shown.out_of(topic));
            Change { work, out_of, ..Change::new(owner, topic.clone(), Some(value)) }
        } else {
            return None;
        };
        mark.value.take_if(|value| is_bonus && now.is_empty() && value.follows_comments());
        set_beside(&mut mark, now, seen.rubric);
        let from_desk = all.iter().filter(|said| !said.action.is_cell);
        Some(Change { replaces: from_desk.map(Said::id).collect(), is_restated: true, ..mark })
    };
    let criteria =
        seen.rubric.criteria.iter().map(|one| Topic::Criterion { name: one.name.clone() });
    let marks = Vec::from_iter(criteria.chain([Topic::Override { check: None }]));
    let is_touched = |&place: &usize| {
        let is_new = |(topic, all): (&&Topic, &Vec<Said>)| {
            matches!(topic, Topic::Pin { comment, .. } if is_reworded(comment))
                || all.iter().any(|said| said.action.id == action.id)
        };
        after.present[place].iter().any(is_new)
    };
    let places = (0..after.present.len()).filter(is_touched);
    let all = places.flat_map(|place| marks.iter().map(move |topic| (place, topic)));
    all.filter_map(|(place, topic)| restate(place, topic)).collect()
}

fn is_needless(edit: &Edit, standing: &Standing) -> bool {
    let (Topic::Pin { comment, .. }, Some(place)) =
        (&edit.topic, standing.attendance.place(&edit.owner))
    else {
        return false;
    };
    let is_pinned = |(topic, all): (&&Topic, &Vec<Said>)| {
        matches!(topic, Topic::Pin { comment: given, .. } if given == comment)
            && agreed(all).is_some()
    };
    edit.unless_given && standing.present[place].iter().any(is_pinned)
}

/// `so_far` has the changes that come before it in the same action.
fn set(edit: Edit, so_far: &[Change], standing: &Standing, seen: &Seen) -> Result<Change> {
    let Edit { owner, topic, value, work, .. } = edit;
    ensure!(value.iter().all(|value| topic.takes(value)), "the value is of the wrong kind");
    let replaces = standing.ids_on(&owner, &topic);
    let most_for = |name: &String| {
        let criterion = seen.rubric.criterion(name);
        criterion
            .map(|one| one.max)
            .with_context(|| format!("the rubric has no criterion `{name}`"))
    };
    if let Topic::Comment { .. } = topic {
        let Some(Value::Wording { text, points, criterion }) = &value else {
            bail!("a comment needs words")
        };
        check_text(text, "a comment needs words")?;
        ensure!(*points == 0.0 || criterion.is_some(), "points need a criterion to count under");
        if let Some(name) = criterion {
            let most = most_for(name)?;
            ensure!(points.abs() <= most, "`{name}` has only {most} points");
        }
        return Ok(Change { replaces, ..Change::new("", topic, value) });
    }

    let place = seen.attendance.place(&owner).context("that student is no longer in the class")?;
    let (shown, works) = (seen.work)(place).context("that group has no members")?;
    ensure!(work == shown.version(""), "the work has changed since it was shown. Look at it again");
    let mut change = Change { work, replaces, ..Change::new(&owner, topic, value) };
    match (&change.topic, &mut change.value) {
        (Topic::Pin { file, line, comment }, Some(Value::Pinned { source })) => {
            let wording = Topic::Comment { id: comment.clone() };
            let is_new = so_far.iter().any(|earlier| earlier.topic == wording);
            ensure!(is_new || !standing.wordings(comment).is_empty(), "there is no such comment");
            *source = source_line(works, file, *line).context("the work has no such line")?;
            change.work = shown.version(file).to_owned();
        }
        (topic, Some(value)) if let Some(points) = value.mark() => {
            let out_of = shown.out_of(topic).context("this student has no such mark")?;
            let is_total = *topic == Topic::Override { check: None };
            let most = if is_total { out_of + seen.rubric.bonuses() } else { out_of };
            ensure!((0.0..=most).contains(&points), "the mark must be from 0 to {most}");
            change.out_of = Some(out_of);
            // One that came from a sheet has no reason, and can be chosen as it is.
            if let Value::Override { reason, .. } = value
                && !(reason.is_empty() && standing.on(&owner, topic).iter().any(has_no_reason))
            {
                check_text(reason, "an override needs a reason, which the student will read")?;
            }
        }
        _ => {}
    }
    Ok(change)
}

fn has_no_reason(said: &Said) -> bool {
    matches!(&said.change.value, Some(Value::Override { reason, .. }) if reason.is_empty())
}

fn check_text(text: &str, if_empty: &'static str) -> Result<()> {
    ensure!(!text.trim().is_empty(), if_empty);
    ensure!(
        text.chars().count() <= LONGEST_TEXT,
        "a text may have at most {LONGEST_TEXT} characters"
    );
    Ok(())
}

/// Empty for a comment on the whole work.
fn source_line(works: &[Work], file: &str, line: Option<usize>) -> Option<String> {
    let Some(line) = line else { return file.is_empty().then(String::new) };
    let source = works.iter().flat_map(Work::files).find(|source| source.name == file)?;
    Some(source.text.lines().nth(line.checked_sub(1)?)?.trim().chars().take(200).collect())
}

/// Puts back what the action replaced, unless somebody has changed it since.
fn undo(id: &str, standing: &Standing, seen: &Seen) -> Result<Vec<Change>> {
    let find = |id: &str| seen.sheet.actions.iter().chain(seen.journal).rfind(|one| one.id == id);
    let undone = find(id).context("there is no such action to undo")?;
    let mut changes = Vec::new();
    for change in undone.changes.iter().filter(|change| !change.is_restated) {
        let all = standing.on(&change.owner, &change.topic);
        let is_itself = |said: &&Said| said.action.id == id;
        // If it was said again, or a later change was undone first, then a copy stands in its place.
        let is_copy = |said: &&Said| said.change.value == change.value;
        let own = all.iter().find(is_itself).or(all.iter().rfind(is_copy));
        let own = own.context("it has been changed again since, so it cannot be undone")?;

        // What another marker said at the same time is kept. Otherwise the earlier value comes back.
        let others = all.iter().filter(|said| said.id() != own.id());
        let mut restored = Vec::from_iter(others.map(|said| said.change.clone()));
        if restored.is_empty() {
            let earlier = change.replaces.iter().filter_map(|(id, at)| find(id)?.changes.get(*at));
            restored.extend(earlier.cloned());
        }
        // A new comment keeps its words, since it may have been given to others meanwhile.
        if restored.is_empty() && !matches!(change.topic, Topic::Comment { .. }) {
            restored.push(Change::new(&change.owner, change.topic.clone(), None));
        }
        for old in restored {
            let work = if old.work.is_empty() { &change.work } else { &old.work }.clone();
            let replaces = all.iter().map(Said::id).collect();
            changes.push(Change { work, replaces, is_restated: false, ..old });
        }
    }
    Ok(changes)
}

fn claim(from: &str, to: &[String], standing: &Standing) -> Result<Vec<Change>> {
    let topics = standing.absent.get(from);
    let topics = topics.context("those marks already belong to a student. Reload the page")?;
    let is_here = |key: &String| standing.attendance.place(key).is_some();
    ensure!(to.iter().all(is_here), "that student is no longer in the class");
    let given = topics.values().flatten().map(|said| said.change);
    let mut changes = Vec::new();
    for change in given.filter(|one| one.value.is_some() && one.topic != Topic::Claimed) {
        let copy = Change { replaces: Vec::new(), is_restated: false, ..change.clone() };
        changes.extend(to.iter().map(|key| Change { owner: key.clone(), ..copy.clone() }));
    }
    let replaces = standing.ids_on(from, &Topic::Claimed);
    changes.push(Change { replaces, ..Change::new(from, Topic::Claimed, Some(Value::Yes)) });
    Ok(changes)
}
