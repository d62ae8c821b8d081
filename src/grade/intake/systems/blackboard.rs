//! Blackboard: `<assignment>_<user>_attempt_<time>_<name>`, beside a `.txt` receipt. `attempt` and
//! the export's headings are in the teacher's language.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::columns::{Columns, mark_columns};
use super::label::{IsAccount, Label, Labelled, Owner, Part, take_off_title};
use crate::files;
use crate::grade::moment::Moment;
use crate::grade::sheet::{Sheet, number};

pub fn label(part: Part) -> Option<Label> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let time = "([0-9]{4}-[0-9]{2}-[0-9]{2})-([0-9]{2}-[0-9]{2}-[0-9]{2})";
        Regex::new(&format!(r"^(.+?_.+?)_[^_0-9]+_{time}(?:_(.+)|\.txt)$"))
            .expect("a fixed pattern")
    });
    let found = NAME.captures(part.name)?;
    let time = Moment::read(&format!("{} {}", &found[2], found[3].replace('-', ":"))).ok()?;
    let original = found.get(4).map(|part| part.as_str());
    Some(Label {
        // The assignment's title is still in front of the user name.
        owner: Owner { id: found[1].to_owned(), ..Owner::default() },
        time: Some(time),
        order: time.sequence_number(),
        is_receipt: original.is_none(),
        original: Some(original.unwrap_or(part.name).to_owned()),
        ..Label::default()
    })
}

/// Parts the title from the user names, and takes each full name from a receipt.
pub fn settle(all: &mut [Labelled], is_account: IsAccount) -> Option<String> {
    let receipts = all.iter().filter(|one| one.label.is_receipt);
    let names = HashMap::<String, String>::from_iter(receipts.filter_map(|one| {
        let (user, name) = receipt(&files::read_text(one.content.as_ref()?, 1).ok()?)?;
        one.label.owner.id.ends_with(&user).then_some((user, name))
    }));
    let title = take_off_title(all, '_', &|user| names.contains_key(user) || is_account(user));
    for owner in all.iter_mut().map(|one| &mut one.label.owner) {
        owner.name = names.get(&owner.id).cloned().unwrap_or_default();
    }
    title
}

/// The user name and the full name on a receipt's first line, `Name: Barn Owl (bowl)`.
fn receipt(text: &str) -> Option<(String, String)> {
    let (_, who) = text.lines().next()?.split_once(':')?;
    let (name, user) = who.trim().strip_suffix(')')?.rsplit_once(" (")?;
    Some((user.to_owned(), name.to_owned()))
}

/// An assignment's heading is like `Homework 1 [Total Pts: 100 Score] |12345`.
pub fn columns(sheet: &Sheet, usual: &Columns) -> Option<Columns> {
    let marks = mark_columns(sheet, |_, heading| {
        let (text, _) = heading.rsplit_once('|').filter(|(_, id)| id.parse::<u64>().is_ok())?;
        let (title, points) = text.rsplit_once('[').unwrap_or((text, ""));
        Some((title.trim().to_owned(), points.split([' ', ']']).find_map(number)))
    });
    let first_mark = marks.first().map(|column| column.at);
    let (account, name) = match sheet.column("username") {
        Some(at) if first_mark.is_some() || sheet.column("last name").is_some() => {
            (at, usual.name.clone())
        }
        // In every language it starts with the family name, the given name and the user name.
        _ if first_mark? >= 3 => (2, vec![1, 0]),
        _ => return None,
    };
    let mut columns = Columns { name, account: Some(account), marks, ..usual.clone() };
    columns.carried = columns.identifying(sheet);
    columns.carried.retain(|&at| first_mark.is_none_or(|first| at < first) || at == account);
    Some(columns)
}
