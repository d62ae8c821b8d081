//! Someone's own Othello, joined to the judge by a closure for each function.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::code::Code;
use super::engine::{self, Asker, Replayer, Rule, Said, Standing};
use super::joined::Joined;
use super::key::Key;
use super::reply::{Board, Reply};
use super::report::Report;
use super::{panics, printed};
use crate::call::{Call, Function};
use crate::{Color, Direction, Piece, Position, State, init};

/// The functions to be tested. Give any of them, and then [`check`](Self::check).
///
/// Each is called some thousands of times, in the handout's coordinates, and only with arguments
/// whose answer the handout fixes. A panic is a wrong answer. A call that never returns cannot be
/// stopped: for code that you do not trust, use `outflank grade`.
///
/// ```
/// use outflank::call::Function;
/// use outflank::testing::Candidate;
///
/// let report = Candidate::new().legalpos(|(x, y)| x.min(y) >= 0 && x.max(y) <= 8).check();
/// assert!(!report.passed());
///
/// let legalpos = report.of(Function::LegalPos).unwrap();
/// assert_eq!(legalpos.mistake(), Some("accepts 0 as a coordinate"));
/// ```
#[must_use]
pub struct Candidate<'a> {
    functions: Joined<'a>,
    askers: BTreeMap<Rule, Asker<'a>>,
    replayer: Option<Replayer<'a>>,
    seed: u64,
    keyed: Vec<Call>,
}

impl Default for Candidate<'_> {
    fn default() -> Self {
        let (functions, askers, replayer, keyed) = Default::default();
        Candidate { functions, askers, replayer, seed: 1, keyed }
    }
}

impl<'a> Candidate<'a> {
    /// One with no functions yet.
    pub fn new() -> Candidate<'a> {
        Candidate::default()
    }

    /// Your [`legalpos`](crate::legalpos).
    pub fn legalpos(self, yours: impl Fn(Position) -> bool + 'a) -> Self {
        self.with(Function::LegalPos, move |at, _, _| Some(Reply::Bool(yours(at))))
    }

    /// Your [`color`](crate::color). It is asked about positions off the board too.
    pub fn color(self, yours: impl Fn(Position, &State) -> Option<Color> + 'a) -> Self {
        self.with(Function::Color, move |at, state, _| {
            Some(Reply::Int(yours(at, state).map_or(0, |color| color as i64)))
        })
    }

    /// Your [`emptysquare`](crate::emptysquare).
    pub fn emptysquare(self, yours: impl Fn(Position, &State) -> bool + 'a) -> Self {
        self.with(Function::EmptySquare, move |at, state, _| Some(Reply::Bool(yours(at, state))))
    }

    /// Your [`flanks`](crate::flanks).
    pub fn flanks(self, yours: impl Fn(Position, &State, Direction) -> usize + 'a) -> Self {
        self.with(Function::Flanks, move |at, state, direction| {
            Some(Reply::Int(yours(at, state, direction).try_into().unwrap_or(i64::MAX)))
        })
    }

    /// Your [`move`](../fn.move.html), which places the piece even if it flips nothing. It gives the
    /// player who is next, and the pieces in any order.
    pub fn r#move<P: IntoIterator<Item = Piece>>(
        self,
        yours: impl Fn(Position, &State) -> (Color, P) + 'a,
    ) -> Self {
        self.with(Function::Move, move |at, state, _| Some(board(yours(at, state))))
            .checking_moves(false)
    }

    /// In place of `move`, for an engine that refuses what is not legal. It is asked about occupied
    /// squares too, and `None` is the refusal. The next player is always the opponent, even one who
    /// must pass.
    pub fn play<P: IntoIterator<Item = Piece>>(
        self,
        yours: impl Fn(Position, &State) -> Option<(Color, P)> + 'a,
    ) -> Self {
        self.with(Function::Move, move |at, state, _| yours(at, state).map(board))
            .checking_moves(true)
    }

    /// Your [`show`](crate::show()). The grid and the player count; spacing and labels are free.
    pub fn show(self, yours: impl Fn(&State) -> String + 'a) -> Self {
        self.with(Function::Show, move |_, state, _| {
            Some(Reply::Board(printed::read(&yours(state))))
        })
    }

    /// Your [`legal_moves`](crate::game::legal_moves): each of them once, in any order.
    pub fn legal_moves<M: IntoIterator<Item = Position>>(
        self,
        yours: impl Fn(&State) -> M + 'a,
    ) -> Self {
        self.with_rule(Rule::LegalMoves, move |state| Said::moves(yours(state)))
    }

    /// Must the player to move pass? It is asked only while the game is not over.
    pub fn must_pass(self, yours: impl Fn(&State) -> bool + 'a) -> Self {
        self.with_rule(Rule::MustPass, move |state| Said::Truth(yours(state)))
    }

    /// Is the game over? It is when neither player has a legal move.
    pub fn is_over(self, yours: impl Fn(&State) -> bool + 'a) -> Self {
        self.with_rule(Rule::IsOver, move |state| Said::Truth(yours(state)))
    }

    /// Who has won, or `None` for a draw. It is asked only when the game is over.
    pub fn winner(self, yours: impl Fn(&State) -> Option<Color> + 'a) -> Self {
        self.with_rule(Rule::Winner, move |state| Said::Winner(yours(state)))
    }

    /// Your whole engine: start a game, and play these legal moves. Passes are not among them, so
    /// your engine must find those. Give who is then to move, or `None` if the game is over, and the
    /// pieces. If that player must pass, the other will do as well.
    ///
    /// The report names the first turn after which it is wrong.
    pub fn game<P: IntoIterator<Item = Piece>>(
        self,
        yours: impl Fn(&[Position]) -> (Option<Color>, P) + 'a,
    ) -> Self {
        self.replaying(Box::new(move |moves| panics::caught(|| Standing::new(yours(moves)))))
    }

    /// Varies the generated cases. Without it the seed is 1, as it is for `outflank grade`.
    pub fn seed(self, seed: u64) -> Self {
        Candidate { seed, ..self }
    }

    /// Adds a key's cases to the generated ones.
    pub fn key(mut self, key: &Key) -> Self {
        self.keyed.extend_from_slice(key.calls());
        self
    }

    /// Runs every case, and shrinks the first failure of each function.
    pub fn check(&self) -> Report {
        let keyed = [Key::built_in().calls(), &self.keyed].concat();
        let (suite, code) = (self.functions.suite(self.seed, keyed), self.functions.code);
        let games = LazyCell::new(|| engine::telling_games(self.seed));
        let boards = LazyCell::new(|| engine::telling_boards(&suite, &games));
        let on_boards = |(&rule, ask): (&Rule, &Asker)| {
            let spell = |state: &State| format!("{rule}({})", code.state(state));
            engine::on_boards(rule, ask, &boards, spell)
        };
        let on_games = |replay: &Replayer| {
            engine::on_games(replay, &games, |moves| format!("game({})", code.moves(moves)))
        };
        let rules = self.askers.iter().map(on_boards).chain(self.replayer.iter().map(on_games));
        panics::printing_only_the_first(|| Report {
            functions: self.functions.reports(&suite),
            rules: rules.collect(),
        })
    }

    /// `answer` gets whichever of these arguments the function has.
    fn with(
        self,
        function: Function,
        answer: impl Fn(Position, &State, Direction) -> Option<Reply> + 'a,
    ) -> Self {
        let unused = init();
        self.answering(function, move |call| {
            let (at, direction) =
                (call.position().unwrap_or_default(), call.direction().unwrap_or_default());
            let attempt = panics::caught(|| answer(at, call.state().unwrap_or(&unused), direction));
            attempt.unwrap_or_else(|failure| Some(Reply::Failed(failure)))
        })
    }

    pub(crate) fn answering(
        mut self,
        function: Function,
        answer: impl Fn(&Call) -> Option<Reply> + 'a,
    ) -> Self {
        self.functions.answerers[function as usize] = Some(Box::new(answer));
        self
    }

    fn with_rule(self, rule: Rule, answer: impl Fn(&State) -> Said + 'a) -> Self {
        self.asking(rule, Box::new(move |state| panics::caught(|| answer(state))))
    }

    pub(crate) fn asking(mut self, rule: Rule, ask: Asker<'a>) -> Self {
        self.askers.insert(rule, ask);
        self
    }

    pub(crate) fn replaying(self, replay: Replayer<'a>) -> Self {
        Candidate { replayer: Some(replay), ..self }
    }

    pub(crate) fn checking_moves(mut self, checks_moves: bool) -> Self {
        self.functions.checks_moves = checks_moves;
        self
    }

    #[cfg_attr(not(feature = "python"), allow(dead_code))]
    pub(crate) fn written_in(mut self, code: Code) -> Self {
        self.functions.code = code;
        self
    }
}

fn board((player, pieces): (Color, impl IntoIterator<Item = Piece>)) -> Reply {
    Reply::Board(Board::of_pieces(player, pieces))
}

impl std::fmt::Debug for Candidate<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let functions = Function::ALL.into_iter().filter(|&function| self.functions.has(function));
        let rules = self.askers.keys().chain(self.replayer.as_ref().map(|_| &Rule::Game));
        f.debug_struct("Candidate")
            .field("functions", &Vec::from_iter(functions))
            .field("rules", &Vec::from_iter(rules))
            .finish_non_exhaustive()
    }
}
