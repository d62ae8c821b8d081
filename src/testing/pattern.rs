//! Works out what the failing cases have in common, such as "only when White moves".

use std::collections::{BTreeMap, BTreeSet};

use super::cases::{Case, shuffled};
use super::trial::Trial;
use crate::call::Call;
use crate::picture::heading;
use crate::{DIRECTIONS, Direction, Position, State, color, flanks};

/// A trait is named only if failures that fell at random would all have it less often than this.
const COINCIDENCE: f64 = 1e-3;
/// Nor is it worth naming if more than this part of the cases have it.
const COMMON: f64 = 0.7;

/// A sentence with up to three traits that every failing case has, the more telling first.
pub fn in_common(trial: &Trial) -> Option<String> {
    let mut cases = Vec::from_iter(
        trial.answered().map(|(case, reply)| (traits(case), case.expected != *reply)),
    );
    let failures = cases.iter().filter(|(_, failed)| *failed).count();
    let mut named = Vec::new();
    while named.len() < 3 && cases.len() > failures {
        // For each trait: the cases that have it, and the failing cases that do.
        let mut counts: BTreeMap<&String, (usize, usize)> = BTreeMap::new();
        for (traits, failed) in &cases {
            for name in traits {
                let (all, failing) = counts.entry(name).or_default();
                *all += 1;
                *failing += usize::from(*failed);
            }
        }
        let shared = counts.into_iter().filter(|(_, (_, failing))| *failing == failures);
        let Some((name, (all, _))) = shared.min_by_key(|(_, (all, _))| *all) else { break };
        let part = all as f64 / cases.len() as f64;
        if part > COMMON || part.powi(failures as i32) > COINCIDENCE {
            break;
        }
        let name = name.clone();
        cases.retain(|(traits, _)| traits.contains(&name));
        named.push(name);
    }
    (!named.is_empty())
        .then(|| format!("Among our cases, it goes wrong only {}.", named.join(", and only ")))
}

/// All that can be said of a case, each as the end of the sentence "Among our cases, it goes wrong only ...".
fn traits(case: &Case) -> BTreeSet<String> {
    let mut traits = BTreeSet::new();
    if let Some(state) = case.call.state() {
        traits.insert(format!("when {} moves", state.player()));
    }
    if let Some(at) = case.call.position() {
        traits.extend(of_position(at));
    }
    match &case.call {
        Call::Color(at, state) | Call::EmptySquare(at, state) => {
            traits.extend(of_square(*at, state))
        }
        Call::Flanks(at, state, direction) => {
            traits.extend(ways(*direction));
            traits
                .extend(of_line(*at, state, *direction).map(|line| format!("when the run {line}")));
        }
        Call::Move(at, state) => {
            let flipping =
                Vec::from_iter(DIRECTIONS.into_iter().filter(|&d| flanks(*at, state, d) > 0));
            traits.insert(match flipping.len() {
                0 => "when nothing should flip".to_owned(),
                _ => "when something should flip".to_owned(),
            });
            if flipping.len() > 1 {
                traits.insert("when pieces should flip in several directions".to_owned());
            }
            let flips = flipping.into_iter().flat_map(ways);
            traits.extend(flips.map(|way| format!("when pieces should flip {way}")));
            let lines = DIRECTIONS.into_iter().flat_map(|d| of_line(*at, state, d));
            traits.extend(lines.map(|line| format!("when a run {line}")));
        }
        Call::LegalPos(_) | Call::Show(_) => {}
    }
    traits
}

fn of_position((x, y): Position) -> Vec<String> {
    let mut traits = Vec::new();
    for (name, line, n) in [("x", "column", x), ("y", "row", y)] {
        match n {
            1..=8 => traits.push(format!("in {line} {n}")),
            ..=0 => traits.push(format!("when {name} is below 1")),
            9.. => traits.push(format!("when {name} is above 8")),
        }
        if n == 0 || n == 9 {
            traits.extend([format!("when {name} is {n}"), format!("when x or y is {n}")]);
        }
        if n == 1 || n == 8 {
            traits.push(format!("in row {n} or column {n}"));
        }
    }
    traits.push(if crate::legalpos((x, y)) { "on the board" } else { "off the board" }.to_owned());
    traits
}

fn of_square(at: Position, state: &State) -> Vec<String> {
    let Some(found) = color(at, state) else { return vec!["where there is no piece".to_owned()] };
    let mut traits = vec!["where there is a piece".to_owned(), format!("for {found}'s pieces")];
    let list = shuffled(state);
    let is_first = list.first().is_some_and(|piece| piece.0 == at);
    traits.push(format!(
        "for a piece that is {}first in the list",
        if is_first { "" } else { "not " }
    ));
    if list.last().is_some_and(|piece| piece.0 == at) {
        traits.push("for the last piece in the list".to_owned());
    }
    traits
}

/// A direction by its own name, and by the groups that it belongs to.
fn ways(direction @ (dx, dy): Direction) -> Vec<String> {
    let kind = if dx != 0 && dy != 0 { "along a diagonal" } else { "along a row or a column" };
    let mut ways = vec![heading(direction).to_owned(), kind.to_owned()];
    for (name, step) in [("x", dx), ("y", dy)] {
        let change = ["falls", "stays the same", "grows"][(step.signum() + 1) as usize];
        ways.push(format!("in a direction in which {name} {change}"));
    }
    ways
}

/// What the opponent's pieces next to a square are like in one direction.
fn of_line(at: Position, state: &State, direction: Direction) -> impl Iterator<Item = String> {
    let line = Vec::from_iter(crate::rules::ray(at, direction));
    let opponent = Some(state.player().opponent());
    let run = line.iter().take_while(|&&square| color(square, state) == opponent).count();
    let mut traits = Vec::new();
    match line.get(run).map(|&end| (end, color(end, state))) {
        Some((_, Some(_))) if run == 0 => {
            traits.push("is closed at once by the player's own piece".to_owned())
        }
        _ if run == 0 => {}
        None => traits.extend(["reaches the edge", "is not closed"].map(str::to_owned)),
        Some((_, None)) => {
            traits.extend(["ends at an empty square", "is not closed"].map(str::to_owned))
        }
        Some(((x, y), Some(_))) => {
            traits.push("is closed by the player's own piece".to_owned());
            traits.extend([format!("is closed in column {x}"), format!("is closed in row {y}")]);
            traits.extend((1..run).map(|shorter| format!("is longer than {shorter}")));
            traits.push(format!("has length {run}"));
        }
    }
    traits.into_iter()
}
