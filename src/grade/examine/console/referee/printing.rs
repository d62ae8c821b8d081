//! Judges the format of the boards, and the truth of what is announced.

use super::round::{Lost, Round};
use crate::game::{Score, Turn, is_blocked};
use crate::grade::examine::console::screen::Claim;
use crate::grade::examine::console::topic::Topic;
use crate::reversi::symbol;

pub fn formats(round: &mut Round) {
    let boards = std::mem::take(&mut round.screen.boards);
    for printed in &boards {
        match (round.view.says, printed.misprint) {
            (Some(says), _) => {
                let contrast = (round.view.undo(&printed.state), printed.state.clone());
                // A board that looks the same either way shows nothing.
                if contrast.0 != contrast.1 {
                    round.wrong(Topic::Board, &format!("it {says}"), Some(contrast));
                }
            }
            (None, Some(misprint)) => round.wrong(Topic::Board, misprint, None),
            (None, None) => round.right(Topic::Board),
        }
        let Score { black, white } = Score::of(&printed.state);
        if printed.score() == Some(Score { black, white })
            || printed.score() == Some(Score::of(&round.view.undo(&printed.state)))
        {
            round.right(Topic::Counts);
        } else {
            let says = format!(
                "the lines `Player X: {black}` and `Player O: {white}` do not follow the board"
            );
            round.wrong(Topic::Counts, &says, None);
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
    let must_pass = is_blocked(round.state())
        && !round.game.is_over()
        && round.game.last_turn() != Some(Turn::Pass);
    if must_pass && untrue.iter().any(|(claim, _)| *claim == Claim::Passed(next)) {
        let says =
            format!("then the program passes for {} without asking for a move", symbol(next));
        return round.stop(Topic::Pass, &says);
    }
    match untrue.first() {
        None => round.right(Topic::Announcements),
        // Once the rules have gone wrong, it may be true of the game that the program has in mind.
        Some(_) if round.log.has_strayed => {}
        Some((_, line)) => round.wrong(
            Topic::Announcements,
            &format!("the program announces `{line}`, which is false"),
            None,
        ),
    }
    Ok(())
}
