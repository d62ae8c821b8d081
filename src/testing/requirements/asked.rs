//! What came of asking one case.

use super::broken::{Broken, How, Requirement};
use crate::call::Call;
use crate::testing::cases::Case;
use crate::testing::reply::{Board, Failure, Reply};

/// A case and its reply, or `None` if it was skipped after a call that did not finish.
#[derive(Clone, Copy)]
pub struct Asked<'a> {
    pub case: &'a Case,
    pub reply: Option<&'a Reply>,
}

impl<'a> Asked<'a> {
    pub fn is_right(&self) -> bool {
        self.reply == Some(&self.case.expected)
    }

    pub(super) fn answer(&self) -> Option<&'a Reply> {
        self.reply.filter(|reply| !matches!(reply, Reply::Failed(_) | Reply::Halted(_)))
    }

    /// Is it a `move` that gives back the state that it was given?
    pub(super) fn is_unchanged(&self) -> bool {
        let Call::Move(_, state) = &self.case.call else { return false };
        self.reply == Some(&Reply::Board(Board::of(state)))
    }

    pub(super) fn board(&self) -> Option<&'a Board> {
        if let Some(Reply::Board(board)) = self.reply { Some(board) } else { None }
    }
}

/// The requirement that is broken by `wrong` answers which no named one accounts for, among `all`.
pub(super) fn unnamed(wrong: usize, all: usize) -> Option<Broken> {
    (wrong > 0).then(|| Requirement::Other.broken(How::Often(wrong, all)))
}

/// The same, for the outcomes that give no board to judge.
pub(super) fn without_a_board(left: &[&Asked], all: usize) -> Option<Broken> {
    let is_idle =
        |outcome: &&Asked| matches!(outcome.reply, Some(Reply::Failed(Failure::AllowsIdleMove)));
    if left.iter().any(is_idle) {
        return Some(Requirement::Other.broken(How::PlaysIdly));
    }
    let is_silent = |outcome: &&Asked| outcome.answer().is_none();
    if !left.is_empty() && left.iter().all(is_silent) {
        return Some(Requirement::Other.broken(How::OftenSilent(left.len(), all)));
    }
    unnamed(left.len(), all)
}
