//! The slips of form that show only in the answers. Once one is found, the answers are read as if it
//! were not there.

use crate::call::Call;
use crate::game::{Score, is_legal};
use crate::grade::examine::symbols::Symbols;
use crate::testing::printed;
use crate::testing::reply::{Board, Failure, Reply};
use crate::testing::trial::Trial;

#[derive(Clone, Default)]
pub struct Habits {
    /// How `move` refuses a move that flips nothing, if it does.
    pub refusal: Option<Refusal>,
    pub symbols: Option<Symbols>,
}

#[derive(Clone, PartialEq)]
pub enum Refusal {
    LeavesPieces,
    /// With the letters of what it says. The numbers in it may be those of the move.
    Fails(String),
}

impl Refusal {
    /// `None` if the reply is no refusal.
    fn of(call: &Call, reply: &Reply) -> Option<Refusal> {
        match reply {
            Reply::Board(after) if after.pieces == Board::of(call.state()?).pieces => {
                Some(Refusal::LeavesPieces)
            }
            Reply::Failed(failure) => {
                Some(Refusal::Fails(failure.to_string().matches(char::is_alphabetic).collect()))
            }
            _ => None,
        }
    }
}

impl Habits {
    /// The replies to these calls, each [`without`](Self::without) the habits.
    pub fn read<'c>(
        &self,
        calls: impl IntoIterator<Item = &'c Call>,
        replies: Vec<Reply>,
    ) -> Vec<Reply> {
        calls.into_iter().zip(replies).map(|(call, reply)| self.without(call, reply)).collect()
    }

    /// The reply that the student's code would give without these habits.
    fn without(&self, call: &Call, reply: Reply) -> Reply {
        match (call, &reply, &self.symbols) {
            (Call::Move(at, state), ..)
                if self.refusal.is_some() && self.refusal == Refusal::of(call, &reply) =>
            {
                if is_legal(*at, state) {
                    Reply::Failed(Failure::Refuses)
                } else {
                    Reply::to(call)
                }
            }
            (Call::Show(_), Reply::Board(Board { printed: Some(text), .. }), Some(symbols)) => {
                let board = printed::read(&symbols.translated(text));
                Reply::Board(Board { printed: Some(text.clone()), ..board })
            }
            _ => reply,
        }
    }
}

/// How a `move` refuses most moves that flip nothing, if it does so and places the piece in most others.
pub fn usual_refusal(trial: &Trial) -> Option<Refusal> {
    let (mut refusals, mut placed) = (Vec::new(), Vec::new());
    for (case, reply) in trial.answered() {
        let Call::Move(at, state) = &case.call else { return None };
        if is_legal(*at, state) {
            let has_piece = |board: &Board| board.pieces.iter().flatten().any(|one| one.0 == *at);
            placed.push(matches!(reply, Reply::Board(board) if has_piece(board)));
        } else {
            refusals.push(Refusal::of(&case.call, reply));
        }
    }
    let is_usual = |one: &&Refusal| {
        2 * refusals.iter().flatten().filter(|other| other == one).count() > refusals.len()
    };
    let mostly_places = 2 * placed.iter().filter(|&&is_so| is_so).count() > placed.len();
    refusals.iter().flatten().find(is_usual).filter(|_| mostly_places).cloned()
}

/// The symbols in which a `show` can be read that cannot be read in the handout's, and whether it is
/// then wholly right.
pub fn other_symbols(trial: &Trial) -> Option<(Symbols, bool)> {
    let mut boards = Vec::new();
    for (case, reply) in trial.answered() {
        if let (Call::Show(state), Reply::Board(Board { printed: Some(text), .. })) =
            (&case.call, reply)
        {
            let Score { black, white } = Score::of(state);
            boards.push((text.as_str(), [black, 64 - black - white, white]));
        }
    }
    // How many boards show enough rows, and how many are right.
    let reading = |habits: &Habits| {
        let (mut grids, mut right) = (0, 0);
        for (case, reply) in trial.answered() {
            let reply = habits.without(&case.call, reply.clone());
            right += usize::from(reply == case.expected);
            grids += usize::from(matches!(reply, Reply::Board(Board { pieces: Some(_), .. })));
        }
        (grids, right)
    };
    let with = |symbols: &Symbols| {
        reading(&Habits { symbols: Some(symbols.clone()), ..Habits::default() })
    };
    let best = Symbols::candidates(&boards).into_iter().max_by_key(with)?;
    let is_handouts =
        best.drawn().iter().all(|symbol| ["*", ".", "O", "o"].contains(&symbol.as_str()));
    let (grids, right) = with(&best);
    (!is_handouts && grids > reading(&Habits::default()).0)
        .then_some((best, right == trial.cases.len()))
}
