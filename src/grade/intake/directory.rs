//! Looks people up on the roster, by whatever a download calls them.

use std::collections::{BTreeSet, HashMap};

use super::names::own_words;
use super::roster::Roster;
use crate::grade::spelling::{
    account_id, normal, orders, squeezed, unpadded, without_accents, words,
};

/// A shorter number among other words is more likely a version than an id.
const SHORTEST_ID: usize = 3;

#[derive(Default)]
struct Index(HashMap<String, BTreeSet<usize>>);

impl Index {
    fn add(&mut self, text: String, person: usize) {
        if !text.is_empty() {
            self.0.entry(text).or_default().insert(person);
        }
    }

    fn get(&self, text: &str) -> Option<&BTreeSet<usize>> {
        self.0.get(text)
    }
}

/// The people whom a name or an id may mean.
#[derive(Default)]
pub struct Found {
    pub people: Vec<usize>,
    /// Whether only a part of their name was given.
    pub by_part: bool,
}

#[derive(Default)]
pub struct Directory {
    accounts: Index,
    submissions: Index,
    /// Whole names and ids, squeezed.
    exact: Index,
    /// The same, without accents or leading zeros.
    loose: Index,
    /// Those, and each word of each name.
    parts: Index,
}

fn loosened(text: &str) -> String {
    unpadded(&squeezed(&without_accents(text))).to_owned()
}

fn listed(people: Option<&BTreeSet<usize>>) -> Vec<usize> {
    people.into_iter().flatten().copied().collect()
}

impl Directory {
    pub fn of(roster: &Roster) -> Directory {
        let mut directory = Directory::default();
        for person in roster.people() {
            let account = roster.account(person).unwrap_or_default();
            directory.accounts.add(account_id(account), person);
            let submission = roster.row(person).cell(roster.columns.submission);
            directory.submissions.add(squeezed(submission), person);

            let name = roster.name(person);
            let ids = roster.ids(person).into_values();
            let ids = ids.flat_map(|id| [id, id.split('@').next().unwrap_or(id)]);
            // Some rosters have the name in a column of ids.
            for alias in ids.flat_map(orders).chain(orders(&name)) {
                directory.loose.add(loosened(&alias), person);
                directory.parts.add(loosened(&alias), person);
                directory.exact.add(alias, person);
            }
            // German names are also spelt without their umlauts.
            let spelt_out = normal(&name).replace('ä', "ae").replace('ö', "oe").replace('ü', "ue");
            orders(&spelt_out.replace('ß', "ss"))
                .iter()
                .for_each(|alias| directory.loose.add(loosened(alias), person));
            words(&name).iter().for_each(|word| directory.parts.add(loosened(word), person));
        }
        directory
    }

    pub fn by_account(&self, id: &str) -> Vec<usize> {
        listed(self.accounts.get(&account_id(id)))
    }

    /// Those whose `submission` cell is this.
    pub fn by_submission(&self, name: &str) -> Vec<usize> {
        listed(self.submissions.get(&squeezed(name)))
    }

    /// Those whose whole name or id this is.
    pub fn by_whole(&self, text: &str) -> Vec<usize> {
        listed(self.exact.get(&squeezed(text)).or_else(|| self.loose.get(&loosened(text))))
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.parts.get(&loosened(word)).is_some()
    }

    /// Every word of `text` must be the person's, or else say nothing of anyone, as `hw1` does and
    /// those do for which `is_everyones` holds.
    pub fn by_name(&self, text: &str, is_everyones: impl Fn(&str) -> bool) -> Found {
        let whole = self.by_whole(text);
        let mut own = own_words(text);
        own.retain(|word| !is_everyones(word));
        if !whole.is_empty() || own.concat().len() < SHORTEST_ID {
            return Found { people: whole, by_part: false };
        }
        let whole = self.by_whole(&own.concat());
        if !whole.is_empty() {
            return Found { people: whole, by_part: false };
        }
        let each = own.iter().map(|word| self.parts.get(&loosened(word)));
        let Some(each) = each.collect::<Option<Vec<_>>>() else { return Found::default() };
        let rarest = each.iter().copied().min_by_key(|people| people.len());
        let mut people = listed(rarest);
        people.retain(|person| each.iter().all(|people| people.contains(person)));
        let has_whole = own.iter().any(|word| self.loose.get(&loosened(word)).is_some());
        Found { people, by_part: !has_whole }
    }
}
