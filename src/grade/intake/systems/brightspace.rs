//! Brightspace: `<user>-<assignment> - Full Name - Apr 14, 2026 400 PM`, as a folder or in front of
//! a name, once for each attempt. Its export does not have the user's number.

use std::collections::HashSet;

use super::columns::{Columns, mark_columns};
use super::label::{Form, Label, Labelled, Owner, Part, Returned};
use crate::grade::moment::Moment;
use crate::grade::sheet::{Sheet, number};

pub fn label(part: Part) -> Option<Label> {
    let pieces = Vec::from_iter(part.name.split(" - "));
    let (first, second) = pieces[0].split_once('-')?;
    first.parse::<u64>().and(second.parse::<u64>()).ok()?;
    let (at, time) = (2..pieces.len()).find_map(|at| Some((at, Moment::read(pieces[at]).ok()?)))?;
    let original = Some(pieces[at + 1..].join(" - ")).filter(|name| !name.is_empty());
    let joint = if original.is_some() { " - " } else { "/" };
    let name = format!("{}{joint}feedback.html", pieces[..=at].join(" - "));
    Some(Label {
        // The id still has both numbers.
        owner: Owner {
            name: pieces[1..at].join(" - "),
            id: pieces[0].to_owned(),
            ..Owner::default()
        },
        time: Some(time),
        order: time.sequence_number(),
        original,
        returned: Some(Returned { name, form: Form::Page }),
        ..Label::default()
    })
}

/// Leaves each id with only the user's number. The other is the same for everyone.
pub fn settle(all: &mut [Labelled]) -> Option<String> {
    let number = |one: &Labelled, n: usize| one.label.owner.id.split('-').nth(n).map(str::to_owned);
    let distinct =
        |n: usize| HashSet::<String>::from_iter(all.iter().filter_map(|one| number(one, n)));
    let names = HashSet::<&String>::from_iter(all.iter().map(|one| &one.label.owner.name));
    let user = usize::from(distinct(0).len() == 1 && names.len() > 1 && distinct(1).len() > 1);
    let assignments = distinct(1 - user);
    for one in all {
        one.label.owner.id = number(one, user).unwrap_or_default();
    }
    assignments.iter().next().filter(|_| assignments.len() == 1).cloned()
}

/// An assignment's heading is like `Homework 1 Points Grade <Numeric MaxPoints:100 Weight:10>`.
pub fn columns(sheet: &Sheet, usual: &Columns) -> Option<Columns> {
    let end = sheet.column("end-of-line indicator");
    end.or(sheet.column("orgdefinedid"))?;
    let marks = mark_columns(sheet, |_, heading| {
        let (title, about) = heading.rsplit_once(" Points Grade")?;
        let maximum =
            about.split_once("MaxPoints:").and_then(|(_, rest)| rest.split([' ', '>']).next());
        Some((title.to_owned(), maximum.and_then(number)))
    });
    let mut carried = usual.identifying(sheet);
    carried.retain(|&at| sheet.headings[at] != "section");
    carried.extend(end);
    Some(Columns { carried, marks, ..usual.clone() })
}
