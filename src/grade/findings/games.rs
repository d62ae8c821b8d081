//! What the games against a `reversi.pl` showed.

use serde::{Deserialize, Serialize};

use super::breach::{Breach, GameRequirement};
use crate::game::Score;
use crate::reversi::Cell;
use crate::testing::reply::Halt;
use crate::{Color, Direction, Position, State};

/// What the handout asks of the classes, by the names that `Outflank.pm` reports them under:
/// a method is `Class::name`, and an instance variable `Class.name`.
#[rustfmt::skip]
pub const DEMANDS: [&str; 14] = [
    "Reversi::new", "Reversi::startGame", "Reversi::printBoard", "Reversi.board", "Reversi.black",
    "Reversi.white", "Reversi.turn", "Player.symbol", "Player::new", "Player::nextMove",
    "Human::ISA", "Human::nextMove", "Computer::ISA", "Computer::nextMove",
];

/// The requirement that one of the [`DEMANDS`] belongs to.
pub fn demand_kind(demand: &str) -> GameRequirement {
    match demand.split_once("::") {
        Some((_, "ISA")) => GameRequirement::Inheritance,
        Some(_) => GameRequirement::Methods,
        None => GameRequirement::Variables,
    }
}

/// How one check did in all the games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Games {
    pub count: usize,
    pub broken: Vec<Breach>,
    pub topics: usize,
    /// How many of the check's topics came up in enough turns.
    pub topics_seen: usize,
    /// The catalogue's name for the classic mistake that explains every turn, if one does.
    pub mistake: Option<String>,
    /// For the computer: its version, and how many of its turns were seen.
    pub computer: Option<(u8, usize)>,
    pub example: Option<Example>,
}

/// How a program wants a move's row and column typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Typing {
    /// As in the handout.
    #[default]
    WithSpace,
    OnTwoLines,
    WithComma,
}

impl Typing {
    pub const ALL: [Typing; 3] = [Typing::WithSpace, Typing::OnTwoLines, Typing::WithComma];

    pub fn separator(self) -> &'static str {
        match self {
            Typing::WithSpace => " ",
            Typing::OnTwoLines => "\n",
            Typing::WithComma => ",",
        }
    }
}

/// The shortest fault, and the student's own name for the program that has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub fault: Fault,
    pub file: String,
    pub typing: Typing,
}

/// Who plays, and the seed of the program's chance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub misplay: Misplay,
    pub setup: Setup,
    /// The moves typed up to it.
    pub typed: Vec<Cell>,
    /// The state in which the last of them was typed, if the fault is about that move.
    pub typed_in: Option<State>,
    /// How many turns came before it, the computer's included.
    pub turn: usize,
    /// The board before the turn, and the square played.
    pub before: Option<(State, Vec<Position>)>,
    /// The right board, and the program's.
    pub contrast: Option<(State, State)>,
    /// What the program printed since it last read.
    pub printed: String,
}

/// What the program did wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Misplay {
    /// With two humans, it stops before it asks for a move.
    AsksForNoMove(Halt),
    FirstBoard,

    // After a move is typed.
    Stops(Halt),
    DoesNotPlay,
    PlaysInvalidMove,
    PlaysOtherPiece,
    PlaysForPasser,
    PassChangesBoard,
    WrongBoard,
    BoardChangesAgain,
    PassesUnasked(Color),

    // The end.
    EndsEarly,
    GoesOn(Ending),
    /// It goes on because it took this invalid move for a valid one.
    GoesOnAfter(Ending, Cell),
    NeverEnds(Ending),
    /// It gives this verdict or, if none, ends in this way or not at all.
    Verdict {
        score: Score,
        said: Option<String>,
        has_right_winner: bool,
        end: Option<Halt>,
    },

    // Printing.
    NoBoard,
    Distorts(View),
    NoColumnNumbers,
    RowFormat,
    /// The counts should be these.
    Counts(Score),
    BoardBeliesCounts,
    AnnouncesFalsely(String),

    // The computer.
    ComputerPasses(Color),
    ComputerMovesWrongly(Color),
    ComputerStops(Color, Halt),
    /// Each move comes with the mobility that it leaves.
    NotLeast {
        side: Color,
        chosen: (Cell, usize),
        best: (Cell, usize),
    },
    NeverChooses {
        kind: MoveKind,
        turns: usize,
    },
    NeverOpens {
        cell: Cell,
        games: usize,
    },
    OpensAlike,
    /// It fails as version 2, and as version 1.
    NeitherVersion(Box<[Misplay; 2]>),
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    FullBoard,
    TwoPasses,
}

/// A kind of move that a computer may choose, among those that are valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MoveKind {
    InRow(i32),
    InColumn(i32),
    FirstByRows,
    LastByRows,
    FirstByColumns,
    LastByColumns,
    AboveLeastMobility,
    BelowMostMobility,
    FlipsFewer,
    FlipsOnly(Direction),
    Corner,
    At(Cell),
}

/// A way of printing a right board. Seeing through a wrong one lets the rules still be judged.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum View {
    Plain,
    SidesSwapped,
    UpsideDown,
    RightToLeft,
    Transposed,
}

impl View {
    pub const DISTORTED: [View; 4] =
        [View::SidesSwapped, View::UpsideDown, View::RightToLeft, View::Transposed];

    /// Each view is its own inverse.
    pub fn undo(self, state: &State) -> State {
        let seen = state.pieces().map(|((x, y), color)| match self {
            View::Plain => ((x, y), color),
            View::SidesSwapped => ((x, y), color.opponent()),
            View::UpsideDown => ((x, 9 - y), color),
            View::RightToLeft => ((9 - x, y), color),
            View::Transposed => ((9 - y, 9 - x), color),
        });
        State::of(state.player(), seen)
    }
}
