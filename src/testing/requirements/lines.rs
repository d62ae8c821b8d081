//! What `flanks` and `move` both have to get right: the run along one line from a square.

use std::collections::BTreeSet;

use super::broken::{Broken, How, Requirement};
use crate::call::Function;
use crate::rules::ray;
use crate::{Color, DIRECTIONS, Direction, Position, State, color};

/// What comes after the opposing pieces next to the square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    OwnPiece,
    Gap,
    Edge,
}

#[derive(Clone)]
pub struct Line {
    pub player: Color,
    pub direction: Direction,
    /// The opposing pieces next to the square. There may be none.
    pub run: Vec<Position>,
    pub end: End,
    pub has_piece_beyond_end: bool,
    /// How many pieces the function counted or flipped, if it answered.
    pub answer: Option<i64>,
}

impl Line {
    pub fn new(at: Position, state: &State, direction: Direction) -> Line {
        let (player, mut squares) = (state.player(), ray(at, direction).peekable());
        let is_opposing = |square: &Position| color(*square, state) == Some(player.opponent());
        let run = Vec::from_iter(std::iter::from_fn(|| squares.next_if(is_opposing)));
        let end = match squares.next().map(|square| color(square, state)) {
            Some(Some(_)) => End::OwnPiece,
            Some(None) => End::Gap,
            None => End::Edge,
        };
        let has_piece_beyond_end = squares.any(|square| color(square, state).is_some());
        Line { player, direction, run, end, has_piece_beyond_end, answer: None }
    }

    /// Is there a run, which the player's own piece closes?
    pub fn is_closed(&self) -> bool {
        self.end == End::OwnPiece && !self.run.is_empty()
    }

    pub fn is_wrong(&self) -> bool {
        self.answer != Some(if self.is_closed() { self.run.len() as i64 } else { 0 })
    }

    fn is_missed(&self) -> bool {
        self.answer.is_none_or(|count| count == 0)
    }
}

/// The narrowest description that holds of all the `closed` lines that are wrong. There is only one,
/// so that more wrong answers can never lead to a lesser one.
pub fn broken_on(closed: &[&Line], function: Function) -> Option<Broken> {
    let wrong = Vec::from_iter(closed.iter().copied().filter(|line| line.is_wrong()));
    let first = wrong.first()?;
    let goes = |direction: &Direction| wrong.iter().any(|line| line.direction == *direction);
    let directions = Vec::from_iter(DIRECTIONS.into_iter().filter(goes));
    let in_them = closed.iter().filter(|line| directions.contains(&line.direction));
    let towards = if in_them.clone().all(|line| line.answer == Some(0)) {
        How::Misses(directions.clone())
    } else {
        How::WrongTowards(directions.clone())
    };
    let players = BTreeSet::from_iter(wrong.iter().map(|line| line.player));
    let of_player = closed.iter().filter(|line| line.player == first.player).count();
    let missed = wrong.iter().filter(|line| line.is_missed()).count();
    let has_no_answer = wrong.iter().all(|line| line.answer.is_none());

    Some(if is_nearly_all(missed, closed.len()) {
        Requirement::FindsRuns.broken(match function {
            _ if missed < closed.len() => How::Otherwise,
            Function::Move => How::FlipsNothing,
            _ => How::AsNamed,
        })
    } else if directions.len() == 1 {
        Requirement::OneDirection.broken(towards)
    } else if players.len() == 1 && 2 * wrong.len() > of_player {
        Requirement::BothPlayers.broken(How::For(first.player))
    } else if directions.len() < DIRECTIONS.len() && 2 * wrong.len() > in_them.count() {
        Requirement::SeveralDirections.broken(towards)
    } else {
        Requirement::WholeRuns.broken(match missed == wrong.len() {
            true if has_no_answer => How::NoAnswer,
            true => How::MissesSome,
            false if function == Function::Flanks => How::Miscounts,
            false => How::AsNamed,
        })
    })
}

/// A walk that goes the wrong way still finds a few runs by chance.
fn is_nearly_all(part: usize, whole: usize) -> bool {
    6 * part >= 5 * whole
}

/// Does a requirement that is broken on closed runs spoil this line too, however the line ends?
pub fn is_spoilt(line: &Line, by: Option<&Broken>) -> bool {
    match by.map(|broken| &broken.how) {
        Some(How::Misses(directions) | How::WrongTowards(directions)) => {
            directions.contains(&line.direction)
        }
        Some(How::For(player)) => line.player == *player,
        _ => false,
    }
}
