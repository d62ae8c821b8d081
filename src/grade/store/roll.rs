//! Who each key in the folder means in this run. It is pure.

use std::collections::{HashMap, HashSet};

use super::belonging::has_new_work;
use super::ledger::Known;
use super::placing::Placement;
use crate::grade::intake::{Keys, Student};

/// Each number is a place in the list of students and groups.
#[derive(Clone, Debug)]
pub enum Meaning {
    Is(usize),
    MayBe(Vec<usize>),
    /// Someone who is not here, unless it is under a wholly new name.
    Gone(Box<Known>),
}

pub struct Roll {
    /// The key of each who is here.
    pub keys: Vec<String>,
    pub meanings: HashMap<String, Meaning>,
    /// Those whose work is not what the last run saw.
    pub with_new_work: Vec<usize>,
    /// Everyone whom the folder has now met. Those who are here come first, in their order.
    pub people: Vec<Known>,
}

impl Roll {
    /// Those who were met before keep their keys. The others take their own, if nobody has had it.
    pub fn call(known: Vec<Known>, placements: Vec<Placement>, here: &[&Student]) -> Roll {
        let mut keys = Keys::default();
        known.iter().flat_map(|one| &one.keys).for_each(|key| drop(keys.take(key)));
        let run = known.iter().map(|one| one.last_run.saturating_add(1)).max().unwrap_or(0);
        let mut present =
            vec![Known { first_run: run, last_run: run, ..Known::default() }; here.len()];
        let (mut absent, mut with_new_work) = (Vec::new(), Vec::new());
        for (one, placement) in known.into_iter().zip(placements) {
            let Placement::On(n) = placement else {
                absent.push((Known { present: false, ..one }, placement));
                continue;
            };
            if has_new_work(&one.identity, &here[n].identity) == Some(true) {
                with_new_work.push(n);
            }
            if one.present {
                present[n].first_run = present[n].first_run.min(one.first_run);
            }
            present[n].keys.extend(one.keys);
            present[n].identity.update(&one.identity);
        }
        for (one, student) in present.iter_mut().zip(here) {
            if one.keys.is_empty() {
                one.keys.push(keys.take(&student.key));
            }
            one.identity.update(&student.identity);
            (one.name, one.present) = (student.name.clone(), true);
        }
        let own_keys = Vec::from_iter(present.iter().map(|one| one.keys[0].clone()));
        let mut members: HashMap<&String, Vec<String>> = HashMap::new();
        for (student, key) in here.iter().zip(&own_keys) {
            student
                .group
                .iter()
                .for_each(|group| members.entry(group).or_default().push(key.clone()));
        }
        for one in present.iter_mut().filter(|one| one.identity.is_group) {
            one.members = members.remove(&one.name).unwrap_or_default();
        }
        let meanings = meanings(&present, &absent, here);
        let people = present.into_iter().chain(absent.into_iter().map(|(one, _)| one)).collect();
        Roll { keys: own_keys, meanings, with_new_work, people }
    }
}

fn meanings(
    present: &[Known],
    absent: &[(Known, Placement)],
    here: &[&Student],
) -> HashMap<String, Meaning> {
    let mut numbers: HashMap<&String, usize> = HashMap::new();
    for (n, one) in present.iter().enumerate() {
        numbers.extend(one.keys.iter().map(|key| (key, n)));
    }
    let mut meanings =
        HashMap::from_iter(numbers.iter().map(|(&key, &n)| (key.clone(), Meaning::Is(n))));
    for (one, placement) in absent {
        let members =
            Vec::from_iter(one.members.iter().filter_map(|key| numbers.get(key).copied()));
        let meaning = match placement {
            Placement::Among(candidates) => Meaning::MayBe(candidates.clone()),
            _ if !members.is_empty() => Meaning::MayBe(members),
            _ => Meaning::Gone(Box::new(one.clone())),
        };
        meanings.extend(one.keys.iter().map(|key| (key.clone(), meaning.clone())));
    }
    // A sheet that is older than the ledger has the keys that students get in a new folder.
    let mut seen = HashSet::new();
    let repeated = HashSet::<&String>::from_iter(
        here.iter().map(|one| &one.unenrolled_key).filter(|&key| !seen.insert(key)),
    );
    for (n, student) in here.iter().enumerate() {
        for key in [&student.key, &student.unenrolled_key]
            .into_iter()
            .filter(|key| !key.is_empty() && !repeated.contains(key))
        {
            meanings.entry(key.clone()).or_insert(Meaning::Is(n));
        }
    }
    meanings
}
