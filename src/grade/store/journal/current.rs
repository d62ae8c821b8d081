//! What the journal says now: every change that no other has replaced. It is pure.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::change::{Action, Change, ChangeId, Topic, Value};
use crate::grade::store::attendance::{Attendance, Meaning};

/// A change, and where it stands in the journal.
#[derive(Clone, Copy)]
pub struct StandingChange<'a> {
    pub change: &'a Change,
    pub action: &'a Action,
    /// How many actions come before that one.
    pub place: usize,
    index: usize,
}

impl StandingChange<'_> {
    pub fn id(&self) -> ChangeId {
        (self.action.id.clone(), self.index)
    }
}

/// One owner's topics. A topic has several changes if none of their makers saw the others'.
pub type Topics<'a> = BTreeMap<&'a Topic, Vec<StandingChange<'a>>>;

pub fn is_conflict(all: &[StandingChange]) -> bool {
    all.windows(2).any(|pair| pair[0].change.value != pair[1].change.value)
}

/// The value of a topic and the version of the work that it is for, unless it is clear or in conflict.
pub fn agreed<'a>(all: &[StandingChange<'a>]) -> Option<(&'a Value, &'a String)> {
    let last = all.last().filter(|_| !is_conflict(all))?.change;
    Some((last.value.as_ref()?, &last.work))
}

pub struct Current<'a> {
    pub comments: Topics<'a>,
    /// For each student and group who is here.
    pub present: Vec<Topics<'a>>,
    /// For each key that means nobody who is here.
    pub absent: BTreeMap<&'a str, Topics<'a>>,
    meanings: &'a HashMap<String, Meaning>,
}

/// The marks of someone who is gone, and nobody has yet said who gets them.
pub struct Unclaimed<'a> {
    pub key: &'a str,
    pub name: &'a str,
    /// Those who are here and whose they may be.
    pub suspects: Vec<usize>,
    pub was_group: bool,
}

impl<'a> Current<'a> {
    pub fn of(actions: &'a [Action], attendance: &'a Attendance) -> Current<'a> {
        let changes = actions.iter().flat_map(|action| &action.changes);
        let replaced = HashSet::<(&str, usize)>::from_iter(
            changes.flat_map(|change| &change.replaces).map(|(id, index)| (id.as_str(), *index)),
        );
        let mut current = Current {
            comments: Topics::new(),
            present: vec![Topics::new(); attendance.present.len()],
            absent: BTreeMap::new(),
            meanings: &attendance.meanings,
        };
        for (place, action) in actions.iter().enumerate() {
            for (index, change) in action.changes.iter().enumerate() {
                if replaced.contains(&(action.id.as_str(), index)) {
                    continue;
                }
                let topics = match (&change.topic, current.number(&change.owner)) {
                    (Topic::Comment { .. }, _) => &mut current.comments,
                    (_, Some(n)) => &mut current.present[n],
                    (_, None) => current.absent.entry(&change.owner).or_default(),
                };
                topics.entry(&change.topic).or_default().push(StandingChange {
                    change,
                    action,
                    place,
                    index,
                });
            }
        }
        current
    }

    /// The owner's place in the list of students and groups.
    pub fn number(&self, owner: &str) -> Option<usize> {
        match self.meanings.get(owner) {
            Some(&Meaning::Is(n)) => Some(n),
            _ => None,
        }
    }

    /// All that stands for one topic.
    pub fn on(&self, owner: &str, topic: &Topic) -> &[StandingChange<'a>] {
        let topics = match (topic, self.number(owner)) {
            (Topic::Comment { .. }, _) => Some(&self.comments),
            (_, Some(n)) => Some(&self.present[n]),
            (_, None) => self.absent.get(owner),
        };
        topics.and_then(|topics| topics.get(topic)).map_or(&[], Vec::as_slice)
    }

    pub fn wordings(&self, comment: &str) -> &[StandingChange<'a>] {
        self.on("", &Topic::Comment { id: comment.to_owned() })
    }

    /// Has anything been said of this student or group, and not cleared?
    pub fn has_marks(topics: &Topics) -> bool {
        topics.values().flatten().any(|said| said.change.value.is_some())
    }

    pub fn unclaimed(&self, attendance: &'a Attendance) -> Vec<Unclaimed<'a>> {
        let is_open = |(key, topics): &(&&str, &Topics)| {
            Current::has_marks(topics) && agreed(self.on(key, &Topic::Claimed)).is_none()
        };
        let describe = |(&key, _): (&&'a str, &Topics)| {
            let meaning = self.meanings.get(key);
            let known = attendance.absent.iter().find(|one| one.keys.iter().any(|own| own == key));
            Unclaimed {
                key,
                name: known.map_or(key, |one| &one.name),
                suspects: meaning
                    .map(|meaning| meaning.suspects(&attendance.present))
                    .unwrap_or_default(),
                was_group: matches!(meaning, Some(Meaning::WasGroupOf(_))),
            }
        };
        self.absent.iter().filter(is_open).map(describe).collect()
    }
}
