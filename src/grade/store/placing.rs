//! Finds each person whom the folder knows among those who are here now. It is pure.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::ledger::Known;
use crate::grade::intake::{Identity, Student};
use crate::grade::spelling::may_be_one_name;

/// Each number is a place in the list of those who are here.
#[derive(Clone, Debug, PartialEq)]
pub enum Placement {
    On(usize),
    /// They may be any of these, or none.
    Among(Vec<usize>),
    Nowhere,
}

/// What two identities share. The fields are in order of weight, so the greater is the closer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    /// The same code, in the same place and under the same name.
    work: bool,
    account: bool,
    file_id: bool,
    id: bool,
    /// The same place, under the same name.
    place: bool,
    name: bool,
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
        account: a.accounts.iter().any(|(kind, id)| b.accounts.get(kind) == Some(id)),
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
        || (a.is_group && b.enrolled)
        || (b.is_group && a.enrolled)
        || (ids_conflict(a, b) && !like.name && !like.account && !like.file_id)
}

/// Could the folder have met one student as both of these? It could if one was a row of the roster
/// and the other some work that was matched with no row.
fn may_be_halves(a: &Identity, b: &Identity) -> bool {
    let both_have_work = a.place.is_some() && b.place.is_some();
    !are_distinct(a, b) && !both_have_work && !(a.enrolled && b.enrolled)
}

/// The closest to one known person, among those who are here.
struct Claim {
    closest: Vec<usize>,
    likeness: Likeness,
    is_sure: bool,
}

fn clues(identity: &Identity) -> impl Iterator<Item = &String> {
    let Identity { accounts, ids, names, file_ids, .. } = identity;
    accounts.values().chain(ids.values()).chain(names).chain(file_ids)
}

pub fn place(known: &[Known], here: &[&Student]) -> Vec<Placement> {
    let mut bearers: HashMap<&String, Vec<usize>> = HashMap::new();
    for (n, student) in here.iter().enumerate() {
        clues(&student.identity).for_each(|clue| bearers.entry(clue).or_default().push(n));
    }
    let by_key = HashMap::<&str, usize>::from_iter(
        here.iter().enumerate().map(|(n, one)| (one.key.as_str(), n)),
    );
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
        claim(one, candidates, here)
    };
    let claims = Vec::from_iter(known.iter().map(claim_of));

    // For each who is here: the known people to whom they alone are closest, the closest first.
    let mut suitors: Vec<Vec<(usize, &Claim)>> = vec![Vec::new(); here.len()];
    let mut placements = vec![Placement::Nowhere; known.len()];
    for (n, claim) in claims.iter().enumerate() {
        match claim {
            Some(claim @ Claim { closest, .. }) if closest.len() == 1 => {
                suitors[closest[0]].push((n, claim))
            }
            Some(claim) => placements[n] = Placement::Among(claim.closest.clone()),
            None => {}
        }
    }
    for (target, suitors) in suitors.iter_mut().enumerate() {
        suitors.sort_by_key(|(_, claim)| std::cmp::Reverse(claim.likeness));
        let Some((&(first, best), others)) = suitors.split_first() else { continue };
        let is_half = |n: usize| may_be_halves(&known[first].identity, &known[n].identity);
        let is_rival = |&(n, claim): &(usize, &Claim)| {
            !is_half(n)
                && (claim.likeness == best.likeness
                    || (claim.likeness.name && !best.likeness.name && !best.likeness.account))
        };
        let halves = others.iter().filter(|(n, _)| is_half(*n)).count();
        let is_settled = best.is_sure && !others.iter().any(is_rival);
        for &(n, claim) in suitors.iter() {
            placements[n] = if !is_settled {
                Placement::Among(vec![target])
            } else if n == first || (is_half(n) && claim.is_sure && halves == 1) {
                Placement::On(target)
            } else if is_half(n) {
                Placement::Among(vec![target])
            } else {
                Placement::Nowhere
            };
        }
    }
    placements
}

/// The names of people who cannot be told apart at all, if there are as many now as before.
/// Their keys are numbered, and nothing better can be done than to go by those.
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
    let is_proved = best.work || best.account || best.file_id;
    let is_close = |like: Likeness| {
        like == best
            // A roster's ids may have been renumbered, so an id alone does not beat a name.
            || (!is_proved && !best.name && like.name)
            // Their work is still here, but the roster no longer says that it is theirs.
            || (like.place && here[nearest].identity.place.is_none())
    };
    let closest = possible.iter().filter(|(_, like)| is_close(*like));
    let closest = Vec::from_iter(closest.map(|(n, _)| *n));
    let first = here[closest[0]];
    // A namesake may have taken the place of one who left, or be in another section.
    let has_moved = folder(identity).zip(folder(&first.identity)).is_some_and(|(a, b)| a != b);
    let may_be_namesake =
        !best.id && identity.work != first.identity.work && (has_moved || !known.present);
    let agrees = !ids_conflict(identity, &first.identity)
        && !may_be_namesake
        && (best.name || may_be_one_name(&known.name, &first.name));
    Some(Claim { closest, likeness: best, is_sure: is_proved || agrees })
}
