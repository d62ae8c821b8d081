//! What a file's name says by itself.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::grade::spelling::{normal, words};

/// Words that anyone's file may have in its name, each perhaps with a number.
const GENERIC: &str =
    "hw|homework|assg|asgn|assignment|task|othello|reversi|solution|submission|src|lib|main";
/// Words that tell one of a student's files from another.
const VARIANTS: &str = "old|new|bak|backup|copy|draft|final|fixed|test|tests|extra|credit|v|version|\
                        check|report|global|my|local|correct";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ArchiveKind {
    Zip,
    Tar,
    GzippedTar,
}

pub fn archive_kind(name: &str) -> Option<ArchiveKind> {
    let name = base(name).to_lowercase();
    match name.rsplit_once('.')? {
        (_, "zip") => Some(ArchiveKind::Zip),
        (_, "tar") => Some(ArchiveKind::Tar),
        (_, "tgz") => Some(ArchiveKind::GzippedTar),
        // Canvas names a second upload `hw1.tar-1.gz`.
        (stem, "gz") if stem.contains(".tar") => Some(ArchiveKind::GzippedTar),
        _ => None,
    }
}

pub fn is_archive(name: &str) -> bool {
    archive_kind(name).is_some()
}

/// The name without its extension, or the `.txt` that an editor may add.
pub fn stem(name: &str) -> &str {
    let name = name.strip_suffix(".txt").unwrap_or(name);
    let stem = name.rsplit_once('.').filter(|(stem, extension)| {
        !stem.is_empty() && extension.len() <= 4 && !extension.contains(' ')
    });
    let stem = stem.map_or(name, |(stem, _)| stem);
    stem.strip_suffix(".tar").unwrap_or(stem)
}

/// Is this a name that everyone's file has, and so nobody's own?
pub fn is_generic(name: &str) -> bool {
    let name = stem(name).to_lowercase();
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_' || c == '-');
    GENERIC.split('|').any(|known| known == word)
}

/// The words of a name that may say whose it is: `owl` in `hw_1-owl-final (2)`.
pub fn own_words(name: &str) -> Vec<String> {
    static COMMON: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = format!(r"(?-u:\b)(?:{GENERIC}|{VARIANTS}) ?[0-9]{{0,2}}(?: |$)");
        Regex::new(&pattern).expect("a fixed pattern")
    });
    static COPY_NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\([0-9]\)").expect("a fixed pattern"));
    let spaced = words(&COPY_NUMBER.replace_all(&normal(name), " ")).join(" ");
    words(&COMMON.replace_all(&spaced, " "))
}

/// The last part of a path.
pub fn base(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}
