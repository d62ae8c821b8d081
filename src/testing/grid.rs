//! Works out which row or column `show` or `color` misses, repeats or shifts.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::pattern::Axis;
use super::printed;
use super::reply::Reply;
use super::trial::Trial;
use crate::call::Call;
use crate::state::squares;
use crate::{Direction, Position, State, color};

fn number(at: Position, state: &State) -> i32 {
    color(at, state).map_or(0, |color| color as i32)
}

/// What is wrong with the printed columns, whose axis is x, or with the rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Misplaced {
    Missing(Axis, i32),
    Repeated(Axis, i32),
    Shifted(Axis, i32),
    /// There are this many, with an empty one from off the board.
    TooMany(Axis, usize),
    OutOfOrder(Axis),
}

/// The direction of the square whose colour every answer of `color` is, if there is one.
pub fn shift_of_color(trial: &Trial) -> Option<Direction> {
    let explains = |&(dx, dy): &Position| {
        trial.answered().all(|(case, reply)| match &case.call {
            Call::Color((x, y), state) => {
                *reply == Reply::Int(number((x + dx, y + dy), state).into())
            }
            _ => false,
        })
    };
    crate::DIRECTIONS.into_iter().find(explains)
}

/// Finds the square that each printed place shows on every board.
pub fn layout_of_show(trial: &Trial) -> Option<Vec<Misplaced>> {
    let mut boards = Vec::new();
    for (case, reply) in trial.answered() {
        let Reply::Board(board) = reply else { return None };
        boards.push((case.call.state()?, printed::rough_rows(board.printed.as_ref()?)));
    }
    let (height, width) = (boards.first()?.1.len(), boards.first()?.1.first()?.len());
    let is_even =
        |rows: &Vec<Vec<i32>>| rows.len() == height && rows.iter().all(|row| row.len() == width);
    if height > 16 || !boards.iter().all(|(_, rows)| is_even(rows)) {
        return None;
    }
    // The y of each printed row and the x of each printed column. `None` is one that stays empty.
    let (mut ys, mut xs) = (vec![None; height], vec![None; width]);
    for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
        if boards.iter().all(|(_, rows)| rows[row][column] == 0) {
            continue;
        }
        let shows = |&at: &Position| {
            boards.iter().all(|(state, rows)| rows[row][column] == number(at, state))
        };
        let (x, y) = squares().find(shows)?;
        if *ys[row].get_or_insert(y) != y || *xs[column].get_or_insert(x) != x {
            return None;
        }
    }
    ys.reverse();
    let faults = [faults_along(Axis::Y, &ys), faults_along(Axis::X, &xs)].concat();
    let shows_something = ys.iter().any(Option::is_some);
    (shows_something && !faults.is_empty()).then_some(faults)
}

/// `printed` should count from 1 to 8.
fn faults_along(axis: Axis, printed: &[Option<i32>]) -> Vec<Misplaced> {
    let mut faults = Vec::new();
    for n in 1..=8 {
        match printed.iter().filter(|&&shown| shown == Some(n)).count() {
            0 => faults.push(Misplaced::Missing(axis, n)),
            1 => {}
            _ => faults.push(Misplaced::Repeated(axis, n)),
        }
    }
    let shifts = (1..).zip(printed).filter_map(|(place, shown)| Some(place - (*shown)?));
    let shifts = Vec::from_iter(BTreeSet::from_iter(shifts));
    match (printed.len(), &shifts[..]) {
        (8, &[shift]) if shift != 0 => faults.push(Misplaced::Shifted(axis, shift.abs())),
        (count @ 9.., _) if printed.contains(&None) => {
            faults.push(Misplaced::TooMany(axis, count));
        }
        _ if faults.is_empty() && shifts != [0] => faults.push(Misplaced::OutOfOrder(axis)),
        _ => {}
    }
    faults
}
