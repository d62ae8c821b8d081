//! Blackboard: `<assignment>_<user>_attempt_<time>_<name>`, beside a `.txt` receipt.

use std::sync::LazyLock;

use regex::Regex;

use super::label::{Label, Owner};
use crate::grade::intake::submission::System;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"^(.+)_attempt_([0-9]{4}-[0-9]{2}-[0-9]{2})-([0-9]{2}-[0-9]{2}-[0-9]{2})(?:_(.+)|\.txt)$",
    )
    .expect("a fixed pattern")
});

pub fn label(name: &str) -> Option<Label> {
    let found = NAME.captures(name)?;
    let time = format!("{}T{}", &found[2], found[3].replace('-', ":"));
    let original = found.get(4).map(|part| part.as_str());
    // The assignment's title and the user name may both hold underscores, so the id has both.
    let id = found[1].to_owned();
    Some(Label {
        owner: Owner { system: Some(System::Blackboard), name: String::new(), id },
        time: time.parse().ok(),
        order: (0, time),
        is_receipt: original.is_none(),
        original: Some(original.unwrap_or(name).to_owned()),
        ..Label::default()
    })
}

/// The start that all the ids share, which is the assignment's title.
pub fn shared_title<'a>(owners: impl Iterator<Item = &'a Owner>) -> String {
    let owners = owners.filter(|owner| owner.system == Some(System::Blackboard));
    let ids = Vec::from_iter(owners.map(|owner| &owner.id));
    let Some(first) = ids.first() else { return String::new() };
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let shared = titles.find(|title| ids.iter().all(|id| id.starts_with(title)));
    shared.unwrap_or_default().to_owned()
}

/// The full name and the user name on a Blackboard receipt's line `Name: Ada Lovelace (alove)`.
pub fn receipt(text: &str) -> Option<(String, String)> {
    let (name, user) =
        text.lines().next()?.split_once(':')?.1.trim().strip_suffix(')')?.rsplit_once(" (")?;
    Some((name.to_owned(), user.to_owned()))
}
