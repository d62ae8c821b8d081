//! A game: a state, and the turns that led to it.

use std::error::Error;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter::successors;
use std::sync::{Arc, OnceLock};

use super::score::{Outcome, Score};
use super::turn::{IllegalTurn, Turn};
use crate::fast::Board;
use crate::{Color, Position, State, r#move};

/// When a player may pass, and so when a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Passing {
    /// The tournament's rule: only without a legal move. The game ends when neither side has one.
    WhenBlocked,
    /// The Perl handout's rule: at any time. Two passes in a row, or a full board, end the game.
    AtWill,
}

/// A state, with the turns that led to it.
///
/// Taking a turn gives a new game that shares its past with the old one. Every earlier position
/// is itself a `Game`, and can be played on from.
///
/// ```
/// use outflank::game::{Game, Passing};
///
/// let start = Game::new(Passing::WhenBlocked);
/// let one = start.play((3, 5))?;
/// let another = one.undo().unwrap().play((4, 6))?;
/// assert_ne!(one, another);
/// assert_eq!(one.history(), [&start, &one]);
/// # Ok::<(), outflank::game::IllegalTurn>(())
/// ```
#[derive(Clone)]
pub struct Game {
    board: Board,
    /// The same board. A list of pieces costs far more than a move, so it is made when first asked for.
    state: OnceLock<State>,
    passing: Passing,
    past: Option<Arc<(Game, Turn)>>,
}

impl Game {
    /// A game that starts from [`init`](crate::init).
    pub fn new(passing: Passing) -> Game {
        Game { board: Board::default(), state: OnceLock::new(), passing, past: None }
    }

    /// A game that starts from any state.
    pub fn starting_at(state: State, passing: Passing) -> Game {
        Game { board: Board::from(&state), state: state.into(), passing, past: None }
    }

    /// The board, and whose turn it is.
    pub fn state(&self) -> &State {
        self.state.get_or_init(|| self.board.into())
    }

    /// The same as [`state`](Self::state), as a bitboard.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The rule of passing that this game follows.
    pub fn passing(&self) -> Passing {
        self.passing
    }

    /// The checked move: like [`move`](../fn.move.html), but the piece must outflank something.
    ///
    /// # Errors
    /// If the move is not legal, or the game is over.
    ///
    /// ```
    /// # use outflank::game::{Game, IllegalTurn, Passing};
    /// let game = Game::new(Passing::WhenBlocked);
    /// assert_eq!(game.play((1, 1)), Err(IllegalTurn::FlanksNothing((1, 1))));
    /// ```
    pub fn play(&self, position: Position) -> Result<Game, IllegalTurn> {
        if self.is_over() {
            return Err(IllegalTurn::GameOver);
        }
        match self.board.play(position) {
            Some(next) => Ok(self.then(Turn::Move(position), next)),
            None => Err(r#move(position, self.state())
                .map_or_else(IllegalTurn::from, |_| IllegalTurn::FlanksNothing(position))),
        }
    }

    /// Hands over the turn.
    ///
    /// # Errors
    /// If the rule of passing forbids it, or the game is over.
    ///
    /// ```
    /// # use outflank::game::{Game, IllegalTurn, Passing};
    /// assert!(Game::new(Passing::AtWill).pass().is_ok());
    /// assert_eq!(Game::new(Passing::WhenBlocked).pass(), Err(IllegalTurn::MustMove));
    /// ```
    pub fn pass(&self) -> Result<Game, IllegalTurn> {
        if self.is_over() {
            return Err(IllegalTurn::GameOver);
        }
        if self.passing == Passing::WhenBlocked && !self.board.moves().is_empty() {
            return Err(IllegalTurn::MustMove);
        }
        Ok(self.then(Turn::Pass, self.board.pass()))
    }

    /// [`play`](Self::play) or [`pass`](Self::pass), as the turn says.
    ///
    /// # Errors
    /// As those two.
    pub fn take(&self, turn: Turn) -> Result<Game, IllegalTurn> {
        match turn {
            Turn::Move(position) => self.play(position),
            Turn::Pass => self.pass(),
        }
    }

    /// Every turn that [`take`](Self::take) would allow: the moves from the top left, and then the
    /// pass. There are none once the game is over.
    ///
    /// ```
    /// # use outflank::game::{Game, Passing, Turn};
    /// assert_eq!(Game::new(Passing::WhenBlocked).legal_turns().len(), 4);
    /// assert_eq!(Game::new(Passing::AtWill).legal_turns().last(), Some(&Turn::Pass));
    /// ```
    pub fn legal_turns(&self) -> Vec<Turn> {
        if self.is_over() {
            return Vec::new();
        }
        let may_pass = self.passing == Passing::AtWill || self.board.moves().is_empty();
        self.board.moves().map(Turn::Move).chain(may_pass.then_some(Turn::Pass)).collect()
    }

    /// The game played to its end by two [players](crate::players). One who has no legal move
    /// passes without being asked.
    ///
    /// # Errors
    /// If a player chooses a turn that is not legal.
    pub fn play_out(
        &self,
        mut black: impl FnMut(&State) -> Turn,
        mut white: impl FnMut(&State) -> Turn,
    ) -> Result<Game, Forfeit> {
        let mut game = self.clone();
        while !game.is_over() {
            let turn = match game.board.player() {
                _ if game.board.moves().is_empty() => Turn::Pass,
                Color::Black => black(game.state()),
                Color::White => white(game.state()),
            };
            game = game.take(turn).map_err(|why| Forfeit { game: Box::new(game), turn, why })?;
        }
        Ok(game)
    }

    /// Who won, once the game is over.
    ///
    /// ```
    /// # use outflank::game::{Game, Outcome, Passing};
    /// let game = Game::new(Passing::AtWill).pass()?;
    /// assert_eq!((game.outcome(), game.pass()?.outcome()), (None, Some(Outcome::Draw)));
    /// # Ok::<(), outflank::game::IllegalTurn>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| self.board.leader().map_or(Outcome::Draw, Outcome::Win))
    }

    /// Has the game ended, under its rule of [`Passing`]?
    pub fn is_over(&self) -> bool {
        match self.passing {
            Passing::WhenBlocked => self.board.is_finished(),
            Passing::AtWill => self.both_passed() || self.board.empty_squares().is_empty(),
        }
    }

    /// The discs on the board.
    pub fn score(&self) -> Score {
        let count = |color| self.board.discs(color).len();
        Score { black: count(Color::Black), white: count(Color::White) }
    }

    /// The game as it was before the last turn, if there was one.
    pub fn undo(&self) -> Option<&Game> {
        self.past.as_deref().map(|(game, _)| game)
    }

    /// The last turn taken, if there was one.
    pub fn last_turn(&self) -> Option<Turn> {
        self.past.as_deref().map(|&(_, turn)| turn)
    }

    /// The game at its start and after each turn: entry `n` is the game after `n` turns.
    pub fn history(&self) -> Vec<&Game> {
        let newest_first: Vec<&Game> = successors(Some(self), |game| game.undo()).collect();
        newest_first.into_iter().rev().collect()
    }

    /// Every turn so far, passes included.
    pub fn turns(&self) -> Vec<Turn> {
        self.history().into_iter().filter_map(Game::last_turn).collect()
    }

    /// The squares that were played, without the passes.
    #[cfg(any(feature = "playground", feature = "testing"))]
    pub(crate) fn moves(&self) -> Vec<Position> {
        self.turns().into_iter().filter_map(Turn::position).collect()
    }

    /// How many of the turns are moves. Players do not count passes.
    #[cfg(feature = "playground")]
    pub(crate) fn moves_made(&self) -> usize {
        self.moves().len()
    }

    fn then(&self, turn: Turn, board: Board) -> Game {
        Game {
            board,
            state: OnceLock::new(),
            passing: self.passing,
            past: Some(Arc::new((self.clone(), turn))),
        }
    }

    fn both_passed(&self) -> bool {
        let passed = |game: &Game| game.last_turn() == Some(Turn::Pass);
        passed(self) && self.undo().is_some_and(passed)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        (self.board, self.passing, &self.past) == (other.board, other.passing, &other.past)
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.board, self.passing, &self.past).hash(hasher);
    }
}

/// The turns on one line and the board that they lead to, without all the boards on the way.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turns = Vec::from_iter(self.turns().iter().map(Turn::to_string)).join(" ");
        let mut fields = f.debug_struct("Game");
        if let Some(start) = self.history().first().filter(|start| start.board != Board::default())
        {
            fields.field("start", start.state());
        }
        fields
            .field("passing", &self.passing)
            .field("turns", &turns)
            .field("state", self.state())
            .finish()
    }
}

/// A player chose a turn that the rules do not allow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// The game before that turn.
    pub game: Box<Game>,
    /// The turn.
    pub turn: Turn,
    /// The rule that it breaks.
    pub why: IllegalTurn,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turn = self.turn.position().map_or("to pass".to_owned(), |(x, y)| format!("({x},{y})"));
        write!(f, "{} chose {turn}, but {}", self.game.state().player(), self.why)
    }
}

impl Error for Forfeit {}
