//! Minimax and alpha-beta on the pure rules. What is good for one player is as bad for the other,
//! so each negates the value that it gets back.

use super::DISC;
use crate::State;
use crate::game::{Score, is_blocked, outcomes};

/// The value of a state to the player to move, if both sides choose their best for `depth` moves
/// and `evaluate` judges where that leads.
///
/// A game that ends sooner is worth [`DISC`] for each disc of its official lead, so `evaluate`
/// should count in the same units.
///
/// ```
/// use outflank::search::{DISC, minimax};
///
/// let lead = |state: &outflank::State| {
///     state.pieces().map(|(_, color)| if color == state.player() { DISC } else { -DISC }).sum()
/// };
/// assert_eq!(minimax(&outflank::init(), 1, &lead), 3 * DISC);
/// ```
pub fn minimax(state: &State, depth: u32, evaluate: &impl Fn(&State) -> i32) -> i32 {
    if depth == 0 {
        return evaluate(state);
    }
    match outcomes(state)
        .map(|(_, next)| minimax(&next, depth - 1, evaluate).saturating_neg())
        .max()
    {
        Some(best) => best,
        None if is_blocked(&state.pass()) => final_value(state),
        None => minimax(&state.pass(), depth, evaluate).saturating_neg(),
    }
}

/// The same value as [`minimax`], found without looking at moves that cannot matter.
pub fn alphabeta(state: &State, depth: u32, evaluate: &impl Fn(&State) -> i32) -> i32 {
    within(state, depth, -i32::MAX, i32::MAX, evaluate)
}

/// The player is already sure of `alpha` elsewhere, and the opponent of holding them to `beta`.
/// Once a move reaches `beta`, the opponent will avoid this state, and the other moves are moot.
fn within(
    state: &State,
    depth: u32,
    mut alpha: i32,
    beta: i32,
    evaluate: &impl Fn(&State) -> i32,
) -> i32 {
    if depth == 0 {
        return evaluate(state);
    }
    if is_blocked(state) {
        let over = is_blocked(&state.pass());
        return if over {
            final_value(state)
        } else {
            within(&state.pass(), depth, -beta, -alpha, evaluate).saturating_neg()
        };
    }
    for (_, next) in outcomes(state) {
        alpha = alpha.max(within(&next, depth - 1, -beta, -alpha, evaluate).saturating_neg());
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn final_value(state: &State) -> i32 {
    let Score { black, white } = Score::of(state).official();
    (white as i32 - black as i32) * state.player() as i32 * DISC
}
