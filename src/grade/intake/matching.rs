//! Decides whose each turn-in is, by the roster. Where there are two readings, it takes neither.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::directory::Directory;
use super::group_column::{Group, groups_in};
use super::names::{base, own_words};
use super::roster::Roster;
use super::submission::Puzzle;
use super::systems::System;
use super::turn_ins::TurnIn;
use crate::grade::notice::Notice;
use crate::grade::spelling::{may_be_one_name, squeezed};

/// A column with a larger group than this is taken to hold sections.
pub const LARGEST_GROUP: usize = 8;
/// How many namesakes a message lists.
const MOST_LISTED: usize = 5;

#[derive(Clone, Debug)]
pub enum Match {
    Person(usize),
    /// It bears the name of this group, or several people's `submission` cells name it.
    Group(Group),
    /// It may be any of these people's.
    Unsure(Puzzle, Vec<usize>),
    Nobody,
}

pub struct Matcher<'a> {
    roster: &'a Roster,
    directory: &'a Directory,
    /// The roster's column of groups, and those groups by their squeezed names.
    pub group_column: Option<usize>,
    pub groups: BTreeMap<String, Vec<Group>>,
    /// Whether the column holds sections, in which case there are no groups.
    pub has_huge_group: bool,
    /// Those whose `submission` cell names some turn-in.
    claimants: HashSet<usize>,
    /// Whether the ids in the download are groups' and not people's, as Moodle's may be.
    pub ids_are_groups: bool,
    /// Words such as `cs101`, which most turn-ins have in their names and nobody has in theirs.
    everyones_words: HashSet<String>,
}

impl<'a> Matcher<'a> {
    pub fn new(roster: &'a Roster, directory: &'a Directory, turn_ins: &[TurnIn]) -> Matcher<'a> {
        let moodles = turn_ins.iter().filter(|one| one.system == Some(System::Moodle));
        let moodles = Vec::from_iter(moodles.map(|one| squeezed(&one.owner.name)));
        let holds_their_names = |&at: &usize| {
            let cells = HashSet::<String>::from_iter(roster.sheet.cells(at).map(squeezed));
            2 * moodles.iter().filter(|name| cells.contains(*name)).count() > moodles.len()
        };
        let mut others = (0..roster.sheet.headings.len()).filter(|at| {
            !moodles.is_empty() && !roster.columns.identifying(&roster.sheet).contains(at)
        });
        let moodles_column =
            others.find(holds_their_names).filter(|&at| Some(at) != roster.columns.submission);
        let group_column = moodles_column.or(roster.columns.group);

        let mut listed =
            group_column.map(|column| groups_in(roster, directory, column)).unwrap_or_default();
        let has_huge_group = moodles_column.is_none()
            && listed.iter().any(|group| group.members.len() > LARGEST_GROUP);
        listed.retain(|_| !has_huge_group);
        let mut groups: BTreeMap<String, Vec<Group>> = BTreeMap::new();
        for group in listed {
            groups.entry(squeezed(&group.name)).or_default().push(group);
        }
        let claimants = turn_ins.iter().flat_map(|one| claimed_by(one, directory)).collect();

        let mut counts: HashMap<String, usize> = HashMap::new();
        for word in turn_ins.iter().flat_map(|one| own_words(&one.owner.name)) {
            *counts.entry(word).or_default() += 1;
        }
        counts
            .retain(|word, count| 2 * *count > turn_ins.len().max(2) && !directory.has_word(word));
        let (ids_are_groups, everyones_words) =
            (moodles_column.is_some(), counts.into_keys().collect());
        Matcher {
            roster,
            directory,
            group_column,
            groups,
            has_huge_group,
            claimants,
            ids_are_groups,
            everyones_words,
        }
    }

    /// What is doubtful but not in the way goes into `notices`.
    pub fn whose(&self, turn_in: &TurnIn, notices: &mut Vec<Notice>) -> Match {
        let members = claimed_by(turn_in, self.directory);
        match members[..] {
            [person] => Match::Person(person),
            [_, _, ..] => Match::Group(Group { name: base(&turn_in.path).to_owned(), members }),
            [] if turn_in.owner.is_anonymous => Match::Nobody,
            [] => match self.by_label(turn_in, notices) {
                // A system has one turn-in for each student, and the roster names another.
                Match::Person(person)
                    if turn_in.system.is_some() && self.claimants.contains(&person) =>
                {
                    Match::Nobody
                }
                found => found,
            },
        }
    }

    fn by_label(&self, turn_in: &TurnIn, notices: &mut Vec<Notice>) -> Match {
        let TurnIn { owner, path, .. } = turn_in;
        let group = self.by_group(turn_in);
        if self.ids_are_groups && turn_in.system.is_some() {
            return group.unwrap_or(Match::Nobody);
        }
        let is_exported = turn_in.system.is_some()
            && turn_in.system == self.roster.system
            && self.roster.columns.account.is_some();
        if is_exported {
            return self.by_account(turn_in, group, notices);
        }
        let mut people = Vec::new();
        if turn_in.system.is_some_and(System::has_public_ids) {
            // The roster's ids may be of another kind, and equal by chance.
            people = self.directory.by_whole(&owner.id);
            people.retain(|&person| self.may_be_called(person, &owner.name));
        }
        if people.is_empty() {
            let found =
                self.directory.by_name(&owner.name, |word| self.everyones_words.contains(word));
            people = found.people;
            if let (true, &[person], None) = (found.by_part, &people[..], &group) {
                notices.push(Notice::PartOfName {
                    path: path.clone(),
                    person: self.roster.described(person),
                });
            }
        }
        match (group, &people[..]) {
            (Some(Match::Group(group)), _)
                if people.iter().all(|one| group.members.contains(one)) =>
            {
                Match::Group(group)
            }
            (Some(Match::Group(group)), _) => self.one_of([people, group.members].concat()),
            (Some(unsure), _) => unsure,
            (None, _) => self.one_of(people),
        }
    }

    /// The download and the roster come from one system, so its id decides.
    fn by_account(
        &self,
        turn_in: &TurnIn,
        group: Option<Match>,
        notices: &mut Vec<Notice>,
    ) -> Match {
        let TurnIn { owner, path, system, .. } = turn_in;
        let people = self.directory.by_account(&owner.id);
        let &[person] = &people[..] else { return group.unwrap_or_else(|| self.one_of(people)) };
        let described = self.roster.described(person);
        match group {
            Some(Match::Group(group)) if group.members.contains(&person) => Match::Group(group),
            _ if self.may_be_called(person, &owner.name) => Match::Person(person),
            // Canvas puts a group's name, or a name that has since changed, beside the right id.
            None if *system == Some(System::Canvas)
                && self.directory.by_whole(&owner.name).is_empty() =>
            {
                notices.push(Notice::OtherName { path: path.clone(), person: described });
                Match::Person(person)
            }
            _ => {
                let people = [people, self.directory.by_whole(&owner.name)].concat();
                Match::Unsure(Puzzle::IdAndNameDisagree(described), people)
            }
        }
    }

    /// It is not their name if it is wholly someone else's, or nothing like theirs.
    fn may_be_called(&self, person: usize, name: &str) -> bool {
        let bearers = self.directory.by_whole(name);
        bearers.contains(&person)
            || (bearers.is_empty() && may_be_one_name(name, &self.roster.name(person)))
    }

    /// The group whose name it bears. Brightspace adds the name of the member who handed it in.
    fn by_group(&self, turn_in: &TurnIn) -> Option<Match> {
        let TurnIn { owner, system, .. } = turn_in;
        let mut own = own_words(&owner.name);
        own.retain(|word| !self.everyones_words.contains(word));
        let id = if system.is_some_and(|system| system != System::Canvas && system.has_public_ids())
        {
            &owner.id
        } else {
            ""
        };
        let names =
            [&owner.name, id, owner.name.split(" - ").next().unwrap_or_default(), &own.concat()];
        let (name, groups) =
            names.iter().find_map(|name| Some((name, self.groups.get(&squeezed(name))?)))?;
        let exact = groups.iter().find(|group| group.name == *name);
        Some(match (exact, &groups[..]) {
            (Some(group), _) | (None, [group]) => Match::Group(group.clone()),
            _ => self.one_of(groups.iter().flat_map(|group| group.members.clone()).collect()),
        })
    }

    fn one_of(&self, people: Vec<usize>) -> Match {
        match people[..] {
            [] => Match::Nobody,
            [person] => Match::Person(person),
            _ => {
                let listed = people.iter().take(MOST_LISTED).map(|&one| self.roster.described(one));
                Match::Unsure(Puzzle::Namesakes(listed.collect()), people)
            }
        }
    }
}

/// Those whose `submission` cell names the turn-in.
fn claimed_by(TurnIn { owner, path, .. }: &TurnIn, directory: &Directory) -> Vec<usize> {
    let mut claims =
        [base(path), &owner.id, &owner.name].into_iter().map(|name| directory.by_submission(name));
    claims.find(|people| !people.is_empty()).unwrap_or_default()
}
