//! The things that a check can be charged for.

use serde::{Deserialize, Serialize};

use crate::testing::requirements::{Broken, Requirement};

/// One thing that a check was seen to fail at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Breach {
    /// Nothing of it was seen to work. What was seen says why.
    Whole,
    Answers(Broken),
    Game(GameRequirement),
    Output(OutputRequirement),
    /// Release 0.2.0 stored only the part of its marks that a check lost.
    Part(f64),
}

/// What a `reversi.pl` must do, in the order of judging. What a move flips is held to the requirements
/// of the ML handout's `move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum GameRequirement {
    PlaysMoves,
    FirstBoard,
    SurvivesMoves,
    RefusesOccupied,
    RefusesOffBoard,
    RefusesIdleMove,

    PassHandsOver,
    TwoPassesEnd,
    PassesApartGoOn,

    PlaysToEnd,
    FullBoardEnds,
    Winner,
    Draw,
    VerdictWords,

    TrueBoard,
    BoardFormat,
    Counts,
    Announcements,

    ComputerPlays,
    ComputerMovesValidly,
    ComputerPassesOnlyIfBlocked,
    EitherVersion,
    LeastMobility,
    AnyMove,

    Inheritance,
    Methods,
    Variables,
}

/// What a program of the scoping task must do, in the order of judging.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum OutputRequirement {
    Scope,
    Finishes,
    Amounts,
    Text,
    MostlyLexical,
    WhollyLexical,
    Strict,
}

impl Breach {
    /// Does it show that there is no real attempt?
    pub fn takes_all(&self) -> bool {
        match self {
            Breach::Whole => true,
            Breach::Answers(broken) => broken.requirement == Requirement::DoesSomeWork,
            Breach::Game(requirement) => {
                matches!(requirement, GameRequirement::PlaysMoves | GameRequirement::ComputerPlays)
            }
            Breach::Output(requirement) => *requirement == OutputRequirement::Scope,
            Breach::Part(_) => false,
        }
    }
}
