//! A student's Perl program, with its modules, ready to be started again and again.

use std::process::Stdio;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex::Regex;

use crate::grade::examine::symbols::Symbols;
use crate::grade::findings::Typing;
use crate::grade::sandbox::{Confinement, End, Heard, Process, Program, Sandbox};
use crate::grade::source::SourceFile;
use crate::reversi::Cell;

/// What `Outflank.pm` prints when the program waits for a line.
pub const READING: &[u8] = b"\0reading\0";

#[derive(Clone)]
pub struct Perl {
    pub program: Program,
    pub version: String,
}

impl Perl {
    pub fn installed(confinement: &Confinement) -> Result<Perl> {
        let program = Program::require("perl")?;
        let probe = program.with(["-Mstrict", "-MPerlIO::via", "-e", "printf '%vd', $^V"]);
        let (version, end) = confinement.sandbox()?.run_tool(&probe)?;
        ensure!(end.is_success(), "{} says: {}", program.path.display(), end.errors().trim());
        Ok(Perl { program, version: format!("Perl {version}") })
    }

    /// Perl, with the switches on the script's `#!` line that it also wants on the command line.
    pub fn for_script(&self, text: &str) -> Program {
        let first_line =
            text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
        let mut program = self.program.with(["-I."]);
        for switches in first_line.split_whitespace().filter_map(|word| word.strip_prefix('-')) {
            // These take the rest of the word as their value.
            let (flags, valued) = switches.split_at(
                switches.find(['C', 'F', 'I', 'M', 'm', 'i', 'x']).unwrap_or(switches.len()),
            );
            program = program.with(flags.matches(['T', 't']).map(|flag| format!("-{flag}")));
            program = program.with(valued.starts_with('C').then(|| format!("-{valued}")));
        }
        program
    }
}

/// A module that Perl cannot find, as a path such as `List/MoreUtils.pm`.
pub fn missing_module(errors: &str) -> Option<String> {
    let (_, rest) = errors.split_once("Can't locate ")?;
    let (path, _) = rest.split_once(" in @INC").filter(|(path, _)| !path.contains(' '))?;
    Some(path.to_owned())
}

/// The name that the main program has in the sandbox, whatever the student called it.
pub const MAIN: &str = "reversi.pl";

/// The first of `files` is the main program.
pub fn write_files(sandbox: &Sandbox, files: &[SourceFile]) -> Result<()> {
    sandbox.write("grader/Outflank.pm", include_str!("Outflank.pm"))?;
    for (n, file) in files.iter().enumerate() {
        if n == 0 {
            sandbox.write(MAIN, &file.text)?;
        } else if file.name != MAIN && !file.name.starts_with("grader/") {
            sandbox.write(&file.name, &file.text)?;
        }
    }
    Ok(())
}

/// How a program wants its moves typed, and how it draws its squares.
#[derive(Clone, Default)]
pub struct Manner {
    pub typing: Typing,
    /// `None` if its boards can be read without learning them.
    pub symbols: Option<Symbols>,
}

pub struct Script<'a> {
    sandbox: Sandbox<'a>,
    perl: Program,
    /// The number in an `srand(42)`, which makes every game the same.
    fixed_seed: String,
    pub manner: Manner,
}

impl<'a> Script<'a> {
    /// The first of `files` is the main program.
    pub fn new(
        perl: &Perl,
        confinement: &'a Confinement,
        files: &[SourceFile],
        manner: &Manner,
    ) -> Result<Script<'a>> {
        static FIXED: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?m)^[^#\n]*srand\s*\(?\s*([0-9]+)\s*[);]").expect("a fixed pattern")
        });
        let sandbox = confinement.sandbox()?;
        write_files(&sandbox, files)?;
        let fixed = files.iter().find_map(|file| Some(FIXED.captures(&file.text)?[1].to_owned()));
        let perl = perl.for_script(files.first().map_or("", |main| &main.text));
        Ok(Script {
            sandbox,
            perl,
            fixed_seed: fixed.unwrap_or("none".into()),
            manner: manner.clone(),
        })
    }

    /// What Perl says if the program does not compile.
    pub fn compile_error(&self) -> Result<Option<String>> {
        Ok(match self.sandbox.run(&self.perl.with(["-c", MAIN]))?.1 {
            End::Exited { success: true, .. } => None,
            End::Exited { errors, .. } => Some(errors),
            stopped => Some(format!("while it is being compiled, it {stopped}")),
        })
    }

    /// Types these lines for as long as it reads. Gives what it prints before each and after the last,
    /// and how it ended, if it did.
    pub fn converse(&self, describing: bool, lines: &[&str]) -> Result<(Vec<String>, Option<End>)> {
        let mut dialogue = self.start(0, describing)?;
        let (mut heard, mut printed) = (dialogue.listen()?, Vec::new());
        for line in lines {
            if heard.end.is_none() {
                printed.push(std::mem::replace(&mut heard, dialogue.answer(line)?).text);
            }
        }
        printed.push(heard.text);
        Ok((printed, heard.end))
    }

    /// One seed gives one run. With `describing`, it also prints facts about its classes.
    pub fn start(&self, seed: u32, describing: bool) -> Result<Dialogue> {
        self.start_with(seed, ("OUTFLANK_DESIGN", u8::from(describing).to_string()))
    }

    /// Its computer plays these moves first, and only then chooses its own.
    pub fn start_on_opening(&self, seed: u32, moves: &[Cell]) -> Result<Dialogue> {
        let moves = moves.iter().map(|cell| format!("{} {} ", cell.row, cell.column));
        self.start_with(seed, ("OUTFLANK_OPENING", moves.collect()))
    }

    fn start_with(&self, seed: u32, setting: (&'static str, String)) -> Result<Dialogue> {
        let mut program = self.perl.with(["-Igrader", "-MOutflank", MAIN]);
        program.environment = vec![
            ("OUTFLANK_SEED", seed.to_string()),
            ("OUTFLANK_FIXED_SEED", self.fixed_seed.clone()),
            setting,
            ("OUTFLANK_SEPARATOR", self.manner.typing.separator().to_owned()),
            ("PERL_HASH_SEED", format!("{seed:x}")),
            ("PERL_PERTURB_KEYS", "0".to_owned()),
        ];
        Ok(Dialogue { process: self.sandbox.start(&program, Stdio::piped(), Stdio::piped())? })
    }
}

pub struct Dialogue {
    pub process: Process,
}

impl Dialogue {
    /// What it prints until it next waits for input, or ends.
    pub fn listen(&mut self) -> Result<Heard> {
        self.process.listen(Some(READING))
    }

    pub fn answer(&mut self, line: &str) -> Result<Heard> {
        self.process.type_in(&format!("{line}\n"));
        self.listen()
    }
}
