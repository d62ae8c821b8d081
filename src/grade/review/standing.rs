//! What people say now: every change that no other has replaced, by its owner and its topic.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::action::{Action, Change, ChangeId, Points, Topic, Value};
use super::decided::Trouble;
use super::rows::Typed;
use crate::grade::attendance::{Attendance, Meaning};

/// A change, with the action that it is a part of.
#[derive(Clone, Copy)]
pub struct Said<'a> {
    pub change: &'a Change,
    pub action: &'a Action,
    /// Whether it is in this folder's sheet, and not in its journal.
    pub is_in_sheet: bool,
    index: usize,
}

impl Said<'_> {
    pub fn id(&self) -> ChangeId {
        (self.action.id.clone(), self.index)
    }
}

/// One owner's topics. A topic has several changes, the latest last, if none of their makers saw the
/// others'.
pub type Topics<'a> = BTreeMap<&'a Topic, Vec<Said<'a>>>;

pub fn is_disputed(all: &[Said]) -> bool {
    // Whoever types in a sheet cannot see that something was cleared at the desk.
    let has_cell = all.iter().any(|said| said.action.is_cell);
    let values = all.iter().map(|said| &said.change.value);
    let values = values.filter(|value| value.is_some() || !has_cell);
    let differ = |a: &Option<Value>, b: &Option<Value>| match (a, b) {
        (Some(a), Some(b)) => !a.agrees_with(b),
        _ => a != b,
    };
    values.clone().any(|a| values.clone().any(|b| differ(a, b)))
}

/// The latest of these changes that has a value, with that value.
pub fn latest<'a>(all: &[Said<'a>]) -> Option<(Said<'a>, &'a Value)> {
    all.iter().rev().find_map(|said| Some((*said, said.change.value.as_ref()?)))
}

/// The same, unless the topic is disputed.
pub fn agreed<'a>(all: &[Said<'a>]) -> Option<(Said<'a>, &'a Value)> {
    latest(all).filter(|_| !is_disputed(all))
}

pub struct Standing<'a> {
    pub comments: Topics<'a>,
    /// For each student and group who is here.
    pub present: Vec<Topics<'a>>,
    /// For each key that means nobody who is here.
    pub absent: BTreeMap<&'a str, Topics<'a>>,
    /// For each who is here, why it is unclear what is said of them.
    pub troubles: Vec<Option<Trouble>>,
    pub attendance: &'a Attendance,
    confirmed: HashMap<&'a ChangeId, Vec<&'a [Points]>>,
}

/// The marks of someone who is gone, and nobody has yet said who gets them.
pub struct Unclaimed<'a> {
    pub key: &'a str,
    pub name: &'a str,
    /// Those who are here and whose they may be.
    pub suspects: Vec<usize>,
    pub was_group: bool,
}

impl<'a> Standing<'a> {
    /// The order of the journal's actions makes no difference, and nor does one that is there twice.
    pub fn of(
        journal: impl Iterator<Item = &'a Action> + Clone,
        sheet: &'a Typed,
        attendance: &'a Attendance,
    ) -> Standing<'a> {
        let undone = journal.clone().chain(&sheet.actions).flat_map(|action| &action.undoes);
        let mut void = HashSet::<_>::from_iter(undone.map(|(id, index)| (id.as_str(), *index)));
        let (mut replaced, mut confirmed) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for action in journal.clone() {
            let is_undone = |index| void.contains(&(action.id.as_str(), index));
            for (_, change) in action.changes.iter().enumerate().filter(|(at, _)| !is_undone(*at)) {
                replaced.extend(change.replaces.iter().map(|(id, index)| (id.as_str(), *index)));
            }
            if !(0..action.changes.len()).any(is_undone) {
                for (mark, beside) in &action.confirms {
                    confirmed.entry(mark).or_default().push(beside.as_slice());
                }
            }
        }
        void.extend(replaced);
        let count = attendance.present.len();
        let mut standing = Standing {
            comments: Topics::new(),
            present: vec![Topics::new(); count],
            absent: BTreeMap::new(),
            troubles: (0..count).map(|n| sheet.troubles.get(&n).cloned()).collect(),
            attendance,
            confirmed,
        };
        let cells = sheet.actions.iter().map(|cell| (cell, true));
        let mut actions = Vec::from_iter(cells.chain(journal.map(|action| (action, false))));
        actions.sort_by_key(|(action, _)| (&action.at, action.identity()));
        actions.dedup_by_key(|(action, is_in_sheet)| (action.identity(), *is_in_sheet));
        for (action, is_in_sheet) in actions {
            for (index, change) in action.changes.iter().enumerate() {
                if void.contains(&(action.id.as_str(), index)) {
                    continue;
                }
                let topics = match (&change.topic, attendance.place(&change.owner)) {
                    (Topic::Comment { .. }, _) => &mut standing.comments,
                    (_, Some(n)) => &mut standing.present[n],
                    (_, None) => standing.absent.entry(&change.owner).or_default(),
                };
                topics.entry(&change.topic).or_default().push(Said {
                    change,
                    action,
                    is_in_sheet,
                    index,
                });
            }
        }
        for Unclaimed { name, suspects, .. } in standing.unclaimed() {
            for n in suspects {
                standing.troubles[n].get_or_insert(Trouble::Unclaimed { name: name.to_owned() });
            }
        }
        standing
    }

    fn topics(&self, owner: &str) -> Option<&Topics<'a>> {
        self.attendance.place(owner).map(|n| &self.present[n]).or(self.absent.get(owner))
    }

    /// All that stands for one topic.
    pub fn on(&self, owner: &str, topic: &Topic) -> &[Said<'a>] {
        let is_shared = matches!(topic, Topic::Comment { .. });
        let topics = if is_shared { Some(&self.comments) } else { self.topics(owner) };
        topics.and_then(|topics| topics.get(topic)).map_or(&[], Vec::as_slice)
    }

    pub fn ids_on(&self, owner: &str, topic: &Topic) -> Vec<ChangeId> {
        self.on(owner, topic).iter().map(Said::id).collect()
    }

    pub fn wordings(&self, comment: &str) -> &[Said<'a>] {
        self.on("", &Topic::Comment { id: comment.to_owned() })
    }

    /// The key of the student or group at this place.
    pub fn key(&self, place: usize) -> &'a str {
        &self.attendance.present[place].keys[0]
    }

    /// The place of a student, and then that of their group if they have one.
    pub fn own_and_group(&self, n: usize) -> impl DoubleEndedIterator<Item = usize> + use<> {
        [n].into_iter().chain(self.attendance.groups[n])
    }

    /// Whose marks the desk changes for this student. It is their group's, unless they were marked
    /// alone at the desk.
    pub fn owner(&self, n: usize) -> usize {
        let is_marking = |Said { change, action, .. }: &Said| {
            let is_pin = matches!(change.topic, Topic::Pin { .. });
            !action.is_cell && change.value.iter().any(|value| is_pin || value.mark().is_some())
        };
        let is_alone = self.present[n].values().flatten().any(is_marking);
        self.attendance.groups[n].filter(|_| !is_alone).unwrap_or(n)
    }

    /// The marker's choice of this student's files, or nothing.
    pub fn chosen_file(&self, n: usize) -> &'a str {
        let chosen = |place| match agreed(self.on(self.key(place), &Topic::File))? {
            (_, Value::File { name }) => Some(name.as_str()),
            _ => None,
        };
        self.own_and_group(n).find_map(chosen).unwrap_or_default()
    }

    /// The points that a mark must take into account, each with whoever gave it. For a
    /// criterion they are its comments'. For the total they are all that the desk has given.
    pub fn beside_with_authors(&self, owner: &str, mark: &Topic) -> Vec<(Points, &'a str)> {
        let is_total = *mark == Topic::Override { check: None };
        let given = |(&topic, all): (&&Topic, &Vec<Said<'a>>)| {
            let (said, value) = latest(all)?;
            let Topic::Pin { comment, .. } = topic else {
                let counts = is_total && topic != mark && !said.action.is_cell;
                let points = value.mark().filter(|_| counts && !value.follows_comments())?;
                return Some(((topic.heading()?, points), said.action.by.as_str()));
            };
            let (_, Value::Wording { points, criterion: Some(under), .. }) =
                latest(self.wordings(comment))?
            else {
                return None;
            };
            let counts = is_total || matches!(mark, Topic::Criterion { name } if name == under);
            (counts && *points != 0.0).then(|| ((comment.clone(), *points), &*said.action.by))
        };
        let mut all = Vec::from_iter(self.topics(owner).into_iter().flatten().filter_map(given));
        all.sort_by(|((a, _), _), ((b, _), _)| a.cmp(b));
        all
    }

    pub fn beside(&self, owner: &str, mark: &Topic) -> Vec<Points> {
        self.beside_with_authors(owner, mark).into_iter().map(|(points, _)| points).collect()
    }

    /// Each list of points that someone has seen beside this mark: its giver, and any who confirmed it.
    pub fn seen_beside(&self, mark: &Said<'a>) -> Vec<&'a [Points]> {
        let later = self.confirmed.get(&mark.id()).into_iter().flatten().copied();
        mark.change.beside.as_deref().into_iter().chain(later).collect()
    }

    /// Is this mark still to be given for this student, and would their owner's comments be all of theirs?
    pub fn is_open(&self, n: usize, mark: &Topic) -> bool {
        self.own_and_group(n).all(|place| {
            let key = self.key(place);
            latest(self.on(key, mark)).is_none()
                && (place == self.owner(n) || self.beside(key, mark).is_empty())
        })
    }

    pub fn unclaimed(&self) -> Vec<Unclaimed<'a>> {
        let Attendance { present, absent, meanings, .. } = self.attendance;
        let keys =
            absent.iter().flat_map(|one| one.keys.iter().map(|key| (key.as_str(), &*one.name)));
        let names =
            HashMap::<&str, &str>::from_iter(keys.filter(|(key, _)| self.absent.contains_key(key)));
        let is_open = |(key, topics): &(&&str, &Topics)| {
            topics.values().any(|all| latest(all).is_some())
                && agreed(self.on(key, &Topic::Claimed)).is_none()
        };
        let describe = |(&key, _): (&&'a str, &Topics)| {
            let meaning = meanings.get(key);
            Unclaimed {
                key,
                name: names.get(key).unwrap_or(&key),
                suspects: meaning.map(|meaning| meaning.suspects(present)).unwrap_or_default(),
                was_group: matches!(meaning, Some(Meaning::WasGroupOf(_))),
            }
        };
        self.absent.iter().filter(is_open).map(describe).collect()
    }
}
