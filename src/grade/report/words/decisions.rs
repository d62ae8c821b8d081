//! The words for what people have decided, and for what they have yet to settle.

use std::fmt::{self, Display};

use super::some_of;
use crate::grade::notice::Notice;
use crate::grade::review::{
    Cause, Conflict, SaidLate, Side, Standing, Topic, Trouble, Value, Wanted,
};
use crate::grade::store::merging::OtherCopy;
use crate::printable::excerpt;
use crate::testing::evidence::listed;

/// The most characters of a comment or a reason that are quoted.
const QUOTED: usize = 200;

impl Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Trouble::Cell { place, heading, wanted, found } => {
                let wanted = match wanted {
                    Wanted::Points(most) => &format!("a number from 0 to {most}"),
                    Wanted::Mark => "the new mark itself, as a plain number",
                    Wanted::Lateness => "yes, no or a number of days",
                    Wanted::Moment => "a date with one reading, such as 16 April 2026 17:00",
                };
                write!(f, "{place}, column `{heading}`: expected {wanted}, found `{found}`")
            }
            Trouble::Shifted { place } => write!(
                f,
                "{place}: the key is one student's and the name another's; was one column sorted \
                 alone?"
            ),
            Trouble::GroupGone { place } => write!(
                f,
                "{place} has marks for a group that this student was in. Put the group back on the \
                 roster, or copy them to each member's row and clear that one"
            ),
            Trouble::Unplaced { place, key } => write!(
                f,
                "{place} has marks that may be this student's. If they are, change its key to \
                 `{key}`. If not, clear the row"
            ),
            Trouble::Unclaimed { name } => write!(
                f,
                "the marking desk has marks for {name} that may be this student's. Open this \
                 student there, and say whose they are"
            ),
        }
    }
}

impl Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Topic::Comment { .. } => "the wording of a comment",
            Topic::Pin { line: Some(line), .. } => return write!(f, "a comment on line {line}"),
            Topic::Pin { .. } => "a comment on the whole work",
            Topic::Criterion { name } => return write!(f, "the mark for `{name}`"),
            Topic::Override { check: Some(check) } => {
                return write!(f, "the override of `{check}`");
            }
            Topic::Override { check: None } => "the override of the total",
            Topic::Dismissed { .. } => "the dismissal of a remark",
            Topic::File => "the file to grade",
            Topic::Read | Topic::Claimed => "the tick for this work",
            Topic::Late => "the cell `late`",
            Topic::Due => "the cell `due`",
            Topic::Note => "the cell `comment`",
        })
    }
}

/// `out_of` is given for a mark.
pub fn value(value: &Value, out_of: Option<f64>) -> String {
    let of = out_of.map(|most| format!(" of {most}")).unwrap_or_default();
    let quoted = |text: &str| format!("\"{}\"", excerpt(text, QUOTED));
    match value {
        Value::Wording { text, points, criterion: Some(name) } => {
            format!("{} ({points:+} {name})", quoted(text))
        }
        Value::Wording { text, .. } | Value::Note { text } => quoted(text),
        Value::Override { points, reason } if !reason.is_empty() => {
            format!("{points}{of} ({})", quoted(reason))
        }
        Value::Mark { points, .. } | Value::Override { points, .. } => format!("{points}{of}"),
        Value::File { name } => format!("`{name}`"),
        Value::Late { late: SaidLate::No } => "no".to_owned(),
        Value::Late { late: SaidLate::Yes } => "yes".to_owned(),
        Value::Late { late: SaidLate::Days(1) } => "1 day".to_owned(),
        Value::Late { late: SaidLate::Days(days) } => format!("{days} days"),
        Value::Due { due } => due.to_string(),
        Value::Pinned { .. } | Value::Yes | Value::Offset { .. } => "yes".to_owned(),
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            None => write!(f, "cleared by {}", self.by),
            Some(Value::Pinned { .. } | Value::Yes) => write!(f, "given by {}", self.by),
            Some(given) => write!(f, "{} from {}", value(given, self.out_of), self.by),
        }
    }
}

impl Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Conflict { topic, sides, cause, .. } = self;
        write!(f, "{topic} is {}", listed(sides))?;
        match cause {
            Cause::Disagreement => f.write_str(", which disagree"),
            Cause::NewWork => f.write_str(", but that was given for another version of this work"),
            Cause::NewMaximum(most) => write!(f, ", but the rubric now makes it out of {most}"),
            Cause::UnseenPoints { by } => {
                match by.is_empty() {
                    true => f.write_str(", but the points that it allowed for have changed"),
                    false => write!(f, ", but that did not allow for points from {}", listed(by)),
                }?;
                let mut made = self.comments_make.iter();
                made.try_for_each(|mark| write!(f, ". The comments now make it {mark}"))
            }
        }
    }
}

/// The values that would settle it, each with the words on its button.
pub fn choices(conflict: &Conflict) -> Vec<(String, Option<Value>)> {
    let Conflict { sides, cause, comments_make, .. } = conflict;
    let mut choices = Vec::new();
    if let Cause::NewMaximum(now) = *cause {
        let marks =
            conflict.in_proportion().into_iter().chain(sides.iter().filter_map(Side::chosen));
        let possible = marks.filter(|mark| {
            mark.mark() <= Some(now) || conflict.topic == Topic::Override { check: None }
        });
        choices.extend(possible.map(|mark| {
            (format!("Give {} of {now}", mark.mark().unwrap_or_default()), Some(mark))
        }));
    } else {
        let given = sides.iter().filter(|side| side.value.is_some());
        let label = |side: &Side| match side.value {
            Some(Value::Pinned { .. } | Value::Yes) => "Keep it".to_owned(),
            _ => format!("Take {side}"),
        };
        choices.extend(given.map(|side| (label(side), side.chosen())));
    }
    let notes = Vec::from_iter(sides.iter().filter_map(|side| match &side.value {
        Some(Value::Note { text }) => Some(text.as_str()),
        _ => None,
    }));
    if notes.len() > 1 {
        choices.push(("Keep both".to_owned(), Some(Value::Note { text: notes.join("\n") })));
    }
    if let Some(points) = *comments_make {
        let mark = Value::Mark { points, follows_comments: true };
        choices.push((format!("Give {points}, as the comments make it"), Some(mark)));
    }
    if !matches!(conflict.topic, Topic::Comment { .. }) {
        choices.push(("Clear it".to_owned(), None));
    }
    choices.dedup();
    choices
}

/// Each conflict, and how to settle them.
pub fn conflicts(all: &[Conflict]) -> String {
    let said = Vec::from_iter(all.iter().map(Conflict::to_string)).join("; and ");
    let is_in_sheet = |conflict: &Conflict| conflict.sides.iter().any(|side| side.is_in_sheet);
    let is_confirmed_there =
        |one: &Conflict| matches!(one.cause, Cause::NewWork | Cause::NewMaximum(_));
    let or_else = match all {
        _ if !all.iter().all(is_in_sheet) => "",
        _ if all.iter().all(is_confirmed_there) => {
            ", or in the sheet: type it again or, if it still holds, change another cell of its row"
        }
        _ => ", or change the sheet",
    };
    format!("{said}. Settle it at the marking desk{or_else}")
}

/// What a person must know of a copy that has been merged.
pub fn of_copy(copy: &OtherCopy, standing: &Standing) -> Vec<String> {
    let (OtherCopy { name, with_other_work, troubles, notices, .. }, mut warnings) =
        (copy, Vec::new());
    if !with_other_work.is_empty() {
        warnings.push(format!(
            "{name} was graded from another download, so what was marked there may be for other work. \
             The work differs for: {}",
            some_of(with_other_work.iter().cloned())
        ));
    }
    let doubts = notices.iter().filter(|notice| notice.is_doubt()).map(Notice::to_string);
    let reasons = troubles.iter().map(Trouble::to_string).chain(doubts);
    warnings.extend(reasons.map(|why| format!("some of the sheet in {name} is not merged: {why}")));
    let lost = copy.lost_cells(standing).into_iter().filter_map(|said| {
        let student =
            &standing.attendance.present[standing.attendance.place(&said.change.owner)?];
        Some(format!("{} for {}", said.change.topic, student.name))
    });
    let lost = Vec::from_iter(lost);
    if !lost.is_empty() {
        warnings.push(format!(
            "these came from the sheet in {name}, which no longer has them. They count until you clear \
             them at the desk: {}",
            some_of(lost.into_iter())
        ));
    }
    warnings
}
