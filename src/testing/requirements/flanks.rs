//! The requirements of `flanks`.

use std::collections::{BTreeMap, BTreeSet};

use super::asked::Asked;
use super::broken::{Broken, How, Requirement};
use super::lines::{End, Line, broken_on, is_spoilt};
use crate::call::{Call, Function};
use crate::testing::reply::Reply;

pub fn broken(outcomes: &[Asked]) -> Vec<Broken> {
    let mut lines = lines(outcomes);

    // It goes on past an end if it counts more than it ever does on a line that is alike but for
    // having nothing beyond that end.
    let mut most_alike: BTreeMap<(End, usize), i64> = BTreeMap::new();
    for line in lines.iter().filter(|line| !line.has_piece_beyond_end) {
        let most = most_alike.entry((line.end, line.run.len())).or_insert(line.run.len() as i64);
        *most = line.answer.unwrap_or(0).max(*most);
    }
    let has_gone_on = |line: &Line| {
        let most = most_alike.get(&(line.end, line.run.len()));
        most.zip(line.answer).is_some_and(|(&most, count)| count > most)
    };

    let closed = lines.iter().filter(|line| line.is_closed() && !has_gone_on(line));
    let closed = broken_on(&Vec::from_iter(closed), Function::Flanks);
    lines.retain(|line| !is_spoilt(line, closed.as_ref()));
    let mut found = Vec::from_iter(closed);

    let passed =
        BTreeSet::from_iter(lines.iter().filter(|line| has_gone_on(line)).map(|line| line.end));
    if !passed.is_empty() {
        let how = if passed.contains(&End::Gap) { How::PastGap } else { How::PastOwnPiece };
        found.push(Requirement::StopsAtEnd.broken(how));
        lines.retain(|line| line.end == End::Edge);
    }

    for (end, requirement) in
        [(End::Edge, Requirement::OpenAtEdge), (End::Gap, Requirement::OpenAtGap)]
    {
        let is_fault = |line: &&Line| line.end == end && !line.run.is_empty() && line.is_wrong();
        let how = match lines.iter().filter(is_fault).map(|line| line.answer).max() {
            None => continue,
            Some(None) => How::NoAnswer,
            Some(Some(1..)) => How::AsNamed,
            Some(Some(_)) => How::Otherwise,
        };
        found.push(requirement.broken(how));
    }
    found
}

/// A call that does not finish leaves others unasked, of its own kind and of mixed kinds. They count
/// as unanswered only if most of the lines that end as they do were left so.
fn lines(outcomes: &[Asked]) -> Vec<Line> {
    let line = |outcome: &Asked| {
        let Call::Flanks(at, state, direction) = &outcome.case.call else { return None };
        let answer = if let Some(Reply::Int(count)) = outcome.reply { Some(*count) } else { None };
        Some((Line { answer, ..Line::new(*at, state, *direction) }, outcome.reply.is_some()))
    };
    let all = Vec::from_iter(outcomes.iter().filter_map(line));
    let is_mostly_unasked = |end: &End| {
        let alike = || all.iter().filter(|(line, _)| line.end == *end);
        2 * alike().filter(|(_, was_asked)| !was_asked).count() > alike().count()
    };
    let unasked =
        Vec::from_iter([End::OwnPiece, End::Gap, End::Edge].into_iter().filter(is_mostly_unasked));
    let counted =
        all.into_iter().filter(|(line, was_asked)| *was_asked || unasked.contains(&line.end));
    counted.map(|(line, _)| line).collect()
}
