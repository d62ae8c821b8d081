//! Sets aside the parts of games that an earlier fault spoils, so that one fault is charged once.

use super::game_log::{GameLog, Test, faults};
use super::observations::Observations;
use crate::game::is_blocked;
use crate::grade::assignment::Check;
use crate::grade::findings::{Fault, Misplay, Setup, Topic};

impl Observations<'_> {
    /// Sets aside what does not show what it seems to. It then counts neither for nor against.
    pub fn set_aside_unreliable(&mut self) {
        // Once passes go wrong even in short games, the program may have another player in mind than we do.
        if self.faults(Check::Passing).any(|(_, fault)| fault.typed.len() <= 7) {
            let is_reliable = |test: &Test| {
                let has_board =
                    test.fault.as_ref().is_none_or(|fault| fault.misplay != Misplay::NoBoard);
                !test.after_pass
                    || test.topic.check() == Check::Passing
                    || (test.topic.needs_only_the_board() && has_board)
            };
            self.tests.retain(|test| test.fault.is_none() || is_reliable(test));
            self.steps.retain(|step| !step.after_pass);
            self.decisions.retain(|decision| !decision.after_pass);
        } else if faults(&self.tests).any(|(topic, _)| topic == Topic::GoesOn) {
            // A long game that stops too soon may do so at a pass by chance.
            self.tests.retain(|test| {
                test.fault.is_none() || !matches!(test.topic, Topic::Pass | Topic::PassesApart)
            });
        }
        // An announcement may be true of the game that the program thinks it is playing.
        let rules_are_wrong = self.has_fault(Check::Rules);
        let flow_is_wrong = self.has_fault(Check::Passing) || self.has_fault(Check::Ending);
        self.tests.retain(|test| match &test.fault {
            Some(fault) if test.topic == Topic::Announcements => {
                !(rules_are_wrong
                    || (flow_is_wrong && (test.after_pass || fault.setup != Setup::default())))
            }
            _ => true,
        });
        // Refusing invalid moves is no feat for a program that refuses every move.
        if self.steps.iter().all(|step| step.after.pieces().eq(step.before.pieces())) {
            self.tests.retain(|test| test.fault.is_some() || !test.topic.is_invalid_move());
        }
    }

    /// Once a fault in passing or ending has shown itself in a game with a computer, the rest of that
    /// game says nothing of the computer. `humans` is the same game between two humans.
    pub fn set_aside_spoilt_end(&self, log: &mut GameLog, humans: &GameLog) {
        let is_of_flow = |topic: Topic| {
            matches!(topic.check(), Check::Passing | Check::Ending) && !topic.needs_only_the_board()
        };
        let first_of_humans = humans.faults().find(|(topic, _)| is_of_flow(*topic));
        // A program that passes wrongly may do so unasked, as soon as a player has no move.
        let has_wrong_passes = self.has_fault(Check::Passing);
        let is_spoilt = |fault: &Fault| {
            first_of_humans.is_some_and(|(_, theirs)| theirs.turn <= fault.turn)
                || (has_wrong_passes
                    && fault.contrast.as_ref().is_some_and(|(right, _)| is_blocked(right)))
        };
        let first = log.tests.iter().position(|test| test.fault.as_deref().is_some_and(is_spoilt));
        let Some(Test { fault: Some(fault), .. }) =
            first.and_then(|at| log.tests.drain(at..).next())
        else {
            return;
        };
        log.decisions.retain(|decision| decision.typed.len() < fault.typed.len());
    }

    /// Wrong rules can make the referee lose track of a game with a computer, where several boards
    /// come at once. So a fault then counts only if two humans reach the same board by the same moves.
    pub fn set_aside_unrepeatable(&self, log: &mut GameLog, humans: &GameLog) {
        if !self.has_fault(Check::Rules) {
            return;
        }
        let is_repeated = |fault: &Fault| match (&fault.before, humans.steps.get(fault.turn)) {
            (Some((before, _)), Some(step)) => *before == step.before,
            (_, None) => {
                matches!(fault.misplay, Misplay::ComputerStops(..))
                    && humans.typed.len() == fault.turn
            }
            _ => false,
        };
        log.tests.retain(|test| {
            test.topic.check() == Check::Printing || test.fault.as_deref().is_none_or(is_repeated)
        });
    }
}
