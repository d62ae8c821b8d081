//! Reads a roster's column of groups.

use std::collections::{BTreeMap, HashMap};

use super::directory::Directory;
use super::roster::Roster;
use crate::grade::spelling::squeezed;

/// What people type for a student who is in no group, squeezed.
const NO_GROUP: &str = "0 x no none na nan null nogroup noteam nopartner solo single alone individual \
                        self unassigned tbd tba kein keine allein aucun seul ninguno geen";

#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub members: Vec<usize>,
}

/// A cell holds the group's name, or two partners' cells hold each other's.
pub fn groups_in(roster: &Roster, directory: &Directory, column: usize) -> Vec<Group> {
    let cell = |person: usize| roster.row(person).cell(column);
    let mut members: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for person in roster.people() {
        let name = match directory.by_whole(cell(person))[..] {
            [partner] if partner != person && directory.by_whole(cell(partner)) == [person] => {
                format!("{} and {}", cell(person.max(partner)), cell(person.min(partner)))
            }
            _ => cell(person).to_owned(),
        };
        members.entry(name).or_default().push(person);
    }
    let is_none = |name: &str| name.is_empty() || NO_GROUP.split(' ').any(|known| known == name);
    members.retain(|name, _| !is_none(&squeezed(name)));
    members.into_iter().map(|(name, members)| Group { name, members }).collect()
}

impl Group {
    /// Does it have several members in each of several sections? Then it may be one group from
    /// each, if every section numbers its groups from 1.
    pub fn spans_sections(&self, roster: &Roster) -> bool {
        let mut sizes = HashMap::new();
        for &person in &self.members {
            *sizes.entry(roster.section(person)).or_insert(0) += 1;
        }
        sizes.values().filter(|&&size| size > 1).count() > 1
    }
}
