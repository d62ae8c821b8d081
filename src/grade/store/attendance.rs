//! Who is in today's class and who has left it, and whose each stored key is now. It is pure.

use std::collections::{HashMap, HashSet};

use serde_json::json;

use super::ledger::{Known, Marked};
use super::matching::{Match, are_distinct};
use super::wrong_folder::has_new_work;
use crate::files::digest;
use crate::grade::assignment::Check;
use crate::grade::intake::{Identity, Keys, Student};
use crate::grade::score::{Review, SaidLate};

/// Each number is a place in the list of students and groups.
#[derive(Clone, Debug)]
pub enum Meaning {
    Is(usize),
    MayBe(Vec<usize>),
    WasGroupOf(Vec<usize>),
    /// Someone who is not here, unless it is under a wholly new name.
    Gone(Box<Known>),
}

impl Meaning {
    /// Those among `here` who may be meant.
    pub fn suspects(&self, here: &[Known]) -> Vec<usize> {
        match self {
            Meaning::Is(n) => vec![*n],
            Meaning::MayBe(candidates) | Meaning::WasGroupOf(candidates) => candidates.clone(),
            // Whoever came after they left may be the same student under a new name.
            Meaning::Gone(gone) => {
                let newcomers = (0..here.len()).filter(|&n| here[n].first_run > gone.last_run);
                newcomers.filter(|&n| !are_distinct(&gone.identity, &here[n].identity)).collect()
            }
        }
    }
}

pub struct Attendance {
    /// Those who are here, in their order.
    pub present: Vec<Known>,
    /// All the others whom the folder has met.
    pub absent: Vec<Known>,
    pub meanings: HashMap<String, Meaning>,
    /// For each who is here, the work that the last run saw.
    last_seen: Vec<Option<String>>,
}

/// Changes with a new upload. `None` if there is no work.
fn version_of(identity: &Identity) -> Option<String> {
    let ids = Vec::from_iter(identity.file_ids.iter().map(|id| json!(id).to_string()));
    Some(digest(format!("{} {{{}}}", identity.work.as_ref()?, ids.join(", "))))
}

/// Changes with a person's row of marks. `class.json` keeps it, so this spelling must never change.
fn version_of_row(
    Review { marks, checks, overridden, late, file, comment, .. }: &Review,
) -> String {
    let check_name = |check: &Check| match check {
        Check::LegalPos => "LegalPos".to_owned(),
        Check::EmptySquare => "EmptySquare".to_owned(),
        other => other.name()[..1].to_uppercase() + &other.name()[1..],
    };
    let marks = Vec::from_iter(
        marks.iter().map(|(name, points)| format!("{}: {}", json!(name), json!(points))),
    );
    let checks = Vec::from_iter(
        checks.iter().map(|(check, points)| format!("{}: {}", check_name(check), json!(points))),
    );
    let late = late.map(|late| match late {
        SaidLate::No => "No".to_owned(),
        SaidLate::Yes => "Yes".to_owned(),
        SaidLate::Days(days) => format!("Days({days})"),
    });
    let [overridden, late] = [overridden.map(|mark| json!(mark).to_string()), late]
        .map(|said| said.map_or("None".to_owned(), |said| format!("Some({said})")));
    digest(format!(
        "{{{}}} {{{}}} {overridden} {late} {file} {comment}",
        marks.join(", "),
        checks.join(", ")
    ))
}

impl Attendance {
    /// Those who were met before keep their keys. The others take their own, if nobody has had it.
    pub fn new(known: Vec<Known>, matches: Vec<Match>, here: &[&Student]) -> Attendance {
        let mut keys = Keys::default();
        known.iter().flat_map(|one| &one.keys).for_each(|key| drop(keys.take(key)));
        let run = known.iter().map(|one| one.last_run.saturating_add(1)).max().unwrap_or(0);
        let mut present =
            vec![Known { first_run: run, last_run: run, ..Known::default() }; here.len()];
        let (mut absent, mut last_seen) = (Vec::new(), vec![None; here.len()]);
        for (one, found) in known.into_iter().zip(matches) {
            let Match::One(n) = found else {
                absent.push((Known { present: false, ..one }, found));
                continue;
            };
            if let Some(is_new) = has_new_work(&one.identity, &here[n].identity) {
                last_seen[n] = version_of(if is_new { &one.identity } else { &here[n].identity });
                // The same work may have gained ids, as when anonymous grading ends.
                let is_current = |marked: &Marked| {
                    !is_new && Some(&marked.work) == version_of(&one.identity).as_ref()
                };
                present[n].marked = one.marked.clone().map(|marked| match &last_seen[n] {
                    Some(work) if is_current(&marked) => Marked { work: work.clone(), ..marked },
                    _ => marked,
                });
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
        Attendance {
            present,
            absent: absent.into_iter().map(|(one, _)| one).collect(),
            meanings,
            last_seen,
        }
    }

    pub fn keys(&self) -> Vec<String> {
        self.present.iter().map(|one| one.keys[0].clone()).collect()
    }

    /// A number from 1 for each who is here. It says nothing of their name, and those who come
    /// later do not change it.
    pub fn seat_numbers(&self) -> Vec<usize> {
        let seniority = |one: &Known| (one.first_run, one.identity.is_group, digest(&one.keys[0]));
        let mut all = Vec::from_iter(self.present.iter().chain(&self.absent).map(seniority));
        all.sort();
        let ranks = self.present.iter().map(seniority);
        ranks.map(|rank| all.partition_point(|other| *other < rank) + 1).collect()
    }

    /// Notes which work each row was last changed for. Gives those whose work is newer than that.
    pub fn marked_on_older_work(&mut self, reviews: &[Review]) -> Vec<usize> {
        let mut found = Vec::new();
        for (n, (one, review)) in self.present.iter_mut().zip(reviews).enumerate() {
            let judges_work = review.overridden.is_some()
                || review.late.is_some()
                || !review.marks.is_empty()
                || !review.checks.is_empty();
            let Some(now) = version_of(&one.identity).filter(|_| judges_work) else { continue };
            let row = version_of_row(review);
            let unchanged = one.marked.take().filter(|marked| marked.row == row);
            let marked = unchanged
                .unwrap_or(Marked { row, work: self.last_seen[n].clone().unwrap_or(now.clone()) });
            if marked.work != now {
                found.push(n);
            }
            one.marked = Some(marked);
        }
        found
    }
}

fn meanings(
    present: &[Known],
    absent: &[(Known, Match)],
    here: &[&Student],
) -> HashMap<String, Meaning> {
    let mut numbers: HashMap<&String, usize> = HashMap::new();
    for (n, one) in present.iter().enumerate() {
        numbers.extend(one.keys.iter().map(|key| (key, n)));
    }
    let mut meanings =
        HashMap::from_iter(numbers.iter().map(|(&key, &n)| (key.clone(), Meaning::Is(n))));
    for (one, found) in absent {
        let members =
            Vec::from_iter(one.members.iter().filter_map(|key| numbers.get(key).copied()));
        let meaning = match found {
            Match::Among(candidates) => Meaning::MayBe(candidates.clone()),
            _ if !members.is_empty() => Meaning::WasGroupOf(members),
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

#[test]
fn a_version_of_work_is_spelt_as_it_has_always_been() {
    let file_ids = ["9001", "9002"].map(str::to_owned).into();
    let identity = Identity { work: Some("abc".to_owned()), file_ids, ..Identity::default() };
    assert_eq!(version_of(&identity), Some(digest(r#"abc {"9001", "9002"}"#)));
}
