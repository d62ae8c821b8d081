//! Decides which people share their work, and which turn-ins cannot all be one student's.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::matching::{Group, Match, Matcher};
use super::roster::Roster;
use super::submission::Puzzle;
use super::turn_ins::TurnIn;
use crate::grade::notice::Notice;

/// A column with larger groups than this is taken to hold sections.
pub const LARGEST_GROUP: usize = 8;

/// Withholds the turn-ins that a system has under different ids, if they match the same people.
pub fn part_rivals(turn_ins: &[TurnIn], matches: &mut [Match]) {
    let mut claims: HashMap<Vec<usize>, Vec<usize>> = HashMap::new();
    for (n, found) in matches.iter().enumerate().filter(|(n, _)| turn_ins[*n].system.is_some()) {
        match found {
            Match::Person(person) => claims.entry(vec![*person]).or_default().push(n),
            Match::Group(group) => claims.entry(group.members.clone()).or_default().push(n),
            _ => {}
        }
    }
    for (people, rivals) in claims {
        let ids = HashSet::<&String>::from_iter(rivals.iter().map(|&n| &turn_ins[n].owner.id));
        // Each member of a Brightspace group may hand in under the group's name.
        let is_by_members =
            rivals.iter().all(|&n| turn_ins[n].owner.name.contains(" - ")) && people.len() > 1;
        if ids.len() == 1 || is_by_members {
            continue;
        }
        for &n in &rivals {
            let other = if n == rivals[0] { rivals[1] } else { rivals[0] };
            matches[n] = Match::Unsure(Puzzle::Rival(turn_ins[other].path.clone()), people.clone());
        }
    }
}

/// The groups whose members share a mark. `works` has a digest of each turn-in's code.
pub fn sharing(
    roster: &Roster,
    matcher: &Matcher,
    matches: &[Match],
    works: &[Option<String>],
    notices: &mut Vec<Notice>,
) -> Vec<Group> {
    let mut groups: BTreeMap<&str, &Group> = BTreeMap::new();
    let mut own_works: HashMap<usize, &Option<String>> = HashMap::new();
    for (found, work) in matches.iter().zip(works) {
        match found {
            Match::Group(group) => drop(groups.insert(&group.name, group)),
            Match::Person(person) => drop(own_works.insert(*person, work)),
            _ => {}
        }
    }
    let listed =
        Vec::from_iter(matcher.groups.values().flatten().filter(|group| group.members.len() > 1));
    let versions = listed.iter().map(|group| {
        let works = group.members.iter().filter_map(|person| own_works.get(person)?.as_ref());
        HashSet::<&String>::from_iter(works).len()
    });
    let versions = Vec::from_iter(versions.filter(|&count| count > 0));
    let working_apart = versions.iter().filter(|&&count| count > 1).count();
    let are_sections = listed.iter().any(|group| group.members.len() > LARGEST_GROUP)
        || (working_apart > 1 && 2 * working_apart > versions.len());
    if !are_sections {
        let taken =
            HashSet::<usize>::from_iter(groups.values().flat_map(|group| group.members.clone()));
        let free =
            listed.iter().filter(|group| group.members.iter().all(|one| !taken.contains(one)));
        groups.extend(free.map(|&group| (group.name.as_str(), group)));
    } else if groups.is_empty() {
        let heading = roster.sheet.header.cell(matcher.group_column).to_owned();
        notices.push(Notice::GroupsAreSections { heading, largest: LARGEST_GROUP });
    }
    groups.into_values().cloned().collect()
}
