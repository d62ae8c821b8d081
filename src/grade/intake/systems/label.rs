//! What the name that a course's system gave to a file or a folder tells.

use toml::value::Datetime;

use crate::grade::intake::submission::System;

/// Two uploads are one student's if they agree in all of these.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub system: Option<System>,
    pub name: String,
    /// The system's id or, without a system, the path of the student's folder or file.
    pub id: String,
}

#[derive(Clone, Debug, Default)]
pub struct Label {
    pub owner: Owner,
    pub late: bool,
    /// When it was handed in.
    pub time: Option<Datetime>,
    /// Uploads of one `series` replace each other, and the greatest `order` is the latest.
    pub series: String,
    pub order: (usize, String),
    /// The name that the student gave it. A Moodle folder has none.
    pub original: Option<String>,
    pub is_receipt: bool,
    /// The name under which the system takes feedback back.
    pub return_as: Option<String>,
}
