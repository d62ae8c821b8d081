//! The share of its marks that a faulty function earns.
//!
//! The share only ever falls when one more answer goes wrong, and a constant earns nothing.

use std::collections::BTreeMap;

use super::cases::Case;
use super::evidence::listed;
use super::reply::{Board, Reply};
use super::trial::Trial;
use crate::call::Call;
use crate::{Color, Position};

/// The most that anything with a fault earns, however rare the fault is.
pub const CEILING: f64 = 0.8;

/// A share, and the sentence that works it out.
pub struct Credit {
    pub share: f64,
    pub reason: String,
}

impl Credit {
    /// `rate` is how much was right, from 0 to 1, and `measured` says how that was found.
    pub fn with_a_fault(rate: f64, measured: String) -> Credit {
        let share = CEILING * rate;
        let reason = if share == 0.0 {
            format!("{measured} So it earns nothing.")
        } else {
            let [rate, most, share] = [rate, CEILING, share].map(percent);
            format!(
                "{measured} That is {rate} right. Work with any fault earns at most {most} of its \
                 marks, so this earns {rate} of {most}, which is {share}."
            )
        };
        Credit { share, reason }
    }
}

pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1000.0).round() / 10.0)
}

#[derive(Clone, Copy, Default)]
struct Tally {
    cases: usize,
    right: usize,
    partly_right: usize,
}

impl Tally {
    fn rate(self) -> f64 {
        (self.right as f64 + self.partly_right as f64 / 3.0) / self.cases.max(1) as f64
    }

    fn plus(self, other: Tally) -> Tally {
        Tally {
            cases: self.cases + other.cases,
            right: self.right + other.right,
            partly_right: self.partly_right + other.partly_right,
        }
    }
}

/// The cases are grouped by their right answer. A constant gets one group right for nothing, so
/// the group that helps the function most is left out.
pub fn of(trial: &Trial) -> Credit {
    let mut groups: BTreeMap<&str, Tally> = BTreeMap::new();
    for (case, reply) in trial.outcomes() {
        let tally = groups.entry(group(case)).or_default();
        tally.cases += 1;
        if reply == Some(&case.expected) {
            tally.right += 1;
        } else if reply.is_some_and(|reply| is_partly_right(case, reply)) {
            tally.partly_right += 1;
        }
    }
    let without = |left_out: &str| {
        let rest = || groups.iter().filter(|(name, _)| **name != left_out);
        let tally = rest().fold(Tally::default(), |sum, (_, &tally)| sum.plus(tally));
        (tally, listed(rest().map(|(name, _)| name)))
    };
    let weakest =
        groups.keys().map(|name| without(name)).min_by(|a, b| a.0.rate().total_cmp(&b.0.rate()));
    let (tally, names) = weakest.unwrap_or_default();
    let mut measured = format!(
        "It is marked on the cases that it does worst in, {names}: {} of {} are right",
        tally.right, tally.cases
    );
    if tally.partly_right > 0 {
        measured +=
            &format!(", and {} are partly right and count a third each", tally.partly_right);
    }
    Credit::with_a_fault(tally.rate(), measured + ".")
}

fn group(case: &Case) -> &'static str {
    match (&case.call, &case.expected) {
        (Call::LegalPos(_), Reply::Bool(true)) => "positions on the board",
        (Call::LegalPos(_), _) => "positions off the board",
        (Call::Color(..), Reply::Int(-1)) => "black pieces",
        (Call::Color(..), Reply::Int(1)) => "white pieces",
        (Call::Color(..), _) => "positions without a piece",
        (Call::EmptySquare(..), Reply::Bool(true)) => "empty squares",
        (Call::EmptySquare(..), _) => "occupied squares",
        (Call::Flanks(..), Reply::Int(0)) => "lines that flank nothing",
        (Call::Flanks(..), _) => "lines that flank something",
        (Call::Move(at, state), _) if crate::game::is_legal(*at, state) => {
            "moves that flip something"
        }
        (Call::Move(..), _) => "moves that flip nothing",
        (Call::Show(state), _) if state.player() == Color::Black => "boards with Black to move",
        (Call::Show(_), _) => "boards with White to move",
    }
}

/// A wrong answer is partly right if just one of its parts is wrong.
fn is_partly_right(case: &Case, reply: &Reply) -> bool {
    match (&case.call, &case.expected, reply) {
        // It sees the run, and miscounts it.
        (Call::Flanks(..), Reply::Int(1..), Reply::Int(1..)) => true,
        (Call::Move(at, _), Reply::Board(expected), Reply::Board(given)) => {
            let (expected, given) = (parts_of_move(expected, *at), parts_of_move(given, *at));
            [expected.0 != given.0, expected.1 != given.1, expected.2 != given.2]
                .into_iter()
                .filter(|&is_wrong| is_wrong)
                .count()
                == 1
        }
        (Call::Show(_), Reply::Board(expected), Reply::Board(given)) => {
            let has_pieces = given.pieces.as_ref().is_some_and(|pieces| !pieces.is_empty());
            expected.pieces == given.pieces || (expected.player == given.player && has_pieces)
        }
        _ => false,
    }
}

type Pieces = Vec<(Position, i32)>;

/// Whose turn it is, the new piece, and all the other pieces.
fn parts_of_move(board: &Board, at: Position) -> (Option<i32>, Pieces, Pieces) {
    let (new, others) = board.pieces.iter().flatten().partition(|piece| piece.0 == at);
    (board.player, new, others)
}
