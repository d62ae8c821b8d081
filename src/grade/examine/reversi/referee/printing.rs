//! Judges the format of the boards, and the truth of what is announced.

use super::round::{Lost, Round};
use crate::game::{Score, Turn, is_blocked};
use crate::grade::examine::reversi::screen::Claim;
use crate::grade::findings::Topic;
use crate::grade::findings::{Misplay, View};

pub fn formats(round: &mut Round) {
    let boards = std::mem::take(&mut round.screen.boards);
    for printed in &boards {
        match printed.misprint.clone() {
            _ if round.view != View::Plain => {
                let contrast = (round.view.undo(&printed.state), printed.state.clone());
                // A board that looks the same either way shows nothing.
                if contrast.0 != contrast.1 {
                    round.wrong(Topic::Board, Misplay::Distorts(round.view), Some(contrast));
                }
            }
            Some(misprint) => round.wrong(Topic::Board, misprint, None),
            None => round.right(Topic::Board),
        }
        let score = Score::of(&printed.state);
        if printed.score() == Some(score)
            || printed.score() == Some(Score::of(&round.view.undo(&printed.state)))
        {
            round.right(Topic::Counts);
        } else {
            round.wrong(Topic::Counts, Misplay::Counts(score), None);
        }
    }
    round.screen.boards = boards;
}

/// Announcements are optional. Only a false one is a fault.
pub fn announcements(round: &mut Round) -> Result<(), Lost> {
    let claims = std::mem::take(&mut round.screen.claims);
    round.log.announcements += claims.len();
    round.log.announces |= claims.iter().any(|(claim, _)| matches!(claim, Claim::Placed(..)));
    let setup = round.log.setup;
    let computer_passed = round
        .truths
        .iter()
        .any(|claim| matches!(claim, Claim::Passed(side) if setup.is_computer(*side)));
    let is_true = |claim: &Claim| {
        round.truths.contains(claim) || (computer_passed && matches!(claim, Claim::Invalid(_)))
    };
    let untrue = Vec::from_iter(claims.into_iter().filter(|(claim, _)| !is_true(claim)));

    let next = round.state().player();
    let says_it_passes = untrue.iter().any(|(claim, _)| *claim == Claim::Passed(next));
    let may_pass = !round.game.is_over() && round.game.last_turn() != Some(Turn::Pass);
    if says_it_passes && may_pass && is_blocked(round.state()) {
        return round.stop(Topic::Pass, Misplay::PassesUnasked(next));
    }
    match untrue.first() {
        None => round.right(Topic::Announcements),
        // Once the rules have gone wrong, it may be true of the game that the program has in mind.
        Some(_) if round.log.has_strayed => {}
        Some((_, line)) => {
            round.wrong(Topic::Announcements, Misplay::AnnouncesFalsely(line.clone()), None)
        }
    }
    Ok(())
}
