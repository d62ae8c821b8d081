//! What a teacher sets: assignments, the tasks in each, and the checks of each task.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::call::Function;

/// What a teacher sets, and a rubric weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Assignment {
    /// The six functions, in ML, Python, Rust or OCaml, or behind `--command`.
    Functions,
    Reversi,
    Scoping,
}

impl Assignment {
    pub const ALL: [Assignment; 3] =
        [Assignment::Functions, Assignment::Reversi, Assignment::Scoping];

    pub fn name(self) -> &'static str {
        match self {
            Assignment::Functions => "functions",
            Assignment::Reversi => "reversi",
            Assignment::Scoping => "scoping",
        }
    }

    pub fn tasks(self) -> &'static [Task] {
        match self {
            Assignment::Functions => &[Task::Functions],
            Assignment::Reversi => &[Task::Reversi],
            Assignment::Scoping => &[Task::Global, Task::My, Task::Local, Task::Correct],
        }
    }

    pub fn checks(self) -> impl Iterator<Item = Check> + Clone {
        self.tasks().iter().flat_map(|task| task.checks()).copied()
    }
}

/// The part of an assignment that one file answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Task {
    Functions,
    Reversi,
    Global,
    My,
    Local,
    Correct,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self.checks() {
            [only] => only.name(),
            _ => self.assignment().name(),
        }
    }

    pub fn assignment(self) -> Assignment {
        match self {
            Task::Functions => Assignment::Functions,
            Task::Reversi => Assignment::Reversi,
            _ => Assignment::Scoping,
        }
    }

    /// What the handout asks to be handed in.
    pub fn file(self) -> String {
        match self {
            Task::Functions => "a `.sml` file".to_owned(),
            Task::Reversi | Task::Correct => format!("`{}.pl`", self.name()),
            _ => format!("`{0}.c` or `{0}.cpp`", self.name()),
        }
    }

    /// Its checks, in the order in which they are reported.
    pub fn checks(self) -> &'static [Check] {
        use Check::*;
        match self {
            Task::Functions => &[Compile, LegalPos, Color, EmptySquare, Flanks, Move, Show],
            Task::Reversi => &[Compile, Rules, Passing, Ending, Printing, Computer, Design],
            Task::Global => &[Global],
            Task::My => &[My],
            Task::Local => &[Local],
            Task::Correct => &[Correct],
        }
    }
}

/// One line of a student's marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Check {
    Compile,
    LegalPos,
    Color,
    EmptySquare,
    Flanks,
    Move,
    Show,
    Rules,
    Passing,
    Ending,
    Printing,
    Computer,
    Design,
    Global,
    My,
    Local,
    Correct,
}

impl From<Function> for Check {
    fn from(function: Function) -> Check {
        match function {
            Function::LegalPos => Check::LegalPos,
            Function::Color => Check::Color,
            Function::EmptySquare => Check::EmptySquare,
            Function::Flanks => Check::Flanks,
            Function::Move => Check::Move,
            Function::Show => Check::Show,
        }
    }
}

impl Check {
    /// What it is worth, unless the rubric says otherwise.
    pub fn usual_weight(self) -> f64 {
        use Check::*;
        match self {
            Compile | LegalPos | EmptySquare => 5.0,
            Ending | Printing | Design | Global | My | Local => 10.0,
            Color | Show | Passing => 15.0,
            Computer | Correct => 20.0,
            Flanks => 25.0,
            Move | Rules => 30.0,
        }
    }

    /// Its name in a rubric and in every report.
    pub fn name(self) -> &'static str {
        match self {
            Check::Compile => "compile",
            Check::LegalPos => "legalpos",
            Check::Color => "color",
            Check::EmptySquare => "emptysquare",
            Check::Flanks => "flanks",
            Check::Move => "move",
            Check::Show => "show",
            Check::Rules => "rules",
            Check::Passing => "passing",
            Check::Ending => "ending",
            Check::Printing => "printing",
            Check::Computer => "computer",
            Check::Design => "design",
            Check::Global => "global",
            Check::My => "my",
            Check::Local => "local",
            Check::Correct => "correct",
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
