//! What a game can show to be right or wrong, and which check each thing belongs to.

use serde::{Deserialize, Serialize};

use crate::game::Score;
use crate::grade::assignment::Check;
use crate::reversi::Cell;
use crate::{Color, DIRECTIONS, State, emptysquare, flanks, legalpos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

impl Topic {
    #[rustfmt::skip]
    pub const ALL: [Topic; 21] = {
        use Topic::*;
        [
            Start, Straight, Diagonal, Several, Occupied, OffBoard, NoFlip, Pass, TwoPasses, PassesApart,
            FullBoard, GoesOn, BlackWins, WhiteWins, Draw, Board, Counts, Announcements, ComputerMoves,
            ComputerPasses, Strategy,
        ]
    };

    pub fn check(self) -> Check {
        use Topic::*;
        match self {
            Start | Straight | Diagonal | Several | Occupied | OffBoard | NoFlip => Check::Rules,
            Pass | TwoPasses | PassesApart => Check::Passing,
            FullBoard | GoesOn | BlackWins | WhiteWins | Draw => Check::Ending,
            Board | Counts | Announcements => Check::Printing,
            ComputerMoves | ComputerPasses | Strategy => Check::Computer,
            Setup => Check::Design,
        }
    }

    /// The topic that this one is marked as. The three kinds of invalid move are marked as one.
    pub fn marked_as(self) -> Topic {
        if self.is_invalid_move() { Topic::NoFlip } else { self }
    }

    /// How many turns must show a topic before it counts as tested.
    pub fn enough(self) -> usize {
        match self {
            _ if self.check() == Check::Computer => 20,
            _ if self.is_valid_move() || self.is_invalid_move() => 5,
            _ => 1,
        }
    }

    pub fn is_valid_move(self) -> bool {
        matches!(self, Topic::Straight | Topic::Diagonal | Topic::Several)
    }

    pub fn is_invalid_move(self) -> bool {
        matches!(self, Topic::Occupied | Topic::OffBoard | Topic::NoFlip)
    }

    /// Whether it is judged by the printed board alone, whoever's turn the program thinks it is.
    pub fn needs_only_the_board(self) -> bool {
        matches!(
            self,
            Topic::BlackWins | Topic::WhiteWins | Topic::Draw | Topic::Board | Topic::Counts
        )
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
