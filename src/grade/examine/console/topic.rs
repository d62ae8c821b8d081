//! What a game can show to be right or wrong, and which check each thing belongs to.

use crate::game::{Score, flips};
use crate::grade::assignment::Check;
use crate::reversi::Cell;
use crate::{Color, DIRECTIONS, State, emptysquare, flanks, legalpos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Start,
    Straight,
    Diagonal,
    Several,
    Occupied,
    OffBoard,
    NoFlip,
    Pass,
    TwoPasses,
    PassesApart,
    FullBoard,
    GoesOn,
    BlackWins,
    WhiteWins,
    Draw,
    Board,
    Counts,
    Announcements,
    ComputerMoves,
    ComputerPasses,
    Strategy,
    /// The program never gets as far as asking a human for a move.
    Setup,
}

/// Each topic with its check and its name. The checks are in the order in which causes are sought.
pub const TOPICS: [(Topic, Check, &str); 22] = [
    (Topic::Start, Check::Rules, "the first board"),
    (Topic::Straight, Check::Rules, "flips along a row or a column"),
    (Topic::Diagonal, Check::Rules, "flips along a diagonal"),
    (Topic::Several, Check::Rules, "flips in several directions"),
    (Topic::Occupied, Check::Rules, "occupied squares"),
    (Topic::OffBoard, Check::Rules, "moves off the board"),
    (Topic::NoFlip, Check::Rules, "moves that flip nothing"),
    (Topic::Pass, Check::Passing, "handing over the turn"),
    (Topic::TwoPasses, Check::Passing, "two passes in a row"),
    (Topic::PassesApart, Check::Passing, "passes with a move between"),
    (Topic::FullBoard, Check::Ending, "a full board"),
    (Topic::GoesOn, Check::Ending, "playing on until the end"),
    (Topic::BlackWins, Check::Ending, "a win for X"),
    (Topic::WhiteWins, Check::Ending, "a win for O"),
    (Topic::Draw, Check::Ending, "a draw"),
    (Topic::Board, Check::Printing, "the board"),
    (Topic::Counts, Check::Printing, "the counts"),
    (Topic::Announcements, Check::Printing, "announcements"),
    (Topic::ComputerMoves, Check::Computer, "making valid moves"),
    (Topic::ComputerPasses, Check::Computer, "passing only without a move"),
    (Topic::Strategy, Check::Computer, "its choice of move"),
    (Topic::Setup, Check::Design, "setting up the players"),
];

impl Topic {
    pub fn check(self) -> Check {
        TOPICS[self as usize].1
    }

    /// The topic of the rules that typing this cell tests.
    pub fn of_move(state: &State, cell: Cell) -> Topic {
        let at = cell.position();
        match Vec::from_iter(DIRECTIONS.into_iter().filter(|&d| flanks(at, state, d) > 0))[..] {
            _ if !legalpos(at) => Topic::OffBoard,
            _ if !emptysquare(at, state) => Topic::Occupied,
            [] => Topic::NoFlip,
            [(0, _) | (_, 0)] => Topic::Straight,
            [_] => Topic::Diagonal,
            _ => Topic::Several,
        }
    }

    pub fn of_verdict(score: Score) -> Topic {
        match score.winner() {
            Some(Color::Black) => Topic::BlackWins,
            Some(Color::White) => Topic::WhiteWins,
            None => Topic::Draw,
        }
    }
}

/// What the rules make of a cell, in words.
pub fn ruling(state: &State, cell: Cell) -> String {
    match Topic::of_move(state, cell) {
        Topic::OffBoard => "is off the board, and so a pass".to_owned(),
        Topic::Occupied => "is occupied, and so a pass".to_owned(),
        Topic::NoFlip => "flips nothing, and so is a pass".to_owned(),
        _ => format!("is valid and flips {}", flips(cell.position(), state).len()),
    }
}
