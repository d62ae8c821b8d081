//! Matches the people whom an earlier run stored with those in today's download. It is pure.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::known::Known;
use crate::grade::intake::{Identity, Student};
use crate::grade::spelling::may_be_one_name;

/// Each number is a place in the list of those who are here.
#[derive(Clone, Debug, PartialEq)]
pub enum Match {
    One(usize),
    /// They may be any of these, or none.
    Among(Vec<usize>),
    Nobody,
}

/// What two identities share. The fields are in order of weight, so the greater is the closer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    /// The same code, in the same place and under the same name.
    work: bool,
    /// For groups, the same members.
    account: bool,
    file_id: bool,
    id: bool,
    /// The same place, under the same name.
    place: bool,
    name: bool,
}

impl Likeness {
    fn is_proof(self) -> bool {
        self.work || self.account || self.file_id
    }
}

fn share_an_id(a: &Identity, b: &Identity) -> bool {
    a.ids.values().any(|id| b.ids.values().any(|other| id == other))
}

fn ids_conflict(a: &Identity, b: &Identity) -> bool {
    a.ids.keys().any(|heading| b.ids.contains_key(heading)) && !share_an_id(a, b)
}

fn likeness(a: &Identity, b: &Identity) -> Likeness {
    let name = !a.names.is_disjoint(&b.names);
    let place = name && a.place.is_some() && a.place == b.place;
    Likeness {
        work: place && a.work.is_some() && a.work == b.work,
        account: a.accounts.iter().any(|(kind, id)| b.accounts.get(kind) == Some(id))
            || (!a.members.is_empty() && a.members == b.members),
        file_id: !a.file_ids.is_disjoint(&b.file_ids),
        id: share_an_id(a, b),
        place,
        name,
    }
}

/// Is it certain that these are not the same student, or the same group?
pub fn are_distinct(a: &Identity, b: &Identity) -> bool {
    let accounts_conflict =
        a.accounts.iter().any(|(kind, id)| b.accounts.get(kind).is_some_and(|other| other != id));
    let like = likeness(a, b);
    accounts_conflict
        || (a.is_group && b.is_group && a.members.is_disjoint(&b.members))
        || (a.is_group && b.enrolled)
        || (b.is_group && a.enrolled)
        || (ids_conflict(a, b) && !like.name && !like.account && !like.file_id)
}

/// Could the folder have met one student as both of these? It could if one was a row of the roster
/// and the other some work that was matched with no row.
fn may_be_same_student(a: &Identity, b: &Identity) -> bool {
    let both_have_work = a.place.is_some() && b.place.is_some();
    let both_are_rows = a.enrolled && b.enrolled;
    !are_distinct(a, b) && !both_have_work && !both_are_rows
}

/// The closest to one known person, among those who are here.
struct Claim {
    closest: Vec<usize>,
    likeness: Likeness,
    is_sure: bool,
}

fn clues(identity: &Identity) -> impl Iterator<Item = &String> {
    let Identity { accounts, ids, names, file_ids, members, .. } = identity;
    accounts.values().chain(ids.values()).chain(names).chain(file_ids).chain(members)
}

pub fn match_known(known: &[Known], here: &[&Student]) -> Vec<Match> {
    let mut bearers: HashMap<&String, Vec<usize>> = HashMap::new();
    for (n, student) in here.iter().enumerate() {
        clues(&student.identity).for_each(|clue| bearers.entry(clue).or_default().push(n));
    }
    let by_key = HashMap::<&str, usize>::from_iter(
        here.iter().enumerate().map(|(n, one)| (one.key.as_str(), n)),
    );
    let places =
        here.iter().enumerate().filter_map(|(n, one)| Some((one.identity.place.as_ref()?, n)));
    let by_place = HashMap::<&String, usize>::from_iter(places);
    let twins = twins(known, here);
    let claim_of = |one: &Known| {
        let twin = by_key.get(one.keys[0].as_str()).filter(|_| twins.contains(&one.identity.names));
        let candidates = match twin {
            Some(&n) if here[n].identity == one.identity => BTreeSet::from([n]),
            _ => clues(&one.identity)
                .filter_map(|clue| bearers.get(clue))
                .flatten()
                .copied()
                .collect(),
        };
        claim(one, candidates, here).or_else(|| {
            // Release 0.1.0 took some systems' labels for names, and then only the path is the same.
            let place = one.identity.place.as_ref().filter(|_| !one.listed_paths.is_empty())?;
            let n = *by_place.get(place)?;
            let likeness = likeness(&one.identity, &here[n].identity);
            Some(Claim {
                closest: vec![n],
                likeness,
                is_sure: !are_distinct(&one.identity, &here[n].identity),
            })
        })
    };
    let claims = Vec::from_iter(known.iter().map(claim_of));

    // For each who is here: the claims of the known people to whom they alone are closest.
    let mut claims_on: Vec<Vec<(usize, &Claim)>> = vec![Vec::new(); here.len()];
    let mut matches = vec![Match::Nobody; known.len()];
    for (n, claim) in claims.iter().enumerate() {
        match claim {
            Some(claim @ Claim { closest, .. }) if closest.len() == 1 => {
                claims_on[closest[0]].push((n, claim))
            }
            Some(claim) => matches[n] = Match::Among(claim.closest.clone()),
            None => {}
        }
    }
    for (target, claims) in claims_on.into_iter().enumerate() {
        settle(target, claims, known).into_iter().for_each(|(n, found)| matches[n] = found);
    }
    matches
}

/// Decides between the known people, each given by their number, who are all closest to `target`.
fn settle(target: usize, mut claims: Vec<(usize, &Claim)>, known: &[Known]) -> Vec<(usize, Match)> {
    claims.sort_by_key(|(_, claim)| std::cmp::Reverse(claim.likeness));
    let Some((&(first, best), others)) = claims.split_first() else { return Vec::new() };
    let winner = &known[first];
    let is_as_good = |like: Likeness| {
        like == best.likeness || (like.name && !best.likeness.name && !best.likeness.account)
    };
    let is_other_half = |n: usize| may_be_same_student(&winner.identity, &known[n].identity);
    let halves = others.iter().filter(|(n, _)| is_other_half(*n)).count();
    let unsure = Match::Among(vec![target]);
    let mut matches = vec![(first, Match::One(target))];
    let mut is_settled = best.is_sure;
    for &(n, Claim { likeness, is_sure, .. }) in others {
        // Two whom one run met are two people, unless they are the halves of one.
        let have_met =
            known[n].first_run <= winner.last_run && winner.first_run <= known[n].last_run;
        if have_met && !is_other_half(n) {
            is_settled &= !is_as_good(*likeness);
            continue;
        }
        let is_same = if have_met {
            halves == 1
        } else {
            likeness.is_proof() || likeness.id || likeness.place
        };
        matches.push((n, if *is_sure && is_same { Match::One(target) } else { unsure.clone() }));
    }
    if is_settled { matches } else { claims.iter().map(|(n, _)| (*n, unsure.clone())).collect() }
}

/// The names that several people have, if as many have them now as before. Those whose details are
/// all the same can only be matched by their numbered keys.
fn twins<'a>(known: &'a [Known], here: &[&Student]) -> HashSet<&'a BTreeSet<String>> {
    let mut counts: HashMap<&BTreeSet<String>, usize> = HashMap::new();
    here.iter().for_each(|student| *counts.entry(&student.identity.names).or_default() += 1);
    let mut before: HashMap<&BTreeSet<String>, usize> = HashMap::new();
    known
        .iter()
        .filter(|one| one.present)
        .for_each(|one| *before.entry(&one.identity.names).or_default() += 1);
    before.retain(|names, count| *count > 1 && counts.get(names) == Some(count));
    before.into_keys().collect()
}

/// The folder that their work is in, within the download.
fn folder(identity: &Identity) -> Option<&str> {
    Some(identity.place.as_ref()?.rsplit_once('/').map_or("", |(folder, _)| folder))
}

fn claim(known: &Known, candidates: BTreeSet<usize>, here: &[&Student]) -> Option<Claim> {
    let identity = &known.identity;
    let possible = candidates.into_iter().filter(|&n| !are_distinct(identity, &here[n].identity));
    let mut possible = Vec::from_iter(possible.map(|n| (n, likeness(identity, &here[n].identity))));
    possible.retain(|(_, like)| like.account || like.file_id || like.id || like.name);
    let &(nearest, best) = possible.iter().max_by_key(|(_, like)| *like)?;
    let is_proved = best.is_proof();
    let is_close = |n: usize, like: Likeness| {
        let (other, nearest) = (here[n], here[nearest]);
        let is_own_row = like.account
            || (like.name && like.id)
            || (other.name == known.name && nearest.name != known.name);
        like == best
            // A roster's ids may have been renumbered, so an id alone does not beat a name.
            || (!is_proved && !best.name && like.name)
            // Their work is still here, but the roster no longer says that it is theirs.
            || (like.place && nearest.identity.place.is_none())
            // Their work now counts as someone else's, and they are still on the roster.
            || (identity.enrolled && other.identity.enrolled && is_own_row && !best.id && !best.account)
            // A namesake is where they were, and their own code is elsewhere.
            || (like.name && !is_proved && !best.id && identity.work.is_some() && identity.work == other.identity.work)
    };
    let closest = possible.iter().filter(|(n, like)| is_close(*n, *like));
    let closest = Vec::from_iter(closest.map(|(n, _)| *n));
    let first = here[closest[0]];
    // A namesake may have taken the place of one who left, or be in another section.
    let has_moved = folder(identity).zip(folder(&first.identity)).is_some_and(|(a, b)| a != b);
    let may_be_namesake =
        !best.id && identity.work != first.identity.work && (has_moved || !known.present);
    let (before, now) = (&identity.members, &first.identity.members);
    let agrees = !ids_conflict(identity, &first.identity)
        && (before.is_subset(now) || now.is_subset(before))
        && !may_be_namesake
        && (best.name || may_be_one_name(&known.name, &first.name));
    Some(Claim { closest, likeness: best, is_sure: is_proved || agrees })
}
