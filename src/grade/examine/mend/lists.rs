//! Edits of lists and tuples: items swapped, repeated or missing.

use std::ops::Range;

use super::code::{Code, Part};
use super::tokens::Tokens;
use crate::grade::source::Edit;
use crate::{DIRECTIONS, Direction};

/// Code that spells out this many directions means to have them all.
const SEVERAL_DIRECTIONS: usize = 3;

/// The edits of the list that opens at this token, if one does.
pub fn edits(code: &Code, open: usize) -> Vec<Edit> {
    let items = code.items(open);
    let is_of_directions = items.len() > 4 && code.direction(items[0].start).is_some();
    if items.len() < 2 || items.len() > 16 || is_of_directions {
        return Vec::new();
    }
    let text_of = |item: &Range<usize>| &code.text[code.span(item.clone())];
    let is_number = |item: &Range<usize>| {
        item.clone().all(|at| !code.is_variable(at) || code.is_number(code.at(at)))
    };
    let mut edits = Vec::new();
    for (n, item) in items.iter().enumerate() {
        let reach = if items.len() <= 4 { 3 } else { 1 };
        for other in items[n + 1..].iter().take(reach) {
            let cost = if is_number(item) == is_number(other) { 2 } else { 4 };
            let (one, two) = (code.span(item.clone()), code.span(other.clone()));
            edits.push(Edit::swap(code.text, one, two, cost));
        }
        // An item goes with the comma after it or, if it is the last, the comma before.
        let with_comma =
            if n + 1 < items.len() { item.start..item.end + 1 } else { item.start - 1..item.end };
        let is_repeated = items[..n].iter().any(|earlier| text_of(earlier) == text_of(item));
        if code.parts[open] != Part::Pattern && (code.at(open) == "[" || items.len() > 4) {
            edits.push(Edit::new(code.span(with_comma), "", if is_repeated { 1 } else { 4 }));
        }
    }
    edits.extend(missing_numbers(code, &items, code.separator(open)));
    edits
}

fn missing_numbers(tokens: &Tokens, items: &[Range<usize>], separator: &str) -> Vec<Edit> {
    let number = |item: &Range<usize>| tokens.number(item.start).filter(|_| item.len() == 1);
    let Some(numbers) = items.iter().map(number).collect::<Option<Vec<i32>>>() else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    for (item, number) in items.iter().zip(&numbers) {
        let bytes = tokens.span(item.clone());
        for new in [number - 1, number + 1].into_iter().filter(|new| !numbers.contains(new)) {
            let (new, cost) = (tokens.spell(new), if numbers.len() > 2 { 2 } else { 5 });
            edits.push(Edit::insert(bytes.start, format!("{new}{separator} "), cost));
            edits.push(Edit::insert(bytes.end, format!("{separator} {new}"), cost));
        }
    }
    edits
}

impl Tokens<'_> {
    /// The direction that is written as a pair of numbers from this token on.
    pub fn direction(&self, open: usize) -> Option<Direction> {
        let pair = (self.number(open + 1)?, self.number(open + 3)?);
        let is_pair = self.at(open + 2) == "," && self.closer(open) == Some(open + 4);
        (is_pair && pair.0.abs() <= 1 && pair.1.abs() <= 1).then_some(pair)
    }

    /// The first token of each direction, if the code spells out several.
    fn written_directions(&self) -> Vec<(usize, Direction)> {
        let written = (0..self.list.len()).filter_map(|at| Some((at, self.direction(at)?)));
        Some(Vec::from_iter(written))
            .filter(|all| all.len() >= SEVERAL_DIRECTIONS)
            .unwrap_or_default()
    }

    /// The directions that the code lacks, if it spells out several, in the brackets of the one at `open`.
    pub fn unwritten_directions(&self, open: usize) -> Vec<String> {
        let written = self.written_directions();
        let is_missing = |one: &Direction| written.iter().all(|(_, other)| other != one);
        let spelt = |(dx, dy): Direction| {
            format!("{}{}, {}{}", self.at(open), self.spell(dx), self.spell(dy), self.at(open + 4))
        };
        DIRECTIONS
            .into_iter()
            .filter(|one| !written.is_empty() && is_missing(one))
            .map(spelt)
            .collect()
    }
}

/// For each token, whether it is a part of one of several directions. Only [`missing_directions`]
/// changes those.
pub fn in_directions(tokens: Tokens) -> Vec<bool> {
    let mut inside = vec![false; tokens.list.len()];
    tokens.written_directions().into_iter().for_each(|(at, _)| inside[at..at + 5].fill(true));
    inside
}

/// Each missing direction in the place of one that is repeated, and all of them at the list's end.
pub fn missing_directions(tokens: Tokens) -> Vec<Edit> {
    let (written, mut edits) = (tokens.written_directions(), Vec::new());
    for &(at, direction) in &written {
        let is_spare = written.iter().filter(|(_, other)| *other == direction).count() > 1
            || !DIRECTIONS.contains(&direction);
        let missing = tokens.unwritten_directions(at);
        let instead = |new| Edit::new(tokens.span(at..at + 5), new, if is_spare { 0 } else { 4 });
        edits.extend(missing.iter().map(instead));
        // Code that has half of them may make the rest from those.
        let is_last = tokens.syntax().closes(tokens.at(at + 5))
            || written.last().is_some_and(|last| last.0 == at);
        if is_last {
            let separator = if tokens.before(at) == ";" { ";" } else { "," };
            let added = String::from_iter(missing.iter().map(|one| format!("{separator} {one}")));
            edits.push(Edit::insert(
                tokens.bytes(at + 4).end,
                added,
                if missing.len() == 4 { 4 } else { 1 },
            ));
        }
        if is_spare && at > 0 {
            edits.push(Edit::new(tokens.span(at - 1..at + 5), "", 1));
        }
    }
    edits
}
