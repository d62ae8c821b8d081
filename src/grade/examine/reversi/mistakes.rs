//! Classic mistakes in the console game: in its rules, and in its computer player.

use std::cmp::Reverse;

use crate::game::{flips, legal_moves, mobility, outcomes};
use crate::reversi::Cell;
use crate::testing::mistakes::walks::{Walk, placed};
use crate::{DIRECTIONS, Position, State, emptysquare, flanks, legalpos};

type Rule = dyn Fn(&State, Cell) -> State;

pub struct WrongRule {
    pub says: String,
    /// The state after a cell is typed.
    pub after: Box<Rule>,
}

impl WrongRule {
    /// The states that its valid moves lead to.
    pub fn outcomes(&self, state: &State) -> Vec<(Position, State)> {
        let all = crate::state::squares().map(|at| (at, (self.after)(state, Cell::at(at))));
        all.filter(|(_, next)| !next.pieces().eq(state.pieces())).collect()
    }
}

fn rule(says: impl Into<String>, after: impl Fn(&State, Cell) -> State + 'static) -> WrongRule {
    WrongRule { says: says.into(), after: Box::new(after) }
}

fn played(state: &State, at: Position, allowed: bool, flipped: &[Position]) -> State {
    if allowed && !flipped.is_empty() { placed(at, state, flipped) } else { state.pass() }
}

fn rightly(state: &State, at: Position) -> State {
    played(state, at, true, &flips(at, state))
}

pub fn of_rules() -> Vec<WrongRule> {
    let others = [
        rule("takes the row for the column", |s, cell| {
            rightly(s, Cell::new(cell.column, cell.row).position())
        }),
        rule("allows a move to an occupied square", |s, cell| {
            played(
                s,
                cell.position(),
                legalpos(cell.position()),
                &Walk::Right.flips(cell.position(), s),
            )
        }),
        rule("allows a move that flips nothing", |s, cell| {
            crate::r#move(cell.position(), s).unwrap_or(s.pass())
        }),
        rule("allows a move just off the board, if it outflanks something", |s, cell| {
            let at = cell.position();
            played(s, at, crate::color(at, s).is_none(), &Walk::Right.flips(at, s))
        }),
        rule("accepts a negative row or column, which Perl counts from the end", |s, cell| {
            let index = |n: i32| if n < 0 { n + 8 } else { n };
            rightly(s, Cell::new(index(cell.row), index(cell.column)).position())
        }),
        rule("places the piece and flips nothing", |s, cell| {
            let at = cell.position();
            if flips(at, s).is_empty() { s.pass() } else { placed(at, s, &[]) }
        }),
        rule("flips only the first piece of a run", |s, cell| {
            let at = cell.position();
            let firsts = DIRECTIONS
                .iter()
                .filter(|&&d| flanks(at, s, d) > 0)
                .map(|(dx, dy)| (at.0 + dx, at.1 + dy));
            played(s, at, true, &Vec::from_iter(firsts))
        }),
    ];
    let walks = Walk::mistaken().into_iter().map(|walk| {
        rule(walk.says(), move |s, cell| {
            played(
                s,
                cell.position(),
                emptysquare(cell.position(), s),
                &walk.flips(cell.position(), s),
            )
        })
    });
    others.into_iter().chain(walks).collect()
}

/// What a mistaken computer does, and the moves that it might choose.
pub type WrongChoice = (&'static str, fn(&State) -> Vec<Position>);

pub const OF_COMPUTERS: [WrongChoice; 7] = [
    ("always takes the first valid move", |s| legal_moves(s).take(1).collect()),
    ("always takes the last valid move", |s| legal_moves(s).last().into_iter().collect()),
    ("leaves the opponent the most moves instead of the fewest", |s| {
        best(s, |_, next| Reverse(mobility(next)))
    }),
    ("counts its own moves instead of the opponent's", |s| {
        best(s, |_, next| mobility(&next.pass()))
    }),
    ("counts the opponent's moves without flipping first", |s| {
        best(s, |at, _| mobility(&placed(at, s, &[])))
    }),
    ("counts a move once for each direction that it flips in", |s| best(s, |_, next| lines(next))),
    ("takes the move that flips the most", |s| best(s, |at, _| Reverse(flips(at, s).len()))),
];

fn lines(state: &State) -> usize {
    legal_moves(state)
        .flat_map(|at| DIRECTIONS.map(|d| flanks(at, state, d)))
        .filter(|&run| run > 0)
        .count()
}

/// The moves with the least key.
fn best<K: Ord>(state: &State, key: impl Fn(Position, &State) -> K) -> Vec<Position> {
    let keyed = Vec::from_iter(outcomes(state).map(|(at, next)| (at, key(at, &next))));
    let least = keyed.iter().map(|(_, key)| key).min();
    keyed.iter().filter(|(_, key)| Some(key) == least).map(|&(at, _)| at).collect()
}
