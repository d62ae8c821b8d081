//! What each function must do, and which of those things it was seen to fail at.
//!
//! A requirement is a class of cases and a part of the answer, so it is judged from answers alone.
//! They are judged in order. A broken one sets aside the cases that it would spoil anyway, and the
//! later ones are judged on the rest. That is what makes one slip break one requirement.

mod asked;
mod broken;
mod flanks;
mod lines;
mod moves;
mod show;

use super::cases::Case;
use super::reply::Reply;
use crate::call::Function;
use crate::legalpos;
pub use asked::Asked;
pub use broken::{Broken, How, Requirement};
pub use lines::{End, Line};
#[cfg(feature = "cli")]
pub use moves::broken as broken_by_moves;

/// The requirements that these outcomes break, in the order in which they are judged.
pub fn broken(function: Function, outcomes: &[Asked]) -> Vec<Broken> {
    if outcomes.iter().all(Asked::is_right) {
        return Vec::new();
    }
    if let Some(how) = lack_of_work(outcomes) {
        return vec![Requirement::DoesSomeWork.broken(how)];
    }
    let mut named = match function {
        Function::LegalPos | Function::EmptySquare => {
            Vec::from_iter(wrong_among(outcomes, |_| true, Requirement::EverySquare))
        }
        Function::Color => Vec::from_iter(of_color(outcomes)),
        Function::Flanks => flanks::broken(outcomes),
        Function::Move => moves::broken(outcomes),
        Function::Show => show::broken(outcomes),
    };
    // Any named fault can spoil the odd case of another kind, so the rest count only without one.
    if named.is_empty() {
        let wrong = outcomes.iter().filter(|one| one.reply.is_some() && !one.is_right());
        named.extend(asked::unnamed(wrong.count(), outcomes.len()));
    }
    named
}

fn lack_of_work(outcomes: &[Asked]) -> Option<How> {
    let answers = Vec::from_iter(outcomes.iter().filter_map(Asked::answer));
    if answers.is_empty() {
        Some(How::NoAnswer)
    } else {
        let is_constant = answers.len() == outcomes.len()
            && answers.windows(2).all(|two| is_same(two[0], two[1]));
        is_constant.then_some(How::AsNamed)
    }
}

/// Two texts that cannot be read as boards are equal as replies, though they may differ.
fn is_same(one: &Reply, other: &Reply) -> bool {
    match (one, other) {
        (Reply::Board(one), Reply::Board(other))
            if one.pieces.is_none() && one.printed != other.printed =>
        {
            false
        }
        _ => one == other,
    }
}

/// A lookup that is wrong on pieces is often wrong elsewhere too, so only the first of these counts.
fn of_color(outcomes: &[Asked]) -> Option<Broken> {
    let has_piece = |case: &Case| case.expected != Reply::Int(0);
    let is_on_board = |case: &Case| case.call.position().is_some_and(legalpos);
    wrong_among(outcomes, has_piece, Requirement::Pieces)
        .or_else(|| wrong_among(outcomes, is_on_board, Requirement::EmptySquares))
        .or_else(|| wrong_among(outcomes, |_| true, Requirement::OffBoard))
}

/// The requirement, if it is broken by a wrong answer in this class of cases.
fn wrong_among(
    outcomes: &[Asked],
    is_in_class: impl Fn(&Case) -> bool,
    requirement: Requirement,
) -> Option<Broken> {
    let wrong =
        Vec::from_iter(outcomes.iter().filter(|one| is_in_class(one.case) && !one.is_right()));
    let has_answered = wrong.iter().any(|one| one.answer().is_some());
    let how = if has_answered { How::AsNamed } else { How::NoAnswer };
    (!wrong.is_empty()).then(|| requirement.broken(how))
}
