//! The ways in which a student's file can be run, each with a right solution of ours to prove it by.

use anyhow::{Result, anyhow, bail};

use super::Dialect;
use super::scoping::usual_headers;
use crate::grade::assignment::Task;
use crate::grade::findings::{Finding, Misplay, Obstacle, Outcome, Pointer, Seen};
use crate::grade::sandbox::Program;
use crate::grade::source::Language;
use crate::grade::source::{SourceFile, Work};
use crate::testing::reply::Reply;
use crate::testing::{Absence, Verdict};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Toolchain {
    Ml(Dialect),
    Python,
    Rust,
    OCaml,
    PerlGame,
    PerlScript,
    C,
    Cpp,
}

macro_rules! docs {
    ($path:literal) => {
        include_str!(concat!("../../../docs/", $path))
    };
}

impl Toolchain {
    /// `None` for ML, which may be run under either interpreter, or both.
    pub fn of(Work { task, main, .. }: &Work) -> Option<Toolchain> {
        match task {
            Task::Functions => match main.language() {
                Language::Python => Some(Toolchain::Python),
                Language::Rust => Some(Toolchain::Rust),
                Language::OCaml => Some(Toolchain::OCaml),
                _ => None,
            },
            Task::Reversi => Some(Toolchain::PerlGame),
            Task::Correct => Some(Toolchain::PerlScript),
            Task::Global | Task::My | Task::Local if main.language() == Language::C => {
                Some(Toolchain::C)
            }
            Task::Global | Task::My | Task::Local => Some(Toolchain::Cpp),
        }
    }

    /// Our solution, as if a student had handed it in.
    pub fn model(self) -> Work {
        use Toolchain::{C, Cpp, Ml, PerlGame, PerlScript};
        let (task, name, text) = match self {
            Ml(_) => (Task::Functions, "hw1.sml", docs!("solutions/hw1.sml")),
            Toolchain::Python => (Task::Functions, "solution.py", docs!("solutions/solution.py")),
            Toolchain::Rust => (Task::Functions, "solution.rs", docs!("solutions/solution.rs")),
            Toolchain::OCaml => (Task::Functions, "solution.ml", docs!("solutions/solution.ml")),
            PerlGame => (Task::Reversi, "reversi.pl", docs!("solutions/reversi.pl")),
            PerlScript => (Task::Correct, "correct.pl", docs!("scoping/correct.pl")),
            C => (Task::Global, "global.c", docs!("scoping/global.c")),
            Cpp => (Task::Global, "global.cpp", docs!("scoping/global.c")),
        };
        // A compiler may lack headers that students use and our program does not.
        let headers = usual_headers(self == C).filter(|_| matches!(self, C | Cpp));
        let includes = String::from_iter(headers.map(|header| format!("#include <{header}>\n")));
        Work::alone(task, SourceFile { name: name.to_owned(), text: includes + text })
    }

    /// The program that is run, and what it should be.
    fn tool(self) -> (&'static str, &'static str) {
        match self {
            Toolchain::Ml(Dialect::Poly) => ("poly", "Poly/ML 5.7 or later (Debian 12's `polyml`)"),
            Toolchain::Ml(Dialect::Smlnj) => {
                ("sml", "SML/NJ with its library (Debian 12's `smlnj` and `libsmlnj-smlnj`)")
            }
            Toolchain::Python => ("python3", "Python 3.8 or later (Debian's `python3`)"),
            Toolchain::Rust => ("rustc", "Rust 1.63 or later (Debian's `rustc`)"),
            Toolchain::OCaml => ("ocaml", "OCaml 4.13 or later (Debian's `ocaml`)"),
            Toolchain::PerlGame | Toolchain::PerlScript => {
                ("perl", "the whole of Perl 5 (Debian's `perl`, not only `perl-base`)")
            }
            Toolchain::C => {
                ("cc", "a C compiler with its headers (Debian's `gcc` and `libc6-dev`)")
            }
            Toolchain::Cpp => ("c++", "a C++ compiler with its headers (Debian's `g++`)"),
        }
    }

    /// Fails, in the tool's own words, unless this `outcome` of the model is a pass.
    pub fn require_pass(self, outcome: Result<Outcome>) -> Result<()> {
        let words = match outcome {
            Ok(outcome) if outcome.is_faultless() => return Ok(()),
            Ok(Outcome::Found(findings)) => {
                findings.checks.iter().find_map(said_in).unwrap_or_default()
            }
            Ok(Outcome::NeedsPerson(obstacle)) => said_at(obstacle),
            Ok(Outcome::GraderFailed(error)) => error,
            Err(error) => format!("{error:#}"),
        };
        let words = if words.is_empty() { "nothing".to_owned() } else { words };
        let (tool, needed) = self.tool();
        Program::require(tool).map_err(|missing| anyhow!("{missing}: install {needed}"))?;
        bail!(
            "a right solution of ours fails under this machine's `{tool}`, so work that needs it \
             has no mark. Outflank needs {needed}. If the tool has files outside its own \
             installation, name them with --allow-read. It says: {words}"
        )
    }
}

/// What the compiler or the program said, if this check failed.
fn said_in(finding: &Finding) -> Option<String> {
    if let Some(Pointer::Message(said)) = finding.pointers.first() {
        return Some(said.clone());
    }
    match &finding.seen {
        Seen::DoesNotCompile(said) | Seen::Answers(Verdict::Absent(Absence::Uncompiled(said))) => {
            Some(said.clone())
        }
        Seen::Answers(Verdict::Wrong(fault)) => match fault.smallest.as_ref()?.reply.as_ref()? {
            Reply::Failed(failure) => Some(failure.to_string()),
            Reply::Halted(halt) => Some(halt.to_string()),
            _ => None,
        },
        Seen::Printed(printout) => printout.errors.clone(),
        _ => None,
    }
}

fn said_at(obstacle: Obstacle) -> String {
    use Obstacle::*;
    match obstacle {
        Lacks(said) | DoesNotCompile(said) | TooManyErrors { first: said, .. } => said,
        ModuleMissing(path) => format!("cannot find {path}"),
        NoGame(fault) => match fault.misplay {
            Misplay::AsksForNoMove(halt) => halt.to_string(),
            _ => String::new(),
        },
        _ => String::new(),
    }
}
