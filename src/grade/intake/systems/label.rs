//! What the name that a course's system gave to a file or a folder tells.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::grade::intake::names::ArchiveKind;
use crate::grade::moment::{Moment, NoMoment};

/// One part of a path.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub name: &'a str,
    /// Whether it is a file or an archive, and so not a folder.
    pub is_upload: bool,
    /// Whether it is one of the download's own entries.
    pub is_top: bool,
}

/// Says whether the roster has this id. It settles names that can be read in two ways.
pub type IsAccount<'a> = &'a dyn Fn(&str) -> bool;

/// Two uploads are one student's, or one group's, if they agree in all of these.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Owner {
    /// Empty if the system does not say.
    pub name: String,
    pub id: String,
    /// Whether the id is one that no export has.
    pub is_anonymous: bool,
    /// Whether nothing showed where the assignment's title ends and the id starts.
    pub is_id_guessed: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Label {
    pub owner: Owner,
    pub late: bool,
    pub time: Option<Moment>,
    /// Uploads of one `series` replace each other, and the greatest `order` is the latest.
    pub series: String,
    pub order: u64,
    /// The name that the student gave it. A folder has none.
    pub original: Option<String>,
    /// Something that the system has for this student's files and no other's.
    pub file_id: Option<String>,
    pub is_receipt: bool,
    pub returned: Option<Returned>,
}

/// A label, and the file that bears it or is inside what does.
pub struct Labelled {
    /// The file's number in the download.
    pub item: usize,
    /// Which part of its path is the label.
    pub depth: usize,
    pub label: Label,
    pub content: Option<PathBuf>,
}

/// How a system takes a student's feedback back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Returned {
    /// Its name in the zip.
    pub name: String,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Page,
    /// The page, in an archive.
    Packed(ArchiveKind),
    Text,
}

/// What is known of when some work was handed in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timing {
    /// The roster may have a time that cannot be read.
    pub time: Option<Result<Moment, NoMoment>>,
    /// Whether the system calls it late, if the system says.
    pub late: Option<bool>,
    /// By how much, going by the system's own deadline.
    pub seconds_late: Option<i64>,
    /// A deadline that the system has for this student.
    pub due: Option<Moment>,
}

/// Takes the assignment's title off the front of every id, and gives it. Both may hold `separator`,
/// so the title is the start that all share under which most ids are known, or else the longest.
pub fn take_off_title(
    all: &mut [Labelled],
    separator: char,
    is_known: IsAccount,
) -> Option<String> {
    let ids = || all.iter().map(|one| one.label.owner.id.as_str());
    let first = ids().next()?;
    let titles = first.match_indices(separator).map(|(at, _)| &first[..=at]).take(50);
    let shared = titles.filter(|title| ids().all(|id| id.starts_with(title) && id != *title));
    let known = |title: &&str| ids().filter(|id| is_known(&id[title.len()..])).count();
    let title = shared.clone().max_by_key(known)?;
    let is_guess = known(&title) == 0 && shared.count() > 1;
    let title = title.to_owned();
    for one in all {
        // However it is parted, the whole is the same in the next download.
        one.label.file_id = Some(one.label.owner.id.clone());
        one.label.owner.is_id_guessed = is_guess;
        one.label.owner.id.drain(..title.len());
    }
    Some(title.trim_end_matches(separator).to_owned())
}
