//! All that happens from one line of input until the program wants the next.

use std::collections::VecDeque;

use crate::game::{Game, Passing};
use crate::grade::assignment::Check;
use crate::grade::examine::reversi::game_log::{GameLog, Test};
use crate::grade::examine::reversi::screen::{Claim, Screen};
use crate::grade::findings::Misplay;
use crate::grade::findings::{Fault, Topic, View};
use crate::grade::sandbox::Heard;
use crate::reversi::Cell;
use crate::{Color, State};

/// The game can be followed no further.
pub struct Lost;

pub struct Round<'a> {
    pub log: &'a mut GameLog,
    /// The game as the program has shown it so far.
    pub game: &'a mut Game,
    /// The game as it was when the round began.
    pub start: Game,
    pub heard: &'a Heard,
    pub screen: Screen,
    pub view: View,
    /// The boards not yet accounted for, without repeats.
    pub boards: VecDeque<State>,
    pub typed: Option<Cell>,
    /// What could truly be announced.
    pub truths: Vec<Claim>,
}

pub fn same(a: &State, b: &State) -> bool {
    a.pieces().eq(b.pieces())
}

impl<'a> Round<'a> {
    pub fn new(
        log: &'a mut GameLog,
        game: &'a mut Game,
        heard: &'a Heard,
        mut screen: Screen,
        view: View,
        typed: Option<Cell>,
    ) -> Round<'a> {
        if typed.is_none() {
            screen.verdicts.drain(..screen.preamble);
        }
        if screen.boards.iter().any(|board| !board.is_bare()) {
            screen.boards.retain(|board| !board.is_bare());
        }
        let mut boards = vec![game.state().clone()];
        boards.extend(screen.boards.iter().map(|printed| view.undo(&printed.state)));
        boards.dedup_by(|a, b| same(a, b));
        let truths = [Color::Black, Color::White]
            .map(|side| Claim::IsComputer(side, log.setup.is_computer(side)));
        let (start, boards) = (game.clone(), boards.into_iter().skip(1).collect());
        Round { log, game, start, heard, screen, view, boards, typed, truths: truths.into() }
    }

    pub fn state(&self) -> &State {
        self.game.state()
    }

    /// The topic of the typed move.
    pub fn topic(&self) -> Topic {
        self.typed.map_or(Topic::Setup, |cell| Topic::of_move(self.start.state(), cell))
    }

    /// Of the boards that are left, only the last counts. The others are debugging.
    pub fn last_board(&mut self) -> Option<State> {
        self.log.prints_extra_boards |= self.boards.len() > 1;
        std::mem::take(&mut self.boards).pop_back()
    }

    /// Goes on from a board that the rules do not lead to, so that one fault does not hide the rest.
    pub fn follow(&mut self, shown: &State, next_player: Color) {
        *self.game = Game::starting_at(State::of(next_player, shown.pieces()), Passing::AtWill);
        self.log.has_strayed = true;
    }

    pub fn right(&mut self, topic: Topic) {
        self.log.tests.push(Test { topic, after_pass: self.log.is_after_pass(), fault: None });
    }

    pub fn wrong(&mut self, topic: Topic, misplay: Misplay, contrast: Option<(State, State)>) {
        let is_about_the_move =
            topic.check() != Check::Computer && !matches!(topic, Topic::Board | Topic::Counts);
        let typed_in = self.typed.filter(|_| is_about_the_move).map(|_| self.start.state().clone());
        let before = match (topic.check(), self.typed) {
            (Check::Computer, _) => Some((self.state().clone(), Vec::new())),
            (Check::Rules | Check::Passing, Some(cell)) => {
                Some((self.start.state().clone(), vec![cell.position()]))
            }
            _ => None,
        };
        let fault = Fault {
            misplay,
            typed_in,
            setup: self.log.setup,
            typed: self.log.typed.clone(),
            turn: self.log.played.len(),
            before,
            contrast,
            printed: self.heard.text.chars().take(4000).collect(),
        };
        self.log.tests.push(Test {
            topic,
            after_pass: self.log.is_after_pass(),
            fault: Some(Box::new(fault)),
        });
    }

    /// Notes a fault after which the game cannot go on.
    pub fn stop(&mut self, topic: Topic, misplay: Misplay) -> Result<(), Lost> {
        self.wrong(topic, misplay, None);
        Err(Lost)
    }
}
