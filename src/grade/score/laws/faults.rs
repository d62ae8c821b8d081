//! Faulty submissions that need no compiler: the six functions, with any set of faults planted in them.

use std::cell::Cell;

use anyhow::{Result, ensure};

use crate::call::{Call, Function};
use crate::rules::ray;
use crate::testing::reply::{Board, Failure, Reply};
use crate::testing::{Absence, Implementation, Notation, Spelling, StandIns, printed};
use crate::{Color, DIRECTIONS, Direction, Position, State, color, legalpos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Constant(Function),
    Unwritten(Function),
    RefusesEight,
    ColorSwapped,
    RaisesOffBoard,
    BlackIsEmpty,
    EdgeCloses,
    GapCloses,
    JumpsGaps,
    PassesOwnPiece,
    OneForNoRun,
    CountsCloser,
    OnlyForBlack,
    NoDiagonals,
    KeepsTurn,
    NoNewPiece,
    Doubles,
    SkipsDirection,
    FlipsFirstOnly,
    FlipsNothing,
    UpsideDown,
    MarksSwapped,
    WrongPlayer,
    LacksRow,
}

/// Each fault of logic, the function that holds it, and the price that a teacher would take for it.
#[rustfmt::skip]
pub const FAULTS: [(Fault, Function, &str); 22] = {
    use {Fault::*, Function::*};
    [
        (RefusesEight, LegalPos, "some_squares"), (ColorSwapped, Color, "pieces"),
        (RaisesOffBoard, Color, "off_board"), (BlackIsEmpty, EmptySquare, "some_squares"),
        (EdgeCloses, Flanks, "edge"), (GapCloses, Flanks, "gap"), (JumpsGaps, Flanks, "past_the_end"),
        (PassesOwnPiece, Flanks, "past_the_end"), (OneForNoRun, Flanks, "other"),
        (CountsCloser, Flanks, "miscounts"), (OnlyForBlack, Flanks, "one_player"),
        (NoDiagonals, Flanks, "several_directions"), (KeepsTurn, Move, "turn"),
        (NoNewPiece, Move, "new_piece"), (Doubles, Move, "other_squares"),
        (SkipsDirection, Move, "one_direction"), (FlipsFirstOnly, Move, "flips_some"),
        (FlipsNothing, Move, "flips_nothing"), (UpsideDown, Show, "turned"),
        (MarksSwapped, Show, "colors"), (WrongPlayer, Show, "player"), (LacksRow, Show, "squares"),
    ]
};

/// As in most students' work, `emptysquare`, `flanks` and `show` call `color`, and `move` calls `flanks`.
#[derive(Default)]
pub struct Submission {
    pub faults: Vec<Fault>,
    /// Whether it differs wherever the handout leaves it free to.
    pub has_own_style: bool,
    /// How many times it can be asked before the machine fails.
    pub runs_left: Cell<Option<usize>>,
}

/// One run of it.
struct Run<'a>(&'a Submission, &'a StandIns);

impl Run<'_> {
    fn has(&self, function: Function, fault: Fault) -> bool {
        self.0.faults.contains(&fault) && !self.1.functions.contains(&function)
    }

    fn color(&self, at: Position, state: &State) -> Option<i32> {
        let has = |fault| self.has(Function::Color, fault);
        let right = color(at, state).map_or(0, |color| color as i32);
        match () {
            _ if has(Fault::Unwritten(Function::Color)) => None,
            _ if has(Fault::Constant(Function::Color)) => Some(0),
            _ if has(Fault::RaisesOffBoard) && !legalpos(at) => None,
            _ => Some(if has(Fault::ColorSwapped) { -right } else { right }),
        }
    }

    fn flanks(&self, at: Position, state: &State, direction: Direction) -> Option<usize> {
        let (has, player) = (|fault| self.has(Function::Flanks, fault), state.player());
        if has(Fault::Unwritten(Function::Flanks)) {
            return None;
        }
        if has(Fault::Constant(Function::Flanks))
            || (has(Fault::OnlyForBlack) && player == Color::White)
            || (has(Fault::NoDiagonals) && direction.0 * direction.1 != 0)
        {
            return Some(0);
        }
        let (mut run, mut counted) = (0, 0);
        for square in ray(at, direction) {
            match self.color(square, state)? * player as i32 {
                -1 => run += 1,
                1 => {
                    counted = run + usize::from(run > 0 && has(Fault::CountsCloser));
                    if !has(Fault::PassesOwnPiece) {
                        return Some(counted.max(has(Fault::OneForNoRun).into()));
                    }
                }
                _ if has(Fault::JumpsGaps) => {}
                _ => return Some(if has(Fault::GapCloses) { run.max(counted) } else { counted }),
            }
        }
        Some(if has(Fault::EdgeCloses) { run.max(counted) } else { counted })
    }

    fn r#move(&self, at: Position, state: &State) -> Option<Board> {
        let (has, player) = (|fault| self.has(Function::Move, fault), state.player() as i32);
        let mut flipped = Vec::new();
        for direction in DIRECTIONS {
            let most = match () {
                _ if has(Fault::FlipsNothing) => 0,
                _ if has(Fault::SkipsDirection) && direction == (-1, 1) => 0,
                _ if has(Fault::FlipsFirstOnly) => 1,
                _ => 8,
            };
            flipped.extend(ray(at, direction).take(self.flanks(at, state, direction)?.min(most)));
        }
        let after = |(at, color): (Position, Color)| {
            (at, if flipped.contains(&at) { player } else { color as i32 })
        };
        let mut pieces = Vec::from_iter(state.pieces().map(after));
        pieces.extend((!has(Fault::NoNewPiece)).then_some((at, player)));
        pieces.extend(pieces.first().copied().filter(|_| has(Fault::Doubles)));
        if self.0.has_own_style {
            pieces.reverse();
        }
        Some(Board::new(if has(Fault::KeepsTurn) { player } else { -player }, pieces))
    }

    fn show(&self, state: &State) -> Option<Board> {
        let has = |fault| self.has(Function::Show, fault);
        let sign = |fault| if has(fault) { -1 } else { 1 };
        let mark = |color: i32| ["*", ".", "O"][(color + 1) as usize];
        let mut text =
            format!("{} to move\n", mark(sign(Fault::WrongPlayer) * state.player() as i32));
        for row in (1..=8).rev().skip(usize::from(has(Fault::LacksRow))) {
            let y = if has(Fault::UpsideDown) { 9 - row } else { row };
            let square = |x| Some(mark(sign(Fault::MarksSwapped) * self.color((x, y), state)?));
            let squares = (1..=8).map(square).collect::<Option<Vec<_>>>()?;
            text += &match self.0.has_own_style {
                true => format!("{row} | {} |\r\n", squares.concat().to_lowercase()),
                false => squares.join(" ") + "\n",
            };
        }
        Some(printed::read(&text))
    }

    fn answer(&self, call: &Call) -> Option<Reply> {
        let has = |fault| self.has(call.function(), fault);
        Some(match call {
            _ if has(Fault::Unwritten(call.function())) => return None,
            Call::Color(at, state) => Reply::Int(self.color(*at, state)?.into()),
            Call::Flanks(at, state, way) => Reply::Int(self.flanks(*at, state, *way)? as i64),
            Call::Move(..) | Call::Show(_) if has(Fault::Constant(call.function())) => {
                Reply::Board(Board::of(&crate::init()))
            }
            _ if has(Fault::Constant(call.function())) => Reply::Bool(true),
            Call::LegalPos(at) => {
                Reply::Bool(legalpos(*at) && !(has(Fault::RefusesEight) && at.0 == 8))
            }
            // The handout does not say what a position off the board is.
            Call::EmptySquare(at, _) if !legalpos(*at) => Reply::Bool(self.0.has_own_style),
            Call::EmptySquare(at, state) => {
                let found = self.color(*at, state)?;
                Reply::Bool(found == 0 || (found == -1 && has(Fault::BlackIsEmpty)))
            }
            Call::Move(at, state) => Reply::Board(self.r#move(*at, state)?),
            Call::Show(state) => Reply::Board(self.show(state)?),
        })
    }
}

impl Implementation for Submission {
    fn ask(&self, calls: &[&Call], stand_ins: &StandIns) -> Result<Vec<Reply>> {
        ensure!(self.runs_left.get() != Some(0), "the machine fails");
        self.runs_left.set(self.runs_left.get().map(|left| left - 1));
        let failure = match self.has_own_style {
            true => Failure::Panics("not yet".into()),
            false => Failure::Raises("Match".into()),
        };
        let reply = |call: &&Call| Run(self, stand_ins).answer(call);
        Ok(calls.iter().map(|call| reply(call).unwrap_or(Reply::Failed(failure.clone()))).collect())
    }

    fn absence(&self, _: Function) -> Option<Absence> {
        None
    }

    fn calls_of(&self, function: Function) -> Vec<Function> {
        match function {
            Function::LegalPos | Function::Color => vec![],
            Function::Move => vec![Function::Color, Function::Flanks],
            _ => vec![Function::Color],
        }
    }

    fn takes_stand_ins(&self) -> bool {
        true
    }

    fn spell(&self, call: &Call) -> Spelling {
        let notation = if self.has_own_style { Notation::Source } else { Notation::Ml };
        Spelling { notation, code: call.to_string() }
    }
}
