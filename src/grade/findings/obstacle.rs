//! Why work needs a person.

use serde::{Deserialize, Serialize};

use super::games::Fault;
use crate::call::Function;
use crate::grade::assignment::Check;

/// What keeps the work from being tested, so that it has no mark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Obstacle {
    /// It loads this file, which was not handed in, and fails without it.
    FileMissing(String),
    /// It loads this file, which may be another student's, and fails without it.
    FileRefused(String),
    /// It needs a library, or a newer tool, that the machine lacks. This is what the tool said.
    Lacks(String),
    /// Perl cannot find this module, such as `List/MoreUtils.pm`.
    ModuleMissing(String),

    /// No small edit gets rid of this compile error, and nothing can be tested without one.
    DoesNotCompile(String),
    TooManyErrors {
        most: usize,
        first: String,
    },
    /// Its code raises or does not finish before any call is made.
    DoesNotLoad,
    /// The teacher's command does not build or start it, and says this.
    DoesNotStart(String),
    /// It is defined on this line, but inside something such as a class or a functor.
    OutOfReach(Function, usize),
    /// It is defined on this line, with a type that no known form has.
    OtherType(Function, usize),

    NoGame(Box<Fault>),
    NoBoard,
    SeveralBoards,
    PrintsTooLittle,
    /// A turn takes longer than its limit, but does end.
    TooSlow,

    /// A program of the scoping task prints an amount that it should work out.
    OnlyPrints,

    /// As release 0.2.0 stored it.
    Worded {
        why: String,
        cause: Option<Check>,
    },
}

impl Obstacle {
    /// A check that is known to fail.
    pub fn cause(&self) -> Option<Check> {
        use Obstacle::*;
        match self {
            DoesNotCompile(_) | TooManyErrors { .. } | DoesNotStart(_) => Some(Check::Compile),
            NoGame(_) => Some(Check::Design),
            NoBoard => Some(Check::Printing),
            Worded { cause, .. } => *cause,
            _ => None,
        }
    }
}

/// Why a person should look at work, although it has a mark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Doubt {
    /// No small edit makes the code of these checks compile, so it was not tested.
    Untested(Vec<Check>),
    CompilerUnfinished,
    FaultsBehindTypo,
    /// The first file was graded, and the second is a solution too.
    AnotherSolution(String, String),
    /// A bonus is on offer, and the player needs a library that is not here.
    PlayerUntested,
    FromTextBox,
    /// Gradescope's own run left it to a person.
    UnmarkedOnline,
    /// As release 0.2.0 stored it.
    Worded(String),
}
