//! Joins what was said at the desk to what was typed in the sheet. It is pure.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use super::change::{Topic, Value};
use super::current::{Current, Topics, agreed, is_conflict};
use crate::grade::notice::Notice;
use crate::grade::rubric::{Criterion, Rubric};
use crate::grade::score::{Comment, Review, Trouble, rounded};
use crate::grade::store::attendance::Attendance;

/// A review for each student and group. `from_sheet` has one for each too.
pub fn reviews(
    current: &Current,
    attendance: &Attendance,
    from_sheet: &[Review],
    rubric: &Rubric,
    notices: &mut Vec<Notice>,
) -> Vec<Review> {
    let mut gone = BTreeSet::new();
    let join = |(topics, sheet): (&Topics, &Review)| {
        let mut review = sheet.clone();
        add_topics(&mut review, topics, current);
        for (name, mark) in criterion_marks(topics, &review.notes.comments) {
            match rubric.criteria.iter().find(|criterion| criterion.name == name) {
                Some(criterion) => add_criterion(&mut review, criterion, &mark),
                None => drop(gone.insert(name)),
            }
        }
        review
    };
    let mut reviews = Vec::from_iter(current.present.iter().zip(from_sheet).map(join));
    notices.extend(gone.into_iter().map(|criterion| Notice::DeskCriterionGone { criterion }));
    for unclaimed in current.unclaimed(attendance) {
        let name = unclaimed.name.to_owned();
        for &n in &unclaimed.suspects {
            reviews[n].trouble.get_or_insert(Trouble::Unclaimed { name: name.clone() });
        }
        notices.push(Notice::DeskMarksOfAbsent { name });
    }
    reviews
}

fn add_topics(review: &mut Review, topics: &Topics, current: &Current) {
    for (&topic, all) in topics {
        if is_conflict(all) {
            review.trouble.get_or_insert(Trouble::Conflict);
        }
        let Some((value, version)) = agreed(all) else { continue };
        match (topic, value) {
            (Topic::Pin { file, line, comment }, Value::Pinned { source }) => {
                let wordings = current.wordings(comment);
                if is_conflict(wordings) {
                    review.trouble.get_or_insert(Trouble::Conflict);
                }
                if let Some((Value::Wording { text, points, criterion }, _)) = agreed(wordings) {
                    review.notes.comments.push(Comment {
                        text: text.clone(),
                        points: *points,
                        criterion: criterion.clone(),
                        file: file.clone(),
                        line: *line,
                        source: source.clone(),
                        version: version.clone(),
                        outdated: false,
                    });
                }
            }
            (Topic::Override { check }, Value::Override { points, reason }) => {
                let (heading, in_sheet) = match check {
                    Some(check) => {
                        (format!("override {check}"), review.checks.insert(*check, *points))
                    }
                    None => ("override".to_owned(), review.overridden.replace(*points)),
                };
                must_agree(review, &heading, in_sheet, *points);
                review.notes.reasons.insert(*check, reason.clone());
                review.notes.marked_versions.push(version.clone());
            }
            (Topic::File, Value::File { name }) => {
                let in_sheet = std::mem::replace(&mut review.file, name.clone());
                must_agree(review, "file", Some(&in_sheet).filter(|name| !name.is_empty()), name);
            }
            (Topic::Criterion { .. }, _) => review.notes.marked_versions.push(version.clone()),
            (Topic::Dismissed { remark }, _) => drop(review.notes.dismissed.insert(remark.clone())),
            (Topic::Read, _) => review.notes.read_version = Some(version.clone()),
            _ => {}
        }
    }
}

/// The one rule for something that is given both in the sheet and at the desk.
fn must_agree<T: PartialEq + Display>(
    review: &mut Review,
    heading: &str,
    sheet: Option<T>,
    desk: T,
) {
    if let Some(sheet) = sheet.filter(|sheet| *sheet != desk) {
        review.trouble.get_or_insert(Trouble::GivenInBoth {
            heading: heading.to_owned(),
            sheet: sheet.to_string(),
            desk: desk.to_string(),
        });
    }
}

/// What the desk has for one criterion.
#[derive(Default)]
pub struct CriterionMark {
    pub from_comments: f64,
    /// `None` until the criterion is marked.
    pub offset: Option<f64>,
    /// The criterion's maximum when it was marked, and whether it was a bonus.
    pub scale: Option<(f64, bool)>,
}

impl CriterionMark {
    /// A criterion starts at its maximum, and a bonus at 0.
    pub fn before_offset(&self, criterion: &Criterion) -> f64 {
        self.from_comments + if criterion.bonus { 0.0 } else { criterion.max }
    }

    pub fn points(&self, criterion: &Criterion) -> f64 {
        let sum = self.before_offset(criterion) + self.offset.unwrap_or(0.0);
        rounded(sum).min(criterion.max).max(0.0)
    }
}

/// By the name of each criterion that is marked, or that a comment has points for.
pub fn criterion_marks(topics: &Topics, comments: &[Comment]) -> BTreeMap<String, CriterionMark> {
    let mut marks: BTreeMap<String, CriterionMark> = BTreeMap::new();
    for comment in comments.iter().filter(|comment| comment.points != 0.0) {
        if let Some(name) = &comment.criterion {
            marks.entry(name.clone()).or_default().from_comments += comment.points;
        }
    }
    for (topic, all) in topics {
        if let (Topic::Criterion { name }, Some((Value::Offset { points, scale, .. }, _))) =
            (topic, agreed(all))
        {
            let mark = marks.entry(name.clone()).or_default();
            (mark.offset, mark.scale) = (Some(*points), *scale);
        }
    }
    marks
}

fn add_criterion(review: &mut Review, criterion: &Criterion, mark: &CriterionMark) {
    if mark.scale.is_some_and(|scale| scale != (criterion.max, criterion.bonus)) {
        review.trouble.get_or_insert(Trouble::CriterionChanged { name: criterion.name.clone() });
        return;
    }
    let points = mark.points(criterion);
    let in_sheet = review.marks.get(&criterion.name).copied().map(rounded);
    must_agree(review, &criterion.name, in_sheet, points);
    // A bonus may be left unmarked, so a comment's points count there at once.
    if mark.offset.is_some() || criterion.bonus {
        review.marks.insert(criterion.name.clone(), points);
    }
}
