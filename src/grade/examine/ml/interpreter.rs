//! Poly/ML and SML/NJ: finding them, and running the driver under them.

use std::process::Stdio;
use std::sync::OnceLock;

use anyhow::{Result, bail};

use super::plan::{Plan, Transcript};
use super::shape::Names;
use super::stand_ins::definitions;
use crate::grade::sandbox::{Confinement, GrowingFile, Process, Program, Sandbox};
use crate::printable::excerpt;
use crate::testing::StandIns;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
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
        format!(
            "install {} (on Debian 12 or Ubuntu 24.04, `apt-get install {package}`)",
            self.name()
        )
    }

    /// Settings for code that is compiled to be run only a few times.
    pub fn compile_quickly(self) -> &'static str {
        match self {
            Dialect::Poly => {
                "val () = (PolyML.Compiler.maxInlineSize := 0; PolyML.Compiler.lowlevelOptimise := false);"
            }
            Dialect::Smlnj => "",
        }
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

#[derive(Clone)]
pub struct Interpreter {
    pub dialect: Dialect,
    program: Program,
    started: OnceLock<()>,
    version: OnceLock<String>,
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
            Some(Interpreter {
                dialect,
                program,
                started: OnceLock::new(),
                version: OnceLock::new(),
            })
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

    pub fn has_started(&self) -> bool {
        self.started.get().is_some()
    }

    /// Starts the driver, which takes a while to compile itself and then waits for its plan.
    /// `stand_ins` is ML that is compiled first, and that the student's code must not read.
    fn start<'a>(
        &'a self,
        confinement: &'a Confinement,
        names: &Names,
        stand_ins: Option<String>,
    ) -> Result<Driver<'a>> {
        let (version, settings, unsafe_structures) = match self.dialect {
            Dialect::Poly => (
                "PolyML.Compiler.compilerVersion",
                // A small stack turns endless recursion into a quick `Interrupt`.
                "val () = Thread.Thread.setAttributes [Thread.Thread.MaximumMLStack (SOME 2000000)];",
                ["RunCall", "Foreign", "CInterface"].as_slice(),
            ),
            Dialect::Smlnj => (
                "(String.concatWith \".\" (map Int.toString (#version_id Compiler.version)))",
                "",
                ["Unsafe"].as_slice(),
            ),
        };
        self.started.get_or_init(|| ());
        let sandbox = confinement.sandbox()?;
        let mut script = include_str!("driver.sml").replace("GRADER", names.driver());
        if let Some(stand_ins) = stand_ins {
            sandbox.write("right.sml", stand_ins)?;
            script.insert_str(0, "use \"right.sml\"; OS.FileSys.remove \"right.sml\";");
            // These can read memory that no value refers to any more.
            script.extend(
                unsafe_structures.iter().map(|name| format!("structure {name} = struct end;")),
            );
        }
        script += &format!("{settings} val () = {}.run {version};", names.driver());
        sandbox.write("driver.sml", script)?;
        let replies = GrowingFile::new(sandbox.create("replies")?);
        // SML/NJ gives its own errors on standard output. The driver catches what a student prints.
        let output = tempfile::NamedTempFile::new()?;
        let printed = GrowingFile::new(output.reopen()?);
        let program = self.program.with(["driver.sml"]);
        let process = sandbox.start(&program, Stdio::piped(), output.into_file().into())?;
        Ok(Driver { process, replies, printed, sandbox, interpreter: self })
    }
}

pub struct Driver<'a> {
    process: Process,
    replies: GrowingFile,
    printed: GrowingFile,
    sandbox: Sandbox<'a>,
    interpreter: &'a Interpreter,
}

impl Driver<'_> {
    pub fn run(self, plan: &Plan) -> Result<Transcript> {
        let Driver { sandbox, mut process, mut replies, mut printed, interpreter } = self;
        process.feed(&plan.text);
        let end = process.wait(|| {
            // The first line is the version, and each other answers one instruction.
            let lines = replies.catch_up();
            let is_in_call = lines.checked_sub(1).and_then(|next| plan.is_call.get(next));
            (lines as u64, is_in_call == Some(&true))
        })?;
        let numbered = replies.lines().into_iter().enumerate();
        let in_step =
            |(n, line): (usize, String)| Some(line.strip_prefix(&format!("{n} "))?.to_owned());
        let mut lines = Vec::from_iter(numbered.map_while(in_step));
        let finished = lines.pop_if(|last| last == "finished").is_some();
        if !finished || lines.iter().any(|line| line.starts_with("error")) {
            sandbox.ensure_room()?;
        }
        if lines.is_empty() {
            printed.end_line();
            let said = printed.lines().join("\n") + &end.errors();
            let path = interpreter.program.path.display();
            bail!(
                "{path} does not start the grader's driver. It says: {}",
                excerpt(said.trim(), 1500)
            );
        }
        let version = lines.remove(0);
        interpreter.version.get_or_init(|| {
            version.chars().take_while(|&c| c.is_ascii_digit() || c == '.').take(12).collect()
        });
        Ok(Transcript { lines, cut_short: (!finished).then_some(end) })
    }
}

/// What runs one student's file.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub interpreter: &'a Interpreter,
    pub confinement: &'a Confinement,
    pub names: &'a Names,
}

impl<'a> Runner<'a> {
    pub fn start(self, stand_ins: &StandIns) -> Result<Driver<'a>> {
        self.interpreter.start(self.confinement, self.names, definitions(stand_ins, self.names))
    }

    pub fn run(self, plan: &Plan, stand_ins: &StandIns) -> Result<Transcript> {
        self.start(stand_ins)?.run(plan)
    }
}
