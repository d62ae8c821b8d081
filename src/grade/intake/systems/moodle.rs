//! Moodle: `Full Name_<id>_assignsubmission_file`, as a folder or in front of a name.

use std::sync::LazyLock;

use regex::Regex;

use super::label::{Label, Owner};
use crate::grade::intake::submission::System;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.+)_([0-9]+)_assignsubmission_[a-z]+_?(.+)?$").expect("a fixed pattern")
});

pub fn label(name: &str) -> Option<Label> {
    let found = NAME.captures(name)?;
    let (name, id) = (found[1].to_owned(), found[2].to_owned());
    let return_as = format!("{}_{id}_assignsubmission_file_/feedback.html", name.replace('_', " "));
    Some(Label {
        owner: Owner { system: Some(System::Moodle), name, id },
        original: found.get(3).map(|part| part.as_str().to_owned()),
        return_as: Some(return_as),
        ..Label::default()
    })
}
