//! The referee: plays one game against a program, and follows its boards with the real rules.

mod ending;
mod turns;

use std::collections::VecDeque;

use anyhow::Result;

use super::game_log::{Fault, GameLog, Setup};
use super::program::Script;
use super::screen::{Claim, Printed, Screen};
use super::topic::{Topic, ruling};
use super::view::View;
use crate::game::{Game, Score, Turn, is_blocked};
use crate::grade::assignment::Check;
use crate::grade::sandbox::{End, Heard};
use crate::reversi::{Cell, symbol};
use crate::{Color, State};

pub struct Referee<'a> {
    pub script: &'a Script<'a>,
    pub view: View,
}

impl Referee<'_> {
    /// Two humans type these cells.
    pub fn replay(&self, cells: &[Cell]) -> Result<GameLog> {
        let mut cells = cells.iter().copied();
        self.play(Setup::default(), &mut |_| cells.next())
    }

    /// Plays until the game ends, a fault stops it, or `choose` has no more moves for a human.
    pub fn play(
        &self,
        setup: Setup,
        choose: &mut dyn FnMut(&Game) -> Option<Cell>,
    ) -> Result<GameLog> {
        let mut record = GameLog::new(setup);
        let mut dialogue = self.script.start(setup.seed, false)?;
        let mut heard = dialogue.listen()?;
        for answer in setup.answers() {
            if heard.end.is_none() {
                let more = dialogue.answer(answer)?;
                heard = Heard { text: heard.text + "\n" + &more.text, end: more.end };
            }
        }
        let mut typed = None;
        while Round::new(&mut record, &heard, self.view, typed).judge().is_ok()
            && !record.game.is_over()
        {
            let Some(cell) = choose(&record.game) else { break };
            record.typed.push(cell);
            (heard, typed) =
                (dialogue.answer(&format!("{} {}", cell.row, cell.column))?, Some(cell));
        }
        record.stalled = matches!(heard.end, Some(End::Stopped(_)));
        Ok(record)
    }
}

/// The game can be followed no further.
struct Lost;

/// All that happens from one line of input until the program wants the next.
struct Round<'a> {
    record: &'a mut GameLog,
    heard: &'a Heard,
    screen: Screen,
    /// The boards not yet accounted for, without repeats.
    boards: VecDeque<State>,
    typed: Option<Cell>,
    start: Game,
    /// What could truly be announced.
    truths: Vec<Claim>,
}

fn same(a: &State, b: &State) -> bool {
    a.pieces().eq(b.pieces())
}

impl<'a> Round<'a> {
    fn new(
        record: &'a mut GameLog,
        heard: &'a Heard,
        view: View,
        typed: Option<Cell>,
    ) -> Round<'a> {
        let mut screen = Screen::read(&heard.text);
        if typed.is_none() {
            screen.verdicts.drain(..screen.preamble);
        }
        let start = record.game.clone();
        let mut boards = vec![start.state().clone()];
        boards.extend(screen.boards.iter().map(|printed| view.undo(&printed.state)));
        boards.dedup_by(|a, b| same(a, b));
        let truths = [Color::Black, Color::White]
            .map(|side| Claim::IsComputer(side, record.setup.is_computer(side)));
        Round {
            record,
            heard,
            screen,
            boards: boards.into_iter().skip(1).collect(),
            typed,
            start,
            truths: truths.into(),
        }
    }

    fn judge(mut self) -> Result<(), Lost> {
        self.formats();
        match self.typed {
            Some(cell) => self.human(cell)?,
            None => self.opening()?,
        }
        while !self.record.game.is_over() && self.record.setup.is_computer(self.state().player()) {
            self.computer()?;
        }
        self.announcements()?;
        if let Some(extra) = self.boards.pop_front() {
            return self.wrong_board(self.topic(), "then the board changes again".into(), extra);
        }
        if self.record.game.is_over() { self.verdict() } else { self.goes_on() }
    }

    fn state(&self) -> &State {
        self.record.game.state()
    }

    /// The topic of the typed move.
    fn topic(&self) -> Topic {
        self.typed.map_or(Topic::Setup, |cell| Topic::of_move(self.start.state(), cell))
    }

    fn note(&mut self, topic: Topic, says: String, contrast: Option<(State, State)>) {
        self.record.tested.insert(topic);
        if self.record.faults.iter().all(|fault| fault.topic != topic) {
            let lead = self
                .typed
                .filter(|_| {
                    topic.check() != Check::Computer
                        && !matches!(topic, Topic::Board | Topic::Counts)
                })
                .map(|cell| {
                    let (who, ruling) =
                        (symbol(self.start.state().player()), ruling(self.start.state(), cell));
                    format!("{who} types `{} {}`, which {ruling}; ", cell.row, cell.column)
                });
            let before = match (topic.check(), self.typed) {
                (Check::Computer, _) => Some((self.state().clone(), Vec::new())),
                (Check::Rules | Check::Passing, Some(cell)) => {
                    Some((self.start.state().clone(), vec![cell.position()]))
                }
                _ => None,
            };
            let (setup, typed, printed) =
                (self.record.setup, self.record.typed.clone(), self.heard.text.clone());
            let says = lead.unwrap_or_default() + &says;
            let game = if setup == Setup::default() { &self.start } else { &self.record.game };
            let after_pass = game.turns().contains(&Turn::Pass);
            self.record.faults.push(Fault {
                topic,
                says,
                setup,
                typed,
                after_pass,
                before,
                contrast,
                printed,
            });
        }
    }

    fn stop(&mut self, topic: Topic, says: String) -> Result<(), Lost> {
        self.note(topic, says, None);
        Err(Lost)
    }

    fn wrong_board(&mut self, topic: Topic, says: String, shown: State) -> Result<(), Lost> {
        // Right counts under a board that belies them show that only the printing is wrong.
        let belied = |printed: &Printed| {
            printed.score() == Some(Score::of(self.state()))
                && printed.score() != Some(Score::of(&printed.state))
        };
        let contrast = Some((self.state().clone(), shown));
        if self.screen.boards.last().is_some_and(belied) {
            self.record.faults.retain(|fault| fault.topic != Topic::Counts);
            self.note(
                Topic::Board,
                "the counts are right, but the board above them is not".into(),
                contrast,
            );
        } else {
            self.note(topic, says, contrast);
        }
        Err(Lost)
    }

    fn formats(&mut self) {
        for printed in std::mem::take(&mut self.screen.boards) {
            self.record.tested.extend([Topic::Board, Topic::Counts]);
            if let Some(misprint) = printed.misprint {
                self.note(Topic::Board, misprint.to_owned(), None);
            }
            let Score { black, white } = Score::of(&printed.state);
            if printed.score() != Some(Score { black, white }) {
                self.note(
                    Topic::Counts,
                    format!(
                        "the lines `Player X: {black}` and `Player O: {white}` do not follow the \
                         board"
                    ),
                    None,
                );
            }
            self.screen.boards.push(printed);
        }
    }

    fn announcements(&mut self) -> Result<(), Lost> {
        self.record.tested.insert(Topic::Announcements);
        let computer_passed = self.truths.iter().any(
            |claim| matches!(claim, Claim::Passed(side) if self.record.setup.is_computer(*side)),
        );
        // A pass that nobody asked for explains the rest of its line, so it is looked for first.
        self.screen.claims.sort_by_key(|(claim, _)| !matches!(claim, Claim::Passed(_)));
        for (claim, line) in std::mem::take(&mut self.screen.claims) {
            self.record.announces |= matches!(claim, Claim::Placed(..));
            let next = self.state().player();
            match claim {
                _ if self.truths.contains(&claim) => {}
                Claim::Invalid(_) if computer_passed => {}
                Claim::Passed(side)
                    if side == next
                        && is_blocked(self.state())
                        && !self.record.game.is_over()
                        && self.record.game.last_turn() != Some(Turn::Pass) =>
                {
                    return self.stop(
                        Topic::Pass,
                        format!(
                            "then the program passes for {} without asking for a move",
                            symbol(next)
                        ),
                    );
                }
                _ => self.note(
                    Topic::Announcements,
                    format!("the program announces `{line}`, which is false"),
                    None,
                ),
            }
        }
        Ok(())
    }
}
