//! Edits of lists and tuples: items swapped, repeated or missing.

use std::ops::Range;

use super::tokens::Tokens;
use crate::grade::source::Edit;
use crate::{DIRECTIONS, Direction};

/// The edits of the list that opens at this token, if one does.
pub fn edits(tokens: Tokens, open: usize) -> Vec<Edit> {
    let items = tokens.items(open);
    if items.len() < 2 || items.len() > 16 {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for (n, item) in items.iter().enumerate() {
        let reach = if items.len() <= 4 { 3 } else { 1 };
        for other in items[n + 1..].iter().take(reach) {
            edits.push(Edit::swap(
                tokens.text,
                tokens.span(item.clone()),
                tokens.span(other.clone()),
                2,
            ));
        }
        // An item goes with the comma after it or, if it is the last, the comma before.
        let with_comma =
            if n + 1 < items.len() { item.start..item.end + 1 } else { item.start - 1..item.end };
        let text_of = |item: &Range<usize>| &tokens.text[tokens.span(item.clone())];
        let is_repeated = items[..n].iter().any(|earlier| text_of(earlier) == text_of(item));
        edits.push(Edit::new(tokens.span(with_comma), "", if is_repeated { 1 } else { 4 }));
    }
    edits.extend(missing_numbers(tokens, &items, tokens.separator(open)));
    edits.extend(missing_directions(tokens, open, &items));
    edits
}

fn missing_numbers(tokens: Tokens, items: &[Range<usize>], separator: &str) -> Vec<Edit> {
    let number = |item: &Range<usize>| tokens.number(item.start).filter(|_| item.len() == 1);
    let Some(numbers) = items.iter().map(number).collect::<Option<Vec<i32>>>() else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    for (item, number) in items.iter().zip(&numbers) {
        let bytes = tokens.span(item.clone());
        for new in [number - 1, number + 1].into_iter().filter(|new| !numbers.contains(new)) {
            let (new, cost) = (tokens.spell(new), if numbers.len() > 2 { 2 } else { 4 });
            edits.push(Edit::insert(bytes.start, format!("{new}{separator} "), cost));
            edits.push(Edit::insert(bytes.end, format!("{separator} {new}"), cost));
        }
    }
    edits
}

impl Tokens<'_> {
    /// The direction that is written as a pair of numbers from this token on.
    pub fn direction(&self, open: usize) -> Option<Direction> {
        let is_pair = self.closer(open) == Some(open + 4) && self.at(open + 2) == ",";
        let pair = (self.number(open + 1)?, self.number(open + 3)?);
        (is_pair && pair.0.abs() <= 1 && pair.1.abs() <= 1).then_some(pair)
    }

    /// The directions that the code lacks, if it spells out some, in the brackets of the one at `open`.
    pub fn unwritten_directions(&self, open: usize) -> Vec<String> {
        let written = Vec::from_iter((0..self.list.len()).filter_map(|n| self.direction(n)));
        let missing = DIRECTIONS.into_iter().filter(|d| written.len() >= 3 && !written.contains(d));
        let spelt = |(dx, dy): Direction| {
            format!("{}{}, {}{}", self.at(open), self.spell(dx), self.spell(dy), self.at(open + 4))
        };
        missing.map(spelt).collect()
    }
}

fn missing_directions(tokens: Tokens, open: usize, items: &[Range<usize>]) -> Vec<Edit> {
    if tokens.direction(open).is_some() {
        let instead = |new| Edit::new(tokens.span(open..open + 5), new, 2);
        return tokens.unwritten_directions(open).into_iter().map(instead).collect();
    }
    let Some(last) = items.last().filter(|last| tokens.direction(last.start).is_some()) else {
        return Vec::new();
    };
    let missing = tokens.unwritten_directions(last.start);
    let end = tokens.span(last.clone()).end;
    let added =
        String::from_iter(missing.iter().map(|one| format!("{} {one}", tokens.separator(open))));
    Vec::from_iter((!missing.is_empty()).then(|| Edit::insert(end, added, 1)))
}
