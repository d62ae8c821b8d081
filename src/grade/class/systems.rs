//! The names that Canvas, Moodle and Blackboard give to what students upload.

use std::sync::LazyLock;

use regex::Regex;

use super::System;

/// What a file's or a folder's name tells.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// Two uploads are one student's if they agree in these.
    pub owner: (Option<System>, String, String),
    pub late: bool,
    /// Blackboard's time, as `2026-04-14T17:00:00`.
    pub time: Option<String>,
    /// Uploads of one `series` replace each other, and the greatest `order` is the latest.
    pub series: String,
    pub order: (usize, String),
    /// The name that the student gave it. A Moodle folder has none.
    pub original: Option<String>,
    pub is_receipt: bool,
    pub return_as: Option<String>,
}

static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [
        r"^(.+)_([0-9]+)_assignsubmission_[a-z]+_?(.+)?$",
        r"^(.+)_attempt_([0-9]{4}-[0-9]{2}-[0-9]{2})-([0-9]{2}-[0-9]{2}-[0-9]{2})(?:_(.+)|\.txt)$",
        r"^([^0-9]*?|[^_]*)_(LATE_|late_)?([0-9]+)_(?:([0-9]+)_(.+)|((?:link|text)\.html))$",
        r"^(.*?)(?:-[0-9]+)?((?:\.[A-Za-z]+)*)$",
    ]
    .map(|pattern| Regex::new(pattern).expect("a fixed pattern"))
});

/// Canvas's pattern is loose enough to fit a folder by chance, so it is tried only on uploads.
pub fn label(name: &str, is_upload: bool) -> Option<Label> {
    let [moodle, blackboard, canvas, renumbered] = &*PATTERNS;
    let owned = |part: Option<regex::Match>| part.map(|part| part.as_str().to_owned());
    if let Some(found) = moodle.captures(name) {
        let (name, id) = (found[1].to_owned(), found[2].to_owned());
        let return_as =
            Some(format!("{}_{id}_assignsubmission_file_/feedback.html", name.replace('_', " ")));
        return Some(Label {
            owner: (Some(System::Moodle), name, id),
            original: owned(found.get(3)),
            return_as,
            ..Label::default()
        });
    }
    if let Some(found) = blackboard.captures(name) {
        let time = format!("{}T{}", &found[2], found[3].replace('-', ":"));
        return Some(Label {
            // The assignment's title and the user name may both hold underscores.
            owner: (Some(System::Blackboard), String::new(), found[1].to_owned()),
            order: (0, time.clone()),
            time: Some(time),
            is_receipt: found.get(4).is_none(),
            original: owned(found.get(4)).or(Some(name.to_owned())),
            ..Label::default()
        });
    }
    let found =
        canvas.captures(name).filter(|found| is_upload && !super::layout::is_generic(&found[1]))?;
    let (file, original) = (owned(found.get(4)), owned(found.get(5).or(found.get(6)))?);
    let stem = renumbered.captures(&original)?;
    Some(Label {
        owner: (Some(System::Canvas), found[1].to_owned(), found[3].to_owned()),
        late: found.get(2).is_some(),
        series: format!("{}{}", &stem[1], &stem[2]).to_lowercase(),
        order: file.clone().map_or((0, String::new()), |digits| (digits.len(), digits)),
        return_as: file.map(|file| format!("{}_{}_{file}_feedback.html", &found[1], &found[3])),
        original: Some(original.clone()),
        ..Label::default()
    })
}

/// The full name and the user name on a Blackboard receipt's line `Name: Ada Lovelace (alove)`.
pub fn receipt(text: &str) -> Option<(String, String)> {
    let (name, user) =
        text.lines().next()?.split_once(':')?.1.trim().strip_suffix(')')?.rsplit_once(" (")?;
    Some((name.to_owned(), user.to_owned()))
}
