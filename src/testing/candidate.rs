//! Someone's own Othello, joined to the judge by a closure for each function.

use anyhow::Result;

use super::cases::Suite;
use super::evidence::Evidence;
use super::feedback::Feedback;
use super::implementation::{Absence, Implementation, Notation, Spelling, StandIns, usual_calls};
use super::key::Key;
use super::panics;
use super::printed;
use super::reply::{Board, Failure, Reply};
use super::report::{FunctionReport, Report};
use super::trial::Trial;
use crate::call::{Call, Function};
use crate::game::is_legal;
use crate::{Color, Direction, Piece, Position, State, init};

/// Gives a call's reply, or `None` if it refuses a move.
type Answerer<'a> = Box<dyn Fn(&Call) -> Option<Reply> + 'a>;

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
    answerers: [Option<Answerer<'a>>; 6],
    /// Whether `move` may refuse what is not legal.
    checks_moves: bool,
    seed: u64,
    keyed: Vec<Call>,
    /// Spells a call in the caller's language.
    pub(crate) spell: fn(&Call, &str) -> String,
}

impl Default for Candidate<'_> {
    fn default() -> Self {
        let answerers = Default::default();
        Candidate { answerers, checks_moves: false, seed: 1, keyed: Vec::new(), spell: in_rust }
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
        let with_move =
            self.with(Function::Move, move |at, state, _| Some(board(yours(at, state))));
        Candidate { checks_moves: false, ..with_move }
    }

    /// In place of `move`, for an engine that refuses a move which flips nothing: `None` says that
    /// the move is not legal. The next player is always the opponent, even one who must pass.
    pub fn play<P: IntoIterator<Item = Piece>>(
        self,
        yours: impl Fn(Position, &State) -> Option<(Color, P)> + 'a,
    ) -> Self {
        self.with(Function::Move, move |at, state, _| yours(at, state).map(board)).checking_moves()
    }

    /// Your [`show`](crate::show()). The grid and the player count; spacing and labels are free.
    pub fn show(self, yours: impl Fn(&State) -> String + 'a) -> Self {
        self.with(Function::Show, move |_, state, _| {
            Some(Reply::Board(printed::read(&yours(state))))
        })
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
        let mut keyed = [Key::built_in().calls(), &self.keyed].concat();
        if self.checks_moves {
            // Also try a move at every case of `flanks`, to test which moves are taken for legal.
            let lines = Suite::new(self.seed, &[]);
            let lines = lines.cases(Function::Flanks).iter().map(|case| &case.call);
            keyed.extend(
                lines.filter_map(|call| Some(Call::Move(call.position()?, call.state()?.clone()))),
            );
        }
        let suite = Suite::new(self.seed, &keyed);
        let judge = || super::judge(&Joined(self), &mut Trial::of_all(&suite, Vec::new()));
        // Judging fails only if a call gets no reply, and here each gets one.
        let verdicts = panics::printing_only_the_first(judge).into_iter().flatten();
        let mut parts = Vec::new();
        for (function, verdict) in Function::ALL.into_iter().zip(verdicts) {
            let example = verdict.fault().and_then(|fault| fault.smallest.as_ref());
            let smallest = example.map(|example| example.call.clone());
            let mut feedback = Feedback::on(&verdict, &|other| format!("`{other}`"));
            if let Some(call) = smallest.as_ref().filter(|_| self.checks_moves) {
                self.reword_for_play(call, &mut feedback);
            }
            parts.extend(self.has(function).then_some(FunctionReport {
                function,
                smallest,
                broken: verdict.fault().map(|fault| fault.broken.clone()).unwrap_or_default(),
                feedback,
            }));
        }
        Report(parts)
    }

    /// The judge knows only `move`, which refuses nothing. This says what `play` really did.
    fn reword_for_play(&self, call: &Call, feedback: &mut Feedback) {
        let Call::Move(at, state) = call else { return };
        if !is_legal(*at, state) {
            // The classic mistakes are all about what a legal move flips.
            feedback.mistake = None;
        } else if Joined(self).answer(call).is_none() {
            let (x, y) = at;
            let says = format!("Smallest failing case: yours refuses the legal move ({x},{y}).");
            let mut evidence = vec![Evidence::note(says)];
            for shown in std::mem::take(&mut feedback.evidence) {
                if let Evidence::Boards { mut panels } = shown {
                    // The last is the board that stood for the refusal.
                    panels.pop();
                    evidence.push(Evidence::Boards { panels });
                }
            }
            evidence.push(Evidence::code("The call", &Joined(self).spell(call).code));
            feedback.evidence = evidence;
            let like = feedback.mistake.take();
            feedback.mistake = like.map(|like| format!("refuses a legal move, as if it {like}"));
        }
    }

    fn has(&self, function: Function) -> bool {
        self.answerers[function as usize].is_some()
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
            attempt.unwrap_or_else(|message| Some(Reply::Failed(Failure::Panics(message))))
        })
    }

    pub(crate) fn answering(
        mut self,
        function: Function,
        answer: impl Fn(&Call) -> Option<Reply> + 'a,
    ) -> Self {
        self.answerers[function as usize] = Some(Box::new(answer));
        self
    }

    pub(crate) fn checking_moves(self) -> Self {
        Candidate { checks_moves: true, ..self }
    }
}

/// No board has so many pieces, so an endless list does no harm.
fn board((player, pieces): (Color, impl IntoIterator<Item = Piece>)) -> Reply {
    let pieces = pieces.into_iter().take(200).map(|(at, color)| (at, color as i32));
    Reply::Board(Board::new(player as i32, pieces))
}

impl std::fmt::Debug for Candidate<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let given =
            Vec::from_iter(Function::ALL.into_iter().filter(|&function| self.has(function)));
        f.debug_struct("Candidate").field("functions", &given).finish_non_exhaustive()
    }
}

/// A candidate as the judge sees it.
struct Joined<'a, 'b>(&'a Candidate<'b>);

impl Joined<'_, '_> {
    fn answer(&self, call: &Call) -> Option<Reply> {
        self.0.answerers[call.function() as usize].as_ref()?(call)
    }

    fn reply(&self, call: &Call) -> Reply {
        match (call, self.answer(call)) {
            // To refuse a move is to find nothing to flip, so the classic mistakes still fit.
            (Call::Move(at, state), None) => {
                let pieces = state.pieces().chain([(*at, state.player())]);
                board((state.player().opponent(), pieces))
            }
            (Call::Move(at, state), Some(reply))
                if self.0.checks_moves && !is_legal(*at, state) && reply == Reply::to(call) =>
            {
                Reply::Failed(Failure::AllowsIdleMove)
            }
            (_, reply) => reply.unwrap_or_else(Reply::refusal),
        }
    }
}

impl Implementation for Joined<'_, '_> {
    fn ask(&self, calls: &[&Call], _: &StandIns) -> Result<Vec<Reply>> {
        Ok(calls.iter().map(|call| self.reply(call)).collect())
    }

    fn absence(&self, function: Function) -> Option<Absence> {
        (!self.0.has(function)).then_some(Absence::Undefined)
    }

    fn calls_of(&self, function: Function) -> Vec<Function> {
        usual_calls(function).into_iter().filter(|&callee| self.0.has(callee)).collect()
    }

    fn takes_stand_ins(&self) -> bool {
        false
    }

    fn spell(&self, call: &Call) -> Spelling {
        let is_play = self.0.checks_moves && call.function() == Function::Move;
        let code = (self.0.spell)(call, if is_play { "play" } else { call.function().name() });
        Spelling { notation: Notation::Library, code }
    }
}

/// A list of pieces with spaces only between them, so that a long one is wrapped there.
pub(crate) fn compact(pieces: &[(Position, impl std::fmt::Debug)]) -> String {
    let pieces = pieces.iter().map(|((x, y), color)| format!("(({x},{y}),{color:?})"));
    format!("[{}]", Vec::from_iter(pieces).join(", "))
}

fn in_rust(call: &Call, name: &str) -> String {
    let state = call.state().map(|state| {
        format!("&State::new({:?}, {})?", state.player(), compact(&Vec::from_iter(state.pieces())))
    });
    let [at, direction] = [call.position(), call.direction()]
        .map(|pair| pair.map(|pair| format!("{pair:?}").replace(' ', "")));
    let arguments = Vec::from_iter([at, state, direction].into_iter().flatten());
    format!("{}({})", name.replace("move", "r#move"), arguments.join(", "))
}
