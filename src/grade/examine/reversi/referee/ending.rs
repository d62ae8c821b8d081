//! Judges whether the program ends the game when it should, and with the right verdict.

use super::round::{Lost, Round};
use crate::game::{Turn, is_finished};
use crate::grade::findings::Topic;
use crate::grade::findings::{Ending, Misplay};
use crate::grade::sandbox::End;
use crate::reversi::text;

fn is_declared(line: &str) -> bool {
    ["Player X wins!", "Player O wins!", "Draw game!"].contains(&line)
}

/// The game is over, so the program must say who won.
pub fn ends(round: &mut Round) -> Result<(), Lost> {
    let (topic, why) = match round.state().pieces().count() {
        64 => (Topic::FullBoard, Ending::FullBoard),
        _ => (Topic::TwoPasses, Ending::TwoPasses),
    };
    match &round.heard.end {
        None if round.screen.verdicts.is_empty() => {
            // An invalid move that was announced as placed, and did not count as a pass, was played.
            let is_recent =
                |&count: &usize| topic == Topic::TwoPasses && count + 2 > round.log.typed.len();
            let Some(cell) =
                round.log.accepted.filter(is_recent).map(|count| round.log.typed[count - 1])
            else {
                return round.stop(topic, Misplay::GoesOn(why));
            };
            round.log.tests.retain(|test| test.topic != Topic::Announcements);
            round.stop(Topic::of_move(round.start.state(), cell), Misplay::GoesOnAfter(why, cell))
        }
        Some(End::Stopped(_)) if round.screen.verdicts.is_empty() => {
            round.stop(topic, Misplay::NeverEnds(why))
        }
        _ => {
            round.right(topic);
            verdict(round);
            Ok(())
        }
    }
}

/// Judges the verdict by the last board, whether or not the game should have ended there.
fn verdict(round: &mut Round) {
    let score = round.game.score();
    let (topic, wanted) = (Topic::of_verdict(score), text::verdict(score));
    let verdicts = std::mem::take(&mut round.screen.verdicts);
    let is_exact = verdicts.iter().any(|(_, line)| line.contains(wanted));
    // Beside the right words, only the handout's own words for another verdict contradict them.
    let contradiction = verdicts
        .iter()
        .find(|(winner, line)| *winner != score.winner() && (!is_exact || is_declared(line)));
    if is_exact && contradiction.is_none() {
        return round.right(topic);
    }
    let said = contradiction.or(verdicts.first()).map(|(_, line)| line.clone());
    let end = round.heard.end.as_ref().map(End::halt);
    let has_right_winner = said.is_some() && contradiction.is_none();
    round.wrong(topic, Misplay::Verdict { score, said, has_right_winner, end }, None);
}

/// The game is not over, so the program must ask for the next move.
pub fn goes_on(round: &mut Round) -> Result<(), Lost> {
    let topic = match round.game.last_turn() {
        Some(Turn::Pass) if is_finished(round.state()) => Topic::GoesOn,
        Some(Turn::Pass) if round.log.had_pass => Topic::PassesApart,
        Some(Turn::Pass) => Topic::Pass,
        _ => Topic::GoesOn,
    };
    let has_declared = round.screen.verdicts.iter().any(|(_, line)| is_declared(line));
    match &round.heard.end {
        None if round.typed.is_none() => Ok(()),
        None if !has_declared => {
            round.right(topic);
            Ok(())
        }
        Some(end) if !end.is_success() && round.screen.verdicts.is_empty() => {
            round.stop(round.topic(), Misplay::Stops(end.halt()))
        }
        _ => {
            if has_declared {
                verdict(round);
            }
            round.stop(topic, Misplay::EndsEarly)
        }
    }
}
