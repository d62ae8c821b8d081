//! What all the games together have shown, and which check each fault is charged to.

use std::collections::BTreeSet;

use anyhow::Result;

use super::game_log::{Decision, Fault, GameLog, Setup, Step};
use super::games::after;
use super::referee::Referee;
use super::topic::Topic;
use super::view::View;
use crate::game::{Game, Turn, is_legal, legal_moves};
use crate::grade::assignment::Check;
use crate::reversi::Cell;
use crate::state::squares;
use crate::{emptysquare, init};

/// Each stall costs a time limit, so after this many, games of that kind are given up.
const MOST_STALLS: usize = 2;

pub struct Observations<'a> {
    pub referee: Referee<'a>,
    pub faults: Vec<Fault>,
    pub tested: BTreeSet<Topic>,
    pub steps: Vec<Step>,
    pub decisions: Vec<Decision>,
    pub remarks: BTreeSet<&'static str>,
    pub announces: bool,
    pub games: usize,
    /// In games between humans, and in games with a computer.
    stalls: [usize; 2],
}

impl<'a> Observations<'a> {
    pub fn new(referee: Referee<'a>) -> Observations<'a> {
        let (faults, steps, decisions) = Default::default();
        let (tested, remarks) = Default::default();
        Observations {
            referee,
            faults,
            tested,
            steps,
            decisions,
            remarks,
            announces: false,
            games: 0,
            stalls: [0; 2],
        }
    }

    pub fn has_fault(&self, check: Check) -> bool {
        self.faults.iter().any(|fault| fault.topic.check() == check)
    }

    /// Plays a short game, to see whether the program starts and how it draws its board.
    pub fn first_look(&mut self) -> Result<()> {
        let opening =
            [(2, 3), (2, 2), (3, 2), (2, 4), (1, 5)].map(|(row, column)| Cell::new(row, column));
        let plain = self.referee.replay(&opening)?;
        let early =
            plain.typed.len() <= 1 && plain.faults.iter().any(|fault| fault.contrast.is_some());
        for view in View::DISTORTED.into_iter().filter(|_| early) {
            let seen = Referee { view, ..self.referee }.replay(&opening)?;
            let clean = seen.typed.len() == opening.len()
                && seen
                    .faults
                    .iter()
                    .all(|fault| matches!(fault.topic, Topic::Board | Topic::Counts));
            // Swapped printing and swapped input look the same, but for what is announced.
            if let Some(fault) = plain
                .faults
                .last()
                .filter(|_| clean && (seen.announces || !view.undo(&init()).eq(&init())))
            {
                self.referee.view = view;
                self.faults.push(Fault {
                    topic: Topic::Board,
                    says: format!("it {}", view.says),
                    ..fault.clone()
                });
                return Ok(());
            }
        }
        self.file(plain);
        Ok(())
    }

    pub fn between_humans(&mut self, cells: &[Cell]) -> Result<()> {
        if self.stalls[0] < MOST_STALLS {
            let record = self.investigate(cells)?;
            self.file(record);
        }
        Ok(())
    }

    /// Plays a game. What goes wrong at a pass or just after may be the fault of the rules or of
    /// passing, which more games tell apart.
    pub fn investigate(&self, cells: &[Cell]) -> Result<GameLog> {
        let mut record = self.referee.replay(cells)?;
        if let Some(count) = record
            .accepted
            .filter(|_| record.stopper().is_none_or(|fault| fault.topic.check() != Check::Rules))
        {
            let again = self.referee.replay(&then_pass(&cells[..count]))?;
            if again.stopper().is_some_and(|fault| fault.topic.check() == Check::Rules) {
                return Ok(again);
            }
        }
        let Some(typed) = record
            .stopper()
            .filter(|fault| fault.topic.check() == Check::Rules)
            .map(|fault| fault.typed.clone())
        else {
            return Ok(record);
        };
        let earlier = &typed[..typed.len().saturating_sub(1)];
        let before = after(earlier);
        if before.last_turn() == Some(Turn::Pass) {
            let passer = before.state().pass();
            let only_passers = legal_moves(&passer).find(|&at| !is_legal(at, before.state()));
            for cells in [
                Some(then_pass(earlier)),
                only_passers.map(|at| [earlier, &[Cell::at(at)]].concat()),
            ]
            .into_iter()
            .flatten()
            {
                let again = self.referee.replay(&cells)?;
                if again.stopper().is_some_and(|fault| fault.topic.check() == Check::Passing) {
                    return Ok(again);
                }
            }
        }
        // If it cannot survive even the most harmless invalid move, it is passing that is broken.
        let dies = |record: &GameLog| {
            record.stopper().is_some_and(|fault| {
                fault.contrast.is_none() && fault.topic.check() == Check::Rules
            })
        };
        if dies(&record) && !record.stalled && record.game.last_turn() == Some(Turn::Pass) {
            let probes =
                [Cell::new(5, 5), Cell::new(3, 3)].map(|cell| self.referee.replay(&[cell]));
            if probes.into_iter().collect::<Result<Vec<_>>>()?.iter().all(dies) {
                record
                    .faults
                    .iter_mut()
                    .filter(|fault| fault.topic.check() == Check::Rules)
                    .for_each(|fault| fault.topic = Topic::Pass);
            }
        }
        Ok(record)
    }

    /// What goes wrong here is the computer's fault only if two humans can play the same game.
    pub fn against_computer(
        &mut self,
        setup: Setup,
        choose: &mut dyn FnMut(&Game) -> Option<Cell>,
    ) -> Result<()> {
        if self.stalls[1] >= MOST_STALLS {
            return Ok(());
        }
        let mut record = self.referee.play(setup, choose)?;
        let verdict = |topic| matches!(topic, Topic::BlackWins | Topic::WhiteWins | Topic::Draw);
        if let Some(topic) =
            record.stopper().map(|fault| fault.topic).filter(|&topic| !verdict(topic))
        {
            let humans = self.investigate(&record.as_typed())?;
            if humans.stopper().is_some() {
                record.faults.retain(|fault| fault.topic != topic);
                self.file(humans);
            } else if topic.check() != Check::Computer {
                record
                    .faults
                    .iter_mut()
                    .filter(|fault| fault.topic == topic)
                    .for_each(|fault| fault.topic = Topic::ComputerMoves);
            }
        }
        // Only games between humans show the rules apart from the computer.
        record.steps.clear();
        self.file(record);
        Ok(())
    }

    /// One mistake costs marks once, so what may only be the echo of another fault is dropped.
    pub fn drop_echoes(&mut self) {
        // Once passes go wrong even in short games, the program may be in another game than ours.
        if self
            .faults
            .iter()
            .any(|fault| fault.topic.check() == Check::Passing && fault.typed.len() <= 7)
        {
            self.faults.retain(|fault| !fault.after_pass || fault.topic.check() == Check::Passing);
        } else if self.faults.iter().any(|fault| fault.topic == Topic::GoesOn) {
            // A long game that stops too soon may do so at a pass by chance.
            self.faults.retain(|fault| fault.topic != Topic::PassesApart);
        }
        // An announcement may be true of the game that the program thinks it is playing.
        let (rules, later) = (
            self.has_fault(Check::Rules),
            self.has_fault(Check::Passing) || self.has_fault(Check::Ending),
        );
        let doubtful = |fault: &Fault| {
            rules || (later && (fault.after_pass || fault.setup != Setup::default()))
        };
        self.faults.retain(|fault| fault.topic != Topic::Announcements || !doubtful(fault));
    }

    fn file(&mut self, record: GameLog) {
        self.games += 1;
        self.stalls[usize::from(record.setup != Setup::default())] += usize::from(record.stalled);
        self.faults.extend(record.faults);
        self.tested.extend(record.tested);
        self.steps.extend(record.steps);
        self.decisions.extend(record.decisions);
        self.remarks.extend(record.remarks);
        self.announces |= record.announces;
    }
}

/// The cells, then a pass on an empty square that is valid for nobody, if there is one.
fn then_pass(cells: &[Cell]) -> Vec<Cell> {
    let game = after(cells);
    let state = game.state();
    let quiet = squares().filter(|&at| {
        emptysquare(at, state) && !is_legal(at, state) && !is_legal(at, &state.pass())
    });
    let central = quiet.min_by_key(|&(x, y)| (2 * x - 9).abs().max((2 * y - 9).abs()));
    [cells, &[central.map_or(Cell::PASS, Cell::at)]].concat()
}
