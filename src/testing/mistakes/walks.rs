//! Wrong ways to walk along a line. `flanks`, `move` and the console game all inherit these.

use std::iter::successors;

use crate::picture::heading;
use crate::{Color, DIRECTIONS, Direction, Position, State, color, legalpos};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Walk {
    Right,
    EdgeCloses,
    EmptyCloses,
    AnythingCloses,
    JumpsGaps,
    RunsToLastPiece,
    PassesOwnPieces,
    WrapsAround,
    WrapsNegatives,
    WrapsIntoNextRow,
    AtMost(usize),
    AtLeastTwo,
    AlwaysFor(Color),
    ForOpponent,
    Ignores(Direction),
    IgnoresDiagonals,
    /// Takes the squares with these coordinates to be off the board.
    BlindTo(Option<i32>, Option<i32>),
}

impl Walk {
    pub fn mistaken() -> Vec<Walk> {
        use Walk::*;
        let mut all = vec![
            EdgeCloses,
            EmptyCloses,
            AnythingCloses,
            JumpsGaps,
            RunsToLastPiece,
            PassesOwnPieces,
        ];
        all.extend([
            WrapsAround,
            WrapsNegatives,
            WrapsIntoNextRow,
            AtLeastTwo,
            ForOpponent,
            IgnoresDiagonals,
        ]);
        all.extend([Color::Black, Color::White].map(AlwaysFor));
        all.extend((1..=5).map(AtMost).chain(DIRECTIONS.map(Ignores)));
        for (x, y) in [(1, 1), (8, 8), (1, 8), (8, 1)] {
            all.push(BlindTo(Some(x), Some(y)));
        }
        all.extend(
            [1, 8].into_iter().flat_map(|n| [BlindTo(Some(n), None), BlindTo(None, Some(n))]),
        );
        all
    }

    pub fn says(self) -> String {
        match self {
            Walk::Right => "walks each line rightly".into(),
            Walk::EdgeCloses => "counts a run that reaches the edge".into(),
            Walk::EmptyCloses => "counts a run that ends at an empty square".into(),
            Walk::AnythingCloses => {
                "counts a run without checking that the player's own piece closes it".into()
            }
            Walk::JumpsGaps => "lets a run jump over empty squares".into(),
            Walk::RunsToLastPiece => "goes on past the player's first piece, to the last".into(),
            Walk::PassesOwnPieces => "skips the player's own pieces at the start of a run".into(),
            Walk::WrapsAround => "wraps around from one edge to the opposite one".into(),
            Walk::WrapsNegatives => "lets a negative index wrap around to the opposite edge".into(),
            Walk::WrapsIntoNextRow => "runs off the end of one row into the next".into(),
            Walk::AtMost(most) => format!("misses runs longer than {most}"),
            Walk::AtLeastTwo => "misses runs of a single piece".into(),
            Walk::AlwaysFor(side) => format!("assumes that {side} is to move"),
            Walk::ForOpponent => "has the player and the opponent the wrong way round".into(),
            Walk::Ignores(direction) => format!("never looks {}", heading(direction)),
            Walk::IgnoresDiagonals => "never looks along a diagonal".into(),
            Walk::BlindTo(x, y) => {
                let column =
                    x.map(|x| if x == 1 { "the leftmost column" } else { "the rightmost column" });
                let row = y.map(|y| if y == 1 { "the bottom row" } else { "the top row" });
                format!(
                    "stops one square early, short of {}",
                    Vec::from_iter(column.into_iter().chain(row)).join(" and ")
                )
            }
        }
    }

    /// The opposing pieces that this walk takes to be outflanked.
    pub fn run(
        self,
        at: Position,
        state: &State,
        direction @ (dx, dy): Direction,
    ) -> Vec<Position> {
        let player = match self {
            Walk::AlwaysFor(side) => side,
            Walk::ForOpponent => state.player().opponent(),
            _ => state.player(),
        };
        let path =
            successors(Some(at), |&(x, y)| Some(self.landing((x + dx, y + dy)))).skip(1).take(16);
        let mut run = Vec::new();
        let mut closed = None;
        for square in path {
            let ends = match color(square, state) {
                _ if !legalpos(square) => {
                    Some(matches!(self, Walk::EdgeCloses | Walk::AnythingCloses))
                }
                None if self == Walk::JumpsGaps => None,
                None => Some(matches!(self, Walk::EmptyCloses | Walk::AnythingCloses)),
                Some(found) if found != player => {
                    run.push(square);
                    None
                }
                Some(_) if self == Walk::PassesOwnPieces && run.is_empty() => None,
                Some(_) if self == Walk::RunsToLastPiece => {
                    closed = Some(run.len());
                    None
                }
                Some(_) => Some(true),
            };
            if let Some(counts) = ends {
                closed = counts.then_some(run.len()).or(closed);
                break;
            }
        }
        let missed = |&length: &usize| match self {
            Walk::AtMost(most) => length > most,
            Walk::AtLeastTwo => length < 2,
            Walk::Ignores(ignored) => ignored == direction,
            Walk::IgnoresDiagonals => dx != 0 && dy != 0,
            _ => false,
        };
        run.truncate(closed.filter(|length| !missed(length)).unwrap_or(0));
        run
    }

    pub fn flips(self, at: Position, state: &State) -> Vec<Position> {
        DIRECTIONS.map(|direction| self.run(at, state, direction)).concat()
    }

    /// The square that this walk really reads when it steps to a position.
    fn landing(self, (x, y): Position) -> Position {
        let wrap = |n: i32| (n - 1).rem_euclid(8) + 1;
        match self {
            Walk::WrapsAround => (wrap(x), wrap(y)),
            // Row -1 and column -1 of the console game lie above and to the left.
            Walk::WrapsNegatives => (if x < 1 { 8 } else { x }, if y > 8 { 1 } else { y }),
            Walk::WrapsIntoNextRow => (wrap(x), y - (x - 1).div_euclid(8)),
            Walk::BlindTo(column, row) if column == Some(x) || row == Some(y) => (-99, -99),
            _ => (x, y),
        }
    }
}

/// The state after the player takes `at` and the pieces on `flipped`, whether or not they may.
pub fn placed(at: Position, state: &State, flipped: &[Position]) -> State {
    let player = state.player();
    let others = state.pieces().filter(|&(square, _)| square != at);
    let others = others
        .map(|(square, color)| (square, if flipped.contains(&square) { player } else { color }));
    State::of(player.opponent(), others.chain(legalpos(at).then_some((at, player))))
}
