//! Canvas: `lastfirst[_LATE]_<user id>_<file id>_<name>`.

use std::sync::LazyLock;

use regex::Regex;

use super::label::{Label, Owner};
use crate::grade::intake::names::is_generic;
use crate::grade::intake::submission::System;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([^0-9]*?|[^_]*)_(LATE_|late_)?([0-9]+)_(?:([0-9]+)_(.+)|((?:link|text)\.html))$")
        .expect("a fixed pattern")
});
static RENUMBERED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.*?)(?:-[0-9]+)?((?:\.[A-Za-z]+)*)$").expect("a fixed pattern")
});

pub fn label(name: &str) -> Option<Label> {
    let found = NAME.captures(name).filter(|found| !is_generic(&found[1]))?;
    let (name, id) = (found[1].to_owned(), found[3].to_owned());
    let file_id = found.get(4).map(|part| part.as_str());
    let original = found.get(5).or(found.get(6))?.as_str();
    // A file that is uploaded again gains a number: `hw1-1.sml` replaces `hw1.sml`.
    let parts = RENUMBERED.captures(original)?;
    Some(Label {
        late: found.get(2).is_some(),
        series: format!("{}{}", &parts[1], &parts[2]).to_lowercase(),
        order: file_id.map_or((0, String::new()), |digits| (digits.len(), digits.to_owned())),
        return_as: file_id.map(|file_id| format!("{name}_{id}_{file_id}_feedback.html")),
        original: Some(original.to_owned()),
        owner: Owner { system: Some(System::Canvas), name, id },
        ..Label::default()
    })
}

/// Canvas numbers a file that is uploaded again: `Player-1.pm` is `Player.pm`.
pub fn is_named(name: &str, wanted: &str) -> bool {
    let plain = name.rsplit_once('-').and_then(|(stem, rest)| {
        Some(format!(
            "{stem}{}",
            rest.strip_prefix(char::is_numeric)?.trim_start_matches(char::is_numeric)
        ))
    });
    name.eq_ignore_ascii_case(wanted)
        || plain.is_some_and(|plain| plain.eq_ignore_ascii_case(wanted))
}
