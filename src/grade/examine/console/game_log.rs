//! What the referee saw in one game.

use std::collections::BTreeSet;

use super::topic::Topic;
use crate::game::{Game, Passing};
use crate::grade::assignment::Check;
use crate::reversi::Cell;
use crate::{Color, Position, State};

/// Who plays, and the seed of the program's chance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Setup {
    /// Black's seat, then White's.
    pub computers: [bool; 2],
    pub seed: u32,
}

impl Setup {
    pub fn is_computer(self, side: Color) -> bool {
        self.computers[usize::from(side == Color::White)]
    }

    /// The answers to the program's two questions.
    pub fn answers(self) -> [&'static str; 2] {
        self.computers.map(|computer| if computer { "1" } else { "2" })
    }
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub topic: Topic,
    pub says: String,
    pub setup: Setup,
    /// The moves typed up to it.
    pub typed: Vec<Cell>,
    /// Whether a pass came earlier in the game.
    pub after_pass: bool,
    /// The board before the turn, and the square played.
    pub before: Option<(State, Vec<Position>)>,
    /// The right board, and the program's.
    pub contrast: Option<(State, State)>,
    /// What the program printed since it last read.
    pub printed: String,
}

/// A typed move, and the board that the program showed after it.
pub struct Step {
    pub before: State,
    pub cell: Cell,
    pub after: State,
}

/// A computer's turn.
pub struct Decision {
    pub state: State,
    pub choice: Option<Position>,
    pub setup: Setup,
    pub typed: Vec<Cell>,
}

pub struct GameLog {
    pub setup: Setup,
    pub game: Game,
    pub typed: Vec<Cell>,
    /// The first in each topic. Only one that is not about printing stops the game.
    pub faults: Vec<Fault>,
    pub tested: BTreeSet<Topic>,
    pub steps: Vec<Step>,
    pub decisions: Vec<Decision>,
    /// A move that the game cannot follow, though the program showed it.
    pub stray: Option<Cell>,
    /// How many moves had been typed when an invalid one was last announced as placed.
    pub accepted: Option<usize>,
    pub announces: bool,
    pub remarks: BTreeSet<&'static str>,
    pub stalled: bool,
}

impl GameLog {
    pub fn new(setup: Setup) -> GameLog {
        GameLog {
            setup,
            game: Game::new(Passing::AtWill),
            typed: Vec::new(),
            faults: Vec::new(),
            tested: BTreeSet::new(),
            steps: Vec::new(),
            decisions: Vec::new(),
            stray: None,
            accepted: None,
            announces: false,
            remarks: BTreeSet::new(),
            stalled: false,
        }
    }

    /// The fault that stopped the game.
    pub fn stopper(&self) -> Option<&Fault> {
        self.faults.iter().find(|fault| fault.topic.check() != Check::Printing)
    }

    /// The game as two humans would type it.
    pub fn as_typed(&self) -> Vec<Cell> {
        self.game.turns().into_iter().map(Cell::from).chain(self.stray).collect()
    }
}
