//! The requirements of `move`. Its answer has four parts, which are judged apart: the turn, the new
//! piece, the runs that should flip, and all the other squares.

use std::collections::BTreeSet;

use super::asked::{Asked, without_a_board};
use super::broken::{Broken, How, Requirement};
use super::lines::{Line, broken_on, is_spoilt};
use crate::call::{Call, Function};
use crate::testing::reply::{Board, Failure, Reply};
use crate::{DIRECTIONS, Position, State};

/// One move, and what came of it.
struct Move<'a> {
    at: Position,
    before: &'a State,
    /// `None` if it refused the move. That says only that it saw nothing to flip.
    after: Option<&'a Board>,
    lines: Vec<Line>,
}

pub fn broken(outcomes: &[Asked]) -> Vec<Broken> {
    let (mut moves, mut left) = (Vec::new(), Vec::new());
    for outcome in outcomes {
        match Move::of(outcome) {
            Some(one) => moves.push(one),
            None => left.push(outcome),
        }
    }
    let closed = moves.iter().flat_map(|one| &one.lines).filter(|line| line.is_closed());
    let runs = broken_on(&Vec::from_iter(closed), Function::Move);
    let does_nothing = |one: &Move| {
        one.keeps_turn()
            && one.lacks_new_piece()
            && one.lines.iter().all(|line| line.answer == Some(0))
    };
    if moves.iter().all(does_nothing) {
        return vec![Requirement::DoesSomeWork.broken(How::Otherwise)];
    }

    let mut found = Vec::new();
    if moves.iter().any(Move::keeps_turn) {
        found.push(Requirement::Turn.broken(How::AsNamed));
    }
    if moves.iter().any(Move::lacks_new_piece) {
        found.push(Requirement::NewPiece.broken(How::AsNamed));
    }
    let other_squares = if moves.iter().any(Move::doubles_a_square) {
        Some(How::Doubles)
    } else {
        moves.iter().any(|one| one.changes_other_squares(runs.as_ref())).then_some(How::AsNamed)
    };
    found.extend(runs);
    found.extend(other_squares.map(|how| Requirement::OtherSquares.broken(how)));
    found.extend(without_a_board(&left, outcomes.len()));
    found
}

impl<'a> Move<'a> {
    /// `None` if there is no answer, or no move was made. That is one fault, and not one in each part.
    fn of(outcome: &Asked<'a>) -> Option<Move<'a>> {
        let Call::Move(at, before) = &outcome.case.call else { return None };
        let is_refused = matches!(outcome.reply, Some(Reply::Failed(Failure::Refuses)));
        let after = if is_refused {
            None
        } else {
            Some(outcome.board().filter(|_| !outcome.is_unchanged())?)
        };
        let mut one = Move { at: *at, before, after, lines: Vec::new() };
        for direction in DIRECTIONS {
            let line = Line::new(*at, before, direction);
            let flipped = line.run.iter().filter(|&&square| one.is_players(square)).count();
            one.lines.push(Line { answer: Some(flipped as i64), ..line });
        }
        Some(one)
    }

    fn pieces(&self) -> &[(Position, i32)] {
        self.after.and_then(|board| board.pieces.as_deref()).unwrap_or_default()
    }

    fn is_players(&self, square: Position) -> bool {
        self.pieces().contains(&(square, self.before.player() as i32))
    }

    fn keeps_turn(&self) -> bool {
        self.after.is_some_and(|board| board.player != Some(self.before.player().opponent() as i32))
    }

    fn lacks_new_piece(&self) -> bool {
        self.after.is_some() && !self.is_players(self.at)
    }

    fn doubles_a_square(&self) -> bool {
        self.pieces().windows(2).any(|two| two[0].0 == two[1].0)
    }

    /// `runs` is what it breaks on closed runs. The lines which that spoils are left out.
    fn changes_other_squares(&self, runs: Option<&Broken>) -> bool {
        let mut judged_apart = BTreeSet::from([self.at]);
        for line in &self.lines {
            if is_spoilt(line, runs) {
                judged_apart.extend(crate::rules::ray(self.at, line.direction));
            } else if line.is_closed() {
                judged_apart.extend(&line.run);
            }
        }
        let others = |board: &Board| {
            let pieces = board.pieces.iter().flatten();
            Vec::from_iter(pieces.filter(|(square, _)| !judged_apart.contains(square)).copied())
        };
        self.after.is_some_and(|after| others(after) != others(&Board::of(self.before)))
    }
}
