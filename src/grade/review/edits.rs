//! Turns what a marker asks for into changes for the journal, or says why it cannot be done.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::action::{Action, Change, ChangeId, Topic, Value};
use super::follow_up::{self, Seen};
use super::standing::{Said, Standing, agreed};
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

/// Gives `action`, which has no changes yet, those that the request asks for.
pub fn action(mut action: Action, request: Request, seen: &Seen) -> Result<Action> {
    let before = Standing::of(seen.journal.iter(), seen.sheet, seen.attendance);
    match request {
        Request::Set { edits } => {
            for edit in edits.into_iter().filter(|edit| !is_needless(edit, &before)) {
                action.changes.push(set(edit, &action.changes, &before, seen)?);
            }
        }
        // Nothing follows from an undo: all is as it was before.
        Request::Undo { action: id } => {
            return Ok(Action { undoes: undo(&id, &before, seen)?, ..action });
        }
        Request::Claim { from, to } => action.changes = claim(&from, &to, &before)?,
    }
    Ok(follow_up::completed(&action, &before, seen))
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
    if change.topic == Topic::File || works.is_empty() {
        change.upload = Some(seen.attendance.upload(place));
    }
    match (&change.topic, &mut change.value) {
        (Topic::Pin { file, line, comment }, Some(Value::Pinned { source })) => {
            let wording = Topic::Comment { id: comment.clone() };
            let is_new = so_far.iter().any(|earlier| earlier.topic == wording);
            ensure!(is_new || !standing.wordings(comment).is_empty(), "there is no such comment");
            *source = source_line(works, file, *line).context("the work has no such line")?;
            change.work = shown.version(file).to_owned();
        }
        (Topic::File, _) => change.work.clear(),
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

/// The changes that undoing this action takes back. It fails if somebody has changed one since.
fn undo(id: &str, standing: &Standing, seen: &Seen) -> Result<Vec<ChangeId>> {
    let action = seen.journal.iter().find(|one| one.id == id);
    let mut undone = Vec::new();
    for (index, change) in
        action.context("there is no such action to undo")?.changes.iter().enumerate()
    {
        // A new comment keeps its words, since it may have been given to others meanwhile.
        if matches!(change.topic, Topic::Comment { .. }) && change.replaces.is_empty() {
            continue;
        }
        let id = (id.to_owned(), index);
        let stands = standing.ids_on(&change.owner, &change.topic).contains(&id);
        ensure!(
            stands || change.is_follow_up,
            "it has been changed again since, so it cannot be undone"
        );
        undone.push(id);
    }
    Ok(undone)
}

fn claim(from: &str, to: &[String], standing: &Standing) -> Result<Vec<Change>> {
    let topics = standing.absent.get(from);
    let topics = topics.context("those marks already belong to a student. Reload the page")?;
    let is_here = |key: &String| standing.attendance.place(key).is_some();
    ensure!(to.iter().all(is_here), "that student is no longer in the class");
    let given = topics.values().flatten().map(|said| said.change);
    let mut changes = Vec::new();
    for change in given.filter(|one| one.value.is_some() && one.topic != Topic::Claimed) {
        let copy = Change { replaces: Vec::new(), is_follow_up: false, ..change.clone() };
        changes.extend(to.iter().map(|key| Change { owner: key.clone(), ..copy.clone() }));
    }
    let replaces = standing.ids_on(from, &Topic::Claimed);
    changes.push(Change { replaces, ..Change::new(from, Topic::Claimed, Some(Value::Yes)) });
    Ok(changes)
}
