//! Plays games against a program, and decides which check each fault is charged to.

use std::collections::BTreeSet;

use anyhow::Result;

use super::game_log::{Decision, GameLog, Step, Test, faults};
use super::games::improvised;
use super::mistakes::{WrongRule, of_rules};
use super::referee::Referee;
use super::script::{Script, missing_module};
use crate::dice::Dice;
use crate::game::{Game, legal_moves};
use crate::grade::assignment::Check;
use crate::grade::findings::Note;
use crate::grade::findings::{Fault, Setup, Topic, View};
use crate::grade::sandbox::Heard;
use crate::init;
use crate::reversi::Cell;

/// Each stall costs a time limit, so after this many, games of that kind are given up.
const MOST_STALLS: usize = 2;
/// How many games that leave the real rules are played on to an end.
const MOST_IMPROVISED: usize = 16;
/// No game is longer, unless the program's board keeps losing discs.
const MOST_TURNS: usize = 200;
/// A mistake is named only if it explains at least this many turns, and all that there are.
const ENOUGH_TO_NAME: usize = 30;

pub struct Observations<'a> {
    script: &'a Script<'a>,
    pub view: View,
    pub tests: Vec<Test>,
    /// Only from games between humans, which show the rules apart from the computer.
    pub steps: Vec<Step>,
    pub decisions: Vec<Decision>,
    pub remarks: BTreeSet<Note>,
    pub announces: bool,
    pub prints_extra_boards: bool,
    pub is_confusing: bool,
    /// A module that the program asked for in the middle of a game.
    pub missing_module: Option<String>,
    /// The first game that had to be stopped, with what was typed in it.
    pub stalled: Option<(Setup, Vec<Cell>)>,
    pub games: usize,
    improvised: usize,
    /// In games between humans, and in games with a computer.
    stalls: [usize; 2],
}

impl<'a> Observations<'a> {
    pub fn new(script: &'a Script<'a>) -> Observations<'a> {
        Observations {
            script,
            view: View::Plain,
            tests: Vec::new(),
            steps: Vec::new(),
            decisions: Vec::new(),
            remarks: BTreeSet::new(),
            announces: false,
            prints_extra_boards: false,
            is_confusing: false,
            missing_module: None,
            stalled: None,
            games: 0,
            improvised: 0,
            stalls: [0; 2],
        }
    }

    pub fn faults(&self, check: Check) -> impl Iterator<Item = (Topic, &Fault)> {
        faults(&self.tests).filter(move |(topic, _)| topic.check() == check)
    }

    pub fn has_fault(&self, check: Check) -> bool {
        self.faults(check).next().is_some()
    }

    /// Plays until the game ends or cannot be followed, or `choose` has no more moves for a human.
    pub fn play(
        &self,
        setup: Setup,
        view: View,
        mut choose: impl FnMut(&Game, &GameLog) -> Option<Cell>,
    ) -> Result<GameLog> {
        let mut dialogue = self.script.start(setup.seed, false)?;
        let mut heard = dialogue.listen()?;
        for answer in setup.answers() {
            if heard.end.is_none() {
                let more = dialogue.answer(answer)?;
                heard = Heard { text: heard.text + "\n" + &more.text, end: more.end };
            }
        }
        let mut referee = Referee::new(setup, view, self.script.manner.symbols.clone());
        referee.hear(None, &heard);
        while let Some(game) =
            referee.awaits_move().filter(|_| referee.log.typed.len() < MOST_TURNS)
        {
            let Some(cell) = choose(game, &referee.log) else { break };
            referee.hear(Some(cell), &dialogue.answer(&format!("{} {}", cell.row, cell.column))?);
        }
        Ok(referee.log)
    }

    /// Two humans type these cells, whatever becomes of them.
    pub fn replay(&self, cells: &[Cell]) -> Result<GameLog> {
        self.play(Setup::default(), self.view, |_, log| cells.get(log.typed.len()).copied())
    }

    /// Plays a short game, to see whether the program starts and how it draws its board.
    /// `stores_by_row` says whether its own array holds a typed move where the handout does.
    pub fn first_look(&mut self, stores_by_row: bool) -> Result<()> {
        let opening =
            [(2, 3), (2, 2), (3, 2), (2, 4), (1, 5)].map(|(row, column)| Cell::new(row, column));
        let mut log = self.replay(&opening)?;
        let is_wrong_at_once =
            log.faults().any(|(_, fault)| fault.contrast.is_some() && fault.typed.len() <= 1);
        for view in View::DISTORTED.into_iter().filter(|_| is_wrong_at_once) {
            let seen =
                self.play(Setup::default(), view, |_, log| opening.get(log.typed.len()).copied())?;
            let is_clean = seen.typed.len() == opening.len()
                && seen.faults().all(|(topic, _)| topic.needs_only_the_board());
            // Printing rows as columns looks the same as reading the row as the column.
            let is_printing = seen.announces || stores_by_row || view.undo(&init()) != init();
            if is_clean && is_printing {
                (self.view, log) = (view, seen);
                break;
            }
        }
        self.add(log);
        Ok(())
    }

    /// Plays a script. If the program leaves the real rules, the game goes on from its own board.
    pub fn between_humans(&mut self, cells: &[Cell], dice: &mut Dice) -> Result<()> {
        if self.stalls[0] >= MOST_STALLS {
            return Ok(());
        }
        let number = self.improvised;
        let mut log =
            self.play(Setup::default(), self.view, |game, log| match log.has_strayed {
                false => cells.get(log.typed.len()).copied(),
                true => (number < MOST_IMPROVISED).then(|| improvised(game, number, dice)),
            })?;
        self.improvised += usize::from(log.has_strayed);
        // If it cannot survive even the most harmless invalid moves, it is passing that is broken.
        let dies = |log: &GameLog| {
            log.faults().any(|(topic, fault)| topic.is_invalid_move() && fault.contrast.is_none())
        };
        if dies(&log)
            && !log.stalled()
            && dies(&self.replay(&[Cell::new(5, 5)])?)
            && dies(&self.replay(&[Cell::new(3, 3)])?)
        {
            for test in log
                .tests
                .iter_mut()
                .filter(|test| test.topic.is_invalid_move() && test.fault.is_some())
            {
                test.topic = Topic::Pass;
            }
        }
        self.add(log);
        Ok(())
    }

    /// What goes wrong here is the computer's fault only if it does not when two humans play the same game.
    pub fn against_computer(
        &mut self,
        setup: Setup,
        mut choose: impl FnMut(&Game) -> Option<Cell>,
    ) -> Result<()> {
        if self.stalls[1] >= MOST_STALLS {
            return Ok(());
        }
        let mut log = self.play(setup, self.view, |game, _| choose(game))?;
        let is_of_play =
            |topic: Topic| topic.check() != Check::Printing && !topic.needs_only_the_board();
        if log.faults().any(|(topic, _)| is_of_play(topic)) {
            let humans = self.replay(&log.played)?;
            self.set_aside_spoilt_end(&mut log, &humans);
            self.set_aside_unrepeatable(&mut log, &humans);
            let refuses_the_move = self.refuses_what_it_passed_over(&log)?;
            for test in log.tests.iter_mut().filter(|test| is_of_play(test.topic)) {
                let Some(fault) = &test.fault else { continue };
                let same_turn = humans.steps.get(fault.turn).map(|step| &step.after);
                let happens_to_humans = match test.topic {
                    Topic::ComputerPasses => refuses_the_move,
                    Topic::ComputerMoves => fault
                        .contrast
                        .as_ref()
                        .zip(same_turn)
                        .is_some_and(|((_, shown), theirs)| shown.pieces().eq(theirs.pieces())),
                    topic => humans.has_fault(topic.check()),
                };
                if happens_to_humans {
                    test.fault = None;
                } else if test.topic.check() != Check::Computer {
                    test.topic = Topic::ComputerMoves;
                }
            }
            if humans.faults().next().is_some() {
                self.add(humans);
            }
        }
        log.tests.retain(|test| test.topic.check() == Check::Computer || !is_of_play(test.topic));
        log.steps.clear();
        self.add(log);
        Ok(())
    }

    /// Where the computer first passed with a valid move, does the program refuse that move of a human too?
    fn refuses_what_it_passed_over(&self, log: &GameLog) -> Result<bool> {
        let first = log.faults().find(|(topic, _)| *topic == Topic::ComputerPasses);
        let Some((fault, (state, _))) =
            first.and_then(|(_, fault)| Some((fault, fault.before.as_ref()?)))
        else {
            return Ok(false);
        };
        for at in legal_moves(state) {
            let humans = self.replay(&[&log.played[..fault.turn], &[Cell::at(at)]].concat())?;
            if !humans
                .steps
                .get(fault.turn)
                .is_some_and(|step| step.after.pieces().eq(state.pieces()))
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The classic mistake in the rules that explains every board that the program showed.
    pub fn mistake_in_rules(&self) -> Option<WrongRule> {
        let is_of_boards =
            |(topic, fault): (Topic, &Fault)| fault.contrast.is_some() && topic != Topic::Start;
        if !self.has_fault(Check::Rules)
            || !self.faults(Check::Rules).all(is_of_boards)
            || self.steps.len() < ENOUGH_TO_NAME
        {
            return None;
        }
        let explains = |rule: &WrongRule| {
            self.steps
                .iter()
                .all(|step| (rule.after)(&step.before, step.cell).pieces().eq(step.after.pieces()))
        };
        of_rules().into_iter().find(explains)
    }

    fn add(&mut self, log: GameLog) {
        self.games += 1;
        self.stalls[usize::from(log.setup != Setup::default())] += usize::from(log.stalled());
        if log.stalled() && self.stalled.is_none() {
            self.stalled = Some((log.setup, log.typed.clone()));
        }
        self.missing_module =
            self.missing_module.take().or(log.end.and_then(|end| missing_module(&end.errors())));
        self.tests.extend(log.tests);
        self.steps.extend(log.steps);
        self.decisions.extend(log.decisions);
        self.remarks.extend(log.remarks);
        self.announces |= log.announces;
        self.prints_extra_boards |= log.prints_extra_boards;
        self.is_confusing |= log.is_confusing;
    }
}
