//! Judges the first board, and the boards that follow a human's turn or the computer's.

use super::{Lost, Round, same};
use crate::game::{Turn, is_blocked, legal_moves, outcomes};
use crate::grade::examine::console::game_log::{Decision, Setup, Step};
use crate::grade::examine::console::screen::Claim;
use crate::grade::examine::console::topic::Topic;
use crate::reversi::{Cell, symbol, turn};
use crate::{State, color, emptysquare};

impl Round<'_> {
    pub(super) fn opening(&mut self) -> Result<(), Lost> {
        self.record.tested.extend([Topic::Setup, Topic::Start]);
        let humans = self.record.setup == Setup::default();
        match (&self.heard.end, self.boards.front().cloned()) {
            (Some(end), _) if humans => self.stop(
                Topic::Setup,
                format!(
                    "given the answers 2 and 2, for two humans, it {end} without asking for a move"
                ),
            ),
            (_, Some(first)) if humans || first.pieces().count() == 4 => self.wrong_board(
                Topic::Start,
                "the first board is not the handout's Figure 1".into(),
                first,
            ),
            _ => {
                self.record.remarks.extend(
                    self.screen
                        .boards
                        .is_empty()
                        .then_some("prints no board before the first move"),
                );
                Ok(())
            }
        }
    }

    pub(super) fn human(&mut self, cell: Cell) -> Result<(), Lost> {
        let (before, player) = (self.start.state().clone(), self.start.state().player());
        self.record.game = turn(&self.start, cell).map_err(|_| Lost)?;
        let valid = self.record.game.last_turn() != Some(Turn::Pass);
        let topic = self.topic();
        self.record.tested.insert(topic);
        self.truths.extend(if valid {
            vec![Claim::Placed(player, cell)]
        } else {
            vec![Claim::Invalid(cell), Claim::Passed(player)]
        });
        let says =
            |wanted: fn(&Claim) -> bool| self.screen.claims.iter().any(|(claim, _)| wanted(claim));
        let (says_placed, says_passed) =
            (says(|c| matches!(c, Claim::Placed(..))), says(|c| matches!(c, Claim::Passed(_))));

        let shown = self.boards.front().cloned();
        if self.record.setup.is_computer(player.opponent()) && !self.record.game.is_over() {
            // A program need not print the board between a human's turn and the computer's.
            let skipped =
                |shown: &State| outcomes(self.state()).any(|(_, next)| same(&next, shown));
            if !valid || shown.as_ref().is_some_and(skipped) {
                return Ok(());
            }
        }
        if self.screen.boards.is_empty() {
            let remark = match &self.heard.end {
                Some(end) if !end.is_success() && self.screen.verdicts.is_empty() => {
                    return self.stop(topic, format!("then the program {end}"));
                }
                _ if !valid => "prints no board after a pass, as the sample runs do",
                _ if !self.screen.verdicts.is_empty() && !says_passed => {
                    "does not print the last board"
                }
                _ if says_passed && self.record.tested.contains(&Topic::Board) => "",
                _ => {
                    return self.stop(
                        Topic::Board,
                        "no board in the format of the handout's Figure 1 follows a valid move"
                            .into(),
                    );
                }
            };
            if !remark.is_empty() {
                self.record.remarks.insert(remark);
                return Ok(());
            }
        }
        self.boards.pop_front();
        let shown = shown.unwrap_or(before.clone());
        self.record.steps.push(Step { before: before.clone(), cell, after: shown.clone() });
        if same(&shown, self.state()) {
            if !valid && says_placed {
                self.record.accepted = Some(self.record.typed.len());
            }
            return Ok(());
        }
        let by_other = emptysquare(cell.position(), &before)
            && color(cell.position(), &shown) == Some(player.opponent());
        let (topic, says) = match () {
            _ if by_other && self.start.last_turn() == Some(Turn::Pass) => {
                (Topic::Pass, "the program plays it for the player who has just passed")
            }
            _ if by_other => (topic, "the program puts the other player's piece there"),
            _ if !valid && says_passed && !says_placed => {
                (Topic::Pass, "the program says so, but changes the board")
            }
            _ if !valid => (topic, "the program plays it"),
            _ if same(&shown, &before) => (topic, "the program does not play it"),
            _ => (topic, "the program's board is wrong on the marked squares"),
        };
        self.wrong_board(topic, says.to_owned(), shown)
    }

    pub(super) fn computer(&mut self) -> Result<(), Lost> {
        let (state, player) = (self.state().clone(), self.state().player());
        let who = format!("as {}, the computer", symbol(player));
        self.record.tested.extend([Topic::ComputerMoves, Topic::ComputerPasses]);
        let added = |shown: &State| {
            Vec::from_iter(shown.pieces().filter(|&(at, _)| emptysquare(at, &state)))
        };
        let ended = !self.screen.verdicts.is_empty();
        let choice = match self.boards.front().map(|shown| (shown.clone(), added(shown))) {
            Some((_, added))
                if matches!(added[..], [(_, color)] if color != player)
                    && self.record.setup.is_computer(player.opponent()) =>
            {
                None
            }
            // Two computers need show no boards on the way, and then there is nothing to judge.
            Some((_, added)) if added.len() > 1 && self.record.setup.computers == [true; 2] => {
                return Err(Lost);
            }
            Some((shown, added)) => {
                self.boards.pop_front();
                let at = added.first().map(|&(at, _)| at);
                if !at
                    .and_then(|at| self.record.game.play(at).ok())
                    .is_some_and(|next| same(next.state(), &shown))
                {
                    self.record.stray = at.map(Cell::at);
                    let expected = at
                        .and_then(|at| self.record.game.play(at).ok())
                        .map_or(state, |next| next.state().clone());
                    self.note(
                        Topic::ComputerMoves,
                        format!("{who} leaves a board that no valid move leads to"),
                        Some((expected, shown)),
                    );
                    return Err(Lost);
                }
                at
            }
            None if ended
                && (self.record.setup.computers == [true; 2] && self.screen.boards.len() < 2) =>
            {
                return Err(Lost);
            }
            // The last board need not be printed.
            None if ended && state.pieces().count() == 63 => legal_moves(&state).next(),
            None => match &self.heard.end {
                Some(end) if !ended => {
                    return self.stop(
                        Topic::ComputerMoves,
                        format!(
                            "when it is the computer's turn, as {}, the program {end}",
                            symbol(player)
                        ),
                    );
                }
                _ => None,
            },
        };
        let (setup, typed) = (self.record.setup, self.record.typed.clone());
        let blocked = is_blocked(self.state());
        self.record.decisions.push(Decision { state: self.state().clone(), choice, setup, typed });
        if choice.is_none() && !blocked {
            let valid = legal_moves(self.state()).next();
            self.record.stray = valid.map(Cell::at);
            return self
                .stop(Topic::ComputerPasses, format!("{who} passes although it has a valid move"));
        }
        self.truths
            .push(choice.map_or(Claim::Passed(player), |at| Claim::Placed(player, Cell::at(at))));
        self.record.game =
            self.record.game.take(choice.map_or(Turn::Pass, Turn::Move)).map_err(|_| Lost)?;
        Ok(())
    }
}
