//! What a person has said of one student.

use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// The points for each criterion, by its name.
    pub marks: BTreeMap<String, f64>,
    /// A final mark, in place of the computed one.
    pub overridden: Option<f64>,
    pub late: Option<bool>,
    /// Which of two candidates to grade.
    pub file: String,
    pub comment: String,
    /// A cell that cannot be read. The student has no score until it is mended.
    pub trouble: Option<String>,
}
