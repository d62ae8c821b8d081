//! The referee: plays one game against a program, and follows its boards with the real rules.

use std::collections::VecDeque;

use anyhow::Result;

use super::program::Script;
use super::record::{Decision, Fault, Record, Setup, Step};
use super::screen::{Claim, Printed, Screen};
use super::topic::{Topic, ruling};
use super::view::View;
use crate::game::{Game, Score, Turn, is_blocked, legal_moves, outcomes};
use crate::grade::confine::{End, Heard};
use crate::reversi::{Cell, symbol, text, turn};
use crate::{Color, State, color, emptysquare};

pub struct Referee<'a> {
    pub script: &'a Script<'a>,
    pub view: View,
}

impl Referee<'_> {
    /// Two humans type these cells.
    pub fn replay(&self, cells: &[Cell]) -> Result<Record> {
        let mut cells = cells.iter().copied();
        self.play(Setup::default(), &mut |_| cells.next())
    }

    /// Plays until the game ends, a fault stops it, or `choose` has no more moves for a human.
    pub fn play(
        &self,
        setup: Setup,
        choose: &mut dyn FnMut(&Game) -> Option<Cell>,
    ) -> Result<Record> {
        let mut record = Record::new(setup);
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
    record: &'a mut Record,
    heard: &'a Heard,
    screen: Screen,
    /// The boards not yet accounted for, without repeats.
    boards: VecDeque<State>,
    typed: Option<Cell>,
    start: Game,
    /// What could truly be announced.
    truths: Vec<Claim>,
}

fn is_declared(line: &str) -> bool {
    ["Player X wins!", "Player O wins!", "Draw game!"].contains(&line)
}

fn same(a: &State, b: &State) -> bool {
    a.pieces().eq(b.pieces())
}

impl<'a> Round<'a> {
    fn new(record: &'a mut Record, heard: &'a Heard, view: View, typed: Option<Cell>) -> Round<'a> {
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
                    topic.check() != "computer" && !matches!(topic, Topic::Board | Topic::Counts)
                })
                .map(|cell| {
                    let (who, ruling) =
                        (symbol(self.start.state().player()), ruling(self.start.state(), cell));
                    format!("{who} types `{} {}`, which {ruling}; ", cell.row, cell.column)
                });
            let before = match (topic.check(), self.typed) {
                ("computer", _) => Some((self.state().clone(), Vec::new())),
                ("rules" | "passing", Some(cell)) => {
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
                self.note(Topic::Counts, format!("the lines `Player X: {black}` and `Player O: {white}` do not follow the board"), None);
            }
            self.screen.boards.push(printed);
        }
    }

    fn opening(&mut self) -> Result<(), Lost> {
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

    fn human(&mut self, cell: Cell) -> Result<(), Lost> {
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

    fn computer(&mut self) -> Result<(), Lost> {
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

    fn verdict(&mut self) -> Result<(), Lost> {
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
                    "{why}, but the game goes on, because the program took `{} {}` for a valid move",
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

    fn goes_on(&mut self) -> Result<(), Lost> {
        let passes =
            self.record.game.turns().into_iter().filter(|&turn| turn == Turn::Pass).count();
        let topic = match (self.record.game.last_turn(), passes) {
            (Some(Turn::Pass), _)
                if is_blocked(self.state()) && is_blocked(&self.state().pass()) =>
            {
                Topic::GoesOn
            }
            (Some(Turn::Pass), 1) => Topic::Pass,
            (Some(Turn::Pass), _) => Topic::PassesApart,
            _ => Topic::GoesOn,
        };
        self.record.tested.insert(topic);
        let declared = self.screen.verdicts.iter().any(|(_, line)| is_declared(line));
        match &self.heard.end {
            None if !declared || self.typed.is_none() => Ok(()),
            Some(end) if !end.is_success() && self.screen.verdicts.is_empty() => self.stop(self.topic(), format!("then the program {end}")),
            _ => self.stop(topic, "then the program ends the game, though the board is not full and there were not two passes in a row".into()),
        }
    }
}
