//! Turns what the page asks for into changes for the journal, or says why it cannot be done.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::graded::Graded;
use crate::files::digest;
use crate::grade::assignment::Check;
use crate::grade::rubric::Criterion;
use crate::grade::score::Marks;
use crate::grade::source::Work;
use crate::grade::store::journal::{
    Change, CriterionMark, Current, StandingChange, Topic, Value, agreed,
};

const LONGEST_TEXT: usize = 10_000;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Request {
    /// `seen` is how many actions the journal had when the page was drawn.
    Set {
        seen: usize,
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
    owner: String,
    topic: Topic,
    value: Option<Value>,
    /// The version of the owner's work that the page shows.
    #[serde(default)]
    work: String,
    /// A pin with this is left out if its owner has that comment already, on any line.
    #[serde(default)]
    unless_given: bool,
}

pub fn changes(request: Request, graded: &Graded) -> Result<Vec<Change>> {
    let current = graded.store.current();
    match request {
        Request::Set { seen, edits } => {
            let comments =
                edits.iter().filter(|edit| edit.value.is_some()).map(|edit| edit.topic.clone());
            let worded = BTreeSet::from_iter(
                comments.filter(|topic| matches!(topic, Topic::Comment { .. })),
            );
            let wanted = edits.into_iter().filter(|edit| !is_needless(edit, &current));
            wanted.map(|edit| set(edit, seen, &worded, graded, &current)).collect()
        }
        Request::Undo { action } => undo(&action, graded, &current),
        Request::Claim { from, to } => claim(from, &to, &current),
    }
}

fn is_needless(edit: &Edit, current: &Current) -> bool {
    let (Topic::Pin { comment, .. }, Some(owner)) = (&edit.topic, current.number(&edit.owner))
    else {
        return false;
    };
    let is_pinned = |(topic, all): (&&Topic, &Vec<StandingChange>)| {
        matches!(topic, Topic::Pin { comment: given, .. } if given == comment)
            && agreed(all).is_some()
    };
    edit.unless_given && current.present[owner].iter().any(is_pinned)
}

/// `worded` holds the comments that the same request creates or rewords.
fn set(
    edit: Edit,
    seen: usize,
    worded: &BTreeSet<Topic>,
    graded: &Graded,
    current: &Current,
) -> Result<Change> {
    let Edit { owner, topic, mut value, mut work, .. } = edit;
    ensure!(
        value.as_ref().is_none_or(|value| topic.takes(value)),
        "the value is of the wrong kind"
    );
    let was_seen = current.on(&owner, &topic).iter().filter(|said| said.place < seen);
    let replaces = was_seen.map(StandingChange::id).collect();
    if let Topic::Comment { .. } = topic {
        let Some(Value::Wording { text, points, criterion: under }) = &value else {
            bail!("a comment needs words")
        };
        check_text(text, "a comment needs words")?;
        ensure!(*points == 0.0 || under.is_some(), "points need a criterion to count under");
        if let Some(name) = under {
            let most = criterion(name, graded)?.max;
            ensure!(points.abs() <= most, "`{name}` has only {most} points");
        }
        return Ok(Change { owner: String::new(), topic, value, work: String::new(), replaces });
    }

    let place = current.number(&owner).context("that student is no longer in the class")?;
    let n = graded.student_at(place).context("that group has no members")?;
    ensure!(
        work == graded.versions[n],
        "the work has changed since it was shown. Look at it again"
    );
    match (&topic, &mut value) {
        (Topic::Pin { file, line, comment }, Some(Value::Pinned { source })) => {
            let is_worded = worded.contains(&Topic::Comment { id: comment.clone() });
            ensure!(is_worded || !current.wordings(comment).is_empty(), "there is no such comment");
            let choice = graded.choice(n);
            *source = source_line(choice.works(), file, *line)
                .context("the graded work has no such line")?;
            work = choice.version(file);
        }
        (Topic::Criterion { name }, Some(Value::Offset { points, mark, comments, scale })) => {
            ensure!(points.abs() <= 1e9, "that is too many points");
            let given = graded.marks[n].comments.iter();
            let counted = Vec::from_iter(given.filter(|one| one.criterion.as_ref() == Some(name)));
            let from_comments = counted.iter().map(|one| one.points).sum();
            let marked = CriterionMark { from_comments, offset: Some(*points), scale: None };
            let criterion = criterion(name, graded)?;
            *mark = Some(marked.points(criterion));
            *scale = Some((criterion.max, criterion.bonus));
            *comments = digest(serde_json::to_vec(&counted)?);
        }
        (Topic::Override { check }, Some(Value::Override { points, reason })) => {
            check_text(reason, "an override needs a reason, which the student will read")?;
            let most = most_for(*check, &graded.marks[n])?;
            ensure!((0.0..=most).contains(points), "the mark must be from 0 to {most}");
        }
        _ => {}
    }
    Ok(Change { owner, topic, value, work, replaces })
}

fn check_text(text: &str, if_empty: &'static str) -> Result<()> {
    ensure!(!text.trim().is_empty(), if_empty);
    ensure!(
        text.chars().count() <= LONGEST_TEXT,
        "a text may have at most {LONGEST_TEXT} characters"
    );
    Ok(())
}

fn criterion<'a>(name: &str, graded: &'a Graded) -> Result<&'a Criterion> {
    let criterion = graded.rubric().criteria.iter().find(|criterion| criterion.name == name);
    criterion.with_context(|| format!("the rubric has no criterion `{name}`"))
}

fn most_for(check: Option<Check>, marks: &Marks) -> Result<f64> {
    let Some(check) = check else { return Ok(marks.most_with_bonuses()) };
    let scored = marks.checks.iter().find(|scored| scored.finding.check == check);
    Ok(scored.with_context(|| format!("`{check}` has no mark to override"))?.max_score)
}

/// Empty for a comment on the whole work.
fn source_line(works: &[Work], file: &str, line: Option<usize>) -> Option<String> {
    let Some(line) = line else { return file.is_empty().then(String::new) };
    let source = works.iter().flat_map(Work::files).find(|source| source.name == file)?;
    Some(source.text.lines().nth(line.checked_sub(1)?)?.trim().chars().take(200).collect())
}

/// Puts back what the action replaced, unless somebody has changed it since.
fn undo(id: &str, graded: &Graded, current: &Current) -> Result<Vec<Change>> {
    let find = |id: &str| graded.store.journal.actions.iter().rfind(|action| action.id == id);
    let mut changes = Vec::new();
    for change in &find(id).context("there is no such action to undo")?.changes {
        let standing = current.on(&change.owner, &change.topic);
        let is_itself = |said: &&StandingChange| said.action.id == id;
        // If a later change was undone first, then a copy of this one stands in its place.
        let is_copy = |said: &&StandingChange| said.change.value == change.value;
        let own = standing.iter().find(is_itself).or(standing.iter().rfind(is_copy));
        let own = own.context("it has been changed again since, so it cannot be undone")?;

        // What another marker said at the same time is kept. Otherwise the earlier value comes back.
        let others = standing.iter().filter(|said| said.id() != own.id());
        let mut restored = Vec::from_iter(others.map(|said| said.change.clone()));
        if restored.is_empty() {
            let earlier = change.replaces.iter().filter_map(|(id, at)| find(id)?.changes.get(*at));
            restored.extend(earlier.cloned());
        }
        // A new comment keeps its words, since it may have been given to others meanwhile.
        if restored.is_empty() && !matches!(change.topic, Topic::Comment { .. }) {
            restored.push(Change { value: None, ..change.clone() });
        }
        let replaces = Vec::from_iter(standing.iter().map(StandingChange::id));
        changes
            .extend(restored.into_iter().map(|old| Change { replaces: replaces.clone(), ..old }));
    }
    Ok(changes)
}

fn claim(from: String, to: &[String], current: &Current) -> Result<Vec<Change>> {
    let topics = current
        .absent
        .get(from.as_str())
        .context("those marks already belong to a student. Reload the page")?;
    ensure!(
        to.iter().all(|key| current.number(key).is_some()),
        "that student is no longer in the class"
    );
    let given =
        topics.values().flatten().map(|said| said.change).filter(|change| change.value.is_some());
    let mut changes = Vec::new();
    for change in given.filter(|change| change.topic != Topic::Claimed) {
        changes.extend(to.iter().map(|key| Change {
            owner: key.clone(),
            replaces: Vec::new(),
            ..change.clone()
        }));
    }
    let replaces = current.on(&from, &Topic::Claimed).iter().map(StandingChange::id).collect();
    changes.push(Change {
        owner: from,
        topic: Topic::Claimed,
        value: Some(Value::Yes),
        work: String::new(),
        replaces,
    });
    Ok(changes)
}
