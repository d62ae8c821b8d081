//! The rules, in the handout's order, then the two helpers that they share.

use std::iter::successors;

use crate::{Color, DIRECTIONS, Direction, MoveError, Position, State};

/// Is the position on the board?
///
/// ```
/// # use outflank::legalpos;
/// assert!(legalpos((1, 8)));
/// assert!(!legalpos((0, 8)));
/// ```
pub fn legalpos((x, y): Position) -> bool {
    (1..=8).contains(&x) && (1..=8).contains(&y)
}

/// The colour of the piece at a position: `None` if the square is empty or off the board.
///
/// ```
/// # use outflank::{Color, color, init};
/// assert_eq!(color((4, 4), &init()), Some(Color::Black));
/// assert_eq!(color((9, 9), &init()), None);
/// ```
pub fn color(position: Position, state: &State) -> Option<Color> {
    state.piece_at(position).map(|(_, color)| color)
}

/// Is the position a square of the board with no piece on it?
///
/// ```
/// # use outflank::{emptysquare, init};
/// assert!(emptysquare((3, 5), &init()));
/// assert!(!emptysquare((4, 5), &init()));
/// ```
pub fn emptysquare(position: Position, state: &State) -> bool {
    legalpos(position) && color(position, state).is_none()
}

/// How many of the opponent's pieces a move here would outflank in one direction.
///
/// It is 0 unless the square is empty and the direction is one of [`DIRECTIONS`].
///
/// ```
/// # use outflank::{flanks, init};
/// assert_eq!(flanks((3, 5), &init(), (1, 0)), 1);
/// assert_eq!(flanks((3, 5), &init(), (0, 1)), 0);
/// ```
pub fn flanks(position: Position, state: &State, direction: Direction) -> usize {
    let opponent = Some(state.player().opponent());
    let end_of_run = ray(position, direction)
        .map(|square| color(square, state))
        .enumerate()
        .find(|&(_, found)| found != opponent);
    match end_of_run {
        // Most lines flank nothing, so the square itself is only looked up for those that do.
        Some((run @ 1.., Some(_own))) if emptysquare(position, state) => run,
        _ => 0,
    }
}

/// The state after the player places a piece: every outflanked run flips, and the turn changes.
///
/// As in the handout, the piece is placed even if it outflanks nothing.
/// [`Game::play`](crate::game::Game::play) is the move that insists on it.
///
/// # Errors
/// If the square is off the board or occupied.
///
/// ```
/// # use outflank::{Color, color, init, r#move};
/// let next = r#move((3, 5), &init())?;
/// assert_eq!(color((4, 5), &next), Some(Color::Black));
/// assert_eq!(next.player(), Color::White);
/// # Ok::<(), outflank::MoveError>(())
/// ```
pub fn r#move(position: Position, state: &State) -> Result<State, MoveError> {
    if !legalpos(position) {
        return Err(MoveError::OffBoard(position));
    }
    if !emptysquare(position, state) {
        return Err(MoveError::Occupied(position));
    }
    let player = state.player();
    let flipped = flips(position, state);
    let flip = |(at, color)| (at, if flipped.contains(&at) { player } else { color });
    Ok(State::of(player.opponent(), state.pieces().map(flip).chain([(position, player)])))
}

/// The squares of the pieces that a move here would flip, in all directions together.
///
/// ```
/// assert_eq!(outflank::game::flips((3, 5), &outflank::init()), [(4, 5)]);
/// ```
pub fn flips(position: Position, state: &State) -> Vec<Position> {
    let run = |direction| ray(position, direction).take(flanks(position, state, direction));
    DIRECTIONS.into_iter().flat_map(run).collect()
}

/// The squares met when walking from `start` to the edge: none, unless `start` is on the board
/// and the direction is one of the eight.
pub(crate) fn ray(start: Position, (dx, dy): Direction) -> impl Iterator<Item = Position> {
    let first = (legalpos(start) && DIRECTIONS.contains(&(dx, dy))).then_some(start);
    successors(first, move |&(x, y)| Some((x + dx, y + dy)))
        .skip(1)
        .take_while(|&square| legalpos(square))
}
