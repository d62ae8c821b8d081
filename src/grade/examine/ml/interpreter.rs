//! Poly/ML and SML/NJ: finding them, and running the driver under them.

use std::process::Stdio;
use std::sync::OnceLock;

use anyhow::{Result, bail, ensure};

use crate::grade::sandbox::{Confinement, End, GrowingFile, Process, Program, Sandbox};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Dialect {
    /// Poly/ML
    #[value(alias = "polyml")]
    Poly,
    /// Standard ML of New Jersey
    #[value(alias = "sml", alias = "nj")]
    Smlnj,
}

impl Dialect {
    pub fn name(self) -> &'static str {
        match self {
            Dialect::Poly => "Poly/ML",
            Dialect::Smlnj => "SML/NJ",
        }
    }

    pub fn other(self) -> Dialect {
        if self == Dialect::Poly { Dialect::Smlnj } else { Dialect::Poly }
    }

    pub fn advice(self) -> String {
        // Without its library, SML/NJ fails on a student's `Control.Print.printDepth := 100`.
        let package = if self == Dialect::Poly { "polyml" } else { "smlnj libsmlnj-smlnj" };
        format!("install {} (on Debian or Ubuntu, `apt-get install {package}`)", self.name())
    }

    /// Might the other interpreter accept what this one refused with these words?
    pub fn is_quirk(self, message: &str) -> bool {
        let signs: &[&str] = match self {
            Dialect::Poly => {
                &["Structure (", "but | was found", "but [ was found", "unprintable character"]
            }
            Dialect::Smlnj => &["structure: PolyML", "flex record", "match redundant"],
        };
        signs.iter().any(|sign| message.contains(sign))
    }
}

pub struct Interpreter {
    pub dialect: Dialect,
    program: Program,
    version: OnceLock<String>,
}

/// The driver's lines, one for each instruction that it carried out.
pub struct Transcript {
    pub lines: Vec<String>,
    /// How it ended, unless it said that it had finished.
    pub cut_short: Option<End>,
}

impl Interpreter {
    /// Those that are installed, the preferred one first.
    pub fn installed(preferred: Option<Dialect>) -> Result<Vec<Interpreter>> {
        let first = preferred.unwrap_or(Dialect::Poly);
        let found = Vec::from_iter([first, first.other()].into_iter().filter_map(|dialect| {
            let program = match dialect {
                Dialect::Poly => {
                    Program::find("poly")?.with(["-H", "24", "--gcthreads", "1", "--script"])
                }
                // It is started by a shell script.
                Dialect::Smlnj => {
                    Program { forks: true, ..Program::find("sml")?.with(["-Ccm.verbose=false"]) }
                }
            };
            Some(Interpreter { dialect, program, version: OnceLock::new() })
        }));
        match found.first() {
            Some(best) if preferred.is_none_or(|dialect| dialect == best.dialect) => Ok(found),
            _ if preferred.is_some() => {
                bail!("{} is not on the PATH: {}", first.name(), first.advice())
            }
            _ => bail!("neither `poly` nor `sml` is on the PATH: {}", first.advice()),
        }
    }

    /// Its name, and its version once it has run.
    pub fn describe(&self) -> String {
        format!("{} {}", self.dialect.name(), self.version.get().map_or("", String::as_str))
    }

    /// Starts the driver, which takes a while to compile itself and then waits for its plan.
    pub fn start<'a>(&'a self, confinement: &'a Confinement) -> Result<Driver<'a>> {
        let start = match self.dialect {
            // A small stack turns endless recursion into a quick `Interrupt`.
            Dialect::Poly => {
                "val () = Thread.Thread.setAttributes [Thread.Thread.MaximumMLStack (SOME \
                 2000000)]; val () = Outflank.run PolyML.Compiler.compilerVersion;"
            }
            Dialect::Smlnj => {
                "val () = Outflank.run (String.concatWith \".\" (map Int.toString (#version_id \
                 Compiler.version)));"
            }
        };
        let sandbox = confinement.sandbox()?;
        sandbox.write("driver.sml", [include_str!("driver.sml"), start].concat())?;
        let replies = GrowingFile::new(sandbox.create("replies")?);
        let process =
            sandbox.start(&self.program.with(["driver.sml"]), Stdio::piped(), Stdio::null())?;
        Ok(Driver { process, replies, sandbox, interpreter: self })
    }
}

pub struct Driver<'a> {
    process: Process,
    replies: GrowingFile,
    sandbox: Sandbox<'a>,
    interpreter: &'a Interpreter,
}

impl Driver<'_> {
    /// Carries out a plan. `calls` is the range of its instructions that should each be quick.
    pub fn run(self, plan: &str, calls: std::ops::Range<usize>) -> Result<Transcript> {
        let Driver { sandbox, mut process, mut replies, interpreter } = self;
        process.feed(plan);
        let end = process.wait(|| {
            let lines = replies.catch_up();
            (lines as u64, lines.checked_sub(2).is_some_and(|next| calls.contains(&next)))
        })?;
        let mut lines = replies.lines();
        let finished = lines.pop_if(|last| last == "finished").is_some();
        lines.pop_if(|last| last.is_empty());
        if !finished || lines.iter().any(|line| line.starts_with("error")) {
            sandbox.ensure_room()?;
        }
        let path = interpreter.program.path.display();
        ensure!(
            lines.get(1).is_some_and(|line| line == "ready"),
            "{path} {end} before it reaches the student's code. If a part of it is missing, {}; \
             if it needs files outside its own installation, name them with --allow-read",
            interpreter.dialect.advice()
        );
        interpreter.version.get_or_init(|| {
            lines[0].chars().take_while(|&c| c.is_ascii_digit() || c == '.').take(12).collect()
        });
        Ok(Transcript { lines: lines.split_off(2), cut_short: (!finished).then_some(end) })
    }
}
