//! Makes a submission for each student, from the turn-ins and the roster.

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use super::directory::Directory;
use super::groups;
use super::identity::{Identity, places};
use super::layout::is_code_name;
use super::matching::{Match, Matcher};
use super::names::{base, is_generic};
use super::roster::Roster;
use super::submission::{Puzzle, Student, Submission};
use super::systems::System;
use super::turn_ins::{Origin, TurnIn};
use super::work::MAX_SOURCE;
use crate::files::digest;
use crate::grade::notice::Notice;
use crate::grade::spelling::{normal, squeezed, unpadded, words};

/// The students, and the groups that they are in. A group is described as a student is.
#[derive(Default)]
pub struct Enrolment {
    pub submissions: Vec<Submission>,
    pub groups: Vec<Student>,
}

/// Without a roster, each turn-in is a student.
pub fn without_roster(turn_ins: &[TurnIn], notices: &mut Vec<Notice>) -> Enrolment {
    let mut students = owners(turn_ins);
    allow_for_moodle_groups(turn_ins, &mut students, notices);
    let mut first_called: HashMap<String, &str> = HashMap::new();
    let is_download = turn_ins.iter().any(|one| one.system.is_some());
    for one in turn_ins.iter().filter(|one| one.system.is_none() && one.origin == Origin::InClass) {
        let path = one.path.clone();
        if is_download {
            notices.push(Notice::Stray { path });
        } else if is_generic(&one.owner.name) {
            notices.push(Notice::NoOwnName { path });
        } else if let Some(other) = first_called.insert(normal(&one.owner.name), &one.path) {
            notices.push(Notice::SameName { path, other: other.to_owned() });
        }
    }
    let alone = |(student, one): (Student, &TurnIn)| submission(student, &[one]);
    Enrolment {
        submissions: students.into_iter().zip(turn_ins).map(alone).collect(),
        groups: Vec::new(),
    }
}

/// Only Moodle's worksheet can tell whether its numbers are students' or groups'. Without that, no
/// mark goes back under a number if some names look like groups'.
fn allow_for_moodle_groups(turn_ins: &[TurnIn], owners: &mut [Student], notices: &mut Vec<Notice>) {
    let group_words = "team group pair gruppe groupe grupo gruppo groep grupp equipe équipe equipo";
    let is_group_word = |word: &String| {
        group_words.split(' ').any(|known| known == word.trim_end_matches(char::is_numeric))
    };
    let moodles = Vec::from_iter(turn_ins.iter().filter(|one| one.system == Some(System::Moodle)));
    if moodles
        .iter()
        .any(|one| one.owner.id.is_empty() || words(&one.owner.name).iter().any(is_group_word))
    {
        notices.push(Notice::GroupsWithoutWorksheet);
        owners.iter_mut().for_each(Student::disown_id);
    } else if moodles.len() > 1 {
        notices.push(Notice::NoWorksheet);
    }
}

/// Students come in the order of their work, and then those who have none in the roster's.
pub fn with_roster(
    turn_ins: &[TurnIn],
    roster: &Roster,
    directory: &Directory,
    notices: &mut Vec<Notice>,
) -> Enrolment {
    let (mut owners, matcher) = (owners(turn_ins), Matcher::new(roster, directory, turn_ins));
    if matcher.ids_are_groups {
        owners.iter_mut().for_each(Student::disown_id);
    } else if roster.system != Some(System::Moodle) {
        allow_for_moodle_groups(turn_ins, &mut owners, notices);
    }
    let mut matches = Vec::from_iter(turn_ins.iter().map(|one| matcher.whose(one, notices)));
    groups::part_rivals(turn_ins, &mut matches);
    let works = Vec::from_iter(owners.iter().map(|owner| owner.identity.work.clone()));
    let groups = groups::sharing(roster, &matcher, &matches, &works, notices);

    // For each person: the turn-ins that bear their name, and one that may be theirs.
    let mut own = vec![Vec::new(); roster.people().len()];
    let mut may_own = vec![None; own.len()];
    let mut of_groups: HashMap<&str, Vec<usize>> = HashMap::new();
    // Each submission, with the number of its first turn-in.
    let mut found: Vec<(usize, Submission)> = Vec::new();
    for (n, (one, matched)) in turn_ins.iter().zip(&matches).enumerate() {
        let mut student = owners[n].clone();
        match matched {
            Match::Person(person) => own[*person].push(n),
            Match::Group(group) => of_groups.entry(&group.name).or_default().push(n),
            Match::Unsure(puzzle, people) => {
                people.iter().for_each(|&person| may_own[person] = Some(n));
                student.puzzle = Some(puzzle.clone());
            }
            Match::Nobody if one.owner.is_anonymous => {}
            Match::Nobody => notices.push(Notice::NotOnRoster { path: one.path.clone() }),
        }
        if matches!(matched, Match::Unsure(..) | Match::Nobody) {
            // The id may be a group's, or one from another course.
            if matches!(student.puzzle, Some(Puzzle::IdAndNameDisagree(_))) {
                student.disown_id();
            } else if roster.system == one.system && !one.owner.is_anonymous {
                student.returned = None;
            }
            found.push((n, submission(student, &[one])));
        }
    }

    let mut enrolment = Enrolment::default();
    let mut shared = vec![None; own.len()];
    for group in &groups {
        let named = of_groups.remove(group.name.as_str()).unwrap_or_default();
        enrolment.groups.push(as_group(&group.name, named.first().map(|&n| &owners[n])));
        let members = group.members.iter().flat_map(|&person| own[person].clone());
        let all = Vec::from_iter(named.into_iter().chain(members));
        let unsure = group.members.iter().find_map(|&person| may_own[person]);
        for &person in &group.members {
            (shared[person], may_own[person]) = (Some((&group.name, all.clone())), unsure);
        }
    }
    let is_anonymous = turn_ins
        .iter()
        .zip(&matches)
        .any(|(one, found)| one.owner.is_anonymous && matches!(found, Match::Nobody));
    for person in roster.people() {
        let numbers = shared[person].as_ref().map_or(&own[person], |(_, all)| all);
        // Whoever is left may be any of those who have no name.
        if numbers.is_empty() && is_anonymous {
            continue;
        }
        let mut student = enrolled(roster, person, own[person].first().map(|&n| &owners[n]));
        student.group = shared[person].as_ref().map(|(name, _)| name.to_string());
        student.puzzle = may_own[person].map(|n| Puzzle::MayOwn(turn_ins[n].path.clone()));
        if let Some(&first) = numbers.first().filter(|_| own[person].is_empty()) {
            take_groups_work(&mut student, &owners[first]);
        }
        if student.group.is_some() && own[person].is_empty() && student.timing.time.is_none() {
            // The roster has the time in the row of whoever handed in.
            let timed = numbers.iter().find_map(|&n| match matches[n] {
                Match::Person(partner) => Some(roster.timing(partner)),
                _ => None,
            });
            student.timing = timed.unwrap_or(student.timing);
        }
        let theirs = Vec::from_iter(numbers.iter().map(|&n| &turn_ins[n]));
        found.push((numbers.first().copied().unwrap_or(usize::MAX), submission(student, &theirs)));
    }
    found.sort_by_key(|(first, _)| *first);
    enrolment.submissions = found.into_iter().map(|(_, submission)| submission).collect();
    enrolment
}

fn submission(student: Student, turn_ins: &[&TurnIn]) -> Submission {
    Submission {
        student,
        path: turn_ins.first().map(|one| one.path.clone()).unwrap_or_default(),
        entries: turn_ins.iter().flat_map(|one| one.entries.clone()).collect(),
        on_command_line: matches!(turn_ins, [only] if only.origin == Origin::File),
    }
}

/// Who each turn-in is from, going by the download alone.
fn owners(turn_ins: &[TurnIn]) -> Vec<Student> {
    let places = places(turn_ins.iter().map(|one| one.path.as_str()));
    let mut students =
        Vec::from_iter(turn_ins.iter().zip(places).map(|(one, place)| owner(one, place)));
    let mut bearers: HashMap<String, Vec<usize>> = HashMap::new();
    for (n, student) in students.iter().enumerate() {
        bearers.entry(student.key.clone()).or_default().push(n);
    }
    // Where names collide, the path tells them apart. Where a system's ids do, one is not true.
    for rivals in bearers.into_values().filter(|rivals| rivals.len() > 1) {
        for &n in &rivals {
            let other = if n == rivals[0] { rivals[1] } else { rivals[0] };
            let student = &mut students[n];
            student.puzzle = student.system.map(|_| Puzzle::Rival(turn_ins[other].path.clone()));
            student.key = key_by_path(&turn_ins[n].path);
            student.unenrolled_key.clone_from(&student.key);
            student.disown_id();
        }
    }
    students
}

fn owner(turn_in: &TurnIn, place: String) -> Student {
    let TurnIn { system, owner, path, origin, returned, file_ids, .. } = turn_in;
    let id = system.map(|_| owner.id.clone()).filter(|id| !id.is_empty());
    let key = match (system.zip(id.as_ref()), origin) {
        (Some((system, id)), _) => system.key(id),
        (None, Origin::InClass) => format!("name:{}", base(path)),
        (None, Origin::Folder | Origin::File) => key_by_path(path),
    };
    let name = if owner.name.is_empty() { owner.id.clone() } else { owner.name.clone() };
    let mut identity = Identity {
        file_ids: file_ids.iter().cloned().collect(),
        place: Some(place),
        work: digest_of_code(turn_in),
        ..Identity::default()
    };
    identity.add_name(&name);
    if *system == Some(System::Classroom) {
        // Without its roster, the same clone is a folder like any other.
        identity.add_name_of_entry(path);
    }
    if let Some((system, id)) = system.zip(id.as_ref()).filter(|_| !owner.is_id_guessed) {
        let kind =
            if owner.is_anonymous { format!("{system}, anonymous") } else { system.to_string() };
        identity.accounts.insert(kind, unpadded(id).to_lowercase());
    }
    Student {
        name,
        unenrolled_key: key.clone(),
        key,
        is_importable: id.is_some() && !owner.is_anonymous,
        id,
        system: *system,
        identity,
        returned: returned.clone(),
        ..Student::default()
    }
}

/// The same for `./a/b/` as for `a/b`.
fn key_by_path(path: &str) -> String {
    let parts = Path::new(path).components().filter(|part| *part != Component::CurDir);
    format!("file:{}", PathBuf::from_iter(parts).display())
}

/// The same for the same files, whatever they are called. `None` if there is no code.
fn digest_of_code(turn_in: &TurnIn) -> Option<String> {
    let code = turn_in.entries.iter().filter(|entry| !entry.replaced && is_code_name(&entry.name));
    let digests = code.take(100).filter_map(|entry| {
        let mut bytes = Vec::new();
        let file = std::fs::File::open(entry.content.as_ref().ok()?).ok()?;
        file.take(MAX_SOURCE).read_to_end(&mut bytes).ok().map(|_| digest(bytes))
    });
    let mut digests = Vec::from_iter(digests);
    digests.sort();
    (!digests.is_empty()).then(|| digest(digests.concat()))
}

/// A person on the roster. `owner` is who their own turn-in says that they are.
fn enrolled(roster: &Roster, person: usize, owner: Option<&Student>) -> Student {
    let mut student = owner.cloned().unwrap_or_default();
    let (name, account) = (roster.name(person), roster.system.zip(roster.account(person)));
    // With a roster, a key does not depend on whether or how the student handed in.
    let is_roster_better = student.system.is_none() || !student.is_importable;
    if is_roster_better {
        let by_name = || format!("roster:{name} {}", roster.first_id(person)).trim().to_owned();
        student.key = account.map_or_else(by_name, |(system, id)| system.key(id));
        student.id = account.map(|(_, id)| id.to_owned());
    }
    if let Some((system, id)) = account {
        student.identity.accounts.insert(system.to_string(), unpadded(id).to_lowercase());
    }
    let ids = roster.ids(person).into_iter();
    let ids = ids.map(|(heading, id)| (heading.to_owned(), unpadded(&squeezed(id)).to_owned()));
    (student.identity.ids, student.identity.enrolled) = (BTreeMap::from_iter(ids), true);
    student.identity.add_name(&name);
    if !name.is_empty() {
        student.name = name;
    } else if student.name.is_empty() {
        student.name = roster.first_id(person).to_owned();
    }
    Student { enrolled: Some(person), timing: roster.timing(person), ..student }
}

/// Some versions of Moodle take the number on a group's feedback for a person's, so none goes back.
fn take_groups_work(student: &mut Student, owner: &Student) {
    student.system = owner.system;
    student.returned = owner.returned.clone().filter(|_| owner.system != Some(System::Moodle));
}

/// `owner` is who the turn-in that bears its name says that it is.
fn as_group(name: &str, owner: Option<&Student>) -> Student {
    let mut identity = owner.map(|owner| owner.identity.clone()).unwrap_or_default();
    identity.accounts.clear();
    identity.is_group = true;
    identity.add_name(name);
    let unenrolled_key = owner.map(|owner| owner.key.clone()).unwrap_or_default();
    Student {
        name: name.to_owned(),
        key: format!("group:{name}"),
        unenrolled_key,
        identity,
        ..Student::default()
    }
}
