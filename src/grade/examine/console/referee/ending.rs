//! Judges whether the program ends the game when it should, and with the right verdict.

use super::{Lost, Round};
use crate::game::{Turn, is_finished};
use crate::grade::examine::console::topic::Topic;
use crate::grade::sandbox::End;
use crate::reversi::text;

fn is_declared(line: &str) -> bool {
    ["Player X wins!", "Player O wins!", "Draw game!"].contains(&line)
}

impl Round<'_> {
    pub(super) fn verdict(&mut self) -> Result<(), Lost> {
        let score = self.record.game.score();
        let (reason, why) = match score.black + score.white {
            64 => (Topic::FullBoard, "the board is now full"),
            _ => (Topic::TwoPasses, "that is two passes in a row"),
        };
        self.record.tested.insert(reason);
        let (topic, wanted) = (Topic::of_verdict(score), text::verdict(score));
        let verdicts = std::mem::take(&mut self.screen.verdicts);
        let exact = |(_, line): &(_, String)| line.contains(wanted);
        // Beside the right words, only the handout's own words for another verdict contradict them.
        let contradicts = |line: &str| !verdicts.iter().any(exact) || is_declared(line);
        let false_one =
            verdicts.iter().find(|(winner, line)| *winner != score.winner() && contradicts(line));
        let says = match (false_one.or(verdicts.first()), &self.heard.end) {
            (None, None) => {
                // An invalid move that was announced as placed, and did not count as a pass, was played.
                let taken = self.record.accepted.filter(|&count| {
                    reason == Topic::TwoPasses && count + 2 > self.record.typed.len()
                });
                let Some(cell) = taken.map(|count| self.record.typed[count - 1]) else {
                    return self
                        .stop(reason, format!("{why}, but the program asks for another move"));
                };
                self.record.faults.retain(|fault| fault.topic != Topic::Announcements);
                let says = format!(
                    "{why}, but the game goes on, because the program took `{} {}` for a valid \
                     move",
                    cell.row, cell.column
                );
                return self.stop(Topic::of_move(self.start.state(), cell), says);
            }
            (None, Some(End::Stopped(_))) => {
                return self.stop(reason, format!("{why}, but the program never ends"));
            }
            (None, Some(end)) => format!("{why}, and the program {end} without saying `{wanted}`"),
            (Some(_), _) if false_one.is_none() && verdicts.iter().any(exact) => {
                self.record.tested.insert(topic);
                return Ok(());
            }
            (Some((_, line)), _) => {
                format!("the game ends {score}, which is `{wanted}`, but the program says `{line}`")
            }
        };
        self.stop(topic, says)
    }

    pub(super) fn goes_on(&mut self) -> Result<(), Lost> {
        let passes =
            self.record.game.turns().into_iter().filter(|&turn| turn == Turn::Pass).count();
        let topic = match (self.record.game.last_turn(), passes) {
            (Some(Turn::Pass), _) if is_finished(self.state()) => Topic::GoesOn,
            (Some(Turn::Pass), 1) => Topic::Pass,
            (Some(Turn::Pass), _) => Topic::PassesApart,
            _ => Topic::GoesOn,
        };
        self.record.tested.insert(topic);
        let declared = self.screen.verdicts.iter().any(|(_, line)| is_declared(line));
        match &self.heard.end {
            None if !declared || self.typed.is_none() => Ok(()),
            Some(end) if !end.is_success() && self.screen.verdicts.is_empty() => {
                self.stop(self.topic(), format!("then the program {end}"))
            }
            _ => self.stop(
                topic,
                "then the program ends the game, though the board is not full and there were not \
                 two passes in a row"
                    .into(),
            ),
        }
    }
}
